import json

import pytest

from rules.dicey import Category
from tests.support import retrodice

EVERY_BOX = ",".join(Category)


def odds(line):
    result = retrodice("odds", *line.split(), "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def rows(line):
    return [" ".join(row.split()) for row in retrodice("odds", *line.split()).stdout.splitlines()]


def test_the_bonus_round():
    expected = {"clear": 0.1606628864, "money": 2192.6675}
    assert odds("bonus --board 123456789 --markers 0") == pytest.approx(expected, rel=1e-7)


def test_bonus_money_counts_the_numbers_already_taken():
    assert odds("bonus --board 1") == {"clear": 0, "money": 800}
    assert odds("bonus --board 2") == pytest.approx({"clear": 1 / 31, "money": 800 + 9200 / 31})


def test_roll_and_pass_are_both_the_chances_of_the_player_in_control():
    ours = odds("highrollers --board 259 --markers 1,0 --control 0.5")
    assert ours["roll"] == pytest.approx(0.4375162242)
    assert set(ours) == {"roll", "pass"}
    ours = odds("highrollers --board 9,5,2 --markers 3,1 --control 0.7")
    theirs = odds("highrollers --board 259 --markers 1,3 --control 0.3")
    assert ours["pass"] == pytest.approx(1 - theirs["roll"])


@pytest.mark.parametrize("control", [0, 0.25, 1])
def test_with_endless_markers_the_questions_decide(control):
    chances = odds(f"highrollers --board 56 --markers 99999,99999 --control {control}")
    # Of the 11 throws that take anything, 2 take both numbers. The rest leave one to a question.
    assert chances == pytest.approx({"roll": (2 + 9 * control) / 11, "pass": 9 * control / 11})


def test_every_way_to_take_a_given_roll():
    assert [each["take"] for each in odds("bonus --board 12347 --dice 34")["options"]] == [
        [7],
        [3, 4],
        [1, 2, 4],
    ]
    assert odds("highrollers --board 25 --dice 34")["options"] == [{"take": [2, 5], "win": 1}]
    assert odds("highrollers --board 25 --dice 66")["options"] == []


def test_readable_tables():
    table = rows("highrollers --board 259 --markers 1,0")
    assert table.index("pass 76.05%") < table.index("roll 43.75%")
    assert "3 spend a marker 27.63%" in table
    assert "3 bad roll 0.00% $600.00" in rows("bonus --board 259")
    assert "keep 6 6 6 265.12 0.00" in rows("dicey --dice 11666")


def test_dicey():
    assert odds("dicey") == {"expected": pytest.approx(254.5896, abs=5e-5), "options": []}
    assert odds("dicey --joker forced")["expected"] == pytest.approx(254.5877, abs=5e-5)
    result = odds("dicey --dice 11666 --rolls-left 2")
    assert result["options"][0] == {"keep": [6, 6, 6], "expected": result["expected"]}
    assert len(odds("dicey --dice 11666 --rolls-left 0")["options"]) == 13


def test_points_to_come_include_both_bonuses():
    filled = EVERY_BOX.replace("sixes,", "")
    last_turn = f"dicey --filled {filled} --dice 66666 --rolls-left 0"
    assert odds(f"{last_turn} --upper 32")["expected"] == 30
    assert odds(f"{last_turn} --upper 70")["expected"] == 30
    assert odds(f"{last_turn} --upper 33 --dicey-scored")["options"] == [
        {"box": "sixes", "points": 30, "expected": 165}
    ]
    assert odds(f"dicey --filled {EVERY_BOX}")["expected"] == 0


def test_box_names_are_read_in_any_case_and_63_stands_for_more():
    loosely = odds("dicey --filled Threes,FIVES, --filled sixes,full_house --upper 63")
    assert loosely == odds("dicey --filled threes,fives,sixes,full-house --upper 70")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("highrollers --board 1", "a last question decides"),
        ("highrollers --board 120", "1 to 9, not 0"),
        ("highrollers --board 2292", "only one 2"),
        ("highrollers --board abc", "takes digits"),
        ("highrollers --board=", "empty"),
        ("highrollers --markers 1", "two counts"),
        ("highrollers --markers a,b", "two whole numbers"),
        ("highrollers --markers 0,-1", "0 or more"),
        ("highrollers --control 1.5", "from 0 to 1"),
        ("highrollers --control nan", "from 0 to 1"),
        ("highrollers --dice 7", "1 to 6, not 7"),
        ("bonus --markers -1", "0 or more"),
        ("bonus --dice 345", "two dice"),
        ("bonus --board 1 --dice 34", "over"),
        ("dicey --filled sevens", "no box called 'sevens'"),
        ("dicey --filled aces,aces", "twice"),
        ("dicey --upper 5", "no upper box filled"),
        ("dicey --filled aces --upper 6", "from 0 to 5"),
        ("dicey --filled aces --upper -1", "from 0 to 5"),
        ("dicey --filled twos,fours --upper 7", "nearest are 6 and 8"),
        ("dicey --dicey-scored", "while it is open"),
        ("dicey --dice 1166", "5 dice, not 4"),
        ("dicey --dice 11667", "1 to 6, not 7"),
        ("dicey --dice 11666 --rolls-left 3", "0, 1 or 2"),
        (f"dicey --filled {EVERY_BOX} --dice 11666", "game is over"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(line, reason):
    result = retrodice("odds", *line.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_rolls_left_without_dice_is_wrong_usage():
    assert retrodice("odds", "dicey", "--rolls-left", 1).exit_code == 2
