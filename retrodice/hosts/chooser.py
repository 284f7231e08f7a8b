"""What `retrodice` alone shows: both games' title screens, to pick one."""

import numpy as np

from retrodice.export.look import Look
from retrodice.games.recipe import TITLES, Recipe
from retrodice.hosts.choice import needs_terminal, open_console
from retrodice.hosts.interrupts import stop_requests
from retrodice.hosts.live import Notice
from retrodice.hosts.pacing import Pacer
from retrodice.hosts.window.overlay import write
from retrodice.machine import Pixels
from retrodice.runtime.gestures import Button, Input, Key, Move
from retrodice.runtime.messages import Messages
from retrodice.storage.bindings import HOST_KEYS
from retrodice.storage.settings import load_settings

_GAMES = {
    "highrollers": ("Commodore 64, 1987", "A buzzer quiz with dice, for 1 or 2"),
    "dicey": ("Amiga, 1990", "Five dice and a scorecard, for 1 to 4"),
}
_HINT = "1, 2 or Return plays.  Escape leaves."
_BACKGROUND, _GOLD, _WHITE, _GREY = (18, 16, 36), (250, 204, 80), (255, 255, 255), (150, 150, 176)
_SIZE = (330, 700)
_PICTURE_TOP, _PICTURE_LEFTS = 50, (20, 360)
_TITLE_FRAMES = 60  # far enough in for a title to have built itself up


class Chooser:
    """A `View` of its own, so that either console can show it."""

    pixel_aspect = 1.0
    has_pointer = False

    def __init__(self) -> None:
        self.selected = 0
        self._pointed: int | None = None
        self.chosen: str | None = None
        self.left = False
        self._pictures: list[Pixels] = []

    def load_pictures(self) -> None:
        self._pictures = [_title_picture(game) for game in _GAMES]

    def take(self, happening: Input | Notice) -> None:
        match happening:
            case Notice.CLOSE | Key("escape" | "q", _, True):
                self.left = True
            case Key("left" | "up" | "right" | "down" as way, _, True):
                self.selected = int(way in ("right", "down"))
            case Key("tab", _, True):
                self.selected = 1 - self.selected
            case Key("1" | "2" as number, _, True) | Key(_, "1" | "2" as number, True):
                self.chosen = list(_GAMES)[int(number) - 1]
            case Move(x, _):
                # The first report may only mean that the window opened under a resting pointer.
                moved, self._pointed = self._pointed is not None, int(x >= _SIZE[1] // 2)
                self.selected = self._pointed if moved else self.selected
            case Button(True):
                self.chosen = list(_GAMES)[self._pointed or 0]
            case Key("return" | "space", _, True):
                self.chosen = list(_GAMES)[self.selected]

    def pixels(self) -> Pixels:
        frame = np.full((*_SIZE, 3), _BACKGROUND, np.uint8)
        heading = np.full((8, 72, 3), _BACKGROUND, np.uint8)
        write(heading, 0, 0, "retrodice", _GOLD)
        frame[12:36, 242:458] = heading.repeat(3, axis=0).repeat(3, axis=1)
        for index, (game, (machine, about)) in enumerate(_GAMES.items()):
            lit, left, top = index == self.selected, _PICTURE_LEFTS[index], _PICTURE_TOP
            rim = 4 if lit else 1
            frame[top - rim : top + 200 + rim, left - rim : left + 320 + rim] = (
                _GOLD if lit else _GREY
            )
            picture = self._pictures[index] if self._pictures else np.zeros(3, np.uint8)
            frame[top : top + 200, left : left + 320] = picture if lit else picture // 2
            lines = (f"{index + 1}  {TITLES[game]}", machine, about)
            inks = (_GOLD, _WHITE, _WHITE) if lit else (_GREY,) * 3
            for row, (line, ink) in enumerate(zip(lines, inks, strict=True)):
                write(frame, left + 160 - 4 * len(line), top + 212 + 12 * row, line, ink)
        write(frame, _SIZE[1] // 2 - 4 * len(_HINT), 312, _HINT, _GREY)
        return frame

    def text(self) -> str:
        lines = [""] * 4 + ["r e t r o d i c e".center(40), "", ""]
        for index, (game, (machine, about)) in enumerate(_GAMES.items()):
            mark = ">" if index == self.selected else " "
            lines += [f"{mark} {index + 1}  {TITLES[game]}", f"  {machine}", f"  {about}", "", ""]
        lines += ["", "", _HINT.center(40)]
        return "\n".join(line.ljust(40) for line in lines + [""] * (25 - len(lines)))

    def text_colours(self) -> tuple[Pixels, Pixels]:
        ink = np.full((25, 40, 3), _GREY, np.uint8)
        top = 7 + 5 * self.selected
        ink[[4, top]], ink[top + 1 : top + 3] = _GOLD, _WHITE
        return ink, np.full((25, 40, 3), _BACKGROUND, np.uint8)


def _title_picture(game: str) -> Pixels:
    machine = Recipe(game).build(tell=lambda line: None)
    for _ in range(_TITLE_FRAMES):
        machine.tick()
    frame = machine.pixels()
    top, left = (len(frame) - 200) // 2, (frame.shape[1] - 320) // 2
    return frame[max(top - 1, 0) :][:200, left : left + 320].copy()


def choose() -> str | None:
    """The game that the player picks, or None if they leave."""
    chooser, messages = Chooser(), Messages()
    terminal = needs_terminal()
    settings = load_settings(None, tell=lambda line: None)  # the chosen game reports any problem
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
