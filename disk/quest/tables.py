"""Questions from CSV, TSV and a workbook's sheets, as spreadsheets and people save them."""

import enum
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from disk.quest.cells import DELIMITERS, Row, split_rows
from disk.quest.collector import ReadOptions, check_count, excerpt
from disk.quest.columns import Columns, from_header, guess, guess_pairs, pick
from disk.quest.entries import AS_TYPED, Entry, read_entries, without_entities
from disk.quest.headings import is_header, meaning
from disk.quest.lists import split_lines, split_options
from disk.quest.pairs import is_better_reversed, with_wrong_answers, without_numbering
from disk.quest.question import LETTERS
from disk.quest.question_file import Problem, QuestionError, QuestionFile, Topic
from disk.quest.right_answer import is_letter_or_number, readings

_SAMPLE_ROWS = 50
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n" ])"?[;,\t]*\n', re.IGNORECASE)
_SECTION = re.compile(r"(?is)#.*|(?:round|section|part|unit|topic|category|runde|manche)\b[^?.]*")
_RULE = re.compile(r":?-{3,}:?")
# Some spreadsheets make the number 1.3 of "1,3".
_SEVERAL = re.compile(r"[1-6](?: *[,.;] *[1-6])+")
_SPLIT = "it has more cells than it should; put quotes round a cell that holds the separator"
_OTHER_COLUMNS = "heads the columns differently; give its rows a sheet or a file of their own"
_NO_DELIMITER = ""


class Kind(enum.IntEnum):
    OTHER = 0
    PAIRS = 1
    """Two columns of anything, as a list of words is."""
    QUESTIONS = 2


def kind_of(rows: Sequence[Row]) -> Kind:
    sample = rows[:_SAMPLE_ROWS]
    if header := _header(sample):
        below = [row for row in rows if row.number > header.number]
        has_words = any(re.search(r"[^\W\d]|\?", "".join(row.cells)) for row in below)
        return Kind.QUESTIONS if has_words else Kind.OTHER
    asking = sum(any(cell.endswith("?") for cell in row.cells[:-1]) for row in sample)
    columns = guess(sample)
    named = columns and any(_names_in_words(*pick(row, columns)) for row in sample)
    if named or asking * 2 >= max(len(sample), 1):
        return Kind.QUESTIONS
    is_list = guess_pairs(sample) and not _heads_numbers(sample)
    return Kind.PAIRS if columns or is_list else Kind.OTHER


def _heads_numbers(rows: Sequence[Row]) -> bool:
    """As "Team, Points" does."""
    first, *others = (row.cells[-1] for row in rows)
    return len(others) > 1 and first.replace(" ", "").isalpha() and all(map(str.isdigit, others))


def _names_in_words(cell: str, answers: Sequence[str]) -> bool:
    return bool(readings(cell, answers)) and not all(each.isdigit() for each in answers if each)


def looks_like_table(start: str, pairs: bool = True) -> bool:
    delimiter = _delimiter(start)
    sample = _sample(start, delimiter)
    if _header(sample) or guess(sample):
        return True
    if not pairs:
        return False
    if delimiter == "\t" and sum(row.filled > 1 for row in sample) * 2 > len(sample) > 1:
        return True
    # Prose has commas and dashes too, but a space after each, and not a question to each line.
    if delimiter == _NO_DELIMITER:
        is_list = sum(row.filled == 2 for row in sample) >= max(3, len(sample) * 0.9)
    else:
        is_list = delimiter == "|" or start.count(f"{delimiter} ") * 2 <= len(sample)
    return bool(guess_pairs(sample)) and (is_list or kind_of(sample) is Kind.QUESTIONS)


def read_table(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    return read_rows(_rows(text, declared[1] if declared else _delimiter(text)), name, options)


def read_rows(all_rows: Iterable[Row], name: str, options: ReadOptions) -> list[QuestionFile]:
    rows = iter(all_rows)
    sample = list(itertools.islice(rows, _SAMPLE_ROWS))
    header = _header(sample)
    columns = _columns(sample, header, name)
    last = max(columns.question, columns.correct or 0, *columns.answers)
    width = max(len(header.cells) if header else 0, last + 1)

    entries: list[Entry] = []
    changes = []
    file = section = ""
    reheaded = None
    for whole in itertools.chain(sample, rows):
        row = whole.cut(width + 1)
        if not row.cells or _is_unused(row, columns):
            continue
        if header and row.number >= header.number and _heads_again(row, header, columns):
            same = meaning(row.cells) == meaning(header.cells)
            reheaded = None if same else f"row {row.number} {_OTHER_COLUMNS}"
            continue
        # A row that was added to an export goes in the file of the one above.
        file = row.cell(columns.file) or file
        entry = _entry(row, columns, width, file, section)
        if header:
            is_title = row.number < header.number
        else:
            is_title = not entries and _is_title(row, entry, columns, sample)
        if is_title or _is_comment(row):
            title = " ".join(filter(None, row.cells))
            changes.append(
                Problem(row.number, f"{excerpt(title)} was taken for a title or a remark")
            )
            section = title if _is_comment(row) and not title.startswith("#") else section
        else:
            entries.append(replace(entry, flaw=reheaded) if reheaded else entry)
        check_count(max(len(entries), len(changes)), name)
    if not entries:
        raise QuestionError(f"{name}: the table has a header but no questions")
    if columns.is_pair:
        entries = without_numbering(entries)
        if is_better_reversed(entries):
            entries = [
                replace(each, text=each.correct or "", correct=each.text) for each in entries
            ]
            changes.append(Problem(None, "the second column is asked, as it is too long to answer"))
        entries = with_wrong_answers(entries, options.seed)
        changes.append(Problem(None, "wrong answers were taken from other rows"))
    return read_entries(entries, name, "row", options, columns.clues, changes)


def _rows(text: str, delimiter: str) -> Iterable[Row]:
    return split_lines(text) if delimiter == _NO_DELIMITER else split_rows(text, delimiter)


def _sample(text: str, delimiter: str) -> list[Row]:
    return list(itertools.islice(_rows(text[: 1 << 16], delimiter), _SAMPLE_ROWS))


def _delimiter(text: str) -> str:
    def merit(delimiter: str) -> tuple[bool, float, int]:
        rows = _sample(text, delimiter)
        wide = sum(row.filled > 2 for row in rows)
        if guess(rows):
            explained = 2.0 * wide
        else:
            explained = max(sum(row.filled == 2 for row in rows) * bool(guess_pairs(rows)), wide)
            # Sentences have commas, and a line that splits anywhere else was meant to.
            explained *= {"\t": 1.5, ",": 0.9, _NO_DELIMITER: 0.8}.get(delimiter, 1)
        return bool(_header(rows)), explained, wide

    return max((*DELIMITERS, _NO_DELIMITER), key=merit)


def _header(sample: Sequence[Row]) -> Row | None:
    # Far down a list of opposites, "front" and "back" head nothing.
    tops = [row for row in sample if row.filled > 1][:2]
    return next((r for r in sample if (r.filled > 2 or r in tops) and is_header(r.cells)), None)


def _heads_again(row: Row, header: Row, columns: Columns) -> bool:
    """Whether a row repeats the header, or is the header of another table pasted below."""
    known = {cell.casefold() for cell in header.cells if len(cell) > 1}
    shared = known.intersection(map(str.casefold, row.cells))
    alike = len(shared) > 1 or row.cell(columns.question).casefold() in known
    if alike and is_header(row.cells):
        return columns.clues.hint not in readings(*pick(row, columns))
    return row.cells == header.cells


def _columns(sample: Sequence[Row], header: Row | None, name: str) -> Columns:
    if not sample:
        raise QuestionError(f"{name}: the table is empty")
    if header:
        columns = from_header(header, [row for row in sample if row.number > header.number])
        if isinstance(columns, str):
            raise QuestionError(f"{name}, row {header.number}: {columns}")
        return columns
    if guessed := guess_pairs(sample) or guess(sample):
        return guessed
    raise QuestionError(
        f"{name}, row {sample[0].number}: cannot tell which column gives the right answer in "
        f"{excerpt(', '.join(sample[0].cells))}; add a header row such as "
        "question,a,b,c,correct or question,correct,wrong,wrong"
    )


def _entry(row: Row, columns: Columns, width: int, file: str, section: str) -> Entry:
    correct, answers = pick(row, columns)
    text = row.cell(columns.question)
    if columns.is_pair and is_letter_or_number(correct) and len(parts := split_options(text)) > 2:
        text, answers = parts[0], tuple(part.split(None, 1)[-1] for part in parts[1:])
    if not (text or columns.is_pair) and row.filled < 3:
        text = " ".join(row.cells)
    flaw = _SPLIT if _has_split_cell(row, columns, width) else None
    if columns.second_key is not None:
        second = row.cell(columns.second_key)
        one, other = ({*readings(each, answers).values()} for each in (correct, second))
        if one and other and one.isdisjoint(other):
            flaw = f"its right answer is given as both {excerpt(correct)} and {excerpt(second)}"
    if columns.correct is None:
        # Right and wrong columns are how the Open Trivia Database's questions come as a table.
        text, answers = without_entities(text), tuple(map(without_entities, answers))
        flaw = flaw if answers[0] else "no right answer is given"
    also_right: list[int] = []
    if columns.any_of_several and _SEVERAL.fullmatch(correct):
        correct, *others = dict.fromkeys(re.findall(r"\d", correct))
        also_right = [at for at in range(len(answers)) if str(at + 1) in others]
    category = without_entities(row.cell(columns.category)) or section
    return Entry(
        row.number,
        text,
        tuple("" if at in also_right else each for at, each in enumerate(answers)),
        None if columns.correct is None else correct,
        file,
        row.cell(columns.layout).lower() == AS_TYPED,
        flaw,
        Topic(category, row.cell(columns.difficulty)),
        tuple(answers[at] for at in also_right),
    )


def _has_split_cell(row: Row, columns: Columns, width: int) -> bool:
    """Whether an unquoted separator has moved the cells along. No one sign of that is proof."""
    correct, answers = pick(row, columns)
    too_wide = len(row.cells) > width
    rest = row.cell(columns.question + 1)
    goes_on = rest.endswith("?") and " " in rest and "?" not in row.cell(columns.question)
    if too_wide and columns.is_pair:
        return True
    if too_wide and columns.correct is not None and any(answers):
        found = readings(correct, answers)
        if not found or ("letter" not in found and row.cells[-1].lower() in tuple(LETTERS)):
            return True
        # One cell further on there is a key too, so the one in its place may be an answer.
        moved = readings(row.cells[-1], (*answers, correct)) if columns.correct == width - 1 else {}
        if moved and "letter" not in found:
            return True
    return too_wide + goes_on + row.runs_on > 1


def _is_unused(row: Row, columns: Columns) -> bool:
    """A template's row that has only its number and a time limit, or a rule under a header."""
    read = (row.cell(at) for at in (columns.question, columns.correct, *columns.answers))
    cells = [cell for cell in row.cells if cell]
    if len(cells) > 1 and all(map(_RULE.fullmatch, cells)):
        return True
    return not any(read) and all(cell.rstrip(".").isdigit() for cell in cells)


def _is_comment(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return row.filled < (3 if re.match(r"#(?!\d)", first) else 2) and bool(
        _SECTION.fullmatch(first)
    )


def _is_title(row: Row, entry: Entry, columns: Columns, sample: Sequence[Row]) -> bool:
    """Whether a row above the first question is a title, or a header in words not known here."""
    if "?" in entry.text:
        return False
    is_short = len(entry.text.split()) < 3
    if columns.is_pair:
        asking = sum("?" in each.cell(columns.question) for each in sample)
        heads_numbers = row == sample[0] and _heads_numbers(sample)
        return row.filled < 2 or heads_numbers or (is_short and asking * 2 > len(sample))
    cell = entry.correct or ""
    names_an_answer = is_letter_or_number(cell) or bool(readings(cell, entry.answers))
    return row.filled < 3 or (is_short and not names_an_answer)
