from hypothesis import given
from hypothesis import strategies as st

from c64 import vic
from c64.computer.cia import Cia
from c64.computer.clock import NEVER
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
    st.integers(1, 30),
    st.integers(1, 5),
    st.sampled_from([0x01, 0x09]),
    st.sampled_from([0x01, 0x09, 0x41, 0x49, 0x21]),
    st.integers(1, 300),
)
def test_timers_agree_with_counting_every_cycle(latch_a, latch_b, control_a, control_b, cycles):
    chip = write(cia(), (A_LOW, latch_a), (A_HIGH, 0), (B_LOW, latch_b), (B_HIGH, 0))
    write(chip, (CONTROL_A, control_a), (CONTROL_B, control_b), (INTERRUPTS, 0x82))
    planned = chip.next_event
    counters, running, flags, first = [latch_a, latch_b], [True, True], 0, None
    for now in range(1, cycles + 1):
        ran_out = False
        for n, (latch, control) in enumerate([(latch_a, control_a), (latch_b, control_b)]):
            pulse = ran_out if control & 0x40 else not control & 0x20
            ran_out = running[n] and pulse and counters[n] == 0
            if ran_out:
                counters[n], running[n], flags = latch, not control & 0x08, flags | 1 << n
                first = first or (now if n else None)
            elif running[n] and pulse:
                counters[n] -= 1
    assert [chip.read(A_LOW, cycles), chip.read(B_LOW, cycles)] == counters
    assert chip.read(INTERRUPTS, cycles) == flags | (0x80 if first else 0)
    assert planned == first if first else planned > cycles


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
