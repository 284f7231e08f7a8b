"""Things that move: tumbling dice, sparks and confetti. Each place is a function of the time."""

from typing import NamedTuple

from amiga.dicey.art.layout import FRAMES
from amiga.dicey.views.page import Page
from amiga.drawing.geometry import SCREEN, Box
from rules.streams import Stream

# When each bounce ends, as a share of the flight, and how high it goes.
_BOUNCES = ((0.34, 24), (0.62, 13), (0.82, 6))
_ROCKS_BACK = 0.91
_FIRST_THROW_FROM = (-50, 34)

_SPARK_FRAMES = 28
# The twelve hours of a clock, as steps across and down.
_ACROSS = (0, 4, 7, 8, 7, 4, 0, -4, -7, -8, -7, -4)
_HOURS = tuple(zip(_ACROSS, _ACROSS[9:] + _ACROSS[:9], strict=True))


class Flight(NamedTuple):
    """One die's way to its place."""

    frames: int
    first_pose: int
    spin: int
    swerve: tuple[int, int]
    from_the_hand: bool

    @classmethod
    def thrown(cls, stream: Stream, frames: int, from_the_hand: bool) -> "Flight":
        return cls(
            round(frames * stream.between(0.72, 1)),
            stream.below(FRAMES["tumble"]),
            stream.choice((-1, 1)),
            (stream.below(41) - 20, stream.below(25) - 6),
            from_the_hand,
        )

    def knocks_at(self, frame: int) -> int:
        """How hard the die hits the table in this frame, from 0 to 3."""
        ends = [round(end * self.frames) for end, _ in _BOUNCES]
        return len(ends) - ends.index(frame) if frame in ends else 0

    def draw(self, page: Page, rest: Box, face: int, frame: int) -> None:
        time, settles = frame / self.frames, _BOUNCES[-1][0]
        if time >= settles:
            page.image(rest, "landing", face - 1 + 6 * (time >= _ROCKS_BACK))
            return
        to_go = 1 - time / settles
        wander = 4 * to_go * to_go * (1 - to_go) * 1.7
        right, down = self.swerve[0] * wander, self.swerve[1] * wander
        if self.from_the_hand:
            right += (_FIRST_THROW_FROM[0] - rest.x) * to_go * to_go
            down += _FIRST_THROW_FROM[1] * to_go * to_go
        ground = rest.moved(round(right), round(down))
        height = _height(time)
        page.image(ground.moved(3 + height // 4, 9), "shadow")
        turns = round((1 - to_go * to_go * 0.5 - to_go * 0.5) * self.frames * 0.42)
        page.image(ground.moved(0, -height), "tumble", (self.first_pose + self.spin * turns) % 24)


def _height(time: float) -> int:
    start = 0.0
    for end, peak in _BOUNCES:
        if time < end:
            return round(arc((time - start) / (end - start)) * peak)
        start = end
    return 0


def arc(share: float) -> float:
    """From 0 up to 1 and down again, as `share` goes from 0 to 1."""
    return max(4 * share * (1 - share), 0)


def sparks(page: Page, frame: int, bursts: tuple[tuple[int, int], ...], every: int) -> None:
    """A ring of sparks from each place in turn."""
    for number, (x, y) in enumerate(bursts):
        age = frame - number * every
        if 0 <= age < _SPARK_FRAMES:
            reach = age * (2 * _SPARK_FRAMES - age) // 20
            for right, down in _HOURS[number % 2 :: 2]:
                place = x + right * reach // 8, y + down * reach // 8 + age * age // 90
                box = Box(*place, 0, 0).around_centre(11, 11)
                page.image(box, "stars", age * FRAMES["stars"] // _SPARK_FRAMES)


class Scrap(NamedTuple):
    """A piece of confetti."""

    x: int
    delay: int
    speed: float
    colour: int

    @classmethod
    def tossed(cls, stream: Stream, delay: int) -> "Scrap":
        return cls(stream.below(320), delay, stream.between(1, 1.7), stream.below(4))

    def draw(self, page: Page, frame: int) -> None:
        age = frame - self.delay
        box = Box(self.x + abs(age % 48 - 24) // 3, int(age * self.speed) - 6, 7, 6)
        if box.touches(SCREEN):
            page.image(box, "confetti", 3 * self.colour + age // 5 % 3)
