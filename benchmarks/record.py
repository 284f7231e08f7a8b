"""The record of 10,000 saved games and the list of 20,000, in processor time."""

import contextlib
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile

from timing import report

from engine.events import Ended
from retrodice import api
from retrodice.games import Recipe
from retrodice.hosts.opening import open_game
from retrodice.storage.autosave import Autosave
from retrodice.storage.folders import store_path
from retrodice.storage.store import Store

NAMES = ("Ann", "Bob", "Cy", "Dee")


def demo_of(game):
    demo = api.launch(game, demo=True, seed=1)
    while not demo.finished:
        demo.tick(100)
    return demo.machine._context.session.record()


def store_games(game, record, numbers):
    def played(number):
        players = [
            {"name": NAMES[(number + seat) % len(NAMES)], "level": None}
            for seat, _ in enumerate(record["players"])
        ]
        return Ended(record | {"id": f"{game}-{number}", "players": players})

    Store.open().keep(game, map(played, numbers))


def seconds(run):
    start = sum(os.times()[:4])
    run()
    return sum(os.times()[:4]) - start


def command(*arguments):
    line = [sys.executable, "-m", "retrodice", *arguments]
    return lambda: subprocess.run(line, check=True, capture_output=True)


def parse_all():
    with contextlib.closing(sqlite3.connect(store_path())) as db:
        for (text,) in db.execute("SELECT record FROM saved_games"):
            json.loads(text)


def seconds_to_the_screen(name, keys):
    game = api.Game(open_game(Recipe.of(name), 1, None, Autosave(name, print), print))
    game.type(keys[:-1])
    shown = re.compile(f"1 of {len(NAMES)}|Adding up [0-9]")
    return seconds(lambda: (game.type(keys[-1]), game.wait_for(shown)))


def measure_screens(what, tries):
    for game, keys in (("highrollers", " 4r"), ("dicey", "so")):
        took = min(seconds_to_the_screen(game, keys) for _ in range(tries))
        report(f"{game}: the screen, {what}", f"{took:.2f} s", "within 1 s", took < 1)


def measure(what, run):
    first, again, parsing = seconds(run), min(seconds(run) for _ in range(3)), seconds(parse_all)
    report(f"{what}, summing up 10,000", f"{first:.1f} s")
    report(what, f"{again:.2f} s", "within 1 s", again < 1)
    report("  beside parsing the games", f"{again / parsing:.2f} of its time")


def main():
    demos = {game: demo_of(game) for game in ("highrollers", "dicey")}
    for game, record in demos.items():
        store_games(game, record, range(5000))
    measure("stats of 10,000 games", command("stats"))
    for game, record in demos.items():
        store_games(game, record, range(5000, 10_000))
    measure_screens("with 5,000 still to sum up", 1)
    measure("review --list of 20,000", command("review", "--list"))
    command("stats")()
    measure_screens("of 10,000 games", 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["RETRODICE_HOME"]:
        main()
