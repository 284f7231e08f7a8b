"""The question editor, a C64 program. scripts/assemble.py makes editor.bin from editor.s."""

from pathlib import Path


def program() -> bytes:
    """The editor as a PRG file, which starts with its load address."""
    return Path(__file__).with_name("editor.bin").read_bytes()
