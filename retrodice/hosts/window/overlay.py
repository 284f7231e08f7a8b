"""What the window itself shows over a game's frame. None of it reaches a screenshot."""

from collections.abc import Sequence

import numpy as np

from engine.machine import Pixels

_PAPER, _INK, _RIM = (16, 16, 40), (255, 255, 255), (240, 200, 80)
_MARGIN = 5
_PIPS = ((8, 8), (23, 8), (15.5, 15.5), (8, 23), (23, 23))


def overlaid(frame: Pixels, rows: slice, card: Sequence[str], banner: Sequence[str]) -> Pixels:
    """`rows` are those of the frame that the window has room for."""
    if not card and not banner:
        return frame
    frame = frame // 3 if card else frame.copy()
    shown = frame[rows]
    height = len(shown)
    if card:
        panel = _panel(card, height)
        _paste(shown, panel, (height - len(panel)) // 2)
    if banner:
        panel = _panel(banner, height)
        _paste(shown, panel, height - len(panel) - 2)
    return frame


def write(pixels: Pixels, x: int, y: int, text: str, ink: tuple[int, int, int]) -> None:
    from amiga.drawing.fonts import standard_font

    letters = standard_font().template(text)
    for column in (index for index, character in enumerate(text) if character == "█"):
        letters[:, column * 8 : column * 8 + 8] = True
    area = pixels[y : y + letters.shape[0], x : x + letters.shape[1]]
    area[letters[: area.shape[0], : area.shape[1]]] = ink


def _panel(lines: Sequence[str], most_height: int) -> Pixels:
    pitch = min(11, (most_height - 2 * _MARGIN) // len(lines))
    size = ((len(lines) - 1) * pitch + 8 + 2 * _MARGIN, max(map(len, lines)) * 8 + 2 * _MARGIN)
    panel = np.full((*size, 3), _RIM, np.uint8)
    panel[1:-1, 1:-1] = _PAPER
    for row, line in enumerate(lines):
        write(panel, _MARGIN, _MARGIN + row * pitch, line, _INK)
    return panel


def _paste(frame: Pixels, panel: Pixels, top: int) -> None:
    left = max((frame.shape[1] - panel.shape[1]) // 2, 0)
    area = frame[max(top, 0) :, left:][: panel.shape[0], : panel.shape[1]]
    area[:] = panel[: area.shape[0], : area.shape[1]]


def icon() -> Pixels:
    """A red die showing five, as 32x32 RGBA."""
    y, x = np.mgrid[:32, :32]
    pixels = np.zeros((32, 32, 4), np.uint8)
    pixels[abs(x - 15.5) ** 6 + abs(y - 15.5) ** 6 < 15.5**6] = (200, 32, 48, 255)
    for across, down in _PIPS:
        pixels[np.hypot(x - across, y - down) < 3.3] = 255
    return pixels
