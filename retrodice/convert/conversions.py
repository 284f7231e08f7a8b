"""Each conversion, chosen by the input's content and the output's extension."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from amiga.boot_disk import FEWER_PLANES, boot_disk
from amiga.chips.chipset import HEIGHT, PIXEL_ASPECT
from amiga.cycling import Cycle
from amiga.dump import is_dump_of
from amiga.formats.ilbm import read_deep, read_picture, write_picture
from amiga.formats.svx import Sound, read_sound, write_sound
from amiga.picture import Picture
from c64.computer.snapshot_screen import SnapshotScreen, screen_of
from c64.dump import Dump, read_dump
from c64.editor import printout
from c64.editor.seq import to_seq
from c64.koala import read_koala
from c64.roms import load_chargen
from c64.screen_program import HEADER, program_for
from c64.snapshot import read_snapshot
from c64.vic import registers as vic
from c64.vic.palette import to_rgb
from disk.limits import read_limited
from disk.text import decode
from engine.errors import InputError
from engine.machine import Pixels
from engine.wording import counted
from retrodice.convert.png import (
    from_image,
    picture_pixels,
    read_png,
    read_rgba,
    with_planes,
    write_png,
)
from retrodice.convert.source import PICTURE_SUFFIXES, SOUND_SUFFIXES, Kind, Source
from retrodice.convert.wav import read_wav, write_wav
from retrodice.export.look import Look, c64_signal
from retrodice.export.picture import save_png
from retrodice.files import (
    DATA,
    DISK,
    DUMP,
    ILBM,
    PNG,
    STANDARD_OUTPUT,
    SVX,
    TEXT,
    WAV,
    Sort,
    check_output,
    write_output,
)

_PROGRAM = Sort("a screen program", re.escape(HEADER))


class Target(NamedTuple):
    path: Path
    sort: Sort
    replace: bool

    def write(self, content: bytes | str) -> None:
        write_output(self.path, content, self.sort, self.replace)


@dataclass(frozen=True)
class Options:
    """Each is named as on the command line, and is false unless it was given."""

    look: Look = field(default_factory=Look)
    planes: int | None = None
    grab: tuple[int, int] | None = None
    cycle: tuple[Cycle, ...] = ()
    fibonacci: bool = False
    roms: Path | None = None
    kept: Look = field(default_factory=Look)
    """The settings' look. An IFF picture does not take it, so that its PNG converts back."""


class Result(NamedTuple):
    """What was written: a few words, the same for programs, and what the user should know."""

    summary: str
    facts: dict[str, Any]
    notes: tuple[str, ...] = ()


def _picture_result(picture: Picture, *notes: str) -> Result:
    facts = {
        "width": picture.width,
        "height": picture.height,
        "planes": picture.planes,
        "mode": picture.mode.value,
        "transparent": picture.opaque is not None,
    }
    summary = "{width}x{height}, {planes}-plane {mode}".format(**facts)
    summary += ", with transparency" if facts["transparent"] else ""
    return Result(summary, facts, (*picture.notes, *notes))


def _sound_result(sound: Sound, *notes: str) -> Result:
    loop = None if sound.repeat_from is None else [sound.repeat_from, sound.played_length]
    frames = len(sound.samples)
    summary = f"{frames:,} samples at {sound.rate:,} a second"
    summary += f", repeating from {sound.repeat_from:,}" if loop else ""
    facts = {"frames": frames, "rate": sound.rate, "channels": sound.channels, "loop": loop}
    return Result(summary, facts, (*sound.notes, *notes))


def _save_frame(target: Target, pixels: Pixels, look: Look, aspect: float, *notes: str) -> Result:
    save_png(target.path, pixels, look, aspect, target.replace)
    width, height = look.size(pixels.shape[1], pixels.shape[0], aspect)
    return Result(f"{width}x{height}", {"width": width, "height": height}, notes)


def _save_c64_frame(
    target: Target, pixels: Pixels, look: Look, standard: vic.Standard, *notes: str
) -> Result:
    look = replace(look, signal=c64_signal(standard.frame_rate))
    return _save_frame(target, pixels, look, standard.pixel_aspect, *notes)


def _picture_to_png(source: Source, target: Target, options: Options) -> Result:
    picture = read_picture(source.data, source.name)
    look = replace(options.look, signal="rgb")
    if look.scale or look.true_shape or look.has_lines:
        aspect = picture.aspect[0] / picture.aspect[1]
        return _save_frame(target, picture_pixels(picture), look, aspect, *picture.notes)
    target.write(write_png(picture))
    kept = [f"--grab {picture.grab[0]},{picture.grab[1]}"] if picture.grab else []
    for cycle in picture.cycles:
        ends = (cycle.high, cycle.low) if cycle.reverse else (cycle.low, cycle.high)
        kept.append(f"--cycle {ends[0]}-{ends[1]}:{cycle.steps_a_second:.4g}")
    note = f"if a paint program drops the PNG's text, then to convert it back add {' '.join(kept)}"
    return _picture_result(picture, *([note] if kept else ()))


def _deep_to_png(source: Source, target: Target, options: Options) -> Result:
    pixels, (width, height) = read_deep(source.data, source.name)
    return _save_frame(target, pixels, replace(options.look, signal="rgb"), width / height)


def _amiga_dump_to_png(source: Source, target: Target, options: Options) -> Result:
    """The dump holds only a hash, which says whether the PNG beside it is its picture."""
    beside = source.path.with_suffix(".png")
    if not beside.is_file():
        raise InputError(
            f"{source.name}: an Amiga screen dump holds only a hash of its frame, so it needs "
            f"{beside.name} beside it; make both, with --dump and --screenshot"
        )
    _check_not_input(target.path, beside)
    pixels = read_rgba(read_limited(beside), str(beside))[..., :3]
    scale = max(len(pixels) // HEIGHT, 1)
    pixels = pixels[::scale, ::scale]
    if not is_dump_of(decode(source.data), pixels):
        raise InputError(
            f"{source.name}: {beside.name} beside it is another picture, or has another look; "
            "make both again, with --dump and --screenshot"
        )
    return _save_frame(target, pixels, replace(options.look, signal="rgb"), PIXEL_ASPECT)


def _read_bitplanes(source: Source, options: Options) -> Picture:
    if source.kind is Kind.PNG:
        return read_png(source.data, source.name, options.planes)
    if source.kind is Kind.DEEP:
        pixels, aspect = read_deep(source.data, source.name)
        return replace(from_image(Image.fromarray(pixels), options.planes), aspect=aspect)
    picture = read_picture(source.data, source.name)
    planes = options.planes or picture.planes
    return picture if planes == picture.planes else with_planes(picture, planes)


def _to_boot_disk(source: Source, target: Target, options: Options) -> Result:
    if source.kind is Kind.DEEP and not options.planes:
        raise InputError(f"{source.name}: an A500 cannot show true colour; {FEWER_PLANES}")
    picture = _read_bitplanes(source, options)
    disk = boot_disk(picture, source.name)
    target.write(disk.data)
    result = _picture_result(picture, *disk.notes)
    summary = f"a boot disk that shows {result.summary}{', interlaced' * disk.laced}"
    return result._replace(summary=summary, facts=result.facts | {"interlaced": disk.laced})


def _to_ilbm(source: Source, target: Target, options: Options) -> Result:
    picture = _read_bitplanes(source, options)
    for cycle in options.cycle:
        if cycle.high >> picture.planes:
            raise InputError(
                f"{source.name}: --cycle names colour {cycle.high}, but its colours are 0 to "
                f"{(1 << picture.planes) - 1}; use a lower range or more --planes"
            )
    picture = replace(
        picture, grab=options.grab or picture.grab, cycles=options.cycle or picture.cycles
    )
    target.write(write_picture(picture))
    return _picture_result(picture)


def _sound_to_wav(source: Source, target: Target, options: Options) -> Result:
    sound = read_sound(source.data, source.name)
    target.write(write_wav(sound))
    notes = []
    if sound.octaves > 1:
        notes.append(f"its {sound.octaves} octaves follow one another, the highest first")
    if sound.volume < 0.99:
        notes.append(f"its volume of {sound.volume:.0%} was not applied to the samples")
    return _sound_result(sound, *notes)


def _to_8svx(source: Source, target: Target, options: Options) -> Result:
    sound = (read_wav if source.kind is Kind.WAV else read_sound)(source.data, source.name)
    target.write(write_sound(sound, options.fibonacci))
    return _sound_result(sound)


def _read_dump(source: Source, options: Options) -> tuple[Dump, bytes | None, tuple[str, ...]]:
    is_koala = source.kind is Kind.KOALA
    text = read_koala(source.data, source.name).dump() if is_koala else source.data
    dump = read_dump(text, source.name)
    chargen = load_chargen(options.roms) if options.roms else None
    note = "it names a character ROM, so our glyphs stand in; give that ROM with --roms"
    return dump, chargen, (note,) if dump.font_hash and not chargen else ()


def _dump_to_png(source: Source, target: Target, options: Options) -> Result:
    dump, chargen, notes = _read_dump(source, options)
    return _save_c64_frame(target, dump.pixels(chargen), options.look, dump.standard, *notes)


def _dump_to_seq(source: Source, target: Target, options: Options) -> Result:
    dump, chargen, notes = _read_dump(source, options)
    data, lost = to_seq(dump.spans(chargen), dump.text, chargen if dump.font_hash else None)
    target.write(data)
    notes += tuple(f"PETSCII cannot hold {what}" for what in lost)
    return Result(f"{counted(len(data), 'byte')} of PETSCII", {"bytes": len(data)}, notes)


def _dump_to_program(source: Source, target: Target, options: Options) -> Result:
    dump, chargen, notes = _read_dump(source, options)
    data, stores = program_for(dump, chargen)
    target.write(data)
    video = "ntsc" if dump.ntsc else "pal"
    summary = f"{counted(len(data), 'byte')}, with {counted(len(stores), 'raster write')} a frame"
    facts = {"bytes": len(data), "video": video, "writes": len(stores)}
    return Result(summary + (f", for {video.upper()}" if stores else ""), facts, notes)


def _koala_to_png(source: Source, target: Target, options: Options) -> Result:
    left, top = vic.PAL.border
    pixels = read_koala(source.data, source.name).pixels()[top : top + 8 * vic.ROWS, left:-left]
    return _save_c64_frame(target, pixels, options.look, vic.PAL)


def _snapshot_screen(source: Source, options: Options) -> tuple[SnapshotScreen, vic.Standard]:
    snapshot = read_snapshot(source.data, source.name)
    return screen_of(snapshot, options.roms), snapshot.video.standard


def _snapshot_to_png(source: Source, target: Target, options: Options) -> Result:
    screen, standard = _snapshot_screen(source, options)
    pixels = to_rgb(screen.picture)
    return _save_c64_frame(target, pixels, options.look, standard, *screen.notes)


def _snapshot_to_dump(source: Source, target: Target, options: Options) -> Result:
    screen, standard = _snapshot_screen(source, options)
    target.write(screen.frame.dump())
    video = "ntsc" if standard is vic.NTSC else "pal"
    return Result(f"a screen dump, {video.upper()}", {"video": video}, tuple(screen.notes))


def _seq_to_png(source: Source, target: Target, options: Options) -> Result:
    pixels = printout.to_pixels(source.data, source.name)
    return _save_c64_frame(target, pixels, options.look, vic.PAL)


def _seq_to_text(source: Source, target: Target, options: Options) -> Result:
    text = printout.to_text(source.data)
    target.write(text)
    lines = len(text.splitlines())
    return Result(f"{counted(lines, 'line')} of UTF-8", {"lines": lines})


class _Conversion(NamedTuple):
    kinds: tuple[Kind, ...]
    suffixes: tuple[str, ...]
    output: Sort
    run: Callable[[Source, Target, Options], Result]
    options: tuple[str, ...] = ()


_SHAPE = ("scale", "true_shape", "scan_lines", "crt")
_LOOK = (*_SHAPE, "palette")
_TEXT_SUFFIXES = (".txt", ".text")
# An Amiga's files often have no extension, as in an Arts folder.
_CONVERSIONS = (
    _Conversion((Kind.PICTURE,), (".png",), PNG, _picture_to_png, _SHAPE),
    _Conversion((Kind.DEEP,), (".png",), PNG, _deep_to_png, _SHAPE),
    _Conversion(
        (Kind.PNG, Kind.PICTURE, Kind.DEEP),
        (*PICTURE_SUFFIXES, ""),
        ILBM,
        _to_ilbm,
        ("planes", "grab", "cycle"),
    ),
    _Conversion((Kind.PNG, Kind.PICTURE, Kind.DEEP), (".adf",), DISK, _to_boot_disk, ("planes",)),
    _Conversion((Kind.AMIGA_DUMP,), (".png",), PNG, _amiga_dump_to_png, _SHAPE),
    _Conversion((Kind.SOUND,), (".wav",), WAV, _sound_to_wav),
    _Conversion((Kind.WAV, Kind.SOUND), (*SOUND_SUFFIXES, ""), SVX, _to_8svx, ("fibonacci",)),
    _Conversion((Kind.DUMP,), (".png",), PNG, _dump_to_png, (*_LOOK, "roms")),
    _Conversion((Kind.KOALA,), (".png",), PNG, _koala_to_png, _LOOK),
    _Conversion((Kind.DUMP, Kind.KOALA), (".prg",), _PROGRAM, _dump_to_program, ("roms",)),
    _Conversion((Kind.DUMP,), (".seq",), DATA, _dump_to_seq, ("roms",)),
    _Conversion((Kind.SNAPSHOT,), _TEXT_SUFFIXES, DUMP, _snapshot_to_dump, ("roms",)),
    _Conversion((Kind.SNAPSHOT,), (".png",), PNG, _snapshot_to_png, (*_LOOK, "roms")),
    _Conversion((Kind.SEQ,), _TEXT_SUFFIXES, TEXT, _seq_to_text),
    _Conversion((Kind.SEQ,), (".png",), PNG, _seq_to_png, _LOOK),
)


def usual_suffix(source: Source) -> str:
    return next(each.suffixes[0] for each in _CONVERSIONS if source.kind in each.kinds)


def convert(source: Source, target: Path, options: Options, overwrite: bool = False) -> Result:
    _check_not_input(target, source.path)
    suffix = ".txt" if target == STANDARD_OUTPUT else target.suffix.lower()
    possible = [conversion for conversion in _CONVERSIONS if source.kind in conversion.kinds]
    for conversion in possible:
        if suffix in conversion.suffixes:
            check_output(target, conversion.output, overwrite)
            is_iff = source.kind in (Kind.PICTURE, Kind.DEEP)
            chosen = options if is_iff else replace(options, look=options.look.over(options.kept))
            result = conversion.run(source, Target(target, conversion.output, overwrite), chosen)
            notes = [*source.warnings, *(f"{source.name}: {note}" for note in result.notes)]
            notes += [
                f"--{option.replace('_', '-')} has no effect on this conversion"
                for option in _given(options)
                if option not in conversion.options
            ]
            return result._replace(notes=tuple(notes))
    endings = " or ".join(conversion.suffixes[0] for conversion in possible)
    raise InputError(
        f"{source.name}: {source.kind.value} cannot become {target.name}; "
        f"give the output a name that ends in {endings}"
    )


def _check_not_input(target: Path, path: Path) -> None:
    if target.exists() and target.samefile(path):
        raise InputError(f"{target}: that is the input, which is never overwritten; use a new name")


def _given(options: Options) -> list[str]:
    return [
        option.name
        for group in (options, options.look)
        for option in fields(group)
        if option.name not in ("look", "kept") and getattr(group, option.name) != option.default
    ]
