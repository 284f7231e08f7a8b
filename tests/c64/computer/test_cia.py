import pytest
from hypothesis import given
from hypothesis import strategies as st

from c64.computer.cia import Cia
from c64.computer.clock import NEVER
from c64.vic import registers as vic
from tests.c64.computer.bench import peek, run, tick, word

A_LOW, A_HIGH, B_LOW, B_HIGH, TENTHS, SECONDS, MINUTES, HOURS = range(4, 12)
INTERRUPTS, CONTROL_A, CONTROL_B = 13, 14, 15


def cia(standard=vic.PAL):
    return Cia(standard, lambda a, b, _: (a, b))


def write(chip, *pairs, now=0):
    for register, value in pairs:
        chip.write(register, value, now)
    return chip


@given(
    st.integers(0, 30),
    st.integers(1, 5),
    st.sampled_from([0x01, 0x09, 0x11]),
    st.sampled_from([0x01, 0x09, 0x41, 0x49, 0x21]),
    st.integers(2, 300),
)
def test_a_leap_in_time_is_the_same_as_every_cycle(latch_a, latch_b, control_a, control_b, cycles):
    leaping, stepping = chips = cia(), cia()
    for chip in chips:
        write(chip, (A_LOW, latch_a), (A_HIGH, 0), (B_LOW, latch_b), (B_HIGH, 0))
        write(chip, (CONTROL_A, control_a), (CONTROL_B, control_b), (INTERRUPTS, 0x82))
    plans = {leaping.next_event}
    for now in range(1, cycles + 1):
        stepping.advance(now)
        if not stepping.interrupting:
            plans.add(stepping.next_event)
        assert stepping.interrupting == (now >= leaping.next_event)
    assert len(plans) == 1
    for register in (A_LOW, B_LOW, CONTROL_A, CONTROL_B, INTERRUPTS):
        assert leaping.read(register, cycles) == stepping.read(register, cycles)


START = "lda #$01 | sta $DC0E"
CASCADE = f"lda #$41 | sta $DC0F | {START}"
RUNNING = f"{START} | lda #{{}} | nop | nop | sta $DC0E"
# The two latches, what starts them, and what reads them; then what VICE 3.7.1's x64sc read after
# a pause of 2 cycles, of 3, and so on.
MEASURED = [
    (8, 9, START, "lda $DC04", "04 03 02 01 08 08 07 06 05"),
    (8, 9, "lda #$11 | sta $DC0E", "lda $DC04", "05 04 03 02 01 08 08 07 06"),
    (8, 9, "lda #$09 | sta $DC0E", "lda $DC04", "04 03 02 01 08 08 08 08 08"),
    (8, 9, "lda #$09 | sta $DC0E", "lda $DC0E", "09 09 09 09 08 08"),
    (8, 9, START, "lda $DC0D", "00 00 00 00 01 01"),
    (8, 8, "lda #$01 | sta $DC0F", "lda $DC0D", "00 00 00 00 02 02"),
    (80, 9, START, "stx $DC0E | nop | lda $DC04", "4a 49 48"),
    (80, 9, "lda #$11 | sta $DC0E", "stx $DC0E | nop | lda $DC04", "4b 4a 49"),
    (80, 9, RUNNING.format("$11"), "lda $DC04", "4d 4c 4b"),
    (80, 9, RUNNING.format("$01"), "lda $DC04", "42 41 40"),
    (6, 2, CASCADE, "lda $DC06", "02" * 4 + "01" * 7 + "00" * 6 + "02" * 8 + "01"),
    (3, 1, CASCADE, "lda $DC0D", "01 01 01 01 03 03"),
    (0, 200, CASCADE, "lda $DC06", "c5 c4 c3"),
    (1, 200, CASCADE, "lda $DC06", "c7 c6 c6 c5 c5"),
]


def after_setting(latch_a, latch_b, trials):
    """The accumulator after each trial, with the display off so that no cycle is stolen."""
    source = "sei | lda #$7F | sta $DC0D | lda #0 | sta $D011 | lda #$35 | sta $01"
    for number, trial in enumerate(trials):
        source += f"""
            ldx #0 | stx $DC0E | stx $DC0F | bit $DC0D
            lda #{latch_a} | sta $DC04 | stx $DC05 | lda #{latch_b} | sta $DC06 | stx $DC07
            {trial} | sta $C000 + {number}"""
    return bytes(peek(run(source), count=len(trials)))


@pytest.mark.parametrize(("latch_a", "latch_b", "start", "read", "measured"), MEASURED)
def test_timers_match_vice_to_the_cycle(latch_a, latch_b, start, read, measured):
    expected = bytes.fromhex(measured)
    pauses = ["bit $02 | " * (n % 2) + "nop | " * (n // 2 - n % 2) for n in range(2, 40)]
    trials = [f"{start} | {pause}{read}" for pause in pauses[: len(expected)]]
    assert after_setting(latch_a, latch_b, trials) == expected


def test_a_timer_interrupts_after_as_many_instructions_as_on_vice():
    trials = [
        f"""lda #{latch} | sta $DC04 | stx $DC05 | lda #<:+ | sta $FFFE | lda #>:+ | sta $FFFF
        lda #$81 | sta $DC0D | cli | lda #$09 | sta $DC0E | {"inx | " * 12} : txa"""
        for latch in range(1, 10)
    ]
    assert list(after_setting(0, 0, trials)) == [2, 3, 3, 4, 4, 5, 5, 6, 6]


def test_reading_clears_an_interrupt_and_enabling_raises_one_that_waits():
    chip = write(cia(), (A_LOW, 5), (A_HIGH, 0), (CONTROL_A, 0x09))
    assert chip.next_event == NEVER
    write(chip, (INTERRUPTS, 0x81), now=100)
    assert chip.interrupting
    assert [chip.read(INTERRUPTS, 101), chip.read(INTERRUPTS, 102)] == [0x81, 0]
    assert not chip.interrupting


def test_the_clock_passes_noon_holds_while_read_and_rings():
    chip = write(cia(), (CONTROL_A, 0x80), (CONTROL_B, 0x80), (INTERRUPTS, 0x84))
    write(chip, (HOURS, 0x92), (MINUTES, 0), (SECONDS, 0x01), (TENTHS, 0), (CONTROL_B, 0))
    write(chip, (HOURS, 0x11), (MINUTES, 0x59), (SECONDS, 0x59), (TENTHS, 0))
    second = vic.PAL.clock + 100
    assert (chip.read(HOURS, second), chip.interrupting) == (0x92, False)
    assert [chip.read(part, 3 * second) for part in (SECONDS, TENTHS, SECONDS)] == [0, 0, 2]
    assert chip.interrupting


def test_a_clock_set_for_sixty_hertz_runs_slow_on_fifty():
    for standard, seconds in ((vic.PAL, 0x10), (vic.NTSC, 0x12)):
        chip = write(cia(standard), (TENTHS, 0))
        assert chip.read(SECONDS, 12 * standard.clock + 1000) == seconds


def test_the_second_cia_raises_one_nmi_until_it_is_read():
    source = """
        sei | lda #<nmi | sta $0318 | lda #>nmi | sta $0319
        lda #<999 | sta $DD04 | lda #>999 | sta $DD05
        lda #$81 | sta $DD0D | lda #$11 | sta $DD0E | jmp done
        nmi: inc $C000 | bne :+ | inc $C001
        : {} | rti
    """
    assert peek(run(source.format("nop"))) == [1]
    computer = run(source.format("bit $DD0D"))
    before = word(computer)
    assert word(tick(computer, 50)) - before in (982, 983)  # 50 frames are 982,800 cycles
