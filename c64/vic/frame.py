"""One frame of the C64's picture, to be had as pixels, as text or as a screen dump."""

import functools
from collections.abc import Sequence

import roms_free
from c64.text import Label, Text, read_text
from c64.vic import raster
from c64.vic import registers as vic
from c64.vic.bands import Band, Bytes, Span, StandIn, spans_of
from c64.vic.palette import PEPTO, to_rgb
from engine.machine import Indexed

__all__ = ["Band", "Frame", "Label", "StandIn"]


class Frame:
    """Bands in the order of their lines; the first counts from the top of the frame.

    Nothing is worked out until it is asked for. `chargen` is a user's character ROM, if one is in
    use: it gives the text its meaning, and a dump names it without copying it.
    """

    def __init__(
        self,
        bands: Sequence[Band],
        *,
        ntsc: bool = False,
        chargen: bytes | None = None,
        labels: Sequence[Label] = (),
    ) -> None:
        self._bands = bands
        self._standard = vic.NTSC if ntsc else vic.PAL
        self.chargen = roms_free.chargen() if chargen is None else bytes(chargen)
        self._labels = labels

    def indices(self) -> Bytes:
        """Colour numbers: (272, 384), or (247, 384) on NTSC."""
        return raster.draw(self._spans, self._standard)

    def indexed(self) -> Indexed:
        return Indexed(self.indices(), PEPTO)

    def pixels(self) -> Bytes:
        return self._pixels

    def text(self) -> str:
        return "\n".join(self._text.lines)

    def text_colours(self) -> tuple[Bytes, Bytes]:
        """Ink and paper for each character of `text`, as RGB."""
        return PEPTO[self._text.ink], PEPTO[self._text.paper]

    def dump(self) -> str:
        from c64.dump.writer import write_dump  # Not needed to play, so kept out of the start.

        return write_dump(self._spans, self._standard, self.chargen, self._text.lines)

    @functools.cached_property
    def _pixels(self) -> Bytes:
        return to_rgb(self.indices())

    @functools.cached_property
    def _spans(self) -> list[Span]:
        return spans_of(self._bands, self._standard)

    @functools.cached_property
    def _text(self) -> Text:
        return read_text(self._spans, self.chargen, self._labels)
