"""Moments of a party that depend on exact times, or on what an earlier run left."""

import pytest

from engine.errors import InputError
from retrodice.hosts.party import limits
from tests.retrodice.hosts.party.stepping import FRAME


def race(here):
    here.order("start")
    here.until(lambda: here.panel.racing)


def buzz(here, member):
    here.tap(member, *here.prompts(member, "buzzer"))


def who_answers(here):
    here.until(lambda: not here.panel.racing)
    return here.panel.message.split()[0].strip(",")


@pytest.mark.slow
def test_a_slow_phone_that_is_pressed_before_the_computer_wins(begin, monkeypatch, tmp_path):
    def against_the_computer(delay):
        monkeypatch.setenv("RETRODICE_HOME", str(tmp_path / str(delay)))
        here = begin("highrollers")
        ann = here.join("Ann", delay)
        here.order("add-computer", level="expert")
        race(here)
        return here, ann, here.now

    here, _, opened = against_the_computer(0)
    assert who_answers(here) == "Expert"
    computer_takes = here.now - opened
    here, ann, _ = against_the_computer(0.16)
    here.wait(computer_takes - 2 * FRAME + 0.16)
    buzz(here, ann)
    assert who_answers(here) == "Ann"


def test_a_stray_key_does_not_cut_short_the_wait_for_a_slow_phone(begin):
    here = begin("highrollers")
    ann, bob = here.join("Ann"), here.join("Bob", 0.16)
    race(here)
    here.wait(1)
    here.press("k")
    here.wait(0.14)
    buzz(here, ann)
    here.wait(0.12)
    buzz(here, bob)
    assert who_answers(here) == "Bob"


@pytest.mark.slow
@pytest.mark.parametrize(("arrives_after", "winner"), [(0.12, "Bob"), (0.2, "Kay")])
def test_the_keyboard_waits_for_a_slow_phone_and_its_keys_come_up(begin, arrives_after, winner):
    here = begin("highrollers")
    here.order("add-player", name="Kay")
    bob = here.join("Bob", 0.16)
    race(here)
    (buzzer,) = here.prompts(bob, "buzzer")
    here.wait(1)
    here.order("key", key="z", place="z", down=True)
    here.wait(0.1)
    here.order("key", key="z", place="z", down=False)
    here.wait(arrives_after - 0.1)
    here.tap(bob, buzzer)
    assert who_answers(here) == winner
    here.wait()
    assert not here.party.game.runner.machine._held._held


@pytest.mark.slow
@pytest.mark.parametrize(("watching", "pressed"), [(False, -0.04), (True, 0.1)])
def test_a_press_before_the_question_shows_is_a_false_start_over_any_link(begin, watching, pressed):
    here = begin("highrollers")
    ann, _ = here.join("Ann", 0.16), here.join("Bob")
    here.party.phones[ann].watching = watching
    race(here)
    here.wait(pressed + 0.16)
    buzz(here, ann)
    here.wait(0.1)
    assert "Too soon" in here.state(ann)["panel"]["notes"][0]


def test_sound_keeps_its_place_in_time_while_a_buzz_is_held(begin):
    def place():
        sound = here.until(lambda: [each for each in here.screen.news if each[0] == 2])
        return int.from_bytes(sound[0][4:8], "little") / 48000 - here.now

    here = begin("highrollers")
    ann, _ = here.join("Ann"), here.join("Bob", 0.16)
    race(here)
    before = place()
    here.wait(2)
    buzz(here, ann)
    who_answers(here)
    assert place() == pytest.approx(before, abs=FRAME)


def test_the_game_waits_for_a_phone_that_sleeps_and_it_takes_its_seat_back(begin):
    here = begin("highrollers")
    ann, bob = here.join("Ann"), here.join("Bob")
    race(here)
    buzz(here, ann)
    who_answers(here)
    here.party.phones[ann].asleep = True
    here.wait(10)
    assert here.state(bob)["heldUp"] == "Waiting for Ann to come back."
    here.order("stand-in", guest=ann.number)
    here.wait(0.1)
    assert not here.prompts(ann, "answer")
    here.party.phones[ann].asleep = False
    here.wait(0.1)
    assert here.prompts(ann, "answer")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "mode"), [("highrollers", None), ("highrollers", "teams"), ("dicey", None)]
)
def test_play_goes_on_when_the_player_to_move_is_removed(begin, game, mode):
    here = begin(game, mode)
    ann, bob, _ = here.join("Ann"), here.join("Bob"), here.join("Cy")
    here.order("start")
    here.until(lambda: 0 in here.panel.waiting_for)
    if game == "highrollers":
        here.until(lambda: here.panel.racing)
        buzz(here, ann)
        assert who_answers(here) == "Ann"
    here.order("remove", guest=ann.number)
    here.until(lambda: 1 in here.panel.waiting_for)
    assert (here.state(bob)["seat"], here.state(bob)["heldUp"]) == (1, "")


@pytest.mark.slow
def test_the_game_s_own_quit_leads_to_the_lobby_which_offers_the_evening_again(begin):
    here = begin("highrollers")
    here.join("Ann"), here.join("Bob")
    race(here)
    question = here.panel.question
    for key in ("escape", "6"):
        here.press(key)
        here.wait(0.5)
    assert here.party.in_lobby
    here.order("resume")
    here.until(lambda: here.panel.question == question)


def test_guests_of_an_earlier_run_give_way_once_their_evening_is_given_up(begin):
    here = begin("dicey")
    for number in range(limits.GUESTS):
        here.join(f"Guest {number}")
    here.order("start")
    here.wait(0.5)
    here.tap(first := here.party.roster.seats[0], *here.prompts(first, "button"))
    here.wait(0.5)
    here = begin("dicey")
    here.party.arrive(here.party.roster.seats[0], here.screen)
    with pytest.raises(InputError, match="here already"):
        here.join("Guest 3")
    here.order("start", anew=True)
    here.join("Guest 3"), here.join("Newcomer")
    with pytest.raises(InputError, match="here already"):
        here.join("Guest 0")
    assert len(list(here.party.roster)) == limits.GUESTS
