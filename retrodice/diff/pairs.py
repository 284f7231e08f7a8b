"""Two files, or two folders of them, compared."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from c64.computer.snapshot_screen import screen_of
from c64.roms import load_chargen
from c64.snapshot import read_snapshot
from disk.limits import read_limited
from engine.errors import InputError
from retrodice.convert.source import Kind, open_source
from retrodice.diff.screenshots import Screenshot
from retrodice.errors import REPORTED, describe
from retrodice.files import DUMP, PNG
from retrodice.runtime.comparison import Comparison, compare
from retrodice.runtime.shot import C64, Shot

_SNAPSHOT_SUFFIXES = (".vsf", ".vsf.gz", ".vsf.zip")
_DUMP_SUFFIXES = (".txt", ".dump")
_OTHER_PICTURES = (".gif", ".jpg", ".jpeg", ".bmp")
"""They are not read, but a folder does not pass without them."""


@dataclass
class Pair:
    """In folders, one of the two may be missing."""

    expected: Path | None
    actual: Path | None
    found: Comparison
    assumed: list[str] = field(default_factory=list)


@dataclass
class _Drawn:
    """The screen of a dump or a snapshot. A snapshot may have two: ours, and VICE's own."""

    shots: list[Shot]
    notes: list[str] = field(default_factory=list)
    is_snapshot: bool = False
    """Then its text is a guess from its glyphs, and counts for nothing where the pixels agree."""


def compare_paths(
    expected: Path, actual: Path, text_only: bool, roms: Path | None
) -> Iterator[Pair]:
    """In folders, a file that cannot be compared is a difference, and the rest go on."""
    if not (expected.is_dir() or actual.is_dir()):
        yield _compare_files(expected, actual, text_only, roms)
        return
    for one, other in _partners(expected, actual):
        try:
            if one is None or other is None:
                raise InputError(f"{one or other}: has no partner in {actual if one else expected}")
            yield _compare_files(one, other, text_only, roms)
        except REPORTED as error:
            yield Pair(one, other, Comparison([describe(error)]))


def _partners(*paths: Path) -> list[tuple[Path | None, Path | None]]:
    """Files pair by their names, or failing that by their names without the extension."""
    ones, others = sides = [_screens_in(path) for path in paths]
    pairs: dict[tuple[Path | None, Path | None], None] = {}
    for stem in sorted(ones.keys() | others.keys()):
        if any(
            path.is_file() and stem not in side for path, side in zip(paths, sides, strict=True)
        ):
            continue
        one, other = ones.get(stem, []), others.get(stem, [])
        pairs |= dict.fromkeys((file, _partner(file, other)) for file in one)
        pairs |= dict.fromkeys((_partner(file, one), file) for file in other)
    return list(pairs)


def _partner(file: Path, candidates: list[Path]) -> Path | None:
    return max(candidates, key=lambda each: each.name == file.name, default=None)


def _screens_in(path: Path) -> dict[Path, list[Path]]:
    """By their names within `path`, without the extension."""
    if not path.is_dir():
        path.stat()
        return {Path(_stem(path)): [path]}
    found: dict[Path, list[Path]] = {}
    for file in sorted(path.rglob("*"), key=_pictures_last):
        name = file.relative_to(path)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            files = found.get(stem := name.with_name(_stem(file)), [])
            if _is_screen(file, files):
                found[stem] = [*files, file]
    if not found:
        raise InputError(f"{path}: holds no screen dump, VICE snapshot or PNG.")
    return found


def _pictures_last(file: Path) -> tuple[bool, bool]:
    return file.suffix.lower() in _OTHER_PICTURES, file.suffix.lower() == ".png"


def _stem(file: Path) -> str:
    return Path(file.stem).stem if file.name.lower().endswith(_SNAPSHOT_SUFFIXES[1:]) else file.stem


def _is_screen(file: Path, namesakes: list[Path]) -> bool:
    if file.suffix.lower() == ".png":
        return not any(map(_has_its_picture, namesakes))
    if file.suffix.lower() in _OTHER_PICTURES:
        return not namesakes
    is_dump = file.suffix.lower() in _DUMP_SUFFIXES and DUMP.fits(file)
    return is_dump or file.name.lower().endswith(_SNAPSHOT_SUFFIXES)


def _has_its_picture(file: Path) -> bool:
    """The PNG beside an Amiga dump is a part of it."""
    try:
        return Shot.read(file).given_picture is not None
    except REPORTED:
        return False


def _compare_files(expected: Path, actual: Path, text_only: bool, roms: Path | None) -> Pair:
    sources = _read(expected, roms), _read(actual, roms)
    notes = [note for each in sources if isinstance(each, _Drawn) for note in each.notes]
    pairs = [
        Pair(expected, actual, compare(one, other, text_only=text_only), assumed)
        for (one, other), assumed in _readings(*sources)
    ]
    best = min(pairs, key=lambda pair: pair.found.pixel_count)
    is_guess = any(isinstance(each, _Drawn) and each.is_snapshot for each in sources)
    if is_guess and not text_only and best.found.changed is not None and not best.found.pixel_count:
        best.found.lines, best.found.cells = [], []
    return replace(best, assumed=[*notes, *best.assumed])


def _readings(*sources: _Drawn | Screenshot) -> Iterator[tuple[list[Shot], list[str]]]:
    """Both as shots, with what was assumed."""
    match sources:
        case _Drawn([one, *_]), _Drawn([other, *_]):
            is_mixed = one.c64 and other.c64 and one.c64.ntsc != other.c64.ntsc
            yield [one, other], ["PAL and NTSC are compared where both show"] if is_mixed else []
        case _Drawn(shots), Screenshot() as screenshot:
            for shot in shots:
                other, assumed = screenshot.as_shot(shot, shot.machine, {})
                yield [shot, other], [assumed]
        case Screenshot() as first, Screenshot() as second if first.misfit <= second.misfit:
            shared = [machine for machine in second.machines if machine in first.machines]
            one, assumed = first.as_shot(None, [*shared, C64][0], {})
            known = {} if first.palette is None else {f"of {first.name}": first.palette}
            other, also_assumed = second.as_shot(one, one.machine, known)
            yield [one, other], [assumed, also_assumed]
        case _:
            yield from (
                (shots[::-1], assumed[::-1]) for shots, assumed in _readings(*sources[::-1])
            )


def _read(path: Path, roms: Path | None) -> _Drawn | Screenshot:
    name, chargen = str(path), load_chargen(roms) if roms else None
    if PNG.fits(path):
        return Screenshot.read(read_limited(path), name)
    if DUMP.fits(path):
        shot = Shot.read(path, chargen)
        return _Drawn([shot], [_stand_in(name)] if shot.lacking_rom else [])
    try:
        source = open_source(path)
    except InputError:
        source = None
    if source is None or source.kind is not Kind.SNAPSHOT:
        raise InputError(f"{name}: is not a screen dump, a VICE snapshot or a PNG.")
    snapshot = read_snapshot(source.data, name)
    screen = screen_of(snapshot, roms)
    shot = Shot.of(screen.frame, name)
    pictures = (screen.picture, snapshot.video.picture)
    shots = [replace(shot, given_picture=each) for each in pictures if each is not None]
    return _Drawn(shots, [f"{name}: {note}" for note in screen.notes], is_snapshot=True)


def _stand_in(name: str) -> str:
    return f"{name}: our glyphs stand in for its character ROM's; give that ROM with --roms"
