"""Moodle's Aiken format: a question, its lettered answers, and a line such as ANSWER: B."""

import re
from dataclasses import replace

from disk.quest.characters import plain_spaces
from disk.quest.choices import UNKNOWN_KEY, split_options, without_numbering
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import MAX_LENGTH, Question
from disk.quest.question_file import QuestionFile, check_count
from disk.quest.records.reading import numbered_lines
from disk.quest.table.body import TITLE
from disk.quest.table.keys import keys_in

_NO_KEY_LINE = NoteKind(
    "no-key-line", Level.PROBLEM, "no line such as ANSWER: B follows its answers"
)
_OUT_OF_TURN = NoteKind(
    "out-of-turn", Level.PROBLEM, "its answers are not lettered A, B, C in turn"
)

_LETTERS = "abcdefgh"
_AIKEN_KEY = re.compile(
    r"(?i)(?:(?:correct |right |richtige |bonne )?(?:answer|ans|antwort|réponse)"
    r"|respuesta(?: correcta)?|correct|richtig|lösung|solution) *: *(.*)"
)
_AIKEN_OPTION = re.compile(r"\(?([A-Ha-h])[.):]\s*(.*)")
_AIKEN_REMARK = re.compile(r"(?i)(?:explanation|feedback|rationale|points?|note|source) *:")


def looks_like_aiken(start: str) -> bool:
    typed = numbered_lines(plain_spaces(start))
    lines = [part for _, line in typed for part in split_options(line)]
    keys = sum(bool(_AIKEN_KEY.match(line)) for line in lines)
    letters = [found[1].lower() for line in lines if (found := _AIKEN_OPTION.match(line))]
    return keys > 0 and "b" in letters and len(letters) >= max(2, len(lines) / 4)


def read_aiken(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    rows: list[Question | Note] = []
    asked: list[str] = []
    answers: list[str] = []
    first = last = 0
    in_turn = True

    def finish(key: str) -> None:
        nonlocal in_turn
        row = Question(" ".join(asked), tuple(answers), record=first, key_cell=key)
        rows.append(_keyed(row) if in_turn else _OUT_OF_TURN.of(row))
        check_count(len(rows), name)
        asked.clear()
        answers.clear()
        in_turn = True

    for number, line in (
        (at, part)
        for at, whole in numbered_lines(plain_spaces(text))
        for part in split_options(whole)
    ):
        option, after_gap, last = _AIKEN_OPTION.match(line), number > last + 1, number
        if key := _AIKEN_KEY.match(line):
            first = first if asked else number
            finish(key[1])
        elif rows and not (asked or after_gap) and _AIKEN_REMARK.match(line):
            rows.append(TITLE.at(number, title=line))
        elif asked and option and option[1].lower() == _LETTERS[len(answers) : len(answers) + 1]:
            answers.append(option[2])
        elif answers and option:
            # A letter out of turn would leave the key pointing at a neighbour.
            answers += [""] * (_LETTERS.index(option[1].lower()) - len(answers))
            answers.append(option[2])
            in_turn &= _LETTERS.index(option[1].lower()) == len(answers) - 1
        elif answers and not after_gap and "?" not in line:
            answers[-1] = f"{answers[-1]} {line}"[:MAX_LENGTH]
        else:
            if answers:
                finish("")
            elif asked and after_gap and not asked[-1].endswith((".", "?", ":")):
                rows.append(TITLE.at(first, title=" ".join(asked)))
                asked.clear()
            first = first if asked else number
            asked.append(line)
    if asked:
        finish("")
    return gather(without_numbering(rows), name, "line", options.seed)


def _keyed(row: Question) -> Question | Note:
    if not row.key_cell:
        return _NO_KEY_LINE.of(row)
    found = (key.readings for key in keys_in(row.key_cell, row.answers))
    places = [each.get("letter", each.get("text", -1)) for each in found]
    if -1 in places:
        return UNKNOWN_KEY.of(row, key=row.key_cell, forms="letter")
    return replace(row, correct=places[0], also_correct=tuple(places[1:]), key_cell="")
