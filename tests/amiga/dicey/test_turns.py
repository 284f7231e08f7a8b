import pytest

from engine.input import Button
from rules.dicey import Category
from tests.amiga.dicey.playing import (
    BOX_KEYS,
    THREE_OF_EACH,
    all_but_the_last_box,
    click_on,
    dice_shown,
    events,
    line_with,
    place_of,
    resumed,
    roll,
    started,
    state,
)

A_DICEY = [("22222", "dicey")]
A_FORFEITED_DICEY = [("12345", "dicey")]
FOURS_FILLED = [("44123", "fours")]


def figures(game, label):
    return line_with(game, label).split(label)[1].split()


def test_a_turn_has_three_rolls_and_the_screen_shows_the_dice():
    game = started(seed=2)
    assert dice_shown(game) == []
    for _ in range(3):
        roll(game)
        assert dice_shown(game) == list(state(game).dice)
    game.press("r")
    assert len(events(game, "progress")) == 3
    assert "No rolls left" in game.text()


def test_clicking_a_die_or_its_button_toggles_it_and_kept_dice_stay():
    game = resumed(dice="61626")
    game.click(48, 70)
    click_on(game, "3 ROLL")
    game.type("545")
    game.type("45")
    assert line_with(game, "1 KEEP").split()[1::2] == ["KEEP", "ROLL", "KEEP", "ROLL", "KEEP"]
    for _ in range(2):
        roll(game)
        assert dice_shown(game)[::2] == [6, 6, 6]


def test_keeping_all_five_costs_no_roll():
    game = resumed(dice="12345")
    game.type("12345r")
    assert "All five are kept" in game.text()
    assert "roll 1 of 3" in game.text()


def test_the_pencil_needs_dice():
    game = started()
    game.press("s")
    assert "to roll" in game.text()


def test_the_glass_shows_what_each_box_would_give_and_changes_nothing():
    game = resumed(dice="33355")
    game.type("1v")
    assert figures(game, "Threes") == ["+9"]
    assert figures(game, "Full House") == ["+25"]
    assert figures(game, "Dicey ") == ["+0"]
    click_on(game, "Full House")
    assert "To fill a box, choose Score" in game.text()
    click_on(game, "Back")
    assert "1 KEEP" in game.text()
    assert "2 left" in game.text()
    assert not events(game, "progress")


def test_the_pencil_gives_up_the_rolls_that_are_left():
    game = resumed(dice="33355")
    game.press("s")
    assert state(game).rolls_left == 0


@pytest.mark.parametrize("by_mouse", [False, True])
def test_each_box_has_its_key_and_its_row(by_mouse):
    game = resumed(dice="23456")
    game.press("s")
    rows = [number for number, line in enumerate(game.text().split("\n")) if "+" in line]
    for (box, key), row in zip(BOX_KEYS.items(), rows, strict=True):
        assert game.text().split("\n")[row][0] == key.upper()
        game.click(60, row * 8 + 4) if by_mouse else game.press(key)
        assert state(game).entry is box
        click_on(game, "ERASE") if by_mouse else game.press("e")
        assert state(game).entry is None


def test_one_box_a_turn_until_erase_and_done_needs_one():
    game = resumed(dice="33355", players=["ANNA", "BOB"])
    game.type("sd")
    assert "Fill a box first" in game.text()
    game.type("h3")
    assert "ERASE Full House to change it" in game.text()
    game.type("e3d")
    assert "BOB to roll" in game.text()
    assert "ANNA scored 9 in Threes" in game.text()
    assert state(game).cards[0].total == 9


def test_a_filled_box_is_refused():
    game = resumed(FOURS_FILLED, dice="44446")
    game.type("s4")
    assert "Fours is already filled" in game.text()
    assert state(game).entry is None


def test_a_box_that_the_dice_do_not_fit_is_forfeited():
    game = resumed(dice="11236")
    game.type("sl")
    assert "Large Straight forfeited: 0" in game.text()
    assert state(game).card[Category.LARGE_STRAIGHT] == 0


def test_the_upper_bonus_comes_at_63_and_goes_with_erase():
    game = resumed(THREE_OF_EACH[:5], dice="66612")
    game.type("s6")
    assert (figures(game, "Bonus"), figures(game, "TOTAL")) == (["35"], ["98"])
    game.press("e")
    assert (figures(game, "Bonus"), figures(game, "TOTAL")) == ([], ["45"])


@pytest.mark.parametrize(
    ("turns", "key", "status", "total"),
    [
        (A_DICEY, "4", "20 in Fours, 100 extra", 170),
        (A_DICEY, "l", "Large Straight forfeited: 0, 100 extra", 150),
        (A_DICEY, "t", "20 in 3 of a Kind, 100 extra", 170),
        (A_DICEY + FOURS_FILLED, "h", "25 in Full House, 100 extra", 183),
        (A_DICEY + FOURS_FILLED, "s", "30 in Small Straight, 100 extra", 188),
        (A_FORFEITED_DICEY + FOURS_FILLED, "l", "40 in Large Straight", 48),
    ],
)
def test_a_second_dicey(turns, key, status, total):
    game = resumed(turns, dice="44444")
    game.type(f"s{key}")
    assert line_with(game, status).strip() == status
    assert figures(game, "TOTAL") == [str(total)]


def test_the_card_points_to_the_upper_box_of_a_second_dicey():
    game = resumed(A_DICEY, dice="44444")
    game.press("s")
    assert "->" in line_with(game, ">Fours")
    assert "belongs in Fours" in game.text()


@pytest.mark.parametrize(
    ("turns", "refused", "reason"),
    [(A_DICEY, "c", "must go in Fours"), (A_DICEY + FOURS_FILLED, "1", "must go in a lower box")],
)
def test_a_forced_joker_refuses_other_boxes(turns, refused, reason):
    game = resumed(turns, dice="44444", joker="forced")
    game.type(f"s{refused}")
    assert reason in game.text()
    assert state(game).entry is None


def test_equal_totals_share_a_place():
    last = [("66666", "chance"), ("11112", "chance")]
    game = resumed(all_but_the_last_box(3) + last, "66666", ["ANNA", "BOB", "CARL"])
    game.type("scd")
    assert "A tie between" in game.text()
    ranks = [line.split() for line in game.text().split("\n") if "1st" in line or "3rd" in line]
    assert ranks == [["1st=", "ANNA", "57"], ["1st=", "CARL", "57"], ["3rd", "BOB", "33"]]


def test_a_button_presses_in_and_acts_only_if_let_go_over_it():
    game = started()
    game.move(*place_of(game, "Roll"))
    game.tick(10)
    raised = game.pixels()
    game.machine.give(Button(True))
    game.tick()
    assert (game.pixels() != raised).any()
    game.move(160, 60)
    game.machine.give(Button(False))
    game.tick()
    assert not events(game, "progress")


def test_a_held_key_rolls_once():
    game = started()
    for _ in range(200):
        game.down("r")
        game.tick()
    assert len(events(game, "progress")) == 1


def test_a_double_click_on_the_hand_rolls_once():
    game = started()
    for _ in range(2):
        game.click(96, 170)
    assert len(events(game, "progress")) == 1
    assert "[?]" not in game.text()


def test_directions_reach_every_control_of_the_table_and_every_open_box():
    def reached(game, moves):
        seen = set()
        for move in moves:
            game.press(move, f"pad1-{move}")
            seen.add(line_with(game, ">").split(">")[1][:6])
        return seen

    game = resumed(FOURS_FILLED, dice="12346")
    found = reached(game, ["right"] * 5 + ["up"] + ["right"] * 5)
    assert found >= {"R Roll", "V View", "S Scor", "K Coac", "H Help", "1 ROLL", "5 ROLL"}
    game.press("s")
    assert len(reached(game, ["down"] * 13) - {"Esc Me"}) == 12


def test_a_warning_is_shown_in_place_of_the_coachs_advice_until_the_next_move():
    game = resumed(FOURS_FILLED, dice="44446", options={"coach": True})
    game.type("s4")
    assert "Fours is already filled" in game.text()
    game.type("ce")
    assert "Coach:" in game.text()


def test_with_the_coach_on_return_fills_the_coachs_box():
    game = resumed(dice="25526", options={"coach": True})
    game.press("s")
    assert "Coach: Twos" in game.text()
    game.press("return")
    assert state(game).entry is Category.TWOS


def test_the_number_row_of_a_french_keyboard_needs_no_shift():
    game = resumed(dice="12346")
    game.press("é", "2")
    assert "2 KEEP" in game.text()
