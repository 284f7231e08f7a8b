"""Dicey! as a machine for a host to run: input goes in, a frame passes, pictures come out."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from amiga.chips.chipset import FRAME_RATE, HEIGHT, PIXEL_ASPECT, WIDTH
from amiga.dicey.art.arts import Arts
from amiga.dicey.context import DiceyContext
from amiga.dicey.controls import KEY, KEY_HELP, for_keys, neighbour
from amiga.dicey.frame import PageFrame
from amiga.dicey.panel import panel_of
from amiga.dicey.renderer import Renderer
from amiga.dicey.scenes.flow import flow
from amiga.dicey.views.page import Page, Touch, View
from engine.context import Stored
from engine.input import Act, Input, Key, Move
from engine.keys import DIRECTIONS
from engine.machine import Pointer, Samples
from engine.prompts import TEXT, TYPE, Action, Panel, Prompt
from engine.scene_machine import RESEATED, SceneMachine
from engine.speech import Speech
from rules.dicey import Joker

_PRESSED_FRAMES = 6
_SILENT = (KEY.name, TYPE, TEXT, RESEATED.name)


class Dicey(SceneMachine[View]):
    _context: DiceyContext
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
        started: int = 0,
        daily: str = "",
        pace: str = "usual",
    ) -> None:
        stored = Stored(scores, resume, (), remembered or {}, sitting, started)
        context = DiceyContext(
            Joker(joker),
            self._play_sound,
            seed=seed,
            demo=demo,
            coach=coach,
            settings=settings or {},
            stored=stored,
        )
        context.overrule("pace", pace)
        super().__init__(context, flow(context, daily))
        self._struck: list[Action] = []
        """The button that a key has pressed in, once for each frame that it stays so."""
        self._shown: tuple[View, Page] | None = None
        self._frame: PageFrame | None = None
        self.solver, self.drive = context.advisers, self._load
        self._load(arts)

    def give(self, given: Input) -> None:
        if isinstance(given, Move):
            given = Move(min(max(given.x, 0), WIDTH - 1), min(max(given.y, 0), HEIGHT - 1))
        super().give(given)

    def tick(self) -> None:
        super().tick()
        del self._struck[-1:]
        self._display()
        self._renderer.chips.tick()

    def panel(self) -> Panel:
        page, context = self._page(), self._context
        game = context.session and context.session.game
        state = page, context.guests, game, context.sharing(page.player)
        return self._kept_panel(state, lambda: panel_of(page, context))

    def speech(self) -> Speech:
        from amiga.dicey.speech import speech_of_view  # it loads every screen

        return speech_of_view(self._context, self._running.view, self._page(), self.panel())

    def frame(self) -> PageFrame:
        page, colours = self._page(), self._renderer.chips.colours.tobytes()
        ring = page.markers.get(page.touch.focus) if page.touch.focus else None
        looks = page.layers, page.cells, page.glitter, ring, self._mouse.at, colours
        frame = PageFrame(self._renderer, page, looks)
        if self._frame is None or frame != self._frame:
            self._frame = frame
        return self._frame

    def audio(self) -> Samples:
        return Samples(self._renderer.chips.sound())

    def _for_keys(self) -> Iterable[Prompt]:
        page, context = self._page(), self._context
        return for_keys(page, context.seat_of(page.player), context.focus)

    def _decode(self, key: Key) -> Act | None:
        page, context = self._page(), self._context
        if key.key in DIRECTIONS:
            if context.seats.allows(key.device, context.seat_of(page.player)):
                context.focus = neighbour(page, context.focus, *DIRECTIONS[key.key])
            return None
        act = super()._decode(key)
        if act and act.action.name not in _SILENT and key.key != "escape":
            self._struck = [act.action] * _PRESSED_FRAMES
        return act

    def _send(self, act: Act | None) -> None:
        if act and act.action.name not in _SILENT:
            self._play_sound("CLICK")
        super()._send(act)

    def _load(self, source: Path | None) -> None:
        self._renderer = Renderer(Arts(source))
        self._shown = None
        self._display()
        for line in self._renderer.arts.notices:
            self._context.notice(line)

    def _display(self) -> None:
        self._renderer.show(self._running.view.picture, self._context.setting("flashing"))
        self._renderer.point(self._mouse.at)

    def _play_sound(self, sound: str, volume: int = 64, pitch: int = 100) -> None:
        self._renderer.play(sound, volume, pitch)

    def _page(self) -> Page:
        view, held, at = self._running.view, self._mouse.held, self._mouse.at or (-1, -1)
        pressed = held.action if held and held.holds(*at) else next(iter(self._struck), None)
        touch = Touch(self._context.focus, pressed, at)
        if not self._shown or (self._shown[0], self._shown[1].touch) != (view, touch):
            self._shown = view, self._renderer.page_of(view, touch)
        return self._shown[1]
