"""CSV and TSV.

The `csv` module is not used for reading: it drops the quotes from `"Jaws" is about what?` in the
unquoted TSV that Google Sheets writes, and lets one stray quote swallow the rows after it.
"""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator

from disk.quest.formats.lists import split_lines
from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionFile
from disk.quest.table.columns import SAMPLE_ROWS, known_header
from disk.quest.table.judging import judge
from disk.quest.table.reading import quiz_score, read_rows
from disk.quest.table.rows import MOST_COLUMNS, Row, trimmed

_NO_DELIMITER = ""
_DELIMITERS = ("\t", ";", "|", ",", _NO_DELIMITER)
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n" ])"?[;,\t]*\n', re.IGNORECASE)
# Quizlet offers a semicolon between its cards.
_CARDS_IN_ONE_LINE = re.compile(r"(?:[^;,\t\n:{]++[,\t][^;\n]++;){2,}[^;\n]*+\s*")
# A spreadsheet computes a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_SAMPLE = 1 << 16


def looks_like_table(start: str, pairs: bool = True) -> bool:
    start = _in_lines(start)
    delimiter = _delimiter(start)
    sample = _sample(start, delimiter)
    if known_header(sample):
        return True
    roles, doubt = judge((), sample)
    if not doubt and len(roles) > 2:
        return True
    if not pairs:
        return False
    split = sum(row.filled > 1 for row in sample)
    if (delimiter == "\t" and split * 2 > len(sample) > 1) or (split and quiz_score(sample) > 1):
        return True
    # Prose has commas and dashes too, but a space after each, and not a question to each line.
    if delimiter == _NO_DELIMITER:
        return not doubt and split >= max(3, len(sample) * 0.9)
    return not doubt and (delimiter == "|" or start.count(f"{delimiter} ") * 2 <= len(sample))


def read_table(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    if declared := _SEPARATOR_LINE.match(text):
        return read_rows(split_rows(text[declared.end() :], declared[1]), name, options)
    text = _in_lines(text)
    return read_rows(_rows(text, _delimiter(text)), name, options)


def delimited(rows: Iterable[Iterable[str]], delimiter: str = ",") -> bytes:
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows(map(guard, row) for row in rows)
    text = table.getvalue()
    # Excel takes a table for UTF-8 only if it starts with the mark.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def guard(cell: str) -> str:
    """`cell` as it must be written for a spreadsheet to keep it as it is."""
    return f"'{cell}" if _FORMULA.match(cell) or cell.lstrip("'").startswith(" ") else cell


def unguard(cell: str) -> str:
    if cell.startswith("'") and guard(cell[1:]) == cell:
        return cell[1:]
    found = _TEXT_FORMULA.fullmatch(cell)
    return found[1] if found else cell


def _in_lines(text: str) -> str:
    is_one_line = len(text) < _SAMPLE and _CARDS_IN_ONE_LINE.fullmatch(text)
    return text.replace(";", "\n") if is_one_line else text


def _rows(text: str, delimiter: str) -> Iterable[Row]:
    return split_lines(text) if delimiter == _NO_DELIMITER else split_rows(text, delimiter)


def _sample(text: str, delimiter: str) -> list[Row]:
    return list(itertools.islice(_rows(text[:_SAMPLE], delimiter), SAMPLE_ROWS))


def _delimiter(text: str) -> str:
    """The one that gives a header, or else keys, or else splits most rows. The rarer wins a tie."""
    present = [each for each in _DELIMITERS if each in text[:_SAMPLE]]
    headers = {each: known_header(_sample(text, each)) for each in present[:-1]}
    if widths := {each: header.filled for each, header in headers.items() if header}:
        return max(widths, key=widths.__getitem__)

    def merit(delimiter: str) -> tuple[int, int]:
        rows = _sample(text, delimiter)
        roles, doubt = judge((), rows)
        keyed = sum(row.filled > 2 for row in rows) if not doubt and len(roles) > 2 else 0
        return keyed if keyed * 2 >= len(rows) else 0, sum(row.filled > 1 for row in rows)

    return max(present, key=merit)


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything in their first 256 cells, without empty cells at their ends."""
    mark = re.escape(delimiter)
    blank_rows = re.compile(rf"[ \t\n{mark}]*\n")
    # Programs that forget to double the quotes inside a cell still have a space before each pair.
    inside = r'(?:[^"]++|"")*+|(?:[^"\n]*+(?<= )"[^"\n]++"){1,8}+[^"\n]*+'
    quoted_cell, plain_cell = rf' *+"(?:{inside})" *+(?={mark}|\n|\Z)', rf"[^{mark}\n]*+"
    either = f"(?>{quoted_cell}|{plain_cell})"
    whole_row = re.compile(rf"(?:{either}{mark})*+{either}")
    cell = re.compile(rf"{mark}(?:({quoted_cell})|({plain_cell}))")
    is_guarded = "'" in text or '="' in text
    at, number = 0, 1
    while at < len(text):
        if blank := blank_rows.match(text, at):
            number += text.count("\n", at, blank.end())
            at = blank.end()
        end = text.find("\n", at)
        line = text[at : end if end >= 0 else None]
        if '"' in line and (found := whole_row.match(text, at)):
            line = found[0]
            parts = list(itertools.islice(cell.finditer(delimiter + line), MOST_COLUMNS))
            typed = [each[1] or each[2] for each in parts]
            cells = [
                each[1].strip()[1:-1].replace('""', '"').strip() if each[1] else each[2].strip()
                for each in parts
            ]
        else:
            typed = line.split(delimiter, MOST_COLUMNS)[:MOST_COLUMNS]
            cells = [each.strip() for each in typed]
        if is_guarded and ("'" in line or '="' in line):
            cells = [unguard(each) if each[:1] in "'=" else each for each in cells]
        if kept := trimmed(cells):
            spaced = f"{delimiter} " in line and {each[0] == " " for each in typed[1:] if each}
            yield Row(number, kept, spaced == {True, False})
        at += len(line) + 1
        number += 1
