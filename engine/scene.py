"""How scenes run, and the ways in which they wait.

A scene yields the view to show. It is then sent a seat's action, or None when a frame has passed.
"""

from collections.abc import Container, Generator, Iterable
from itertools import repeat
from typing import Generic, TypeVar

from engine.input import Act
from engine.prompts import Action

V = TypeVar("V")
T = TypeVar("T")

Scene = Generator[V, Act | None, T]


class Running(Generic[V, T]):
    """A scene that has begun. It stands still until it is sent something."""

    view: V
    result: T
    """What it returned, once it is over."""

    def __init__(self, scene: Scene[V, T]) -> None:
        self._scene = scene
        self.over = False
        self.send(None)

    def send(self, act: Act | None) -> None:
        try:
            self.view = self._scene.send(act)
        except StopIteration as end:
            self.over, self.result = True, end.value


def animate(views: Iterable[V], skipped_by: Container[Action] | None = None) -> Scene[V, bool]:
    """Show one view a frame. True if cut short by one of `skipped_by`, or else by any action."""
    for view in views:
        while act := (yield view):
            if skipped_by is None or act.action in skipped_by:
                return True
    return False


def pause(view: V, frames: int, skipped_by: Container[Action] | None = None) -> Scene[V, bool]:
    return animate(repeat(view, frames), skipped_by)


def show_until(view: V, *actions: Action) -> Scene[V, Act]:
    """Wait for one of `actions`, or for any if none is named."""
    while True:
        act = yield view
        if act and (not actions or act.action in actions):
            return act
