"""Both games keep a name whole, and tell everyone apart."""

import pytest

import retrodice
from engine.input import Act, Begin, Guest, Seating
from engine.prompts import TEXT, Action
from retrodice.games.catalogue import spec_named
from tests.support import events

GAMES = ["highrollers", "dicey"]


def party(name, *guests):
    game = retrodice.launch(name)
    seat(game, *guests)
    game.runner.give(Begin(next(iter(spec_named(name).modes))))
    game.tick(5)
    return game


def seat(game, *guests):
    game.runner.give(Seating(tuple(each._replace(device=each.name) for each in guests)))


@pytest.mark.parametrize(
    ("name", "guests", "shown"),
    [
        ("dicey", ["Christopher A", "Christopher B"], ["Christ A", "Christ B"]),
        ("highrollers", ["Christopher A", "Christopher B"], ["Christop A", "Christop B"]),
        ("dicey", ["李明", "王芳"], ["Player 1", "Player 2"]),
        ("highrollers", ["李明", "王芳"], ["PLAYER 1", "PLAYER 2"]),
    ],
)
def test_guests_are_told_apart_and_each_is_told_who_they_are(name, guests, shown):
    game = party(name, *map(Guest, guests))
    panel = game.machine.panel()
    assert guests[0] in panel.message
    for place, each in enumerate(shown):
        assert each in game.text()
        assert any(f"you are {each}" in note for seat, note in panel.notes if seat == place)


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("typed", ["Олена", "李明", "Zoë van der Meulen"])
@pytest.mark.parametrize("name", GAMES)
def test_a_typed_name_is_the_player_s(name, typed, at_once):
    game = retrodice.launch(name)
    game.type(" 1\n1" if name == "highrollers" else "\n")
    if at_once:
        game.runner.give(Act(None, Action(TEXT, typed)))
    else:
        game.type(typed)
    game.type("\n" if name == "highrollers" else "\n r")
    assert events(game, "progress")[-1]["players"][0]["name"] == typed


@pytest.mark.parametrize("name", GAMES)
def test_a_name_that_is_too_long_is_not_cut_in_silence(name):
    game = retrodice.launch(name)
    game.type((" 1\n1" if name == "highrollers" else "\n") + "W" * 25)
    assert "at most 24 letters" in game.text()


@pytest.mark.parametrize("name", GAMES)
def test_the_panel_is_one_object_until_it_changes(name):
    game = party(name, Guest("Anna"), Guest("Bob"))
    panels = []
    for _ in range(50):
        game.tick()
        panels.append(game.machine.panel())
    assert len(set(map(id, panels))) == len(set(panels))


def test_each_upper_total_has_its_player_s_name():
    game = retrodice.launch("dicey")
    game.type("\n2 ")
    notes = [note for _, note in game.machine.panel().notes]
    assert notes == [f"Player {number}'s Aces to Sixes: 0 of 63" for number in (1, 2)]


def test_the_computer_plays_the_card_of_a_guest_who_sits_out_until_they_are_back():
    game = party("dicey", Guest("Anna"), Guest("Bob"))
    seat(game, Guest("Anna", playing=False), Guest("Bob"))
    game.wait_for("Bob to roll")
    assert any("sitting out" in note for seat, note in game.machine.panel().notes if seat == 0)
    seat(game, Guest("Anna"), Guest("Bob", playing=False))
    game.wait_for("Anna to roll")
    game.tick(600)
    assert game.machine.panel().waiting_for == (0,)


def test_the_back_arrow_opens_high_rollers_menu():
    game = party("highrollers", Guest("Anna"), Guest("Bob"))
    game.press("←")
    assert "Return to Play" in game.text()
