import random
from pathlib import Path

import numpy as np
import pytest

import amiga
from amiga.chips.blitter import DESC, EFE, FCI, IFE, USEA, USEB, USEC, USED, A, size_word

COPY = USEA | USED | A


def memory(*words):
    return np.array(words, ">u2").view(np.uint8)


def words_of(chip):
    return chip.view(">u2").tolist()


def bit_by_bit(chip, registers):
    """The manual's account, one bit at a time, sharing nothing with the module."""
    con0, con1, size = registers["bltcon0"], registers["bltcon1"], registers["bltsize"]
    width, way = size & 63, -1 if con1 & DESC else 1
    order = range(16) if con1 & DESC else range(15, -1, -1)
    cells = words_of(chip)
    at = {channel: registers[f"blt{channel}pt"] // 2 for channel in "abcd"}
    pipes = {"a": [0] * (con0 >> 12), "b": [0] * (con1 >> 12), "c": []}
    late = {}
    for _ in range(size >> 6):
        carry = bool(con1 & FCI)
        for column in range(width):
            source = {}
            for channel, enable in (("a", USEA), ("b", USEB), ("c", USEC)):
                word = cells[at[channel] % len(cells)]
                if not con0 & enable:
                    word = registers[f"blt{channel}dat"]
                    if channel == "b":
                        pipes["b"] = [0] * (con1 >> 12)
                if channel == "a":
                    word &= registers["bltafwm"] if column == 0 else 0xFFFF
                    word &= registers["bltalwm"] if column == width - 1 else 0xFFFF
                pipes[channel] += [word >> bit & 1 for bit in order]
                source[channel] = {bit: pipes[channel].pop(0) for bit in order}
            result = 0
            for bit in range(16):
                on = con0 >> (4 * source["a"][bit] + 2 * source["b"][bit] + source["c"][bit]) & 1
                shown = on ^ carry if con1 & EFE else on | carry if con1 & IFE else on
                carry ^= on
                result |= shown << bit
            for place, word in late.items():
                cells[place] = word
            late = {at["d"] % len(cells): result}
            at = {channel: place + way for channel, place in at.items()}
        at = {c: place + way * (registers[f"blt{c}mod"] // 2) for c, place in at.items()}
    for place, word in late.items():
        cells[place] = word
    return cells


def random_registers(choose, minterm, room):
    shared_modulo = choose.randrange(0, 8)
    registers = {
        "bltcon0": choose.getrandbits(16) & 0xFE00 | USED | minterm,
        "bltcon1": choose.getrandbits(4) << 12
        | choose.choice([0, 0, 0x1C]) & choose.getrandbits(5),
        "bltsize": size_word(choose.randint(1, 4), choose.randint(1, 4)),
    }
    registers["bltcon1"] |= choose.choice([0, DESC])
    for name in ("bltafwm", "bltalwm", "bltadat", "bltbdat", "bltcdat"):
        registers[name] = choose.getrandbits(16)
    for channel in "abcd":
        registers[f"blt{channel}pt"] = choose.randrange(*room)
        registers[f"blt{channel}mod"] = choose.choice(
            [shared_modulo] * 3 + [choose.randint(-20, 9)]
        )
    return registers


def test_the_recording_from_an_emulator_matches_byte_for_byte():
    recording = np.load(Path(__file__).with_name("blitter.npz"))
    chip = recording["before"].copy()
    for row in recording["blits"]:
        amiga.blit(chip, **dict(zip(recording["names"], row, strict=True)))
    assert np.array_equal(chip, recording["after"])


@pytest.mark.parametrize(
    "size, room",
    [(2048, (100, 1900)), (256, (120, 136)), (64, (0, 64))],
    ids=["apart", "overlapping", "wrapping"],
)
def test_every_minterm_with_random_registers(size, room):
    choose = random.Random(size)
    for minterm in [*range(256)] * 3:
        chip = np.frombuffer(choose.randbytes(size), np.uint8).copy()
        registers = random_registers(choose, minterm, room)
        expected = bit_by_bit(chip, registers)
        amiga.blit(chip, **registers)
        assert words_of(chip) == expected, registers


@pytest.mark.parametrize(
    "mode, filled",
    [(IFE, 0b00111100_00011000), (EFE, 0b00011100_00001000), (IFE | FCI, 0b11100111_11111111)],
)
def test_fills(mode, filled):
    chip = memory(0b00100100_00011000)
    amiga.blit(chip, bltcon0=COPY, bltcon1=DESC | mode, bltsize=size_word(1, 1))
    assert words_of(chip) == [filled]


@pytest.mark.parametrize("by, expected", [(1, [1, 1, 2, 3, 4, 6]), (2, [1, 2, 1, 2, 1, 2])])
def test_copying_forward_over_the_source_is_safe_by_one_word_only(by, expected):
    chip = memory(1, 2, 3, 4, 5, 6)
    amiga.blit(chip, bltcon0=COPY, bltdpt=2 * by, bltsize=size_word(1, 4))
    assert words_of(chip) == expected


@pytest.mark.parametrize("modulo", [-4, 0xFFFC, np.uint16(0xFFFC), np.int16(-4)])
def test_a_negative_modulo_turns_a_picture_over(modulo):
    chip = memory(1, 2, 3, 0, 0, 0)
    amiga.blit(chip, bltcon0=COPY, bltapt=4, bltamod=modulo, bltdpt=6, bltsize=size_word(3, 1))
    assert words_of(chip) == [1, 2, 3, 3, 2, 1]


def test_size_zero_is_the_largest_blit():
    chip = np.zeros(140_000, np.uint8)
    amiga.blit(chip, bltcon0=USED | 0xFF, bltsize=0)
    assert chip[: 1024 * 128].all()
    assert not chip[1024 * 128 :].any()


def test_nothing_is_written_without_channel_d():
    chip = memory(1, 2)
    amiga.blit(chip, bltcon0=USEA | 0xFF, bltsize=size_word(1, 2))
    assert words_of(chip) == [1, 2]


def test_what_is_not_modelled_is_refused():
    with pytest.raises(amiga.AmigaError, match="line mode"):
        amiga.blit(memory(0), bltcon0=COPY, bltcon1=1, bltsize=0x42)
    with pytest.raises(amiga.AmigaError, match="uint8"):
        amiga.blit(np.zeros(4, np.uint16), bltcon0=COPY, bltsize=0x41)
