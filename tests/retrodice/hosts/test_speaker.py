import numpy as np
import pytest

from retrodice.hosts.speaker import SampleQueue, Sid

PAL_CLOCK = 985_248


def test_sid_writes_give_the_pitch_that_the_data_sheet_predicts():
    step = round(440 * 2**24 / PAL_CLOCK)
    registers = {24: 15, 0: step & 255, 1: step >> 8, 5: 0, 6: 0xF0, 4: 0x11}
    writes = np.array([(10 * n, *write) for n, write in enumerate(registers.items())])
    sid = Sid(PAL_CLOCK, 50)
    frames = [sid.synthesise(writes)] + [sid.synthesise(writes[:0]) for _ in range(49)]
    second = np.concatenate(frames)[:, 0].astype(float)
    assert len(second) == pytest.approx(48_000, abs=100)
    spectrum = np.abs(np.fft.rfft(second - second.mean(), 48_000))
    assert np.argmax(spectrum[30:]) + 30 == pytest.approx(440, abs=2)


def test_the_queue_waits_for_a_cushion_and_never_lags_far():
    queue = SampleQueue()
    queue.put(b"\1" * 3840)
    assert queue.take(2048) == bytes(2048)
    queue.put(b"\1" * 7680)
    assert queue.take(2048) == b"\1" * 2048
    queue.put(b"\2" * 192_000)
    assert queue.take(2048) == b"\2" * 2048
