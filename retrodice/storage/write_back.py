"""Keeping what a C64 program saves: in its image on the host, or in a copy."""

from collections.abc import Sequence
from pathlib import Path

import disk
from c64.computer import Computer
from disk.errors import Dos, WriteError
from disk.limits import read_limited
from engine.errors import InputError
from engine.events import DiskChanged, Event, Tell
from retrodice.errors import describe
from retrodice.files import DISK, check_output, write_new
from retrodice.storage.d64file import change_d64
from retrodice.storage.folders import spare_folder
from roms_free import editor


def check_image(computer: Computer, image: Path) -> None:
    """Refuse at the start what `--write` could not write to."""
    if computer.is_resumed:  # a snapshot's disks are inserted later
        return
    if not image.is_file() or computer.disk_bytes() != read_limited(image):
        raise InputError(
            f"{image}: --write needs a plain D64 image. "
            "Unpack it, or copy its files to one with `retrodice disk new` and `disk put`."
        )
    check_output(image, DISK, replace=True)


class InMemory:
    """Says, once for each disk, that a script's saves are not kept."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._told: set[Path] = set()

    def hear(self, events: Sequence[Event]) -> None:
        for image in _changed(events):
            if image not in self._told:
                self._told.add(image)
                self._tell(
                    f"{image}: a script's run keeps saves in memory only. "
                    "Give --write to put them on the disk."
                )


class WriteBack:
    """Our editor may change its image, and with `write` any program may.

    Other saves go to a copy, as do those to an image that cannot be written or changed meanwhile.
    """

    def __init__(self, computer: Computer, write: bool, tell: Tell) -> None:
        self._computer = computer
        self._write = write
        self._tell = tell
        self._saved: dict[Path, tuple[Path, bytes]] = {}  # where each disk last went, and as what

    def hear(self, events: Sequence[Event]) -> None:
        for image in _changed(events):
            self._save(image)

    def _save(self, image: Path) -> None:
        content = self._computer.disk_bytes(image)
        if content is None:
            return
        target, expected = self._saved.get(image, (image, self._computer.disk_as_found(image)))
        if target == image and not (self._write or self._computer.last_loaded == editor.program()):
            reason = f"Give --write to save into {image} itself."
        else:
            reason = _put_in(target, expected, content)
        if reason:
            try:
                target = _save_copy(image, content)
            except OSError as error:
                self._tell(
                    f"The disk was not written: {describe(error)}. Mend that and save again."
                )
                return
            self._tell(f"The disk in the drive is now kept in {target}. {reason}")
        self._saved[image] = target, content


def _changed(events: Sequence[Event]) -> list[Path]:
    return [event.path for event in events if isinstance(event, DiskChanged) and event.path]


def _put_in(target: Path, expected: bytes | None, content: bytes) -> str:
    """Gives the reason if it could not."""

    def unless_changed(on_host: bytes) -> bytes:
        if on_host != expected:
            raise WriteError("another program has changed it.", Dos.WRITE_PROTECT)
        return content

    try:
        change_d64(target, unless_changed)
    except (disk.DiskError, OSError) as obstacle:
        return describe(obstacle)
    return ""


def _save_copy(image: Path, content: bytes) -> Path:
    unpacked = image.with_suffix("") if image.suffix.lower() in (".gz", ".zip") else image
    beside = unpacked.with_suffix(".d64")
    try:
        return write_new(beside, content)
    except OSError:
        return write_new(spare_folder("disks") / beside.name, content)
