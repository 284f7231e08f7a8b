"""Trials too long for CI: `python scripts/soak.py [kills] [inputs] [memory]`.

kills   Two copies share a store and are killed at random moments, 200 times.
inputs  A million seeded random keys and clicks for each game, with a store and varied settings.
memory  100 demos of each game in one process. Needs Linux.

`inputs=50000` gives a trial another count. `memory` needs 70 or more.
"""

import contextlib
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import retrodice
from engine.events import CareerWanted, Ended, Progress, Score, Share
from engine.keys import KEY_NAMES, PAD_KEYS
from engine.settings import LIVE, SETTINGS
from retrodice.api import Game
from retrodice.console import warn
from retrodice.games import Recipe
from retrodice.hosts.opening import open_game
from retrodice.runtime.gestures import type_text
from retrodice.runtime.runner import Runner
from retrodice.storage.autosave import Autosave
from retrodice.storage.store import Store
from rules import highrollers

GAMES = ("highrollers", "dicey")
MENU_WORDS = {"highrollers": "Return to Play", "dicey": "MENU"}

ANY_KEY = [
    *((key, None) for key in (*KEY_NAMES, *map(chr, range(33, 127)), *"éß漢")),
    *((key, f"pad{pad}-{control}") for control, key in PAD_KEYS.items() for pad in (1, 2)),
]
# Drawn more often, or few games would reach their end.
USEFUL_KEYS = [(key, None) for key in [*"z/abc123456789rsd", "space", "down", *["return"] * 12]]


def random_input(game, chance):
    kind = chance.random()
    if kind < 0.15:
        game.click(chance.randint(-9, 392), chance.randint(-9, 280))
    elif kind < 0.2:
        chance.choice([game.down, game.up])(*chance.choice(ANY_KEY))
    else:
        game.press(*chance.choice(ANY_KEY if kind < 0.4 else USEFUL_KEYS))
    game.tick(chance.choice([0, 0, 0, 0, 1, 15]))


def reach_menu(game, name):
    for key, position in ANY_KEY:
        game.up(key, position)
    for _ in range(4):
        if MENU_WORDS[name] in game.text() or game.finished:
            return
        game.press("escape")
    raise AssertionError(f"No way to the menu from:\n{game.text()}")


def opened(name, chance):
    """As a host opens it, so that resuming, the records and the daily game are within reach."""
    daily = f"2027-01-{chance.randint(1, 9):02}" if chance.random() < 0.25 else ""
    settings = {key: chance.choice(each.offered) for key, each in SETTINGS.items()} | {LIVE: True}
    recipe = Recipe.of(name, coach=chance.random() < 0.3, daily=daily, settings=settings)
    autosave, seed = Autosave(name, sys.exit), chance.randrange(2**32)
    return Game(open_game(recipe, seed, None, autosave, warn))


def inputs(count=1_000_000):
    for name in GAMES:
        chance, game, seen = random.Random(name), None, Counter()
        for step in range(count):
            if game is None or game.finished or step % 2000 == 0:
                game = opened(name, chance)
            random_input(game, chance)
            seen.update(map(type, game.events))
            game.events.clear()
            if step % 10 == 0:
                assert [len(line) for line in game.text().split("\n")] == [40] * 25
                game.machine.speech().topics()
            if step % 50 == 0:
                game.pixels()
            if step % 997 == 0:
                reach_menu(game, name)
        print(
            f"{name}: {count:,} inputs and no dead end. {seen[Ended]} games ended, "
            f"{seen[Share]} results to share, {seen[CareerWanted]} requests for a record"
        )


def memory(demos=100):
    def resident_megabytes():
        gc.collect()
        return (
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        )

    for name in GAMES:
        sizes = []
        for seed in range(demos):
            game = retrodice.launch(name, seed=seed, demo=True)
            while not game.finished:
                game.tick(20)
                game.pixels()
            sizes.append(resident_megabytes())
        # Medians, as the allocator keeps freed memory at one time and not at another.
        early, late = statistics.median(sizes[10:40]), statistics.median(sizes[-30:])
        print(f"{name}: {early:.1f} MB over demos 11 to 40, {late:.1f} MB over the last 30")
        assert late < early * 1.05


class Witness(Autosave):
    """Prints each score and move at the moment when a host would go on to show it.

    A move does not wait for the other copy's lock, so it counts only once it is through.
    """

    latest = None

    def keep(self, events):
        super().keep(events)
        for event in events:
            if isinstance(event, Score):
                print(json.dumps(["score", event.id, event.points]), flush=True)
            elif isinstance(event, Progress | Ended):
                kind, record = type(event).__name__.lower(), event.record
                self.latest = record if kind == "progress" else self.latest
                if not self._waiting:
                    print(json.dumps([kind, record["id"], len(record["moves"])]), flush=True)


def play_for_ever(name, seed):
    """A player who takes up any game on offer and plays it as fast as the machine goes."""
    chance = random.Random(seed)
    while True:
        autosave = Witness(name, warn)
        recipe = Recipe.of(name, seed=chance.randrange(2**32)).with_stored(autosave.load())
        runner = Runner(recipe, warn)
        runner.listeners.append(autosave.keep)
        print("[]", flush=True)
        while not runner.machine.finished:
            saved = autosave.latest or recipe.options.resume
            runner.perform(type_text(next_keys(runner.machine.frame().text(), saved)))


def next_keys(screen, saved):
    if "take numbers" in screen:
        match = highrollers.Session.from_record(saved).match
        return "".join(map(str, match.choices()[0])) + "\n"
    return "za" if "Buzz if you know" in screen else "\n"


def killed_pair(seed, chance):
    """What two copies had shown by the time of their deaths, as (game, event, id, size)."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with contextlib.ExitStack() as stack:
        copies = {}
        for name in chance.sample(GAMES, 2):
            command = [sys.executable, __file__, "--player", name, str(seed)]
            copies[name] = stack.enter_context(subprocess.Popen(command, **pipes))
            stack.callback(copies[name].kill)
        for copy in copies.values():
            copy.stdout.readline()
        for copy in copies.values():
            time.sleep(chance.uniform(0, 0.7))
            copy.kill()
        for name, copy in copies.items():
            lines, complaints = copy.stdout.read().split("\n")[:-1], copy.stderr.read()
            assert not complaints, complaints
            yield from ((name, *event) for event in map(json.loads, lines) if event)


def kills(count=200):
    chance, shown = random.Random(0), {}
    for seed in range(count // 2):
        for name, kind, key, size in killed_pair(seed, chance):
            shown[name, kind == "score", key] = size
        check_store(shown)
    scores = sum(is_score for _, is_score, _ in shown)
    print(f"{count} kills: all {scores} scores and {len(shown) - scores} games are there")
    return scores, len(shown) - scores


def check_store(shown):
    store = Store.open(tell=sys.exit)
    kept = {(name, True, s["id"]): s["points"] for name in GAMES for s in store.scores(name)}
    kept |= {(r["game"], False, r["id"]): len(r["moves"]) for *_, r in store.saved_games()}
    # A game's moves only grow, but for ERASE, which this player never presses.
    lost = [entry for entry, size in shown.items() if kept.get(entry, -1) < size]
    assert not lost, lost


if __name__ == "__main__":
    if sys.argv[1:2] == ["--player"]:
        play_for_ever(*sys.argv[2:])
    trials = {trial.__name__: trial for trial in (kills, inputs, memory)}
    with tempfile.TemporaryDirectory() as home:
        os.environ["RETRODICE_HOME"] = home
        for trial, *count in (each.split("=") for each in sys.argv[1:] or trials):
            trials[trial](*map(int, count))
