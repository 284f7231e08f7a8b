"""What the readers of .xlsx, .xls and .ods hand over."""

from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZipFile

from disk.limits import Allowance


class Failed(str):
    """What a cell shows whose formula gave no value, such as #DIV/0!."""


class Line(NamedTuple):
    number: int
    cells: dict[int, str]
    """By column, counted from 0."""
    is_hidden: bool


class Sheet(NamedTuple):
    title: str
    is_hidden: bool
    lines: Iterator[Line]


class Package(NamedTuple):
    """A zipped workbook, whose parts are paid for as they are read."""

    archive: ZipFile
    name: str
    allowance: Allowance

    def find(self, part: str) -> str:
        """The part's name in the archive, where programs differ in case and slashes; or nothing."""
        names = self.archive.namelist()
        return next((n for n in names if n.lower().replace("\\", "/") == part.lower()), "")

    def read(self, part: str) -> bytes:
        if not (found := self.find(part)):
            return b""
        size = self.archive.getinfo(found).file_size
        self.allowance.spend(size, self.name)
        with self.archive.open(found) as stream:
            return stream.read(size)
