"""Play in real time. The window and the terminal differ only in their `Console`."""

import contextlib
import textwrap
import threading
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Protocol

from retrodice.errors import REPORTED, describe, printable
from retrodice.export.look import Look
from retrodice.hosts.pacing import Pacer
from retrodice.hosts.screenshot import take_screenshot
from retrodice.hosts.solving import Solver
from retrodice.hosts.speaker import Speaker
from retrodice.machine import View
from retrodice.runtime.gestures import Button, Input, Insert, Key, Move
from retrodice.runtime.session import Session
from retrodice.storage.bindings import HOST_KEYS
from retrodice.storage.settings import Settings

CARD_WIDTH = 38


class Notice(Enum):
    CLOSE = auto()
    AWAY = auto()
    BACK = auto()


class Console(Protocol):
    @property
    def own_keys(self) -> Sequence[tuple[str, str]]: ...

    @property
    def audible(self) -> bool:
        """Whether this computer's loudspeaker is where the player is."""

    @property
    def usable(self) -> bool:
        """False while the game cannot be seen, which pauses it."""

    def poll(self) -> Iterable[Input | Notice]: ...

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        """Draw the frame, with `card` in a box over its middle and `banner` along its foot."""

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
        self._held: dict[object, Key | Button] = {}
        self._kept_from_game: set[str] = set()  # keys that the host acted on, until released
        self._speaker = Speaker(settings.volume if console.audible else 0)
        self._closing = False
        self._away = False
        self._listing_keys = False
        # A program has its own uses for F1.
        self._list_keys = ("f9",) if session.game.recipe.game == "run" else ("f1", "f9")

    def run(self, stop: threading.Event) -> None:
        self._session.start()
        self._draw()
        pacer = Pacer(self._machine.frame_rate)
        with contextlib.closing(self._speaker):
            while not (self._closing or stop.is_set() or self._session.over_for_viewer):
                self._step()
                if pacer.should_draw():
                    self._draw()
                pacer.wait()

    def _step(self) -> None:
        for happening in self._console.poll():
            self._take(happening)
        if not self._paused and self._solver.ready():
            self._session.advance()
            self._speaker.play(self._machine)
        else:
            self._speaker.rest()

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
        for_host = change.key in (*self._list_keys, *HOST_KEYS.values())
        if change.position in self._kept_from_game:
            if not change.down:
                self._kept_from_game.remove(change.position)
        elif change.down and (for_host or self._paused):
            self._kept_from_game.add(change.position)
            self._act_on(change.key)
        else:
            self._hold((change.key, change.position), change)

    def _act_on(self, key: str) -> None:
        if key in self._list_keys:
            self._release_everything()
            self._listing_keys = not self._listing_keys
        elif key == HOST_KEYS["screenshot"]:
            self._session.messages.tell(take_screenshot(self._session.game, self._look))
        elif key in HOST_KEYS.values():
            self._console.take_key(key)
        else:
            self._away = self._listing_keys = False

    def _hold(self, place: object, change: Key | Button) -> None:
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
        except REPORTED as error:
            self._session.messages.tell(describe(error))
        else:
            self._away = self._listing_keys = False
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
