"""Which of a machine's colours each shade in a screenshot stands for."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.vic.palette import COLODORE, COLOUR_NAMES, PEPTO
from engine.machine import Pixels
from retrodice.runtime.shot import STRAY

MOST_STRAYS = 3
"""Shades that are no colour of the machine's. A few are differences, and more are a blur."""

_LUMA = (0.299, 0.587, 0.114)
# As emulators show them, from colour 0 to 15.
_SHOWN = {
    "VICE PAL": "000000 ffffff bd516c 91f5dc b855f6 77dc46 3e51f0 ffff5c"
    "c4792d 8a6700 f08fa6 777777 a5a5a5 c3ff99 8898ff d5d5d5",
    "VICE 6569": "000000 ffffff ba507a 99f3d3 bf51f2 72dd4d 4d44ff ffff4f"
    "c37a25 956200 ee8eb2 777777 a5a5a5 beff9f 958dff d5d5d5",
    "VICE 6569R1": "000000 ffffff a63864 bcfff4 e47dff 72dd4d 4d44ff ffff4f"
    "e7a258 956200 ee8eb2 616161 b0b0b0 beff9f a098ff f6f6f6",
    "VICE NTSC": "000000 ffffff ad465c 7ee7d0 8f5abb 76bb61 104ea5 fff793"
    "c36043 8d4300 eb8499 616161 939393 cbffb6 5796ec cbcbcb",
    "VICE 6567": "000000 ffffff a74764 89e4ca 9957b9 71bc65 1948b4 fff78c"
    "c36041 973f00 e684a1 616161 939393 c5ffb9 608ffb cbcbcb",
    "VICE 6567R56A": "000000 ffffff 91304d b0fff2 c583e4 71bc65 1948b4 fff78c"
    "ee8c6c 973f00 e684a1 4b4b4b a0a0a0 c5ffb9 6c9cff f3f3f3",
    "c64hq.vpl": "0a0a0a fff8ff 851f02 65cda8 a73b9f 4dab19 1a0c92 ebe353"
    "a94b02 441e00 d28074 464646 8b8b8b 8ef68e 4d91d1 bababa",
    "c64s.vpl": "000000 fcfcfc a80000 54fcfc a800a8 00a800 0000a8 fcfc00"
    "a85400 802c00 fc5454 545454 808080 54fc54 5454fc a8a8a8",
    "ccs64.vpl": "101010 ffffff e04040 60ffff e060e0 40e040 4040e0 ffff40"
    "e0a040 9c7448 ffa0a0 545454 888888 a0ffa0 a0a0ff c0c0c0",
    "cjam.vpl": "000000 ffffff 7d202c 4fb3a5 84258c 339840 2a1b9d bfd04a"
    "7f410d 4c2e00 b44f5c 3c3c3c 646464 7ce587 6351db 939393",
    "colodore.vpl": "000000 ffffff 96282e 5bd6ce 9f2dad 41b936 2724c4 eff347"
    "9f4815 5e3500 da5f66 474747 787878 91ff84 6864ff aeaeae",
    "community-colors.vpl": "000000 ffffff af2a29 62d8cc b03fb6 4ac64a 3739c4 e4ed4e"
    "b6591c 683808 ea746c 4d4d4d 848484 a6fa9e 707ce6 b6b6b5",
    "deekay.vpl": "000000 ffffff 882000 68d0a8 a838a0 50b818 181090 f0e858"
    "a04800 472b1b c87870 484848 808080 98ff98 5090d0 b8b8b8",
    "frodo.vpl": "000000 ffffff cc0000 00ffcc ff00ff 00cc00 0000cc ffff00"
    "ff8800 884400 ff8888 444444 888888 88ff88 8888ff cccccc",
    "godot.vpl": "000000 ffffff 880000 aaffee cc44cc 00cc55 0000aa eeee77"
    "dd8855 664400 fe7777 333333 777777 aaff66 0088ff bbbbbb",
    "palette.vpl": "000000 d5d5d5 72352c 659fa6 733a91 568d35 2e237d aeb75e"
    "774f1e 4b3c00 9c635a 474747 6b6b6b 8fc271 675db6 8f8f8f",
    "pc64.vpl": "212121 ffffff b52121 73ffff b521b5 21b521 2121b5 ffff21"
    "b57321 944221 ff7373 737373 949494 73ff73 7373ff b5b5b5",
    "pepto-ntsc-sony.vpl": "000000 ffffff 7c352b 5aa6b1 694185 5d8643 212e78 cfbe6f"
    "894a26 5b3300 af6459 434343 6b6b6b a0cb84 5665b3 959595",
    "pepto-palold.vpl": "000000 ffffff 58291d 91c6d5 915ca8 588d43 352879 b8c76f"
    "916f43 433900 9a6759 353535 747474 9ad284 7466be b8b8b8",
    "pixcen.vpl": "000000 ffffff 894036 7abfc7 8a46ae 68a941 3e31a2 d0dc71"
    "905f25 5c4700 bb776d 555555 808080 acea88 7c70da ababab",
    "ptoing.vpl": "000000 ffffff 8c3e34 7abfc7 8d47b3 68a941 3e31a2 d0dc71"
    "905f25 574200 bb776d 545454 808080 acea88 7c70da ababab",
    "rgb.vpl": "000000 ffffff ff0000 00ffff ff00ff 00ff00 0000ff ffff00"
    "ff8000 804000 ff8080 404040 808080 80ff80 8080ff c0c0c0",
    "vice.vpl": "000000 fdfefc be1a24 30e6c6 b41ae2 1fd21e 211bae dff60a"
    "b84104 6a3304 fe4a57 424540 70746f 59fe59 5f53fe a4a7a2",
}
_PALETTES = {"pepto": PEPTO, "colodore": COLODORE} | {
    name: np.frombuffer(bytes.fromhex(shades), np.uint8).reshape(16, 3)
    for name, shades in _SHOWN.items()
}


def _as_vice_shows(palette: Pixels, gamma: float) -> Pixels:
    """With its CRT filter on, VICE adds a quarter to a palette's saturation and contrast."""
    luma = (palette @ _LUMA)[:, None]
    levels = ((luma + 1.25 * (palette - luma)) * 1.25 / 255).clip(0, 1)
    return np.asarray(255 * levels**gamma).round().astype(np.uint8)


_PALETTES |= {
    f"{name}, as VICE brightens it for {standard}": _as_vice_shows(palette, gamma)
    for name, palette in _PALETTES.items()
    if not name.startswith("VICE")
    for standard, gamma in (("PAL", 2.2 / 2.8), ("NTSC", 1))
}
_KNOWN = 3
"""The mean distance in RGB at which shades are a known palette's."""
_DOUBT = _ROUNDING = 2
_BENEFIT = 2
"""How much odder a palette may be, so that a shade is the colour on which it lies."""
_FOREIGN = (
    "a palette like no C64's, matched by where its colours lie, so a colour that changed "
    "everywhere would not show"
)


class Fit(NamedTuple):
    """How the shades of one picture lie among the palettes."""

    shades: Pixels
    name: str
    palette: Pixels
    """The nearest."""
    misfit: float
    distances: NDArray[np.float64]
    """From each shade to each colour number. Infinite where it cannot be that colour."""

    @property
    def is_known(self) -> bool:
        return self.misfit <= _KNOWN

    @property
    def twins(self) -> NDArray[np.bool_]:
        """For each two colour numbers, whether the palette gives them one shade."""
        alike = (self.palette[:, None] == self.palette).all(axis=2) & self.is_known
        return np.pad(alike & ~np.eye(16, dtype=np.bool_), (0, 1))

    @property
    def assumption(self) -> str:
        alike = sorted({COLOUR_NAMES[each] for each in self.twins.nonzero()[0]})
        if not self.is_known:
            return f"a palette near {self.name}, each shade taken for its likeliest colour"
        return f"the palette {self.name}" + (
            f", which cannot tell {' from '.join(alike)}" if alike else ""
        )


def fit(shades: Pixels, others: dict[str, Pixels] | None = None) -> Fit:
    """In a known palette a shade is one colour, or one of those that look alike."""
    palettes = _PALETTES | (others or {})
    bank = np.array(list(palettes.values()), float)
    distances = np.linalg.norm(bank[:, None] - shades[None, :, None], axis=3)
    nearest = distances.min(axis=2, keepdims=True)
    misfits = nearest.mean(axis=(1, 2))
    best = int(misfits.argmin())
    misfit = float(misfits[best])
    if misfit <= _KNOWN:
        likely = misfits <= _DOUBT * misfit
        possible = (distances <= nearest + _DOUBT * misfit)[likely].any(axis=0)
        distances = np.where(possible, distances, np.inf)
    name = list(palettes)[best]
    return Fit(shades, name, palettes[name], misfit, distances[best])


def colour_numbers(found: Fit, overlaps: NDArray[np.intp]) -> tuple[Pixels, str]:
    """One number for each shade, and never the same for two. With what was assumed.

    `overlaps` counts where each shade lies on each colour of the other screen. That only chooses
    among the colours that a shade might be, so red that has all turned green stays a difference.
    """
    numbers = _numbered(found.distances, overlaps)
    if found.is_known:
        return numbers, found.assumption
    likeliest, oddness = _likeliest(found.shades, numbers)
    # A few shades are like some C64's by chance, but seldom like the colours on which they lie.
    count, moved = len(numbers), np.count_nonzero(likeliest != numbers)
    if found.misfit > min(42, 10 + 3 * count) and oddness + 12 * moved > 13 * count - 6:
        return numbers, _FOREIGN
    return likeliest, found.assumption


def _numbered(distances: NDArray[np.float64], overlaps: NDArray[np.intp]) -> Pixels:
    numbers = np.full(len(distances), STRAY, np.uint8)
    order = np.lexsort((distances.ravel(), -overlaps.ravel()))
    mostly = overlaps == overlaps.max(axis=1, keepdims=True)
    by_distance = np.argsort(distances, axis=None, kind="stable")
    for pair in (*order[mostly.ravel()[order]], *by_distance):
        shade, number = divmod(int(pair), 16)
        is_free = numbers[shade] == STRAY and number not in numbers
        if is_free and np.isfinite(distances[shade, number]):
            numbers[shade] = number
    return numbers


@cache
def _spread() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The mean of the palettes, and the covariance of their 48 levels.

    To what the known ones show it adds a monitor's knobs, and some taste in each level.
    """
    bank = np.array(list(_PALETTES.values()), float)
    mean = bank.mean(axis=0)
    chroma = mean - (mean @ _LUMA)[:, None]
    knobs = [mean / 5, chroma / 5, np.full((16, 3), 20), *np.tile(6 * np.eye(3), 16)]
    turned = sum(np.outer(knob, knob) for knob in knobs)
    return mean, np.cov(bank.reshape(-1, 48).T) + turned + 12**2 * np.eye(48)


def _likeliest(shades: Pixels, numbers: Pixels) -> tuple[Pixels, float]:
    """Renumbers a shade or swaps two, while that makes the palette less odd by enough.

    Oddness is the squared Mahalanobis distance from the known palettes. So the shades vouch for
    one another: in a dark palette, a middling grey is light grey.
    """
    mean, covariance = _spread()
    placed = numbers < STRAY
    own = numbers[placed].astype(np.intp)
    while True:
        swaps = [np.where(own == a, b, np.where(own == b, a, own)) for a in own for b in range(16)]
        tried = np.array([own, *swaps])
        levels = (3 * tried[..., None] + np.arange(3)).reshape(len(tried), -1, 1)
        errors = (shades[placed] - mean[tried]).reshape(levels.shape)
        weighed = np.linalg.solve(covariance[levels, levels.swapaxes(1, 2)], errors)
        oddness = (errors * weighed).sum(axis=(1, 2))
        # A palette that is odd throughout gets more benefit of the doubt.
        if oddness[0] <= oddness.min() + _BENEFIT * (oddness.min() + 3) / (3 * len(own) + 3):
            numbers = numbers.copy()
            numbers[placed] = own
            return numbers, float(oddness[0])
        own = tried[oddness.argmin()]


def has_blends(shades: Pixels, indices: NDArray[np.intp]) -> bool:
    """Whether a third of the shades are mixtures of two others that never meet, as in a blur."""
    meet = np.eye(len(shades), dtype=np.bool_)
    meet[indices[:, 1:], indices[:, :-1]] = meet[indices[:, :-1], indices[:, 1:]] = True
    points, blends = shades.astype(float), np.zeros(len(shades), np.bool_)
    for one, other in np.argwhere(~meet):
        line, offsets = points[other] - points[one], points - points[one]
        share = offsets @ line / (line @ line)
        is_on_it = np.linalg.norm(offsets - share[:, None] * line, axis=1) < _ROUNDING
        blends |= is_on_it & (abs(share - 0.5) < 0.49)
    return 3 * int(blends.sum()) >= len(shades)


def amiga_colours(shades: Pixels) -> tuple[Pixels, int]:
    """The shades as we spell 12-bit colours, and how many are none.

    Emulators spell the level $A as $AA or as $A0.
    """
    exact = max(((shades % step == 0).all(axis=1) for step in (0x11, 0x10)), key=np.count_nonzero)
    return np.where(exact[:, None], (shades >> 4) * np.uint8(0x11), shades), int((~exact).sum())
