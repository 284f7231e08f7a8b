"""Play in real time. The window and the terminal differ only in their `Console`."""

import contextlib
import math
import textwrap
import threading
import time

from engine.events import Share
from engine.input import KEYBOARD, Button, HeldKeys, Input, Insert, Key, Move, Unplugged
from engine.wording import one_line
from retrodice.errors import REPORTED, describe, printable
from retrodice.export.look import Look
from retrodice.hosts.audio.speaker import Speaker
from retrodice.hosts.console import Console, Signal
from retrodice.hosts.filming import Camera
from retrodice.hosts.messages import Messages
from retrodice.hosts.pacing import Pacer, short_collections
from retrodice.hosts.screenshot import take_screenshot
from retrodice.hosts.solving import BackgroundTables
from retrodice.runtime.runner import Runner, shares_to
from retrodice.storage.bindings import HOST_KEYS
from retrodice.storage.settings import Settings

CARD_WIDTH = 38
DEMO_RESULTS_SECONDS = 6
_DOUBLE_CLICK, _SECONDS_TO_CONFIRM = 0.5, 10


class LivePlay:
    def __init__(
        self,
        runner: Runner,
        console: Console,
        speaker: Speaker,
        messages: Messages,
        settings: Settings,
        look: Look,
    ) -> None:
        self._runner = runner
        self._machine = runner.machine
        self._console = console
        self._speaker = speaker
        self._messages = messages
        self._settings = settings
        self._look = look
        self._camera = Camera(runner, messages.tell)
        self._tables = BackgroundTables()
        runner.fetch_table = self._tables.fetch
        runner.listeners.append(shares_to(self._share))
        self._held = HeldKeys()
        self._kept_from_game: set[str] = set()  # keys that the host acted on, until released
        self._closing = False
        self._warned_at = -math.inf  # that closing would lose work
        self._away = False
        self._halted = False  # by the Pause key, which only a key or a click undoes
        self._listing_keys = False
        self._frames_since_end = 0
        # A program has its own uses for F1.
        self._list_keys = ("f9",) if runner.recipe.spec.emulator else ("f1", "f9")

    def run(self, stop: threading.Event) -> None:
        self._runner.follow_script()
        self._draw()
        pacer = Pacer(self._machine.frame_rate)
        with (
            contextlib.closing(self._camera),
            contextlib.closing(self._speaker),
            short_collections(),
        ):
            while not (self._closing or stop.is_set() or self._over):
                self._step()
                if pacer.should_draw():
                    self._draw()
                pacer.wait()

    @property
    def _over(self) -> bool:
        """A demo's results stay up for a while, and a program's last screen until it is closed."""
        runner = self._runner
        if runner.out_of_frames or (runner.exit_code is not None and not runner.script):
            return True
        if runner.script or not self._machine.finished or runner.recipe.spec.emulator:
            return False
        linger = DEMO_RESULTS_SECONDS * self._machine.frame_rate if runner.recipe.demo else 0
        return self._frames_since_end > linger

    def _step(self) -> None:
        emulator = self._runner.recipe.spec.emulator
        typing = not self._paused and (emulator or self._machine.panel().wants_text)
        self._console.want_text(typing, chords=emulator)
        for happening in self._console.poll():
            self._take(happening)
        if not self._paused and self._runner.advance():
            self._frames_since_end += self._machine.finished
            self._speaker.play(self._machine.audio())
        else:
            self._speaker.rest()

    @property
    def _paused(self) -> bool:
        return self._away or self._halted or self._listing_keys or not self._console.usable

    def _take(self, happening: Input | Signal) -> None:
        match happening:
            case Signal.CLOSE:
                self._close()
            case Signal.AWAY:
                self._release_keyboard()
                self._away = self._settings.pause_without_focus and not self._runner.unattended
            case Signal.BACK:
                self._away = False
            case Key():
                typing = self._machine.panel().wants_text
                self._take_key(self._settings.bindings.apply(happening, typing))
            case Button(down=True) if self._paused:
                self._go_on()
            case Button() if self._machine.pointer:
                self._hold(happening)
            case Move() if self._machine.pointer and not self._runner.script:
                self._runner.give(happening)
            case Unplugged() if not self._runner.script:
                self._runner.give(happening)
            case Insert() if not self._runner.script:
                self._insert(happening)

    def _close(self) -> None:
        runner, waited = self._runner, time.monotonic() - self._warned_at
        if runner.unattended or not runner.recipe.spec.has_unsaved_work(self._machine):
            self._closing = True
        elif waited > _SECONDS_TO_CONFIRM:
            self._warned_at = time.monotonic()
            self._messages.show("Your changes are not saved. Close the window again to lose them.")
        else:
            self._closing = waited > _DOUBLE_CLICK

    def _take_key(self, change: Key) -> None:
        for_host = change.key in (*self._list_keys, *HOST_KEYS.values())
        if change.place in self._kept_from_game:
            if not change.down:
                self._kept_from_game.remove(change.place)
        elif change.down and (for_host or self._paused):
            self._kept_from_game.add(change.place)
            self._act_on(change.key)
        else:
            self._hold(change)

    def _act_on(self, key: str) -> None:
        if key in self._list_keys:
            self._release_keyboard()
            self._listing_keys = not self._listing_keys
        elif key == HOST_KEYS["pause"] and self._paused:
            self._go_on()
        elif key == HOST_KEYS["pause"]:
            self._halted = True
        elif key == HOST_KEYS["screenshot"]:
            self._messages.tell(take_screenshot(self._runner, self._console.as_shown(self._look)))
        elif key == HOST_KEYS["film"]:
            self._camera.press(self._console.as_shown(self._look))
        elif key in HOST_KEYS.values():
            self._console.take_key(key)
        else:
            self._go_on()

    def _share(self, share: Share) -> None:
        if share.copy and not self._runner.script:
            copied = self._console.copy(share.text)
            self._messages.show("Copied" if copied else "The lines are printed when you quit")

    def _go_on(self) -> None:
        self._away = self._halted = self._listing_keys = False

    def _hold(self, change: Key | Button) -> None:
        if not self._runner.script and self._held.passes(change):
            self._runner.give(change)

    def _release_keyboard(self) -> None:
        for change in self._held.releases():
            if isinstance(change, Button) or change.device == KEYBOARD:
                self._hold(change)

    def _insert(self, action: Insert) -> None:
        try:
            self._runner.give(action)
        except REPORTED as error:
            self._messages.tell(describe(error))
        else:
            self._go_on()
            self._messages.show(f"Loaded {action.path.name}")

    def _draw(self) -> None:
        banner = self._messages.banner() or "Filming" * self._camera.rolling
        banner = printable(one_line(banner))
        lines = textwrap.wrap(banner, CARD_WIDTH, max_lines=6, placeholder=" ...")
        self._console.show(self._machine, self._card(), lines)

    def _card(self) -> list[str]:
        if self._listing_keys:
            rows = [
                *self._machine.keys,
                *self._settings.bindings.listing()[:4],
                (self._list_keys[0].upper(), "This list"),
                *self._console.own_keys,
                ("F12", "Picture; with Shift, film"),
            ]
            return [f"{keys:<12} {meaning}"[:CARD_WIDTH] for keys, meaning in rows]
        if self._away or self._halted:
            return ["Paused".center(22), "", "Click or press any key"]
        return self._tables.progress_card()
