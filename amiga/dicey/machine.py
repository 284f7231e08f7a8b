"""Dicey! as a machine for a host to run: input goes in, a frame passes, pictures come out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from amiga.chips.chipset import FRAME_RATE, HEIGHT, PIXEL_ASPECT, WIDTH
from amiga.dicey.arts import Arts
from amiga.dicey.controls import Controls
from amiga.dicey.frame import PageFrame
from amiga.dicey.page import Action, Page
from amiga.dicey.scenes.story import story
from amiga.dicey.sitting import Sitting
from amiga.dicey.stage import Stage
from engine.events import Event
from engine.input import Button, Input, Key, Move
from engine.machine import Pointer, Samples
from engine.released import Released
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


class Dicey(Released):
    frame_rate = float(FRAME_RATE)
    pixel_aspect = PIXEL_ASPECT
    keys = KEY_HELP
    pointer = Pointer.MACHINE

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
        remembered: Mapping[str, Any] | None = None,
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
        self._frame: PageFrame | None = None
        self.solver, self.drive = self._sitting, self._load
        self._load(arts)

    @property
    def finished(self) -> bool:
        return self._sitting.finished

    def give(self, given: Input) -> None:
        match given:
            case Key(down=True):
                self._inputs.append(partial(self._controls.key_down, given.key, given.place))
            case Key():
                self._inputs.append(partial(self._controls.key_up, given.place))
            case Move(x, y):
                self._inputs.append(partial(self._point, x, y))
            case Button(down):
                self._inputs.append(partial(self._controls.set_button, down))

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

    def drain_events(self) -> Sequence[Event]:
        events, self._sitting.events = self._sitting.events, []
        return events

    def frame(self) -> PageFrame:
        page, colours = self._shown_page(), self._stage.chips.colours.tobytes()
        looks = page.layers, page.cells, page.glitter, page.touch.focus, self._pointer, colours
        frame = PageFrame(self._stage, page, looks)
        if self._frame is None or frame != self._frame:
            self._frame = frame
        return self._frame

    def audio(self) -> Samples:
        return Samples(self._stage.chips.sound())

    def _load(self, source: Path | None) -> None:
        self._stage = Stage(Arts(source), self._flashing)
        self._stage.show(self._view.picture)
        self._page = None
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
