import pytest

import disk
from c64 import C64Error
from c64.highrollers import HighRollers
from disk import writer
from disk.quest import load
from rules.highrollers import Answer
from tests.c64.highrollers.playing import (
    DEAL,
    QUIZ,
    answer,
    at_menu,
    at_question,
    bonus_round,
    control,
    events,
    launch,
    line,
    match,
    on_screen,
    play_until,
    questions,
    resumed,
    saved,
    shows,
    turns,
)

OPTIONS = [
    "New Match",
    "Instructions",
    "Load Question File",
    "See High Scores",
    "Return to Play",
    "Quit",
]


def one_question(tmp_path, name="one.seq", text="Is this the one?"):
    path = tmp_path / name
    path.write_text(f"a{text}:Yes:No\n", encoding="ascii")
    return path


def test_the_title_gives_way_to_the_six_options():
    game = launch()
    assert shows(game, "High Rollers")
    game.wait_for("New Match", frames=400)
    assert [line(game, each).lstrip("•► ")[0] for each in OPTIONS] == list("123456")


@pytest.mark.parametrize(
    ("place", "headline"),
    [(1, "LOAD QUESTION FILE"), (2, "HOW TO PLAY"), (3, "LOAD QUESTION FILE"), (4, "HIGH SCORES")],
)
def test_an_option_is_chosen_by_digit_or_cursor_and_left_by_the_back_arrow(place, headline):
    by_digit, by_cursor = at_menu(), at_menu()
    by_digit.press(str(place))
    for key in ["down"] * (place - 1) + ["return"]:
        by_cursor.press(key)
    assert shows(by_digit, headline + "\n") and shows(by_cursor, headline + "\n")
    by_digit.press("escape")
    by_cursor.press("²", "`")
    assert shows(by_digit, "New Match") and shows(by_cursor, "New Match")


def test_azerty_digits_need_no_shift():
    game = at_menu()
    game.press("é", "2")
    assert shows(game, "HOW TO PLAY")


def test_quit_finishes_and_later_input_does_no_harm():
    game = at_menu()
    game.press("6")
    game.type("1\n")
    assert game.finished and shows(game, "Quit")


def test_there_is_no_returning_to_play_before_a_match():
    game = at_menu()
    game.press("5")
    assert shows(game, "(Return to Play)") and shows(game, "No match is in play")


def test_a_held_return_chooses_once():
    game = at_menu()
    for _ in range(5):
        game.down("return")
        game.tick()
    assert shows(game, "LOAD QUESTION FILE\n")


def test_the_instructions_page_through_to_the_menu():
    game = at_menu()
    game.type("2\n")
    game.press("left")
    assert shows(game, "page 1 of 4")
    game.type("\n" * 4)
    assert shows(game, "New Match")


def test_return_to_play_resumes_with_the_timer_where_it_stood():
    game = at_question(settings={"flashing": False})
    game.press("z")
    game.press("down")
    game.tick(100)
    before = game.dump()
    game.type("`2`4`")
    game.tick(2000)
    game.down("5")
    game.tick()
    frozen = game.dump()
    assert frozen.split("\n")[11:25] == before.split("\n")[11:25]
    game.tick(140)
    assert shows(game, "your answer?")
    game.tick(10)
    assert shows(game, "ANNA was too late")


def test_backing_out_of_a_new_match_keeps_the_one_in_play():
    game = resumed(DEAL, *control(1))
    game.type("`1\n3ZOE`5")
    assert shows(game, "BOB, roll or pass?")


def test_a_used_up_file_brings_the_menu_and_the_match_goes_on(tmp_path):
    game = at_question(disks=[one_question(tmp_path), QUIZ])
    game.type("za\n")
    game.type("r\n")
    play_until(game, "used up")
    assert shows(game, "► 3 Load Question File")
    left = match(game).numbers
    game.type("\n\n")
    assert shows(game, "quiz.seq is loaded")
    game.press("return")
    game.wait_for("Buzz if you know", frames=5)
    assert len(left) < 9 and match(game).numbers == left
    assert not shows(game, "Is this the one?")


def test_the_only_file_can_be_started_again(tmp_path):
    game = at_question(disks=[one_question(tmp_path)])
    game.tick(1000)
    game.press("5")
    assert shows(game, "Loading starts it again")
    game.press("return")
    game.wait_for("Is this the one?", frames=5)


def test_every_one_of_many_files_can_be_picked(tmp_path):
    paths = [one_question(tmp_path, f"file{n}.seq", f"Number {n}?") for n in range(20)]
    game = at_menu(disks=paths)
    game.press("1")
    for key in ("right", "right", "up"):
        game.press(key)
    assert shows(game, "Page 1") and shows(game, "►D file13.seq")
    game.press("pagedown")
    game.type("3" + "3\n\n")
    game.wait_for("Number 16?")


def test_repeated_names_are_told_apart():
    game = at_menu(disks=[QUIZ, QUIZ])
    game.press("3")
    assert shows(game, "quiz.seq #2")


def test_a_file_with_nothing_to_play_is_refused():
    image = writer.put(writer.new(), b"QUEST.BAD", b"zNo such key:One:Two\r")
    game = at_menu()
    game.runner.machine = HighRollers(files=[*load(image), *load(QUIZ)])
    game.type(" 31")
    assert shows(game, "no question to play")
    with pytest.raises(C64Error, match="at least one question"):
        HighRollers(files=load(image))


def test_a_dropped_disk_gives_the_next_question(tmp_path):
    game = at_question()
    game.insert(one_question(tmp_path))
    game.press("z")
    answer(game)
    game.type("\nr\n")
    play_until(game, "Is this the one?")
    assert events(game, "notice") == [{"text": "Loaded one.seq from one.seq"}]


def test_a_disk_dropped_when_the_questions_are_used_up_lets_the_match_go_on(tmp_path):
    game = at_question(disks=[one_question(tmp_path)])
    game.wait_for("used up")
    game.insert(one_question(tmp_path, "two.seq", "Another?"))
    game.press("return")
    game.wait_for("Another?", frames=5)


def test_a_disk_dropped_on_the_title_serves_a_resumed_match(tmp_path):
    game = launch(resume=saved(DEAL, *turns(0, (9,))))
    game.insert(one_question(tmp_path))
    game.type("\n\n")
    assert shows(game, "Is this the one?")


def test_a_disk_dropped_again_replaces_its_earlier_self(tmp_path):
    game = at_menu()
    game.press("3")
    for text in ("First?", "Second?"):
        game.insert(one_question(tmp_path, text=text))
        game.tick()
    assert game.text().count("one.seq") == 1 and "one.seq" in line(game, "►")


def test_a_bad_disk_changes_nothing(tmp_path):
    (tmp_path / "empty.d64").write_bytes(writer.new())
    game = at_menu()
    game.press("3")
    before = game.text()
    with pytest.raises(disk.DiskError, match="QUEST"):
        game.insert(tmp_path / "empty.d64")
    game.tick()
    assert game.text() == before


def test_unseen_questions_come_first_and_none_repeats():
    keys = [each.key for each in questions()]
    game = at_question(seen=keys[:9])
    for _ in keys:
        game.tick(750)
        game.type("\n\n")
    asked = [each["question"] for each in events(game, "asked")]
    assert set(asked[:3]) == set(keys[9:]) and sorted(asked) == sorted(keys)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("", "PLAYER 1"), ("  zoë ", "zoë"), ("Maximiliana", "MAXIMILIANA"), ("Олена", "Олена")],
)
def test_names(typed, name):
    game = at_menu()
    game.type(f"1\n1{typed}\n")
    assert events(game, "progress")[0]["players"] == [
        {"name": name, "level": None},
        {"name": "NOVICE", "level": "novice"},
    ]


def test_two_players_cannot_share_a_name():
    game = at_menu()
    game.type("1\n3AL\nAL\n")
    assert shows(game, "has that name")
    game.press("backspace")
    game.type("B\n")
    assert [each["name"] for each in events(game, "progress")[0]["players"]] == ["AL", "AB"]


def test_a_finished_match_offers_to_keep_its_players():
    game = resumed(*bonus_round(1))
    play_until(game, "PLAY ON")
    game.type("s\n1\n")
    assert shows(game, "Keep these players")
    game.press("return")
    record = events(game, "progress")[-1]
    assert [each["name"] for each in record["players"]] == ["ANNA", "BOB"]
    assert record["id"] != "saved" and record["run"] is None


def test_a_match_closed_during_its_first_question_resumes_with_the_same_file(tmp_path):
    disks = [one_question(tmp_path), QUIZ]
    game = at_menu(disks=disks, resume=saved(DEAL), seen=[questions()[0].key])
    game.type("\n\n")
    assert shows(game, "Buzz if you know") and on_screen(game) != questions()[0]


def test_a_resumed_match_finds_its_file_although_its_last_question_was_reworded(tmp_path):
    record = saved(DEAL, *turns(0, (9,)), Answer("reworded", None))
    game = at_menu(disks=[one_question(tmp_path), QUIZ], resume=record)
    game.type("\n\n")
    assert shows(game, "Buzz if you know") and on_screen(game)


def test_a_resumed_match_asks_for_a_file_only_when_it_cannot_tell_which(tmp_path):
    for disks, text in ([QUIZ], "QUESTION 1"), ([one_question(tmp_path), QUIZ], "to go on with"):
        game = at_menu(disks=disks, resume=saved(DEAL))
        game.press("return")
        assert shows(game, text)


def test_a_declined_resume_waits_under_return_to_play():
    game = at_menu(resume=saved(DEAL, *control(0)))
    assert shows(game, "ANNA against BOB")
    game.type("25")
    assert shows(game, "ANNA, roll or pass?")


@pytest.mark.parametrize("record", [{"id": "x"}, {"game": "dicey"}, saved(DEAL) | {"version": 99}])
@pytest.mark.filterwarnings("ignore:The saved match")
def test_an_unreadable_saved_match_gives_a_notice(record):
    game = at_menu(resume=record)
    assert "cannot be resumed" in events(game, "notice")[0]["text"]
    assert shows(game, "(Return to Play)")


def test_any_name_in_the_scores_is_shown():
    scores = [{"id": "a", "name": "Émile 李\x1b[2J and more", "points": 10**11, "coached": True}]
    game = at_menu(scores=scores)
    game.press("4")
    assert line(game, "*").endswith("1 Émile m     $100,000M*")
