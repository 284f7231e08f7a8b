"""Putting a question's answers in order, and leaving some out without changing what others mean."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from disk.quest.characters import unaccented
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import MAX_LENGTH, Question, label_of

NO_RIGHT_ANSWER = NoteKind("no-key", Level.PROBLEM, "no right answer is given")
UNKNOWN_KEY = NoteKind(
    "unknown-key", Level.PROBLEM, "the right answer {key:q} is not the {forms} of an answer"
)
_BY_LETTERS = NoteKind(
    "by-letters", Level.PROBLEM, "it has {count} answers that go by their letters; cut it to {most}"
)
NO_ORDER = NoteKind(
    "no-order",
    Level.PROBLEM,
    'an answer names others by their letters; head the answers "a", "b" and "c"',
)

_LETTER = r"\(?\b[A-F]\b\)?"
_JOINED = r"(?:,? (?:and|or|nor|und|oder|et|ou|y) | ?[,&] ?)"
_MENTION = re.compile(rf"{_LETTER}(?:{_JOINED}{_LETTER})+")
_POINTER = re.compile(
    rf"(?:(?:both|either|neither|only|answers?|options?) )*{_LETTER}(?:{_JOINED}{_LETTER})+"
    r"(?: only| above| are (?:correct|right|true))?\.?"
    rf"|(?:(?:both|either|neither|answers|options) )+[1-6](?:{_JOINED}[1-6])+",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r"\b[A-Fa-f1-6]\b")
_BELONGS_LAST = re.compile(
    r"(?:all|none|both|neither) of (?:the above|these|them)|(?:false|no)$", re.IGNORECASE
)
_OPTION = re.compile(r"(?<!\S)\(?([a-hA-H])[.)] ")
_NUMBERING = re.compile(
    r"(?i)(?:(?:(?:Q|Question|Frage) ?)?(\d{1,4})(?:[.):]| -(?! \d))|Q:) +(?=\S)"
)


def split_options(line: str) -> list[str]:
    """The parts of `Which? a) Leek b) Plum c) Kale`, or else the whole line."""
    marks: list[int] = []
    for each in _OPTION.finditer(line, 0, MAX_LENGTH):
        place = ord(each[1].lower()) - ord("a")
        # The letters come in turn. Of two alike, the second is an initial unless it stands apart.
        stands_apart = line[max(each.start() - 2, 0) : each.start()] in ("? ", ": ", "  ")
        if place == len(marks) or (place == len(marks) - 1 and stands_apart):
            marks[place:] = [each.start()]
    if len(marks) < 3 - ("\n" in line):
        return [line]
    cuts = [0, *marks, len(line)]
    return [line[start:end].strip() for start, end in itertools.pairwise(cuts) if start < end]


def without_numbering(rows: Sequence[Question | Note]) -> list[Question | Note]:
    """Questions are asked in any order, so "7." before each of them says nothing."""
    found = [_NUMBERING.match(row.text) if isinstance(row, Question) else None for row in rows]
    numbers = [int(each[1]) for each in found if each and each[1]]
    # Years and the days of dates do not count up as questions do.
    jumps = sum(after not in (1, before + 1) for before, after in itertools.pairwise(numbers))
    questions = sum(isinstance(row, Question) for row in rows)
    if sum(map(bool, found)) * 2 <= questions or jumps * 2 > len(numbers):
        return list(rows)
    return [
        replace(row, text=row.text[number.end() :]) if number and isinstance(row, Question) else row
        for row, number in zip(rows, found, strict=True)
    ]


def labels(answers: Sequence[str]) -> list[tuple[int, str]]:
    """Each answer's own label, such as "A) ", after the place that it gives; or none at all."""
    if not (answers and label_of(answers[0])):
        return []
    found = [each for answer in answers if (each := label_of(answer))]
    places, in_turn = [place for place, _ in found], list(range(len(answers)))
    # Out of order, "B. Potter" and "A. Lincoln" are names.
    mixed = sorted(places) == in_turn and all(")" in each for _, each in found)
    return found if mixed or places == in_turn else []


def in_label_order(question: Question) -> Question:
    found = labels(question.answers)
    return question.picked(sorted(range(len(found)), key=found.__getitem__)) if found else question


def pointers(answers: Sequence[str]) -> dict[int, list[int]]:
    """The places of answers such as "B and C", each with the places that it names."""
    named = {
        at: [_place(each) for each in _REFERENCE.findall(found[0])]
        for at, answer in enumerate(answers)
        if (found := _POINTER.fullmatch(answer) or _MENTION.search(answer))
    }
    # Among "A and C", "B and D" and "D and E" they are vitamins.
    plain = set(range(len(answers))) - named.keys()
    return {at: places for at, places in named.items() if plain.issuperset(places)}


def is_pointer(answer: str) -> bool:
    return bool(_POINTER.fullmatch(answer))


def cut(
    question: Question, most: int, drawback: Callable[[int], int] = lambda at: 0
) -> tuple[Question, list[int]] | Note:
    """The question with at most `most` answers, and the places of those that went.

    Wrong answers with the least `drawback` stay. Labels and answers such as "B and C" follow.
    """
    count = len(question.answers)
    if count <= most:
        return question, []
    marks = [mark for _, mark in labels(question.answers)] or [""] * count
    answers = [each.removeprefix(mark) for each, mark in zip(question.answers, marks, strict=True)]
    named = pointers(answers)
    # Were the last of a shuffled order to go, the right one would be last half of the time.
    written = question.shuffled_from or range(count)
    needed = named.get(question.correct, ())

    def need(at: int) -> tuple[int, ...]:
        return not question.is_right(at), at not in needed, at in named, drawback(at), written[at]

    kept = sorted(sorted(range(count), key=need)[:most])
    for at, places in named.items():
        if at in kept and kept[: max(places) + 1] != list(range(max(places) + 1)):
            if not (set(places) <= set(kept) and is_pointer(answers[at])):
                return _BY_LETTERS.of(question, count=count, most=most)
            answers[at] = _relettered(answers[at], kept)
    chosen = tuple(mark + answers[at] for mark, at in zip(marks, kept, strict=False))
    dropped = [at for at in range(count) if at not in kept]
    return replace(question.picked(kept), answers=chosen), dropped


def _place(reference: str) -> int:
    return "abcdef123456".index(reference.lower()) % 6


def _relettered(answer: str, kept: list[int]) -> str:
    def moved(found: re.Match[str]) -> str:
        return chr(ord(found[0]) - _place(found[0]) + kept.index(_place(found[0])))

    return _REFERENCE.sub(moved, answer)


def shuffled(question: Question, seed: int) -> Question | Note:
    """For a question whose right answer stood apart from the wrong ones."""
    order = shuffle_order(question.text, question.answers, seed)
    if order is None:
        return NO_ORDER.of(question)
    return replace(question.picked(order), shuffled_from=tuple(order))


def shuffle_order(text: str, answers: Sequence[str], seed: int) -> list[int] | None:
    """The places of `answers` in a new order, or None if an answer depends on the old one.

    The order comes from the question and the seed alone, so editing one question moves no other.
    """
    from hashlib import sha256  # slow to load, and a disk's first frame needs no shuffle

    if found := labels(answers):
        return sorted(range(len(found)), key=found.__getitem__)
    if 0 < sum(1 for _ in filter(_POINTER.fullmatch, answers)) < len(answers) - 1:
        return None
    start = unaccented(f"{seed}:{text}:")
    ranks = [
        (
            bool(_BELONGS_LAST.match(each)),
            sha256((start + unaccented(each)).encode(errors="replace")).digest(),
        )
        for each in answers
    ]
    return sorted(range(len(answers)), key=ranks.__getitem__)
