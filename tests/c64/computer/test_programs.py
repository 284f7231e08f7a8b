"""Whole programs: those recorded on VICE, and C built with cc65."""

import numpy as np
import pytest

import disk
import retrodice
from c64.computer import Computer
from c64.dump import read_dump
from c64.vic.palette import Colour
from engine.events import DiskChanged, Notice
from tests.c64.computer.bench import (
    HERE,
    c_program,
    disk_with,
    lines,
    open_roms,
    press,
    run,
    tick,
    wait_for,
)
from tests.support import samples

RECORDED = sorted((HERE / "recordings").glob("*.prg"))


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_frames_match_vice(path, roms):
    expected = np.load(path.with_suffix(".npz"))["frame"]
    computer = tick(Computer(path, roms=roms), 15)
    for _ in range(4):
        computer.tick()
        assert np.array_equal(computer.frame().indices(), expected)


@pytest.mark.parametrize(
    ("name", "frames"), [("multiplexer", 6), ("borders", 6), ("checksums", 85)]
)
def test_programs_with_source_match_vice(name, frames):
    source = (HERE / "programs" / f"{name}.s").read_text(encoding="utf-8")
    expected = np.load(HERE / "recordings" / f"{name}.npz")["frame"]
    computer = run(source, frames)
    for _ in range(3):
        assert np.array_equal(tick(computer, 1).frame().indices(), expected)


@pytest.mark.parametrize("ntsc", [False, True])
@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_dump_gives_the_pixels_back(path, ntsc):
    computer = tick(Computer(path, ntsc=ntsc), 8)
    assert np.array_equal(read_dump(computer.frame().dump()).pixels(), computer.frame().pixels())


def test_stdio_prints_and_reads_a_line(roms):
    computer = wait_for(Computer(c_program("greet"), roms=roms), "Name?")
    press(computer, *"Anna-Belle, 100%x", "backspace", "return")
    wait_for(computer, "has 16")
    assert "Sum 42, hex 0C64" in lines(computer)
    assert "[Anna-Belle, 100%] has 16" in lines(computer)


def test_a_line_may_run_over_two_rows(tmp_path):
    (tmp_path / "greet.prg").write_bytes(c_program("greet"))
    game = retrodice.launch("run", program=tmp_path / "greet.prg")
    game.type("Mississippi " * 5 + "OK\n")
    game.wait_for("has 62")
    assert "[" + "Mississippi " * 5 + "OK]" in game.text().replace("\n", "")
    game.tick(3)
    assert game.finished


def test_conio_draws_and_reads_keys(roms):
    computer = wait_for(Computer(c_program("keys"), roms=roms), "Press keys")
    typed = "aAAa  zZ09!\"#$%&'()*+,-./:;<=>?@[]"
    press(computer, *typed, "return")
    wait_for(computer, f"<{len(typed)},7>")
    assert lines(computer)[5] == " " * 10 + "Press keys"
    assert lines(computer)[7].startswith(typed)
    assert computer.frame().indices()[0, 0] == Colour.RED
    assert set(computer.board.memory.colour_ram[5 * 40 + 10 : 5 * 40 + 20]) == {Colour.YELLOW}


def test_c_reads_and_writes_seq_files(roms):
    image = disk_with(c_program("files"), notes=b"ONE\rTWO\r", junk=b"X")
    computer = wait_for(Computer(image, roms=roms), "copy:")
    assert {"absent is absent", "renamed 0", "removed 0"} <= set(lines(computer))
    assert "test disk       /main/old/copy/" in lines(computer)
    assert "main:old:copy:" in computer.frame().text()
    files = {f.name: (f.kind, f.read()) for f in disk.open_image(computer.disk_bytes()).files}
    assert files["COPY"] == ("SEQ", b"1 ONE\r2 TWO\rEND\r")
    assert files["OLD"] == ("SEQ", b"ONE\rTWO\r")
    assert DiskChanged(None) in computer.drain_events()


@pytest.mark.parametrize("name", ["cpuport", "cputiming"])
def test_wolfgang_lorenzs_quicker_programs_pass(name):
    wait_for(Computer(samples("cpu") / f"{name}.prg"), f"{name.upper()} - OK")


def notices(computer):
    return [each.text for each in computer.drain_events() if isinstance(each, Notice)]


def test_reading_the_drives_memory_is_told_once(roms):
    source = """
        ask: lda #15 | tay | ldx #8 | jsr $FFBA | lda #5 | ldx #<name | ldy #>name | jsr $FFBD
        jsr $FFC0 | lda #15 | jsr $FFC3 | jmp ask
        name: .byte "m-r", $C6, $E5
    """
    (notice,) = notices(run(source, 12, roms=roms))
    assert "M-R $E5C6" in notice
    assert "snapshot" in notice


def test_basic_that_open_roms_lacks_is_told():
    for_loop = bytes.fromhex("0108 0d08 0a00 81") + b"I\xb21\xa49\0\0\0\0"
    computer = wait_for(Computer(for_loop, roms=open_roms()), "NOT IMPLEMENTED")
    (notice,) = notices(tick(computer, 45))
    assert "Commodore's" in notice
