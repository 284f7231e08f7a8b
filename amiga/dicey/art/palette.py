"""Drawing in a picture's own colours, and keeping what is drawn legible in anybody's."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amiga.chips.denise import REGISTERS, Mode, halved, to_rgb
from amiga.dicey.art.pens import Pen
from amiga.picture import Picture

LEGIBLE = 3.0
"""The least contrast between ink and paper, as the ratio that WCAG defines."""

POINTER_PENS = {17: Pen.RED, 18: Pen.BLACK, 19: Pen.WHITE}

# Spare registers go to these first.
_MOST_NEEDED = (
    *(Pen.RED, Pen.DEEP_BLUE, Pen.GOLD, Pen.SILVER, Pen.NAVY, Pen.YELLOW),
    *(Pen.PEACH, Pen.BLUE, Pen.MAROON, Pen.GREY, Pen.OAK, Pen.SKY, Pen.IVORY, Pen.PAPER),
)
_FEWEST_STEADY = 8
_UNKNOWN = 0xFF


def luminance(colours: ArrayLike) -> NDArray[np.float64]:
    linear: NDArray[np.float64] = (to_rgb(colours) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]
    return linear


def contrast(first: int, second: int) -> float:
    return _ratio(*luminance([first, second]).tolist())


def _ratio(*lights: float) -> float:
    return (max(lights) + 0.05) / (min(lights) + 0.05)


def nearest(wanted: ArrayLike, choices: ArrayLike) -> NDArray[np.intp]:
    """For each wanted colour, which of `choices` is closest."""
    closest: NDArray[np.intp] = _distances(wanted, choices).argmin(axis=-1)
    return closest


def _distances(first: ArrayLike, second: ArrayLike) -> NDArray[np.int64]:
    """Shape is read from brightness, so that counts for more than hue."""
    apart = (to_rgb(first).astype(np.int64)[..., None, :] - to_rgb(second)) // 0x11
    distances: NDArray[np.int64] = (apart @ [3, 6, 1]) ** 2 + 12 * (apart**2).sum(axis=-1)
    return distances


class Palette:
    """The colours of a picture that hold still: those that no cycle or copper list changes."""

    def __init__(self, picture: Picture, coppered: Collection[int]) -> None:
        colours, self._registers = picture.colours[:REGISTERS], _steady(picture, coppered)
        if picture.mode is Mode.HALF_BRITE:
            colours = np.concatenate([colours, halved(colours)])
            self._registers = np.concatenate([self._registers, self._registers + REGISTERS])
        self._colours = colours[self._registers]
        self._nearest = np.full(0x1000, _UNKNOWN, np.uint8)  # by colour, filled in as needed
        self._inks: dict[tuple[int, int], int] = {}
        self.key = self._registers.tobytes() + self._colours.tobytes()
        """Equal for palettes that can share their brushes."""

    def remap(self, colours: NDArray[np.uint16]) -> NDArray[np.uint8]:
        registers = self._nearest.take(colours)
        if _UNKNOWN in registers.tobytes():
            wanted = np.flatnonzero(np.bincount(colours[registers == _UNKNOWN]))
            self._nearest[wanted] = self._registers[nearest(wanted, self._colours)]
            registers = self._nearest.take(colours)
        return registers

    def pen(self, pen: int) -> int:
        return self._pens[pen]

    def ink(self, ink: int, paper: int) -> int:
        """The register for `ink`, or the darkest or lightest if that would be lost on `paper`."""
        if (ink, paper) not in self._inks:
            light, chosen, under = self._light, self.pen(ink), self._light[self.pen(paper)]
            if _ratio(light[chosen], under) < LEGIBLE:
                choices = (
                    chosen,
                    min(light, key=light.__getitem__),
                    max(light, key=light.__getitem__),
                )
                chosen = max(choices, key=lambda each: _ratio(light[each], under))
            self._inks[ink, paper] = chosen
        return self._inks[ink, paper]

    @cached_property
    def _pens(self) -> dict[int, int]:
        return dict(zip(Pen, self.remap(np.array(list(Pen))).tolist(), strict=True))

    @cached_property
    def _light(self) -> dict[int, float]:
        """By register."""
        return dict(zip(self._registers.tolist(), luminance(self._colours).tolist(), strict=True))


def _steady(picture: Picture, coppered: Collection[int]) -> NDArray[np.intp]:
    moving = {each for cycle in picture.cycles for each in range(cycle.low, cycle.high + 1)}
    return np.array(sorted(set(range(REGISTERS)) - moving - set(coppered)), np.intp)


def make_room(picture: Picture, coppered: Collection[int], theirs: Sequence[int] = ()) -> Picture:
    """A foreign picture with registers for our brushes, words and pointer.

    Its spare registers get the colours of `theirs` (foreign brushes) and then ours. It looks the
    same, unless it has no spare register and too little contrast: then black or white replaces the
    colour that it will miss least.
    """
    cycles = tuple(cycle for cycle in picture.cycles if cycle.high < REGISTERS)
    picture = replace(picture, cycles=cycles)
    if len(_steady(picture, coppered)) < _FEWEST_STEADY:
        picture = replace(picture, cycles=())
    steady = _steady(picture, coppered)
    colours = np.zeros(REGISTERS, np.uint16)
    colours[: len(picture.colours)] = picture.colours[:REGISTERS]
    goes_to = np.arange(REGISTERS)

    spare = []
    for place, register in enumerate(steady):
        if (twins := steady[:place][colours[steady[:place]] == colours[register]]).size:
            goes_to[register] = twins[0]
            spare.append(register)
    wishes = dict.fromkeys((Pen.BLACK, Pen.WHITE, *theirs, *_MOST_NEEDED, *Pen))
    wanted = [colour for colour in wishes if colour not in colours[steady]]
    colours[spare[: len(wanted)]] = wanted[: len(spare)]

    use = np.bincount(picture.indices.ravel() % REGISTERS, minlength=REGISTERS)
    for _ in range(2):
        light = luminance(colours[steady])
        extremes = steady[[light.argmin(), light.argmax()]]
        darkest, lightest = colours[extremes]
        # Between two colours this far apart, any paper is legible with one of them.
        if contrast(darkest, lightest) < LEGIBLE**2:
            given_up, heir = _least_missed(
                colours, steady, np.bincount(goes_to, use, REGISTERS), extremes
            )
            goes_to[goes_to == given_up] = heir
            needs_black = contrast(Pen.BLACK, lightest) > contrast(darkest, Pen.WHITE)
            colours[given_up] = Pen.BLACK if needs_black else Pen.WHITE

    free = list(steady)
    for register, pen in reversed(POINTER_PENS.items()):
        if register in free:
            best = free[int(nearest(pen, colours[free]))]
            swap = np.arange(REGISTERS)
            swap[[register, best]] = best, register
            colours, goes_to = colours[swap], swap[goes_to]
            free.remove(register)

    table = np.concatenate([goes_to, goes_to + REGISTERS]).astype(np.uint8)
    return replace(picture, indices=table[picture.indices], palette=to_rgb(colours))


def _least_missed(
    colours: NDArray[np.uint16], steady: NDArray[np.intp], use: ArrayLike, spared: ArrayLike
) -> tuple[int, int]:
    """The register that is cheapest to give up, and the one that should take its pixels."""
    cost = _distances(colours[steady], colours[steady]) * (np.take(use, steady)[:, None] + 1.0)
    np.fill_diagonal(cost, np.inf)
    cost[np.isin(steady, spared)] = np.inf
    given_up, heir = divmod(int(cost.argmin()), len(steady))
    return int(steady[given_up]), int(steady[heir])
