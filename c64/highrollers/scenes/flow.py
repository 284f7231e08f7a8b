"""The title, and the way from it to the menu or the demonstration."""

import importlib
from collections.abc import Callable
from functools import cache, partial

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BACK, END_DEMO, GO, NEW_DISK, View, command
from c64.highrollers.scenes.waits import frames
from c64.highrollers.views.title import TitleScreen
from engine.input import RESUME, Act
from engine.scene import Running
from engine.scene_machine import BEGIN
from rules.highrollers.evening import Mode


def flow(context: RollersContext) -> Scene[None]:
    ready = cache(partial(_get_ready, context))
    act = None if context.straight_in and not context.demo else (yield from _title(context, ready))
    ready()
    from c64.highrollers.scenes.menu import Menu, demo

    if context.daily:
        from c64.highrollers.scenes.daily import daily

        yield from daily(context, context.daily)
    elif not context.demo:
        running = Running(Menu(context).enter(_party_mode(context, act)))
        while not running.over:
            act = yield running.view
            if mode := _party_mode(context, act):
                running = Running(Menu(context).enter(mode))
            elif not act or act.action.name != BEGIN:
                running.send(act)
    elif not act or act.action != BACK:
        yield from demo(context)
    context.sound.stop()


def _get_ready(context: RollersContext) -> None:
    """All that is slow comes after the first frame, and before the tune that it would break."""
    importlib.import_module("c64.highrollers.scenes.menu")
    context.library.names()
    context.sound.play_music(music.THEME)


def _title(context: RollersContext, ready: Callable[[], None]) -> Scene[Act | None]:
    """Returns what cut it short, if anything did."""
    label = "Go on" if context.demo else "Start the daily match" if context.daily else "Start"
    start = command(GO, "any", ("RETURN", label))
    view = View(TitleScreen(), (start, END_DEMO) if context.demo else (start,))
    for _ in range(frames(3.2 if context.demo else 6.4)):
        while act := (yield view):
            if act.action in (GO, BACK, NEW_DISK) or _party_mode(context, act):
                return act
        ready()
    return None


def _party_mode(context: RollersContext, act: Act | None) -> str | None:
    """The mode in which `act` begins play, if it can."""
    if not act or act.action.name != BEGIN or context.demo:
        return None
    if (mode := str(act.action.value)) not in (*Mode, RESUME):
        context.notice(f"High Rollers is played as {' or '.join(Mode)}, and not as {mode!r}.")
        return None
    return mode if context.guests or (mode == RESUME and context.resumable) else None
