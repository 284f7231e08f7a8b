"""High Rollers at a party, played by remote devices that see nothing but the panel."""

import json
import re
from itertools import combinations

import pytest

from c64.highrollers import HighRollers
from c64.highrollers.faces import FACES, portraits
from c64.highrollers.scenes.evening import winner_screen
from disk.quest import load
from engine.events import Ended, Interim, Progress
from engine.input import RESUME, Act, Begin, Guest, Key, Seating
from engine.prompts import FALSE_START, Kind
from retrodice.storage.tables import load_table
from rules.highrollers import Session
from rules.highrollers.evening import Evening, Mode, Person, Standing
from rules.streams import Stream
from tests.c64.highrollers.playing import DEAL, QUIZ, control, questions, saved

NAMES = ["Anna", "Bob", "Cy", "Dee", *(f"Guest {number}" for number in range(5, 17))]


class Console:
    def __init__(self, count=2, mode="winner-stays-on", **options):
        self.machine = HighRollers(**{"files": load(QUIZ)} | options)
        self.guests = [Guest(name, f"phone{at}", face=at) for at, name in enumerate(NAMES[:count])]
        self.events = []
        self.give(Seating(tuple(self.guests)), Begin(mode))

    @property
    def panel(self):
        return self.machine.panel()

    @property
    def record(self):
        kept = [each.record for each in self.events if isinstance(each, Progress | Interim | Ended)]
        return json.loads(json.dumps(kept[-1]))

    @property
    def evening(self):
        return Session.from_record(self.record).evening

    def give(self, *inputs, frames=1):
        for each in inputs:
            self.machine.give(each)
        for _ in range(frames):
            self.machine.tick()
            if name := self.machine.solver.wanted_table:
                self.machine.solver.supply_table(name, load_table(name))
        self.events += self.machine.drain_events()

    def change(self, seat, **changes):
        if seat == len(self.guests):
            self.guests.append(Guest(NAMES[seat], f"phone{seat}"))
        self.guests[seat] = self.guests[seat]._replace(**changes)
        self.give(Seating(tuple(self.guests)))

    def buttons(self, seat):
        return [each for each in self.panel.for_seat(seat) if each.kind is not Kind.UNSEEN]

    def labels(self, seat):
        return [each.label for each in self.buttons(seat) if each.enabled]

    def note(self, seat):
        return dict(self.panel.notes).get(seat, "")

    def tap(self, seat, label):
        (prompt,) = [each for each in self.panel.for_seat(seat) if each.label == label]
        self.give(Act(seat, prompt.action, f"phone{seat}"))

    def answer(self, seat, right=True):
        question = next(q for q in questions() if " ".join(q.text.split()) == self.panel.question)
        self.tap(seat, question.answers[question.correct - (not right)])

    def wait_for(self, goal):
        for _ in range(3000):
            if goal(self.panel):
                return
            self.give(frames=5)
        raise AssertionError(self.panel)

    def race(self):
        self.wait_for(lambda panel: panel.racing)

    def step(self):
        """The first seat that is waited for plays as simply as it can."""
        panel = self.panel
        seat = panel.waiting_for[0] if panel.waiting_for else None
        labels = self.labels(seat) if panel.waiting_for else []
        if not labels or (labels == ["Buzz"] and not panel.racing):
            self.give(frames=45)
        elif total := re.search(r"0 of (\d+)", self.note(seat)):
            ways = (way for size in range(1, 5) for way in combinations(labels, size))
            for label in (*next(w for w in ways if sum(map(int, w)) == int(total[1])), "Take"):
                self.tap(seat, label)
        else:
            self.tap(seat, "Finish the evening" if "Finish the evening" in labels else labels[0])

    def play_until(self, screen, check=lambda panel: None):
        for _ in range(3000):
            if self.panel.screen.startswith(screen):
                return
            check(self.panel)
            self.step()
        raise AssertionError(self.panel)


def test_two_phones_play_to_the_end_and_cannot_act_out_of_turn():
    console = Console()

    def check(panel):
        assert "Anna" in panel.message or "Bob" in panel.message
        # Each phone tries what is the other's or nobody's, and a stranger tries everything.
        for prompt in panel.prompts:
            for phone in {0, 1, 2} - {prompt.seat}:
                console.machine.give(Act(prompt.seat, prompt.action, f"phone{phone}"))
                if not panel.offers(phone, prompt.action):
                    console.machine.give(Act(phone, prompt.action, f"phone{phone}"))
        console.machine.give(Key("escape", "escape", True, "phone0"))
        for each in console, twin:
            each.give()
        assert console.panel == twin.panel
        twin.step()

    twin = Console()
    console.play_until("WinnerScreen", check)
    (ended,) = [each for each in console.events if isinstance(each, Ended)]
    session = Session.from_record(ended.record)
    assert console.panel.message == f"{NAMES[session.match.champion]} wins the evening"
    console.wait_for(lambda panel: panel.waiting_for)
    console.tap(1, "New evening")
    console.race()
    assert console.record["id"] != session.id


@pytest.mark.parametrize(("mode", "count", "matches"), [("winner-stays-on", 4, 3), ("teams", 5, 1)])
def test_an_evening_may_finish_once_everyone_has_played(mode, count, matches):
    console, acted = Console(count, mode), set()

    def check(panel):
        if len(panel.waiting_for) == 1:
            acted.update(panel.waiting_for)

    console.play_until("WinnerScreen", check)
    assert sum(isinstance(each, Ended) for each in console.events) == matches
    assert mode != "teams" or acted >= {0, 2, 4}


@pytest.mark.parametrize("keys", ["", " ", " 2", " 1\n3", " s"])
def test_begin_reaches_the_first_question_from_any_screen(keys):
    console = Console(0)
    for key in keys:
        key = {" ": "space", "\n": "return"}.get(key, key)
        console.give(Key(key, key, True), Key(key, key, False))
    console.change(0)
    console.change(1)
    console.give(Begin("winner-stays-on"))
    console.race()
    assert console.labels(0) == console.labels(1) == ["Buzz"]


def test_the_race_runs_from_the_questions_first_frame_to_the_buzz():
    console = Console()
    console.wait_for(lambda panel: panel.waiting_for)
    console.tap(0, "Buzz")
    assert "Too soon" in console.note(0) and not console.note(1)
    while not console.panel.racing:
        assert not console.panel.question and "Fingers" in console.machine.frame().text()
        console.give()
    assert console.panel.question[:20] in console.machine.frame().text()
    console.tap(0, "Buzz")
    assert console.panel.racing
    console.tap(1, "Buzz")
    assert not console.panel.racing and console.panel.waiting_for == (1,)


def test_a_press_from_before_the_question_that_arrives_after_it_is_a_false_start():
    console = Console()
    console.wait_for(lambda panel: panel.waiting_for)
    assert console.buttons(0)[0].chosen
    console.race()
    console.give(Act(0, FALSE_START, "phone0"))
    assert [console.buttons(seat)[0].chosen for seat in (0, 1)] == [True, False]
    console.give(frames=24)
    assert console.panel.racing and not console.buttons(0)[0].chosen


def test_the_screen_fits_a_name_and_the_panel_keeps_its_spelling():
    console = Console()
    console.change(0, name="Наташа 🎲")
    console.change(1, name="Christopher (2)")
    console.race()
    assert console.panel.message.startswith("Наташа 🎲 against Christopher (2): ")
    text = console.machine.frame().text()
    assert "Наташа" in text and "Christ (2)" in text


def test_the_panel_is_the_same_whichever_answer_is_right():
    panels = []
    for correct in range(3):
        asking = {"text": "Which?", "answers": ["One", "Two", "Six"], "correct": correct}
        console = Console(3, RESUME, resume=saved(DEAL) | {"asking": asking})
        console.race()
        seen = [console.panel]
        for seat, label in (2, "Two"), (0, "Buzz"):
            console.tap(seat, label)
            seen.append(console.panel)
        panels.append(seen)
    assert panels[0] == panels[1] == panels[2]


def test_those_who_wait_answer_along_once_for_a_tally():
    console = Console(4)
    console.race()
    assert [each.kind for each in console.panel.for_seat(2)][:2] == [Kind.ANSWER] * 2
    console.answer(2)
    assert not console.labels(2) and console.panel.waiting_for == (0, 1)
    console.tap(0, "Buzz")
    console.answer(3, right=False)
    console.answer(3)
    console.answer(0)
    assert console.note(2) == "Right! Your side tally is 1. You are next to play"
    assert "No, it was" in console.note(3) and "tally is 0. You are number 2" in console.note(3)
    console.play_until("EveningScreen: Next")
    assert re.search(r"Cy +- +\$0 +1 ", console.machine.frame().text())


def test_late_guests_join_the_queue_and_those_who_stop_playing_leave_it():
    console = Console(3)
    console.race()
    console.change(3)
    assert console.evening.queue == (2, 3) and console.labels(3)
    console.change(2, playing=False)
    assert console.evening.queue == (3,)
    console.play_until("EveningScreen: Next")
    assert "Dee" in console.panel.message


def test_a_late_guest_buzzes_for_their_team():
    console = Console(2, "teams")
    console.change(1, team=1)
    console.race()
    console.change(2, team=1)
    console.tap(2, "Buzz")
    assert console.panel.message == "Cy, your answer?" and not console.labels(1)
    console.answer(2)
    assert console.panel.message == "Right! GREEN TEAM has control"


@pytest.mark.parametrize("stage", ["your answer", "roll or pass", "take numbers"])
@pytest.mark.parametrize("level", ["novice", "expert"])
def test_the_computer_takes_a_seat_in_the_middle_of_a_turn_and_hands_it_back(stage, level):
    console = Console()
    while stage not in console.panel.message:
        console.step()
    (seat,), moves = console.panel.waiting_for, len(console.record["moves"])
    console.change(seat, level=level)
    assert not console.panel.waiting_for
    console.change(seat, level=None)
    assert console.panel.waiting_for == (seat,) and stage in console.panel.message
    console.change(seat, level=level)
    console.give(frames=200)
    assert len(console.record["moves"]) > moves


def test_the_computer_plays_a_lone_guest_until_somebody_comes():
    console = Console(1)
    console.race()
    assert "Anna against NOVICE" in console.panel.message
    console.change(1)
    console.play_until("EveningScreen: Next")
    assert "Bob" in console.panel.message and "Anna" in console.panel.message


def test_an_evening_resumes_with_its_queue_its_standings_and_its_buzz():
    first = Console(4)
    first.play_until("EveningScreen: Next")
    between = Console(4, RESUME, resume=first.record)
    assert between.panel == first.panel
    first.tap(3, "Next match")
    first.race()
    first.tap(2, "Buzz")
    second = Console(4, RESUME, resume=first.record)
    second.wait_for(lambda panel: panel.question)
    assert second.panel == first.panel and second.evening == first.evening


def test_guests_take_over_a_saved_match_by_their_names():
    console = Console(0, resume=saved(DEAL, *control(0)))
    console.guests = [Guest("Bob", "phone0"), Guest("Anna", "phone1")]
    console.give(Seating(tuple(console.guests)), Begin(RESUME))
    assert console.labels(1) == ["Roll", "Pass"]


@pytest.mark.parametrize("mode", ["winner-stays-on", "teams"])
def test_guests_who_come_go_and_tap_at_random_break_nothing(mode):
    console, random = Console(1, mode), Stream(1, mode)
    for _ in range(500):
        seat = random.below(min(len(console.guests) + 1, 16))
        if random.below(8) == 0:
            seat = (
                len(console.guests) if len(console.guests) < 16 and random.below(3) == 0 else seat
            )
            level = random.choice([None, None, None, "novice"])
            console.change(seat, level=level, playing=random.below(4) > 0, team=random.below(2))
        console.step()
    assert len(console.guests) == 16 and console.evening


def test_every_face_has_a_portrait_of_its_own():
    pictures = portraits()
    assert len({each.tobytes() for each in pictures}) == len(FACES) >= 8
    assert all(each.shape == (21, 24, 4) and each[10, 12, 3] > each[20, 0, 3] for each in pictures)


@pytest.mark.parametrize(
    ("tallies", "verdict"),
    [((2, 11, 30), "Bob wins on the tally, 11 to 2"), ((4, 4, 9), "Anna and Bob share it")],
)
def test_the_winner_is_the_first_in_the_standings(tallies, verdict):
    standings = [Standing(2, int(seat < 2), 500, tally) for seat, tally in enumerate(tallies)]
    evening = Evening(Mode.WINNER_STAYS_ON, tuple(map(Person, NAMES[:3])), tuple(standings))
    screen = winner_screen(evening)
    assert screen.message == verdict
    assert [line.split()[0] for line, _ in screen.lines] == [NAMES[at] for at in evening.ranking()]
