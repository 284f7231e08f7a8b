"""Wrong answers for questions that come with only the right one, taken from their neighbours."""

import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from disk.quest.characters import plainest
from disk.quest.choices import shuffled
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import COLUMNS, LETTERS, Question
from disk.quest.table.keys import implied_answers, in_digits, readings
from engine.wording import one_line

BORROWED = NoteKind(
    "borrowed",
    Level.WARNING,
    "wrong answers are borrowed from other rows, so one of them may be right too",
)
_ALONE = NoteKind(
    "one-answer",
    Level.PROBLEM,
    "it has only one answer, and no other row has one to lend; add some",
)

_CLAUSE = re.compile(r"[?:]\s+|\s[-–—]\s")
_BETWEEN_CHOICES = re.compile(r",? or |, ")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_CUE = re.compile(
    r"\b(capital|colou?r|country|city|river|planet|animal|language|sport|film|element|currency)\b"
)
_ASKING = re.compile(r"\b(who|where|when|how \w+|(?:which|what)(?: is| was)?(?: the)? \w+)")
_TRIES = 24
_WRONG_ANSWERS = 2

_Likeness = tuple[str, ...]


def with_wrong_answers(rows: Sequence[Question | Note], seed: int) -> list[Question | Note]:
    """Each question that has only its right answer gets others: its own if it names any."""
    alone = {
        at: row
        for at, row in enumerate(rows)
        if isinstance(row, Question) and len(row.answers) == 1
    }
    # N is short for No only if no row says otherwise.
    all_truths = all(implied_answers(row.answers[0]) for row in alone.values())
    result = list(rows)
    pools: dict[_Likeness, dict[str, str]] = defaultdict(dict)
    right_for: dict[str, set[str]] = defaultdict(set)
    words = cache(_words)
    borrowers = {}
    for at, row in alone.items():
        (answer,) = row.answers
        truths = implied_answers(answer) if all_truths or len(answer) > 1 else ()
        if own := truths or _own_choices(row.text, answer):
            result[at] = replace(
                row, answers=own, correct=readings(answer, own)["text"], written=row
            )
            continue
        meaning, borrowers[at] = _meaning(answer), list(_likenesses(row, answer))
        right_for[one_line(row.text).casefold()].add(meaning)
        for likeness in borrowers[at]:
            pools[likeness].setdefault(meaning, answer)
    listed = {likeness: sorted(pool.items()) for likeness, pool in pools.items()}

    def completed(row: Question, likenesses: list[_Likeness]) -> Question | Note:
        text, (answer,) = one_line(row.text).casefold(), row.answers
        wrong: dict[str, str] = {}
        drawn = (each for one in likenesses for each in _drawn(listed[one], f"{seed}:{text}"))
        for meaning, other in drawn:
            overlaps = any(a <= b or b <= a for a in words(answer) for b in words(other))
            if meaning not in right_for[text] and not overlaps:
                wrong.setdefault(meaning, other)
            if len(wrong) == _WRONG_ANSWERS:
                break
        places = tuple(range(1, len(wrong) + 1))
        whole = replace(row, answers=(answer, *wrong.values()), borrowed=places)
        mixed = shuffled(whole, seed)
        whole = whole if isinstance(mixed, Note) else mixed
        return replace(whole, written=row) if wrong else _ALONE.of(row)

    for at, likenesses in borrowers.items():
        result[at] = completed(alone[at], likenesses)
    has_borrowed = any(isinstance(result[at], Question) for at in borrowers)
    return result + [BORROWED.at()] * has_borrowed


def _own_choices(text: str, answer: str) -> tuple[str, ...]:
    """Those of "Which is a fruit? Leek, Plum or Kale?" and of "Is a lemon yellow or blue?"."""
    *stem, last = _CLAUSE.split(text.rstrip("?. "))
    first, *choices = _BETWEEN_CHOICES.split(last)
    if not choices or not (" or " in last or stem):
        return ()
    while not stem and choices[1:] and len(choices[0].split()) > len(choices[-1].split()) + 1:
        first = choices.pop(0)  # as "In Peru" comes before a question, and is no choice
    right, words = answer.casefold(), first.split()
    if stem:
        choices.insert(0, first)
    elif f" {first.casefold()}".endswith(f" {right}"):
        choices.insert(0, answer)
    elif len(choices) == 1 or not _ASKING.match(first.lower()):
        # The first choice ends the question's stem: a name, or as many words as the next has.
        name = list(itertools.takewhile(str.istitle, reversed(words[1:])))[::-1]
        is_name = name and choices[0].istitle()
        choices.insert(0, " ".join(name if is_name else words[-len(choices[0].split()) :]))
    same = [_meaning(each) == _meaning(answer) for each in choices]
    if sum(same) != 1 or len(choices) > len(LETTERS) or not all(choices):
        return ()
    # Written alike, so that none stands out.
    return tuple(
        answer if is_right else each[0].upper() + each[1:] if answer[0].isupper() else each
        for each, is_right in zip(choices, same, strict=True)
    )


def _meaning(answer: str) -> str:
    """The same for "The Nile" and "nile", and for "Four" and "4.0"."""
    plain = _ARTICLE.sub("", plainest(answer).lower()).rstrip(".!")
    plain = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+$|(?<=[a-z])[-.' ]+", "", in_digits(plain))
    return re.sub("(?<=[aou])e", "", plain)


def _words(answer: str) -> list[set[str]]:
    """Of each of its alternatives, since "Austen" is not wrong where "Jane Austen" is right."""
    parts = re.split(r"[,;] |(?<=[^\W\d]{3}) ?/| or ", answer[:COLUMNS].casefold())
    return [set(part.split()) for part in parts if part.strip()]


def _likenesses(row: Question, answer: str) -> Iterator[_Likeness]:
    """What the row has in common with others, from the most telling to nothing at all."""
    digits = in_digits(answer.lower())
    is_number = bool(re.match(r"\W?\d", digits))
    if re.fullmatch(r"1\d{3}|20\d\d", answer):
        kind = "year"
    elif len(answer) > COLUMNS:
        kind = "sentence"
    elif is_number:
        kind = re.sub(r"\d[\d.,]*", "0", digits)  # keeps the unit
    else:
        kind = "symbol" if len(answer) < 3 else "name" if answer[0].isupper() else "words"
    text = row.text.lower()
    cue = found[1] if (found := _CUE.search(text) or _ASKING.search(text)) else ""
    if is_number:
        yield kind, str(len(answer))
    yield kind, cue, row.category
    if cue:
        yield kind, cue
    yield kind, "", "", row.category
    yield (kind,)
    yield ("any number" if is_number else "any word",)
    yield ()


def _drawn(pool: list[tuple[str, str]], name: str) -> list[tuple[str, str]]:
    """A few of `pool`, the same ones for the same `name`."""
    digest = hashlib.sha256(name.encode(errors="replace")).digest()
    first, second = (int.from_bytes(half) % max(len(pool), 1) for half in (digest[:8], digest[8:]))
    places = [first, *range(second, second + min(len(pool), _TRIES))]
    return [pool[at % len(pool)] for at in places] if pool else []
