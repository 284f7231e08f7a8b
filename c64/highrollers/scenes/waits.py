"""The ways in which High Rollers' scenes wait."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from c64.highrollers.context import FRAME_RATE, RollersContext, Scene
from c64.highrollers.controls import GO, GO_ON, Screen, View, go_on
from c64.highrollers.sides import Member
from engine.prompts import Prompt
from engine.scene import Running, pause, show_until
from engine.scene_machine import RESEATED
from rules.highrollers.moves import SEATS

T = TypeVar("T")
K = TypeVar("K")


def frames(seconds: float) -> int:
    return round(seconds * FRAME_RATE)


def wait(screen: Screen, length: int) -> Scene[bool]:
    """Show `screen` for `length` frames. Returns whether a player cut that short."""
    return pause(View(screen, (GO_ON,), interlude=True), length, (GO,))


def hold(context: RollersContext, view: View, length: int, is_news: bool = False) -> Scene[None]:
    """Show a verdict for `length` frames, or until a key if the pace is Wait.

    Quick only halves the time, as there is something to read.
    """

    def held() -> bool:
        return context.holds_verdicts or (is_news and context.waits_for_readers)

    if not held():
        yield from pause(view, length if view.interlude else length // min(context.haste, 2), (GO,))
    session = context.session
    while held():
        # Where everyone answers, it is for the host to go on.
        at_podiums = session and not context.polled(session)
        sides = [context.members(session, side) for side in SEATS] if session and at_podiums else []
        seats = [each.seat for side in sides for each in side if not each.level]
        prompts = (*view.prompts, *(Prompt(GO, "Go on", seat) for seat in seats or [None]))
        if (yield from show_until(view._replace(prompts=prompts))).action == GO:
            return


def announce(context: RollersContext, screen: Screen, seconds: float) -> Scene[None]:
    """A verdict on the dice, which has little to read."""
    return hold(context, View(screen, (GO_ON,), interlude=True), frames(seconds))


def until_pressed(
    screen: Screen, label: str, people: Callable[[], Iterable[Member]]
) -> Scene[object]:
    """Wait for one of `people` to go on, or for a while if the computer plays them all."""

    def waiting(seats: list[int | None]) -> Scene[object]:
        if not seats:
            return wait(screen, frames(4))
        prompts = (go_on(label), *(Prompt(GO, label, seat) for seat in seats))
        return show_until(View(screen, prompts), GO)

    return restart_if_reseated(lambda: [each.seat for each in people() if not each.level], waiting)


def restart_if_reseated(who: Callable[[], K], scene_for: Callable[[K], Scene[T]]) -> Scene[T]:
    """Run a scene for somebody, and begin it again if a change of guests changes who that is."""
    known = who()
    running = Running(scene_for(known))
    while not running.over:
        act = yield running.view
        if act and act.action == RESEATED and (now := who()) != known:
            known, running = now, Running(scene_for(now))
        else:
            running.send(act)
    return running.result


def interruptible(
    prompt: Prompt, running: Running[View, None], stopped: Callable[[], bool] = lambda: False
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
