"""Taking off gzip and zip, within the limits."""

import io
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from disk.errors import DiskError, UnknownFormatError
from disk.limits import CHUNK, MAX_FILES, Budget
from disk.model import printable_name

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_GZIP_MARK = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_GZIP_STEP = 4096
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_ZIP_ENCRYPTED = 1
_ZIP_STORED, _ZIP_DEFLATED = 0, 8
_ZIP_METHODS = {1: "shrink", 6: "implode", 9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard"}
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_LITTER = {".ds_store", "thumbs.db", "desktop.ini"}


class Member(NamedTuple):
    name: str
    content: bytes | DiskError


def gunzip(data: bytes, source: str, budget: Budget) -> bytes:
    """Joins streams that follow each other, and ignores padding after the last."""
    output, at = io.BytesIO(), 0
    try:
        while data.startswith(_GZIP_MARK, at):
            budget.count_files(1, source)
            stream = zlib.decompressobj(_GZIP_WINDOW)
            while not stream.eof:
                # A small step can grow only a thousandfold before it is counted.
                step = data[at : at + _GZIP_STEP]
                if not step:
                    raise DiskError(f"{source}: the gzip file is cut off. Download it again.")
                budget.unpacked.spend(output.write(stream.decompress(step)), source)
                at += len(step) - len(stream.unused_data)
    except zlib.error:
        raise DiskError(
            f"{source}: the gzip file is damaged after byte {at:,}. Download it again."
        ) from None
    return output.getvalue()


def gunzipped_name(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def _zip_errors() -> tuple[type[Exception], ...]:
    """All that zipfile raises on a damaged archive."""
    from zipfile import BadZipFile

    return (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, OSError, RuntimeError)


def unzip(data: bytes, source: str, budget: Budget) -> Iterator[Member]:
    """Each file in turn, or why it cannot be had."""
    from zipfile import ZipFile

    if data.count(_ZIP_ENTRY_MARK) > MAX_FILES:
        budget.count_files(MAX_FILES + 1, source)
    try:
        archive = ZipFile(io.BytesIO(data))
    except _zip_errors():
        raise DiskError(
            f"{source}: the zip archive is cut off or damaged. Download it again."
        ) from None
    if _OFFICE_MEMBERS.intersection(archive.namelist()):
        raise UnknownFormatError(
            f"{source}: seems to be a spreadsheet or an office document, not a disk image. "
            "Save it as CSV or plain text."
        )
    members = [info for info in archive.infolist() if not _is_litter(_path(info))]
    budget.count_files(len(members), source)
    budget.unpacked.spend(sum(info.file_size for info in members), source)
    unread = len(data)
    for info in members:
        label = f"{source}: {printable_name(_path(info))}"
        if info.compress_size > unread:
            yield Member(_path(info), _damaged(label))
        else:
            unread -= info.compress_size  # Members that overlap would take endless time.
            yield Member(_path(info), _unpack(archive, info, label))


def _path(info: "ZipInfo") -> str:
    return info.filename.replace("\\", "/")


def _is_litter(path: str) -> bool:
    """Folders, and what macOS and Windows leave in them."""
    parts = PurePosixPath(path).parts
    if not parts or path.endswith("/") or "__MACOSX" in parts:
        return True
    return parts[-1].startswith("._") or parts[-1].lower() in _LITTER


def _damaged(label: str) -> DiskError:
    return DiskError(f"{label}: is damaged in the zip archive. Download the archive again.")


def _unpack(archive: "ZipFile", info: "ZipInfo", label: str) -> bytes | DiskError:
    if info.flag_bits & _ZIP_ENCRYPTED:
        return DiskError(f"{label}: is encrypted. Unzip it with its password and open that.")
    # zipfile puts no bound on what its other methods unpack in one step.
    if info.compress_type not in (_ZIP_STORED, _ZIP_DEFLATED):
        method = _ZIP_METHODS.get(info.compress_type, f"method {info.compress_type}")
        return DiskError(
            f"{label}: is compressed with {method}, which cannot be read. "
            "Unzip it with another program and open that."
        )
    output = io.BytesIO()
    try:
        with archive.open(info) as stream:
            while chunk := stream.read(CHUNK):
                output.write(chunk)
    except _zip_errors():
        return _damaged(label)
    return output.getvalue()
