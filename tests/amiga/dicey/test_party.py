"""Dicey! as a console of phones plays it: from the prompts alone."""

import random

import pytest

import retrodice
from amiga.dicey import Dicey
from engine.events import Ended, Progress, Score
from engine.input import RESUME, Act, Begin, Guest, Key, Seating
from engine.prompts import Action, Kind
from retrodice.storage.tables import load_table
from rules.dicey import Session
from tests.amiga.dicey.playing import all_but_the_last_box, events, position, resumed, started

ANNA, BOB = Guest("Anna", "phone-a"), Guest("Bartholomew", "phone-b")
ONLOOKER = Guest("Olga", "phone-o", playing=False)


class Console:
    def __init__(self, *guests, mode="game", **options):
        self.machine, self.events = Dicey(**options), []
        self.seat(*guests)
        self.give(Begin(mode))

    def seat(self, *guests):
        self.guests = guests
        self.give(Seating(guests))

    def give(self, *inputs, frames=1):
        for given in inputs:
            self.machine.give(given)
        for _ in range(frames):
            if name := self.machine.solver.wanted_table:
                self.machine.solver.supply_table(name, load_table(name))
            self.machine.tick()
        self.events += self.machine.drain_events()
        self.panel = self.machine.panel()

    def shown(self, seat, kind=None):
        prompts = [each for each in self.panel.for_seat(seat) if each.kind is not Kind.UNSEEN]
        return [each for each in prompts if kind in (None, each.kind)]

    def choices(self, seat):
        return {each.label: each.action for each in self.shown(seat) if each.enabled}

    def tap(self, seat, *labels):
        for label in labels:
            self.until(lambda label=label: label in self.choices(seat))
            self.give(Act(seat, self.choices(seat)[label], self.guests[seat].device))

    def until(self, done):
        for _ in range(400):
            if done():
                return
            self.give(frames=10)
        pytest.fail(f"stuck at {self.panel.message!r}")

    def kept(self, kind):
        return [each for each in self.events if isinstance(each, kind)]

    @property
    def session(self):
        return Session.from_record(self.kept(Progress | Ended)[-1].record)


def test_two_phones_play_a_whole_game_and_a_rematch_and_never_out_of_turn():
    console, chance = Console(ANNA, ONLOOKER, BOB), random.Random(1)
    while not console.kept(Ended):
        (seat,) = console.panel.waiting_for
        other = 2 - seat
        assert console.panel.message.startswith(f"{console.guests[seat].name}'s turn")
        assert not console.panel.for_seat(other) + console.panel.for_seat(1)
        if not (choices := console.choices(seat)):
            console.give(frames=30)
            continue
        action, before = chance.choice(list(choices.values())), console.panel
        for stranger in (other, 1):
            device = console.guests[stranger].device
            console.give(*(Act(claimed, action, device) for claimed in (seat, stranger, None)))
        console.give(Act(None, Action("menu"), console.guests[seat].device))
        assert console.panel == before
        console.give(Act(seat, action, console.guests[seat].device))
    anna, bob = (card.total for card in console.session.game.cards)
    assert [(each.name, each.points) for each in console.kept(Score)] == [
        ("Anna", anna),
        ("Bartholomew", bob),
    ]
    assert (1, f"Anna {anna}, Bartholomew {bob}") in console.panel.notes
    assert console.panel.waiting_for == (0, 2)
    first = console.session.id
    console.tap(2, "Rematch")
    console.tap(0, "Roll")
    assert (console.session.id != first, len(console.session.moves)) == (True, 1)


def test_a_phone_shows_the_dice_and_what_each_box_holds_or_would_give():
    record = position([("44123", "fours")], "33355", ["Anna"])
    console = Console(ANNA, mode=RESUME, resume=record)
    console.tap(0, "Die 2")
    dice = [(each.detail, each.chosen) for each in console.shown(0, Kind.DIE)]
    assert dice == [("3", False), ("3", True), ("3", False), ("5", False), ("5", False)]
    boxes = {each.label: (each.detail, each.enabled) for each in console.shown(0, Kind.BOX)}
    assert len(boxes) == 13
    assert (boxes["Fours"], boxes["Full House"]) == (("8", False), ("25", True))
    console.tap(0, "Roll")
    assert [each.detail for each in console.shown(0, Kind.DIE)] == ["", "3", "", "", ""]
    assert {each.detail for each in console.shown(0, Kind.BOX)} == {"", "8"}


def test_a_stray_tap_on_a_box_costs_no_roll():
    console = Console(ANNA)
    console.tap(0, "Roll", "Chance", "ERASE", "Roll")
    assert console.session.game.rolls_left == 1


def test_those_who_are_playing_sit_down_from_any_screen():
    guests = [Guest(f"G{n}", f"phone{n}", playing=n % 3 == 2) for n in range(14)]
    console = Console(ANNA)
    for key in ("escape", "h"):
        console.machine.give(Key.at(key, key, down=True))
    console.seat(*guests)
    console.give(Begin("game"))
    console.tap(2, "Roll")
    assert [each.name for each in console.session.players] == ["G2", "G5", "G8", "G11"]


def crowd(count):
    return [Guest(f"G{seat}", f"phone{seat}") for seat in range(count)]


def take_a_turn(console):
    """The last of those who have it fills the first open box. Returns them all."""
    seats = console.panel.waiting_for
    console.tap(seats[-1], "Roll")
    console.until(lambda: any(each.enabled for each in console.shown(seats[-1], Kind.BOX)))
    box = next(each.label for each in console.shown(seats[-1], Kind.BOX) if each.enabled)
    console.tap(seats[-1], box, "DONE")
    return seats


def test_guests_beyond_four_share_the_cards_in_rotation_even_after_a_restart():
    console = Console(*crowd(6))
    assert "Over to G0" in console.machine.frame().text()
    assert [take_a_turn(console) for _ in range(5)] == [(0,), (1,), (2,), (3,), (4,)]
    assert console.panel.message.startswith("G5's turn, for Team B")
    assert (1, "You play for Team B") in console.panel.notes
    console = Console(*crowd(6), mode=RESUME, resume=console.session.record())
    assert [take_a_turn(console) for _ in range(4)] == [(5,), (2,), (3,), (0,)]


@pytest.mark.parametrize("count", [6, 9, 30])
def test_a_restart_changes_nobody_s_card_or_turn_whoever_has_come_or_gone(count):
    def evening(restarts):
        guests, seen = crowd(count + 2), []
        console = Console(*guests[:count])
        for step in range(4):
            seen += [take_a_turn(console) for _ in range(2)]
            guests[step // 2] = guests[step // 2]._replace(playing=False, level="novice")
            guests[4] = guests[4]._replace(name=f"Renamed {step}")
            console.seat(*guests[: count + step])
            if restarts:
                record = console.kept(Progress)[-1].record
                console = Console(*console.guests, mode=RESUME, resume=record)
            seen.append([note for note in console.panel.notes if "You play for" in note[1]])
        return seen

    assert evening(restarts=True) == evening(restarts=False)


@pytest.mark.parametrize("pairs", [[(0, 4)], [(-1, 0)], [(0, 0), (0, 1)]])
def test_a_saved_game_with_impossible_shares_is_refused(pairs):
    shared = [{"seat": seat, "card": card} for seat, card in pairs]
    record = position(all_but_the_last_box(2), "12345", ["Anna", "Bob"]) | {"shared": shared}
    with pytest.raises(retrodice.Error, match="cannot have card"):
        Session.from_record(record)


def test_each_of_a_hundred_guests_has_a_turn():
    console = Console(*crowd(100))
    turns = [take_a_turn(console) for _ in range(4 * 13)]
    assert sorted(seat for seats in turns for seat in seats) == list(range(100))
    assert console.session.finished


def test_a_shared_turn_moves_on_from_one_who_is_away_or_slow_and_a_fifth_may_come_late():
    guests = crowd(9)
    console = Console(*guests[:4])
    console.seat(*guests)
    console.tap(0, "Roll")
    console.seat(guests[0]._replace(away=True), *guests[1:])
    assert (console.panel.waiting_for, console.session.game.rolls_left) == ((4,), 2)
    console.seat(*guests)
    console.give(frames=39 * 60)
    assert console.panel.waiting_for == (4,)
    console.give(frames=2 * 60)
    assert console.panel.waiting_for == (0,)


@pytest.mark.parametrize("level", ["novice", "expert"])
@pytest.mark.parametrize("taps", [(), ("Roll",), ("Roll", "Die 1"), ("Roll", "Chance")])
def test_the_computer_takes_a_seat_in_mid_turn_and_hands_it_back(level, taps):
    console = Console(ANNA, BOB)
    console.tap(0, *taps)
    console.seat(ANNA._replace(level=level), BOB)
    assert (console.panel.for_seat(0), console.panel.waiting_for) == ((), ())
    console.tap(1, "Roll", "Chance", "DONE")
    console.until(lambda: console.session.game.dice)
    console.seat(ANNA, BOB)
    assert console.session.game.rolls_left == 2
    console.tap(0, "Roll")
    assert console.session.game.rolls_left == 1
    assert console.session.players[0].level is None


def test_a_score_that_the_expert_had_a_hand_in_is_marked_as_coached():
    record = position(all_but_the_last_box(2), "12345", ["Anna", "Bartholomew"])
    console = Console(ANNA._replace(level="expert"), BOB, mode=RESUME, resume=record)
    console.seat(ANNA, BOB)
    console.tap(0, "Chance", "DONE")
    console.tap(1, "Roll", "Chance", "DONE")
    assert [each.coached for each in console.kept(Score)] == [True, False]


@pytest.mark.parametrize(
    ("guests", "seat"),
    [((ANNA, BOB), 1), ((BOB, ONLOOKER, ANNA), 0), ((ONLOOKER, ANNA, Guest("Cy", "phone-c")), 2)],
)
def test_a_saved_game_goes_on_with_its_guests_or_whoever_is_here(guests, seat):
    record = position([("12345", "chance")], "66612", ["Anna", "Bartholomew"])
    console = Console(*guests, mode=RESUME, resume=record)
    assert console.panel.waiting_for == (seat,)
    console.tap(seat, "Sixes", "DONE")
    assert [card.total for card in console.session.game.cards] == [15, 18]


def test_a_gamepad_cannot_touch_the_turn_of_a_player_with_another():
    game = retrodice.launch("dicey")
    for key, position_ in (("return", "pad1-fire"), ("2", "2"), ("return", "pad1-fire")):
        game.press(key, position_)
    game.tick(10)
    before = game.text()
    for key, control in (("return", "fire"), ("space", "second"), ("right", "right")):
        game.press(key, f"pad2-{control}")
    assert (game.text(), events(game, "progress")) == (before, [])
    game.press("return", "pad1-fire")
    assert events(game, "progress")


def test_one_gamepad_passed_round_plays_every_seat():
    game = resumed(all_but_the_last_box(3), players=["ANNA", "BOB", "CY"])
    for _ in range(60):
        game.press("return", "pad1-fire")
    assert events(game, "ended")


def test_the_keyboard_acts_for_every_seat():
    game = started("2")
    game.type("r scdr")
    assert len(events(game, "progress")[-1]["moves"]) == 5
