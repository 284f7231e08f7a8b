"""The whole Dicey! solve beside yatzy-solver (Rust), one thread each, and a decision's cost."""

import os
import tracemalloc

from timing import best_times, report

# Each library reads its number of threads once, as it is loaded.
os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import yatzy_solver

from rules import dicey, highrollers, tables
from rules.dicey.advice import Adviser
from rules.highrollers.advice import GameOdds
from rules.highrollers.positions import in_control

TIMES_AS_FAST = 3
MOST_MEGABYTES = 500


def solve_both():
    solved = {}
    ours, theirs = best_times(
        lambda: solved.update(table=tables.build("dicey-free")),
        lambda: solved.update(peer=yatzy_solver.Solver.build(yatzy_solver.Variant("american"))),
        rounds=3,
    )
    average = Adviser(solved["table"], dicey.Joker.FREE).expected(dicey.Card())
    difference = abs(average - solved["peer"].state_value("upper 0 | filled -"))
    if difference > 1e-5:
        raise SystemExit(f"The two solvers disagree by {difference}")
    report("Dicey! solve, ours", f"{ours:.2f} s")
    report("Dicey! solve, yatzy-solver", f"{theirs:.2f} s")
    ratio = theirs / ours
    report("Times as fast", f"{ratio:.1f}", f"at least {TIMES_AS_FAST}", ratio >= TIMES_AS_FAST)
    return solved["table"]


def measure_memory():
    tracemalloc.start()
    tables.build("dicey-free")
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    target = f"under {MOST_MEGABYTES}"
    report("Most memory that the solve holds", f"{peak:.0f} MB", target, peak < MOST_MEGABYTES)


def time_decisions(dicey_table):
    (build,) = best_times(lambda: tables.build("highrollers"), rounds=3)
    report("High Rollers solve", f"{build:.2f} s")
    odds = GameOdds.from_table(tables.build("highrollers"))
    # Twelve on a full board has the most ways to be taken.
    taking = in_control(range(1, 10), (0, 0)).play(highrollers.Roll())
    taking = taking.play(highrollers.Throw((6, 6)))
    keeping = dicey.Game.new().play(dicey.Throw((1, 2, 3, 4, 6)))
    take, keep = best_times(
        lambda: odds.options(taking),
        lambda: Adviser(dicey_table, dicey.Joker.FREE).options(keeping),
        rounds=50,
    )
    report("Hardest High Rollers decision", f"{take * 1e3:.2f} ms", "under 20", take < 1 / 50)
    report("First Dicey! decision of a turn", f"{keep * 1e3:.2f} ms", "under 16.7", keep < 1 / 60)


if __name__ == "__main__":
    table = solve_both()
    measure_memory()
    time_decisions(table)
