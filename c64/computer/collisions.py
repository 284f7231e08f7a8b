"""The VIC-II's two collision registers, worked out only for programs that look at them.

Working them out costs as much as drawing the sprites, and is needed again after each change to the
picture. A program that changes it and looks many times in a frame gets its answers some lines late.
"""

from collections import deque
from collections.abc import Sequence

from c64.vic import raster
from c64.vic import registers as vic
from c64.vic.bands import Band

_INTERRUPTS = {vic.SPRITE_SPRITE_HITS: 0x04, vic.SPRITE_GRAPHICS_HITS: 0x02}
_FRAMES_KEPT = 64
_PROMPT_ANSWERS = 24  # in a frame, which is enough for a sprite multiplexer
_LINES_BETWEEN_LATER_ANSWERS = 32

_ByLine = dict[int, bytes]


class Collisions:
    def __init__(self, standard: vic.Standard) -> None:
        self.watched = False
        self._standard = standard
        self._hits = dict.fromkeys(_INTERRUPTS, 0)
        self._line = self._answers = self._next_answer = 0
        # Until a program first looks, its latest frames are only put by.
        self._put_by: deque[Sequence[Band]] = deque(maxlen=_FRAMES_KEPT)
        self._known: list[tuple[Sequence[Band], _ByLine]] = []

    def restore(self, hits: tuple[int, int], line: int) -> None:
        self._hits, self._line = dict(zip(_INTERRUPTS, hits, strict=True)), line
        self._put_by.clear()

    def peek(self, register: int) -> int:
        return self._hits[register]

    def take(self, register: int) -> int:
        hits, self._hits[register] = self._hits[register], 0
        return hits

    def catch_up(self, bands: Sequence[Band], stop: int) -> int:
        """Add this frame's lines before `stop`, and return the interrupts that they raise."""
        interrupts = 0
        while self._put_by:
            interrupts |= self._add(self._put_by.popleft(), slice(None))
        if stop > self._line and (stop >= self._next_answer or self._is_known(bands)):
            interrupts |= self._add(bands, slice(self._line, stop))
            self._line = stop
            self._ration()
        return interrupts

    def end_frame(self, bands: Sequence[Band]) -> int:
        interrupts = 0
        self._next_answer = 0
        if self.watched:
            interrupts = self.catch_up(bands, self._standard.lines)
        elif _has_sprites(bands) and not (self._put_by and self._put_by[-1] == bands):
            self._put_by.append(bands)
        self._line = self._answers = self._next_answer = 0
        return interrupts

    def next_look(self, bands: Sequence[Band]) -> int | None:
        """The next line that may raise an interrupt. Only an empty register can."""
        if self._next_answer > self._line and not self._is_known(bands):
            return self._next_answer
        by_line = self._by_line(bands)
        self._ration()
        lines = (
            len(masks) - len(rest)
            for register, masks in by_line.items()
            if not self._hits[register] and (rest := masks[self._line :].lstrip(b"\0"))
        )
        return min(lines, default=None)

    def _is_known(self, bands: Sequence[Band]) -> bool:
        return not _has_sprites(bands) or any(known == bands for known, _ in self._known)

    def _ration(self) -> None:
        if self._answers >= _PROMPT_ANSWERS:
            self._next_answer = self._line + _LINES_BETWEEN_LATER_ANSWERS

    def _add(self, bands: Sequence[Band], lines: slice) -> int:
        interrupts = 0
        for register, masks in self._by_line(bands).items():
            for mask in set(masks[lines]):
                if mask and not self._hits[register]:
                    interrupts |= _INTERRUPTS[register]
                self._hits[register] |= mask
        return interrupts

    def _by_line(self, bands: Sequence[Band]) -> _ByLine:
        if not _has_sprites(bands):
            return {}
        for known_bands, masks in self._known:
            if known_bands == bands:
                return masks
        self._answers += 1
        ntsc = self._standard is vic.NTSC
        found = raster.collisions_by_line(bands, 0, self._standard.lines, ntsc)
        masks = dict(zip(_INTERRUPTS, (each.tobytes() for each in found), strict=True))
        self._known = [(list(bands), masks), *self._known[:3]]
        return masks


def _has_sprites(bands: Sequence[Band]) -> bool:
    return any(band.registers[vic.SPRITE_ENABLE] for band in bands)
