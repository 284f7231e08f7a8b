"""The members of a zip archive, within the limits."""

import io
import struct
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from disk.errors import DiskError, UnknownFormatError
from disk.limits import CHUNK, MAX_FILES, Budget
from disk.model import printable_name

_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 1
_LOCAL_HEADER = struct.Struct("<26xHH")
_LZMA_HEADER = struct.Struct("<4xBI")
_SMALLEST_DICTIONARY = 4096
_OTHER_METHODS = {1: "shrink", 6: "implode", 9: "Deflate64", 93: "Zstandard"}
_OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_LITTER = {".ds_store", "thumbs.db", "desktop.ini"}
# All that the standard library raises on a damaged archive.
_DAMAGE = (
    *(BadZipFile, zlib.error, struct.error),
    *(EOFError, ValueError, OverflowError, OSError, RuntimeError),
)


class Member(NamedTuple):
    name: str
    content: bytes | DiskError


def unzip(data: bytes, source: str, budget: Budget) -> Iterator[Member]:
    """Each file in turn, or why it cannot be had."""
    if data.count(_ENTRY_MARK) > MAX_FILES:
        budget.count_files(MAX_FILES + 1, source)
    try:
        archive = ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise DiskError(
            f"{source}: the zip archive is cut off or damaged. Download it again."
        ) from None
    if _OFFICE_MEMBERS.intersection(archive.namelist()):
        raise UnknownFormatError(
            f"{source}: seems to be a spreadsheet or an office document. "
            "Save it as CSV or plain text, and give that."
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
            yield Member(_path(info), _unpack(archive, data, info, label))


def _path(info: ZipInfo) -> str:
    return info.filename.replace("\\", "/")


def _is_litter(path: str) -> bool:
    """Folders, and what macOS and Windows leave in them."""
    parts = PurePosixPath(path).parts
    if not parts or path.endswith("/") or "__MACOSX" in parts:
        return True
    return parts[-1].startswith("._") or parts[-1].lower() in _LITTER


def _damaged(label: str) -> DiskError:
    return DiskError(f"{label}: is damaged in the zip archive. Download the archive again.")


def _unpack(archive: ZipFile, data: bytes, info: ZipInfo, label: str) -> bytes | DiskError:
    if info.flag_bits & _ENCRYPTED:
        return DiskError(f"{label}: is encrypted. Unzip it with its password and open that.")
    try:
        if info.compress_type in (ZIP_STORED, ZIP_DEFLATED):
            with archive.open(info) as stream:
                return b"".join(iter(lambda: stream.read(CHUNK), b""))
        if info.compress_type in (ZIP_BZIP2, ZIP_LZMA):
            return _expand(data, info)
    except _DAMAGE:
        return _damaged(label)
    except ImportError:
        pass  # Python can be built without bzip2 or LZMA.
    method = _OTHER_METHODS.get(info.compress_type, f"method {info.compress_type}")
    return DiskError(
        f"{label}: is compressed with {method}, which cannot be read. "
        "Unzip it with another program and open that."
    )


def _expand(data: bytes, info: ZipInfo) -> bytes:
    """For bzip2 and LZMA, of which zipfile would unpack any amount in one step."""
    name_and_extra = _LOCAL_HEADER.unpack_from(data, info.header_offset)
    start = info.header_offset + _LOCAL_HEADER.size + sum(name_and_extra)
    packed = data[start : start + info.compress_size]
    expand = _from_lzma if info.compress_type == ZIP_LZMA else _from_bzip2
    content = expand(packed, info.file_size) if info.file_size else b""
    if zlib.crc32(content) != info.CRC:
        raise BadZipFile("wrong CRC")
    return content


def _from_bzip2(packed: bytes, size: int) -> bytes:
    import bz2

    return bz2.BZ2Decompressor().decompress(packed, size)


def _from_lzma(packed: bytes, size: int) -> bytes:
    import lzma

    properties, dictionary = _LZMA_HEADER.unpack_from(packed)
    settings = {
        "id": lzma.FILTER_LZMA1,
        "lc": properties % 9,
        "lp": properties // 9 % 5,
        "pb": properties // 45,
        # The stated dictionary may be gigabytes, and none need be larger than the file.
        "dict_size": max(min(dictionary, size), _SMALLEST_DICTIONARY),
    }
    try:
        stream = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[settings])
        return stream.decompress(packed[_LZMA_HEADER.size :], size)
    except lzma.LZMAError as error:
        raise BadZipFile(error) from None
