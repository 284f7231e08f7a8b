"""Judging question files for play or for a disk, and warning of what merely looks wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from disk.quest import Level, Note, NoteKind, Question, QuestionFile
from disk.quest.question import COLUMNS, letter_of, squeezed
from disk.quest.records.manual import MAX_FILE_BYTES, MAX_STEM, PREFIX
from retrodice.quest.cut_words import cut_word_notes
from retrodice.quest.names import stem_of


def _warning(name: str, sentence: str) -> NoteKind:
    return NoteKind(name, Level.WARNING, sentence)


_OVER = f"it takes {{size:,}} bytes and the limit is {MAX_FILE_BYTES:,}"
_TOO_BIG = NoteKind(
    "too-big",
    Level.PROBLEM,
    f"{_OVER}: it plays here, but a real C64 would not play it",
    flags="quest build splits it",
    real_c64=True,
)
_TO_SPLIT = NoteKind(
    "to-split", Level.WARNING, f"{_OVER} on a real C64", "quest build will split it", real_c64=True
)
_LONG_NAME = NoteKind(
    "long-name",
    Level.PROBLEM,
    f"at most {MAX_STEM} characters may follow {PREFIX} in a name",
    real_c64=True,
)
_OVER_THE_CARD = NoteKind(
    "over-the-card", Level.PROBLEM, "it takes {rows} rows and the screen has {most}; shorten it"
)
_REPEAT = _warning("repeat", "it repeats {place}")
_SAME_ANSWERS = _warning("same-answers", "two answers are the same")
_COMPUTED = _warning(
    "computed", "the answer {answer:q} looks like a spreadsheet's doing; make the cell text"
)
_AFTER_KEY = _warning(
    "after-key", "the {mark:q} after the right answer's letter is shown with the question"
)
_KEY_MISSING = _warning(
    "key-missing", "the right answer's letter may be missing, as the line starts {start:q}"
)
_COLON_MISSING = _warning("colon-missing", "a colon may be missing after the question mark")
_STRAY_COLON = _warning(
    "stray-colon", "the answer {answer:q} looks like the rest of the question, cut off by a colon"
)

_MARK = re.compile(r"[),;\]]|[.-] ")
_RUNS_INTO_ANSWER = re.compile(r"\?(?=\w[^?]*$)")
_SPREADSHEET_SLIP = re.compile(
    r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|ERROR!|#{3,})|\d(?:[.,]\d+)?E\+\d\d"
)


class Findings(NamedTuple):
    file: QuestionFile
    problems: list[Note]
    warnings: list[Note]


def for_play(file: QuestionFile) -> QuestionFile:
    """With a problem for each question that is too long for the game's screen."""
    from c64.highrollers.card import ROWS, fits, rows_needed  # loads numpy

    over = [each for each in file.questions if not fits(each)]
    notes = (_OVER_THE_CARD.of(each, rows=rows_needed(each), most=ROWS) for each in over)
    kept = tuple(filter(fits, file.questions)) if over else file.questions
    return replace(file, questions=kept).with_notes(*notes)


def check(files: Sequence[QuestionFile], play: bool = False) -> list[Findings]:
    """Files that were fitted to a disk; or with `play` any, and a real C64's limits don't count."""
    first_seen: dict[tuple[str, str], str] = {}
    found = []
    for file, cut in zip(files, cut_word_notes(files), strict=True):
        notes = [*file.notes, *cut]
        if file.name.upper().startswith(PREFIX) and len(stem_of(file)) > MAX_STEM:
            notes.append(_LONG_NAME.at())
        if file.size > MAX_FILE_BYTES:
            notes.append((_TOO_BIG if file.unit == "record" else _TO_SPLIT).at(size=file.size))
        capitals = sum(question.text[0].isupper() for question in file.questions)
        for question in file.questions:
            notes += _likely_slips(question)
            if file.unit == "record":
                notes += _typing_slips(question, capitals * 2 >= len(file.questions))
            # "Which is the odd one out?" is a new question whenever its right answer is new.
            sameness = squeezed(question.text), squeezed(question.answers[question.correct])
            if sameness in first_seen:
                notes.append(_REPEAT.of(question, place=first_seen[sameness]))
            first_seen.setdefault(sameness, file.place(question.record))
        notes = [each for each in notes if not (play and each.kind.real_c64)]
        judged = replace(file, notes=tuple(sorted(notes, key=lambda each: each.record or 0)))
        found.append(Findings(file, judged.noted(Level.PROBLEM), judged.noted(Level.WARNING)))
    return found


def _likely_slips(question: Question) -> Iterator[Note]:
    if len(set(question.answers)) < len(question.answers):
        yield _SAME_ANSWERS.of(question)
    for answer in filter(_SPREADSHEET_SLIP.fullmatch, question.answers):
        yield _COMPUTED.of(question, answer=answer)


def _typing_slips(question: Question, capitals_are_usual: bool) -> Iterator[Note]:
    """Slips in the manual's format that still leave a record which plays."""
    text = question.text
    if _MARK.match(text):
        yield _AFTER_KEY.of(question, mark=text[0])
    elif capitals_are_usual and text.lstrip()[:1].islower():
        yield _KEY_MISSING.of(question, start=letter_of(question.correct) + text[:20])
    if (mark := _RUNS_INTO_ANSWER.search(text)) and mark.end() % COLUMNS:
        yield _COLON_MISSING.of(question)
    first, *others = question.answers
    if first.endswith("?") and not any("?" in text for text in (question.text, *others)):
        yield _STRAY_COLON.of(question, answer=first)
