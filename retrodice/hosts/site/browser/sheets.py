"""Edited questions written back into their author's sheet, of which no other cell changes."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from disk.errors import DiskError
from disk.quest import NO_KEY, Question, QuestionFile, ReadOptions, load
from disk.quest.formats.delimited import delimited
from disk.quest.formats.workbook import workbook
from disk.quest.question import letter_of
from disk.quest.table.columns import OWN_FURTHER, SAMPLE_ROWS, understand
from disk.quest.table.reading import read_rows
from disk.quest.table.rows import Row, trimmed
from disk.quest.table.writing import further_cells, harmless
from engine.wording import one_line

Cells = dict[int, str]
"""A row's cells, by each one's column in the sheet as it came."""
Edited = Sequence[tuple[int | None, Question]]
"""Each question, after the number of its row in the sheet if it came from there."""

_MOST_BLANK = 20
_LABEL = re.compile(r"\d+(?=\W*$)|(?<![^\W_])[A-Ga-g](?=\W*$)")


def written_back(
    rows: Iterable[Sequence[Any]], reading: dict[str, Any], edited: Edited, form: str
) -> bytes | None:
    """None if the file would then be read as anything but these questions."""
    came = [Row(number, tuple(cells), runs_on) for number, cells, runs_on in rows]
    try:
        sheet = _Sheet(came, ReadOptions(**reading))
    except DiskError:  # it was kept by a release that read it otherwise
        return None
    table = sheet.holding(edited)
    content = workbook(table, sheet.top) if form == "xlsx" else delimited(table)

    def read(**options: Any) -> list[QuestionFile]:
        try:
            return load(content, name=f"sheet.{form}", **options)
        except DiskError:
            return []

    wanted, found = [each for _, each in edited], read()
    if reading and not any(file.questions for file in found):
        found = read(**reading)  # whoever loads it will be asked about the columns
    return content if _are_alike(wanted, _in_order(found)) else None


class _Sheet:
    def __init__(self, rows: Sequence[Row], options: ReadOptions) -> None:
        self._columns = columns = understand(rows[:SAMPLE_ROWS], "", options.columns)
        self._rows = {row.number: dict(enumerate(row.cells)) for row in rows}
        for above, row in zip((0, *self._rows), rows, strict=False):
            self._rows |= {at: {} for at in range(above + 1, row.number)[:_MOST_BLANK]}
        self._was = {each.record: each for each in _in_order(read_rows(rows, "", options))}
        self._order = list(range(max(len(columns.sample.roles), *map(len, self._rows.values()))))
        self._head = self._rows[columns.header.number] if columns.header else {}
        self._answers = [at for at in columns.answers if at in self._order]
        self._keys, self._wrong = list(columns.keys), list(columns.wrong)
        self._further = dict(zip(OWN_FURTHER, columns.further, strict=True))
        self._others = dict(columns.others)
        self._key_of = self._usual_key()
        self.top = sum(at < min(self._was, default=0) for at in self._rows)
        """How many rows stand above the first question."""

    def holding(self, edited: Edited) -> list[list[str]]:
        """Titles, remarks and blank rows keep their places among the questions."""
        apart = deque(sorted(self._rows.keys() - self._was.keys()))
        lines: list[Cells] = []
        for number, question in edited:
            while apart and (apart[0] < (number or 0) or len(lines) < self.top):
                lines.append(self._rows[apart.popleft()])
            if number and number in self._was:
                lines.append(self._changed(self._rows[number], self._was[number], question))
            else:
                lines.append(self._changed({}, Question(""), question))
        lines += (self._rows[at] for at in apart)
        return [[harmless(line.get(at, "")) for at in self._order] for line in lines]

    def _changed(self, cells: Cells, was: Question, now: Question) -> Cells:
        cells = dict(cells)
        if now.text != was.text:
            cells[self._columns.question] = now.text
        if _marked(now) != _marked(was) or now.key_cell != was.key_cell:
            self._put_answers(cells, now)
        for title, old, new in zip(
            OWN_FURTHER, further_cells(was), further_cells(now), strict=True
        ):
            if new != old:
                at = self._further[title]
                self._further[title] = at = self._added(title) if at is None else at
                cells[at] = new
        for title, cell in now.cells:
            if cell and not was.record:
                if title not in self._others:
                    self._others[title] = self._added(title)
                cells[self._others[title]] = cell
        return cells

    def _put_answers(self, cells: Cells, question: Question) -> None:
        marked = _marked(question)
        if self._answers and self._keys:
            self._widen(self._answers, len(marked), "answer")
            cells |= dict.fromkeys(self._answers, "")
            cells |= zip(self._answers, (answer for answer, _ in marked), strict=False)
            keys = [self._key_of(question, at) for at, (_, right) in enumerate(marked) if right]
            cells[self._keys[0]] = ", ".join(keys) or question.key_cell
            return
        for columns, is_right in ((self._keys, True), (self._wrong, False)):
            wanted = [answer for answer, right in marked if answer and right == is_right]
            self._widen(columns, len(wanted), "correct" if is_right else "wrong")
            # Reading shuffled them. Those that have not changed stay where they were.
            new = [each for each in wanted if each not in map(cells.get, columns)]
            for at in columns:
                if cells.get(at) not in wanted:
                    cells[at] = new.pop(0) if new else ""

    def _usual_key(self) -> Callable[[Question, int], str]:
        """The way of naming a right answer that most of the sheet's keys follow."""
        forms: list[Callable[[Question, int], str]] = [
            lambda _, at: letter_of(at),
            lambda _, at: letter_of(at).upper(),
            lambda _, at: str(at + 1),
            lambda _, at: str(at),
            lambda question, at: question.answers[at],
        ]
        keyed = [
            (question, self._rows[number].get(self._keys[0]))
            for number, question in self._was.items()
            if self._keys and 0 <= question.correct < len(question.answers)
        ]
        return max(forms, key=lambda form: sum(form(q, q.correct) == key for q, key in keyed))

    def _widen(self, columns: list[int], count: int, title: str) -> None:
        """After "Option C" comes "Option D"."""
        while len(columns) < count:
            last = columns[-1] if columns else None
            named = title if last is None else self._head.get(last, "")
            following, found = _LABEL.subn(_next_label, named)
            heading = following if found else f"{named} {len(columns) + 1}"
            columns.append(self._added(heading, last))

    def _added(self, heading: str, after: int | None = None) -> int:
        column = len(self._order)
        self._order.insert(column if after is None else self._order.index(after) + 1, column)
        self._head[column] = heading
        return column


def _next_label(label: re.Match[str]) -> str:
    return str(int(label[0]) + 1) if label[0].isdigit() else chr(ord(label[0]) + 1)


def _marked(question: Question) -> list[tuple[str, bool]]:
    answers = trimmed(list(question.answers))
    is_keyed = question.correct != NO_KEY
    return [(each, is_keyed and question.is_right(at)) for at, each in enumerate(answers)]


def _in_order(files: Iterable[QuestionFile]) -> list[Question]:
    return sorted((row for file in files for row in file.rows), key=lambda row: row.record)


def _are_alike(wanted: Sequence[Question], found: Sequence[Question]) -> bool:
    def meaning(each: Question) -> object:
        answers = sorted((one_line(answer), right) for answer, right in _marked(each) if answer)
        return one_line(each.text), answers, one_line(each.explanation), each.difficulty

    return (
        list(map(meaning, wanted)) == list(map(meaning, found))
        and len({each.file for each in wanted}) == len({each.file for each in found})
        # A new row under "Round 2" takes that for its category.
        and all(a.category in ("", b.category) for a, b in zip(wanted, found, strict=True))
    )
