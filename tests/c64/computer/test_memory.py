import pytest

from c64.computer import Computer
from c64.computer.memory import Memory
from c64.roms import Roms
from tests.c64.computer.bench import peek, program, run, tick

RAM, BASIC, KERNAL, CHARACTERS, CHIPS = 1, 2, 3, 4, 5


def marked_memory():
    memory = Memory(Roms(bytes([KERNAL]) * 8192, bytes([BASIC]) * 8192, bytes([CHARACTERS]) * 4096))
    memory.read_chip, memory.write_chip = lambda _: CHIPS, lambda *_: None
    memory[0] = 0x2F
    for address in (0xA000, 0xD000, 0xE000, 0x1000, 0x5000, 0x9000):
        memory[address] = RAM
    return memory


@pytest.mark.parametrize(
    ("port", "seen"),
    list(
        enumerate(
            [
                (RAM, RAM, RAM),
                (RAM, CHARACTERS, RAM),
                (RAM, CHARACTERS, KERNAL),
                (BASIC, CHARACTERS, KERNAL),
                (RAM, RAM, RAM),
                (RAM, CHIPS, RAM),
                (RAM, CHIPS, KERNAL),
                (BASIC, CHIPS, KERNAL),
            ]
        )
    ),
)
def test_the_port_picks_what_is_read_and_writes_fall_through_to_ram(port, seen):
    memory = marked_memory()
    memory[1] = 0x30 | port
    addresses = (0xA000, 0xD000, 0xE000)
    assert tuple(memory[address] for address in addresses) == seen
    for address in addresses:
        memory[address] = 9
    memory[1] = 0x30
    assert [memory[address] for address in addresses] == [9, RAM if CHIPS in seen else 9, 9]


def test_port_bits_that_are_inputs_read_high():
    memory = marked_memory()
    memory[0] = 0x00
    assert (memory[1], memory[0xA000]) == (0x17, BASIC)


def test_the_video_chip_sees_ram_under_rom_and_characters_in_two_banks():
    memory = marked_memory()
    memory[1] = 0x37
    assert [memory.video_bank(n)[0x1000] for n in range(4)] == [CHARACTERS, RAM, CHARACTERS, RAM]
    assert memory.video_bank(2)[0x2000] == memory.video_bank(3)[0x2000] == RAM


def test_registers_are_mirrored_and_unused_bits_read_high():
    computer = run("""
        lda #$02 | sta $D3E0 | lda $D020 | sta $C000
        lda #$5A | sta $DCF3 | lda $DC03 | sta $C001
        lda #$F7 | sta $D800 | lda $D800 | sta $C002
        lda $D02F | sta $C003 | lda $D018 | sta $C004 | lda $D016 | sta $C005
    """)
    assert peek(computer, count=6) == [0xF2, 0x5A, 0x07, 0xFF, 0x15, 0xC8]


def test_the_ports_floating_bits_keep_their_level_and_the_top_two_lose_it():
    computer = run("lda #$FF | sta 0 | sta 1 | lda #0 | sta 0", 16)
    assert peek(computer, 1) == [0xDF]
    assert peek(tick(computer, 4), 1) == [0x1F]


def test_ram_powers_on_as_in_vices_snapshots():
    computer = Computer(program("rts"))
    assert bytes(peek(computer, 0x3FF8, 16)).hex() == "0000ffffffff0000ffff00000000ffff"
    assert peek(computer, 0x8000, 8) == peek(computer, 0x3FF8, 8)


@pytest.mark.parametrize(
    ("access", "reads"),
    [
        ("ldx #0 | sta $DD0D,x", True),
        ("ldx #$0E | lda $DDFF,x", True),
        ("ldy #$0E | cmp ($FB),y", True),
        ("ldy #$0E | sta ($FB),y", True),
        ("ldx #$0E | inc $DDFF,x", True),
        ("lda #0 | sta $DD0D", False),
        ("ldx #$0C | lda $DD00,x", False),
        ("ldx #$0D | lda $DDFF,x", False),
    ],
)
def test_an_indexed_access_first_reads_the_uncarried_address(access, reads):
    computer = run(f"""
        lda #$FF | sta $FB | lda #$DD | sta $FC
        lda #9 | sta $DD04 | lda #0 | sta $DD05 | lda #$19 | sta $DD0E | ldx #20 | : dex | bne :-
        lda #0 | {access} | lda $DD0D | sta $C000
    """)
    assert peek(computer) == [0 if reads else 1]


def test_code_runs_in_the_chips_registers():
    computer = run("""
        ldx #5 | : lda code,x | sta $D000,x | dex | bpl :- | jsr $D000 | inc $C001 | jmp done
        code: lda #42 | sta $C000 | rts
    """)
    assert peek(computer, count=2) == [42, 1]
