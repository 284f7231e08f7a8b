"""Turning a table's rows and JSON's objects into questions that fit the screen."""

import hashlib
import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from disk.errors import LimitError
from disk.quest.characters import make_plain
from disk.quest.collector import MAX_ANSWERS, MAX_RECORD, Collector, Options, excerpt
from disk.quest.layout import pad
from disk.quest.manual import LENIENT, PREFIX, STRICT, Limits, fault
from disk.quest.question import COLUMNS, Question
from disk.quest.question_file import Problem, QuestionFile
from disk.quest.records import record
from disk.quest.right_answer import Column, implied_answers, readings

JSON_UNIT = "question"
AS_TYPED = "as typed"
PADDED = "padded so that no word is cut at column 40"

_MOST_FILES = 1_000
_ENTITY = re.compile(r"&#?\w{1,32};")
_NAMES_OTHERS = re.compile(r"\b[A-D] (?:and|or|nor|&) [A-D]\b")
_BELONGS_LAST = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    number: int
    text: str
    answers: tuple[str, ...] = ()
    correct: str | None = None
    """The cell that names the right answer. None if it is the first, and they need shuffling."""
    file: str = ""
    as_typed: bool = False
    flaw: str | None = None


def padded(question: Question) -> Question:
    room = (STRICT.lines - len(question.answers)) * COLUMNS
    return replace(question, text=pad(question.text, room))


def without_entities(text: str) -> str:
    """As the Open Trivia Database writes them: always closed, so that R&D stays as it is."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


def read_entries(
    entries: Sequence[Entry],
    name: str,
    unit: str,
    options: Options,
    hint: str | None = None,
    changes: Sequence[Problem] = (),
) -> list[QuestionFile]:
    """One file called `name`, or several if the entries say which file each belongs to."""
    if len({entry.file for entry in entries}) > _MOST_FILES:
        raise LimitError(f"{name}: more than {_MOST_FILES:,} files are named, which is the limit")
    entries = [_with_implied_answers(entry) for entry in entries]
    rows = [readings(entry.correct or "", entry.answers) for entry in entries]
    column = Column(rows, hint, options.correct, from_program=unit == JSON_UNIT)
    collectors: dict[str, Collector] = defaultdict(Collector)
    for entry, row in zip(entries, rows, strict=True):
        collector = collectors[entry.file]
        correct = 0 if entry.correct is None else column.choose(entry.correct, row)
        if flaw := entry.flaw or _size_flaw(entry):
            collector.skip(entry.number, flaw, entry.text)
        elif isinstance(correct, str):
            collector.skip(entry.number, correct, entry.text)
        else:
            _collect(collector, entry, correct, options)

    files = []
    for own_name, collector in collectors.items():
        size = sum(len(record(question)) + 1 for question in collector.questions)
        file = collector.file(name, size, unit)
        if own_name and len(collectors) > 1:
            from_disk = own_name.upper().startswith(PREFIX)
            file = replace(file, name=own_name, disk=name, has_disk_name=from_disk)
        files.append(file)
    files[0] = replace(files[0], changes=(*changes, *files[0].changes))
    return files


def _with_implied_answers(entry: Entry) -> Entry:
    if any(entry.answers) or not entry.correct:
        return entry
    return replace(entry, answers=implied_answers(entry.correct))


def _size_flaw(entry: Entry) -> str | None:
    count = sum(map(bool, entry.answers))
    if count < 2:
        return fault(Question(entry.text, ("?",) * count, 0), STRICT)
    if count > MAX_ANSWERS:
        return f"it has more than {MAX_ANSWERS} answers and needs two or three"
    if (length := len(entry.text) + sum(map(len, entry.answers))) > MAX_RECORD:
        return f"it has {length:,} characters; shorten it"
    return None


def _collect(collector: Collector, entry: Entry, correct: int, options: Options) -> None:
    replaced: dict[str, str] = {}
    text = make_plain(entry.text if entry.as_typed else _one_line(entry.text), replaced).rstrip()
    answers = [answer if entry.as_typed else _one_line(answer) for answer in entry.answers]
    whole = Question(
        text,
        tuple(make_plain(answer, replaced).strip() for answer in answers if answer),
        sum(map(bool, answers[:correct])),
    )
    question, dropped, cause = _fit(whole, entry.as_typed, options.limits)
    if cause:
        lenient_helps = not _fit(whole, entry.as_typed, LENIENT)[2]
        collector.skip(entry.number, cause, " / ".join([text, *whole.answers]), lenient_helps)
        return
    if entry.correct is None:
        question = _shuffled(question, options.seed)
    collector.keep(entry.number, question, replaced)
    for answer in dropped:
        collector.note_change(entry.number, f"the wrong answer {excerpt(answer)} was left out")
    if question.text not in (text, entry.text):
        collector.note_change(entry.number, PADDED)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _fit(whole: Question, as_typed: bool, limits: Limits) -> tuple[Question, list[str], str | None]:
    """The question cut and padded to fit, the answers that went, and its fault if it has one."""
    question, dropped = _cut(whole, limits.answers)
    if dropped and (whole.self_labelled or any(map(_NAMES_OTHERS.search, question.answers))):
        cause = f"it has {len(whole.answers)} answers that go by their letters; cut it to three"
        return question, dropped, cause
    if as_typed or fault(question, limits):
        return question, dropped, fault(question, limits)
    question = padded(question)
    too_long = fault(question, limits)
    return question, dropped, too_long and f"padded so that no word is cut, {too_long}"


def _cut(question: Question, most: int) -> tuple[Question, list[str]]:
    """Leave out the wrong answers that cannot be stored, and then the last ones."""
    answers = question.answers
    if len(answers) <= most:
        return question, []

    def need(at: int) -> tuple[bool, bool]:
        unfit = fault(Question("?", (answers[at], "?"), 0), STRICT)
        return at != question.correct, bool(unfit) or answers[at] in answers[:at]

    kept = sorted(sorted(range(len(answers)), key=need)[:most])
    return (
        Question(question.text, tuple(answers[at] for at in kept), kept.index(question.correct)),
        [answer for at, answer in enumerate(answers) if at not in kept],
    )


def _shuffled(question: Question, seed: int) -> Question:
    """Each question's order comes from itself and the seed, so editing one moves no other."""
    answers = question.answers

    def rank(at: int) -> tuple[int, bytes]:
        last = bool(_BELONGS_LAST.match(answers[at])) or answers[at].lower() in ("false", "no")
        return last, hashlib.sha256(f"{seed}:{question.text}:{answers[at]}".encode()).digest()

    order = sorted(range(len(answers)), key=rank)
    return Question(
        question.text, tuple(answers[at] for at in order), order.index(question.correct)
    )
