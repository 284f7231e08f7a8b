"""An Arts disk: four pictures, the brushes, three sounds and the layout that ties them together.

Our own files are read when first needed. Anybody else's are read at once, so that a bad one is
refused before a game has begun.
"""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import HEIGHT, WIDTH, to_12_bit
from amiga.dicey.art.layout import FRAMES, PICTURES, Layout, Section, read_layout
from amiga.errors import AmigaError
from amiga.formats.ilbm import read_picture
from amiga.formats.svx import Sound, read_sound
from amiga.picture import Picture
from engine.errors import Error

if TYPE_CHECKING:
    from amiga.dicey.art.files import ArtFiles

BUILT_IN_ARTS = Path(__file__).parents[1] / "Arts"
LAYOUT_NAME = "Layout.txt"
SOUNDS = ("ELBELL", "CLICK", "TICK")
FRAMES_ACROSS = 6
_MOST_LISTED = 3
_MOST_FOREIGN_COLOURS = 16


class Frame(NamedTuple):
    """A brush with its own 12-bit palette, before it is remapped to a picture's registers."""

    indices: NDArray[np.uint8 | np.intp]
    palette: NDArray[np.uint16]
    opaque: NDArray[np.bool_]
    grab: tuple[int, int] | None = None

    @property
    def colours(self) -> NDArray[np.uint16]:
        return self.palette.take(self.indices)


def holds_art(source: Path) -> bool:
    """Whether anything there has the name of a picture, a sound, a brush or the layout."""
    from amiga.dicey.art.files import ArtFiles

    try:
        found = ArtFiles(source)
    except Error:
        return False
    brushes = chain(*read_layout(_built_in(LAYOUT_NAME), LAYOUT_NAME).brushes.values())
    names = (LAYOUT_NAME, *PICTURES, *SOUNDS, *brushes)
    return any(map(found.find, names)) or any(map(found.namesakes, PICTURES))


class Arts:
    def __init__(self, source: Path | None = None) -> None:
        self._ours = read_layout(_built_in(LAYOUT_NAME), LAYOUT_NAME, encoding="utf-8")
        self._sections = dict(self._ours.pictures)
        self._pictures: dict[str, Picture] = {}
        self._frames: dict[str, list[Frame]] = {}
        self._sounds: dict[str, Sound] = {}
        self.foreign: set[str] = set()
        """The pictures and brush parts that differ from ours."""
        self.notices: list[str] = []
        if source is not None:
            self._take(source)

    def section(self, picture: str) -> Section:
        return self._sections[picture]

    def picture(self, name: str) -> Picture:
        """Always 320x200, in 5 planes or half-brite."""
        if name not in self._pictures:
            self._pictures[name] = read_picture(_built_in(f"Pictures/{name}"), name)
        return self._pictures[name]

    def frames(self, part: str) -> list[Frame]:
        if part not in self._frames:
            (name,) = self._ours.brushes[part]
            self._frames[part] = _cut(_built_in(f"Pictures/{name}"), name, FRAMES.get(part, 1))
        return self._frames[part]

    def sound(self, name: str) -> Sound:
        return self._sounds.get(name) or read_sound(_built_in(f"Sounds/{name}"), name)

    def foreign_colours(self) -> list[int]:
        """The commonest colours of the brushes that are not ours."""
        counts = np.zeros(4096, np.intp)
        for part in self.foreign & set(self._frames):
            for frame in self._frames[part]:
                counts += np.bincount(frame.colours[frame.opaque], minlength=len(counts))
        commonest = np.argsort(-counts, kind="stable")[:_MOST_FOREIGN_COLOURS]
        return [int(colour) for colour in commonest if counts[colour]]

    def _take(self, source: Path) -> None:
        from amiga.dicey.art.files import ArtFiles

        found, theirs, missing = ArtFiles(source), Layout(), []
        if file := found.find(LAYOUT_NAME):
            theirs = read_layout(file.read(), file.label, self._ours)
        for name in (*PICTURES, *SOUNDS):
            if file := found.find(name):
                take = self._take_picture if name in PICTURES else self._take_sound
                take(name, file.read(), file.label)
            else:
                missing.append(name)
        self._sections = {name: self._merged(name, theirs.pictures[name]) for name in PICTURES}
        missing += self._take_brushes(found, theirs)
        if missing:
            self.notices.insert(0, f"{source} lacks {', '.join(missing)}: using the built-in ones")
        brushes = chain(*(self._ours.brushes | theirs.brushes).values())
        absent = [name for name in (*PICTURES, *SOUNDS, *brushes) if not found.find(name)]
        if unread := [each for name in absent for each in found.namesakes(name)]:
            self.notices[0] += (
                f". {', '.join(unread)} {'lie' if unread[1:] else 'lies'} there, but pictures must "
                "be ILBM and sounds 8SVX, with no other ending: `retrodice convert` makes those"
            )
        self.notices += found.problems

    def _take_brushes(self, found: "ArtFiles", theirs: Layout) -> list[str]:
        """Gives what is missing: by name if their layout named it, and otherwise in brief."""
        named: list[str] = []
        unnamed: list[str] = []
        for part, names in (self._ours.brushes | theirs.brushes).items():
            files = [(file.read(), file.label) for file in map(found.find, names) if file]
            if len(files) == len(names):
                self._take_brush(part, files)
            elif names == self._ours.brushes[part]:
                unnamed += names
            else:
                named += [name for name in names if not found.find(name)]
        self._tumble_their_dice()
        return named + ([f"{len(unnamed)} brushes"] if len(unnamed) > _MOST_LISTED else unnamed)

    def _take_sound(self, name: str, data: bytes, label: str) -> None:
        self._sounds[name] = read_sound(data, label)
        self._tell(label, *self._sounds[name].notes)

    def _take_picture(self, name: str, data: bytes, label: str) -> None:
        from amiga.drawing.fitting import fit_screen

        if data != _built_in(f"Pictures/{name}"):
            read = read_picture(data, label)
            picture, fitting = fit_screen(read)
            # Deluxe Paint saves a cycle with most pictures, whether or not it was meant to run.
            self._pictures[name] = picture if name == "MTITLE" else replace(picture, cycles=())
            self.foreign.add(name)
            self._tell(label, *read.notes, fitting)

    def _tell(self, label: str, *notes: str | None) -> None:
        if any(notes):
            self.notices.append(f"{label}: {'; '.join(filter(None, notes))}")

    def _merged(self, name: str, theirs: Section) -> Section:
        ours = self._ours.pictures[name]
        copper = theirs.copper or (None if name in self.foreign else ours.copper)
        return replace(theirs, places=ours.places | theirs.places, copper=copper)

    def _take_brush(self, part: str, files: list[tuple[bytes, str]]) -> None:
        if [data for data, _ in files] != [_built_in(f"Pictures/{self._ours.brushes[part][0]}")]:
            each = FRAMES.get(part, 1) // len(files)
            self._frames[part] = [frame for file in files for frame in _cut(*file, each)]
            self.foreign.add(part)

    def _tumble_their_dice(self) -> None:
        """Dice that changed into ours in the air would look wrong."""
        for part in {"tumble", "landing"} - self.foreign if "dice" in self.foreign else ():
            self._frames[part] = self._frames["dice"] * (FRAMES[part] // FRAMES["dice"])


def _built_in(path: str) -> bytes:
    return (BUILT_IN_ARTS / path).read_bytes()


def _cut(data: bytes, label: str, count: int) -> list[Frame]:
    picture = read_picture(data, label)
    across = min(count, FRAMES_ACROSS)
    down, size = count // across, f"{picture.width}x{picture.height}"
    if picture.width % across or picture.height % down:
        raise AmigaError(
            f"{label} is {size}, which does not divide into {across}x{down} frames: resize it, "
            f"or name a file for each frame in {LAYOUT_NAME}"
        )
    width, height = picture.width // across, picture.height // down
    if width > WIDTH or height > HEIGHT:
        raise AmigaError(f"{label} is {size}: a brush must fit the {WIDTH}x{HEIGHT} screen")
    indices: NDArray[np.uint8 | np.intp]
    if picture.has_one_palette:
        palette, indices = to_12_bit(picture.full_palette()), picture.indices
    else:
        palette, indices = np.unique_inverse(to_12_bit(picture.rgb()))
    opaque = np.ones(indices.shape, np.bool_) if picture.opaque is None else picture.opaque
    cells = (
        np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
        for row in range(down)
        for column in range(across)
    )
    return [Frame(indices[cell], palette, opaque[cell], picture.grab) for cell in cells]
