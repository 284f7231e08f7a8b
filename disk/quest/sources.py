"""Finding the question files in whatever a user hands over."""

import os
from dataclasses import replace
from pathlib import PurePath, PurePosixPath

from disk import File, Image, open_image
from disk.archives.gunzip import gunzip
from disk.errors import DiskError, LimitError, SectorError, UnknownFormatError
from disk.identify import is_workbook
from disk.limits import Budget, read_limited
from disk.model import printable_name
from disk.quest.collector import ReadOptions, check_count
from disk.quest.encoding import codec_name
from disk.quest.manual import PREFIX
from disk.quest.messages import problem_lines
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.records import read_records

Source = str | os.PathLike[str] | bytes

SUFFIXES = (".seq", ".txt", ".csv", ".tsv", ".json", ".gift", ".xlsx", ".xlsm", ".xls", ".ods")
_NAMES_LISTED = 12


def load(
    source: Source,
    lenient: bool = False,
    encoding: str | None = None,
    name: str | None = None,
    *,
    seed: int = 0,
    correct: str | None = None,
    for_disk: bool = False,
) -> list[QuestionFile]:
    """Every question file in a disk image or an archive, or the one that `source` is.

    A bad record or a broken file is among the result's problems and hides nothing else.
    `name` is what messages call a source that is given as bytes. Questions are as written, as far
    as the screen can show them, or `for_disk` with the stand-ins that a disk needs.
    """
    options = ReadOptions(
        lenient, codec_name(encoding) if encoding else None, seed, correct, for_disk
    )
    if isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
        source = read_limited(source)
    try:
        image = open_image(source, name)
    except UnknownFormatError:
        name = printable_name(name or "the data")
        data = gunzip(source, name, Budget()) if source[:2] == b"\x1f\x8b" else bytes(source)
        if not is_workbook(data):
            raise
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
        return _read_loose(only.read(), f"{image.source}: {only.name}", options)
    if not files:
        raise QuestionError(_no_questions(image))
    warnings = (Problem(None, f"its disk {each.rpartition(': ')[2]}") for each in image.warnings)
    files[0] = replace(files[0], doubts=(*warnings, *files[0].doubts))
    if image.problems:
        files.append(
            QuestionFile(image.source, (), tuple(Problem(None, p) for p in image.problems))
        )
    return files


def load_playable(
    source: Source, lenient: bool = False, encoding: str | None = None, name: str | None = None
) -> list[QuestionFile]:
    """As `load`, but a source without one playable question is an error."""
    files = load(source, lenient, encoding, name)
    require_questions(files)
    return files


def require_questions(files: list[QuestionFile]) -> None:
    if not any(file.questions for file in files):
        headline = f"{files[0].disk or files[0].name}: not one question can be played"
        raise QuestionError("\n".join([headline, *problem_lines(files)]))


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
        found = [QuestionFile(name, (), (Problem(None, _cause(error, file.source, name)),))]
    # A program called QUEST.EDITOR, or an archive's README.txt, is not a broken question file.
    meant = named and file.kind == "SEQ"
    return [replace(each, disk=file.source) for each in found if meant or each.questions]


def _read_loose(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    # A game that starts from a disk need not wait for the readers of tables and JSON.
    from disk.quest.loose import read_loose

    return read_loose(data, name, options)


def _read_seq(file: File, options: ReadOptions) -> QuestionFile:
    problems: tuple[Problem, ...] = ()
    try:
        data = file.read()
    except SectorError as error:
        data = _whole_records(error.partial)
        cause = _cause(error, file.source, file.name)
        problems = (Problem(None, f"{cause} Only the records before the break are played."),)
        if not data:
            raise
    found = read_records(data, file.name, options, on_disk=True)
    if not (problems or found.questions or found.problems):
        problems = (Problem(None, "it is empty"),)
    breaches = []
    if file.kind != "SEQ":
        breaches.append(Problem(None, f"it is a {file.kind} file, and a real C64 reads only SEQ"))
    if not file.closed:
        breaches.append(Problem(None, "it was never closed, so a real drive will not open it"))
    return replace(found, problems=found.problems + problems, breaches=(*breaches, *found.breaches))


def _whole_records(data: bytes) -> bytes:
    """Without the record that a break cuts short, whose last answer could pass for whole."""
    return data[: max(data.rfind(b"\r"), data.rfind(b"\n")) + 1]


def _cause(error: DiskError, source: str, name: str) -> str:
    """The error's message without the names that a problem's place already gives."""
    cause = str(error).removeprefix(f"{source}: ")
    return cause.removeprefix(f"{name}: ").replace(f'"{name}" ', "it ", 1)


def _no_questions(image: Image) -> str:
    listed = [f"{file.name.strip()} ({file.kind})" for file in image.files if file.kind != "DEL"]
    held = ", ".join(listed[:_NAMES_LISTED]) or "no files"
    if len(listed) > _NAMES_LISTED:
        held += f" and {len(listed) - _NAMES_LISTED:,} more"
    return "\n".join(
        [
            f"{image.source}: no {PREFIX} question file; it holds {held}. "
            "retrodice quest build adds questions to a disk.",
            *image.problems[:_NAMES_LISTED],
        ]
    )
