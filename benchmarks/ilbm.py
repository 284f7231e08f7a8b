"""Decoding ILBM to RGB, beside netpbm's ilbmtoppm.

Ours runs in this process and ilbmtoppm is a program, so its start-up, the time that it takes
over a one-pixel picture, is given too.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import best_times, report

from amiga.chips.denise import Mode, to_rgb
from amiga.formats import iff
from amiga.formats.ilbm import read_picture, write_picture
from amiga.picture import Picture

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples" / "amiga"


def painting(width, height, planes, mode=Mode.INDEXED):
    """Flat areas with dithered edges, which give ByteRun1 its usual mix of runs and literals."""
    random = np.random.default_rng(0)
    y, x = np.indices((height, width))
    levels = 5 * (np.sin(x / 57) + np.cos(y / 31) + 2) + random.random((height, width)) / 3
    indices = (levels.astype(int) * 7 % (1 << planes)).astype(np.uint8)
    palette = to_rgb(random.integers(0, 4096, 1 << planes))
    return write_picture(Picture(indices, palette, planes, mode))


def compare(what, files, folder):
    paths = [folder / str(number) for number in range(len(files) + 1)]
    for path, data in zip(paths, [painting(1, 1, 1), *files], strict=True):
        path.write_bytes(data)

    def ilbmtoppm(paths):
        for path in paths:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.run(["ilbmtoppm", path], check=True, **quiet)

    ours, whole, start_up = best_times(
        lambda: [read_picture(path.read_bytes()).rgb() for path in paths[1:]],
        lambda: ilbmtoppm(paths[1:]),
        lambda: ilbmtoppm(paths[:1] * len(files)),
        rounds=15,
    )
    report(
        f"ILBM to RGB, {what}",
        f"{ours * 1000:.1f} ms",
        f"{ours / whole:.2f} of ilbmtoppm's {whole * 1000:.1f} ms, "
        f"of which {start_up * 1000:.1f} ms is its start-up",
        ours <= whole,
    )


def main():
    if not shutil.which("ilbmtoppm"):
        sys.exit("This benchmark needs ilbmtoppm, from netpbm.")
    cases = {
        "320x200, 5 planes": [painting(320, 200, 5)],
        "320x512, HAM6": [painting(320, 512, 6, Mode.HAM)],
        "2048x2048, 8 planes": [painting(2048, 2048, 8)],
    }
    real = [path.read_bytes() for path in sorted(SAMPLES.glob("*"))]
    if real := [data for data in real if iff.form_of(data) == b"ILBM"]:
        cases[f"{len(real)} real pictures"] = real
    with tempfile.TemporaryDirectory() as folder:
        for what, files in cases.items():
            compare(what, files, Path(folder))


if __name__ == "__main__":
    main()
