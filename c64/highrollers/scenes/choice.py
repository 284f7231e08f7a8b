"""Choosing one of a few things, by key, cursor, mouse or phone."""

from collections.abc import Callable, Sequence

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import (
    ANSWER,
    BACK,
    CONFIRM,
    MENU,
    MOVE,
    OPTION,
    POINT,
    Hint,
    Screen,
    View,
    keyed,
    moves,
)
from engine.input import Act
from engine.keys import DIRECTIONS
from engine.prompts import Action, Kind, Prompt

SETTLING = 20
"""Frames for which a new choice ignores Return, which was most likely meant to skip a wait."""

Hints = tuple[Hint | None, Hint | None, Hint | None]
"""For the options' own keys, for the cursor keys and for Return."""
ACROSS: Hints = (None, ("◄►", "Move"), ("RETURN", "Choose"))


class Choice:
    """A cursor over a few options, which digits and `letters` also choose directly.

    Return acts only while the cursor shows. One that starts hidden comes up with a cursor key,
    or by itself after `settling` frames.
    """

    def __init__(
        self,
        context: RollersContext,
        labels: Sequence[str],
        name: str = OPTION,
        *,
        seat: int | None = None,
        cursor: int | None = 0,
        letters: str = "",
        settling: int = 0,
        hints: Hints = (None, ("▲▼", "Move"), ("RETURN", "Choose")),
    ) -> None:
        self.cursor = None if settling else cursor
        self._sound = context.sound
        self._name, self._count, self._settling = name, len(labels), settling
        options = (
            Prompt(
                Action(name, place),
                label,
                seat,
                Kind.ANSWER if name == ANSWER else Kind.BUTTON,
                detail=letters[place] if name == ANSWER else "",
                keys=(str(place + 1), *letters[place : place + 1].lower()),
                hint=hints[0],
            )
            for place, label in enumerate(labels)
        )
        self.prompts = (*options, *moves(hints[1], seat), keyed(CONFIRM, "return", hints[2], seat))

    def take(self, act: Act | None) -> int | None:
        """The option that `act` chooses, if any."""
        if act is None:
            self._settling -= 1
            if self._settling == 0 and self.cursor is None:
                self.cursor = 0
            return None
        name, value = act.action
        if name == MOVE:
            self._move(*DIRECTIONS[str(value)])
        elif name == POINT:
            self.cursor = int(value)
        return int(value) if name == self._name else self.cursor if act.action == CONFIRM else None

    def _move(self, across: int, down: int) -> None:
        """Up and down go round. Left and right stop at the ends."""
        if self.cursor is None and self._settling <= 0:
            self.cursor = self._count - 1 if down < 0 else 0
        elif down:
            self.cursor = ((self.cursor or 0) + down) % self._count
        else:
            self.cursor = min(max((self.cursor or 0) + across, 0), self._count - 1)
        self._sound.play(music.STEP)


def choose(
    context: RollersContext, choice: Choice, screen_for: Callable[[int | None], Screen]
) -> Scene[int | None]:
    """The option chosen, or None for the back arrow."""
    while True:
        act = yield View(screen_for(choice.cursor), (*choice.prompts, MENU))
        if act and act.action == BACK:
            return None
        if (chosen := choice.take(act)) is not None:
            context.sound.play(music.CHOSEN)
            return chosen
