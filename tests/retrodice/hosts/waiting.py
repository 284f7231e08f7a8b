import sys
import time

COMMAND = [sys.executable, "-m", "retrodice"]


def eventually(condition, explain=lambda: "it never happened"):
    """The first true result of `condition`. The limit only stops a hang; it measures nothing."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up, explain()
        time.sleep(0.03)
    return result
