"""Screen dumps as C64 programs: their pixels, and the cycle on which each write lands."""

import numpy as np
import pytest

from c64.computer import Computer
from c64.dump import read_dump
from c64.errors import C64Error
from c64.screen_program import program_for
from c64.vic import registers as vic
from c64.vic.frame import Frame
from tests.c64.computer.bench import open_roms, tick
from tests.c64.frames import (
    POINTERS,
    RECORDED_FRAMES,
    RECORDINGS,
    Still,
    demo_frame,
    recorded_frame,
)
from tests.support import ROOT

HIGH_ROLLERS = sorted(
    path
    for path in (ROOT / "tests").rglob("*.txt")
    if "highrollers" in path.as_posix().removeprefix(ROOT.as_posix())
    and b"\nretrodice c64 dump" in path.read_bytes()
    and "released" not in path.parts
)
SETTLED = 14  # frames; copying two banks takes most of them


def column(cycle):
    """Where in the frame a colour first shows that is written on this cycle."""
    return 8 * (cycle - 12) + 1


def watch(computer):
    """The writes to the VIC-II in the next frame: line, cycle, address and value."""
    video, writes = computer.board.video, []
    standard, write = computer.board.standard, video.write

    def noting(register, value, now):
        line, cycle = divmod(now, standard.cycles_per_line)
        writes.append((line % standard.lines, cycle, 0xD000 + register, value))
        return write(register, value, now)

    video.write = noting
    computer.tick()
    video.write = write
    return writes


def shown(text, **options):
    """Run a dump's program; see that frame after frame has its pixels and its planned writes."""
    dump = read_dump(text)
    program = program_for(dump)
    computer = tick(Computer(program.data, ntsc=dump.ntsc, **options), SETTLED)
    planned = sorted(store[:4] for store in program.stores if store.address >> 8 == 0xD0)
    for _ in range(3):
        writes = watch(computer)
        assert writes == planned
        assert (computer.frame().indices() == dump.indices()).all()
    return writes


def dump_of(*bands, **options):
    return Frame(bands, **options).dump()


@pytest.mark.parametrize("video", ["pal", "ntsc"])
def test_our_machine_makes_each_write_on_the_cycle_that_vice_does(video):
    """The frame is from VICE 3.9's x64sc. The program finds the beam once, and then changes colours
    all down the frame, past bad lines and eight mixes of sprites, and on stalls' first cycles."""
    recording = recorded_frame(RECORDINGS / f"write_cycles_{video}.npz")
    computer = tick(Computer(recording["program"].tobytes(), ntsc=video == "ntsc"), SETTLED)
    seen = 0
    for line, cycle, address, value in watch(computer):
        in_window = 51 <= line < 251 and 16 <= cycle < 56
        if 12 <= cycle < 60 and address == (0xD021 if in_window else 0xD020):
            row = recording["frame"][line - computer.board.standard.first_line]
            assert row[column(cycle) - 1] != value == row[column(cycle)], (line, cycle)
            seen += 1
    assert seen > 140


def test_the_stored_screens_are_found():
    assert len(HIGH_ROLLERS) > 40


@pytest.mark.slow
@pytest.mark.parametrize("path", HIGH_ROLLERS, ids=lambda path: path.stem)
def test_a_c64_can_show_each_screen_of_high_rollers(path):
    for line, cycle, address, _ in shown(path.read_bytes()):
        left, right = (0, 384) if address == 0xD020 and 16 <= line < 288 else (32, 352)
        assert not left < column(cycle) < right, f"${address:X} on line {line}, cycle {cycle}"


@pytest.mark.parametrize("path", RECORDED_FRAMES[::3], ids=lambda path: path.stem)
def test_a_still_screen_needs_no_writes(path):
    recording = recorded_frame(path)
    still = Still()
    still.bank, still.colours = recording["bank"], recording["colour_ram"]
    still.registers = recording["registers"]
    assert shown(dump_of(still.band())) == []


@pytest.mark.slow
@pytest.mark.parametrize("ntsc", [False, True])
@pytest.mark.parametrize("seed", [*range(1, 9), 13])
def test_modes_scrolling_open_borders_banks_and_reused_sprites(seed, ntsc):
    assert shown(demo_frame(seed, ntsc).dump())


def test_it_starts_from_a_basic_that_is_not_ours():
    program = program_for(dump := read_dump(HIGH_ROLLERS[0].read_bytes()))
    computer = tick(Computer(program.data, roms=open_roms()), 60)
    assert (computer.frame().indices() == dump.indices()).all()


def eight_sprites(y):
    still = Still()
    for number in range(8):
        still.sprite(number, 30 + 30 * number, y)
    return still


def multiplexed():
    """Five rows of eight sprites, each with its own shapes and colours."""
    still, bands = eight_sprites(60), []
    for row, y in enumerate(range(60, 220, 36)):
        for number in range(8):
            still.sprite(number, 30 + 36 * number + row, y)
            still.bank[POINTERS + number] = shape = 0x90 + 8 * row + number
            still.bank[64 * shape : 64 * shape + 63] = bytes([shape]) * 63
            still.registers[vic.SPRITE_COLOUR + number] = (row + number) % 5 + 1
        bands.append(still.band(y - 2 if row else 0))
    return dump_of(*bands)


def test_forty_sprites_from_eight():
    assert len(shown(multiplexed())) > 100


def colour_on_every_line():
    still, bands = Still(), []
    for line in range(312):
        still.registers[vic.BORDER : vic.BORDER + 2] = line % 16, (line + 5) % 16
        bands.append(still.band(line))
    return dump_of(*bands)


def test_a_colour_on_every_line():
    assert len(shown(colour_on_every_line())) >= 272 + 200


def bad_line_on_every_line():
    still, bands = Still().put(0, 0, "the same row of glyphs, line after line"), []
    for line in (0, *range(52, 200)):
        still.registers[vic.CONTROL_1] = 0x18 | (line or 3) & 7
        bands.append(still.band(line))
    return dump_of(*bands)


def test_a_bad_line_on_every_line():
    assert len(shown(bad_line_on_every_line())) >= 148


def test_a_sprite_that_is_still_running_does_not_start_again_and_steals_no_more():
    still = Still().sprite(1, 100, 252)
    still.registers[vic.SPRITE_TALL] = 2
    top = still.band()
    still.sprite(1, 100, 30).registers[vic.BORDER] = 2
    assert shown(dump_of(top, still.band(269)))


def split(still, line, registers):
    top = still.band()
    for register in registers:
        still.registers[register] ^= 1
    return dump_of(top, still.band(line))


def test_the_one_cycle_between_eight_sprites_and_a_bad_line_is_enough_for_one_write():
    writes = shown(split(eight_sprites(100), 107, [vic.BORDER]))
    assert (107, 11, 0xD020, 15) in writes


def test_a_split_that_no_c64_has_time_for_is_refused_with_its_cause():
    dump = read_dump(split(eight_sprites(100), 107, [vic.BORDER, vic.BACKGROUND]), "a.txt")
    with pytest.raises(
        C64Error, match=r"a.txt: .* line 107 needs \$D020, \$D021 .*sprites and a bad"
    ):
        program_for(dump)


def test_the_same_split_is_shown_where_there_are_no_sprites():
    assert len(shown(split(eight_sprites(160), 107, [vic.BORDER, vic.BACKGROUND]))) == 4


def test_memory_that_changes_more_than_two_banks_can_hide_is_refused():
    still, bands = Still(), []
    still.bank[0x400:0x7E8] = np.arange(1000, dtype=np.uint8).tobytes()
    for line in range(0, 250, 8):
        still.bank[0x1800:0x2000] = np.random.default_rng(line).bytes(0x800)
        bands.append(still.band(line))
    with pytest.raises(C64Error, match="bytes change in each frame"):
        program_for(read_dump(dump_of(*bands)))


@pytest.mark.parametrize(("ntsc", "needed"), [(False, "A PAL C64"), (True, "AN NTSC C64")])
def test_on_the_other_standard_it_says_so(ntsc, needed):
    program = program_for(read_dump(demo_frame(2, ntsc).dump()))
    assert (
        f"THIS SCREEN NEEDS {needed}"
        in tick(Computer(program.data, ntsc=not ntsc), 5).frame().text()
    )
