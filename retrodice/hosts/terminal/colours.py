"""The machines' colours in as many as the terminal has."""

from retrodice.hosts.terminal.cells import Colour, lightness
from retrodice.hosts.terminal.opening import Terminal

_TRUE_COLOUR = 1 << 24
_VIVIDNESS = 1.8


def style(terminal: Terminal, ink: Colour, paper: Colour) -> str:
    if terminal.number_of_colors < _TRUE_COLOUR:
        distinct = ink != paper
        ink, paper = _vivid(ink), _vivid(paper)
        if distinct and terminal.rgb_downconvert(*ink) == terminal.rgb_downconvert(*paper):
            ink = (0, 0, 0) if lightness(paper) > 128 else (255, 255, 255)
    return terminal.color_rgb(*ink) + terminal.on_color_rgb(*paper)


def _vivid(colour: Colour) -> Colour:
    """A terminal's palette has few muted shades: the C64's red would come out grey."""
    grey = sum(colour) / 3
    return tuple(min(max(round(grey + (part - grey) * _VIVIDNESS), 0), 255) for part in colour)
