"""The least that must be blitted to turn one page into another."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, zip_longest
from operator import not_
from typing import NamedTuple

from amiga.drawing.geometry import SCREEN, Box, enclosing
from amiga.drawing.items import Item, Layer, Words

_Edges = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Repair(NamedTuple):
    """Within `area`, put the backdrop back in `bare`, and then draw `layers`."""

    area: Box
    bare: list[Box]
    layers: Sequence[Layer]


def repair(before: Sequence[Layer] | None, after: Sequence[Layer]) -> Repair:
    """With nothing `before`, the whole page."""
    everything = Repair(SCREEN, [SCREEN], after)
    if before is None:
        return everything
    bare: list[Box] = []
    fresh: list[bool] = []
    for old, new in zip_longest(before, after, fillvalue=()):
        if old == new:
            fresh += [False] * len(new)
            continue
        stay, were = [*map(set(new).__contains__, old)], [*map(set(old).__contains__, new)]
        if [*compress(old, stay)] != [*compress(new, were)]:
            return everything  # the same things, stacked in another order
        bare += [item.box for item in compress(old, map(not_, stay))]
        fresh += map(not_, were)
    if sum(box.width * box.height for box in bare) >= SCREEN.width * SCREEN.height:
        return everything  # too little is left to be worth finding
    if not (changed := bare + [item.box for item in compress(chain(*after), fresh)]):
        return Repair(Box(0, 0, 0, 0), [], [])
    area, flags = enclosing(changed), iter(fresh)
    damaged = [_edges(box) for box in bare]
    layers = [_disturbed(zip(layer, flags, strict=False), area, damaged) for layer in after]
    return Repair(area, bare, layers)


def _disturbed(layer: Iterable[tuple[Item, bool]], area: Box, damaged: list[_Edges]) -> Layer:
    """The items that are new, or lie over what is `damaged`, to which they are then added."""

    def draws(item: Item, is_new: bool) -> bool:
        left, top, right, bottom = edges = _edges(item.box)
        if not is_new:
            for west, north, east, south in damaged:
                if north < bottom and top < south and west < right and left < east:
                    break
            else:
                return False
        damaged.append(edges)
        return True

    within = [(item, is_new) for item, is_new in layer if area.touches(item.box)]
    drawn = [item for item, is_new in within if type(item) is not Words and draws(item, is_new)]
    # Any words may lie over any others, by their shadows and the order of their colours.
    waiting = [each for each in within if type(each[0]) is Words]
    while any(spoilt := [draws(*each) for each in waiting]):
        drawn += [item for item, _ in compress(waiting, spoilt)]
        waiting = [*compress(waiting, map(not_, spoilt))]
    return drawn


def _edges(box: Box) -> _Edges:
    x, y, width, height = box
    return x, y, x + width, y + height
