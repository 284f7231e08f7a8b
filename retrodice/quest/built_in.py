"""Where the built-in question disk and its sources are."""

from importlib.util import find_spec
from pathlib import Path

# Recorded scripts choose a file by its place in the menu, so new ones go last.
_STEMS = "general junior expert kids-zoo kids-tales eighties film-tv sports food world"


def _folder() -> Path:
    # Found without importing the game, which would load numpy.
    package = find_spec("c64")
    assert package and package.origin
    return Path(package.origin).parent / "highrollers" / "questions"


def built_in_disk() -> Path:
    return _folder() / "questions.d64"


def built_in_sources() -> list[Path]:
    return [_folder() / f"{stem}.csv" for stem in _STEMS.split()]
