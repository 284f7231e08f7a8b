from dataclasses import replace

import pytest

from c64.drawing.letters import pattern
from c64.highrollers.controls import MENU, View
from c64.highrollers.preview import question_pixels
from c64.highrollers.renderer import Drawing
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.stage import Stage
from disk.quest import Question
from disk.quest.characters import STORED
from rules.highrollers import Phase, Session
from tests.c64.highrollers.playing import (
    DEAL,
    EXPERT,
    NOVICE,
    answer,
    at_question,
    events,
    match,
    on_screen,
    pad,
    questions,
    resumed,
    saved,
    shows,
    turns,
)


def frames_until(game, text):
    for frames in range(0, 1000, 25):
        if text in game.text():
            return frames
        game.tick(25)
    return None


@pytest.mark.parametrize(
    ("key", "position", "name"),
    [
        ("z", "z", "ANNA"),
        ("X", "x", "ANNA"),
        ("y", "z", "ANNA"),
        (".", ".", "BOB"),
        (">", ".", "BOB"),
        ("/", "/", "BOB"),
        ("!", "/", "BOB"),
        ("return", "pad1-fire", "ANNA"),
        ("return", "pad2-fire", "BOB"),
    ],
)
def test_buzzers_go_by_position(key, position, name):
    game = at_question()
    game.press(key, position)
    assert shows(game, f"{name}, your answer?")


def test_other_keys_do_not_buzz():
    game = at_question(players=NOVICE)
    game.press("z", "y")
    game.type("a1\n \t/.")
    assert shows(game, "Buzz if you know")


def test_an_answer_before_the_buzz_is_told_to_buzz_first():
    game = at_question()
    game.press("b")
    assert shows(game, "Buzz if you know, and then answer")


def test_the_columns_money_shows_while_a_question_is_up():
    assert shows(at_question(), "1200 500  2000")


def test_a_key_held_from_before_the_question_does_not_buzz():
    game = resumed(DEAL)
    game.down("z")
    game.wait_for("Buzz if you know")
    game.tick(25)
    game.down("z")
    game.tick()
    assert shows(game, "Buzz if you know")
    game.up("z")
    game.press("z")
    assert shows(game, "ANNA, your answer?")


@pytest.mark.parametrize(("keys", "name"), [("z/", "ANNA"), ("/z", "BOB")])
def test_two_buzzes_in_a_frame_go_by_arrival(keys, name):
    game = at_question()
    for key in keys:
        game.down(key)
    game.tick()
    assert shows(game, f"{name}, your answer?")


@pytest.mark.parametrize("way", ["letter", "capital", "digit", "cursor"])
def test_a_right_answer_wins_control(way):
    game = at_question()
    game.press("/")
    correct = on_screen(game).correct
    keys = {"letter": "abc", "capital": "ABC", "digit": "123"}
    for key in keys[way][correct] if way in keys else ["down"] * correct + ["return"]:
        game.press(key)
    assert shows(game, "Right! BOB has control") and match(game).player == 1


def test_a_wrong_answer_gives_control_away():
    game = at_question()
    game.press("z")
    answer(game, right=False)
    assert shows(game, "ANNA was wrong") and shows(game, "BOB has control")
    assert shows(game, "✗") and shows(game, "✓")


def test_a_late_buzz_on_a_layout_with_a_letter_there_is_no_answer():
    game = at_question()
    game.press("z")
    game.press("b", ".")
    assert shows(game, "your answer?")


def test_with_no_buzz_the_answer_is_shown_and_another_is_asked():
    game = at_question()
    question = on_screen(game)
    game.tick(750)
    assert shows(game, f"✓{'ABC'[question.correct]}: {question.answers[question.correct]}")
    game.wait_for("Buzz if you know")
    assert on_screen(game) != question and match(game).phase is Phase.QUESTION


@pytest.mark.parametrize(
    ("players", "answer_time", "seconds"),
    [(EXPERT, "normal", 5), (NOVICE, "normal", 8), (EXPERT, "long", 10)],
)
def test_time_to_answer(players, answer_time, seconds):
    game = at_question(players, settings={"answer_time": answer_time})
    game.press("z")
    game.tick(50 * seconds - 3)
    assert shows(game, "your answer?")
    game.tick(1)
    assert shows(game, "ANNA was too late") and match(game).player == 1


def test_unlimited_time():
    game = at_question(settings={"answer_time": "unlimited"})
    game.tick(5000)
    game.press("z")
    game.tick(5000)
    assert shows(game, "your answer?")


def test_a_head_start_locks_the_other_buzzer():
    game = at_question(settings={"head_start": 2, "head_start_player": 2})
    game.press("z")
    assert shows(game, "BOB has a head start")
    game.tick(100)
    game.press("z")
    assert shows(game, "ANNA, your answer?")


def test_a_head_start_holds_the_computer_back():
    waits = [
        frames_until(at_question(EXPERT, settings={"head_start": seconds}), "EXPERT buzzes")
        for seconds in (0, 1.5)
    ]
    assert waits[1] - waits[0] == 75


def test_a_second_stab_at_fire_does_not_answer():
    game = at_question()
    pad(game, "fire", "fire", "fire")
    assert shows(game, "your answer?")


def test_a_rival_cannot_answer_from_their_own_pad():
    game = at_question()
    pad(game, "fire")
    pad(game, "down", "fire", number=2)
    assert shows(game, "your answer?")
    pad(game, "down", "fire")
    assert shows(game, "has control")


@pytest.mark.parametrize(("right", "winner"), [(True, 0), (False, 1)])
def test_the_last_question_decides_the_game(right, winner):
    game = resumed(DEAL, *turns(0, (9, 2), (8, 3), (7, 4), (6, 5)))
    assert shows(game, "LAST QUESTION")
    game.type("\nz")
    answer(game, right)
    game.press("return")
    assert shows(game, f"{['ANNA', 'BOB'][winner]} wins game 1!")
    assert events(game, "score")[0]["points"] == [3700, 500][winner]


def card(question, **state):
    """As a 1987 record."""
    question = replace(question, is_record=True)
    stage = Stage.of(Session.from_record(saved(DEAL)), ("ANNA", "BOB"))
    screen = QuestionScreen(stage, "Message", question, **state)
    return Drawing(View(screen, (MENU,))).frame.text().split("\n")


@pytest.mark.parametrize("width", [5, 36, 37, 40])
@pytest.mark.parametrize("answers", [2, 3, 4])
def test_every_shape_of_question_is_shown_whole_with_its_letters(answers, width):
    for lines in range(1, 9 - answers):
        text = "".join(str(line) * 40 for line in range(lines))
        question = Question(text, tuple(each * width for each in "wxyz"[:answers]), 1)
        rows = card(question, cursor=0, revealed=True)
        assert "\n".join(question.text_lines) in "\n".join(rows)
        for letter, each in zip("ABCD", question.answers, strict=False):
            (row,) = [place for place, shown in enumerate(rows) if each in shown]
            assert (
                rows[row - 1].startswith(f"{letter}:")
                if width > 36
                else rows[row][1:3] == f"{letter}:"
            )
        assert "Message" in rows[22] + rows[23] and "ESC Menu" in rows[24]


@pytest.mark.parametrize("tail", ["", "s" * 34])
def test_answers_with_their_own_labels_get_no_second_one(tail):
    rows = card(Question("Which?", (f"a) One{tail}", f"b) Two{tail}"), 0), cursor=1)
    shown = [row.strip("►┄ ") for row in rows[14:22]]
    assert [row for row in shown if row] == [f"a) One{tail}", f"b) Two{tail}"]


def test_every_character_that_a_question_may_hold_has_its_own_glyph():
    text = "".join(
        sorted(
            STORED | set("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞŸŒ¿¡°€_")
        )
    )
    assert text in "".join(card(Question(text, ("Yes", "No"), 0)))
    letters = [char for char in text if char.isalpha() or char in "°€¿¡:"]
    assert len(set(map(pattern, letters))) == len(letters)


def test_a_preview_is_the_card_that_the_game_shows():
    game = at_question()
    rows = slice(35 + 8 * 11, 35 + 8 * 21)
    assert (question_pixels(on_screen(game))[rows] == game.pixels()[rows]).all()
    assert len({question_pixels(each).tobytes() for each in questions()[:3]}) == 3
