"""Finding the question files in whatever a user hands over."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath

from disk import File, Image, open_image
from disk.archives.gunzip import gunzip
from disk.cbm import listing
from disk.errors import DiskError, LimitError, SectorError, UnknownFormatError
from disk.identify import IMAGE_SUFFIXES, is_workbook, suffix
from disk.limits import Allowance, Budget, read_limited
from disk.model import printable_name
from disk.quest.folders import SUFFIXES, files_in
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question_file import (
    UNREAD,
    QuestionError,
    QuestionFile,
    check_count,
    problem_lines,
    unread,
)
from disk.quest.records.fitting import fit_to_disk
from disk.quest.records.manual import LENIENT, PREFIX, STRICT
from disk.quest.records.reading import read_records
from disk.quest.topics import chosen
from engine.wording import first_few

Source = str | os.PathLike[str] | bytes

_QUIZZES = (".gift", ".xlsx", ".xlsm", ".xls", ".ods", ".json")
_NAMES_LISTED = 12

_DAMAGE = NoteKind("disk-damage", Level.WARNING, "its disk {cause}")
_PASSED_OVER = NoteKind(
    "passed-over", Level.WARNING, "beside it, no questions were found in {names}"
)
_EMPTY = NoteKind("empty-file", Level.PROBLEM, "it is empty")
_NOT_SEQ = NoteKind(
    "not-seq", Level.PROBLEM, "it is a {kind} file, and a real C64 reads only SEQ", real_c64=True
)
_UNCLOSED = NoteKind(
    "unclosed",
    Level.PROBLEM,
    "it was never closed, so a real drive will not open it",
    real_c64=True,
)


class _NoQuestionsError(QuestionError):
    """A sound disk or archive, with other things on it."""


def load(
    source: Source,
    lenient: bool = False,
    encoding: str | None = None,
    name: str | None = None,
    *,
    for_disk: bool = False,
    columns: Sequence[str] | None = None,
    correct: str | None = None,
    category: Sequence[str] = (),
    difficulty: Sequence[str] = (),
    seed: int = 0,
) -> list[QuestionFile]:
    """Every question file in a disk image, an archive or a folder, or the one that `source` is.

    A bad record or a broken file is among the result's problems and hides nothing else.
    `name` is what messages call a source that is given as bytes. `ReadOptions` has the rest.
    Questions are as written, or `for_disk` cut down to what a 1987 disk holds.
    """
    options = ReadOptions(lenient, encoding, correct, columns, category, difficulty, seed)
    found = _all([source], options) if _is_folder(source) else _read(source, name, options)
    files = chosen(found, options.category, options.difficulty)
    limits = LENIENT if lenient else STRICT
    return [fit_to_disk(file, limits) for file in files] if for_disk else files


def load_playable(
    source: Source,
    lenient: bool = False,
    encoding: str | None = None,
    name: str | None = None,
) -> list[QuestionFile]:
    """As `load`, but a source without one playable question is an error."""
    files = load(source, lenient, encoding, name)
    require_questions(files)
    return files


def load_all(
    sources: Iterable[Source], options: ReadOptions, playable: bool = False
) -> list[QuestionFile]:
    """The files of several sources, of which only some need have a category that is asked for."""
    files = _all(list(sources), options)
    if playable:
        require_questions(files)
    files = chosen(files, options.category, options.difficulty)
    if playable:
        require_questions(files)
    return files


def _all(sources: Sequence[Source], options: ReadOptions) -> list[QuestionFile]:
    """A disk that is damaged or has no questions stops no other, nor does any file of a folder."""
    found: list[tuple[Source, list[QuestionFile]]] = []
    for source in sources:
        if isinstance(source, bytes) or not (len(sources) > 1 or _is_folder(source)):
            found.append((source, _read(source, None, options)))
        elif _is_folder(source):
            found += list(_read_folder(Path(source), options)) or [(source, [])]
        else:
            found.append((source, _read_among_others(Path(source), options)))
    files = [file for _, held in found for file in held]
    if empty := [printable_name(str(source)) for source, held in found if not held]:
        if not files:
            raise QuestionError(f"no questions were found in {first_few(empty, _NAMES_LISTED)}")
        files[-1] = files[-1].with_notes(_PASSED_OVER.at(names=first_few(empty, _NAMES_LISTED)))
    return files


def _is_folder(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and os.path.isdir(source)  # noqa: PTH112


def _is_disk(path: Path) -> bool:
    return suffix(path.name.lower().removesuffix(".gz")) in IMAGE_SUFFIXES


def _read_among_others(path: Path, options: ReadOptions) -> list[QuestionFile]:
    try:
        return _read(path, None, options)
    except _NoQuestionsError:
        return []
    except DiskError as error:
        if not (_is_disk(path) and path.is_file()):
            raise
        return [_unread(path, error)]


def _read_folder(folder: Path, options: ReadOptions) -> Iterator[tuple[Source, list[QuestionFile]]]:
    count = 0
    for path in files_in(folder):
        files = _read_from_folder(path, options)
        count += sum(len(each.questions) + len(each.problems) for each in files)
        check_count(count, str(folder))
        yield path.relative_to(folder), files


def _read_from_folder(path: Path, options: ReadOptions) -> list[QuestionFile]:
    """A letter or a program gives nothing, but a quiz that cannot be read is a problem."""
    is_named = path.name.upper().startswith(PREFIX)
    try:
        files = _read_among_others(path, options)
    except DiskError as error:
        is_other = isinstance(error, QuestionError) and not (is_named or _is_quiz(path, error))
        return [] if is_other else [_unread(path, error)]
    folder = printable_name(str(path.parent))
    return [
        replace(each, disk=folder) if not each.disk and each.name == path.name else each
        for each in files
        if is_named or each.disk or _is_disk(path) or not _is_prose(path, each)
    ]


def _is_quiz(path: Path, error: QuestionError) -> bool:
    ending = path.suffix.lower()
    if error.sample:
        return ending != ".json" or "?" in "".join(itertools.chain(*error.sample.rows))
    return ending in _QUIZZES


def _is_prose(path: Path, file: QuestionFile) -> bool:
    """A line or two of any long text may pass for a question."""
    is_text = path.suffix.lower() in ("", ".txt") and file.unit == "row"
    if is_text:
        return len(file.questions) * 10 < len(file.problems)
    return file.unit == "record" and not file.questions


def _unread(path: Path, error: DiskError) -> QuestionFile:
    name = printable_name(str(path))
    return unread(name, _cause(error, name, name), getattr(error, "sample", None))


def require_questions(files: Sequence[QuestionFile]) -> None:
    if not any(file.questions for file in files):
        headline = f"{files[0].disk or files[0].name}: not one question can be played"
        plain, with_flags = (
            "\n".join([headline, *problem_lines(files, flags=flags)]) for flags in (False, True)
        )
        raise QuestionError(plain, with_flags, files[0].sample)


def _read(source: Source, name: str | None, options: ReadOptions) -> list[QuestionFile]:
    options = replace(options, unpacked=Allowance())
    if isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
        source = read_limited(source)
    try:
        image = open_image(source, name)
    except UnknownFormatError as error:
        name = printable_name(name or "the data")
        data = gunzip(source, name, Budget()) if source[:2] == b"\x1f\x8b" else bytes(source)
        if not is_workbook(data):
            plain = f"{name}: holds no questions; choose a spreadsheet, a text file or a C64 disk"
            raise QuestionError(plain, str(error)) from None
        return _named(_read_loose(data, name, options), PurePath(name).name)
    if image.format == "FILE":
        (file,) = image.files
        return _named(
            _read_loose(file.read(), image.source, options), PurePosixPath(file.name).name
        )

    files: list[QuestionFile] = []
    records = 0
    for file in image.files:
        for each in _read_member(file, options, alone=image.format == "P00"):
            files.append(each)
            records += len(each.questions) + len(each.problems)
        check_count(records, image.source)
    only = image.files[0] if len(image.files) == 1 else None
    if not files and only and only.loose and only.name.lower().endswith(SUFFIXES):
        # An archive of one table: why it gave nothing says more than a list of what it holds.
        try:
            return _read_loose(only.read(), f"{image.source}: {only.name}", options)
        except QuestionError as error:
            if _is_quiz(Path(only.name), error):
                raise
            raise _NoQuestionsError(error.plain, str(error)) from None
    if not files:
        raise _no_questions(image)
    files[0] = files[0].with_notes(
        *(_DAMAGE.at(cause=each.rpartition(": ")[2]) for each in image.warnings)
    )
    if image.problems:
        notes = tuple(UNREAD.at(cause=each) for each in image.problems)
        files.append(QuestionFile(image.source, (), notes))
    return files


def _named(files: list[QuestionFile], name: str) -> list[QuestionFile]:
    return [replace(each, name=name) if each.disk is None else each for each in files]


def _read_member(file: File, options: ReadOptions, alone: bool) -> list[QuestionFile]:
    """What a file on a disk or in an archive gives, if it is a question file at all."""
    name = PurePosixPath(file.name).name if file.loose else file.name
    named = name.upper().startswith(PREFIX)
    likely = named or alone or (file.loose and name.lower().endswith(SUFFIXES))
    if not likely or file.kind in ("DEL", "CBM"):
        return []
    try:
        found = (
            _read_loose(file.read(), name, options) if file.loose else [_read_seq(file, options)]
        )
    except LimitError:
        raise
    except DiskError as error:
        found = [unread(name, _cause(error, file.source, name))]
    # A program called QUEST.EDITOR, or an archive's README.txt, is not a broken question file.
    meant = named and file.kind == "SEQ"
    return [replace(each, disk=file.source) for each in found if meant or each.questions]


def _read_loose(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    # A game that starts from a disk need not wait for the readers of tables and JSON.
    from disk.quest.formats import read_loose

    return read_loose(data, name, options)


def _read_seq(file: File, options: ReadOptions) -> QuestionFile:
    notes: list[Note] = []
    try:
        data = file.read()
    except SectorError as error:
        data = _whole_records(error.partial)
        cause = _cause(error, file.source, file.name)
        notes.append(UNREAD.at(cause=f"{cause} Only the records before the break are played."))
        if not data:
            raise
    found = read_records(data, file.name, options, on_disk=True)
    if not (notes or found.questions or found.problems):
        notes.append(_EMPTY.at())
    if file.kind != "SEQ":
        notes.append(_NOT_SEQ.at(kind=file.kind))
    if not file.closed:
        notes.append(_UNCLOSED.at())
    return found.with_notes(*notes)


def _whole_records(data: bytes) -> bytes:
    """Without the record that a break cuts short, whose last answer could pass for whole."""
    return data[: max(data.rfind(b"\r"), data.rfind(b"\n")) + 1]


def _cause(error: DiskError, source: str, name: str) -> str:
    """The error's message without the names that a problem's place already gives."""
    cause = getattr(error, "plain", str(error)).removeprefix(f"{source}: ")
    return cause.removeprefix(f"{name}: ").replace(f'"{name}" ', "it ", 1)


def _no_questions(image: Image) -> QuestionError:
    listed = [f"{_listed_name(file)} ({file.kind})" for file in image.files if file.kind != "DEL"]
    held = first_few(listed, _NAMES_LISTED) or "no files"
    first = f"{image.source}: no {PREFIX} question file; it holds {held}."
    plain, with_flags = (
        "\n".join([first + advice, *image.problems[:_NAMES_LISTED]])
        for advice in ("", " retrodice quest build adds questions to a disk.")
    )
    return _NoQuestionsError(plain, with_flags)


def _listed_name(file: File) -> str:
    """Shifted letters are graphics in a directory, as a C64 lists it."""
    return (file.name if file.loose or file.kind == "FILE" else listing.name(file)).strip()
