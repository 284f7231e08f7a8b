"""Playing a script's steps."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import InputError
from engine.input import Act, Begin, Button, Insert, Move, Seating, Unplugged
from retrodice.errors import REPORTED, ScreenError, describe
from retrodice.export.look import Look
from retrodice.runtime import gestures, waiting
from retrodice.runtime.ignoring import Ignored
from retrodice.runtime.runner import Runner
from retrodice.runtime.scripts.reader import Script
from retrodice.runtime.scripts.steps import MOUSE, Step

if TYPE_CHECKING:
    from retrodice.runtime.shot import Shot

Expect = Callable[[Path, "Shot", Sequence[Ignored], bool], None]
"""Holds a screen against a stored dump, given what to ignore and whether only text counts."""


def expect_at_once(path: Path, actual: "Shot", ignore: Sequence[Ignored], text_only: bool) -> None:
    from retrodice.runtime.comparison import against_stored
    from retrodice.runtime.shot import Shot

    expected = Shot.read(path, actual.chargen)
    if found := against_stored(expected, actual, ignore, text_only).lines:
        raise ScreenError("\n".join([f"the screen differs from {path}:", *found]))


@dataclass
class Playback:
    script: Script
    runner: Runner
    look: Look
    replace: bool = False
    """Whether `screenshot` and `dump` may replace any file."""
    patience: int = gestures.PATIENCE
    expect: Expect = expect_at_once
    ignored: tuple[Ignored, ...] = ()

    def steps(self) -> gestures.Gesture:
        """The whole script as one gesture. An error names the line that it came from."""
        for step in self.script.steps:
            try:
                yield from self._gesture(step)
            except REPORTED as error:
                message = f"{self.script.path}, line {step.line}: {describe(error)}"
                if not isinstance(error, ScreenError):
                    raise InputError(message) from None
                error.args = (message,)
                raise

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
            case "until" | "until-match" | "until-gone", sought:
                yield from waiting.for_text(
                    machine, sought, self.patience, step.verb == "until-gone"
                )
            case ("until-still",):
                yield from waiting.until_still(machine, self.patience, self.ignored)
            case "until-peek" | "expect-peek" | "poke", place, content:
                yield from self._memory_step(step.verb, place, content)
            case "ignore", part:
                self.ignored = (*self.ignored, part) if part else ()
            case "expect-text", name:
                self._expect_screen(script.find(name), text_only=True)
            case "screenshot", name:
                self.runner.save_picture(script.beside(name), self.look, self.replace)
            case "dump", name:
                self.runner.save_dump(script.beside(name), self.replace)
            case "expect", "text", text if waiting.shows(machine.frame(), text):
                pass
            case "expect", "text", text if not os.path.isfile(script.beside(text)):  # noqa: PTH113
                raise ScreenError(f"{text!r} is not on the screen:\n{machine.frame().text()}")
            case "expect", _, name:
                self._expect_screen(script.find(name))

    def _memory_step(self, verb: str, place: str, content: bytes) -> gestures.Gesture:
        monitor, wanted = self.runner.monitor, _spelled(content)
        if verb == "poke":
            monitor.poke(place, content)
        elif verb == "until-peek":
            yield from waiting.until(
                self.runner.machine,
                lambda: monitor.peek(place, len(content)) == content,
                f"{place} did not become {wanted}",
                self.patience,
            )
        elif (found := monitor.peek(place, len(content))) != content:
            raise ScreenError(f"{place}: expected {wanted}, got {_spelled(found)}")

    def _expect_screen(self, path: Path, text_only: bool = False) -> None:
        from retrodice.runtime.shot import Shot  # loads the C64, whatever the game

        self.expect(path, Shot.of(self.runner.machine.frame()), self.ignored, text_only)


def _spelled(content: bytes) -> str:
    return " ".join(f"${byte:02X}" for byte in content)
