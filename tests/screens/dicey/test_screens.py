"""Every screen of Dicey!, against its stored text and pixels."""

import json

from engine.input import Act
from engine.prompts import CAREER, Action
from rules.players import Level, Player
from tests.amiga.dicey.playing import THREE_OF_EACH, all_but_the_last_box, position, resumed, roll

DAY = "2027-03-04"
SECOND_DICEY_SEED = 1309
FOUR = ["MARGARET", "Wolfgang", Player("Expert 3", Level.EXPERT), "Zoë"]
OPENING = [
    *[("23456", "large-straight"), ("55512", "fives"), ("33366", "full-house"), ("11234", "aces")],
    *[("66662", "sixes"), ("12346", "small-straight"), ("44441", "fours"), ("22256", "twos")],
]
SCORES = [
    {"id": name, "name": name, "points": points, "coached": name == "Wolfgang"}
    for name, points in (("MARGARET", 412), ("Wolfgang", 305), ("Zoë", 251), ("Player 1", 48))
]


def check(screens, game, name, keys=""):
    game.type(keys)
    game.tick(8)  # a button that its key pressed in comes up again
    screens.check(game, name)


def test_before_the_game(screens):
    game = screens.launch("dicey", seed=1)
    check(screens, game, "title")
    check(screens, game, "no-high-scores", "s")
    for number, keys in enumerate((" h", "m", "m"), 1):
        check(screens, game, f"help-{number}", keys)
    check(screens, game, "setup", "  ")
    check(screens, game, "name-entry", "477MARGARET\nWolfg")
    check(screens, game, "first-turn", "ang\nZoë\n ")
    game.press("r")
    game.tick(16)
    check(screens, game, "tumbling")


def test_resuming(screens):
    game = screens.launch("dicey", resume=position(OPENING, "25526", FOUR))
    check(screens, game, "resume")
    game.move(110, 80)
    check(screens, game, "keeping", "r23")
    game.press("escape")
    check(screens, game, "menu")
    check(screens, game, "looking", "cv")


def test_scoring(screens):
    game = resumed(OPENING, "25526", FOUR)
    check(screens, game, "scoring", "s")
    check(screens, game, "forfeit", "y")
    check(screens, game, "erased", "e")


def test_the_coach(screens):
    game = resumed(OPENING, "25526", FOUR)
    check(screens, game, "coach-dice", "k")
    check(screens, game, "coach-card", "s")


def test_a_computers_turn(screens):
    game = resumed(OPENING[:6], "23456", FOUR)
    game.wait_for("40 in Large Straight")
    check(screens, game, "computer")


def test_the_upper_bonus(screens):
    check(screens, resumed(THREE_OF_EACH[:5], "66612"), "upper-bonus", "s6")


def test_a_second_dicey(screens):
    game = resumed([("22222", "dicey")], seed=SECOND_DICEY_SEED)
    roll(game)
    game.tick(30)
    check(screens, game, "dicey")
    check(screens, game, "second-dicey", " s")
    check(screens, game, "second-dicey-written", "\n")


def test_the_end(screens):
    last = [("66665", "chance"), ("12345", "chance"), ("66554", "chance")]
    game = resumed(all_but_the_last_box(4) + last, "11122", FOUR, options={"scores": SCORES})
    game.type("scd")
    game.tick(150)
    check(screens, game, "winner")
    check(screens, game, "final-card", "v")
    check(screens, game, "high-scores", "  ")


def test_a_recap_and_the_evenings_wins(screens):
    game = resumed(all_but_the_last_box(2), players=FOUR[:2])
    for _ in range(2):
        while "RESULTS" not in game.text():
            game.press("return")
        game.tick(45)
        if "1 win" not in game.text() and "2 wins" not in game.text():
            game.press("r")
    check(screens, game, "wins")
    game.press("c")
    game.wait_for("Costliest choice")
    check(screens, game, "recap")


def test_a_tie(screens):
    game = resumed([*all_but_the_last_box(2), ("66665", "chance")], "56666", FOUR[:2])
    check(screens, game, "tie", "scd")


def test_a_record(screens):
    game = screens.launch("dicey", sitting="kept")
    game.type("so")
    record = {"pages": 3, "name": "Zoë", "finished": 1204, "won": 640, "lost": 561, "best": 412}
    record |= {"average": 231, "mistakes": [41, 52, 33, 38, 25, 30, 17, 22, 0, 12]}
    game.machine.give(Act(None, Action(CAREER, json.dumps(record))))
    check(screens, game, "record")


def test_the_daily_result(screens):
    played = position([*all_but_the_last_box(2), ("66665", "chance")], "11122", FOUR[:2])
    game = screens.launch("dicey", daily=DAY, resume=played | {"daily": DAY, "helps": []})
    game.type("scd")
    game.wait_for("The first try counts")
    check(screens, game, "daily")
