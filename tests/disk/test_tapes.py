import subprocess

import pytest

from disk import DiskError, open_image
from tests.disk.builders import contents, p00, patched, pattern, t64
from tests.support import need_program

FILES = {b"ONE": b"\x01\x08" + pattern(300), b"TWO": b"\x00\xff" + pattern(256, 3)}
EXPECTED = {name.decode(): data for name, data in FILES.items()}


@pytest.mark.parametrize("end", [None, 0xC3C6, 0, 0x0810])
def test_t64_end_addresses_are_often_wrong(end):
    assert contents(t64(FILES, end)) == EXPECTED


@pytest.mark.parametrize(
    "signature", [b"C64 tape image file", b"C64S tape file\r\nDemo tape......."]
)
def test_t64_signatures_and_a_false_count(signature):
    assert contents(t64(FILES, signature=signature, used=0)) == EXPECTED


def test_t64_with_hundreds_of_files():
    files = {b"%d" % number: b"\x01\x08x" for number in range(500)}
    assert len(contents(t64(files))) == 500


def test_t64_padding_after_a_file_is_not_its_data():
    assert contents(t64(FILES) + b"\x1a" * 70) == EXPECTED


def test_t64_entries_need_not_be_in_the_order_of_their_data():
    tape = t64(FILES, 0xC3C6)
    assert contents(patched(tape, (64, tape[96:128]), (96, tape[64:96]))) == EXPECTED


@pytest.mark.parametrize(("stored", "text"), [(b"HELLO", b"HELLO"), (b"\0\0HELLO", b"HELLO")])
def test_t64_text_gets_no_load_address(stored, text):
    file = open_image(t64({b"QUEST.A": stored}, type_byte=0x81)).files[0]
    assert (file.kind, file.read()) == ("SEQ", text)


def test_t64_cut_off_before_a_file():
    _, two = open_image(t64(FILES)[:400]).files
    with pytest.raises(DiskError, match=r'"TWO" .* outside the tape'):
        two.read()


def test_p00_made_by_cbmconvert(tmp_path):
    (tmp_path / "one.prg").write_bytes(FILES[b"ONE"])
    command = [need_program("cbmconvert"), "-P", "-n", "one.prg"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert contents(tmp_path / "one.p00") == {"ONE": FILES[b"ONE"]}


@pytest.mark.parametrize("padding", [b"\0", b"\xa0"])
@pytest.mark.parametrize(("name", "kind"), [("a.S00", "SEQ"), ("a.p01", "PRG"), ("a", "SEQ")])
def test_p00_names_and_types(padding, name, kind):
    file = open_image(p00(b"QUEST.A", b"TEXT\r", padding), name).files[0]
    assert (file.raw_name, file.kind, file.read()) == (b"QUEST.A", kind, b"TEXT\r")


def test_t64_data_of_a_deleted_file_is_not_its_neighbours():
    assert contents(patched(t64(FILES), (96, [0]))) == {"ONE": FILES[b"ONE"]}


def test_cbmconvert_reads_a_t64_as_we_do(tmp_path):
    tape = t64({b"ONE": FILES[b"ONE"], b"TWO": b"\x00\xc0" + pattern(99)})
    (tmp_path / "a.t64").write_bytes(tape)
    command = [need_program("cbmconvert"), "-N", "-t", "a.t64"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert contents(tape) == {f.stem.upper(): f.read_bytes() for f in tmp_path.glob("*.prg")}
