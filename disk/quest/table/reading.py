"""Questions from a table's rows, as spreadsheets and people save them."""

import html
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from disk.limits import MAX_QUESTIONS
from disk.quest.choices import NO_ORDER, labels, shuffle_order, split_options, without_numbering
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import COLUMNS, LETTERS, NO_KEY, Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.records.layout import unpadded
from disk.quest.table.columns import SAMPLE_ROWS, Columns, known_header, understand
from disk.quest.table.headings import heading, is_header
from disk.quest.table.judging import asks, pick
from disk.quest.table.keys import NAMED, Key, KeyColumn, by_names, is_place, keys_in, readings
from disk.quest.table.rows import Items, Row, as_items, flagged

AS_TYPED = "as typed"

TITLE = NoteKind("title", Level.REMARK, "{title:q} was taken for a title or a remark")
_REVERSED = NoteKind("reversed", Level.REMARK, "the second column is asked, as it is the longer")
_SPLIT = NoteKind(
    "split-cell",
    Level.PROBLEM,
    "it has more cells than it should; put quotes round a cell that holds the separator",
)
_REHEADED = NoteKind(
    "reheaded",
    Level.PROBLEM,
    "row {row} heads the columns differently; give its rows a sheet or a file of their own",
)
_TWO_KEYS = NoteKind(
    "two-keys", Level.PROBLEM, "its right answer is given as both {one:q} and {other:q}"
)
_OWN_LETTERS = NoteKind(
    "own-letters", Level.PROBLEM, "its answers' own letters are out of order; put them in order"
)

_SECTION = re.compile(r"(?is)#.*|(?:round|section|part|unit|topic|category|runde|manche)\b[^?.]*")
_ENTITY = re.compile(r"&#?\w{1,32};")


def likeness(rows: Sequence[Row]) -> int:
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
    table = _Table(columns, options, is_json=fields is not None)
    found = table.questions(rows)
    if not found:
        raise QuestionError(f"{name}: the table has a header but no questions")
    if columns.is_pair and not fields:
        found = without_numbering(found)
        if not options.columns and _is_better_reversed(found):
            found = [_REVERSED.at(), *map(_reversed, found)]
    files = gather([*table.remarks, *found], name, "question" if fields else "row", options.seed)
    return [replace(each, sample=columns.sample) for each in files]


def without_entities(text: str) -> str:
    """As the Open Trivia Database writes them: always closed, so that R&D stays as it is."""
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


class _Table:
    def __init__(self, columns: Columns, options: ReadOptions, is_json: bool) -> None:
        self.remarks: list[Note] = []
        self._columns, self._options, self._is_json = columns, options, is_json
        # Ids that count from 1 mean nothing to keys that count from 0.
        self._trusts_names = not options.correct and columns.clues.form != "index"
        sample = columns.sample
        last = max(columns.question, *columns.keys, *columns.wrong, *columns.answers[:1])
        self._width = max(len(columns.header.cells) if columns.header else 0, last + 1)
        self._width = max(
            self._width, *(at + 1 for at, each in enumerate(sample.roles) if each != "skip")
        )
        self._headings = {cell for cell in sample.headings if len(cell) > 1}
        self._headings |= {each.casefold() for each in self._headings}
        self._has_entities = bool(columns.wrong) and (
            any("incorrect" in each for each in sample.headings)
            or any(cell in ("multiple", "boolean") for cell in sample.rows[0])
        )
        # One column of wrong answers is a list only if its heading or its cells say so.
        self._splits_wrong = len(columns.wrong) == 1 and (
            heading(sample.headings[columns.wrong[0]]).is_plural
            or any(re.search(r"\||^\[", row[columns.wrong[0]]) for row in sample.rows)
        )

    def questions(self, rows: Sequence[Row]) -> list[Question | Note]:
        columns, options = self._columns, self._options
        if self._is_json and columns.keys and len(columns.answers) == 1:
            zeros = (row for row in rows if row.cell(columns.keys[0]) == "0")
            names = (as_items(row.cell(columns.answers[0])).names for row in zeros)
            self._trusts_names &= all("0" in each for each in names)
        body = list(self._body(rows))
        if columns.wrong:
            return [self._apart(*each, *self._right_and_wrong(each[0])) for each in body]
        picked = [self._keys(row) for row, *_ in body]
        column = KeyColumn(
            [key for each, keys in zip(body, picked, strict=True) if not each[-1] for key in keys],
            columns.clues._replace(from_program=self._is_json),
            options.correct or ("letter" if columns.is_own else None),
        )
        return [self._keyed(*each, keys, column) for each, keys in zip(body, picked, strict=True)]

    def _body(self, rows: Sequence[Row]) -> Iterator[tuple[Row, str, str, Note | None]]:
        """Each row that is meant as a question, with its file, its section and any flaw."""
        columns, header = self._columns, self._columns.header
        file = section = ""
        reheaded: Note | None = None
        has_begun = header is not None
        for row in rows:
            # A row that was added to an export goes in the file of the one above.
            if self._is_json:
                yield row, row.cell(columns.further[0]), "", None
                continue
            text = row.cell(columns.question)
            is_above = header is not None and row.number < header.number
            may_head = text.casefold() in self._headings or not self._headings.isdisjoint(row.cells)
            if header and not is_above and (row is header or (may_head and self._heads(row))):
                same = list(map(heading, row.cells)) == list(map(heading, header.cells))
                reheaded = None if same else _REHEADED.at(row=row.number)
                continue
            if not text.strip("-:") and self._is_unused(row):
                continue
            is_comment = (filled := row.filled) < 3 and _is_comment(row)
            if is_above or is_comment or (not has_begun and self._is_title(row, filled)):
                title = " ".join(filter(None, row.cells))
                self.remarks.append(TITLE.at(row.number, title=title))
                section = title if is_comment and not title.startswith("#") else section
                continue
            has_begun = True
            file = row.cell(columns.further[0]) or file
            may_be_split = len(row.cells) > self._width or row.runs_on
            flaw = _SPLIT.at() if may_be_split and self._has_split_cell(row) else reheaded
            yield row, file, section, flaw

    def _heads(self, row: Row) -> bool:
        """Whether a row repeats the header, or is the header of another table pasted below."""
        cells = [each for each in row.cells if each]
        known = sum(each in self._headings or bool(heading(each).kind) for each in cells)
        asked = row.cell(self._columns.question)
        if (
            len(cells) < 2
            or known * 4 < len(cells) * 3
            or (asks(asked) and not heading(asked).kind)
        ):
            return False
        if self._columns.clues.form in self._keys(row)[0].readings:
            return False
        return is_header(cells) or self._headings.issuperset(c for c in cells if len(c) > 1)

    def _is_unused(self, row: Row) -> bool:
        """A template's row that has only its number and a time limit, or a rule under a header."""
        columns = self._columns
        cells = [cell for cell in row.cells if cell]
        if len(cells) > 1 and all("---" in cell and not cell.strip("-:") for cell in cells):
            return True
        read = map(row.cell, (columns.question, *columns.keys, *columns.answers, *columns.wrong))
        return not any(read) and all(cell.rstrip(".").isdigit() for cell in cells)

    def _is_title(self, row: Row, filled: int) -> bool:
        is_short = filled < (2 if self._columns.is_pair else 3)
        return is_short and "?" not in row.cell(self._columns.question)

    def _has_split_cell(self, row: Row) -> bool:
        """Whether an unquoted separator has moved the cells along. No one sign of that is proof."""
        columns = self._columns
        row = row._replace(cells=row.cells[: self._width + 1])
        too_wide = bool(row.cell(self._width))
        rest = row.cell(columns.question + 1)
        goes_on = asks(rest) and " " in rest and "?" not in row.cell(columns.question)
        if too_wide and columns.is_pair:
            return True
        cell, answers, found = self._keys(row)[0]
        if too_wide and any(answers) and "letter" not in found:
            # One cell further on there may be a key too, so the one in its place may be an answer.
            is_last = columns.keys[:1] == (self._width - 1,)
            moved = is_last and readings(row.cells[-1], (*answers, cell))
            if not found or moved or row.cells[-1].lower() in tuple(LETTERS):
                return True
        return too_wide + goes_on + row.runs_on > 1

    def _keys(self, row: Row) -> list[Key]:
        columns = self._columns
        cell = row.cell(columns.keys[0]) if columns.keys else ""
        answers, names, right = (), columns.names, None
        if len(columns.answers) > 1:
            cell, answers = pick(
                row, columns.answers, columns.keys[0] if columns.keys else None, not columns.is_own
            )
        elif columns.answers and (listed := as_items(row.cell(columns.answers[0]))):
            answers, right = tuple(listed.items), listed.right
            names = {name: at for at, name in enumerate(listed.names)}
        elif len(parts := split_options(row.cell(columns.question))) > 2:
            answers = tuple(part.split(None, 1)[-1] for part in parts[1:])
        if columns.has_flags:
            right = flagged([row.cell(at) for at in columns.keys], loosely=True) or []
        elif isinstance(cell, Items) and len(cell.items) == len(answers):
            right = flagged(cell.items)
        if right is None and names and self._trusts_names and cell not in answers:
            right = by_names(cell, names)
        if right:
            return [Key(cell, answers, {NAMED: at}) for at in right]
        return keys_in("" if columns.has_flags else cell, answers, columns.clues.form)

    def _right_and_wrong(self, row: Row) -> tuple[list[str], list[str]]:
        right: list[str] = []
        wrong: list[str] = []
        for answers, columns in ((right, self._columns.keys), (wrong, self._columns.wrong)):
            for at in columns:
                cell = row.cell(at)
                if isinstance(cell, Items) or (self._splits_wrong and answers is wrong):
                    answers += filter(None, as_items(cell).items)
                elif cell:
                    answers.append(cell)
        return right, wrong

    def _keyed(
        self,
        row: Row,
        file: str,
        section: str,
        flaw: Note | None,
        keys: list[Key],
        column: KeyColumn,
    ) -> Question | Note:
        columns = self._columns
        cell, answers, _ = keys[0]
        if columns.is_pair and answers:
            cells = list(row.cells)
            cells[columns.question] = split_options(cells[columns.question])[0]
            row = row._replace(cells=tuple(cells))
        if (
            cell
            and NAMED not in keys[0].readings
            and (
                column.is_beside
                or not (
                    any(answers)
                    or (columns.is_own and is_place(cell))
                    or (len(columns.answers) > 1 and is_place(cell) and cell.isalpha())
                )
            )
        ):
            right = list(cell.items) if isinstance(cell, Items) else [cell]
            return self._apart(
                row,
                file,
                section,
                flaw,
                right[: None if any(answers) else 1],
                [*filter(None, answers)],
            )
        places = []
        for key in keys:
            place = column.choose(key)
            if isinstance(place, Note):
                flaw = flaw or (place if any(answers) else None)
            elif place not in places:
                places.append(place)
        if len(columns.keys) > 1 and not (flaw or columns.has_flags):
            other = row.cell(columns.keys[1])
            if (meant := readings(other, answers).values()) and not set(meant) & set(places):
                flaw = _TWO_KEYS.at(one=cell, other=other)
        if places and answers[0][1:2] == ")" and is_place(cell):
            own = labels(answers[: len(answers) - answers.count("")])
            if places[0] < len(own) and own[places[0]][0] != places[0]:
                flaw = flaw or _OWN_LETTERS.at()
        return self._question(row, file, section, flaw, tuple(answers), [] if flaw else places)

    def _apart(
        self,
        row: Row,
        file: str,
        section: str,
        flaw: Note | None,
        right: list[str],
        wrong: list[str],
    ) -> Question | Note:
        """A row whose right answers stand apart from the wrong ones, and are shuffled with them."""
        text, answers = row.cell(self._columns.question), right + wrong
        if self._has_entities:
            text, answers = without_entities(text), [without_entities(each) for each in answers]
        places = list(range(len(right)))
        order = None
        if right and wrong and not flaw:
            if order := shuffle_order(text, answers, self._options.seed):
                answers, places = [answers[at] for at in order], sorted(map(order.index, places))
            else:
                flaw = NO_ORDER.at()
        places = [] if flaw else places
        return self._question(row, file, section, flaw, tuple(answers), places, order or ())

    def _question(
        self,
        row: Row,
        file: str,
        section: str,
        flaw: Note | None,
        answers: tuple[str, ...],
        places: list[int],
        order: Sequence[int] = (),
    ) -> Question | Note:
        columns, cell = self._columns, row.cell
        text = cell(columns.question)
        _, category, difficulty, explanation, layout = map(cell, columns.further)
        if self._has_entities:
            text, category = without_entities(text), without_entities(category)
        is_record = layout.lower() == AS_TYPED
        while answers and not answers[-1]:
            answers = answers[:-1]
        cells = [(title, str(cell(at))) for title, at in columns.others]
        if self._is_json and len(columns.answers) == 1:
            title = columns.sample.headings[columns.answers[0]]
            further = as_items(cell(columns.answers[0])).further
            cells += [(f"{title} {name}", each) for name, each in further]
        if len(row.cells) > self._width:
            known = {at for _, at in columns.others}
            beyond = enumerate(row.cells[self._width :], self._width)
            cells += [(f"column {at + 1}", each) for at, each in beyond if each and at not in known]
        question = Question(
            str(text) if is_record else unpadded(str(text)),
            answers,
            places[0] if places else NO_KEY,
            tuple(places[1:]),
            str(explanation),
            str(category) or section,
            str(difficulty),
            is_record=is_record,
            record=row.number,
            file=file,
            key_cell=""
            if places or columns.wrong or not columns.keys
            else str(cell(columns.keys[0])),
            cells=tuple(cells),
            shuffled_from=tuple(order),
        )
        return flaw.kind.of(question, **flaw.facts) if flaw else question


def _is_comment(row: Row) -> bool:
    first = next(filter(None, row.cells), "")
    is_remark = first.startswith("#") and not first[1:2].isdigit()
    return row.filled < 2 + is_remark and bool(_SECTION.fullmatch(first))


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
