import pytest

from engine.context import Context, Stored
from engine.events import Notice
from engine.input import Act, Begin, Button, Guest, Key, Move, Seating
from engine.prompts import Action, Panel, Prompt
from engine.scene_machine import BEGIN, RESEATED, SceneMachine

PASS, MENU = Action("pass"), Action("menu")


class Parcel(SceneMachine):
    """Two seats pass the turn back and forth. The view is whose turn it is."""

    frame_rate = pixel_aspect = 50
    frame = audio = None

    def __init__(self):
        self.context = Context(seed=0, demo=False, coach=False, settings={}, stored=Stored())
        self.sent = []
        super().__init__(self.context, self.scene())

    def scene(self):
        turn = 0
        while (act := (yield turn)) is None or act.action != MENU:
            self.sent += [act] if act else []
            turn ^= bool(act and act.action == PASS)
        self.context.notice("Bye")

    def panel(self):
        turn = self._running.view
        own = Prompt(PASS, "Pass", turn, keys=("p",), box=(0, 0, 9, 9))
        closed = Prompt(Action("cheat"), "Cheat", turn, enabled=False, keys=("c",))
        return Panel(prompts=(own, closed, Prompt(MENU, "Menu", keys=("escape",))))

    def take(self, *inputs):
        self.sent = []
        for given in inputs:
            self.give(given)
        self.tick()
        return self.sent


def press(key, device="keyboard"):
    return Key(key, key, True, device), Key(key, key, False, device)


@pytest.fixture
def party():
    machine = Parcel()
    guests = Guest("A", "phone-a"), Guest("B", "phone-b")
    sent = machine.take(Seating(guests), Begin("teams"))
    assert [act.action for act in sent] == [RESEATED, Action(BEGIN, "teams")]
    assert machine.context.guests == guests
    return machine


def test_input_acts_in_the_next_tick_in_order_and_the_keyboard_has_every_seat(party):
    party.give(Move(3, 3))
    sent = party.take(*press("P"), *press("c"), Button(True), Button(False), *press("p"))
    assert sent == [Act(0, PASS), Act(1, PASS), Act(0, PASS)]


def test_a_held_key_acts_once():
    down, _ = press("p")
    assert len(Parcel().take(down, down, down)) == 1


@pytest.mark.parametrize(
    "inputs",
    [
        [Act(0, PASS, "phone-b")],
        [Act(1, PASS, "phone-b")],
        [Act(0, PASS, "stranger")],
        [Act(0, Action("cheat"), "phone-a")],
        [Act(None, MENU, "phone-a")],
        [Act(0, Action(BEGIN, "teams"), "phone-a")],
        press("escape", "phone-a"),
        press("p", "pad1"),
    ],
)
def test_a_device_has_only_its_own_seats_prompts(party, inputs):
    assert (party.take(*inputs), party.finished) == ([], False)


def test_a_second_tap_comes_too_late(party):
    tap = Act(0, PASS, "phone-a")
    assert party.take(tap, tap) == [tap]


def test_a_phone_cannot_act_while_the_computer_has_its_seat(party):
    party.take(Seating((Guest("A", "phone-a", "novice"),)))
    assert party.take(Act(0, PASS, "phone-a")) == []


def test_a_machine_finishes_with_its_scene_and_events_are_given_once():
    machine = Parcel()
    machine.take(*press("escape"), *press("p"))
    machine.tick()
    assert machine.finished
    assert (machine.drain_events(), machine.drain_events()) == ([Notice("Bye")], [])
