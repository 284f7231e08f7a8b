import os

import pytest

from retrodice.files import claim_unused, replacing, write_file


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
