"""What `open_image` gives: an image holds volumes, and a volume holds files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import chain

from disk.cbm.sectors import BLOCK_DATA, Sectors


@dataclass(eq=False, slots=True)  # Freezing would make listing a disk take twice as long.
class File:
    """One entry of a directory. Its data is looked at only when it is read."""

    name: str
    """Safe to print. On Amiga volumes and in archives, the whole path."""
    raw_name: bytes
    """As stored, without its padding."""
    kind: str
    """SEQ, PRG, USR, REL, DEL or CBM; ??? if the type is unknown; FILE on Amiga volumes."""
    source: str
    """The volume that holds it, such as "games.zip: side1.d64"."""
    _load: Callable[[], bytes] = field(repr=False)
    blocks: int = 0
    """As listed, which is often false."""
    size: int | None = None
    """In bytes, where the directory says."""
    locked: bool = False
    closed: bool = True
    loose: bool = False
    """A host computer's file, alone or in an archive, whose name has an extension."""
    record_length: int = 0
    """Of a REL file."""

    def read(self) -> bytes:
        """The content, or DiskError saying where it is damaged."""
        return self._load()

    def matches(self, pattern: str) -> bool:
        """Whether the name fits, in any case. `*` is any characters and `?` is one."""
        return fnmatchcase(self.name.casefold(), pattern.casefold().replace("[", "[[]"))


@dataclass(frozen=True, eq=False)
class Volume:
    """One disk or tape, or the plain files of an archive."""

    source: str
    format: str
    files: tuple[File, ...] = field(repr=False)
    name: str = ""
    raw_name: bytes = b""
    raw_id: bytes = b""
    """The five bytes that follow the name in a Commodore listing."""
    blocks_free: int | None = None
    problems: tuple[str, ...] = ()
    """Why there may be more files than are listed."""
    sectors: Sectors | None = field(default=None, repr=False)
    """Only on Commodore disks."""
    warnings: tuple[str, ...] = ()
    """What is odd about the image, and did not stop it from being listed."""


@dataclass(frozen=True, eq=False)
class Image:
    """Everything in one input file."""

    source: str
    format: str
    volumes: tuple[Volume, ...]

    @cached_property
    def files(self) -> tuple[File, ...]:
        """The files of every volume, in directory order."""
        return tuple(chain.from_iterable(volume.files for volume in self.volumes))

    @property
    def problems(self) -> tuple[str, ...]:
        """The parts that could not be listed."""
        return tuple(problem for volume in self.volumes for problem in volume.problems)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(warning for volume in self.volumes for warning in volume.warnings)


def wrong_size(source: str, size: int, usual: int) -> str:
    """The warning for an image that is read all the same."""
    outcome = "The rest is ignored" if size > usual else "A file that is cut off cannot be read"
    return f"{source}: has {size:,} bytes, where such an image has {usual:,}. {outcome}."


def blocks_for(size: int) -> int:
    """How many blocks of a Commodore disk `size` bytes take."""
    return max(1, -(-size // BLOCK_DATA))


def printable_name(name: str) -> str:
    if name.isprintable():
        return name
    return "".join(char if char.isprintable() else "\ufffd" for char in name)
