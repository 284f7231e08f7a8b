"""Slips of the hand, one game after another, and what is remembered for the next evening."""

import json

import pytest

import retrodice
from amiga.dicey import Dicey
from engine.events import Progress, Remember, Volume
from engine.input import Key
from rules.players import Level, Player
from tests.amiga.dicey.playing import (
    all_but_the_last_box,
    dice_shown,
    events,
    line_with,
    place_of,
    position,
    resumed,
    roll,
    started,
)


def double_click(game, words, gap):
    place = place_of(game, words)
    game.click(*place)
    game.tick(gap)
    game.click(*place)


def leaving_open(*boxes):
    filled = [*all_but_the_last_box(1), ("11236", "chance")]
    return [(dice, box) for dice, box in filled if box not in boxes]


def ended(winning="66666", losing="11112", players=("ANNA", "BOB"), **options):
    turns = [*all_but_the_last_box(2), (winning, "chance")]
    game = resumed(turns, losing, players, options=options)
    game.type("scd")
    return game


class Evening:
    """A machine, and what a host would keep of it."""

    def __init__(self, **stored):
        self.machine, self.events = Dicey(**stored), []

    def press(self, keys, frames=1):
        for key in keys:
            key = {"\n": "return", "\x1b": "escape"}.get(key, key)
            for down in (True, False):
                self.machine.give(Key(key, key, down))
            for _ in range(frames):
                self.machine.tick()
        self.events += self.machine.drain_events()
        return self.machine.frame().text()

    def kept(self):
        kept = {each.key: each.value for each in self.events if isinstance(each, Remember)}
        return json.loads(json.dumps(kept))

    def next_start(self):
        saves = [each.record for each in self.events if isinstance(each, Progress)]
        return Evening(remembered=self.kept(), resume=saves[-1] if saves else None)


@pytest.mark.parametrize("gap", [0, 20])
def test_a_double_click_on_back_does_not_take_the_pencil(gap):
    game = resumed(dice="12246")
    game.press("v")
    game.move(210, 190)
    for _ in range(2):
        game.click(210, 190)
        game.tick(gap)
    assert "2 left" in game.text()
    assert not events(game, "progress")


def test_a_double_click_on_start_does_not_turn_on_the_coach():
    game = retrodice.launch("dicey")
    game.press("space")
    for _ in range(2):
        game.click(280, 188)
    roll(game)
    assert not events(game, "progress")[-1]["coached"]


def test_a_slow_double_click_on_the_hand_rolls_once_at_any_speed():
    game = started("9")
    double_click(game, "R Roll", 27)
    assert len(events(game, "progress")) == 1


def test_five_alike_are_kept_with_the_ring_on_score():
    game = started(seed=326474)
    game.type("r r r  scdr ")
    roll(game)
    game.wait_for("Nothing to gain")
    assert dice_shown(game) == [4] * 5
    assert game.text().count("KEEP") == 5
    assert ">S Score" in game.text()
    game.press("1")
    assert ">R Roll" in game.text()


@pytest.mark.parametrize(
    ("turns", "dice", "scores"),
    [
        ([], "23456", True),
        ([], "12344", False),
        ([], "66655", False),
        ([("23456", "large-straight")], "23456", False),
        ([("22222", "dicey"), ("44123", "fours")], "44444", True),
        (leaving_open("full-house", "twos"), "22333", True),
        (leaving_open("full-house", "sixes"), "22333", False),
        (leaving_open("small-straight"), "12344", True),
        (leaving_open("chance"), "11111", False),
        (leaving_open("chance"), "66666", True),
    ],
)
@pytest.mark.parametrize("key", ["return", "space"])
def test_return_and_space_score_when_there_is_nothing_to_gain(turns, dice, scores, key):
    game = resumed(turns, dice)
    game.press(key)
    assert ("D DONE" if scores else "roll 2 of 3") in game.text()


def test_a_kept_die_looks_different():
    game = resumed(dice="12246")
    before = game.pixels()[47:99, 22:74]
    game.press("1")
    assert (game.pixels()[47:99, 22:74] != before).any(axis=2).mean() > 0.5


def test_a_high_score_is_named_even_if_it_lost():
    game = resumed(
        [*all_but_the_last_box(2), ("66666", "chance")],
        "11112",
        [Player("NED", Level.NOVICE), "BOB"],
    )
    game.type("scd")
    assert "New high score: BOB" in game.text()
    assert (
        "igh score"
        not in ended(scores=[{"id": "old", "name": "OLD", "points": 57, "coached": False}]).text()
    )


def test_a_rematch_is_one_press_but_not_the_one_meant_for_the_next_roll():
    game = ended()
    game.press("r")
    game.tick(45)
    assert "RESULTS" in game.text()
    game.press("r")
    assert "ANNA to roll, round 1" in game.text()
    assert "BOB" in game.text()


def test_the_evenings_wins_are_counted_and_resume_with_its_game():
    evening = Evening(
        resume=position([*all_but_the_last_box(2), ("66666", "chance")], "11112", "AB")
    )
    assert "The winner is" in evening.press("rscd")
    evening.press("rrr", frames=50)
    evening.press("r")
    later = evening.next_start()
    text = later.press("r")
    while "RESULTS" not in text:
        text = later.press("\n")
    assert "2 wins" in text or text.count("1 win") == 2


@pytest.mark.parametrize(("hours", "counted"), [(3, True), (24, False)])
def test_wins_outlast_a_restart_between_games_but_not_the_night(hours, counted):
    turns = [*all_but_the_last_box(2), ("66666", "chance")]
    evening = Evening(resume=position(turns, "11112", "AB"), started=10**9)
    assert "The winner is" in evening.press("rscd")
    another = position(turns, "11112", "AB") | {"id": "another"}
    later = Evening(resume=another, remembered=evening.kept(), started=10**9 + 3600 * hours)
    assert ("2 wins" in later.press("rscd")) == counted


def test_players_speed_volume_and_flashing_are_remembered():
    evening = Evening()
    evening.press(" 377Anna\nBo\n9 \x1bvvvf")
    later = evening.next_start()
    text = later.press(" ")
    assert all(words in text for words in ("Anna", "Bo ", "Expert 3", "Speed Fast"))
    assert Volume(20) in later.events
    assert "Flashing off" in later.press("\x1b")


@pytest.mark.parametrize("key", ["players", "speed", "wins"])
@pytest.mark.parametrize("damaged", [7, "x", [{"name": "A", "level": "wizard"}], {"a": []}])
def test_what_is_remembered_wrongly_does_not_stop_a_game(key, damaged):
    assert "Player 1 to roll" in Evening(remembered={key: {"version": 1, "value": damaged}}).press(
        "  "
    )


def test_the_menu_tells_closing_it_from_resuming_a_saved_game():
    game = retrodice.launch("dicey", resume=position(dice="12346"))
    game.press("escape")
    assert [words in game.text() for words in ("Close menu", "Resume saved", "Continue")] == [
        True,
        True,
        False,
    ]
    game.press("r")
    game.press("escape")
    assert [words in game.text() for words in ("Resume", "Continue")] == [False, True]


@pytest.mark.slow
def test_the_recap_names_the_costliest_choice():
    game = resumed(leaving_open("chance", "dicey"), "66666")
    game.type("scdr sy")
    game.type("d")
    game.tick(45)
    game.press("c")
    game.wait_for("Costliest choice: ANNA")
    assert line_with(game, "ANNA  ").split()[1] == str(events(game, "score")[0]["points"])
    game.press("space")
    assert "Well played" in game.text()
