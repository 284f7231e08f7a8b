"""Dicey! as a machine for a host to run: input goes in, a frame passes, pictures come out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amiga.chips.chipset import FRAME_RATE, HEIGHT, PIXEL_ASPECT, WIDTH
from amiga.dicey.arts import Arts
from amiga.dicey.cells import Cells
from amiga.dicey.controls import Controls
from amiga.dicey.page import Action, Page
from amiga.dicey.rehearsal import rehearse
from amiga.dicey.scenes.story import story
from amiga.dicey.sitting import Sitting
from amiga.dicey.stage import Stage
from rules.dicey import Joker

KEY_HELP = (
    ("Arrows", "Move the gold ring"),
    ("Return", "Press what is ringed"),
    ("R, Space", "Roll (the hand)"),
    ("1-5", "Roll or keep a die"),
    ("V", "View the card (glass)"),
    ("S", "Score (the pencil)"),
    ("1-6", "Card: Aces to Sixes"),
    ("T F H", "3, 4 of a Kind, House"),
    ("S L", "Small, Large Straight"),
    ("Y C", "Dicey, Chance"),
    ("E D", "ERASE, DONE"),
    ("K", "Coach on or off"),
    ("Space", "Hurry the computer"),
    ("Escape", "Menu"),
)


class Dicey:
    frame_rate = float(FRAME_RATE)
    pixel_aspect = PIXEL_ASPECT
    sid_clock = None
    has_pointer = True

    def __init__(
        self,
        *,
        seed: int = 0,
        arts: Path | None = None,
        joker: str = "free",
        demo: bool = False,
        coach: bool = False,
        settings: Mapping[str, Any] | None = None,
        scores: Iterable[Mapping[str, Any]] = (),
        resume: Mapping[str, Any] | None = None,
        sitting: str = "",
    ) -> None:
        self._flashing = bool((settings or {}).get("flashing", True))
        self._controls = Controls(lambda: (self._page or self._shown_page()).controls)
        self._sitting = Sitting(
            sitting, seed, Joker(joker), demo, coach, self._controls, self._play
        )
        self._sitting.take_scores(scores)
        if resume is not None and not demo:
            self._sitting.take_saved_game(resume)
        self._inputs: list[Callable[[], Action | None]] = []
        self._pointer: tuple[int, int] | None = None
        self._story = story(self._sitting)
        self._view = next(self._story)
        self._page: Page | None = None
        self._load(arts)

    @property
    def finished(self) -> bool:
        return self._sitting.finished

    @property
    def wanted_table(self) -> str | None:
        return self._sitting.wanted_table

    def supply_table(self, name: str, table: NDArray[Any]) -> None:
        self._sitting.supply_table(name, table)

    def key_down(self, key: str, position: str) -> None:
        self._inputs.append(partial(self._controls.key_down, key, position))

    def key_up(self, key: str, position: str) -> None:
        self._inputs.append(partial(self._controls.key_up, position))

    def move_pointer(self, x: int, y: int) -> None:
        self._inputs.append(partial(self._point, x, y))

    def set_button(self, down: bool) -> None:
        self._inputs.append(partial(self._controls.set_button, down))

    def insert(self, path: Path) -> None:
        self._load(path)

    def tick(self) -> None:
        inputs, self._inputs = self._inputs, []
        for give in inputs:
            if action := give():
                if action.name != "key":
                    self._play("CLICK")
                self._advance(action)
        self._advance(None)
        self._controls.tick()
        self._stage.show(self._view.picture)
        self._stage.chips.tick()

    def take_events(self) -> Sequence[tuple[str, dict[str, Any]]]:
        events, self._sitting.events = self._sitting.events, []
        return events

    def text(self) -> str:
        return Cells(self._shown_page()).text()

    def text_colours(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        return Cells(self._shown_page()).colours()

    def pixels(self) -> NDArray[np.uint8]:
        if not self._stage.draw(self._shown_page()):
            next(self._rehearsal)
        return self._stage.chips.pixels()

    def sound(self) -> NDArray[np.int16]:
        return self._stage.chips.sound()

    def dump(self) -> str:
        self._stage.draw(self._shown_page())
        return self._stage.chips.dump(self.text())

    def key_help(self) -> Sequence[tuple[str, str]]:
        return KEY_HELP

    def _load(self, source: Path | None) -> None:
        self._stage = Stage(Arts(source), self._flashing)
        self._stage.show(self._view.picture)
        self._page, self._rehearsal = None, rehearse(self._stage, lambda: self._view)
        self._stage.chips.pointer.visible = False  # until there is a sign of a mouse
        if self._pointer:
            self._point(*self._pointer)
        for line in self._stage.arts.notices:
            self._sitting.notice(line)

    def _play(self, sound: str, volume: int = 64, pitch: int = 100) -> None:
        self._stage.play(sound, volume, pitch)

    def _point(self, x: int, y: int) -> None:
        self._pointer = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        self._controls.move_pointer(*self._pointer)
        self._stage.chips.pointer.move(*self._pointer)
        self._stage.chips.pointer.visible = True

    def _advance(self, action: Action | None) -> None:
        view = self._story.send(action)
        if view != self._view:
            self._page = None
        self._view = view

    def _shown_page(self) -> Page:
        touch = self._controls.touch()
        if self._page is None or self._page.touch != touch:
            self._page = self._stage.page_of(self._view, touch)
        return self._page
