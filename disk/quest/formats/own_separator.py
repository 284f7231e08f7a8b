"""Columns with a separator of their author's choosing, as Quizlet allows: `cat => Katze`."""

import re
from collections import Counter

from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionFile
from disk.quest.table.reading import read_rows
from disk.quest.table.rows import MOST_COLUMNS, Row, trimmed
from disk.text import numbered_lines

# Named one by one, as "neither letter nor space" has other scripts' vowels and question marks.
_SIGNS = re.compile(r"[-#$%&*+,/:;<=>@\\^`{|}~£€°§¦·×÷‐-―•←-⯿，：；＝｜]+")
_USUAL = "\t;|,"
# A table's own separator, with whatever signs end one cell or begin the next, as in ",-" or "%;$".
_BETWEEN_CELLS = re.compile(r"[%°€+=:]*[;|,][-+–#$£€@*/\\{<>]*")
_IN_SENTENCES = "+-–—=×÷*/<>^&%$£€°:"
_SAMPLE = 1 << 16


def separator(text: str, surely: bool = False) -> str:
    """Signs that part nine lines in ten, after any question mark; or else nothing.

    One sign that a sentence could hold as well is not `surely` a separator.
    """
    lines = [line for _, line in numbered_lines(_in_lines(text[:_SAMPLE]))][:200]
    most = max(2, len(lines) * 0.9 - 1, len(lines) * 0.6)
    counts = Counter[str](each for line in lines for each in dict.fromkeys(_SIGNS.findall(line)))
    common = [signs for signs, count in counts.items() if count >= most]
    for signs in sorted(common, key=len, reverse=True):
        is_doubtful = len(signs) == 1 and signs in _IN_SENTENCES
        if _BETWEEN_CELLS.fullmatch(signs) or (is_doubtful and (surely or len(lines) < 3)):
            continue
        rows = [line.split(signs) for line in lines if signs in line]
        parted = [row for row in rows if all(row[:2]) and "?" not in row[-1]]
        is_table = any(sum(mark in row[0] for row in rows) >= most for mark in _USUAL)
        is_table |= ":" not in signs and sum(line.count(":") > 1 for line in lines) >= most
        # One sign must part the lines alike, but several are no accident.
        widths = Counter(len(row) if len(signs) == 1 else 2 for row in parted)
        if not is_table and max(widths.values(), default=0) >= most:
            return signs
    return ""


def read_separated(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    signs = separator(text)
    rows = (
        Row(number, cells)
        for number, line in numbered_lines(_in_lines(text))
        if (cells := trimmed([each.strip() for each in line.split(signs, MOST_COLUMNS - 1)]))
    )
    return read_rows(rows, name, options)


def _in_lines(text: str) -> str:
    """Cards may have a separator of their own too, which then takes turns with the other."""
    if "\n" in text.strip():
        return text
    signs = [each for each in _SIGNS.findall(text[:_SAMPLE]) if len(each) > 1][:20]
    in_turn = len(signs) > 2 and len(set(signs[::2])) == len(set(signs[1::2])) == 1
    return text.replace(signs[1], "\n") if in_turn and signs[0] != signs[1] else text
