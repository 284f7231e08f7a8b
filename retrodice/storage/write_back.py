"""`run --write`: what a program saves goes back into the image on the host."""

from collections.abc import Sequence
from pathlib import Path

import disk
from c64.computer import Computer
from disk.errors import Dos, WriteError
from disk.limits import read_limited
from engine.errors import InputError
from engine.events import DiskChanged, Event, Tell
from engine.machine import Machine
from retrodice.errors import describe
from retrodice.files import DISK, check_output, write_new
from retrodice.storage.d64file import change_d64


class WriteBack:
    """An image that cannot be written, or was changed meanwhile, gets a copy beside it."""

    def __init__(self, machine: Machine, image: Path | None, tell: Tell) -> None:
        if not isinstance(machine, Computer) or image is None:
            raise InputError("Only a 6502 program writes to a disk. Leave out write=.")
        if not machine.is_resumed:  # a snapshot's disks are inserted later
            if not image.is_file() or machine.disk_bytes() != read_limited(image):
                raise InputError(
                    f"{image}: --write needs a plain D64 image. "
                    "Unpack it, or copy its files to one with `retrodice disk new` and `disk put`."
                )
            check_output(image, DISK, replace=True)
        self._computer = machine
        self._tell = tell
        self._saved: dict[Path, tuple[Path, bytes]] = {}  # where each disk last went, and as what

    def hear(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, DiskChanged) and event.path:
                self._save(event.path)

    def _save(self, image: Path) -> None:
        content = self._computer.disk_bytes(image)
        if content is None:
            return
        target, expected = self._saved.get(image, (image, self._computer.disk_as_found(image)))

        def unless_changed(on_host: bytes) -> bytes:
            if on_host != expected:
                raise WriteError("another program has changed it.", Dos.WRITE_PROTECT)
            return content

        try:
            change_d64(target, unless_changed)
        except (disk.DiskError, OSError) as obstacle:
            try:
                target = _save_beside(image, content)
            except OSError as error:
                self._tell(
                    f"The disk was not written: {describe(error)}. Mend that and save again."
                )
                return
            self._tell(f"The disk in the drive is now kept in {target}. {describe(obstacle)}")
        self._saved[image] = target, content


def _save_beside(image: Path, content: bytes) -> Path:
    unpacked = image.with_suffix("") if image.suffix.lower() in (".gz", ".zip") else image
    return write_new(unpacked.with_suffix(".d64"), content)
