"""Screen tests of a cc65 program, beside VICE taking the same screenshots.

Needs cc65, x64sc and Debian's open-roms. Times are processor times of whole commands.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import report

SCREENS, ROUNDS = 50, 9
# Blocks of colour, which look the same in any character ROM. conio needs calls that Open ROMs
# lacks.
PROGRAM = """
#include <c64.h>
#include <string.h>
void main(void) {
    unsigned char n;
    VIC.bordercolor = VIC.bgcolor0 = 0;
    memset((char *)0x400, 160, 1000);
    memset(COLOR_RAM, 6, 1000);
    for (n = 0; n < 25; ++n)
        memset(COLOR_RAM + 40 * n + (n * 7 + LEVEL) % 30, n + LEVEL, 1 + LEVEL / 5);
    for (;;);
}
"""
SUITE = f"""
import pytest

@pytest.mark.parametrize("level", range({SCREENS}))
def test_level(screens, level):
    game = screens.launch("run", program=f"{{level}}.prg")
    game.wait_until_still()
    screens.check(game, str(level))
"""
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "retrodice.testing.plugin"]
RETRODICE = [sys.executable, "-m", "retrodice"]
# VICE needs 3.5 million cycles to start a program. With a margin, as a suite would run it, 6.
FEWEST_CYCLES, SAFE_CYCLES = 3_500_000, 6_000_000
VICE = shlex.split(
    "x64sc -default -console -pal +sound -warp -drive8type 0 -autostartprgmode 1 "
    "+autostart-delay-random"
)
for rom in ("kernal", "basic", "chargen"):
    VICE += [f"-{rom}", f"/usr/share/open-roms/C64/{rom}"]


def seconds(*command, check=True):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=check, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def vice(level, cycles=FEWEST_CYCLES):
    """It ends with status 1 at its limit of cycles."""
    shot = ["-exitscreenshot", f"vice/{level}.png", "-autostart", f"{level}.prg"]
    return seconds(*VICE, "-limitcycles", str(cycles), *shot, check=False)


def main():
    Path("vice").mkdir()
    Path("level.c").write_text(PROGRAM)
    Path("test_levels.py").write_text(SUITE)
    for level in range(SCREENS):
        seconds("cl65", "-O", "-t", "c64", f"-DLEVEL={level}", "-o", f"{level}.prg", "level.c")
    seconds(*PYTEST, "--accept-screens")
    ours, theirs = seconds(*PYTEST), sum(map(vice, range(SCREENS)))
    seconds(*RETRODICE, "diff", "test_levels", "vice")  # fails unless all are the same screens
    report(f"{SCREENS} checks, beside VICE's {theirs:.1f} s", f"{ours:.1f} s, {ours / theirs:.2f}x")

    run = [*RETRODICE, "run", "0.prg", "--headless", "--frames", "50", "--screenshot", "0.png"]
    rounds = [(seconds(*run), vice(0), vice(0, SAFE_CYCLES)) for _ in range(ROUNDS)]
    seconds(*RETRODICE, "diff", "0.png", "vice/0.png")
    ours, *peers = map(min, zip(*rounds, strict=True))
    for cycles, theirs in zip((FEWEST_CYCLES, SAFE_CYCLES), peers, strict=True):
        what = f"One screenshot; VICE, {cycles:,} cycles, {theirs * 1000:.0f} ms"
        figure = f"{ours * 1000:.0f} ms, {ours / theirs:.2f}x"
        report(what, figure, "at most 0.7x", ours / theirs <= 0.7)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # As after an installation, modules are compiled once. No other plugin is timed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(
            HOME=folder, PYTHONPYCACHEPREFIX=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
        )
        main()
