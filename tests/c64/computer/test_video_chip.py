"""Timing is measured as on a C64: by a program, with a CIA's timer or the raster counter."""

from unittest.mock import Mock

import numpy as np
import pytest

from c64.computer import Computer
from c64.computer.cpu import Mos6510
from c64.vic import raster
from c64.vic import registers as vic
from tests.c64.computer.bench import HERE, RESULTS, c_program, peek, press, program, run, tick, word

ONLY_RASTER = """
    sei | lda #$7F | sta $DC0D | bit $DC0D | lda #$35 | sta $01
    lda #<irq | sta $FFFE | lda #>irq | sta $FFFF
    lda #$1B | sta $D011 | lda #1 | sta $D01A
"""
TWO_SPRITES = """
    ldx #62 | lda #$FF
    : sta $0340,x | dex | bpl :-
    lda #13 | sta $07F8 | sta $07F9
    lda #100 | sta $D000 | sta $D001 | lda #110 | sta $D002 | sta $D003
"""


def free_cycles(setup, ntsc):
    """Cycles that the processor gets in a frame, from a loop of 256 * 5 + 8 cycles a round."""
    computer = run(f"sei | {setup} | loop: dex | bne loop | inc $C000 | jmp loop", ntsc=ntsc)

    def spent():
        return peek(computer)[0] * 1288 + -computer.board.cpu.x % 256 * 5

    before = spent()
    tick(computer, 10)
    return (spent() - before) / 10


@pytest.mark.parametrize(("ntsc", "whole"), [(False, 312 * 63), (True, 263 * 65)])
@pytest.mark.parametrize(
    ("setup", "stolen"),
    [
        ("lda #$0B | sta $D011", 0),
        ("nop", 25 * 43),
        ("lda #100 | sta $D001 | lda #1 | sta $D015", 25 * 43 + 21 * 5),
        ("lda #100 | sta $D001 | sta $D003 | lda #3 | sta $D015 | sta $D017", 25 * 43 + 42 * 7),
        ("ldx #15 | lda #99 | : sta $D000,x | dex | bpl :- | stx $D015", 25 * 43 + 21 * 19),
        ("lda #3 | sta $D001 | lda #1 | sta $D015", None),
    ],
)
def test_bad_lines_and_sprites_steal_cycles(setup, stolen, ntsc, whole):
    if stolen is None:  # Y matches lines 3 and 259, and on NTSC the second overlaps the first
        stolen = 25 * 43 + (21 if ntsc else 42) * 5
    assert free_cycles(setup, ntsc) == pytest.approx(whole - stolen, abs=1.5)


@pytest.mark.parametrize("acknowledge", ["asl $D019", "inc $D019", "dec $D019", "lsr $D019"])
def test_a_raster_interrupt_comes_once_a_frame_on_its_line(acknowledge):
    computer = run(f"""{ONLY_RASTER}
        lda #200 | sta $D012 | lda #$FF | sta $D019 | cli | jmp done
        irq: lda $D012 | sta $C001 | lda $D019 | sta $C002 | inc $C000 | {acknowledge} | rti
    """)
    count = peek(computer)[0]
    assert peek(tick(computer, 7), count=3) == [count + 7, 200, 0xF1]


def test_the_raster_compare_has_nine_bits():
    computer = run(f"""{ONLY_RASTER}
        lda #$9B | sta $D011 | lda #20 | sta $D012 | asl $D019 | cli | jmp done
        irq: lda $D011 | sta $C000 | lda $D012 | sta $C001 | asl $D019 | rti
    """)
    assert peek(computer, count=2) == [0x9B, 20]


def test_line_0_interrupts_a_cycle_later_in_its_line_than_any_other():
    chip = run("sei").board.video
    for line, cycle in ((0, 1), (1, 0)):
        now = chip.next_event - 1
        chip.write(vic.CONTROL_1, 0x1B, now)
        chip.write(vic.RASTER, line, now)
        chip.write(vic.IRQ_ENABLE, 1, now)
        chip.write(vic.IRQ_STATUS, 1, now)
        while not chip.interrupting:
            now = chip.next_event
            chip.handle_event()
        assert divmod(now % (312 * 63), 63) == (line, cycle)


def test_an_interrupt_slips_in_between_cli_and_sei():
    computer = run(f"""{ONLY_RASTER}
        loop: cli | sei | jmp loop
        irq: pla | sta $C000 | pha | asl $D019 | rti
    """)
    assert peek(computer)[0] & 0x04


def test_the_border_changes_colour_on_the_line_of_the_write():
    computer = run("""
        sei
        loop: lda #20 | : cmp $D012 | bne :-
        bit $D011 | bmi loop
        lda #2 | sta $D020
        lda #40 | : cmp $D012 | bne :-
        lda #5 | sta $D020 | jmp loop
    """)
    assert np.flatnonzero(computer.frame().indices()[:, 0] == 2).tolist() == list(
        range(20 - 16, 40 - 16)
    )


def test_collisions_gather_until_read_with_no_frame_drawn():
    computer = run(
        f"""{TWO_SPRITES}
        lda #$A0 | sta $0400 + 6 * 40 + 9 | lda #3 | sta $D015
        lda $A2 | clc | adc #3 | : cmp $A2 | bne :-
        lda #0 | sta $D015
        lda $A2 | clc | adc #3 | : cmp $A2 | bne :-
        lda $D01E | sta $C000 | lda $D01F | sta $C001 | lda $D01E | ora $D01F | sta $C002
        """,
        frames=10,
    )
    assert peek(computer, count=3) == [0x03, 0x01, 0x00]


def test_a_collision_interrupts_on_its_first_line():
    computer = run(f"""{ONLY_RASTER} {TWO_SPRITES}
        lda #3 | sta $D015 | lda #4 | sta $D01A | cli | jmp done
        irq: lda $D012 | sta $C000 | inc $C001 | lda #4 | sta $D019 | rti
    """)
    assert peek(computer, count=2) == [111, 1]  # only once, as $D01E stays full


def test_asking_after_every_move_works_out_few_frames_and_misses_nothing(monkeypatch):
    computer = run(
        f"""{TWO_SPRITES}
        lda #3 | sta $D015
        : lda $D000 | eor #1 | sta $D000 | lda $D01E | ora $C000 | sta $C000 | jmp :-
    """,
        frames=1,
    )
    worked_out = Mock(wraps=raster.collisions_by_line)
    monkeypatch.setattr(raster, "collisions_by_line", worked_out)
    computer.board.memory[RESULTS] = 0
    assert peek(tick(computer, 1)) == [0x03]
    assert worked_out.call_count <= 24 + 312 // 32 + 1


def test_each_use_of_a_multiplexed_sprite_has_its_own_collisions():
    """Two sprites are used eight times down the frame, and touch every other time."""
    computer = run(f"""sei | {TWO_SPRITES}
        lda #3 | sta $D015 | lda #$0B | sta $D011
        frame: ldx #0 | lda #20 | : cmp $D012 | bne :- | bit $D011 | bmi frame
        zone: clc | adc #4 | sta $D001 | sta $D003 | tay
        lda $D002 | eor #$80 | sta $D002
        tya | adc #24 | : cmp $D012 | bne :-
        pha | lda $D01E | sta $C000,x | pla | inx | cpx #8 | bne zone | beq frame
    """)
    assert peek(computer, count=8) == [0, 3] * 4


def test_rows_are_shown_as_the_beam_met_them():
    """The cell is a letter only while the beam is in the lower part of the window."""
    computer = run("""
        sei
        loop: lda #150 | : cmp $D012 | bne :-
        lda #1 | sta $0400 | sta $0400 + 24 * 40
        lda #252 | : cmp $D012 | bne :-
        lda #32 | sta $0400 | sta $0400 + 24 * 40 | jmp loop
    """)
    assert (computer.frame().text()[0], computer.frame().text()[24 * 41]) == (" ", "A")


@pytest.mark.parametrize("ntsc", [False, True])
def test_the_kernal_knows_the_standard_and_keeps_sixty_jiffies_a_second(ntsc):
    computer = run("nop", ntsc=ntsc)
    before = int.from_bytes(peek(computer, 0xA0, 3))
    tick(computer, round(5 * computer.frame_rate))
    assert int.from_bytes(peek(computer, 0xA0, 3)) - before in (299, 300, 301)
    assert peek(computer, 0x02A6) == [not ntsc]


@pytest.mark.parametrize(
    "build",
    [
        lambda: (HERE / "recordings" / "raster_splits.prg").read_bytes(),
        lambda: c_program("greet"),
        lambda: program("loop: jsr $FFE4 | beq loop | jsr $FFD2 | jmp loop"),
        lambda: program("loop: sei | nop | nop | cli | nop | jmp loop"),
        lambda: program("loop: lda $D012 | bne loop | inc $C000 | jmp loop"),
    ],
)
def test_skipping_idle_loops_changes_nothing(build, monkeypatch):
    def history():
        computer = Computer(build())
        cpu = computer.board.cpu
        for key in "abcdef":
            press(computer, key)
            yield repr(cpu), cpu.processorCycles, bytes(cpu.memory.visible), word(computer)

    skipping = list(history())
    monkeypatch.setattr(Mos6510, "_search_for_idle_loop", lambda _: None)
    assert skipping == list(history())
