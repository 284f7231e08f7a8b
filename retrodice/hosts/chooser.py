"""What `retrodice` alone shows: every game's title screen, to pick one or a party."""

import numpy as np

from engine.input import Button, Input, Key, Move
from engine.machine import Pixels, Pointer
from retrodice.export.look import Look
from retrodice.games import GameSpec, playable, settings_for
from retrodice.hosts.choice import needs_terminal, open_console
from retrodice.hosts.console import Signal
from retrodice.hosts.interrupts import stop_requests
from retrodice.hosts.messages import Messages
from retrodice.hosts.pacing import Pacer
from retrodice.hosts.titles import title_screen
from retrodice.hosts.window.overlay import write
from retrodice.storage.bindings import HOST_KEYS

PARTY = "party"
_PARTY_LINES = ("Party", "The game on a big screen, and", "everyone's phone as their buzzer")
_HINT = "Return or a number plays. Escape leaves."
_BACKGROUND, _GOLD, _WHITE, _GREY = (18, 16, 36), (250, 204, 80), (255, 255, 255), (150, 150, 176)
_HEIGHT, _COLUMN, _MARGIN = 384, 340, 10
_PICTURE_TOP, _PARTY_TOP = 50, 312


class Chooser:
    """A `View` that is its own picture, so that either console can show it."""

    pixel_aspect = 1.0
    border = (0, 0)
    pointer: Pointer | None = Pointer.HOST

    def __init__(self) -> None:
        self._games = playable()
        self._choices: list[GameSpec | str] = [*self._games, PARTY]
        self._lines = [*((g.title, g.made_for, g.about) for g in self._games), _PARTY_LINES]
        self._width = len(self._games) * _COLUMN + 2 * _MARGIN
        self.selected = 0
        self._pointed: int | None = None
        self.chosen: GameSpec | str | None = None
        self.left = False
        self._pictures: list[Pixels] = []

    def load_pictures(self) -> None:
        self._pictures = [title_picture(game) for game in self._games]

    def take(self, happening: Input | Signal) -> None:
        numbered = {str(number): each for number, each in enumerate(self._choices, start=1)}
        match happening:
            case Signal.CLOSE | Key("escape" | "q", _, True):
                self.left = True
            case Key("left" | "up", _, True):
                self.selected = max(self.selected - 1, 0)
            case Key("right" | "down", _, True):
                self.selected = min(self.selected + 1, len(self._games))
            case Key("tab", _, True):
                self.selected = (self.selected + 1) % len(self._choices)
            case Key(key, position, True) if key in numbered or position in numbered:
                self.chosen = numbered.get(key) or numbered[position]
            case Move(x, y):
                # The first report may only mean that the window opened under a resting pointer.
                moved, self._pointed = self._pointed is not None, self._under(x, y)
                self.selected = self._pointed if moved else self.selected
            case Button(True):
                self.chosen = self._choices[self._pointed or 0]
            case Key("return" | "space", _, True):
                self.chosen = self._choices[self.selected]

    def _under(self, x: int, y: int) -> int:
        column = min(max((x - _MARGIN) // _COLUMN, 0), len(self._games) - 1)
        return len(self._games) if y >= _PARTY_TOP - 4 else column

    def frame(self) -> "Chooser":
        return self

    def pixels(self) -> Pixels:
        frame = np.full((_HEIGHT, self._width, 3), _BACKGROUND, np.uint8)
        middle = self._width // 2
        heading = np.full((8, 72, 3), _BACKGROUND, np.uint8)
        write(heading, 0, 0, "retrodice", _GOLD)
        frame[12:36, middle - 108 : middle + 108] = heading.repeat(3, axis=0).repeat(3, axis=1)
        for index in range(len(self._games)):
            left = 2 * _MARGIN + index * _COLUMN
            inside = self._box(frame, index, left, _PICTURE_TOP, 200)
            picture = self._pictures[index] if self._pictures else np.zeros(3, np.uint8)
            inside[:] = picture if index == self.selected else picture // 2
            self._caption(frame, index, left + 160, _PICTURE_TOP + 212)
        self._box(frame, len(self._games), middle - 160, _PARTY_TOP, 44)[:] = _BACKGROUND
        self._caption(frame, len(self._games), middle, _PARTY_TOP + 6)
        write(frame, middle - 4 * len(_HINT), _HEIGHT - 16, _HINT, _GREY)
        return frame

    def _box(self, frame: Pixels, index: int, left: int, top: int, height: int) -> Pixels:
        """Draw a choice's rim, and give the part of `frame` inside it."""
        rim, ink = (4, _GOLD) if index == self.selected else (1, _GREY)
        frame[top - rim : top + height + rim, left - rim : left + 320 + rim] = ink
        return frame[top : top + height, left : left + 320]

    def _caption(self, frame: Pixels, index: int, middle: int, top: int) -> None:
        title, *rest = self._lines[index]
        inks = (_GOLD, _WHITE, _WHITE) if index == self.selected else (_GREY,) * 3
        for row, line in enumerate((f"{index + 1}  {title}", *rest)):
            write(frame, middle - 4 * len(line), top + 12 * row, line, inks[row])

    def text(self) -> str:
        lines = ["", "", "r e t r o d i c e".center(40), "", ""]
        for index, (title, first, second) in enumerate(self._lines):
            mark = ">" if index == self.selected else " "
            lines += [f"{mark} {index + 1}  {title}", f"  {first}", f"  {second}", ""]
        lines = [*lines, "", _HINT, *[""] * 25]
        return "\n".join(line[:40].ljust(40) for line in lines[:25])

    def text_colours(self) -> tuple[Pixels, Pixels]:
        ink = np.full((25, 40, 3), _GREY, np.uint8)
        top = 5 + 4 * self.selected
        ink[2], ink[top : top + 1], ink[top + 1 : top + 3] = _GOLD, _GOLD, _WHITE
        return ink, np.full((25, 40, 3), _BACKGROUND, np.uint8)


def title_picture(game: GameSpec) -> Pixels:
    """The middle 320x200 of its title screen."""
    frame = title_screen(game).frame().pixels()
    top, left = (len(frame) - 200) // 2, (frame.shape[1] - 320) // 2
    return frame[max(top - 1, 0) :][:200, left : left + 320].copy()


def choose() -> GameSpec | str | None:
    """The game that the player picks, or `PARTY`, or None if they leave."""
    chooser, messages = Chooser(), Messages()
    terminal = needs_terminal()
    settings = settings_for(None, tell=lambda line: None)  # the chosen game reports any problem
    with (
        stop_requests() as stop,
        open_console(terminal, "retrodice", chooser, settings, Look(), messages) as console,
    ):
        console.show(chooser, (), ())
        if not terminal:
            chooser.load_pictures()
        pacer = Pacer(30)
        while not (chooser.chosen or chooser.left or stop.is_set()):
            for happening in console.poll():
                if isinstance(happening, Key):
                    happening = settings.bindings.apply(happening)
                    if happening.down and happening.key == HOST_KEYS["full_screen"]:
                        console.take_key(happening.key)
                chooser.take(happening)
            console.show(chooser, (), ())
            pacer.wait()
    return chooser.chosen
