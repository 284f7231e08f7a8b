"""Draw the Arts into the game's own folder, or into the one named."""

import sys
from pathlib import Path

from amiga.dicey.art.arts import BUILT_IN_ARTS
from retrodice.atomic import write_file

from .files import draw_all

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else BUILT_IN_ARTS
    for name, content in draw_all().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content)
