"""Skipping what an idle program does must change nothing but the time that it takes here."""

import pytest

from c64.computer import Computer, cpu
from tests.c64.computer.bench import press, program, tick

GET_KEY = "key: jsr $FFE4 | beq key | sta $0400 | lda $DC04 | sta $0401 | jmp key"
RASTER = """
    sei | lda #$7F | sta $DC0D | lda #<irq | sta $0314 | lda #>irq | sta $0315
    lda #$1B | sta $D011 | lda #100 | sta $D012 | lda #1 | sta $D01A | cli | jmp done
    irq: inc $D019 | lda $DC04 | sta $0400 | inc $D020 | jmp $EA31
"""
SPRITES = "ldx #15 | : txa | asl | asl | asl | sta $D000,x | dex | bpl :- | stx $D015 | "
WAITS = {
    "for a key": GET_KEY,
    "under sprites": SPRITES + GET_KEY,
    "at the cursor": "line: jsr $FFCF | jmp line",
    "for the clock": "wait: lda #50 | : cmp $A2 | bne :- | inc $0400 | lsr $A2 | jmp wait",
    "for fire": "wait: lda $DC00 | and #16 | bne wait | inc $0400 | jmp wait",
    "for space": ": lda #$7F | sta $DC00 | lda $DC01 | and #16 | bne :- | inc $0400 | jmp :-",
    "on another row": "wait: lda #$FD | sta $DC00 | lda $DC01 | jmp wait",
    "for its raster interrupt": SPRITES + RASTER,
    "with a routine that reads the clock": """
        sei | lda #<irq | sta $0314 | lda #>irq | sta $0315 | cli | jmp done
        irq: lda $A2 | cmp #60 | bne :+ | inc $0400 | : jmp $EA31
    """,
}


def story(source, **options):
    computer, states = Computer(source, **options), []
    for frames, key in [(12, "a"), (9, "kp0"), (14, "space"), (5, "b")]:
        for _ in range(frames):
            board = tick(computer, 1).board
            ram = bytearray(board.memory.visible)
            del ram[0x100 : 0x101 + board.cpu.sp]
            registers = [getattr(board.cpu, name) for name in ("pc", "a", "x", "y", "p", "sp")]
            states.append(
                (board.cpu.processorCycles, registers, hash(bytes(ram)), computer.frame().text())
            )
        press(computer, key)
    return states


@pytest.mark.slow
@pytest.mark.parametrize("name", WAITS)
def test_skipping_changes_no_cycle(name, roms, monkeypatch):
    options = {"roms": roms, "ntsc": len(name) % 2 == 1}
    clock = 35 if "clock" in name else 235  # so that it comes to the wanted time, or carries
    source = program(f"lda #{clock} | sta $A2 | {WAITS[name]}")
    skipping = story(source, **options)
    monkeypatch.setattr(cpu, "_LONGEST_IDLE_LOOP", 0)
    assert skipping == story(source, **options)


def test_a_program_that_waits_for_a_key_keeps_its_frame_and_few_interrupts_are_run(roms):
    computer = tick(Computer(program(GET_KEY), roms=roms), 30)
    frame, ram, interrupts = computer.frame(), computer.board.memory.visible, []
    take_interrupt, clock = computer.board.cpu.irq, int.from_bytes(ram[0xA0:0xA3])
    computer.board.cpu.irq = lambda: interrupts.append(take_interrupt())
    assert tick(computer, 500).frame() is frame
    assert int.from_bytes(ram[0xA0:0xA3]) - clock in (598, 599)
    assert len(interrupts) < 90


@pytest.mark.parametrize(
    ("address", "shows"),
    [
        (0x0400, True),
        (0x07F8, True),
        (0x0340, True),
        (0x3FFF, True),
        (0x0380, False),
        (0xA0, False),
    ],
)
def test_the_frame_is_new_only_if_what_the_chip_reads_has_changed(address, shows):
    computer = tick(Computer(program("lda #13 | sta $07F8 | lda #1 | sta $D015")), 5)
    frame = computer.frame()
    computer.board.memory[address] ^= 1
    assert (tick(computer, 1).frame() is not frame) == shows
