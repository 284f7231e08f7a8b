"""The mouse, as it works a panel's prompts."""

from typing import NamedTuple

from engine.prompts import Action, Panel, Prompt

_DOUBLE_CLICK_SECONDS = 0.5
_DOUBLE_CLICK_PIXELS = 3


class _Click(NamedTuple):
    frame: int
    at: tuple[int, int]
    screen: str
    action: Action


class Mouse:
    def __init__(self, frame_rate: float) -> None:
        self.at: tuple[int, int] | None = None
        """None until there is a sign of a mouse."""
        self.held: Prompt | None = None
        self._down = False
        self._frame = 0
        self._double_click_frames = _DOUBLE_CLICK_SECONDS * frame_rate
        self._last: _Click | None = None

    def tick(self) -> None:
        self._frame += 1

    def set_button(self, down: bool, panel: Panel) -> Prompt | None:
        """A prompt is worked when the button is pressed on it and let go on it."""
        if down == self._down:
            return None
        self._down, held, self.held = down, self.held, None
        if self.at is None or (under := panel.under(*self.at)) is None:
            return None
        click = _Click(self._frame, self.at, panel.screen, under.action)
        if down and not self._strays(click):
            self.held = under
        elif held and held.action == under.action:
            self._last = click
            return under
        return None

    def _strays(self, click: _Click) -> bool:
        """Whether this is the second half of a double click, and has landed on something new."""
        last = self._last
        return (
            last is not None
            and click.frame - last.frame <= self._double_click_frames
            and all(
                abs(now - then) <= _DOUBLE_CLICK_PIXELS
                for now, then in zip(click.at, last.at, strict=True)
            )
            and (click.screen, click.action) != (last.screen, last.action)
        )
