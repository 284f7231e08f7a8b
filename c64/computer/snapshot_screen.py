"""The screen that a snapshot showed.

A snapshot has the registers of one moment, so raster splits come back only by running its program.
The picture that VICE drew last tells which frame is the right one, or that none is.
"""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import roms_free
from c64.computer.board import Board
from c64.computer.cpu import UnknownOpcode
from c64.computer.system.own import own_roms
from c64.errors import C64Error
from c64.roms import Roms, load_chargen, load_roms
from c64.snapshot import Snapshot
from c64.vic import registers as vic
from c64.vic.bands import Band, Bytes
from c64.vic.frame import Frame

_FRAMES_TRIED = 50  # a blinking cursor comes round in 40
_WAITING = 0xE100  # a halt in our KERNAL, as is all that it lacks
_EVERY_BIT_PAIR = (0x00, 0x55, 0xAA, 0xFF)
_GIVE_ROMS = "give --roms the ROMs that VICE ran"


class SnapshotScreen(NamedTuple):
    frame: Frame
    picture: Bytes
    """The frame's colour numbers, or VICE's own where no frame of ours shows the same."""
    notes: list[str]


class _Attempt(NamedTuple):
    wrong_lines: int
    """Those that differ from VICE's, whatever the character ROM."""
    glyph_pixels: int
    """Those that differ only because the character ROM does."""
    bands: Sequence[Band]


def screen_of(snapshot: Snapshot, folder: Path | None) -> SnapshotScreen:
    """`folder` holds the ROMs that VICE ran, or only the character ROM."""
    roms = snapshot.roms or own_roms()
    if folder and not snapshot.roms:
        roms = roms._replace(chargen=load_chargen(folder))
        with contextlib.suppress(C64Error):
            roms = load_roms(folder)
    return _Recovery(snapshot, roms, _FRAMES_TRIED).screen()


def opening_frame(snapshot: Snapshot, roms: Roms) -> tuple[Sequence[Band], bool]:
    """What to show before a snapshot goes on, and whether VICE had another character ROM."""
    best = _Recovery(snapshot, roms, frames=1).best()
    return best.bands, bool(best.glyph_pixels) and not best.wrong_lines


class _Recovery:
    def __init__(self, snapshot: Snapshot, roms: Roms, frames: int) -> None:
        self._snapshot, self._shown = snapshot, snapshot.video.picture
        self._roms, self._frames_tried = roms, frames
        self._has_glyphs = roms.chargen != roms_free.chargen()
        self._has_run = False

    def best(self) -> _Attempt:
        attempts = []
        for attempt in map(self._judged, self._candidates()):
            attempts.append(attempt)
            if not attempt.wrong_lines and not (attempt.glyph_pixels and self._has_glyphs):
                break
        return min(attempts, key=lambda attempt: attempt[:2])

    def screen(self) -> SnapshotScreen:
        best = self.best()
        frame = self._frame(best.bands)
        picture = self._shown if self._shown is not None and best.wrong_lines else frame.indices()
        return SnapshotScreen(frame, picture, list(self._notes(best)))

    def _notes(self, best: _Attempt) -> Iterator[str]:
        if not self._has_glyphs and (best.glyph_pixels or self._shown is None):
            yield f"our glyphs stand in for the character ROM's; {_GIVE_ROMS}"
        elif best.glyph_pixels and not best.wrong_lines:
            yield f"VICE showed other glyphs than this character ROM's; {_GIVE_ROMS}"
        if best.wrong_lines:
            advice = "" if self._has_run and self._has_glyphs else f"; {_GIVE_ROMS}"
            yield (
                f"its raster splits or moving parts could not be recovered on {best.wrong_lines} "
                f"lines, so a dump is wrong there and a PNG is VICE's own picture{advice}"
            )
        elif not self._has_run and (self._shown is None or best.glyph_pixels):
            yield f"its program stops, so any raster splits could not be recovered; {_GIVE_ROMS}"

    def _candidates(self) -> Iterator[Sequence[Band]]:
        """The likeliest first. With no picture to judge by, the first is taken."""
        still = [self._board(self._roms).video.log.snapshot()]
        if self._shown is None:
            run = next(self._frames(self._roms), still)
            yield run if len(run) > 1 else still
            return
        ours = own_roms()._replace(chargen=self._roms.chargen)
        # Ours may do where the user's are not the ones that VICE ran.
        for roms in dict.fromkeys([self._roms, ours]):
            yield from itertools.islice(self._frames(roms, frozen=True), 1)
            yield still
            yield from (bands for bands, _ in itertools.groupby(self._frames(roms)))

    def _board(self, roms: Roms) -> Board:
        board = Board(roms, self._snapshot.video.standard, seed=0)
        board.restore(self._snapshot)
        return board

    def _frames(self, roms: Roms, frozen: bool = False) -> Iterator[Sequence[Band]]:
        """Whole frames until the program stops. If `frozen`, they show the snapshot's memory."""
        board = self._board(roms)
        if frozen:
            board.video.log.memory = self._board(roms).memory
        if roms.kernal == own_roms().kernal:
            _wait_in_place_of_rom(board)
        with contextlib.suppress(UnknownOpcode):
            if self._snapshot.video.line >= board.standard.first_line:
                board.run_frame()
            for _ in range(self._frames_tried):
                board.run_frame()
                self._has_run = True
                yield board.video.log.last_frame

    def _judged(self, bands: Sequence[Band]) -> _Attempt:
        if self._shown is None or not (wrong := self._frame(bands).indices() != self._shown).any():
            return _Attempt(0, 0, bands)
        pixels = wrong.sum()
        for fill in _EVERY_BIT_PAIR:
            wrong &= self._frame(self._filled(bands, fill)).indices() != self._shown
        return _Attempt(int(wrong.any(axis=1).sum()), int(pixels - wrong.sum()), bands)

    def _frame(self, bands: Sequence[Band]) -> Frame:
        ntsc = self._snapshot.video.standard is vic.NTSC
        return Frame(bands, ntsc=ntsc, chargen=self._roms.chargen)

    def _filled(self, bands: Sequence[Band], fill: int) -> list[Band]:
        """With nothing but `fill` in the character ROM."""
        chargen = self._roms.chargen
        blank = bytes([fill]) * len(chargen)
        banks = {bank: bank.replace(chargen, blank) for bank in {bytes(b.bank) for b in bands}}
        return [band._replace(bank=banks[bytes(band.bank)]) for band in bands]


def _wait_in_place_of_rom(board: Board) -> None:
    """Interrupts still draw the splits while the program is in a ROM that we do not have."""
    cpu = board.cpu

    def wait() -> None:
        cpu.pc = _WAITING
        cpu.processorCycles += 3
        if cpu.p & cpu.INTERRUPT:
            cpu.allow_interrupts()

    cpu.traps.update({a: wait for a in range(0xA000, 0x10000) if board.memory.is_rom(a)})
    if board.memory.is_rom(cpu.pc):
        wait()
