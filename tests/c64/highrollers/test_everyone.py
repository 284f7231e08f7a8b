"""Everyone answers, and the host's choices in every way to play."""

from dataclasses import replace

import pytest

from disk.quest import Question, QuestionFile
from engine.events import Ended, Response
from engine.input import RESUME, Act, Guest, Key, Seating
from engine.prompts import Kind
from rules.highrollers import Phase, Session
from tests.c64.highrollers.playing import at_menu
from tests.c64.highrollers.room import Room, guest, quiz

MODES = ("everyone", "teams", "winner-stays-on")
IN_ORDER = [question.text for question in quiz()[0].questions]


def at_question(*arguments, **options):
    room = Room(*arguments, **options)
    room.question()
    return room


def at_the_dice(count):
    """With the blue team in control."""
    room = at_question(count)
    room.say(range(0, count, 2))
    room.say(range(1, count, 2), right=False)
    assert room.roller() == 0
    return room


def verdict(room):
    room.wait_for(lambda panel: "control" in panel.message or "Nobody" in panel.message)
    return room.panel.message


def test_the_count_then_the_bars_then_control_and_the_explanation():
    room = at_question(5)
    room.say([0, 1], after=2000)
    room.say([2], right=False, after=700)
    assert "3 of 5 have answered" in room.text
    assert room.panel.waiting_for == (3, 4)
    room.say([3, 4], after=4000)
    room.wait_for(lambda panel: "It was B. 4 of 5 knew it" in panel.message)
    bars = [
        (row.count("█"), row.split()[-1])
        for row in room.text.split("\n")
        if "█" in row or "░" in row
    ]
    assert bars == [(8, "1"), (31, "4"), (0, "0"), (0, "0")]
    assert room.note(0).startswith("Right! +145. You are 1st of 5, with 145 points")
    assert room.note(2).startswith("No, it was: 2. You are 5th of 5, with 0 points")
    assert verdict(room) == "2 of 2 right beats 2 of 3. GREEN TEAM has control"
    room.wait_for(lambda panel: "Here is why" in panel.message)
    assert "1 and 1." in room.text
    (answered,) = room.answered
    assert (answered.question, answered.right_answers) == ("What is twice 1?", ("2",))
    assert answered.responses[1:3] == (
        Response(1, "Αλέξανδρος", "2", True, 2000, 145),
        Response(2, "Наташа", "3", False, 700, 0),
    )


def test_a_tie_goes_by_the_hosts_timing_and_not_by_arrival():
    room = at_question(2)
    room.say([0], after=1500)
    room.give(frames=10)
    room.say([1], after=1380)
    assert verdict(room) == "Level, but quicker by 0.12 seconds. GREEN TEAM has control"


def test_nothing_gives_away_the_right_answer_or_anothers_choice():
    def seen_by_seat_0(correct, others_choice):
        question = Question("Which?", ("x", "y", "z"), correct, explanation=f"As {correct}.")
        room, seen = at_question(3, files=[QuestionFile("q", (question,))]), []
        for seat, place in enumerate((0, others_choice, others_choice)):
            room.give(Act(seat, room.panel.for_seat(seat)[place].action, f"phone{seat}"))
        while not room.answered:
            seen.append((room.panel._replace(prompts=room.panel.for_seat(0)), room.text))
            room.give()
        return seen

    assert seen_by_seat_0(0, 1) == seen_by_seat_0(1, 2) != []


def test_no_phone_s_points_tell_the_right_answer_while_the_bars_grow():
    room = at_question(2)
    room.say([0]), room.say([1], right=False)
    room.wait_for(lambda panel: panel.screen.startswith("Bars"))
    assert (room.panel.message, room.panel.notes) == ("And the right answer is...", ())


@pytest.mark.parametrize("mode", MODES)
def test_only_the_host_can_start_a_finished_quiz_again(mode):
    room = Room(4, mode, length="quiz", files=quiz(2))
    room.play_to_the_end()
    room.give(frames=150)
    assert (room.offered(), room.panel.waiting_for) == (["New evening"], ())


def test_an_answer_is_final_and_only_its_own_phones():
    room = at_question(2)
    wrong, right = (each.action for each in room.panel.for_seat(0)[:2])
    room.give(Act(0, wrong, "phone0"), Act(0, right, "phone0"), Act(1, right, "phone0"))
    room.give(Act(None, room.panel.for_seat(None)[0].action, "phone0"), frames=50)
    assert [each.chosen for each in room.panel.for_seat(0)] == [True, False, False, False]
    assert room.panel.waiting_for == (1,)


@pytest.mark.parametrize(("seconds", "frames"), [("usual", 1000), ("10", 500)])
def test_time_runs_out_but_an_answer_in_flight_counts(seconds, frames):
    room = at_question(4, seconds=seconds)
    room.give(frames=frames)
    room.say([1], after=20 * frames - 50)
    room.give(frames=50)
    assert [each.answer for each in room.answered[0].responses] == [None, "2", None, None]
    assert verdict(room) == "1 of 2 right beats 0 of 2. GREEN TEAM has control"


def test_the_host_ends_a_question_early_and_nobody_right_means_another():
    room = at_question()
    room.say([0], right=False)
    room.host("End the question")
    room.give(frames=30)
    assert len(room.answered) == 1
    assert verdict(room) == "Nobody was right, so nobody rolls"
    room.question()
    assert room.panel.question == IN_ORDER[1]


def test_nobody_waits_for_one_who_is_away_and_a_latecomers_silence_costs_nothing():
    room = at_question(4)
    room.change(2, away=True)
    room.say([0, 1, 3], after=1000)
    assert room.panel.waiting_for == ()
    room.give(frames=300)
    assert [each.seat for each in room.answered[0].responses] == [0, 1, 3]

    room = at_question(2)
    room.give(Seating(tuple(map(guest, range(4)))))
    room.say([0, 1, 3], after=1000)
    assert verdict(room).startswith("Level")
    assert [each.seat for each in room.answered[0].responses] == [0, 1, 3]


def test_a_question_waits_if_every_phone_is_away():
    room = at_question(2)
    room.say([0])
    room.change(0, away=True)
    room.change(1, away=True)
    room.give(frames=400)
    assert (room.panel.waiting_for, room.answered) == ((1,), [])


def test_a_team_that_is_all_away_does_not_hold_up_the_other():
    room = at_the_dice(2)
    room.change(0, away=True)
    assert room.panel.waiting_for == ()
    room.wait_for(lambda panel: panel.waiting_for == (1,))


def test_computers_and_guests_at_the_keyboard_answer_too():
    guests = [Guest("Ann"), Guest("Bob", team=1), Guest("Hal", level="expert", team=1)]
    room = at_question(guests=guests)
    for name, key in ("Ann", "b"), ("Bob", "3"):
        assert f"A-D {name}" in room.text
        room.give(Key(key, key, True), Key(key, key, False))
    room.wait_for(lambda panel: "of 3 knew it" in panel.message)
    assert [each[1:3] for each in room.answered[0].responses] == [("Ann", "2"), ("Bob", "4")]


def test_a_popular_borrowed_answer_can_be_counted_as_right():
    (file,) = quiz(1)
    room = at_question(
        files=[replace(file, questions=(replace(file.questions[0], borrowed=(0,)),))]
    )
    room.say(range(4), right=False)
    room.wait_for(lambda panel: "Is it right too?" in panel.message)
    room = Room(mode=RESUME, resume=room.record)
    room.wait_for(lambda panel: "Is it right too?" in panel.message)
    room.host("Count as right")
    assert room.answered[0].right_answers == ("3", "2")
    assert [each.right for each in room.answered[0].responses] == [True] * 4


def test_the_dice_move_on_from_one_who_is_away_or_slow_and_at_last_to_the_computer():
    room = at_the_dice(10)
    room.change(0, away=True)
    room.change(0, away=False)
    assert room.roller() == 2
    room.give(frames=12 * 50)
    assert "The dice move on in 3" in room.text
    for seat in 4, 6:
        room.give(frames=3 * 50)
        assert room.roller() == seat
        room.give(frames=12 * 50)
    room.give(frames=5 * 50)
    assert Session.from_record(room.record).match.phase is not Phase.CONTROL


@pytest.mark.slow
def test_the_dice_go_round_each_team_across_matches():
    room, takers = Room(20, files=quiz(40), length="quiz"), set()

    def finished():
        if "take numbers" in room.panel.message or "roll or pass" in room.panel.message:
            takers.update(room.panel.waiting_for)
        return room.panel.screen.startswith("WinnerScreen")

    room.play_until(finished)
    assert room.evening.teams[0].matches > 1
    assert takers == set(range(20))


def test_a_resumed_question_keeps_its_answers_and_its_clock():
    room = at_question()
    room.say([0], after=400)
    room.give(frames=15 * 50)
    room = at_question(mode=RESUME, resume=room.record)
    assert room.panel.waiting_for == (1, 2, 3)
    room.say([1], after=1000)
    room.give(frames=6 * 50)
    assert [each.after for each in room.answered[0].responses] == [400, 16_000, None, None]


@pytest.mark.slow
@pytest.mark.parametrize("order", ["file", "shuffled"])
@pytest.mark.parametrize("mode", MODES)
def test_a_quiz_is_played_exactly_once_through_across_files_and_restarts(mode, order):
    (file,) = quiz()
    halves = [QuestionFile(str(at), file.questions[at : at + 10]) for at in (0, 10)]
    options = {"files": halves, "order": order, "length": "quiz"}
    room, asked = Room(6, mode, **options), []
    for count in (7, 6):
        room.play_until(lambda: len(room.answered) == count)  # noqa: B023
        asked += room.answered
        room = Room(6, RESUME, resume=room.record, **options)
    room.play_to_the_end()
    texts = [each.question for each in asked + room.answered]
    assert (sorted(texts), texts == IN_ORDER) == (sorted(IN_ORDER), order == "file")
    assert isinstance([e for e in room.events if hasattr(e, "record")][-1], Ended)


def test_the_last_roll_is_played_and_each_side_banks_its_columns():
    room = Room(length="quiz", files=quiz(4), seed=1)
    room.play_until(lambda: "That was the last question" in room.panel.message)
    match = Session.from_record(room.record).match
    held = sorted((match.game.held(side) for side in (0, 1)), reverse=True)
    assert (match.phase, match.outcomes, held[0] > 0) == (Phase.QUESTION, (), True)
    room.play_to_the_end()
    listed = [row.split()[-1] for row in room.text.split("\n") if " won " in row]
    assert listed == [f"${each:,}" for each in held]


def test_an_evening_of_one_match_or_of_so_many_minutes_ends_by_itself():
    room = Room(length="match")
    room.play_to_the_end()
    assert (room.record["finished"], room.record["number"]) == (True, 0)

    record = at_question().record
    record["evening"]["seconds"] = 15 * 60 - 10
    room = at_question(mode=RESUME, resume=record, length="15 minutes")
    room.give(frames=10 * 50)
    room.play_to_the_end()
    assert len(room.answered) == 1


def test_only_the_host_finishes_an_evening_or_begins_the_next():
    room = Room(7)
    room.play_until(lambda: room.panel.screen.startswith("Best"))
    assert len(Session.from_record(room.record).match.outcomes) == 1
    assert {each.kind for each in room.panel.prompts} == {Kind.HOST, Kind.UNSEEN}
    room.host("Finish the evening")
    room.wait_for(lambda panel: "share first place" in panel.message or "best of" in panel.message)
    assert room.offered() == ["New evening"]
    room.host("New evening")
    room.question()
    assert (room.panel.question, room.note(0)) == (IN_ORDER[0], "You are in the BLUE TEAM")


def test_those_who_answer_along_are_reported_with_the_one_who_buzzed():
    room = at_question(5, "winner-stays-on")
    room.say([2], after=900)
    room.say([3], right=False, after=1200)
    room.give(Act(1, room.buttons(1)[0].action, "phone1", 1500))
    room.say([1])
    said = [(each.seat, *each[2:]) for each in room.answered[0].responses]
    assert said == [
        (1, "2", True, 1500, 1),
        (2, "2", True, 900, 1),
        (3, "3", False, 1200, 0),
        (4, None, False, None, 0),
    ]


def test_without_phones_the_saved_evening_goes_on_with_buzzers():
    room = at_question(100)
    room.say(range(50))
    room.give(frames=50)
    game = at_menu(resume=room.record)
    game.press("return")
    game.press("return")
    game.wait_for("Buzz if you know")
    game.press("z")
    game.press("b")
    game.wait_for("BLUE TEAM has control")
