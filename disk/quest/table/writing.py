"""Questions as the rows of a table that reads back to the same questions."""

import bisect
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from disk.quest.question import NO_KEY, Question, letter_of
from disk.quest.question_file import QuestionFile, distinct_names
from disk.quest.records.fitting import padded
from disk.quest.records.manual import LENIENT, STRICT
from disk.quest.table.body import TITLE
from disk.quest.table.columns import OWN_FURTHER, OWN_KEY
from disk.quest.table.keys import is_place, keys_in
from disk.quest.table.reading import AS_TYPED
from engine.wording import one_line

_LETTERED = 8
_TITLES = "remarks"
_UNSHOWABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def rows_of(files: Sequence[QuestionFile]) -> list[Question]:
    """Every row as it is to be written. A file is named only where the name would be lost."""
    return [
        _to_write(row, name if file.has_disk_name or len(files) > 1 else row.file)
        for name, file in zip(distinct_names(files), files, strict=True)
        for row in _with_titles(file)
    ]


def _with_titles(file: QuestionFile) -> list[Question]:
    """A row that is a title or a remark becomes a cell of the question below it, or of the last."""
    rows = file.rows
    titles: dict[int, list[str]] = defaultdict(list)
    for note in file.notes if rows else ():
        if note.kind is TITLE:
            below = bisect.bisect(rows, note.record or 0, key=lambda row: row.record)
            titles[min(below, len(rows) - 1)].append(note.facts["title"])
    for at, lines in titles.items():
        cells = dict(rows[at].cells)
        cells[_TITLES] = "\n".join(filter(None, (*lines, cells.get(_TITLES))))
        rows[at] = replace(rows[at], cells=tuple(cells.items()))
    return rows


def _to_write(row: Question, file: str) -> Question:
    if row.is_record and not any("  " in each for each in row.answers):
        # A record loses its padding, unless a disk would then space it differently.
        bare = replace(row, text=one_line(row.text), is_record=False)
        limits = STRICT if len(row.lines) <= STRICT.lines else LENIENT
        row = bare if padded(bare, limits) == row.text else row
    keys = keys_in(row.key_cell, row.answers) if row.key_cell else []
    if keys and all(
        ("letter" if is_place(each.cell) else "text") in each.readings for each in keys
    ):
        # Under our heading a key that was in doubt would pass for certain.
        row = replace(row, key_cell="", cells=(*row.cells, ("unclear key", row.key_cell)))
    return row if row.file == file else replace(row, file=file)


def as_cells(files: Sequence[QuestionFile]) -> list[list[str]]:
    """A header and the rows. Of our own further columns, those that are empty are left out."""
    rows = rows_of(files)
    others = list(dict.fromkeys(title for row in rows for title, _ in row.cells))
    width = max([STRICT.answers, *(len(row.answers) for row in rows)])
    while letter_of(width) in others:  # or that column would come back as an answer
        width += 1
    labels = [letter_of(at) if at < _LETTERED else f"answer {at + 1}" for at in range(width)]
    further = [further_cells(row) for row in rows]
    used = [
        at
        for at, title in enumerate(OWN_FURTHER)
        if title in others or any(each[at] for each in further)
    ]
    table = [["question", *labels, OWN_KEY, *(OWN_FURTHER[at] for at in used), *others]]
    for row, own in zip(rows, further, strict=True):
        key = ", ".join(map(letter_of, row.right_places))
        cells = dict(row.cells)
        table.append(
            [
                row.text,
                *(*row.answers, *[""] * width)[:width],
                row.key_cell if row.correct == NO_KEY else key,
                *(own[at] for at in used),
                *(cells.get(title, "") for title in others),
            ]
        )
    return [[harmless(cell) for cell in row] for row in table]


def further_cells(row: Question) -> tuple[str, ...]:
    """One for each heading of `OWN_FURTHER`."""
    return row.file, row.category, row.difficulty, row.explanation, AS_TYPED * row.is_record


def own_cells(file: QuestionFile) -> list[list[str]]:
    """The table that `file` was read from, as its author laid it out, if it has a header."""
    if not (file.sample and any(file.sample.headings)):
        return []
    width = max((len(row.cells) for row in file.sheet), default=0)
    return [[harmless(row.cell(at)) for at in range(width)] for row in file.sheet]


def harmless(text: str) -> str:
    """Without the codes that a terminal would obey."""
    return text if text.isprintable() else _UNSHOWABLE.sub("\ufffd", text)
