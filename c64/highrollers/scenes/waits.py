"""The ways in which High Rollers' scenes wait."""

from collections.abc import Callable

from c64.highrollers.context import Scene
from c64.highrollers.controls import GO, GO_ON, Screen, View
from engine.prompts import Prompt
from engine.scene import Running, pause

FRAME_RATE = 50


def frames(seconds: float) -> int:
    return round(seconds * FRAME_RATE)


def wait(screen: Screen, length: int) -> Scene[bool]:
    """Show `screen` for `length` frames. Returns whether a player cut that short."""
    return pause(View(screen, (GO_ON,)), length, (GO,))


def under(
    prompt: Prompt, running: Running[View], stopped: Callable[[], bool] = lambda: False
) -> Scene[bool]:
    """Run a scene with one more prompt, which leaves it where it stands. True if that was used."""
    while not (running.over or stopped()):
        view = running.view
        others = tuple(each for each in view.prompts if each.action != prompt.action)
        shown = view._replace(prompts=(*others, prompt))
        while view is running.view and not (running.over or stopped()):
            act = yield shown
            if act and act.action == prompt.action:
                return True
            running.send(act)
    return False
