"""Timing that every benchmark shares."""

import time


def best_times(*contenders, rounds=7):
    """The shortest run of each callable, in seconds. They take turns, so load hits all alike."""
    best = [float("inf")] * len(contenders)
    for _ in range(rounds):
        for index, contender in enumerate(contenders):
            start = time.perf_counter()
            contender()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def report(what, figure, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[None if met is None else bool(met)]
    print(f"{what:<52} {figure:>20}  {target} {verdict}".rstrip(), flush=True)
