"""High Rollers as a machine for a host: input goes in, and frames, sound and events come out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from c64 import sid
from c64.errors import C64Error
from c64.highrollers.context import FRAME_RATE, RollersContext
from c64.highrollers.controls import (
    ANSWER,
    BUTTON,
    KEY_HELP,
    NEW_DISK,
    OPTION,
    POINT,
    View,
    as_on_the_c64,
)
from c64.highrollers.library import (
    BUILT_IN_DISK,
    Library,
    can_show,
    daily_file,
    question_of,
    showable,
)
from c64.highrollers.renderer import Drawing
from c64.highrollers.scenes.flow import flow
from c64.vic import registers as vic
from c64.vic.frame import Frame
from engine.context import Stored
from engine.input import Act, Input, Insert, Key, Move
from engine.machine import Pointer, SidWrites
from engine.prompts import Action, Panel, Prompt
from engine.scene_machine import RESEATED, SceneMachine
from engine.speech import Speech
from rules.daily import daily_seed
from rules.highrollers.plan import OPEN, Plan

if TYPE_CHECKING:  # the title needs no question reader
    from disk.quest import QuestionFile

_FRAMES_A_BEAT = 6
_CYCLES_A_WRITE = 14


class HighRollers(SceneMachine[View]):
    """The game on a PAL C64. A tick draws nothing: a frame is made when it is asked for."""

    _context: RollersContext
    frame_rate = float(FRAME_RATE)
    pixel_aspect = vic.PAL.pixel_aspect
    border = vic.PAL.border
    keys = KEY_HELP
    pointer = Pointer.HOST
    lull = 40

    def __init__(
        self,
        *,
        seed: int = 0,
        files: Sequence[QuestionFile] | None = None,
        lenient: bool = False,
        demo: bool = False,
        coach: bool = False,
        chargen: bytes | None = None,
        settings: Mapping[str, Any] | None = None,
        scores: Sequence[Mapping[str, Any]] = (),
        resume: Mapping[str, Any] | None = None,
        seen: Sequence[str] = (),
        sitting: str = "",
        remembered: Mapping[str, Any] | None = None,
        encoding: str | None = None,
        drawn_only: bool = False,
        straight_in: bool = False,
        in_browser: bool = False,
        order: str = "shuffled",
        seconds: str = "usual",
        length: str = OPEN,
        daily: str = "",
        pace: str = "usual",
        turns: str = "usual",
    ) -> None:
        """Our own questions are read when first needed. Anybody else's are checked at once."""
        given, left_out = ([], []) if files is None else showable(files, drawn_only)

        def read() -> Sequence[QuestionFile]:
            from disk.quest import load_playable

            whole = given or load_playable(BUILT_IN_DISK)
            return [daily_file(whole, seed)] if daily else whole

        self._lenient, self._encoding = lenient, encoding
        self._chargen = None if chargen is None else bytes(chargen)
        plan = Plan(order == "file", int(seconds) if seconds.isdigit() else None, length)
        if daily:
            seed, plan = daily_seed(daily), Plan(True, None, OPEN)
        context = RollersContext(
            Library(read, seed, seen, plan.in_order),
            straight_in,
            in_browser,
            plan,
            drawn_only,
            daily,
            seed=seed,
            demo=demo,
            coach=coach,
            settings=settings or {},
            stored=Stored(scores, resume, seen, remembered or {}, sitting),
        )
        context.overrule("pace", pace)
        context.overrule("take_turns", {"yes": True, "no": False}.get(turns))
        session = context.session
        if session and session.asking and not can_show(question_of(session.asking), drawn_only):
            session.asking, session.said = None, {}
            left_out.append("The saved question cannot be shown here, so another takes its place.")
        for line in left_out:
            context.notice(line)
        super().__init__(context, flow(context))
        self.solver, self.drive = context.advisers, self._insert
        self._disks: list[tuple[list[QuestionFile], list[str]]] = []
        self._writes: list[sid.Write] = []
        self._clock = 0
        self._drawn: tuple[object, Drawing] | None = None

    def tick(self) -> None:
        super().tick()
        for _ in range(self._context.haste - 1):
            if self._running.view.interlude:
                self._send(None)
        self._clock += not self.finished
        self._context.frames_played += self._context.in_play
        self._writes = self._context.sound.tick()

    def frame(self) -> Frame:
        return self._drawing().frame

    def audio(self) -> SidWrites:
        rows = [(_CYCLES_A_WRITE * place, *write) for place, write in enumerate(self._writes)]
        return SidWrites(np.array(rows, np.int32).reshape(-1, 3), sid.CLOCK)

    def panel(self) -> Panel:
        from c64.highrollers.panel import panel_of  # it knows every screen, and the title needs one

        context, view = self._context, self._running.view
        state = view, context.guests, context.in_play, context.session and context.session.evening
        return self._kept_panel(state, lambda: panel_of(context, view))

    def speech(self) -> Speech:
        from c64.highrollers.speech import speech_of_view  # it loads every screen

        return speech_of_view(self._context, self._running.view, self.panel())

    def _for_keys(self) -> Iterable[Prompt]:
        """Those that are not enabled too, so that the scene can say why not."""
        return self._running.view.prompts

    def _for_mouse(self) -> Panel:
        panel = self.panel()
        return panel._replace(prompts=self._drawing().placed(panel.prompts))

    def _drawing(self) -> Drawing:
        context = self._context
        beat = self._clock // _FRAMES_A_BEAT if context.setting("flashing") else 0
        looks = self._running.view, self._chargen, beat, context.gamepad
        if self._drawn is None or self._drawn[0] != looks:
            self._drawn = looks, Drawing(*looks)
        return self._drawn[1]

    def _decode(self, key: Key) -> Act | None:
        return super()._decode(as_on_the_c64(key, self._running.view.wants_text))

    def _act_for(self, given: Input) -> Act | None:
        if isinstance(given, Insert):
            return self._change_disk(given.path) if self._disks else None
        if isinstance(given, Move) and given != self._mouse.at:
            self._mouse.at = given
            under = self._for_mouse().under(*given)
            pointed = under and under.action.name in (OPTION, BUTTON, ANSWER)
            return Act(under.seat, Action(POINT, under.action.value)) if under and pointed else None
        act = super()._act_for(given)
        if act and act.action == RESEATED:
            self._context.reseat()
        return act

    def _insert(self, path: Path) -> None:
        if self._context.daily:
            raise C64Error("The daily match has the same questions for everyone.")
        from disk.quest import load_playable

        files = load_playable(path, self._lenient, self._encoding)
        self._disks.append(showable(files, self._context.drawn_only))
        self.give(Insert(path))

    def _change_disk(self, path: Path) -> Act:
        from disk.quest import problem_lines

        context, library = self._context, self._context.library
        files, left_out = self._disks.pop(0)
        library.insert(path, files, context.asked)
        for line in (*problem_lines(files, flags=not context.in_browser), *left_out):
            context.notice(line)
        context.notice(f"Loaded {library.files[library.loaded or 0].name} from {path.name}")
        return Act(None, NEW_DISK)
