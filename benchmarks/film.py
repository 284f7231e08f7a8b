"""Filming at scale 3, beside ffmpeg on the same frames and sound with the same encoder settings.

ffmpeg reads the machine's own frames from a file and enlarges them itself.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import best_times, report

from engine.machine import SAMPLE_RATE
from retrodice import launch
from retrodice.export import film
from retrodice.export.look import Look
from retrodice.export.video import open_video
from retrodice.hosts.audio.synthesis import Synthesiser

SCALE, FRAMES = 3, 600


def compare(name, kind, folder):
    game, synthesiser, frames, sounds = launch(name, demo=True, seed=1), Synthesiser(), [], []
    for _ in range(FRAMES):
        game.tick()
        frames.append(game.pixels())
        sounds.append(synthesiser.samples(game.machine.audio()))
    np.stack(frames).tofile(folder / "frames")
    np.concatenate(sounds).tofile(folder / "sound")
    rate, (height, width, _), codecs = game.machine.frame_rate, frames[0].shape, film.CODECS[kind]

    def ours():
        with open_video(
            folder / f"a.{kind}", rate, Look(SCALE), sound=iter(sounds).__next__
        ) as out:
            for frame in frames:
                out.add(frame)

    options = codecs.picture_options | film.COLOURS | {"g": round(film.KEY_FRAME_SECONDS * rate)}
    command = f"""
        ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i frames
        -f s16le -ar {SAMPLE_RATE} -ac 2 -i sound -vf scale=iw*{SCALE}:ih*{SCALE}:flags=neighbor
        -pix_fmt yuv420p -c:v {codecs.picture} -c:a {codecs.sound} -b:a {film.SOUND_BITS_A_SECOND}
        {" ".join(f"-{option}:v {value}" for option, value in options.items())} b.{kind}
    """.split()
    mine, theirs = best_times(
        ours, lambda: subprocess.run(command, cwd=folder, check=True), rounds=2
    )
    report(
        f"{FRAMES} frames of {name} as {kind}, at scale {SCALE}",
        f"{mine:.1f} s",
        f"{mine / theirs:.2f} of ffmpeg's {theirs:.1f} s; at most 1.5",
        mine <= 1.5 * theirs,
    )


if __name__ == "__main__":
    if not shutil.which("ffmpeg"):
        sys.exit("This benchmark needs ffmpeg.")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("highrollers", "dicey"):
            for kind in film.CODECS:
                compare(name, kind, Path(folder))
