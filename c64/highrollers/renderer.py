"""From a view to a frame, and to the places where the mouse works its prompts."""

from functools import cached_property

from c64.drawing.canvas import Box, Canvas
from c64.highrollers.controls import GO, View
from c64.highrollers.views.charsets import TEXT
from c64.highrollers.views.hints import hint_line
from c64.vic.frame import Frame
from engine.prompts import Action, Kind, Prompt

_WHOLE_FRAME = (0, 0, 384, 272)


class Drawing:
    def __init__(
        self, view: View, chargen: bytes | None = None, beat: int = 0, gamepad: bool = False
    ) -> None:
        self._canvas = Canvas(TEXT, chargen, beat)
        view.screen.draw(self._canvas)
        hint_line(self._canvas, view.prompts, gamepad)

    @cached_property
    def frame(self) -> Frame:
        return self._canvas.frame()

    def placed(self, prompts: tuple[Prompt, ...]) -> tuple[Prompt, ...]:
        """`prompts` with their boxes. One that has several is repeated, unseen, for the others."""
        boxes: dict[Action, list[Box]] = {GO: [_WHOLE_FRAME]}
        for action, box in self._canvas.targets:
            boxes.setdefault(action, []).append(box)
        placed = []
        for prompt in sorted(prompts, key=lambda each: each.action != GO):
            first, *others = boxes.pop(prompt.action, None) or (None,)
            placed.append(prompt._replace(box=first))
            placed += [prompt._replace(box=box, kind=Kind.UNSEEN) for box in others]
        return tuple(placed)
