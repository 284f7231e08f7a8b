"""Telling what some bytes are by looking at them. A name is a hint only where they cannot say."""

import codecs
import re
from pathlib import PurePosixPath

from disk.cbm.bam import DOUBLE_SIDED
from disk.cbm.layout import D71, D81, SECTOR_SIZE, Layout, d64, image_sizes
from disk.errors import DiskError, UnknownFormatError

IMAGE_SUFFIXES = (".d64", ".d71", ".d81", ".x64", ".g64", ".t64", ".adf", ".adz", ".lha", ".lzh")

LHA_SIGNATURE = rb"..-l(h[0-7dx]|z[45s])-.{13}[\x00-\x03]"

_CONTAINERS = {
    "GZIP": rb"\x1f\x8b\x08",
    "ZIP": rb"(PK00|PK\x07\x08)?PK(\x03\x04|\x05\x06)",
    "G64": rb"GCR-1541\x00",
    "X64": rb"C\x15\x41\x64",
    "P00": rb"C64File\x00",
    "T64": rb"(?=C64S? ?(?i:tape)).{32,39}\x00",
    "LHA": LHA_SIGNATURE,
}

_UNPACK = "Unpack it and open what is inside."
_WHAT_OPENS = "Give a disk image such as a D64 or an ADF, or a SEQ, PRG or text file."
_STRANGERS = (
    (rb"\x89PNG\r\n", "a PNG picture", _WHAT_OPENS),
    (rb"\xff\xd8\xff[\xc0-\xfe]", "a JPEG picture", _WHAT_OPENS),
    (rb"GIF8[79]a", "a GIF picture", _WHAT_OPENS),
    (rb"BM....\0\0\0\0|II\*\0|MM\0\*", "a BMP or TIFF picture", _WHAT_OPENS),
    (rb"%PDF-", "a PDF document", _WHAT_OPENS),
    (rb"RIFF....(WAVE|WEBP|AVI )|ID3[\x02-\x04]|OggS\x00", "a sound or a picture", _WHAT_OPENS),
    (rb"FORM[\x00-\x03]...[A-Z0-9 ]{4}", "an IFF picture or sound", "Try `retrodice convert`."),
    (rb"\x7fELF|MZ\x90\x00|\x00\x00\x03\xf3", "a program for another computer", _WHAT_OPENS),
    (rb"7z\xbc\xaf\x27\x1c", "a 7z archive", _UNPACK),
    (rb"Rar!\x1a\x07", "a RAR archive", _UNPACK),
    (rb"BZh[1-9]1AY&SY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ\x00", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb".{257}ustar(\x00|  \x00)", "a tar archive", _UNPACK),
    (
        rb"(\x01\x08.{0,250}\0\0\0)?\r? *\d+ +[^\r]{0,30}LYNX[^\r]{0,30}\r *\d+ *\r",
        "a Lynx archive",
        "Unpack it to a D64 with cbmconvert.",
    ),
    (rb"LZX\x00", "an LZX archive", _UNPACK),
    (rb"DMS!", "a DMS disk archive", "Unpack it to an ADF with xdms."),
    (rb"UAE-(1A|-A)DF|CAPS\x00", "a raw image of a protected Amiga disk", "Give a plain ADF."),
    (rb"MNIB-1541|P64-1541", "a raw dump of a 1541's disk", "Convert it to G64 or D64."),
    (rb"GCR-1571", "a raw dump of a 1571's disk", "Convert it to D71."),
    (rb"C64-TAPE-RAW", "a TAP recording of a tape", "Convert it to T64 or PRG."),
    (rb"C64 CARTRIDGE", "a cartridge image", _WHAT_OPENS),
    (rb"VICE Snapshot File", "a VICE snapshot", "Try `retrodice run` or `retrodice convert`."),
    (rb"[PR]SID\x00", "a SID tune", _WHAT_OPENS),
    (rb"\xd0\xcf\x11\xe0", "an Office document", "Save it as CSV or plain text."),
    (rb"\{\\rtf", "an RTF document", "Save it as plain text."),
    (rb"\s{0,9}<(?i:!doctype html|html)", "a web page", "Download the file itself."),
    (rb"version https://git-lfs", "a Git LFS pointer", "Fetch the file with `git lfs pull`."),
)

_OTHER_DRIVES = {176_640: "D67", 533_248: "D80", 1_066_496: "D82"}

_MOST_EXTRA = 17 * SECTOR_SIZE  # any more could be another track
_SAMPLE = 65_536
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Codes that mean nothing in ASCII text, to a C64's screen or in Windows-1252.
_NOT_TEXT = bytes([1, 2, 3, 4, 6, 0x0B, 0x0F, 0x10, *range(0x15, 0x1A)])
_BASIC_STARTS = (0x0401, 0x0801, 0x1001, 0x1201, 0x1C01)
_XMODEM_PADDING = b"\x1a"


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def format_of(data: bytes) -> str | None:
    """The format of an image or an archive; None for anything else."""
    if layout := sector_image(data):
        return layout.format
    from disk import adf

    has_usual_size = len(data) in adf.SIZES
    if has_usual_size and adf.find_root(data):
        return "ADF"
    if signed := _signed(data):
        return signed
    if has_usual_size or adf.find_root(data):
        return None if _is_something_else(data) else "ADF"
    layout = odd_sized_image(data)
    return layout.format if layout else None


def _signed(data: bytes) -> str | None:
    for format, signature in _CONTAINERS.items():
        if re.match(signature, data, re.DOTALL):
            return format
    return None


def has_header(data: bytes, layout: Layout) -> bool:
    """Whether a disk's header is where `layout` has it."""
    start = layout.offset(*layout.header)
    header = data[start : start + SECTOR_SIZE]
    return len(header) == SECTOR_SIZE and header[0] == layout.header[0] and header[2] in b"AD"


def sector_image(data: bytes) -> Layout | None:
    """A D64, D71 or D81 has no signature, and is known by its size."""
    sizes = image_sizes()
    layout = sizes.get(len(data))
    if layout is None and data.endswith(_XMODEM_PADDING):
        layout = sizes.get(max(len(data.rstrip(_XMODEM_PADDING)), len(data) - 1024))
    if layout is None or has_header(data, layout):
        return layout
    return None if _is_something_else(data) else layout


def odd_sized_image(data: bytes) -> Layout | None:
    """A disk that is a little too long, or is cut off somewhere after its directory begins."""
    usual: tuple[Layout, ...] = (D81, *map(d64, (35, 40, 42)), D71)
    if has_header(data, D71) and data[D71.offset(*D71.header) + DOUBLE_SIDED] & 0x80:
        usual = (D81, d64(), D71)
    for layout in usual:
        least = layout.offset(*layout.directory) + SECTOR_SIZE
        if least <= len(data) < layout.size + _MOST_EXTRA and has_header(data, layout):
            return None if _is_something_else(data) else layout
    return None


def _is_something_else(data: bytes) -> bool:
    """For a file that has the size of an image, perhaps by chance."""
    return bool(_signed(data) or stranger(data) or _is_plain_text(data))


def _is_plain_text(data: bytes) -> bool:
    return (b"\0" not in data or data.startswith(_BYTE_ORDER_MARKS)) and is_text(data)


def is_text(data: bytes) -> bool:
    """ASCII, PETSCII or Unicode, with or without padding at its end."""
    sample = data[:_SAMPLE].rstrip(b"\0")
    if sample.startswith(_BYTE_ORDER_MARKS):
        return True
    half = len(sample) // 2
    zeros = sorted((sample[::2].count(0), sample[1::2].count(0)))
    if zeros[1] > 0.8 * half and zeros[0] < 0.05 * half:
        sample = sample.replace(b"\0", b"")  # UTF-16 with no mark
    odd = len(sample) - len(sample.translate(None, _NOT_TEXT))
    return bool(sample) and odd * 50 <= len(sample) and sample.count(0) * 10 <= len(sample)


def is_workbook(data: bytes) -> bool:
    """Or another office document: zipped, or in Microsoft's older compound file."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def loose_kind(data: bytes, name: str) -> str | None:
    """The Commodore type of a file that is not on a disk, if it could be one."""
    if suffix(name) in (".prg", ".seq", ".usr"):
        return suffix(name)[1:].upper()
    if int.from_bytes(data[:2], "little") in _BASIC_STARTS and suffix(name) not in IMAGE_SUFFIXES:
        return "PRG"
    return "SEQ" if is_text(data) else None


def stranger(data: bytes) -> tuple[str, str] | None:
    """What a well-known kind of file is, and what to do with it in place of a disk."""
    known = (each for each in _STRANGERS if re.match(each[0], data, re.DOTALL))
    return next(((what, advice) for _, what, advice in known), None)


def refusal(data: bytes, name: str, source: str) -> DiskError | None:
    """Why bytes that are no image or archive are no loose file either, and what to do."""
    if not data:
        return UnknownFormatError(f"{source}: the file is empty. Copy or download it again.")
    if known := stranger(data):
        return UnknownFormatError(f"{source}: seems to be {known[0]}, not a disk image. {known[1]}")
    if (other := _OTHER_DRIVES.get(len(data))) and not _is_plain_text(data):
        return UnknownFormatError(
            f"{source}: seems to be a {other} image, which cannot be read. "
            "Copy its files to a D64 with VICE's c1541."
        )
    if image := _misshapen_image(data, name):
        what, usual = image
        state = "that was cut off" if len(data) < usual else "of the wrong size"
        return DiskError(
            f"{source}: seems to be {what} image {state}: it has {len(data):,} bytes, "
            f"not {usual:,}. Copy or download it again."
        )
    if loose_kind(data, name):
        return None
    for layout in (d64(), D71, D81):
        if suffix(name) == f".{layout.format.lower()}":
            return UnknownFormatError(
                f"{source}: is not a disk image, or is one that was cut off: it has {len(data):,} "
                f"bytes and a {layout.format} has {layout.size:,}. Copy or download it again."
            )
    return UnknownFormatError(
        f"{source}: is not a disk image: its {len(data):,} bytes are in no known format. "
        + _WHAT_OPENS
    )


def _misshapen_image(data: bytes, name: str) -> tuple[str, int] | None:
    """What image has its header here but not its size, and the size that it should have."""
    if re.match(rb"DOS[\x00-\x07]", data):
        from disk.adf import DOUBLE_DENSITY, HIGH_DENSITY

        return "an ADF", HIGH_DENSITY if len(data) > 1.5 * DOUBLE_DENSITY else DOUBLE_DENSITY
    # A program's colour memory, where 1 is white, can pass for the links of track 1.
    if _starts_as_a_d64(data) and loose_kind(data, name) != "PRG":
        return "a D64", d64().size
    if _is_plain_text(data) or len(data) > 2 * D81.size:
        return None
    if has_header(data, D81):
        return "a D81", D81.size
    if has_header(data, d64()):
        two_sided = data[d64().offset(*d64().header) + DOUBLE_SIDED] & 0x80
        return ("a D71", D71.size) if two_sided else ("a D64", d64().size)
    return None


def _starts_as_a_d64(data: bytes) -> bool:
    """Cut off before its header, a disk still shows by its links, most of which stay on a track."""
    layout = d64()
    if len(data) >= layout.offset(*layout.directory):
        return False
    links = [
        (data[at], layout.place_at(at)[0]) for at in range(0, len(data), SECTOR_SIZE) if data[at]
    ]
    staying = sum(to == track for to, track in links)
    return staying >= 4 and 2 * staying > len(links)
