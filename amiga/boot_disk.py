"""A disk that boots an A500 with 512 KB and shows one picture.

The boot block is followed by a *field*: a copper list, and then the bitplanes. An interlaced
picture has two, for its even and its odd rows. There is no file system.
"""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.copper_time import NoTime, Window, colour_list
from amiga.chips.denise import (
    FIRST_COLUMN,
    FIRST_LINE,
    HEIGHT,
    MAX_PLANES,
    REGISTERS,
    WIDTH,
    Mode,
    halved,
    to_12_bit,
    to_rgb,
)
from amiga.errors import AmigaError
from amiga.picture import Picture
from amiga.planar import row_bytes, to_planar

MARK = b"retrodice picture disk"
WIDTHS = (WIDTH, 352, 368)
MOST_ROWS = 283

_DISK_SIZE, _BOOT_SIZE, _SECTOR, _ROOT_BLOCK = 901_120, 1024, 512, 880
_PAL_ROWS, _PAL_END = 256, 0x138
_DIWSTRT, _DIWSTOP, _DDFSTRT, _DDFSTOP = 0x8E, 0x90, 0x92, 0x94
_BPLCON0, _BPLCON1, _BPLCON2, _BPLCON3, _BPL1MOD, _BPL2MOD = range(0x100, 0x10C, 2)
_SPRITE_CONTROLS, _FMODE = range(0x142, 0x180, 8), 0x1FC
_HAM, _COLOUR, _LACE = 0x800, 0x200, 0x4
FEWER_PLANES = "add --planes 5 to reduce it to 32 colours"

# 68000 code, assembled by hand. Kickstart calls it with the drive's request in a1.
_BOOT_CODE = """
    2c78 0004               ;        move.l  4.w,a6
    2449                    ;        move.l  a1,a2
    203c {size:08x}         ;        move.l  #size,d0
    7202                    ;        moveq   #MEMF_CHIP,d1
    4eae ff3a               ;        jsr     AllocMem(a6)
    4a80                    ;        tst.l   d0
    6604                    ;        bne.s   load
    70ff                    ;        moveq   #-1,d0
    4e75                    ;        rts
    2640                    ; load:  move.l  d0,a3
    224a                    ;        move.l  a2,a1
    337c 0002 001c          ;        move.w  #CMD_READ,io_Command(a1)
    237c {size:08x} 0024    ;        move.l  #size,io_Length(a1)
    234b 0028               ;        move.l  a3,io_Data(a1)
    237c 00000400 002c      ;        move.l  #1024,io_Offset(a1)
    4eae fe38               ;        jsr     DoIO(a6)
    224a                    ;        move.l  a2,a1
    337c 0009 001c          ;        move.w  #TD_MOTOR,io_Command(a1)
    42a9 0024               ;        clr.l   io_Length(a1)
    4eae fe38               ;        jsr     DoIO(a6)
    4df9 00dff000           ;        lea     $dff000,a6
    3d7c 7fff 009a          ;        move.w  #$7fff,INTENA(a6)
    3d7c 7fff 0096          ;        move.w  #$7fff,DMACON(a6)
    3d7c 0020 009c          ; frame: move.w  #VERTB,INTREQ(a6)
    082e 0005 001f          ; wait:  btst    #5,INTREQR+1(a6)
    67f8                    ;        beq.s   wait
    204b                    ;        move.l  a3,a0
    4a6e 0004               ;        tst.w   VPOSR(a6)          a long frame shows the even rows
    6b06                    ;        bmi.s   show
    d1fc {odd_field:08x}    ;        add.l   #odd_field,a0
    2d48 0080               ; show:  move.l  a0,COP1LC(a6)
    3d40 0088               ;        move.w  d0,COPJMP1(a6)
    3d7c 8380 0096          ;        move.w  #SET+DMAEN+BPLEN+COPEN,DMACON(a6)
    d1fc {list_size:08x}    ;        add.l   #list_size,a0
    43ee 00e0               ;        lea     BPL1PT(a6),a1
    7005                    ;        moveq   #5,d0
    22c8                    ; plane: move.l  a0,(a1)+
    41e8 {row_size:04x}     ;        lea     row_size(a0),a0
    51c8 fff8               ;        dbra    d0,plane
    60be                    ;        bra.s   frame
"""


class BootDisk(NamedTuple):
    """`notes` tell how what is shown differs from the picture, and what it needs."""

    data: bytes
    window: Window
    laced: bool
    notes: tuple[str, ...]


def boot_disk(picture: Picture, name: str = "the picture") -> BootDisk:
    """The picture lies at the top left, on its colour 0. `name` is what messages call it."""
    laced = picture.laced and picture.height > MOST_ROWS
    fields = 1 + laced
    window = _window(picture, fields, name)
    planes, colours = _registers(picture, name)
    below = fields * window.height - picture.height
    indices = np.pad(picture.indices, ((0, below), (0, window.width - picture.width)))
    colours = np.pad(colours, ((0, below), (0, 0)), "edge")
    is_ham = picture.mode is Mode.HAM
    # A HAM pixel that changes a channel uses no register, and so counts as none of the sixteen.
    registers = indices if is_ham else indices % REGISTERS
    set_up = _set_up(window, planes, is_ham * _HAM | laced * _LACE)
    lists = []
    for field in range(fields):
        rows = slice(field, None, fields)
        try:
            words = colour_list(registers[rows], colours[rows], window, planes, is_ham)
        except NoTime as late:
            raise AmigaError(
                f"{name}: row {late.row * fields + field} needs {late.moves} colour moves, more "
                f"than the copper has time for beside {planes} bitplanes; change fewer colours "
                "there, or convert it to PNG and that with --planes 5"
            ) from None
        lists.append(np.array(set_up + words, ">u2").tobytes())
    list_size = max(map(len, lists))
    content = b"".join(
        each.ljust(list_size, b"\0") + to_planar(indices[field::fields], planes).tobytes()
        for field, each in enumerate(lists)
    )
    boot = _boot_block(
        size=-(-len(content) // _SECTOR) * _SECTOR,
        odd_field=laced * len(content) // 2,
        list_size=list_size,
        row_size=row_bytes(window.width),
    )
    data = (boot + content).ljust(_DISK_SIZE, b"\0")
    return BootDisk(data, window, laced, _notes(picture, window))


def _window(picture: Picture, fields: int, name: str) -> Window:
    """The usual window if the picture fits it, or else one that reaches into the border."""
    rows = max(-(-picture.height // fields), HEIGHT)
    if picture.width > WIDTHS[-1] or rows > MOST_ROWS:
        raise AmigaError(
            f"{name}: {picture.width}x{picture.height} pixels do not fit a low-resolution screen, "
            f"which is at most {WIDTHS[-1]} wide and {MOST_ROWS} high, or {2 * MOST_ROWS} high "
            "for an interlaced picture; crop it or scale it down"
        )
    wider, width = next(each for each in enumerate(WIDTHS) if each[1] >= picture.width)
    top = min(FIRST_LINE - max(rows - _PAL_ROWS, 0) // 2, _PAL_END - rows)
    return Window(top, FIRST_COLUMN - 16 * wider, width, rows)


def _registers(picture: Picture, name: str) -> tuple[int, NDArray[np.uint16]]:
    """How many planes to show, and the colour registers on each row."""
    if picture.planes > MAX_PLANES:
        raise AmigaError(
            f"{name}: it has {picture.planes} bitplanes, and an A500 shows at most {MAX_PLANES}; "
            + FEWER_PLANES
        )
    colours = to_12_bit(picture.row_palettes())
    colours = np.broadcast_to(colours, (picture.height, colours.shape[1]))
    if picture.mode is Mode.HAM:
        return picture.planes, colours[:, :16]
    if picture.mode is Mode.INDEXED:
        rows, columns = np.nonzero(picture.indices >= REGISTERS)
        upper = picture.indices[rows, columns]
        if (colours[rows, upper] != halved(colours[rows, upper - REGISTERS])).any():
            raise AmigaError(
                f"{name}: it has more than {REGISTERS} colours, and an A500 can add only their "
                f"halves; {FEWER_PLANES}"
            )
    return picture.planes, colours[:, :REGISTERS]


def _set_up(window: Window, planes: int, mode: int) -> list[int]:
    """The MOVEs that open the window, and undo what Kickstart or later chips may have left."""
    top, left, width, height = window
    modulo = (planes - 1) * row_bytes(width)
    moves = {
        _DIWSTRT: top << 8 | left,
        _DIWSTOP: (top + height & 0xFF) << 8 | left + width & 0xFF,
        _DDFSTRT: window.fetches[0],
        _DDFSTOP: window.fetches[-1],
        _BPLCON0: planes << 12 | _COLOUR | mode,
        _BPLCON3: 0xC00,
        _BPL1MOD: modulo,
        _BPL2MOD: modulo,
    } | dict.fromkeys((_BPLCON1, _BPLCON2, _FMODE, *_SPRITE_CONTROLS), 0)
    return [word for move in moves.items() for word in move]


def _boot_block(**values: int) -> bytes:
    lines = _BOOT_CODE.format(**values).splitlines()
    code = bytes.fromhex("".join(line.partition(";")[0] for line in lines))
    block = bytearray(struct.pack(">4s4xI", b"DOS", _ROOT_BLOCK) + code + MARK)
    block = block.ljust(_BOOT_SIZE, b"\0")
    # Its words must add up to all ones, with each carry added back in.
    total = sum(word for (word,) in struct.iter_unpack(">I", block))
    block[4:8] = (-total % 0xFFFFFFFF).to_bytes(4)
    return bytes(block)


def _notes(picture: Picture, window: Window) -> tuple[str, ...]:
    stored = picture.palette if picture.line_palettes is None else picture.line_palettes
    notes = {
        "its colours were cut to the A500's four bits a channel": (
            to_rgb(to_12_bit(stored)) != stored
        ).any(),
        "its colours do not cycle on the disk": bool(picture.cycles),
        "it needs a PAL Amiga to show all its rows": window.height > HEIGHT,
        "it reaches into the border, which a monitor may cut off": (
            window.width > WIDTH or window.height > _PAL_ROWS
        ),
    }
    return tuple(note for note, holds in notes.items() if holds)
