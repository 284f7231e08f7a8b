"""Questions and their answers in lines with no separator, as pub quizzes are typed."""

import itertools
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator

from disk.limits import MAX_QUESTIONS
from disk.quest.characters import plain_spaces
from disk.quest.notes import Level, NoteKind
from disk.quest.question import MAX_LENGTH
from disk.quest.table.keys import is_place
from disk.quest.table.rows import MOST_COLUMNS, Row, as_items
from disk.text import numbered_lines

_RUN_TOGETHER = NoteKind(
    "run-together", Level.PROBLEM, "its lines run together; leave a blank one between questions"
)

_ANSWER = "(?:Ans(?:wer)?|Antwort|Lösung|Réponse|Respuesta)"
_ANSWER_MARK = re.compile(rf"(?i)(?:(?:A|{_ANSWER}) ?\d* ?:|(?:A\d+|Ans)[.)]|{_ANSWER} -) *(?=\S)")
_QUESTION_MARK = re.compile(r"(?i)^(?:Q|Question|Frage|Pregunta) ?\d* ?: *")
_BARE_MARK = re.compile(r"^([QA])(?:\.|uestion|nswer) (?!\d* ?[-:.])")
_BULLET = re.compile(r"^(?:[-•]|#+) ")
_ANSWERS_HEADING = re.compile(rf"(?i)\W*(?:the |round \w+\W+)?{_ANSWER}(?:s|en)\b[^?]*")
_ROUND = re.compile(r"(?i)(?:round|runde|manche|ronda) (?:\d+|one|two|three|four|five|six)\b[^?]*")
_NUMBER = re.compile(r"Q?(\d{1,4})[.):]\s+")
_PAIRS = (
    re.compile(r"(.+\?[\"”]?)(?::|\s+[-–—=])\s+(.+)"),
    re.compile(r"(.+\?)\s+(.*[^?])"),
    re.compile(r"(.+) = (.*[^?])"),
    re.compile(r"(.+?) [-–—] (.*[^?])"),
)
_CHOICES = re.compile(r"(?i)\(?a[.)] .+\bb[.)] ")
_ASKS = re.compile(r"\?$|^(?:Q?\d+[.):] |(?:Wh(?:o|at|ich|ere|en|y)|How|Name) [a-z])")
_ASIDE = re.compile(r"(?i)^\(([^()]+)\)$|^(.+) \((?:also )?accept\b.*\)$")


def split_lines(text: str) -> list[Row]:
    """An answer may be on its question's line, on the next, or in a numbered list further down."""
    text = plain_spaces(text)
    # A row takes three lines at most, so more than these are past the limit.
    lines = list(itertools.islice(numbered_lines(text), 4 * MAX_QUESTIONS))
    # Only where it marks every answer is "A. " no initial, and "Answer " no order.
    if sum(line.startswith(("A. ", "Answer ")) for _, line in lines) > len(lines) * 0.35:
        lines = [(at, _BARE_MARK.sub(r"\1: ", line)) for at, line in lines]
    if blocks := _blocks(lines):
        return blocks
    return _with_listed_answers(_rows(lines, _alternate([line for _, line in lines])))


def _blocks(lines: list[tuple[int, str]]) -> list[Row]:
    """A row for each question with three or more lines below it, if most lines are in such."""
    titles = {
        at
        for (at, line), (_, below) in itertools.pairwise(lines)
        if line.startswith(("# ", "## ")) and "?" not in line and below.endswith("?")
    }
    lines = [each for each in lines if each[0] not in titles]
    gaps = [at for at in range(len(lines)) if not at or lines[at][0] > lines[at - 1][0] + 1]
    asking = [at for at, (_, line) in enumerate(lines) if "?" in line[-3:]]
    asking = asking or [at for at, (_, line) in enumerate(lines) if "? " in line]
    # Where each takes as many lines, a question need have neither a gap nor a question mark.
    evenly = range(0, len(lines), math.gcd(len(lines), *asking) or 1)
    keyed = _keyed_starts([line for _, line in lines])
    for starts in (gaps, keyed, evenly, asking):
        spans = [lines[start:end] for start, end in itertools.pairwise([*starts, len(lines)])]
        longest = min(sorted(map(len, spans or [[]]))[len(spans) // 2] + 2, 12)
        whole = [_has_choices(each) and len(each) <= longest and _asks_once(each) for each in spans]
        covered = sum(map(len, itertools.compress(spans, whole)))
        if 1 < sum(whole) <= len(asking) * 4 + len(keyed) and covered > len(lines) * 0.75:
            return [
                Row(
                    each[0][0],
                    tuple(_BULLET.sub("", line) for _, line in each[:MOST_COLUMNS]),
                    flaws=() if is_whole or len(each) < 4 else ((0, _RUN_TOGETHER.at()),),
                )
                for each, is_whole in zip(spans, whole, strict=True)
            ]
    return []


def _keyed_starts(lines: list[str]) -> range:
    """Where every so many lines end, or start, with a lone key. Counts may head the file."""
    for first, size in itertools.product(range(3), range(1, 10)):
        is_even = len(lines) >= size * 3 and (len(lines) - first) % size == 0
        are_keys = (all(map(is_place, lines[first + at :: size])) for at in (size - 1, 0))
        if is_even and all(map(str.isdigit, lines[:first])) and any(are_keys):
            return range(first, len(lines) if size > 3 else 0, size)
    return range(0)


def _has_choices(block: list[tuple[int, str]]) -> bool:
    """A line to each, or all on one line above the right one."""
    return len(block) > 3 or (len(block) == 3 and block[2][1] in as_items(block[1][1]).items)


def _asks_once(block: list[tuple[int, str]]) -> bool:
    below = [line for _, line in block[1 + is_place(block[0][1]) :]]
    return not any("? " in f"{line} " or _ROUND.fullmatch(line) for line in below) and not (
        _ANSWER_MARK.match(below[0]) or _ROUND.fullmatch(block[0][1])
    )


def _alternate(lines: list[str]) -> bool:
    """Whether each question has its answer below it, with nothing to mark that."""
    asking = [bool(_ASKS.search(line)) for line in lines]
    answered = sum(one and not other for one, other in itertools.pairwise(asking))
    inline = sum(len(_split(line)) > 1 for line in itertools.compress(lines, asking))
    return answered >= max(2, sum(asking) * 0.9, len(lines) * 0.4, inline * 4)


def _rows(lines: list[tuple[int, str]], alternate: bool) -> Iterator[Row]:
    rest = deque(lines)
    while rest:
        number, line = rest.popleft()
        if len(rest) > 1 and rest[0][1][0].islower() and _ANSWER_MARK.match(rest[1][1]):
            line = line if len(_split(line)) > 1 else f"{line} {rest.popleft()[1]}"
        below, following = rest[0] if rest else (0, "")
        is_bare = alternate and following and _ASKS.search(line) and not _ASKS.search(following)
        if _ANSWER_MARK.match(following) or (is_bare and not _ROUND.fullmatch(following)):
            yield Row(number, (_QUESTION_MARK.sub("", line), _answer(rest.popleft()[1])))
        else:
            stands_apart = number == lines[0][0] and below > number + 1 and "?" not in line
            is_title = stands_apart and any("?" in each for _, each in rest)
            yield Row(number, (line,) if is_title or _ROUND.fullmatch(line) else _split(line))


def _split(line: str) -> tuple[str, ...]:
    for pattern in _PAIRS if len(line) < MAX_LENGTH else ():
        if (pair := pattern.fullmatch(line)) and not _CHOICES.match(pair[2]):
            return _QUESTION_MARK.sub("", pair[1]), _answer(pair[2])
    return (line,)


def _answer(text: str) -> str:
    text = text[mark.end() :] if (mark := _ANSWER_MARK.match(text)) else text
    return _ASIDE.sub(r"\1\2", text) if len(text) < MAX_LENGTH else text


def _with_listed_answers(rows: Iterable[Row]) -> list[Row]:
    """The numbers must come in the questions' own order; from a slip on, none is believed."""
    result: list[Row] = []
    waiting: deque[tuple[str, int]] = deque()
    answering = False
    for row in rows:
        line = " - ".join(row.cells)
        number = _NUMBER.match(line)
        if waiting and _ANSWERS_HEADING.fullmatch(line):
            answering = True
        elif answering and number and number[1] == waiting[0][0] and "?" not in row.cells[0]:
            at = waiting.popleft()[1]
            result[at] = Row(result[at].number, (*result[at].cells, _answer(line[number.end() :])))
            answering = bool(waiting)
        else:
            if answering and number:
                waiting, answering = deque(), False
            if number and len(row.cells) == 1:
                waiting.append((number[1], len(result)))
            result.append(row)
    return result
