"""The emulated C64, busy and idle, beside release 1.0. Needs cc65 and the git repository.

A folder of ROMs may be given as the argument.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from timing import report

HERE = Path(__file__).resolve().parent
RELEASE = "05fd31e"
ROUNDS = 5
IDLE = {
    "cgetc": "#include <conio.h>\nint main(void) { return cgetc(); }",
    "GETIN": "#include <cbm.h>\nint main(void) { while (!cbm_k_getin()); return 0; }",
    "getchar, with its cursor": "#include <stdio.h>\nint main(void) { return getchar(); }",
}
# Prints the processor time of one frame.
MEASURE = """
import contextlib, sys, time, retrodice
program, frames, roms = sys.argv[1], int(sys.argv[2]), sys.argv[3] or None
game = retrodice.launch("run", program=program, roms=roms)
game.tick(20)
start = time.process_time()
if program.endswith("busy.prg"):
    game.tick(frames)
else:
    with contextlib.suppress(retrodice.ScreenError):
        game.wait_for("never shown", frames)
print((time.process_time() - start) / frames)
"""


def ratio(other, program, frames, roms):
    """Our best time over the other tree's, taking turns."""
    times = {HERE.parent: [], other: []}
    for _ in range(ROUNDS):
        for tree, taken in times.items():
            command = [sys.executable, "-c", MEASURE, program, str(frames), roms]
            environment = os.environ | {"PYTHONPATH": str(tree)}
            taken.append(float(subprocess.check_output(command, cwd=tree, env=environment)))
    return min(times[HERE.parent]) / min(times[other])


def main(roms=""):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parent)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        other = folder / "release"
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(other, filter="data")
        busy, idle = folder / "busy.prg", folder / "idle.prg"
        subprocess.run(["ca65", "-o", folder / "busy.o", HERE / "busy.s"], check=True)
        subprocess.run(["ld65", "-t", "none", "-o", busy, folder / "busy.o"], check=True)
        share = ratio(other, busy, 60, roms)
        report("Busy program", f"{share:.2f} of 1.0's time", "<= 1", share <= 1)
        for wait, source in IDLE.items():
            (folder / "idle.c").write_text(source, encoding="utf-8")
            subprocess.run(["cl65", "-O", "-t", "c64", "-o", idle, folder / "idle.c"], check=True)
            share = ratio(other, idle, 2000, roms)
            report(f"Idle in {wait}", f"{share:.3f} of 1.0's time", "< 0.1", share < 0.1)


if __name__ == "__main__":
    main(*sys.argv[1:])
