"""Questions and their answers in lines with no separator, as pub quizzes are typed."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator

from disk.limits import MAX_QUESTIONS
from disk.quest.characters import plain_spaces
from disk.quest.question import MAX_LENGTH
from disk.quest.records.reading import numbered_lines
from disk.quest.table.rows import Row

_ANSWER = "(?:Ans(?:wer)?|Antwort|Lösung|Réponse|Respuesta)"
_ANSWER_MARK = re.compile(rf"(?i)(?:(?:A|{_ANSWER}) ?\d* ?:|(?:A\d+|Ans)[.)]|{_ANSWER} -) *(?=\S)")
_QUESTION_MARK = re.compile(r"(?i)^(?:Q|Question|Frage|Pregunta) ?\d* ?: *")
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
    if sum(line.startswith("A. ") for _, line in lines) > len(lines) * 0.4:  # and so no initial
        lines = [(at, re.sub(r"^([QA])\. ", r"\1: ", line)) for at, line in lines]
    return _with_listed_answers(_rows(lines, _alternate([line for _, line in lines])))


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
