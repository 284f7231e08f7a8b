"""The serial bus's three wires, on port A of the second CIA.

No drive listens on them, as drive 8 is served at the KERNAL's calls. They are here to notice a
program that works them itself and is left waiting for an answer.
"""

_ATTENTION_OUT, _CLOCK_OUT, _DATA_OUT, _CLOCK_IN, _DATA_IN = 0x08, 0x10, 0x20, 0x40, 0x80
_BUSY_FRAME = 100  # accesses
_PATIENCE = 25  # frames


class SerialLines:
    def __init__(self) -> None:
        self._pulled = 0
        self._accesses = 0
        self._busy_frames = 0

    def levels(self, port_a: int, port_b: int, _now: int) -> tuple[int, int]:
        self._accesses += 1
        clock = 0 if port_a & _CLOCK_OUT else _CLOCK_IN
        # A 1541 answers attention by pulling data, with no help from its processor.
        data = 0 if port_a & (_DATA_OUT | _ATTENTION_OUT) else _DATA_IN
        return port_a & ~(_CLOCK_IN | _DATA_IN) | clock | data, port_b

    def drive(self, port_a: int) -> None:
        """A write that moves no wire only picks a video bank, and excuses the read before it."""
        pulled = port_a & (_ATTENTION_OUT | _CLOCK_OUT | _DATA_OUT)
        if pulled == self._pulled:
            self._accesses -= 1
        self._pulled = pulled

    def is_stuck(self) -> bool:
        """To be asked once a frame."""
        self._busy_frames = self._busy_frames + 1 if self._accesses >= _BUSY_FRAME else 0
        self._accesses = 0
        return self._busy_frames >= _PATIENCE
