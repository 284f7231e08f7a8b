"""Playing a script's steps."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.input import Act, Begin, Button, Insert, Move, Seating, Unplugged
from retrodice.errors import REPORTED, ScreenError, describe
from retrodice.export.look import Look
from retrodice.runtime import gestures
from retrodice.runtime.runner import Runner
from retrodice.runtime.scripts.reader import Script
from retrodice.runtime.scripts.steps import MOUSE, Step


@dataclass
class Playback:
    script: Script
    runner: Runner
    look: Look
    replace: bool = False
    """Whether `screenshot` and `dump` may replace any file."""
    patience: int = gestures.PATIENCE

    def steps(self) -> gestures.Gesture:
        """The whole script as one gesture. An error names the line that it came from."""
        for step in self.script.steps:
            try:
                yield from self._gesture(step)
            except REPORTED as error:
                kind = ScreenError if isinstance(error, ScreenError) else InputError
                raise kind(f"{self.script.path}, line {step.line}: {describe(error)}") from None

    def _gesture(self, step: Step) -> gestures.Gesture:
        script, machine = self.script, self.runner.machine
        words: tuple[Any, ...] = (step.verb, *step.arguments)
        match words:
            case "press", key, position:
                yield from gestures.press(key, position)
            case "down" | "up", key, position:
                down = step.verb == "down"
                yield Button(down) if key == MOUSE else gestures.key_change(key, position, down)
            case "type", text:
                yield from gestures.type_text(text)
            case "move", x, y:
                yield Move(x, y)
            case "click", x, y:
                yield from gestures.click(x, y)
            case _, (Act() | Seating() | Begin() | Unplugged()) as given:
                yield given
            case "insert", name:
                yield Insert(script.find(name))
            case "wait", frames:
                yield from gestures.wait(frames)
            case "patience", frames:
                self.patience = frames
            case "until", text:
                yield from gestures.wait_for(machine, text, self.patience)
            case "screenshot", name:
                self.runner.save_picture(script.beside(name), self.look, self.replace)
            case "dump", name:
                self.runner.save_dump(script.beside(name), self.replace)
            case "expect", "text", text if gestures.shows(machine.frame(), text):
                pass
            case "expect", "text", text if not os.path.isfile(script.beside(text)):  # noqa: PTH113
                raise ScreenError(f"{text!r} is not on the screen:\n{machine.frame().text()}")
            case "expect", _, name:
                self._expect_screen(script.find(name))

    def _expect_screen(self, path: Path) -> None:
        from retrodice.runtime.comparison import Shot, differences  # loads Pillow and the C64

        if found := differences(Shot.read(path), Shot.of(self.runner.machine.frame())):
            raise ScreenError("\n".join([f"the screen differs from {path}:", *found]))
