"""High Rollers as a machine for a host: keys go in, and frames, sound and events come out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from c64 import sid
from c64.errors import C64Error
from c64.highrollers.keys import HELP, NEW_DISK, Key
from c64.highrollers.library import BUILT_IN_DISK, Library
from c64.highrollers.scenes.flow import FRAME_RATE, Running
from c64.highrollers.scenes.opening import opening
from c64.highrollers.studio import Studio
from c64.highrollers.views.canvas import Screen, frame_of
from c64.vic import registers as vic
from c64.vic.frame import Frame
from disk.quest import QuestionFile, load_playable, problem_lines
from engine import input as inputs
from engine.events import Event
from engine.machine import SidWrites
from engine.released import Released
from rules.errors import RulesError
from rules.highrollers import Session

_FRAMES_A_BEAT = 6
_CYCLES_A_WRITE = 14


class _Disk(NamedTuple):
    path: Path
    files: Sequence[QuestionFile]


class _View(NamedTuple):
    """All that a frame depends on."""

    screen: Screen
    beat: int
    gamepad: bool


class HighRollers(Released):
    """The game on a PAL C64. A tick draws nothing: a frame is made when it is asked for."""

    frame_rate = float(FRAME_RATE)
    pixel_aspect = vic.PAL.pixel_aspect
    keys = HELP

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
    ) -> None:
        if files is None:
            files = load_playable(BUILT_IN_DISK)
        if not any(file.questions for file in files):
            raise C64Error("High Rollers needs a question file with at least one question")
        self._lenient, self._encoding = lenient, encoding
        self._chargen = None if chargen is None else bytes(chargen)
        self._studio = studio = Studio(
            Library(files, seed, seen),
            seed=seed,
            demo=demo,
            coach=coach,
            settings=settings or {},
            scores=scores,
            sitting=sitting,
        )
        if resume is not None and not demo:
            self._offer(resume)
        self._show = Running(opening(studio))
        self._input: list[Key | _Disk] = []
        self._held: set[tuple[str, bool]] = set()
        self._writes: list[sid.Write] = []
        self._clock = 0
        self._drawn: tuple[_View, Frame] | None = None
        self.solver, self.drive = studio, self._insert

    @property
    def finished(self) -> bool:
        return self._show.over

    def give(self, given: inputs.Input) -> None:
        if isinstance(given, inputs.Key):
            key = Key(given.key, given.place)
            counts = not key.is_modifier or key.buzzer is not None  # Shift may be a buzzer
            if given.down and counts and (key.switch not in self._held or key.repeats):
                self._input.append(key)
            (self._held.add if given.down else self._held.discard)(key.switch)

    def _insert(self, path: Path) -> None:
        self._input.append(_Disk(path, load_playable(path, self._lenient, self._encoding)))

    def tick(self) -> None:
        given, self._input = self._input, []
        for each in given:
            if not self.finished:
                self._show.send(
                    self._change_disk(each) if isinstance(each, _Disk) else self._note(each)
                )
        if not self.finished:
            self._show.send(None)
            self._clock += 1
        self._writes = self._studio.sound.tick()

    def drain_events(self) -> Sequence[Event]:
        events, self._studio.events = self._studio.events, []
        return events

    def audio(self) -> SidWrites:
        rows = [(_CYCLES_A_WRITE * place, *write) for place, write in enumerate(self._writes)]
        return SidWrites(np.array(rows, np.int32).reshape(-1, 3), sid.CLOCK)

    def frame(self) -> Frame:
        beat = self._clock // _FRAMES_A_BEAT if self._studio.flashing else 0
        view = _View(self._show.screen, beat, self._studio.gamepad)
        if self._drawn is None or self._drawn[0] != view:
            self._drawn = view, frame_of(view.screen, self._chargen, view.beat, view.gamepad)
        return self._drawn[1]

    def _offer(self, record: Mapping[str, Any]) -> None:
        try:
            session = Session.from_record(record)
        except RulesError as error:
            self._studio.notice(f"The saved match cannot be resumed: {error}")
        else:
            self._studio.offer(session)

    def _note(self, key: Key) -> Key:
        self._studio.gamepad = key.pad is not None
        if key.pad is not None:
            self._studio.pads_in_use.add(key.pad)
        return key

    def _change_disk(self, disk: _Disk) -> Key:
        library = self._studio.library
        library.insert(disk.path, disk.files, self._studio.asked)
        for line in problem_lines(disk.files):
            self._studio.notice(line)
        name = library.files[library.loaded or 0].name
        self._studio.notice(f"Loaded {name} from {disk.path.name}")
        return NEW_DISK
