"""Play in real time. The window and the terminal differ only in their `Console`."""

import contextlib
import signal
import textwrap
import threading
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import Protocol

from retrodice.actions import Button, Input, Insert, Key, Move
from retrodice.errors import describe, input_errors, printable
from retrodice.export.look import Look
from retrodice.hosts.pacing import Pacer
from retrodice.hosts.screenshot import take_screenshot
from retrodice.hosts.solving import Solver
from retrodice.machine import Machine, View
from retrodice.session import Session
from retrodice.settings import Settings

CARD_WIDTH = 38


class Notice(Enum):
    CLOSE = auto()
    AWAY = auto()
    BACK = auto()


class Console(Protocol):
    @property
    def own_keys(self) -> Sequence[tuple[str, str]]: ...

    @property
    def usable(self) -> bool:
        """False while the game cannot be seen, which pauses it."""

    def poll(self) -> Iterable[Input | Notice]: ...

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        """Draw the frame, with `card` in a box over its middle and `banner` along its foot."""

    def play_sound(self, machine: Machine) -> None: ...

    def take_key(self, key: str) -> None:
        """Act on F10 or F11."""


class LivePlay:
    def __init__(self, session: Session, console: Console, settings: Settings, look: Look) -> None:
        self._session = session
        self._machine = session.machine
        self._console = console
        self._settings = settings
        self._look = look
        self._solver = Solver(session.machine)
        self._held: dict[str, Key | Button] = {}
        self._closing = False
        self._away = False
        self._listing_keys = False
        # A program has its own uses for F1.
        self._list_keys = ("f9",) if session.game.recipe.game == "run" else ("f1", "f9")

    def run(self, stop: threading.Event) -> None:
        self._session.start()
        self._draw()
        pacer = Pacer(self._machine.frame_rate)
        while not (self._closing or stop.is_set() or self._session.over_for_viewer):
            for happening in self._console.poll():
                self._take(happening)
            if not self._paused and self._solver.ready():
                self._session.advance()
                self._console.play_sound(self._machine)
            if pacer.should_draw():
                self._draw()
            pacer.wait()

    @property
    def _paused(self) -> bool:
        return self._away or self._listing_keys or not self._console.usable

    def _take(self, happening: Input | Notice) -> None:
        match happening:
            case Notice.CLOSE:
                self._closing = True
            case Notice.AWAY:
                self._release_everything()
                self._away = self._settings.pause_without_focus and not self._session.unattended
            case Notice.BACK:
                self._away = False
            case Key():
                self._take_key(self._settings.bindings.apply(happening))
            case Button(down=True) if self._paused:
                self._away = self._listing_keys = False
            case Button() if self._machine.has_pointer:
                self._hold("mouse", happening)
            case Move() if self._machine.has_pointer and not self._session.scripted:
                self._session.give(happening)
            case Insert() if not self._session.scripted:
                self._insert(happening)

    def _take_key(self, change: Key) -> None:
        if change.key not in (*self._list_keys, "f10", "f11", "f12"):
            if change.down and self._paused:
                self._away = self._listing_keys = False
            else:
                self._hold(change.position, change)
        elif not change.down:
            pass
        elif change.key in self._list_keys:
            self._release_everything()
            self._listing_keys = not self._listing_keys
        elif change.key == "f12":
            self._session.messages.tell(take_screenshot(self._session.game, self._look))
        else:
            self._console.take_key(change.key)

    def _hold(self, place: str, change: Key | Button) -> None:
        """Pass a press on, and a release only if its press was."""
        if self._session.scripted:
            return
        if change.down:
            self._held[place] = change
        elif self._held.pop(place, None) is None:
            return
        self._session.give(change)

    def _release_everything(self) -> None:
        for place, change in list(self._held.items()):
            self._hold(place, change._replace(down=False))

    def _insert(self, action: Insert) -> None:
        try:
            self._session.give(action)
        except input_errors() as error:
            self._session.messages.tell(describe(error))
        else:
            self._session.messages.show(f"Loaded {action.path.name}")

    def _draw(self) -> None:
        banner = printable(" ".join(self._session.messages.banner().split()))
        lines = textwrap.wrap(banner, CARD_WIDTH, max_lines=6, placeholder=" ...")
        self._console.show(self._machine, self._card(), lines)

    def _card(self) -> list[str]:
        if self._listing_keys:
            rows = [
                *self._machine.key_help(),
                *self._settings.bindings.listing()[:4],
                (self._list_keys[0].upper(), "This list"),
                *self._console.own_keys,
                ("F12", "Save a screenshot"),
            ]
            return [f"{keys:<12} {meaning}"[:CARD_WIDTH] for keys, meaning in rows]
        if self._away:
            return ["Paused".center(22), "", "Click or press any key"]
        return self._solver.progress_card()


@contextlib.contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl-C and its kin into an event, so that play ends between two frames."""
    stop = threading.Event()
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
                before = signal.signal(number, lambda *_: stop.set())
                stack.callback(signal.signal, number, before or signal.SIG_DFL)
        yield stop
