"""From command to first frame, beside importing numpy and pygame and opening an empty window."""

import os
import shutil
import subprocess
import sys
import tempfile
import time

from timing import report

ROUNDS = 15

# Each prints the time at its first frame, so that shutting down does not count.
STOP = "print(time.time(), flush=True); os._exit(0)"
EMPTY_WINDOW = f"""
import os, time, numpy, pygame
pygame.display.init()
pygame.display.set_mode((1152, 816))
pygame.display.flip()
{STOP}
"""
RETRODICE = f"""
import os, sys, time
from retrodice.cli import main
from retrodice.hosts.window.display import Display
show = Display.show
def show_and_stop(display, pixels):
    show(display, pixels)
    {STOP}
Display.show = show_and_stop
main(sys.argv[1:])
"""


def seconds_to_first_frame(program, *arguments):
    start = time.time()
    printed = subprocess.check_output([sys.executable, "-c", program, *arguments], text=True)
    return float(printed.split()[-1]) - start


def main():
    contenders = {
        "an empty window": (EMPTY_WINDOW,),
        "retrodice": (RETRODICE,),
        "retrodice highrollers": (RETRODICE, "highrollers"),
        "retrodice dicey": (RETRODICE, "dicey"),
    }
    rounds = [
        [seconds_to_first_frame(*each) for each in contenders.values()] for _ in range(ROUNDS)
    ]
    empty, *ours = map(min, zip(*rounds, strict=True))
    report("numpy, pygame and an empty window", f"{empty * 1000:.0f} ms")
    for name, seconds in zip(list(contenders)[1:], ours, strict=True):
        ratio = seconds / empty
        report(name, f"{seconds * 1000:.0f} ms, {ratio:.2f}x", "at most 1.3x", ratio <= 1.3)


if __name__ == "__main__":
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(
        os.environ
    ):
        if not shutil.which("xvfb-run"):
            sys.exit("This needs a display, or xvfb-run.")
        os.execvp(
            "xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", sys.executable, __file__]
        )
    with tempfile.TemporaryDirectory() as home:
        # As after an installation, modules are compiled once.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(RETRODICE_HOME=home, PYTHONPYCACHEPREFIX=home)
        main()
