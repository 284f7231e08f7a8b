"""Whole questions: on the card, in the panel, in time and in a saved game."""

import json
import random
from dataclasses import replace

import pytest

from c64.dump import read_dump
from c64.errors import C64Error
from c64.highrollers import HighRollers, card
from c64.highrollers.preview import question_pixels
from disk.quest import Question, QuestionFile
from engine.events import Asked, Notice
from engine.input import Act
from engine.prompts import Action, Kind
from rules.errors import SavedGameError
from rules.highrollers import Session
from tests.c64.highrollers.playing import (
    DEAL,
    EXPERT,
    NOVICE,
    PEOPLE,
    at_menu,
    facing,
    launch,
    match,
    pad,
    saved,
    shows,
    turns,
)
from tests.c64.highrollers.test_party import Console
from tests.c64.highrollers.whole_questions import (
    BORROWED,
    CIRCLE,
    CITIES,
    FULL,
    ICE,
    TOKYO,
    TRAIN,
)
from tests.support import events

TOO_LONG = replace(FULL, text=FULL.text + " And one row more.")


def resuming(record, **options):
    game = at_menu(resume=record, **options)
    game.press("return")
    game.press("return")
    return game


def asked(question, players=PEOPLE, **options):
    return resuming(facing(question, players), **options)


def last_saved(game):
    return json.loads(json.dumps(events(game, "progress")[-1]))


def frames_while(game, text):
    """By the panel, which is quicker than the picture."""
    for frames in range(10_000):
        if text not in game.machine.panel().message:
            return frames
        game.tick()
    raise AssertionError(text)


def on_the_card(game):
    return "".join(game.text().split())


@pytest.mark.parametrize("question", [ICE, CIRCLE, CITIES, TRAIN, FULL])
def test_every_word_shows_as_written_in_the_text_the_dump_and_the_panel(question):
    game = asked(question)
    for letter, answer in zip("ABCDEF", question.answers, strict=False):
        assert "".join(f"{letter}:{answer}".split()) in on_the_card(game)
    assert "".join(question.text.split()) in on_the_card(game)
    assert all(word in game.text().split() for word in question.text.split())
    dump = read_dump(game.dump().encode())
    assert dump.text == game.text() and (dump.pixels() == game.pixels()).all()
    panel = game.machine.panel()
    assert (panel.question, panel.answers, panel.undrawn) == (
        question.text,
        question.answers,
        False,
    )


def test_the_podiums_go_only_when_they_must():
    assert [shows(asked(each), "HOT!") for each in (ICE, CIRCLE, TRAIN)] == [True, True, False]
    assert shows(asked(TRAIN), "ANNA") and shows(asked(TRAIN), "BOB")


def test_whatever_fits_twenty_rows_is_shown_whole():
    chance, sizes = random.Random(1), set()

    def words(most):
        lengths = [chance.choice((2, 5, 9, 19, 45)) for _ in range(chance.randint(1, most))]
        return " ".join("".join(chance.choices("aeπжłx", k=length)) for length in lengths)

    for _ in range(150):
        question = Question(words(22), tuple(words(5) for _ in range(chance.randint(2, 6))), 0)
        rows = card.rows_needed(question)
        assert card.fits(question) == (rows <= 20)
        if rows <= 20 and (rows, len(question.answers)) not in sizes:
            sizes.add((rows, len(question.answers)))
            game = asked(question)
            shown = on_the_card(game)
            assert all(
                "".join(each.split()) in shown for each in (question.text, *question.answers)
            )
            assert shows(game, "Buzz if you know")
    assert {11, 12, 20} <= {rows for rows, _ in sizes}


@pytest.mark.parametrize("way", ["letter", "digit", "cursor", "pad", "mouse"])
@pytest.mark.parametrize(("question", "place"), [(CIRCLE, 4), (CIRCLE, 5), (FULL, 2)])
def test_any_right_answer_counts_however_it_is_given(question, place, way):
    game = asked(question)
    if way == "pad":
        pad(game, "fire", *["down"] * (place + 1), "fire")
    elif way == "mouse":
        game.click(60, 38)
        rows = game.text().split("\n")
        row = next(at for at, each in enumerate(rows) if each[1:3] == f"{'ABCDEF'[place]}:")
        game.click(200, 35 + 8 * (row + (question is FULL)) + 4)
    else:
        keys = {"letter": "abcdef"[place], "digit": str(place + 1)}
        for key in ["z", *keys.get(way, ["down"] * place + ["return"])]:
            game.press(key)
    assert shows(game, "Right! ANNA has control") and match(game).player == 0
    assert game.text().count("✓") == 1 + len(question.also_correct) and not shows(game, "✗")


def test_more_text_gets_more_time_but_a_1987_record_does_not():
    record = Question("x" * 120, ("y" * 40,) * 3, 0, is_record=True)
    to_buzz, to_answer = [], []
    for question in (BORROWED, record, ICE, FULL):
        to_buzz.append(frames_while(asked(question), "Buzz if"))
        game = asked(question)
        game.press("z")
        to_answer.append(frames_while(game, "your answer"))
    for short, old, long, longest in (to_buzz, to_answer):
        assert short == old < long - 200 < longest - 400


@pytest.mark.parametrize("players", [NOVICE, EXPERT])
def test_the_computer_reads_a_long_question_too(players):
    assert frames_while(asked(FULL, players), "Buzz if") > 15 * 50


def test_an_explanation_comes_only_with_the_verdict_and_stays_to_be_read():
    held = []
    for times in (1, 5):
        question = replace(ICE, explanation=" ".join([ICE.explanation] * times))
        game = asked(question)
        game.press("z")
        assert not game.machine.panel().explanation and not shows(game, "crystals")
        game.press("b")
        assert game.machine.panel().explanation == question.explanation
        game.wait_for("Here is why")
        assert "".join(question.explanation.split()) in on_the_card(game)
        assert shows(game, "✓A: It is less dense")
        held.append(frames_while(game, "Here is why"))
    assert 5 * 50 < held[0] < held[1] / 3


def test_a_long_explanation_takes_pages():
    words = [f"word{number}" for number in range(200)]
    game = asked(replace(FULL, explanation=" ".join(words)))
    game.type("zc\n")
    seen = []
    while shows(game, "Here is why"):
        seen += [each for each in game.text().split() if each.startswith("word")]
        game.press("return")
    assert seen == words


def test_a_script_that_cannot_be_drawn_is_left_to_the_host():
    game = asked(TOKYO)
    panel = game.machine.panel()
    assert (panel.question, panel.answers, panel.undrawn) == (TOKYO.text, TOKYO.answers, True)
    assert shows(game, "beside the picture") and shows(game, "C: …") and not shows(game, "▯")
    assert not panel.right
    game.type("zc\n")
    assert game.machine.panel().right == (TOKYO.correct,)
    assert game.machine.panel().explanation == TOKYO.explanation and not shows(game, "▯")


def test_what_can_be_drawn_of_a_mixed_question_is():
    game = asked(Question("What does 水 mean?", ("Water", "火", "Tree"), 0))
    assert game.machine.panel().undrawn
    assert all(shows(game, each) for each in ("What does ▯ mean?", "A: Water", "B: …"))


def test_the_caption_has_room_for_every_right_letter():
    game = asked(replace(CITIES, also_correct=(1, 2, 3, 4, 5)))
    game.wait_for("Nobody buzzed. It was A, B, C, D, E or F")


def test_a_missing_sign_in_an_explanation_is_a_box_and_is_left_to_the_host():
    game = asked(replace(ICE, explanation="Ice 🧊 is light."), drawn_only=True)
    assert not game.machine.panel().undrawn
    game.type("za\n")
    assert shows(game, "Ice ▯ is light.") and game.machine.panel().undrawn


def test_more_letters_than_a_character_set_holds_are_left_to_the_host():
    letters = [chr(code) for code in range(0xC0, 0x460) if not card.lacking(chr(code))]
    letters = "".join(filter(str.isalpha, letters))
    assert letters[:150] in on_the_card(asked(Question(letters[:150], ("1", "2"), 0)))
    assert asked(Question(letters[:300], ("1", "2"), 0)).machine.panel().undrawn


def played(questions, **options):
    """The keys of the questions that a demo asks, and its notices."""
    machine = HighRollers(files=[QuestionFile("quiz", tuple(questions))], demo=True, **options)
    library = machine._context.library
    notices = [each.text for each in machine.drain_events() if isinstance(each, Notice)]
    return list(library.files[0].questions), notices


def test_only_a_host_with_no_room_for_words_leaves_undrawn_questions_out():
    assert played([ICE, TOKYO]) == ([ICE, TOKYO], [])
    kept, (notice,) = played([ICE, TOKYO], drawn_only=True)
    assert kept == [ICE] and "left out record 2," in notice and "--terminal" in notice
    with pytest.raises(C64Error, match="--terminal, at a party or on the site"):
        played([TOKYO], drawn_only=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_table_plays_whole_and_one_that_is_dropped_is_sifted_too(tmp_path):
    rows = [
        "question,a,b,c,d,e,correct",
        "Area?,πr²,2πr,πd,½πr,Łódź,A",
        "日本の首都は?,東京,大阪,,,,A",
    ]
    (tmp_path / "quiz.csv").write_text("\n".join(rows), "utf-8")
    game = at_menu(resume=saved(DEAL), drawn_only=True)
    game.insert(tmp_path / "quiz.csv")
    game.press("return")
    game.wait_for("E: Łódź")
    assert any("left out row 3," in each["text"] for each in events(game, "notice"))
    game.wait_for("Go round again")


def test_a_question_too_long_for_the_card_is_left_out_with_a_note():
    kept, (notice,) = played([FULL, TOO_LONG])
    assert kept == [FULL] and "too long for the card's 20 rows" in notice
    assert question_pixels(TOO_LONG).shape == (272, 384, 3)


@pytest.mark.filterwarnings("ignore:The saved question cannot be shown")
@pytest.mark.parametrize("question", [TOKYO, TOO_LONG])
def test_a_saved_question_that_cannot_be_shown_gives_way_to_another(question):
    game = asked(question, drawn_only=True)
    assert shows(game, "Buzz if you know") and game.machine.panel().question != question.text


def test_a_game_saved_in_mid_question_resumes_whole():
    question = replace(CIRCLE, explanation="Both are the same.")
    game = asked(question)
    game.press("/")
    assert last_saved(game)["version"] == 2
    game = resuming(last_saved(game))
    game.type("f\n")
    assert shows(game, "Both are the same.") and match(game).player == 1
    assert last_saved(game)["version"] == 1


@pytest.mark.parametrize(
    "damage", [{"also_correct": [3]}, {"borrowed": [-1]}, {"disputed": 1}, {"answers": ["x"] * 7}]
)
def test_a_damaged_question_is_refused(damage):
    record = facing(BORROWED)
    with pytest.raises(SavedGameError, match="asking"):
        Session.from_record(record | {"asking": record["asking"] | damage})


@pytest.mark.parametrize(("key", "player"), [("y", 0), ("return", 1), (None, 1)])
@pytest.mark.parametrize("restart", [False, True])
def test_a_borrowed_answer_may_be_counted_as_right(key, player, restart):
    game = asked(BORROWED)
    game.type("zb")
    game = resuming(last_saved(game)) if restart else game
    assert shows(game, "Y Count as right") and shows(game, "✗B: Pear")
    game.press(key) if key else game.wait_for("has control")
    assert shows(game, ["Right! ANNA has control", "BOB has control"][player])
    assert match(game).player == player and last_saved(game)["moves"][-1]["right"] == (not player)


def test_a_disputed_last_question_pays_only_its_winner():
    record = saved(DEAL, *turns(0, (9, 2), (8, 3), (7, 4), (6, 5)))
    game = resuming(record | {"asking": facing(BORROWED)["asking"]})
    game.type("zby")
    assert [each["name"] for each in events(game, "score")] == ["ANNA"]


def test_the_authors_own_wrong_answer_cannot_be_counted_as_right():
    game = asked(replace(BORROWED, borrowed=(2,)))
    game.type("zby")
    assert not shows(game, "Count as right") and match(game).player == 1


def test_at_a_party_borrowing_is_announced_and_only_the_host_may_overrule():
    party = Console(3, files=[QuestionFile("quiz", (BORROWED,))])
    party.wait_for(lambda panel: "borrowed" in panel.message)
    party.wait_for(lambda panel: "Buzz if" in panel.message)
    party.tap(2, "Pear")
    party.tap(0, "Buzz")
    party.tap(0, "Pear")
    (offer,) = [each for each in party.panel.prompts if each.kind is Kind.HOST]
    assert (offer.seat, offer.action) == (None, Action("count as right"))
    party.give(Act(0, offer.action, "phone0"))
    assert "Is it right too?" in party.panel.message
    party.give(Act(None, offer.action))
    assert "Right! Anna" in party.panel.message and party.note(2).startswith("Right!")
    assert Asked(BORROWED.key) in party.events


@pytest.fixture
def short_quiz(tmp_path):
    rows = ["question,a,b,correct", *(f"Is this question {n}?,Yes,No,A" for n in range(3))]
    (tmp_path / "short.csv").write_text("\n".join(rows), "utf-8")
    return [tmp_path / "short.csv"]


def let_pass(game, count):
    for _ in range(count):
        game.wait_for("Buzz if you know")
        game.tick(750)
        game.press("return")
    game.tick(80)


def test_a_short_quiz_goes_round_again_whole_or_returns_to_the_menu(short_quiz):
    game = at_menu(resume=saved(DEAL), disks=short_quiz)
    game.press("return")
    for _ in range(2):
        let_pass(game, 3)
        assert shows(game, "► 1 Go round again")
        game.press("return")
    let_pass(game, 3)
    keys = [each["question"] for each in events(game, "asked")]
    assert len(keys) == 9 and all(len(set(keys[at : at + 3])) == 3 for at in (0, 3, 6))
    game.press("2")
    assert shows(game, "Load Question File") and shows(game, "The questions are used up")


def test_a_quiz_that_was_handed_over_never_shows_the_file_picker(short_quiz):
    game = launch(disks=short_quiz, straight_in=True)
    assert "who is playing?" in game.text().lower()
    game.press("escape")
    game.press("1")
    game.type("3Ann\nBob\n")
    game.wait_for("Is this question")
    assert "file" not in [each["key"] for each in events(game, "remember")]
    game = launch(disks=short_quiz, straight_in=True, resume=last_saved(game))
    game.press("return")
    game.wait_for("Is this question")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("in_browser", [False, True])
def test_no_screen_names_a_command_in_a_browser(tmp_path, in_browser):
    (tmp_path / "quiz.seq").write_text("aIs this whole?:Yes:No\nzThis is not:Yes:No\n", "ascii")
    game = at_menu(disks=[tmp_path / "quiz.seq"], in_browser=in_browser)
    game.press("3")
    assert game.text().count("retrodice") == (0 if in_browser else 2)


@pytest.mark.parametrize(("lines", "count"), [(1, 5), (2, 5), (1, 6), (4, 4), (5, 6), (14, 6)])
def test_the_caption_covers_no_part_of_the_last_answer(lines, count):
    def ink(lines, count):
        text, others = "\n".join(["Why?"] * lines), ("x",) * (count - 1)
        frames = [question_pixels(Question(text, (*others, last), 0)) for last in ("gypsy", ".")]
        return int((frames[0] != frames[1]).any(axis=2).sum())

    assert ink(lines, count) == ink(1, 2) > 0
