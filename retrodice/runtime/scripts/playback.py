"""Playing a script's steps."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrodice.errors import REPORTED, InputError, ScreenError, describe
from retrodice.runtime import gestures as actions
from retrodice.runtime.scripts.reader import Script
from retrodice.runtime.scripts.steps import MOUSE, Step

if TYPE_CHECKING:
    from retrodice.api import Game
    from retrodice.export.look import Look


def play(script: Script, game: "Game", look: "Look") -> actions.Gesture:
    """The whole script as one gesture. An error names the line that it came from."""
    for step in script.steps:
        try:
            yield from _gesture(step, script, game, look)
        except REPORTED as error:
            kind = ScreenError if isinstance(error, ScreenError) else InputError
            raise kind(f"{script.path}, line {step.line}: {describe(error)}") from None


def _gesture(step: Step, script: Script, game: "Game", look: "Look") -> actions.Gesture:
    words: tuple[Any, ...] = (step.verb, *step.arguments)
    match words:
        case "press", key, position:
            yield from actions.press(key, position)
        case "down" | "up", key, position:
            down = step.verb == "down"
            yield actions.Button(down) if key == MOUSE else actions.key_change(key, position, down)
        case "type", text:
            yield from actions.type_text(text)
        case "move", x, y:
            yield actions.Move(x, y)
        case "click", x, y:
            yield from actions.click(x, y)
        case "insert", name:
            yield actions.Insert(script.find(name))
        case "wait", frames:
            yield from actions.wait(frames)
        case "until", text:
            yield from actions.wait_for(game.machine, text)
        case "screenshot", name:
            game.save_picture(script.beside(name), look)
        case "dump", name:
            game.dump(script.beside(name))
        case "expect", "text", text if actions.shows(game.machine, text):
            pass
        case "expect", "text", text if not os.path.isfile(script.beside(text)):  # noqa: PTH113
            raise ScreenError(f"{text!r} is not on the screen:\n{game.text()}")
        case "expect", _, name:
            _expect_screen(game, script.find(name))


def _expect_screen(game: "Game", path: Path) -> None:
    from retrodice.testing.comparison import Shot, differences

    if found := differences(Shot.read(path), Shot.of(game)):
        raise ScreenError("\n".join([f"the screen differs from {path}:", *found]))
