"""What the frames of Dicey! cost, ticked, drawn, converted and mixed, as a share of their 1/60 s.

Two people and two computers play a whole game with the coach on, from a second on the title to the
high scores. Every frame counts but the first, which is part of the start-up. The game is
deterministic: it is played several times, and each frame is taken at its quickest, in processor
time, since a few milliseconds are easily lost to a neighbour. Each time is a new process, so that
none gains from what an earlier one has cached.
"""

import gc
import multiprocessing
import time

import numpy as np
from timing import report

from amiga.dicey import Dicey
from engine.input import Key
from retrodice.storage.tables import load_table

FRAME = 1 / 60
TARGET = 0.23
ROUNDS = 3
SEED = 4
SETUP = ["return", "4", *"7889", "space"]
DETOURS = ["r", "return", "1", "v", "escape", "escape", "v", "escape", "h", "space", "escape"]
"""In the first turn: a die kept, the glass, the menu and help."""
FRAMES_OF_TITLE = 60
FRAMES_BETWEEN_KEYS = 16
FRAMES_OF_RESULTS = 300


class Player:
    """Presses keys, and notes the seconds of each frame."""

    def __init__(self):
        self.machine, self.seconds = Dicey(seed=SEED, coach=True), []
        self.machine.tick()
        self.machine.frame().pixels()
        gc.freeze()  # as the hosts do

    def wait(self, frames):
        machine = self.machine
        for _ in range(frames):
            if name := machine.solver.wanted_table:  # a host does this while the machine is paused
                machine.solver.supply_table(name, load_table(name))
            start = time.process_time()
            machine.tick()
            machine.frame().pixels()
            machine.audio()
            machine.drain_events()
            self.seconds.append(time.process_time() - start)

    def press(self, *keys):
        for key in keys:
            self.machine.give(Key.at(key, key, down=True))
            self.machine.give(Key.at(key, key, down=False))
            self.wait(FRAMES_BETWEEN_KEYS)


def whole_game():
    player = Player()
    player.wait(FRAMES_OF_TITLE)
    player.press(*SETUP)
    player.press(*DETOURS)
    while "RESULTS" not in player.machine.frame().text():
        player.press("return")
    player.wait(FRAMES_OF_RESULTS)
    player.press("return")
    return player.seconds


def quickest(play):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return np.min([pool.apply(play) for _ in range(ROUNDS)], axis=0)


def share(seconds):
    return f"{seconds * 1000:.2f} ms, {seconds / FRAME:.0%}"


def main():
    seconds = quickest(whole_game)
    busiest = seconds.max()
    report(f"Dicey!: median of {len(seconds):,} frames", share(np.median(seconds)))
    report("Dicey!: 99 frames in 100, at most", share(np.percentile(seconds, 99)))
    report("Dicey!: busiest frame", share(busiest), "at most 23%", busiest <= FRAME * TARGET)


if __name__ == "__main__":
    main()
