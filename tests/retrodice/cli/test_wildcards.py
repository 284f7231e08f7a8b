import subprocess
from pathlib import Path

import pytest

from retrodice.cli import wildcards
from tests.retrodice.hosts.waiting import COMMAND
from tests.support import retrodice


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", False)
    for name in ("hello.prg", "help.prg", "a[1].seq", "a1.seq"):
        Path(name).write_bytes(b"\x01\x08" + name.encode())
    assert retrodice("disk", "new", "work.d64").exit_code == 0


def test_wildcards_in_paths_are_expanded_and_brackets_are_not_wildcards():
    assert retrodice("disk", "put", "w*.d64", "h*.prg", "a[1].seq").exit_code == 0
    listing = retrodice("disk", "ls", "work.d64").stdout.lower()
    assert [name in listing for name in ("hello", "help", "a[1]", "a1")] == [1, 1, 1, 0]


def test_every_command_s_sources_are_expanded():
    for name in "ab":
        Path(f"{name}.csv").write_text(f"question,answer,wrong\nIs it {name}?,Yes,No\n")
    exported = retrodice("quest", "export", "*.csv", "-", "--format", "csv").stdout
    assert "Is it a?" in exported and "Is it b?" in exported


def test_a_name_on_a_disk_is_not_matched_against_the_folder():
    retrodice("disk", "put", "work.d64", "hello.prg")
    Path("hello.prg").unlink()
    # In a process of its own, as click expands only the real command line.
    subprocess.run([*COMMAND, "disk", "get", "work.d64", "h*"], check=True, capture_output=True)
    assert Path("HELLO.prg").read_bytes() == b"\x01\x08hello.prg"
