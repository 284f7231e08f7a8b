"""The fair buzzer's arithmetic, on made-up times."""

import random

import pytest

from retrodice.hosts.party.buzzer import Clock, Race

OPENED = 100.0


class Phone:
    def __init__(self, delay, jitter=0.0, ahead=7777.0, stall=0.0, chance=None):
        self.clock, self.ahead = Clock(), ahead
        self.trip = lambda: delay + (chance.uniform(-jitter, jitter) if jitter else 0)
        for sent in range(20):
            there = sent + self.trip() + stall
            self.clock.note(sent, there + ahead, there + self.trip())

    def buzz(self, at, claimed=None):
        """When it arrives, and the time that it gives."""
        return at + self.trip(), self, (at if claimed is None else claimed) + self.ahead


def run(*buzzes, silent=(), race=None):
    """The winner, and for how long the first buzz was held."""
    race = race or Race(1, OPENED)
    waiting = sorted(buzzes, key=lambda buzz: buzz[0])
    clocks = [phone.clock for _, phone, _ in buzzes] + [phone.clock for phone in silent]
    first = now = waiting[0][0]
    while True:
        while waiting and waiting[0][0] <= now:
            arrived, phone, claimed = waiting.pop(0)
            race.enter(phone.clock, phone.clock.pressed(claimed, arrived), arrived, phone)
        if order := race.settle(now, clocks):
            return order[0], now - first
        now += 0.001


def test_the_earlier_press_wins_whichever_phone_is_slow():
    chance, wins = random.Random(1), 0
    for trial in range(400):
        phones = [Phone(0.002), Phone(0.152, 0.02, ahead=-31.0, chance=chance)]
        early, late = phones[:: 1 if trial % 2 else -1]
        wins += run(early.buzz(101.0), late.buzz(101.03))[0] is early
    assert wins >= 396


@pytest.mark.parametrize(("slowest", "held"), [(0.002, 0), (0.08, 0.078), (0.9, 0.198)])
def test_a_buzz_is_held_only_as_long_as_the_slowest_rival_needs(slowest, held):
    _, seconds = run(Phone(0.002).buzz(101.0), silent=[Phone(slowest)])
    assert seconds == pytest.approx(held, abs=0.003)


def test_no_buzz_is_held_for_300_ms():
    race, far = Race(1, OPENED), Phone(0.2)
    race.watches_own_screen(far.clock)
    assert 0.25 < run(Phone(0.0).buzz(101.0), silent=[far], race=race)[1] < 0.28


@pytest.mark.parametrize(("later_by", "liar_wins"), [(-0.005, True), (0.005, False)])
def test_a_false_time_gains_no_more_than_the_measured_delay(later_by, liar_wins):
    liar = Phone(0.05)
    winner, _ = run(Phone(0.002).buzz(101.0), liar.buzz(101.0 + later_by, claimed=100.1))
    assert (winner is liar) == liar_wins


@pytest.mark.parametrize(("later_by", "staller_wins"), [(0.19, True), (0.21, False)])
def test_stalled_pings_gain_200_ms_at_most(later_by, staller_wins):
    staller = Phone(0.0, stall=3.0)
    winner, _ = run(Phone(0.0).buzz(101.0), staller.buzz(101.0 + later_by, claimed=0))
    assert (winner is staller) == staller_wins


def test_one_stalled_ping_does_not_raise_the_delay():
    phone = Phone(0.01)
    phone.clock.note(30.0, 30.0 + phone.ahead, 35.0)
    assert phone.clock.delay == pytest.approx(0.01)


@pytest.mark.parametrize(("shown_after", "far_wins"), [(0.1, True), (0.05, False), (9.0, True)])
def test_a_guest_elsewhere_is_timed_from_their_own_picture(shown_after, far_wins):
    race, near, far = Race(1, OPENED), Phone(0.0), Phone(0.1)
    race.watches_own_screen(far.clock)
    race.shown_on_own_screen(far.clock, OPENED + shown_after + far.ahead, OPENED + 0.9)
    assert race.shown_to(far.clock) <= OPENED + 0.1001
    assert (run(near.buzz(101.0), far.buzz(101.07), race=race)[0] is far) == far_wins
