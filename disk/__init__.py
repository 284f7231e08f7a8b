"""Bytes to files and back: disk images, archives, PETSCII and question files."""

from typing import TYPE_CHECKING

from disk.errors import DiskError, LimitError
from engine.lazy import lazy_names

if TYPE_CHECKING:
    from disk.model import File, Image, Volume
    from disk.opening import open_image

__all__ = ["DiskError", "File", "Image", "LimitError", "Volume", "open_image"]
__getattr__, __dir__ = lazy_names(
    __name__, {"File": "model", "Image": "model", "Volume": "model", "open_image": "opening"}
)
