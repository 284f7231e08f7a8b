"""Questions from a table's rows, as spreadsheets and people save them."""

import html
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from disk.limits import MAX_QUESTIONS
from disk.quest.choices import NO_ORDER, labels, shuffle_order, split_options, without_numbering
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import COLUMNS, NO_KEY, Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.records.layout import unpadded
from disk.quest.table.body import Line, body_of, with_verdicts
from disk.quest.table.columns import SAMPLE_ROWS, Columns, known_header, understand
from disk.quest.table.evidence import are_verdicts, asks
from disk.quest.table.headings import heading
from disk.quest.table.keys import NAMED, Key, KeyColumn, is_place, readings
from disk.quest.table.rows import Items, Row, as_items, trimmed

AS_TYPED = "as typed"

_REVERSED = NoteKind("reversed", Level.REMARK, "the second column is asked, as it is the longer")
_NONE_PLAYS = NoteKind(
    "none-plays",
    Level.WARNING,
    "no row plays, so its columns may be misread",
    flags="they were read as --columns {roles}",
)
_TWO_KEYS = NoteKind(
    "two-keys", Level.PROBLEM, "its right answer is given as both {one:q} and {other:q}"
)
_OWN_LETTERS = NoteKind(
    "own-letters", Level.PROBLEM, "its answers' own letters are out of order; put them in order"
)

_LONG_LIST = NoteKind(
    "long-list", Level.PROBLEM, "one of its answers may hold a comma; put | between the answers"
)

_ENTITY = re.compile(r"&#?\w{1,32};")


def quiz_score(rows: Sequence[Row]) -> int:
    """2 if the rows hold a quiz, 1 if only two columns of anything, and else 0."""
    sample = rows[:SAMPLE_ROWS]
    if header := known_header(sample):
        below = "".join("".join(row.cells) for row in rows if row.number > header.number)
        return 2 * ("?" in below or any(map(str.isalpha, below)))
    if sum(any(map(asks, row.cells[:-1])) for row in sample) * 2 >= max(len(sample), 1):
        return 2
    try:
        columns = understand(sample, "", None)
    except QuestionError:
        return 0
    if columns.is_pair:
        return 0 if columns.header else 1  # as "Team, Points" heads numbers
    return 1 + any(
        not row.cell(at).isdigit()
        for row in sample[1:] or sample
        for at in columns.answers[:2] or columns.wrong[:1]
    )


def read_rows(
    all_rows: Iterable[Row], name: str, options: ReadOptions, fields: Row | None = None
) -> list[QuestionFile]:
    """`fields` heads rows that came from JSON, in which no cell can have slipped."""
    rows = list(itertools.islice(all_rows, 2 * MAX_QUESTIONS + 1))
    check_count(len(rows) - MAX_QUESTIONS, name)
    columns = understand(rows[:SAMPLE_ROWS], name, options.columns, fields)
    remarks: list[Note] = []
    if fields:
        columns = replace(columns, clues=columns.clues._replace(from_program=True))
        lines = [Line(row, row.cell(columns.further[0])) for row in rows]
    else:
        lines = list(body_of(rows, columns, remarks))
    sheet = () if fields else rows
    if len(columns.answers) == len(columns.keys) == 1:
        places = columns.question, columns.answers[0], columns.keys[0]
        if are_verdicts([each.row for each in lines[:SAMPLE_ROWS]], *places):
            lines, sheet = list(with_verdicts(lines, *places)), ()
    found = _Table(columns, options).questions(lines)
    if not found:
        raise QuestionError(f"{name}: the table has a header but no questions")
    if not fields and (columns.is_pair or not columns.header):
        found = without_numbering(found)
    if columns.is_pair and not (fields or options.columns) and _is_better_reversed(found):
        found = [_REVERSED.at(), *map(_reversed, found)]
    if len(found) > 1 and not (options.columns or any(type(each) is Question for each in found)):
        remarks.append(_NONE_PLAYS.at(roles=",".join(columns.sample.roles)))
    files = gather([*remarks, *found], name, "question" if fields else "row", options.seed)
    return [replace(each, sample=columns.sample, sheet=sheet) for each in files]


def without_entities(text: str) -> str:
    """As the Open Trivia Database writes them: always closed, so that R&D stays as it is."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


class _Table:
    def __init__(self, columns: Columns, options: ReadOptions) -> None:
        self._columns, self._options = columns, options
        headings, rows, _ = columns.sample
        self._has_further = any(at is not None for at in columns.further)
        self._has_entities = bool(columns.wrong) and (
            any("incorrect" in each for each in headings)
            or bool({"multiple", "boolean"} & {*rows[0]})
        )
        # One column of wrong answers is a list only if its heading or its cells say so.
        self._splits_wrong = len(columns.wrong) == 1 and (
            heading(headings[columns.wrong[0]]).is_plural
            or any(re.search(r"\||^\[", row[columns.wrong[0]]) for row in rows)
        )

    def questions(self, lines: Sequence[Line]) -> list[Question | Note]:
        columns, chosen = self._columns, self._options.correct
        if columns.wrong:
            return [
                self._apart(
                    line,
                    _listed(line.row, columns.keys, False),
                    _listed(line.row, columns.wrong, self._splits_wrong),
                )
                for line in lines
            ]
        if len(columns.answers) == 1 and columns.keys:
            # Ids that count from 1 mean nothing to keys that count from 0.
            zeros = (each.row for each in lines if each.row.cell(columns.keys[0]) == "0")
            ids = (as_items(row.cell(columns.answers[0])).names for row in zeros)
            is_said = chosen or columns.clues.form == "index"
            columns = replace(
                columns, trusts_names=not is_said and all("0" in each for each in ids)
            )
        keyed = [(line, columns.keys_of(line.row)) for line in lines]
        if len(columns.answers) == 1:
            _doubt_long_lists(keyed, columns.answers[0])
        sound = [key for line, keys in keyed if not line.flaw for key in keys]
        column = KeyColumn(sound, columns.clues, chosen or ("letter" if columns.is_own else None))
        return [self._keyed(line, keys, column) for line, keys in keyed]

    def _keyed(self, line: Line, keys: list[Key], column: KeyColumn) -> Question | Note:
        columns = self._columns
        cell, answers, found = keys[0]
        text = line.row.cell(columns.question)
        if not any(answers):
            # The key is the answer itself, unless it is a letter among columns left empty.
            is_letter = len(columns.answers) > 1 and is_place(cell)
            if not cell or (is_letter and (cell.isalpha() or columns.is_own)):
                return self._question(line, text, (), [])
            return self._apart(line, [cell.items[0] if isinstance(cell, Items) else cell], [])
        if cell and column.is_beside and NAMED not in found:
            return self._apart(
                line, _listed(line.row, columns.keys[:1], False), [*filter(None, answers)]
            )

        places = []
        for key in keys:
            if isinstance(place := column.choose(key), Note):
                line.flaw = line.flaw or place
            elif place not in places:
                places.append(place)
        if len(columns.keys) > 1 and not columns.has_flags:
            other = line.row.cell(columns.keys[1])
            if (meant := readings(other, answers).values()) and not set(meant) & set(places):
                line.flaw = line.flaw or _TWO_KEYS.at(one=cell, other=other)
        if places and answers[0][1:2] == ")" and is_place(cell):
            own = labels([*filter(None, answers)])
            if places[0] < len(own) and own[places[0]][0] != places[0]:
                line.flaw = line.flaw or _OWN_LETTERS.at()
        return self._question(
            line, split_options(text)[0] if columns.is_pair else text, answers, places
        )

    def _apart(self, line: Line, right: list[str], wrong: list[str]) -> Question | Note:
        """A row whose right answers stand apart from the wrong ones, and are shuffled with them."""
        text, answers = line.row.cell(self._columns.question), right + wrong
        if self._has_entities:
            text, answers = without_entities(text), [without_entities(each) for each in answers]
        places = range(len(right))
        if right and wrong and not line.flaw:
            if order := shuffle_order(text, answers, self._options.seed):
                mixed = [answers[at] for at in order]
                return self._question(line, text, mixed, sorted(map(order.index, places)), order)
            line.flaw = NO_ORDER.at()
        return self._question(line, text, answers, places)

    def _question(
        self,
        line: Line,
        text: str,
        answers: Sequence[str],
        places: Sequence[int],
        order: Sequence[int] = (),
    ) -> Question | Note:
        columns, row, flaw = self._columns, line.row, line.flaw
        category = difficulty = explanation = layout = ""
        if self._has_further:
            _, category, difficulty, explanation, layout = map(str, map(row.cell, columns.further))
        is_record = layout.lower() == AS_TYPED
        is_keyed = places and not flaw
        question = Question(
            str(text) if is_record else unpadded(str(text)),
            trimmed(list(map(str, answers))),
            places[0] if is_keyed else NO_KEY,
            tuple(places[1:]) if is_keyed else (),
            explanation,
            (without_entities(category) if self._has_entities else category) or line.section,
            difficulty,
            is_record=is_record,
            record=row.number,
            file=line.file,
            key_cell=""
            if is_keyed or columns.wrong or not columns.keys
            else str(row.cell(columns.keys[0])),
            cells=_other_cells(row, columns),
            shuffled_from=tuple(order),
        )
        return flaw.kind.of(question, **flaw.facts) if flaw else question


def _doubt_long_lists(keyed: Sequence[tuple[Line, list[Key]]], column: int) -> None:
    """Where commas part the answers, one within an answer would move the key to a neighbour."""
    lengths = Counter(len(keys[0].answers) for _, keys in keyed)
    usual = max(lengths, key=lambda each: (lengths[each], each), default=0)
    for line, (key, *_) in keyed:
        cell = line.row.cell(column)
        is_long = len(key.answers) > usual > 2 and is_place(key.cell) and not labels(key.answers)
        if is_long and cell.replace(", ", ",") == ",".join(key.answers):
            line.flaw = line.flaw or _LONG_LIST.at()


def _listed(row: Row, columns: Sequence[int], splits: bool) -> list[str]:
    found: list[str] = []
    for at in columns:
        if cell := row.cell(at):
            found += (
                filter(None, as_items(cell).items) if splits or isinstance(cell, Items) else [cell]
            )
    return found


def _other_cells(row: Row, columns: Columns) -> tuple[tuple[str, str], ...]:
    cells = [(title, str(row.cell(at))) for title, at in columns.others]
    if len(columns.answers) == 1 and isinstance(listed := row.cell(columns.answers[0]), Items):
        title = columns.sample.headings[columns.answers[0]]
        cells += [(f"{title} {name}", each) for name, each in listed.further]
    if len(row.cells) > columns.width:
        known = {at for _, at in columns.others}
        beyond = enumerate(row.cells[columns.width :], columns.width)
        cells += [(f"column {at + 1}", each) for at, each in beyond if each and at not in known]
    return tuple(cells)


def _is_better_reversed(rows: Sequence[Question | Note]) -> bool:
    """A glossary's long definitions make better questions than answers."""
    pairs = [each for each in rows if isinstance(each, Question) and len(each.answers) == 1]
    long = sum(len(each.answers[0]) > COLUMNS for each in pairs)
    terms = sum(len(each.text) <= COLUMNS and "?" not in each.text for each in pairs)
    return min(long, terms) * 2 > len(rows)


def _reversed(row: Question | Note) -> Question | Note:
    if isinstance(row, Note) or len(row.answers) != 1:
        return row
    return replace(row, text=row.answers[0], answers=(row.text,))
