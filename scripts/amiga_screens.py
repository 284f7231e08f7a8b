"""Boot every stored Dicey! screen on FS-UAE, and count those that it shows exactly.

python -m scripts.amiga_screens             about 15 seconds a screen
python -m scripts.amiga_screens --hard      the tests' hardest pictures instead
python -m scripts.amiga_screens A.iff ...   your own
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from amiga.boot_disk import boot_disk
from amiga.chips.denise import to_12_bit, to_rgb
from amiga.errors import AmigaError
from amiga.formats.ilbm import read_picture
from tests.amiga.fs_uae import shown
from tests.amiga.hard_pictures import HARD
from tests.support import ROOT

SCREENS = ROOT / "tests" / "screens" / "dicey"


def stored_screens(folder):
    """The tests that reach the screens save each as IFF. What must show is the stored PNG."""
    command = [sys.executable, "-m", "pytest", "-q", SCREENS, f"--basetemp={folder / 'tests'}"]
    subprocess.run(command, cwd=ROOT, check=True)
    for stored in sorted(SCREENS.glob("*/*.png")):
        saved = next(folder.rglob(f"{stored.stem}.iff"))
        with Image.open(stored) as image:
            yield stored.stem, read_picture(saved.read_bytes()), np.array(image.convert("RGB"))


def cases(arguments, folder):
    if not arguments:
        return stored_screens(folder)
    pictures = HARD
    if arguments != ["--hard"]:
        pictures = {name: read_picture(Path(name).read_bytes(), name) for name in arguments}
    return ((name, each, to_rgb(to_12_bit(each.rgb()))) for name, each in pictures.items())


def verdict(picture, expected, path):
    try:
        disk = boot_disk(picture)
    except AmigaError as error:
        return f"refused: {error}"
    path.write_bytes(disk.data)
    actual = shown(path, expected, disk.window.top, disk.window.left, disk.laced)
    wrong = (actual != expected).any(axis=2).sum()
    return f"{wrong:,} pixels differ" if wrong else "exact"


if __name__ == "__main__":
    verdicts = []
    with tempfile.TemporaryDirectory() as folder:
        for name, picture, expected in cases(sys.argv[1:], Path(folder)):
            verdicts.append(verdict(picture, expected, Path(folder) / "screen.adf"))
            print(f"{name}: {verdicts[-1]}", flush=True)
    print(f"{verdicts.count('exact')} of {len(verdicts)} are exact on FS-UAE")
    sys.exit(set(verdicts) != {"exact"})
