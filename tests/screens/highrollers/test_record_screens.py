"""A name's record, and the daily match's result."""

import json

from engine.input import Act
from engine.prompts import CAREER, Action
from tests.c64.highrollers.playing import bonus_round, saved

DAY = "2027-03-04"


def test_a_record(screens):
    game = screens.launch("highrollers", sitting="kept")
    game.type(" 4r")
    record = {"pages": 3, "name": "Wilhelmina", "won": 640, "lost": 561, "best": 24_300}
    record |= {"right": 812, "answered": 1000, "buzz_seconds": 4.26, "mistakes": [0.42, 0.11]}
    record["topics"] = [
        ("Science: Computers", 700, 800),
        ("", 100, 150),
        ("Ζώα", 11, 49),
        ("X", 1, 1),
    ]
    game.machine.give(Act(None, Action(CAREER, json.dumps(record))))
    game.tick(2)
    screens.check(game, "record")


def test_the_daily_result(screens):
    played = saved(*bonus_round(0, (9,), (8,), (7,), (6, 4), (3, 2, 1), (5,))) | {
        "daily": DAY,
        "helps": ["turns", "extra time"],
    }
    game = screens.launch("highrollers", daily=DAY, resume=played)
    game.press("space")
    game.wait_for("With turns")
    screens.check(game, "daily")
