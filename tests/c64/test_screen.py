import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import c64
from c64.characters import UPPER_CASE
from tests.c64.frames import RECORDINGS

CASES = json.loads((RECORDINGS / "editor.json").read_text(encoding="utf-8"))
HOME, DOWN, LEFT, INSERT, DELETE = b"\x13", b"\x11", b"\x9d", b"\x94", b"\x14"


def printed(petscii):
    screen = c64.Screen()
    screen.write(petscii)
    return screen


def rows(screen):
    return ["".join(UPPER_CASE[code & 0x7F] for code in row).rstrip() for row in screen.codes]


def typed(screen, keys):
    screen.begin_input()
    screen.write(keys)
    screen.end_input()
    line = bytearray()
    while screen.reading:
        line.append(screen.read())
    return line


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_printing_matches_the_real_kernal(case):
    screen = printed(bytes.fromhex(case["petscii"]))
    assert screen.codes.tobytes().hex() == case["codes"]
    assert "".join(f"{colour:x}" for colour in screen.colours.flat) == case["colours"]
    assert list(screen.cursor) == case["cursor"]


def test_inserting_in_a_full_row_pushes_the_rows_below_down():
    screen = printed(b"A" * 39 + b"\rNEXT" + HOME + INSERT * 2)
    assert rows(screen)[:3] == ["  " + "A" * 38, "A", "NEXT"]


def test_inserting_in_a_full_bottom_row_scrolls_up():
    screen = printed(DOWN * 24 + b"A" * 39 + LEFT * 39 + INSERT * 2)
    assert rows(screen)[23:] == ["  " + "A" * 38, "A"]
    assert screen.cursor == (23, 0)


def test_deleting_pulls_text_up_from_the_linked_row():
    screen = printed(b"A" * 40 + b"BC" + HOME + b"X" + DELETE)
    assert rows(screen)[:2] == ["A" * 39 + "B", "C"]


def test_a_typed_line_makes_room_where_a_printed_one_runs_over():
    screen = printed(b"\rBELOW" + HOME)
    typed(screen, b"A" * 41)
    assert rows(screen)[:3] == ["A" * 40, "A", "BELOW"]
    assert rows(printed(b"\rBELOW" + HOME + b"A" * 41))[1] == "AELOW"


def test_input_leaves_out_the_prompt_and_trailing_spaces():
    assert typed(printed(b"NAME? "), b"ANNX" + DELETE + b"\xc1  ") == b"ANN\xc1\r"
    assert typed(printed(b"? "), b"B" * 60) == b"B" * 60 + b"\r"
    assert typed(printed(b"? "), b"") == b"\r"


def test_input_on_another_line_reads_all_of_that_line():
    assert typed(printed(b"\r\r\rLIST\r? "), b"\x91") == b"LIST\r"


def test_input_gives_back_control_codes_between_quotes():
    assert typed(c64.Screen(), b'"\x93\x05A"\xff') == b'"\x93\x05A"\xff\r'


def test_case_switch_and_lock():
    heard = []
    screen = c64.Screen(on_case=heard.append)
    screen.write(b"\x08\x0e")
    assert screen.lower_case
    assert screen.ram[0x0291] == 0x80
    screen.write(b'\x8e\x09"\x0e')
    assert heard == [True, False]
    assert screen.ram[0x0291] == 0


def test_the_state_lives_where_the_kernal_keeps_it():
    ram, colour_ram = bytearray(0x10000), bytearray(0x400)
    screen = c64.Screen(ram, colour_ram)
    assert not any(ram)
    ram[0x0288] = 0xC4
    screen.reset()
    ram[0x0286], ram[0xC7] = 7, 1
    screen.write(DOWN + b"A" * 42)
    assert (ram[0xD6], ram[0xD3], ram[0xD5]) == (2, 42, 79)
    assert ram[0xD1:0xD3] + ram[0xF3:0xF5] == b"\x28\xc4\x28\xd8"
    assert [link >= 0x80 for link in ram[0xD9:0xDD]] == [True, True, False, True]
    assert (ram[0xC428], colour_ram[0x28]) == (0x81, 7)


@given(st.binary(min_size=0x39, max_size=0x39), st.integers(0, 255), st.binary(max_size=200))
def test_a_program_that_tramples_the_variables_cannot_break_the_host(junk, page, petscii):
    screen = c64.Screen()
    screen.ram[0xC7:0x100], screen.ram[0x0288] = junk, page
    typed(screen, petscii + INSERT + DELETE + b"A" * 90)
    screen.write(b"\r\x93OK")
    assert rows(screen)[0] == "OK"
