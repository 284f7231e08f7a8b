"""Names on a disk as names on the host, and back."""

import re
import unicodedata
from collections import Counter
from pathlib import PurePosixPath

from disk import petscii
from disk.cbm.directory import NAME_SIZE
from disk.writer import RESERVED_IN_NAMES, WRITABLE_KINDS

_UNSAFE = re.compile(r'[<>:"/\\|?*\ufffd]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *", re.I)
_LONGEST_BYTES = 200


def safe_name(name: str) -> str:
    """One plain, visible name that is allowed on Linux, macOS and Windows."""
    name = _UNSAFE.sub("_", name if name.isprintable() else ascii(name)[1:-1]).strip()
    name = name.encode()[:_LONGEST_BYTES].decode(errors="ignore")
    name = re.sub(r"^[.-]|[. ]$", "_", name) or "_"
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name.partition(".")[0]) else name


class UniqueNames:
    """Numbers a path that was given out before, even in another case."""

    def __init__(self) -> None:
        self._asked: Counter[str] = Counter()

    def take(self, path: PurePosixPath) -> PurePosixPath:
        while True:
            key = unicodedata.normalize("NFC", str(path)).casefold()
            self._asked[key] += 1
            if self._asked[key] == 1:
                return path
            path = path.with_stem(f"{path.stem}-{self._asked[key]}")


def disk_name(host_name: str, kinds: tuple[str, ...] = WRITABLE_KINDS) -> bytes:
    """The nearest name that a drive can open. An extension that only gives the type is dropped."""
    stem, _, extension = host_name.rpartition(".")
    # Without its dot, QUEST.SEQ would no longer be a question file.
    if extension.upper() in kinds and stem.upper() not in ("", "QUEST"):
        host_name = stem
    plain = unicodedata.normalize("NFKD", host_name)
    name = b"".join(_typeable(char) for char in plain if not unicodedata.combining(char))
    return name[:NAME_SIZE]


def _typeable(char: str) -> bytes:
    try:
        code = petscii.encode_name(char)
    except UnicodeEncodeError:
        return b"-"
    return b"-" if code in RESERVED_IN_NAMES else code
