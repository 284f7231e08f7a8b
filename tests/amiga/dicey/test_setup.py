import pytest

import retrodice
from rules.players import Level, Player
from tests.amiga.dicey.playing import click_on, events, line_with, resumed, roll, started


def players(game):
    game.press("r")
    return [(each["name"], each["level"]) for each in events(game, "progress")[-1]["players"]]


@pytest.fixture
def game():
    game = retrodice.launch("dicey")
    game.press("return")
    return game


def test_the_title_credits_the_authors_and_says_what_this_is():
    text = retrodice.launch("dicey").text()
    assert "Bill Mullen & Mike Monastero" in text
    assert "independent remake" in text


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_players_without_names_are_numbered(count):
    assert players(started(str(count))) == [(f"Player {n + 1}", None) for n in range(count)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Anna", "Anna"),
        ("Bartholomew", "Bartholo"),
        ("R2 D2", "R2 D2"),
        ("Zoë", "Zoë"),
        ("Dvořák", "Dvorák"),
        ("Олена", "Олена"),
        ("Łukasz", "Łukasz"),
        ("李明", "Player 1"),
        ("Al  ", "Al"),
    ],
)
def test_a_name_is_kept_whole_and_shown_in_eight_characters_of_the_font(typed, shown):
    game = started(f"{typed}\n")
    assert f"{shown} to roll" in game.text()
    assert players(game) == [(typed.strip(), None)]


def test_return_goes_on_to_the_next_person_and_an_empty_name_is_the_default():
    assert players(started("47Anna\n\nDan\n")) == [
        ("Anna", None),
        ("Player 2", None),
        ("Novice 3", "novice"),
        ("Dan", None),
    ]


def test_backspace_rubs_out_and_typing_replaces_an_old_name(game):
    game.type("Annx")
    game.press("backspace")
    game.type("a\n")
    assert "Anna" in game.text()
    game.type("Bo\n")
    assert "Anna" not in game.text()
    assert "Bo " in game.text()


def test_tab_opens_each_name_in_turn_and_a_computer_can_be_named(game):
    game.type("266")
    game.press("tab")
    game.press("tab")
    game.type("HAL\n ")
    assert players(game) == [("Player 1", None), ("HAL", "expert")]


def test_everything_can_be_set_by_mouse_and_a_name_in_hand_is_not_lost(game):
    game.click(190, 42)
    game.click(220, 79)
    click_on(game, "Speed")
    assert "Speed Fast" in game.text()
    click_on(game, "Player 1")
    for letter in ((80, 145), (80, 129), (160, 161), (80, 145), (160, 161), (64, 129)):
        game.click(*letter)
    assert "OA_" in game.text()
    click_on(game, "Start")
    assert players(game) == [("OA", None), ("Novice 2", "novice")]


def test_a_name_can_be_written_with_a_gamepad(game):
    def pad(moves):
        for move in moves.split():
            game.press("return" if move == "fire" else move, f"pad1-{move}")

    pad("up up up up up")
    assert ">Player 1" in game.text()
    pad("fire up fire up fire")
    assert "XK_" in line_with(game, "_")
    pad("down down fire fire")
    assert players(game) == [("XK", None)]


def test_speed_changes_how_long_the_dice_roll_and_not_how_they_fall():
    lengths, throws = [], []
    for keys in ("99", "", "9"):
        game, frames = started(keys, seed=5), 0
        game.press("r")
        while "[?]" in game.text():
            game.tick()
            frames += 1
        roll(game)
        roll(game)
        lengths.append(frames)
        throws.append(events(game, "progress")[-1]["moves"])
    assert lengths[0] > 1.3 * lengths[1] > 2 * lengths[2]
    assert throws[0] == throws[1] == throws[2]
    assert len(throws[0]) == 3


@pytest.mark.parametrize("by_mouse", [False, True])
def test_an_empty_seat_can_be_given_to_a_computer(game, by_mouse):
    click_on(game, "6 Computer") if by_mouse else game.press("6")
    game.press("space")
    assert players(game) == [("Player 1", None), ("Novice 2", "novice")]


def test_adding_a_player_opens_their_name(game):
    click_on(game, "Add a player")
    game.type("2 Bo\n ")
    assert players(game) == [("Player 1", None), ("2 Bo", None)]


def test_the_players_of_a_resumed_game_are_offered_the_next():
    game = resumed(players=["Zoë", Player("Expert 2", Level.EXPERT)])
    game.press("escape")
    game.type("n666 ")
    assert players(game) == [("Zoë", None), ("Novice 2", "novice")]
