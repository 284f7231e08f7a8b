"""Keys, mouse and gamepad, turned into the actions of the page on show."""

from collections.abc import Callable, Sequence

from amiga.dicey.page import MENU, Action, Control, Touch
from amiga.drawing.geometry import Box

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MODIFIERS = ("shift", "ctrl", "alt")
_REPEATING = (*DIRECTIONS, "backspace", "delete")
_PRESSED_FRAMES = 6


class Controls:
    def __init__(self, on_show: Callable[[], Sequence[Control]]) -> None:
        self.focus: Action | None = None
        """The control that Return works. Directions move it, and scenes put it somewhere useful."""
        self._on_show = on_show
        self._pointer = Touch().pointer
        self._keys_down: set[str] = set()
        self._button_down = False
        self._held: Control | None = None
        self._struck: Action | None = None
        self._struck_frames = 0

    def touch(self) -> Touch:
        pressed = self._struck if self._struck_frames else None
        if self._held and self._held.box and self._held.box.holds(*self._pointer):
            pressed = self._held.action
        return Touch(self.focus, pressed, self._pointer)

    def tick(self) -> None:
        self._struck_frames = max(self._struck_frames - 1, 0)

    def key_down(self, key: str, position: str) -> Action | None:
        """A key that no control claims comes back as Action("key", key)."""
        repeated = position in self._keys_down
        self._keys_down.add(position)
        if key in _MODIFIERS or (repeated and key not in _REPEATING):
            return None
        if key == "escape":
            return MENU
        if key in DIRECTIONS:
            self._move_focus(*DIRECTIONS[key])
            return None
        name = "space" if key == " " else key.lower()
        # On a French keyboard the number row types its digits only with Shift.
        names = {name, position} if position.isdigit() and not key.isdigit() else {name}
        for control in reversed(self._on_show()):
            focused = control.marker and control.action == self.focus
            if names.intersection(control.keys) or (name == "return" and focused):
                self._struck, self._struck_frames = control.action, _PRESSED_FRAMES
                return control.action
        return Action("key", " " if name == "space" else key)

    def key_up(self, position: str) -> None:
        self._keys_down.discard(position)

    def move_pointer(self, x: int, y: int) -> None:
        self._pointer = x, y

    def set_button(self, down: bool) -> Action | None:
        """As with Intuition's gadgets, a control acts when the button is let go over it."""
        if down == self._button_down:
            return None
        self._button_down, under = down, self._under_pointer()
        held, self._held = self._held, under if down else None
        return under.action if under and held and under.action == held.action else None

    def _under_pointer(self) -> Control | None:
        under = (
            each
            for each in reversed(self._on_show())
            if each.box and each.box.holds(*self._pointer)
        )
        return next(under, None)

    def _move_focus(self, right: int, down: int) -> None:
        boxes = {each.action: each.box for each in self._on_show() if each.marker and each.box}
        here = boxes.pop(self.focus, None) if self.focus else None
        if boxes:
            self.focus = min(boxes, key=lambda to: _effort(here, boxes[to], right, down))


def _effort(here: Box | None, there: Box, right: int, down: int) -> tuple[int, ...]:
    """How unlikely a move is to mean `there`. Past the last control, the focus wraps round."""
    if here is None:
        return there.y, there.x
    (x, y), (to_x, to_y) = here.centre, there.centre
    in_row = there.y < y < there.bottom or here.y < to_y < here.bottom
    if right:
        ahead = (to_x - x) * right
        if in_row and ahead:
            return 0, ahead < 0, ahead
        return 1, ahead <= 0, abs(to_y - y), abs(ahead)
    ahead = (there.y - here.y) * down
    aside = max(there.x - x, x - there.right, 0)
    return in_row, ahead <= 0, ahead + aside // 8, abs(to_x - x)
