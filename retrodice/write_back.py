"""`run --write`: what a program saves goes back into the image on the host."""

import os
from pathlib import Path

from c64.computer import Computer
from retrodice.errors import InputError, describe
from retrodice.files import claim_unused, write_file
from retrodice.machine import Machine
from retrodice.recipe import Tell


class WriteBack:
    def __init__(self, machine: Machine, image: Path | None, tell: Tell) -> None:
        if not isinstance(machine, Computer) or image is None:
            raise InputError("Only a 6502 program writes to a disk. Leave out write=.")
        self._computer = machine
        self._tell = tell
        self._last_seen = {image: image.read_bytes()}
        if machine.disk_bytes() != self._last_seen[image]:
            raise InputError(
                f"{image}: --write needs a plain D64 image. "
                "Unpack it, or copy its files to one with `retrodice disk new` and `disk put`."
            )
        if not _writable(image):
            raise InputError(f"{image}: is read-only. Use a copy, or leave out --write.")

    def save(self, image: Path) -> None:
        content = self._computer.disk_bytes(image)
        if content is None:
            return
        try:
            on_host = image.read_bytes()
            if self._last_seen.setdefault(image, on_host) != on_host:
                self._save_beside(image, content, "was changed by another program")
            elif len(on_host) != len(content) or not _writable(image):
                self._save_beside(image, content, "is no writable D64 image")
            else:
                write_file(image, content)
                self._last_seen[image] = content
        except OSError as error:
            self._tell(f"The disk was not written: {describe(error)}. Mend that and save again.")

    def _save_beside(self, image: Path, content: bytes, reason: str) -> None:
        copy = claim_unused(image.with_suffix(".d64"))
        write_file(copy, content)
        self._tell(f"{image} {reason}, so the disk in the drive is saved as {copy}.")


def _writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)
