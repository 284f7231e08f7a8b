"""Turning a table's rows, JSON's objects and Moodle's questions into questions that fit."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from disk.errors import LimitError
from disk.model import printable_name
from disk.quest.choices import cut, is_pointer, pointers, shuffled, without_labels
from disk.quest.collector import MAX_ANSWERS, MAX_RECORD, Collector, ReadOptions, excerpt
from disk.quest.layout import cut_words, pad, squeeze
from disk.quest.manual import LENIENT, PREFIX, STRICT, Limits, fault
from disk.quest.question import COLUMNS, LETTERS, Question
from disk.quest.question_file import Draft, Problem, QuestionFile, Topic
from disk.quest.records import size_of
from disk.quest.right_answer import (
    BESIDE,
    Clues,
    Column,
    Key,
    implied_answers,
    is_letter_or_number,
    readings,
)
from disk.quest.wording import Style, merged_answers, reworded

AS_TYPED = "as typed"
PADDED = "padded so that no word is cut at column 40"
LEFT_OUT = "was left out"

_MOST_FILES = 1_000

_ENTITY = re.compile(r"&#?\w{1,32};")
_NO_CLUES = Clues()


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
    topic: Topic = Topic()  # noqa: RUF009
    also_right: tuple[str, ...] = ()
    """Further right answers, which are no longer among `answers`."""


class _Fitted(NamedTuple):
    question: Question
    replaced: dict[str, str]
    changes: list[str]


def padded(question: Question, limits: Limits) -> Question:
    """With whole words on every line if `limits` leave room, and else on as many as can be."""
    text = pad(question.text, (STRICT.lines - len(question.answers)) * COLUMNS)
    if len(text) > (room := (limits.lines - len(question.answers)) * COLUMNS):
        text = squeeze(question.text, room)
    return Question(text, question.answers, question.correct)


def without_entities(text: str) -> str:
    """As the Open Trivia Database writes them: always closed, so that R&D stays as it is."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


def one_line(text: str) -> str:
    return " ".join(text.split())


def read_entries(
    entries: Sequence[Entry],
    name: str,
    unit: str,
    options: ReadOptions,
    clues: Clues = _NO_CLUES,
    changes: Sequence[Problem] = (),
) -> list[QuestionFile]:
    """One file called `name`, or several if the entries say which file each belongs to."""
    if len({entry.file for entry in entries}) > _MOST_FILES:
        raise LimitError(f"{name}: more than {_MOST_FILES:,} files are named, which is the limit")
    entries = [_with_implied_answers(entry) for entry in entries]
    cells = ((entry.correct or "", entry.answers) for entry in entries)
    keys = [Key(cell, answers, readings(cell, answers)) for cell, answers in cells]
    unflawed = [key for key, entry in zip(keys, entries, strict=True) if not entry.flaw]
    column = Column(unflawed, clues, options.correct)
    collectors: dict[str, Collector] = defaultdict(Collector)
    for entry, key in zip(entries, keys, strict=True):
        correct = 0 if entry.correct is None else column.choose(key)
        if correct == BESIDE:
            entry, correct = replace(entry, answers=(key.cell, *entry.answers), correct=None), 0
        _collect(collectors[entry.file], entry, correct, options)

    files = []
    for own_name, collector in collectors.items():
        file = collector.file(name, size_of(collector.questions), unit)
        from_disk = own_name.upper().startswith(PREFIX)
        if from_disk or (own_name and len(collectors) > 1):
            file = replace(file, name=printable_name(own_name), disk=name, has_disk_name=from_disk)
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


def _collect(collector: Collector, entry: Entry, correct: int | str, options: ReadOptions) -> None:
    collector.note_topic(entry.number, entry.topic)
    flaw = entry.flaw or _size_flaw(entry)
    if flaw or isinstance(correct, str):
        known = correct if isinstance(correct, int) and not entry.flaw else None
        draft = Draft(entry.text, entry.answers, known)
        collector.skip(entry.number, flaw or str(correct), entry.text, draft)
        return
    tidy = str.rstrip if entry.as_typed else one_line
    whole = Question(
        tidy(entry.text),
        tuple(tidy(answer).strip() for answer in entry.answers if answer),
        sum(map(bool, entry.answers[:correct])),
    )
    if (
        is_letter_or_number(entry.correct or "")
        and without_labels(whole)[0].correct != whole.correct
    ):
        cause = "its answers' own letters are out of order; put them in order"
        collector.skip(entry.number, cause, entry.text, Draft(whole.text, whole.answers))
        return
    fitted = _fit(whole, entry, options, options.limits)
    if isinstance(fitted, str):
        lenient_helps = isinstance(_fit(whole, entry, options, LENIENT), _Fitted)
        shown = " / ".join([whole.text, *whole.answers])
        draft = Draft(whole.text, whole.answers, whole.correct)
        collector.skip(entry.number, fitted, shown, draft, lenient_helps)
        return
    collector.keep(entry.number, fitted.question, fitted.replaced)
    for answer in entry.also_right:
        collector.note_change(entry.number, f"{excerpt(answer)} is right too, and is not offered")
    for change in fitted.changes:
        collector.note_change(entry.number, change)


def _fit(whole: Question, entry: Entry, options: ReadOptions, limits: Limits) -> _Fitted | str:
    """The question cut, reworded and padded to fit, or why it does not."""
    bare, labels = without_labels(whole)
    ordered = entry.correct is not None or bool(labels)
    has_gap = not labels and "" in entry.answers[: len(whole.answers)]
    if has_gap and (any(map(is_pointer, bare.answers)) or pointers(bare.answers)):
        return "an answer names others by their letters; close the gap between the answers"
    result = cut(bare, limits.answers, ordered)
    if isinstance(result, str):
        return result
    question, dropped = result
    changes = [f"the wrong answer {excerpt(answer)} {LEFT_OUT}" for answer in dropped]
    changes += [
        f"an answer became {excerpt(each)}, as the others moved"
        for each in question.answers
        if each not in bare.answers
    ]
    if labels:
        answers = tuple(map(str.__add__, labels, question.answers))
        question = Question(question.text, answers, question.correct)
        changes += ["the answers were labelled anew"] * (answers != whole.answers[: len(answers)])

    causes = []
    for style in Style.to_try(options.for_disk):
        replaced: dict[str, str] = {}
        plain = reworded(question, style, replaced)
        if cause := fault(plain, limits, style is not Style.AS_WRITTEN) or merged_answers(
            question, plain
        ):
            causes.append(cause)
            continue
        # The screen has more lines than the manual's format allows.
        spaced = plain if entry.as_typed else padded(plain, limits if options.for_disk else LENIENT)
        if spaced.text not in (plain.text, entry.text) and not cut_words(spaced.text):
            changes.append(PADDED)
        return _Fitted(spaced if ordered else shuffled(spaced, options.seed), replaced, changes)
    if ordered and not dropped:
        return causes[0]
    # The answers no longer have the letters that their author gave them.
    right = f"answer {LETTERS[question.correct]} "
    return re.sub("^answer . ", "a wrong answer ", causes[0].replace(right, "the right answer ", 1))
