import pytest

from c64.computer.memory import Memory
from c64.roms import Roms
from tests.c64.computer.bench import peek, run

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
