import os
import subprocess
import sys
import tarfile
from functools import partial

import pytest

from engine.errors import InputError
from retrodice import files
from retrodice.atomic import replacing, write_file
from retrodice.files import check_output, claim_unused, write_output
from tests.support import ROOT

RELEASED = ROOT / "tests/released/1.0"


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "scores.txt"
    path.write_text("old")
    with pytest.raises(RuntimeError), replacing(path) as stream:
        stream.write(b"half")
        raise RuntimeError
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_permissions_and_links_survive(tmp_path):
    path, link = tmp_path / "disk.d64", tmp_path / "link.d64"
    path.touch(0o640)
    link.symlink_to(path)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)


def test_an_error_names_the_file_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_file(tmp_path / "nowhere" / "a.png", b"")
    assert caught.value.filename.endswith("a.png")


def test_a_claimed_name_is_never_one_in_use(tmp_path):
    names = [claim_unused(tmp_path / "shot.png").name for _ in range(3)]
    assert names == ["shot.png", "shot-2.png", "shot-3.png"]


SAMPLES = {
    files.PNG: [RELEASED / "dicey-dump.png"],
    files.GIF: [ROOT / "docs/images/dicey.gif"],
    files.ILBM: [ROOT / "amiga/dicey/Arts/Pictures/MTITLE"],
    files.SVX: [ROOT / "amiga/dicey/Arts/Sounds/TICK"],
    files.DUMP: sorted(RELEASED.glob("*-dump.txt")),
    files.RECORDING: [RELEASED / "dicey.script", RELEASED / "highrollers.script"],
    files.TEXT: [
        *RELEASED.glob("*-play.script"),
        *RELEASED.glob("*.json"),
        *RELEASED.glob("*.csv"),
    ],
    files.DATA: [RELEASED / "store.sqlite3"],
}


@pytest.mark.parametrize("sort", SAMPLES, ids=lambda sort: sort.name)
def test_an_output_may_replace_only_its_own_sort(sort, tmp_path):
    path = tmp_path / "out"
    for its_sort, samples in SAMPLES.items():
        assert samples
        for sample in samples:
            path.write_bytes(sample.read_bytes())
            if sort.pattern and sort is its_sort:
                check_output(path, sort)
            else:
                with pytest.raises(InputError, match=r"out: it exists already.*--replace"):
                    write_output(path, b"new", sort)
                assert path.read_bytes() == sample.read_bytes()
            write_output(path, b"new", sort, replace=True)
            assert path.read_bytes() == b"new"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("sort", [files.RECORDING, files.DUMP])
def test_text_is_of_its_sort_however_it_was_saved(sort, encoding, tmp_path):
    for sample in SAMPLES[sort]:
        text = sample.read_text("utf-8").replace("\n", "\r\n")
        (tmp_path / "out").write_bytes(text.encode(encoding, "replace"))
        assert sort.fits(tmp_path / "out")


def test_an_archive_is_not_of_the_sort_that_it_holds(tmp_path):
    for sort in SAMPLES:
        with tarfile.open(tmp_path / "backup.tar", "w") as archive:
            archive.add(SAMPLES[sort][0], "kept")
        with pytest.raises(InputError):
            check_output(tmp_path / "backup.tar", sort)


def test_nothing_an_empty_file_and_a_device_may_be_written(tmp_path):
    (tmp_path / "empty").touch()
    for path in (tmp_path / "new", tmp_path / "empty", os.devnull):
        check_output(path, files.DATA)
    assert [each.name for each in tmp_path.iterdir()] == ["empty"]


def test_an_output_that_cannot_be_written_is_refused_beforehand(tmp_path):
    with pytest.raises(FileNotFoundError):
        check_output(tmp_path / "nowhere" / "a.png", files.PNG)
    with pytest.raises(IsADirectoryError):
        check_output(tmp_path, files.PNG, replace=True)


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_link_to_itself_is_an_error_and_is_left(tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)
    for write in (partial(check_output, loop, files.DATA), partial(write_file, loop, b"")):
        with pytest.raises(OSError, match="symbolic links"):
            write()
    assert loop.is_symlink()


def test_a_read_only_target_leaves_no_draft(tmp_path):
    path = tmp_path / "kept.png"
    path.touch(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_file(path, b"new")
    assert list(tmp_path.iterdir()) == [path]


def python(code, *arguments):
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], cwd=ROOT)


def test_a_killed_program_s_draft_is_removed_and_a_live_one_s_is_not(tmp_path):
    path = tmp_path / "a.gif"
    killed = "import os, sys, retrodice.atomic as f\nwith f.replacing(sys.argv[1]): os._exit(0)"
    python(killed, path).wait()
    (draft,) = tmp_path.iterdir()
    if os.name == "nt":
        os.utime(draft, (1e9, 1e9))
    with replacing(path) as stream:
        assert not draft.exists()
        (live,) = tmp_path.iterdir()
        os.utime(live, (1e9, 1e9))
        write_file(path, b"meanwhile")
        stream.write(b"last")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"last")


def test_old_drafts_go_and_other_programs_files_stay(tmp_path):
    ours = [".a.png.0123abcd.tmp", ".b.png.retrodice-999999999-0123abcd.tmp"]
    theirs = [".a.png.tmp", ".b.png.0123abcd.tmp"]
    for name in ours + theirs:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9, 1e9))
    write_file(tmp_path / "a.png", b"")
    assert sorted(each.name for each in tmp_path.iterdir()) == [*theirs, "a.png"]


def test_writers_take_turns_at_a_file_that_does_not_exist_yet(tmp_path):
    path = tmp_path / "count"
    adding = """
import pathlib, sys, retrodice.files as f
path = pathlib.Path(sys.argv[1])
for _ in range(25):
    with f.locked(path):
        f.write_output(path, str(int(path.read_text() if path.exists() else 0) + 1), f.TEXT, True)
"""
    assert [each.wait() for each in [python(adding, path) for _ in range(4)]] == [0] * 4
    assert (path.read_text(), list(tmp_path.iterdir())) == ("100", [path])
