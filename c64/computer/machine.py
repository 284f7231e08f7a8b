"""The whole computer as a host sees it: a program goes in, and frames and sound come out."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import disk
from c64.computer import keymap
from c64.computer.band_log import looks_of
from c64.computer.board import Board, Exited
from c64.computer.cpu import UnknownOpcode
from c64.computer.drive.channels import Drive
from c64.computer.drive.commands import DriveCode
from c64.computer.drive.medium import Medium, NoDisk, drive_name
from c64.computer.labels import Labels
from c64.computer.memory import BASIC, KERNAL
from c64.computer.monitor import Monitor
from c64.computer.snapshot_screen import opening_frame
from c64.computer.system.file_calls import FileCalls
from c64.computer.system.missing_calls import supply_missing_calls
from c64.computer.system.own import USE_ROMS, OwnSystem, own_roms
from c64.computer.system.program import Program, Start, open_source
from c64.computer.system.resumed import ResumedSystem
from c64.computer.system.serial_bus import SerialBus
from c64.computer.system.traps import Traps
from c64.computer.system.users import UsersSystem, lacks_a_command
from c64.errors import C64Error
from c64.roms import Roms, load_roms
from c64.snapshot import Snapshot
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame
from disk import petscii
from engine.events import DiskChanged, Event, Notice
from engine.input import HeldKeys, Input, Key
from engine.machine import Machine, SidWrites

PathLike = str | os.PathLike[str]

_LONGEST_BOOT = 400  # frames; a C64 takes about 130
_USE_A_SNAPSHOT = "start it in VICE, save a snapshot once it has loaded, and run that"
_NO_FAST_LOADERS = (
    "as a fast loader or a copy protection does. The drive's processor is not emulated; "
    f"use a copy that loads through the KERNAL, or {_USE_A_SNAPSHOT}"
)


class Computer(Machine):
    """A C64 with `source` in drive 8, about to run the program `name` or else the first one.

    `source` is whatever `disk.open_image` takes, and is never written to. It may also be a VICE
    snapshot, which goes on with the drive empty. `roms` is a folder with a user's own ROMs. When a
    program cannot go on, `tick` raises C64Error and the machine stops. With `debug_cart`, a write
    to $D7FF stops it too, and sets `exit_code`.
    """

    keys = keymap.HELP

    def __init__(
        self,
        source: PathLike | bytes,
        name: str | None = None,
        *,
        roms: PathLike | None = None,
        ntsc: bool = False,
        seed: int = 0,
        labels: Labels | None = None,
        debug_cart: bool = False,
    ) -> None:
        self.drive = self._insert
        self._events: list[Event] = []
        self._told: set[str] = set()
        self._sound = np.zeros((0, 3), np.int32)
        self._frame: Frame
        self._held = HeldKeys()
        self._stopped = self._is_steady = False
        self.exit_code: int | None = None

        start = open_source(source, name)
        chips, standard = None, vic.NTSC if ntsc else vic.PAL
        if isinstance(start, Snapshot):
            self._label, chips, standard = start.source, start.roms, start.video.standard
            if ntsc and standard is vic.PAL:
                self._notice(f"{self._label}: is of a PAL machine, so --ntsc has no effect")
            self._drive = Drive(NoDisk(self._ask_for_a_disk))
        else:
            self._label = start.label
            path = source if isinstance(source, str | os.PathLike) else None
            self._drive = Drive(Medium(start.volume, path))
            self._drive.last_program, self._drive.last_loaded = start.file, start.file.read()
            self._events += map(Notice, start.volume.warnings)
        self._media = [self._drive.medium]
        self.is_resumed = isinstance(start, Snapshot)
        self.frame_rate, self.pixel_aspect = standard.frame_rate, standard.pixel_aspect
        self.border = standard.border

        chips = chips or (None if roms is None else load_roms(roms))
        self._has_own_roms = chips is None
        self.board = Board(chips or own_roms(), standard, seed)
        self._start(start, roms or self._label)
        self.board.debug_cart = debug_cart
        unloaded = start if isinstance(start, Program) and start.start != Start.BY_ITSELF else None
        self.monitor = Monitor(self.board, labels or Labels(), unloaded)
        if not isinstance(self._system, ResumedSystem):
            self._system.when_loaded = self.monitor.program_has_loaded
        self._recent: list[tuple[list[object], Frame]] = []
        self._show(self._opening_frame(start, chips or own_roms()))

    @property
    def finished(self) -> bool:
        return self._stopped or self._system.has_ended

    @property
    def last_loaded(self) -> bytes:
        """The PRG file that was started, or that has been loaded since."""
        return self._drive.last_loaded

    def disk_bytes(self, path: PathLike | None = None) -> bytes | None:
        """A D64 as it now is: the one in the drive, or the one that came from `path`."""
        medium = self._drive.medium if path is None else self._medium_from(path)
        return None if medium is None else medium.image

    def disk_as_found(self, path: PathLike) -> bytes | None:
        """The D64 from `path` as it was when it first went into the drive."""
        medium = self._medium_from(path)
        return None if medium is None else medium.first_image

    def give(self, given: Input) -> None:
        if not isinstance(given, Key):
            return
        was_down = self._held.note(given)
        if not given.down:
            self.board.keyboard.key_up(given.place, self.board.cpu.processorCycles)
        elif not was_down:  # the KERNAL does its own repeating
            self._press(given.key, given.place)

    def tick(self) -> None:
        board, medium = self.board, self._drive.medium
        if self._stopped:
            self._sound = self._sound[:0]
            return
        changes, had_ended = medium.changes, self.finished
        self._system.begin_frame()
        board.keyboard.begin_frame(board.cpu.processorCycles)
        try:
            self._run_frame()
        except Exited as exited:
            self._stopped, (self.exit_code,) = True, exited.args
        except C64Error:
            self._stopped = True
            self._show([board.video.log.snapshot()])
            raise
        finally:
            if medium.changes != changes:
                self._events.append(DiskChanged(None if medium.path is None else Path(medium.path)))
        shown, bands = self._frame, board.video.log.last_frame
        # A frame cut short shows the program's last words, but would lose steady raster splits.
        if self._stopped and not (self._is_steady and len(bands) > 1):
            bands = [board.video.log.snapshot()]
        self._show(bands)
        self._is_steady = self._frame is shown
        if self.finished and not had_ended:
            self._report_unclosed()

    def drain_events(self) -> Sequence[Event]:
        events, self._events = self._events, []
        return events

    def frame(self) -> Frame:
        return self._frame

    def audio(self) -> SidWrites:
        return SidWrites(self._sound, self.board.standard.clock)

    def _insert(self, path: Path) -> None:
        """A disk that was in the drive before comes back with its changes."""
        medium = self._medium_from(path)
        if medium is None:
            image = disk.open_image(path)
            if not image.volumes or image.format == "ADF":
                raise C64Error(f"{path}: is not a C64 disk; insert a D64 or a program")
            medium = Medium(image.volumes[0], path)
            self._media.append(medium)
            self._events += map(Notice, medium.volume.warnings)
        self._report_unclosed()
        self._drive.insert(medium)

    def _press(self, key: str, position: str) -> None:
        cpu, keyboard = self.board.cpu, self.board.keyboard
        if position in keymap.JOYSTICKS:
            keyboard.move_stick(position)
        elif key == keymap.RESTORE_KEY:
            cpu.pulse_nmi(cpu.processorCycles)
        elif key == keymap.SWAP_PORTS_KEY:
            keyboard.ports_swapped = not keyboard.ports_swapped
            self._notice(f"The joystick is in port {1 if keyboard.ports_swapped else 2}")
        elif position != keymap.ALT_GR:
            keyboard.key_down(key, position, cpu.processorCycles)

    def _opening_frame(self, start: Program | Snapshot, chips: Roms) -> Sequence[Band]:
        if not isinstance(start, Snapshot):
            return self.board.video.log.last_frame
        bands, has_other_glyphs = opening_frame(start, chips)
        if has_other_glyphs and not self._has_own_roms:
            self._notice(
                f"{self._label}: VICE showed other glyphs, so these may not be the ROMs that it "
                "ran; the program can crash on others"
            )
        return bands

    def _show(self, bands: Sequence[Band]) -> None:
        """The frames before are kept too, with their text, as a cursor blinks between two."""
        looks = looks_of(bands)
        for known, frame in self._recent:
            if known == looks:
                self._frame = frame
                break
        else:
            self._frame = self._frame_of(bands)
            self._recent = [(looks, self._frame), *self._recent[:2]]
            if not self._has_own_roms and lacks_a_command(self.board):
                self._notice_once(f"{self._label}: needs more BASIC than Open ROMs has; {USE_ROMS}")

    def _start(self, start: Program | Snapshot, roms: PathLike) -> None:
        board = self.board
        board.keyboard.paused = True
        traps = Traps(board.cpu, board.memory)
        self._system: OwnSystem | UsersSystem | ResumedSystem
        if isinstance(start, Snapshot):
            self._system = ResumedSystem(board, traps, start, self._notice)
        elif self._has_own_roms:
            self._system = OwnSystem(board, traps, start, self._notice)
        else:
            namesakes = self._drive.medium.find(drive_name(start.file))
            self._system = UsersSystem(board, start, namesakes == [start.file])
        with contextlib.suppress(C64Error):
            while not self._system.is_ready and board.video.frames < _LONGEST_BOOT:
                self._run_frame()
        if not self._system.is_ready:
            raise C64Error(
                f"{roms}: these ROMs do not start up to READY; "
                "check that kernal and basic are a C64's, and belong together"
            )
        self._sound = self._sound[:0]
        if not self._has_own_roms:
            supply_missing_calls(board, traps)
        FileCalls(board, SerialBus(self._drive, board.memory.visible)).install(traps)
        if isinstance(self._system, ResumedSystem):
            self._system.resume(self._has_own_roms)

    def _run_frame(self) -> None:
        board = self.board
        length = board.standard.lines * board.standard.cycles_per_line
        start = board.video.frames * length
        try:
            board.run_frame()
        except UnknownOpcode:
            raise C64Error(f"{self._label}: {self._why_halted()}") from None
        except DriveCode as command:
            raise C64Error(
                f"{self._label}: sends code to the disk drive ({command}), {_NO_FAST_LOADERS}"
            ) from None
        if board.serial_lines.is_stuck():
            raise C64Error(
                f"{self._label}: works the serial bus by itself, near ${board.cpu.pc:04X}, "
                + _NO_FAST_LOADERS
            )
        if self._drive.memory_read is not None:
            self._notice_once(
                f"{self._label}: reads the drive's memory (M-R ${self._drive.memory_read:04X}), "
                f"which is not emulated and gives zeros; if it fails, {_USE_A_SNAPSHOT}"
            )
        self._sound = board.sid.take_writes(start, start + length)

    def _why_halted(self) -> str:
        memory, address = self.board.memory, self.board.cpu.pc
        if self._has_own_roms and memory.is_rom(address):
            rom = "BASIC" if BASIC <= address < KERNAL else "the KERNAL"
            return f"calls ${address:04X}, a part of {rom} that is not built in; {USE_ROMS}"
        if not memory.is_plain_ram[address] and address >> 12 == 0xD:
            return f"halted at ${address:04X}, among the chips' registers; it has probably crashed"
        cause = (
            "was saved with other ROMs" if self.is_resumed else "needs a full emulator such as VICE"
        )
        return (
            f"stopped at ${address:04X} on opcode ${memory[address]:02X}, which halts a 6510; "
            f"it has crashed, or {cause}"
        )

    def _frame_of(self, bands: Sequence[Band]) -> Frame:
        chargen = None if self._has_own_roms else self.board.memory.chargen
        return Frame(bands, ntsc=self.board.standard is vic.NTSC, chargen=chargen)

    def _medium_from(self, path: PathLike) -> Medium | None:
        wanted = os.path.realpath(path)
        known = (each for each in self._media if each.path is not None)
        return next((each for each in known if os.path.realpath(each.path or "") == wanted), None)

    def _notice(self, text: str) -> None:
        self._events.append(Notice(text))

    def _notice_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._notice(text)

    def _ask_for_a_disk(self) -> None:
        self._notice_once(
            f"{self._label}: wants a disk, and the drive is empty; "
            "use a script's `insert`, or drop the disk on the window"
        )

    def _report_unclosed(self) -> None:
        for name in self._drive.unclosed:
            self._notice(
                f'"{petscii.decode_name(name)}" was never closed, so it is not on the disk'
            )
