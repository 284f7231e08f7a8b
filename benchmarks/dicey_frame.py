"""What the frames of Dicey! cost, ticked, drawn and converted, as a share of their 1/60 s.

Two people and two computers play a whole game with the coach on, so that the frames include
every change of screen. The game is deterministic: it is played several times, and each frame is
taken at its quickest, in processor time, since a few milliseconds are easily lost to a neighbour.
"""

import time

import numpy as np
from timing import report

import retrodice

FRAME = 1 / 60
TARGET = 1 / 5
ROUNDS = 3
SEED = 4
SETUP = ["return", "4", *"7889", "space"]
FRAMES_BETWEEN_KEYS = 16
FRAMES_OF_RESULTS = 300


def play():
    """For each frame: its seconds, and whether it loaded art."""
    game = retrodice.launch("dicey", seed=SEED, coach=True)
    machine, frames = game.machine, []
    memory = machine._stage.chips.memory

    def frame():
        if machine.wanted_table:
            game.tick()
        used, start = memory.mark(), time.process_time()
        machine.tick()
        machine.pixels()
        machine.sound()
        frames.append((time.process_time() - start, memory.mark() != used))

    def press(key):
        game.down(key)
        game.up(key)
        for _ in range(FRAMES_BETWEEN_KEYS):
            frame()

    for key in SETUP:
        press(key)
    while "RESULTS" not in game.text():
        press("return")
    for _ in range(FRAMES_OF_RESULTS):
        frame()
    return frames


def share(seconds):
    return f"{seconds * 1000:.2f} ms, {seconds / FRAME:.0%}"


def main():
    runs = [play() for _ in range(ROUNDS)]
    seconds = np.min([[frame[0] for frame in run] for run in runs], axis=0)
    loading = np.array([frame[1] for frame in runs[0]])
    busiest = seconds[~loading].max()
    report(f"Dicey!: median of {len(seconds):,} frames", share(np.median(seconds)))
    report("Dicey!: nine frames in ten, at most", share(np.percentile(seconds, 90)))
    report("Dicey!: busiest frame", share(busiest), "at most 20%", busiest <= FRAME * TARGET)
    report(f"Dicey!: slowest of {loading.sum()} frames that first load art", share(seconds.max()))


if __name__ == "__main__":
    main()
