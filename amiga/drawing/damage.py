"""The least that must be blitted to turn one page into another."""

from collections.abc import Sequence
from itertools import chain, compress, zip_longest
from operator import not_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.drawing.geometry import SCREEN, Box, enclosing
from amiga.drawing.items import Item, Layer, Words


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
        stay, were = [*map(set(new).__contains__, old)], [*map(set(old).__contains__, new)]
        if [*compress(old, stay)] != [*compress(new, were)]:
            return everything  # the same things, stacked in another order
        bare += [item.box for item in compress(old, map(not_, stay))]
        fresh += map(not_, were)
    if sum(box.width * box.height for box in bare) >= SCREEN.width * SCREEN.height:
        return everything  # too little is left to be worth finding
    items = list(chain(*after))
    if not (changed := bare + [item.box for item in compress(items, fresh)]):
        return Repair(Box(0, 0, 0, 0), [], [])
    flags = iter(_disturbed(after, items, bare, fresh))
    return Repair(enclosing(changed), bare, [[i for i in layer if next(flags)] for layer in after])


def _disturbed(
    layers: Sequence[Layer], items: list[Item], bare: list[Box], fresh: list[bool]
) -> list[bool]:
    """For each item, whether it is new, or lies over bare ground or over another that is drawn."""
    heights: list[int] = []
    for layer in layers:
        start, top = 2 * len(heights), 2 * (len(heights) + len(layer)) - 1
        heights += [top if type(item) is Words else start + at for at, item in enumerate(layer)]
    height, edges = np.array(heights), _edges([item.box for item in items])
    latest = drawn = np.array(fresh, np.bool_) | _touching(_edges(bare), edges).any(axis=0)
    while latest.any():
        over = _touching(edges[:, latest], edges) & (height[latest, None] <= height)
        latest = over.any(axis=0) & ~drawn
        drawn = drawn | latest
    flags: list[bool] = drawn.tolist()
    return flags


def _edges(boxes: list[Box]) -> NDArray[np.int16]:
    """Four rows: left, top, right and bottom."""
    edges = np.fromiter(chain(*boxes), np.int16, 4 * len(boxes)).reshape(-1, 4).T.copy()
    edges[2:] += edges[:2]
    return edges


def _touching(these: NDArray[np.int16], those: NDArray[np.int16]) -> NDArray[np.bool_]:
    across, down = (these[:2, :, None] < those[2:, None]) & (those[:2, None] < these[2:, :, None])
    touching: NDArray[np.bool_] = across & down
    return touching
