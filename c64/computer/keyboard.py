"""The keyboard matrix and the two joysticks, on the ports of the first CIA.

A host can press keys faster than a program looks for them. So presses and releases wait in a
queue, and each is let in as a scan of the matrix begins and then left alone long enough to be seen.

Modelled: scanning in either direction, ghost keys, and joysticks sharing the keyboard's lines.
Not modelled: SHIFT LOCK and paddles.
"""

from collections import deque
from typing import NamedTuple

from c64.computer import keymap, variables
from c64.computer.clock import NEVER
from c64.computer.keymap import Stroke
from c64.computer.memory import Memory
from c64.computer.video_chip import VideoChip
from engine.keys import in_latin

# All in cycles. The KERNAL scans every 16,422 on PAL and every 17,046 on NTSC.
_GAP_BETWEEN_SCANS = 1_000
_HOLD_FOR_KERNAL = 15_000
_HOLD = 17_050
_OVERDUE = 40_000
_FASTER_THAN_FINGERS = 45_000
_PATIENCE_WITH_FULL_BUFFER = 10_000_000


class _Change(NamedTuple):
    position: str
    stroke: Stroke | None
    """None for a release."""
    given: int
    typed_ahead: bool = False


class Keyboard:
    def __init__(self, memory: Memory, video: VideoChip) -> None:
        self.paused = False
        """While true, keys only queue."""
        self.ports_swapped = False
        self._memory, self._video = memory, video
        self._queue: deque[_Change] = deque()
        self._host_keys: dict[str, Stroke] = {}
        self._held: dict[str, Stroke] = {}
        self._closed: list[tuple[int, int]] = []
        self._last_press = self._last_read = self._last_change = -NEVER
        self._scan_opening = (0xFF, 0xFF)
        self._full_since = NEVER
        self._stick_held: set[str] = set()
        self._stick_used: set[str] = set()
        self._stick_lines = [0xFF, 0xFF]
        self._stick_moved = False

    @property
    def is_at_rest(self) -> bool:
        return not self._queue and not self._stick_moved

    def move_stick(self, position: str) -> None:
        self._stick_held.add(position)
        self._stick_used.add(position)

    def key_down(self, key: str, position: str, now: int) -> None:
        if stroke := keymap.STROKES.get(key) or keymap.STROKES.get(in_latin(key, position)):
            self._host_keys[position] = stroke
            ahead = bool(self._queue) or now - self._last_press < _FASTER_THAN_FINGERS
            self._queue.append(_Change(position, stroke, now, ahead))
            self._last_press = now

    def key_up(self, position: str, now: int) -> None:
        self._stick_held.discard(position)
        if self._host_keys.pop(position, None):
            self._queue.append(_Change(position, None, now))

    def begin_frame(self, now: int) -> None:
        """Set the joysticks. A tap that was over before the frame still lasts for it."""
        lines = [0xFF, 0xFF]
        for position in self._stick_held | self._stick_used:
            stick, switches = keymap.JOYSTICKS[position]
            lines[stick ^ self.ports_swapped] &= ~switches
        self._stick_moved, self._stick_lines = lines != self._stick_lines, lines
        self._stick_used.clear()
        self._full_since = min(self._full_since, now) if self._buffer_is_full() else NEVER

    def levels(self, port_a: int, port_b: int, now: int) -> tuple[int, int]:
        if now - self._last_read > _GAP_BETWEEN_SCANS:
            self._scan_opening = port_a, port_b
        self._last_read = now
        if self._queue and self._may_change(port_a, port_b, now):
            self._change(now)

        port_a &= self._stick_lines[0]
        port_b &= self._stick_lines[1]
        # A low line spreads through every closed key, one key further in each round.
        for _ in self._closed:
            for line_a, line_b in self._closed:
                if not (port_a & line_a and port_b & line_b):
                    port_a &= ~line_a
                    port_b &= ~line_b
        return port_a, port_b

    def _buffer_is_full(self) -> bool:
        ram = self._memory.visible
        return 0 < ram[variables.KEY_BUFFER_SIZE] <= ram[variables.KEY_COUNT]

    def _may_change(self, port_a: int, port_b: int, now: int) -> bool:
        change = self._queue[0]
        # The KERNAL begins a scan with all lines low, and sees whatever is let in just then.
        due = max(change.given, self._last_change + (_HOLD if port_a else _HOLD_FOR_KERNAL))
        if self.paused or now < due:
            return False
        patient = now - self._full_since < _PATIENCE_WITH_FULL_BUFFER
        if change.typed_ahead and patient and self._buffer_is_full():
            return False
        if not port_a or (port_a, port_b) == self._scan_opening:
            return True
        if now > due + _OVERDUE:
            # The program reads without a pause, and never again as it first did.
            self._scan_opening = port_a, port_b
        return False

    def _change(self, now: int) -> None:
        position, stroke, _, _ = self._queue.popleft()
        self._last_change = now
        if stroke is None:
            del self._held[position]
        else:
            if stroke.capital and self._video.shows_capitals_and_graphics:
                # Here a capital is the key alone, and with shift it is a graphic.
                stroke = Stroke(stroke.key, None)
            self._held[position] = stroke

        keys = {each.key for each in self._held.values()}
        keys |= {keymap.COMMODORE for each in self._held.values() if each.commodore}
        needs = [each.shifted for each in self._held.values() if each.key not in keymap.MODIFIERS]
        if needs and needs[-1] is not None:
            keys = keys | {keymap.SHIFT} if needs[-1] else keys - {keymap.SHIFT}
        self._closed = [(1 << key // 8, 1 << key % 8) for key in keys]
