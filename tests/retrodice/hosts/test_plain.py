"""Both games played through their printed lines alone."""

import random
import re
import signal
import subprocess
import sys
from collections import Counter

import pytest

from retrodice.hosts import plain
from retrodice.storage.folders import store_path
from retrodice.storage.store import Store
from tests.support import ROOT, retrodice

GAMES = ("highrollers", "dicey")
ENOUGH = "1\n" * 600


def play(game, *typed, options=(), then="", seed=("--seed", 3)):
    lines = "".join(f"{each}\n" for each in typed)
    result = retrodice(game, *options, "--plain", *seed, typed=lines + then)
    assert result.exit_code == 0, result.stderr
    return result.stdout.splitlines()


def kept(game):
    store = Store(store_path(), print)
    return store.scores(game, 10), store.unfinished_game(game), store.remembered(game)


def after(lines, line, count=1):
    return lines[lines.index(line) + 1 :][:count]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "result"), [("highrollers", r"Winnings: \$([\d,]+)"), ("dicey", r"won with (\d+)")]
)
def test_choice_1_finishes_one_game_whose_score_is_kept(game, result):
    text = "\n".join(play(game, then=ENOUGH))
    assert text.isascii()
    assert text.count("1. Quit") == 1
    scores, unfinished, _ = kept(game)
    said = int(re.findall(result, text)[-1].replace(",", ""))
    assert ([each["points"] for each in scores], unfinished) == ([said], None)


def test_each_question_is_said_once_with_its_verdict():
    lines = play("highrollers", then=ENOUGH)
    asked = [lines[at + 1] for at, line in enumerate(lines) if line.startswith("This one is for")]
    assert len(asked) > 5
    assert {Counter(lines)[each] for each in asked} == {1}
    verdicts = [each for each in lines if each.startswith(("Right!", "The right answer is"))]
    assert len(verdicts) == sum(bool(re.match(r"Question \d|Last question", x)) for x in lines)
    assert any(re.fullmatch(r"NOVICE says [ABC]: .+", each) for each in lines)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_choice_1_leads_out_from_wherever_a_wanderer_stops(game, monkeypatch):
    chance, listed, turns = random.Random(1), [], iter(range(3000))

    def type_something():
        labels = [each for each in listed if not each.endswith("Quit")]
        listed.clear()
        words = ["help", "board", "card", "coach", "menu", "keep 3", "Zoë", "", "99"]
        wandering = next(turns) < 100
        return chance.choice([x.split(".")[0] for x in labels] * 9 + words) if wandering else "1"

    def hear(lines):
        listed.extend(each for each in lines if re.match(r"\d+\. ", each))

    monkeypatch.setattr(plain, "_read", type_something)
    monkeypatch.setattr(plain, "_say", hear)
    play(game)
    assert 100 < next(turns) < 2999


def test_two_people_keep_their_names_and_resume_at_the_same_question():
    long_name = "Anna-Maria Dvořáková"
    start = ("new", "junior", "two", "李明", "李明", "x" * 25, long_name)
    lines = play("highrollers", *start, "question", "mars", "board", "pass", "1")
    assert "Another player has that name." in lines
    assert "A name has at most 24 letters." in lines
    assert "Right! 李明 has control." in lines
    assert f"李明 passes. {long_name} must roll." in lines
    lines = play("highrollers", "resume", "1", "score")
    assert f"李明 against {long_name}." in lines
    assert lines[-1].startswith(f"{long_name} has 0 games")
    question = after(lines, f"This one is for {long_name}.")
    assert after(play("highrollers", "1"), f"This one is for {long_name}.") == question


def test_dicey_by_words():
    typed = ("play", "add a computer", "start", "roll", "keep 1 1 1", "boxes", "aces", "done")
    lines = play("dicey", *typed, "card")
    assert "Roll 1 of 3. The dice: 1, 1, 1, 3, 4." in lines
    second = next(each for each in lines if each.startswith("Roll 2"))
    aces = second.partition(":")[2].count("1")
    assert aces >= 3
    assert f"Player 1: {aces} in Aces. Total {aces}." in lines
    assert any(re.fullmatch(r"Novice 2: .* Total \d+\.", each) for each in lines)
    assert f"Player 1's card: Aces, {aces}." in lines


def test_users_text_is_said_whole_and_cannot_steer_a_terminal(tmp_path):
    quiz = tmp_path / "quiz.csv"
    quiz.write_text(
        "question,right,wrong,explanation\n日本の首都はどこ?,東京,京都\u202e,It moved in 1868.\n",
        encoding="utf-8",
    )
    lines = play("highrollers", "1", "1", "1", "A\x1b[31mnn\x07", then="1\n" * 3, options=[quiz])
    assert "日本の首都はどこ?" in lines
    assert "It moved in 1868." in lines
    assert all(each.isprintable() for each in lines)


def test_a_letter_that_is_also_an_answer_is_queried(tmp_path):
    quiz = tmp_path / "quiz.csv"
    quiz.write_text("question,a,b,c,correct letter\nWhich note?,B,C,A,a\n", encoding="utf-8")
    lines = play("highrollers", then="1\n" * 4 + "c\n", options=[quiz])
    assert lines[-1].startswith("That could be ")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_daily_game_ends_with_its_lines_and_leaves_a_record(game):
    lines = play(game, then=ENOUGH, options=["--daily", "2027-01-01"], seed=())
    assert any(each.endswith(" daily 2027-01-01") for each in after(lines, "1. Quit", 9))
    assert any(each.startswith("Record 1 of 1") for each in play(game, "scores", "records"))


def test_it_leaves_the_settings_of_other_hosts_alone():
    play("highrollers", "set-up", "pace", "done")
    assert list(kept("highrollers")[2]["settings"]["value"]) == ["pace"]
    assert "1. Go on" in play("highrollers", then="1\n" * 8)


def test_a_recording_replays(tmp_path):
    script, first, second = (tmp_path / name for name in ("play.txt", "1.txt", "2.txt"))
    play("highrollers", then="1\n" * 14, options=("--record", script, "--dump", first))
    result = retrodice("highrollers", "--headless", "--script", script, "--dump", second)
    assert result.exit_code == 0, result.stderr
    assert first.read_text(encoding="utf-8") == second.read_text(encoding="utf-8")


def test_a_dumb_terminal_gets_it_unless_the_run_is_unattended(monkeypatch, tmp_path):
    monkeypatch.setattr("retrodice.hosts.playing.has_display", lambda: False)
    monkeypatch.setenv("TERM", "dumb")
    assert "1. Play" in retrodice("dicey", typed="").stdout
    assert "1. Play" not in retrodice("dicey", "--headless", "--frames", 1).stdout
    (script := tmp_path / "play.txt").write_text("wait 1\n")
    for option in (["--headless"], ["--terminal"], ["--script", script]):
        assert retrodice("dicey", "--plain", *option).exit_code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_at_a_prompt_leaves_with_the_game_saved():
    command = [sys.executable, "-m", "retrodice", "dicey", "--plain"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        print("1\n1\n1", file=process.stdin, flush=True)
        assert any(line.startswith("To be quick") for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert kept("dicey")[1]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_daily_game_says_so_once_before_it_begins(game):
    lines = play(game, options=("--daily", "2027-03-04"), then="1\n" * 14)
    notice = "Daily 2027-03-04. The first try counts."
    assert (notice in lines[:3], lines.count(notice)) == (True, 1)


def test_a_choices_name_is_not_taken_for_a_persons():
    lines = play("highrollers", 1, 1, 1, "cancel", 1, 1, 1, "play as player 1")
    assert (lines.count("Who is playing?"), "This one is for PLAYER 1." in lines) == (2, True)
