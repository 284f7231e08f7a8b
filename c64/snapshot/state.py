"""What a snapshot says of the memory and each chip.

The layouts are from VICE's source, which its manual's tables are made from. The drives, the tape,
the keyboard and the chips' half-done cycles are not read.
"""

from typing import NamedTuple

import numpy as np

from c64.errors import C64Error
from c64.roms import Roms
from c64.snapshot.container import Container, Module, damaged
from c64.vic import registers as vic
from c64.vic.bands import Bytes

_X64SC = "C64SC"

# The bytes in a count of cycles. Later versions add fields that are not needed here.
_CLOCK_SIZES = {"MAINCPU 1.1": 4, "MAINC64CPU 1.5": 8} | {f"MAINCPU 1.{n}": 8 for n in (2, 3, 4)}
_NMI_PENDING = 0x01
_TIME_LATCHED, _TIME_STOPPED = 0x01, 0x02

# Where colour RAM is, and the picture if there is one.
_X64SC_VIDEO = {
    "VIC-II 1.1": (757, None),
    "VIC-II 1.2": (761, None),
    "VIC-II 1.3": (761, 2055),
    "VIC-IISC 1.4": (761, 2055),
}
_X64_VIDEO = {"VIC-II 1.1": (43, None), "VIC-II 1.2": (43, None), "VIC-II 1.3": (43, 1233)}
# The 6569, 8565, 6569R1, 6567 and 8562. Then come old NTSC and PAL-N, whose lines differ.
_MODELS = (vic.PAL, vic.PAL, vic.PAL, vic.NTSC, vic.NTSC)
_PICTURE_PADDING = 2  # lines above it
_X64_LEFT_EDGE = 104


class Processor(NamedTuple):
    a: int
    x: int
    y: int
    sp: int
    pc: int
    p: int
    nmi_pending: bool


class Video(NamedTuple):
    standard: vic.Standard
    line: int
    cycle: int
    registers: bytes
    """As they were written, so with the raster line that interrupts."""
    flags: int
    hits: tuple[int, int]
    """Sprites that have touched a sprite, and those that have touched graphics."""
    colour_ram: bytes
    picture: Bytes | None
    """The colour numbers that VICE drew last, in the shape of our frames."""


class CiaState(NamedTuple):
    registers: bytes
    """With the timers' counts, the time of day, and the mask of interrupts."""
    latches: tuple[int, int]
    flags: int
    alarm: bytes
    latched_time: bytes | None
    time_runs: bool


class Snapshot(NamedTuple):
    source: str
    processor: Processor
    ram: bytes
    port: tuple[int, int]
    """The bytes written to addresses 0 and 1."""
    video: Video
    cias: tuple[CiaState, CiaState]
    sid: bytes
    roms: Roms | None


def read_snapshot(data: bytes, source: str = "the snapshot") -> Snapshot:
    file = Container(data, source)
    clock, processor = _processor(file)
    memory, _ = file.find(dict.fromkeys(["C64MEM 0.0", "C64MEM 0.1"]))
    port, direction, exrom, game, ram = memory.unpack("4B65536s")
    expansions = (file.modules.get(name) for name in ("C64CART", "C64MEMHACKS"))
    if exrom or game or any(module and module.unpack("B")[0] for module in expansions):
        raise C64Error(
            f"{source}: was saved with a cartridge or a memory expansion, which is not emulated; "
            "detach it in VICE, start the program again and save another snapshot"
        )
    video = _x64sc_video(file) if file.machine == _X64SC else _x64_video(file, clock)
    if video.line >= video.standard.lines or video.cycle >= video.standard.cycles_per_line:
        raise damaged(source, f"its beam is at line {video.line}, cycle {video.cycle}")
    sid, _ = file.find(dict.fromkeys(f"SID 1.{minor}" for minor in range(2, 6)))
    roms = None
    if "C64ROM" in file.modules:
        roms = Roms(*file.find({"C64ROM 0.0": None})[0].unpack("8192s8192s4096s"))
    cias = _cia(file, "CIA1"), _cia(file, "CIA2")
    sid_registers = sid.unpack("25s", -32)[0]
    return Snapshot(source, processor, ram, (direction, port), video, cias, sid_registers, roms)


def _processor(file: Container) -> tuple[int, Processor]:
    module, clock_size = file.find(_CLOCK_SIZES)
    clock, a, x, y, sp, pc, p = module.unpack(f"{clock_size}s4BHB")
    # The pending interrupts come last, but for two delays that only x64sc has.
    (pending,) = module.unpack("I", -4 - 2 * clock_size * (file.machine == _X64SC))
    processor = Processor(a, x, y, sp, pc, p, bool(pending & _NMI_PENDING))
    return int.from_bytes(clock, "little"), processor


def _cia(file: Container, name: str) -> CiaState:
    module, _ = file.find(dict.fromkeys(f"{name} 2.{minor}" for minor in range(2, 6)))
    registers, latch_a, latch_b, flags, alarm, time, latched = module.unpack("16sHHB2x4sxB4s")
    latched = latched if time & _TIME_LATCHED else None
    return CiaState(registers, (latch_a, latch_b), flags, alarm, latched, not time & _TIME_STOPPED)


def _x64sc_video(file: Container) -> Video:
    module, (colours_at, picture_at) = file.find(_X64SC_VIDEO)
    model, registers, cycle, line, frame_begins, flags = module.unpack("B47s17xI4xIBB")
    if model >= len(_MODELS):
        raise _other_standard(file)
    standard = _MODELS[model]
    line = 0 if frame_begins else line  # the counter goes back to 0 a cycle late
    hits, (colours,) = module.unpack("BB", 694), module.unpack("1024s", colours_at)
    picture = _picture(module, picture_at, standard, vic.FRAME_WIDTH, 0)
    return Video(standard, line, cycle, registers, flags, hits, colours, picture)


def _x64_video(file: Container, clock: int) -> Video:
    module, (colours_at, picture_at) = file.find(_X64_VIDEO)
    cycle, line, registers, graphics_hits, sprite_hits, flags = module.unpack(
        "BH47s17xBxB7xB", 1116
    )
    # x64 names no model, but it works out the beam's place from the clock.
    for standard in (vic.PAL, vic.NTSC):
        length = standard.cycles_per_line
        if divmod(clock % (standard.lines * length), length) == (line, cycle):
            picture = _picture(module, picture_at, standard, 8 * length, _X64_LEFT_EDGE)
            (colours,) = module.unpack("1024s", colours_at)
            hits = sprite_hits, graphics_hits
            return Video(standard, line, cycle, registers, flags, hits, colours, picture)
    raise _other_standard(file)


def _picture(
    module: Module, at: int | None, standard: vic.Standard, width: int, left: int
) -> Bytes | None:
    """None also if VICE drew nothing, or was set to show other borders than the normal ones."""
    stop = standard.first_line + standard.height
    if at is None or module.unpack("4xII", at) != (width, max(stop, standard.lines)):
        return None
    (lines,) = module.unpack(f"16x{_PICTURE_PADDING * width}x{stop * width}s", at)
    picture = np.frombuffer(lines, np.uint8).reshape(stop, width)
    picture = picture[standard.first_line :, left : left + vic.FRAME_WIDTH]
    return picture if 0 < picture.max() < 16 else None


def _other_standard(file: Container) -> C64Error:
    return C64Error(
        f"{file.source}: its video chip is neither the usual PAL nor the usual NTSC one; "
        "choose one of those models in VICE and save another snapshot"
    )
