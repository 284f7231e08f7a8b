"""Bytes to files and back: disk images, archives, PETSCII and question files."""

from disk.errors import DiskError, LimitError
from disk.model import File, Image, Volume
from disk.opening import open_image

__all__ = ["DiskError", "File", "Image", "LimitError", "Volume", "open_image"]
