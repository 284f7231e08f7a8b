"""A stored screen's program on VICE itself, with Debian's Open ROMs."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from c64.dump import read_dump
from c64.screen_program import program_for
from tests.support import ROOT, need_path, need_program

# With these settings for colour, VICE keeps its palette as the file has it.
OPTIONS = """
    -default -console -pal +sound -warp -drive8type 0 -VICIIfilter 0 -VICIIextpal
    -VICIIpalette pepto-pal -VICIIsaturation 1000 -VICIIcontrast 1000 -VICIIbrightness 1000
    -VICIIgamma 1000 -VICIItint 1000 -limitcycles 6000000 -autostartprgmode 1
    -exitscreenshot shot.png -autostart screen.prg
"""


@pytest.mark.slow
def test_vice_shows_a_screen_with_raster_splits_and_sprites_exactly(tmp_path):
    dump = read_dump((ROOT / "tests/screens/highrollers/test_screens/bad-roll.txt").read_bytes())
    (tmp_path / "screen.prg").write_bytes(program_for(dump).data)
    command = [need_program("x64sc"), *OPTIONS.split()]
    for name in ("kernal", "basic", "chargen"):
        command += f"-{name}", need_path(f"/usr/share/open-roms/C64/{name}")
    env = os.environ | {"HOME": str(tmp_path)}
    subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, timeout=240)
    with Image.open(tmp_path / "shot.png") as image:
        assert np.array_equal(image.convert("RGB"), dump.pixels())
