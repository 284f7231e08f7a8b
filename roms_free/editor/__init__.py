"""The question editor, a C64 program. scripts/assemble.py makes editor.bin from editor.s."""

from pathlib import Path


def program() -> bytes:
    """The editor as a PRG file, which starts with its load address."""
    return Path(__file__).with_name("editor.bin").read_bytes()


def may_hold_changes(screen: str) -> bool:
    """True unless the editor has quit, lists the files, or pages through one that is saved.

    Its screen is asked, so that the editor on a released disk needs no change.
    """
    heading, *_, keys, more_keys = screen.splitlines()
    if "Question editor" not in heading or "Another disk" in more_keys:
        return False
    return "CRSR Page" not in keys or "Not saved" in more_keys
