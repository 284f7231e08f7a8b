from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disk.hostnames import UniqueNames, disk_name, safe_name


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("QUEST.X", "QUEST.X"),
        ("../../A", "_._.._A"),
        ("..", "__"),
        ("C:\\A", "C__A"),
        ("con.txt", "_con.txt"),
        ("LPT1", "_LPT1"),
        ("-RF", "_RF"),
        ("  ", "_"),
    ],
)
def test_safe_names(name, safe):
    assert safe_name(name) == safe


@given(st.text(max_size=300))
def test_any_name_becomes_one_plain_part_on_any_host(name):
    safe = safe_name(name)
    assert PurePosixPath(safe).parts == PureWindowsPath(safe).parts == (safe,)
    assert safe.isprintable() and safe[-1] not in ". " and len(safe.encode()) < 240


def test_names_never_repeat_in_any_case():
    names = UniqueNames()
    given_out = [str(names.take(PurePosixPath(n))) for n in ["a.x", "A.x", "a-2.x", "a.x"]]
    assert given_out == ["a.x", "A-2.x", "a-2-2.x", "a-3.x"]


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("game.prg", b"GAME"),
        ("quest.x", b"QUEST.X"),
        ("QUEST.X.seq", b"QUEST.X"),
        ("quest.seq", b"QUEST.SEQ"),
        ("notes.txt", b"NOTES.TXT"),
        ("café_a,b", b"CAFE-A-B"),
        ("a very long name indeed.prg", b"A VERY LONG NAME"),
    ],
)
def test_disk_names(host, name):
    assert disk_name(host) == name
