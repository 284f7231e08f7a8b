"""Holding question files to the manual's limits, and warning of what merely looks wrong."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from disk.quest import Problem, Question, QuestionFile
from disk.quest.collector import excerpt
from disk.quest.layout import cut_words
from disk.quest.manual import MAX_FILE_BYTES, MAX_STEM, PREFIX
from disk.quest.question import COLUMNS, LETTERS, squeezed
from retrodice.quest.names import stem_of

_AFTER_KEY = re.compile(r"[),;\]]|[.-] ")
_RUNS_INTO_ANSWER = re.compile(r"\?(?=\w[^?]*$)")
_SPREADSHEET_SLIP = re.compile(
    r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|ERROR!|#{3,})|\d(?:[.,]\d+)?E\+\d\d"
)


@dataclass(frozen=True)
class Findings:
    file: QuestionFile
    problems: list[Problem]
    warnings: list[Problem]


def check(files: Sequence[QuestionFile]) -> list[Findings]:
    first_seen: dict[tuple[str, str], str] = {}
    found = []
    for file in files:
        problems, warnings = [*file.breaches, *file.problems], [*file.doubts, *file.oddities]
        if file.name.upper().startswith(PREFIX) and len(stem_of(file)) > MAX_STEM:
            problems.append(
                Problem(None, f"at most {MAX_STEM} characters may follow {PREFIX} in a name")
            )
        if file.size > MAX_FILE_BYTES:
            over = f"it takes {file.size:,} bytes and the limit is {MAX_FILE_BYTES:,}"
            if file.unit == "record":
                advice = "it plays here, but a real C64 would not play it; quest build splits it"
                problems.insert(0, Problem(None, f"{over}: {advice}"))
            else:
                warnings.append(
                    Problem(None, f"{over} on a real C64, so quest build will split it")
                )
        capitals = sum(question.text[0].isupper() for question in file.questions)
        for record, question in zip(file.records, file.questions, strict=True):
            doubts = list(_doubts(question))
            if file.unit == "record":
                doubts += _typing_slips(question, capitals * 2 >= len(file.questions))
            # "Which is the odd one out?" is a new question whenever its right answer is new.
            sameness = squeezed(question.text), squeezed(question.answers[question.correct])
            if sameness in first_seen:
                doubts.append(f"it repeats {first_seen[sameness]}")
            first_seen.setdefault(sameness, file.place(record))
            warnings += [Problem(record, f"{doubt}: {excerpt(question.text)}") for doubt in doubts]
        found.append(Findings(file, problems, warnings))
    return found


def _doubts(question: Question) -> Iterator[str]:
    for word in cut_words(question.text):
        yield f"the word {word} is cut at column 40"
    if len(set(question.answers)) < len(question.answers):
        yield "two answers are the same"
    for answer in filter(_SPREADSHEET_SLIP.fullmatch, question.answers):
        yield f"the answer {excerpt(answer)} looks like a spreadsheet's doing; make the cell text"


def _typing_slips(question: Question, capitals_are_usual: bool) -> Iterator[str]:
    """Slips in the manual's format that still leave a record which plays."""
    text = question.text
    if _AFTER_KEY.match(text):
        yield f"the {excerpt(text[0])} after the right answer's letter is shown with the question"
    elif capitals_are_usual and text.lstrip()[:1].islower():
        typed = excerpt(LETTERS[question.correct] + text[:20])
        yield f"the right answer's letter may be missing, as the line starts {typed}"
    if (mark := _RUNS_INTO_ANSWER.search(text)) and mark.end() % COLUMNS:
        yield "a colon may be missing after the question mark"
    first, *others = question.answers
    if first.endswith("?") and not any("?" in text for text in (question.text, *others)):
        yield f"the answer {excerpt(first)} looks like the rest of the question, cut off by a colon"
