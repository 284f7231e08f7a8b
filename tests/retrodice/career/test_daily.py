"""The daily game is the same for everyone, and only the first try counts."""

import datetime

import pytest

from engine.events import Progress, Score, Share
from retrodice.storage.store import Store
from tests.c64.highrollers.playing import QUIZ
from tests.retrodice.career.sitting import DAY, Sitting
from tests.support import retrodice


def match(**options):
    return Sitting("highrollers", **{"daily": DAY} | options).keys("space return")


def moves(sitting, *kinds):
    return [each for each in sitting.saved["moves"] if each["move"] in kinds]


def elsewhere(home):
    (home / "store.sqlite3").unlink()


def test_questions_and_dice_follow_from_the_date_alone(home):
    def opening(sitting):
        texts = [sitting.answer() for _ in range(3)]
        return texts, moves(sitting, "deal", "throw")

    first = opening(match())
    elsewhere(home)
    earlier = Sitting("highrollers").keys("space 1 a 1 return")
    earlier.answer(right=False)
    assert opening(match(seed=5, settings={"head_start": 5, "pace": "quick"})) == first
    elsewhere(home)
    assert opening(match(category=["junior"], encoding="ascii")) == first
    assert opening(match(daily="2027-03-05")) != first


def test_quitting_and_other_games_change_nothing(home):
    whole = match()
    texts = [whole.answer() for _ in range(4)]
    elsewhere(home)
    begun = match()
    again = [begun.answer(), begun.answer()]
    other = Sitting("highrollers").keys("space")
    assert "Resume" not in other.text()
    other.keys("1 1 1 return").answer()
    resumed = Sitting("highrollers", daily=DAY).keys("space")
    assert [*again, resumed.answer(), resumed.answer()] == texts
    assert moves(resumed, "throw") == moves(whole, "throw")
    assert "Resume the match" in Sitting("highrollers").keys("space").text()


@pytest.mark.slow
def test_what_is_kept_changes_no_later_turn_of_dicey(home):
    def played(keep):
        sitting = Sitting("dicey", daily=DAY, joker="forced" if keep else "free")
        lines = sitting.finish_daily(keep)
        (record,) = (each.record for each in Store.open().saved_games())
        turns = [each for each in record["moves"] if each["move"] in ("throw", "done")]
        pairs = zip([{"move": "done"}, *turns], turns, strict=False)
        firsts = [then["dice"] for before, then in pairs if before["move"] == "done"]
        expert = retrodice("review", "--list").output.partition("Expert")[2]
        assert Sitting("dicey", daily=DAY).finish_daily() == lines
        elsewhere(home)
        return firsts, expert

    firsts, expert = played("")
    assert (len(firsts), played("1 2")) == (26, (firsts, expert))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_window_that_was_opened_beforehand_is_a_second_try(game):
    first, second = (Sitting(game, daily=DAY) for _ in range(2))
    lines, scores = first.finish_daily(), Store.open().scores(game)
    assert "With" not in lines
    assert second.finish_daily().endswith("With a second try")
    assert second.last(Score) is None
    assert (Sitting(game, daily=DAY).finish_daily(), Store.open().scores(game)) == (lines, scores)


@pytest.mark.slow
def test_the_lines_give_nothing_away_and_a_replay_keeps_the_date(tmp_path):
    script = tmp_path / "daily.script"
    sitting = match(daily="today", script=script, settings={"answer_time": "long"})
    lines = sitting.finish_daily().splitlines()
    assert lines[0] == f"High Rollers daily {datetime.date.today()}"
    asked = len(moves(sitting, "question"))
    assert (lines[2], lines[-1]) == (f"{asked} of {asked} answers right", "With extra time")
    assert "PLAYER" not in "".join(lines)
    assert sitting.keys("c").last(Share).copy
    sitting.runner.recorder.save()
    assert f'option daily "{datetime.date.today()}"' in script.read_text()
    assert retrodice("highrollers", "--headless", "--script", script).stdout.splitlines() == lines

    second = Sitting("highrollers", daily="today").keys("space")
    assert (second.finish_daily().splitlines(), second.last(Progress)) == (lines, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--daily", "2027-02-30"], "YYYY-MM-DD"),
        (["--daily", "20270304"], "YYYY-MM-DD"),
        (["--demo", "--daily"], "would give the daily game away"),
        ([QUIZ, "--daily"], "name no file"),
    ],
)
def test_what_would_make_it_another_game_is_refused(arguments, cause):
    result = retrodice("highrollers", "--headless", "--frames", 1, *arguments)
    assert (result.exit_code, cause in result.output) == (1, True)
