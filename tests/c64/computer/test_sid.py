import itertools

from c64.computer.sid import Sid
from tests.c64.computer.bench import peek, run

OSCILLATOR, ENVELOPE = 27, 28


def voice_3(control, *others):
    sid = Sid(seed=0)
    for register, value in [(15, 0x01), (17, 0x04), *others, (18, control)]:
        sid.write(register, value, 0)
    return sid


def test_writes_are_stamped_with_their_cycle_in_the_frame():
    computer = run("""
        sei
        loop: lda #30 | : cmp $D012 | bne :-
        bit $D011 | bmi loop
        lda #9 | sta $D418 | stx $D420 | stx $D419
        : cmp $D012 | bne :-
        jmp loop
    """)
    (first, *volume), (second, register, _) = computer.audio().rows.tolist()
    assert (first // 63, volume, second - first, register) == (30, [24, 9], 4, 0)


def test_oscillator_3_gives_its_waveforms():
    quarters = [0x2000, 0x6000, 0xA000, 0xE000]  # cycles, at 65,536 to a period
    for control, values in {
        0x20: [0x20, 0x60, 0xA0, 0xE0],
        0x10: [0x40, 0xC0, 0xBF, 0x3F],
        0x40: [0x00, 0xFF, 0xFF, 0xFF],
        0x28: [0, 0, 0, 0],
    }.items():
        sid = voice_3(control)
        assert [sid.read(OSCILLATOR, now) for now in quarters] == values


def test_envelope_3_rises_rests_and_dies():
    sid = voice_3(0x21, (19, 0x00), (20, 0x80))
    assert [sid.read(ENVELOPE, now) for now in (900, 255 * 9, 50_000)] == [100, 255, 0x88]
    sid.write(18, 0x20, 50_000)
    assert sid.read(ENVELOPE, 60_000) == 0


def test_noise_follows_the_seed():
    source = """
        lda #$FF | sta $D40E | sta $D40F | lda #$80 | sta $D412 | ldx #0
        : lda $D41B | sta $C000,x | nop | nop | inx | bne :-
    """
    first, again, other = (peek(run(source, seed=seed), count=256) for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) > 128
    assert sum(a == b for a, b in itertools.pairwise(first)) < 10
