"""Film the README's pictures from the scripts beside them: `python scripts/draw_pictures.py`."""

from pathlib import Path

from retrodice.export.look import Look
from retrodice.games import Recipe
from retrodice.hosts.playing import HostOptions, play
from retrodice.runtime.scripts.reader import read_script

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"

if __name__ == "__main__":
    for script in sorted(FOLDER.glob("*.script")):
        film = script.with_suffix(".gif")
        options = HostOptions(Look(scale=2), headless=True, script=script, video=film)
        play(Recipe.of(read_script(script).game), options)
        print(f"{film.name}: {film.stat().st_size:,} bytes")
