"""Wrong answers for questions that come with only the right one, taken from their neighbours."""

import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from disk.quest.characters import make_plain, unaccented
from disk.quest.entries import Entry, one_line
from disk.quest.manual import STRICT
from disk.quest.question import COLUMNS
from disk.quest.right_answer import implied_answers, in_digits

_NUMBERING = re.compile(
    r"(?i)(?:(?:(?:Q|Question|Frage) ?)?(\d{1,4})(?:[.):]| -(?! \d))|Q:) +(?=\S)"
)
_ARTICLE = re.compile(r"^(?:the|an?) ")
_CUE = re.compile(
    r"\b(capital|colou?r|country|city|river|planet|animal|language|sport|film|element|currency)\b"
)
_ASKING = re.compile(r"\b(who|where|when|how \w+|(?:which|what)(?: is| was)?(?: the)? \w+)")
_TRIES = 24

_Likeness = tuple[str, ...]


def without_numbering(entries: Sequence[Entry]) -> list[Entry]:
    """Questions are asked in any order, so "7." before each of them says nothing."""
    found = [_NUMBERING.match(entry.text) for entry in entries]
    numbers = [int(each[1]) for each in found if each and each[1]]
    # Years and the days of dates do not count up as questions do.
    jumps = sum(after not in (1, before + 1) for before, after in itertools.pairwise(numbers))
    if sum(map(bool, found)) * 2 <= len(entries) or jumps * 2 > len(numbers):
        return list(entries)
    return [
        replace(entry, text=entry.text[number.end() :]) if number else entry
        for entry, number in zip(entries, found, strict=True)
    ]


def is_better_reversed(entries: Sequence[Entry]) -> bool:
    """A glossary's definitions are too long for answers, and make good questions."""
    fitting = sum(len(entry.correct or "") <= COLUMNS for entry in entries)
    terms = sum(len(entry.text) <= COLUMNS and "?" not in entry.text for entry in entries)
    return fitting * 2 < len(entries) < terms * 2


def with_wrong_answers(entries: Sequence[Entry], seed: int) -> list[Entry]:
    """Each entry's `correct` is its answer's text."""
    # N is short for No only if no row says otherwise.
    all_truths = all(implied_answers(entry.correct) for entry in entries if entry.correct)
    pools: dict[_Likeness, dict[str, str]] = defaultdict(dict)
    right_for: dict[str, set[str]] = defaultdict(set)
    words = cache(_words)
    open_rows = {}
    for at, entry in enumerate(entries):
        answer = one_line(entry.correct or "")
        is_truth = implied_answers(answer) and (all_truths or len(answer) > 1)
        if answer and not (is_truth or entry.flaw or entry.answers):
            meaning, likenesses = _meaning(answer), list(_likenesses(entry, answer))
            open_rows[at] = answer, likenesses
            right_for[one_line(entry.text).casefold()].add(meaning)
            for likeness in likenesses if entry.text and _fits(answer) else ():
                pools[likeness].setdefault(meaning, answer)
    listed = {likeness: sorted(pool.items()) for likeness, pool in pools.items()}

    def completed(entry: Entry, answer: str, likenesses: list[_Likeness]) -> Entry:
        text = one_line(entry.text).casefold()
        wrong: dict[str, str] = {}
        for likeness in likenesses:
            for meaning, other in _drawn(listed.get(likeness, []), f"{seed}:{text}"):
                overlaps = any(a <= b or b <= a for a in words(answer) for b in words(other))
                if meaning not in right_for[text] and not overlaps:
                    wrong.setdefault(meaning, other)
                if len(wrong) == STRICT.answers - 1:
                    return replace(entry, answers=(answer, *wrong.values()), correct=None)
        flaw = None if wrong else "no other row has an answer to offer as a wrong one; add some"
        return replace(entry, answers=(answer, *wrong.values()), correct=None, flaw=flaw)

    return [
        completed(entry, *open_rows[at])
        if at in open_rows
        else replace(entry, flaw=entry.flaw or (None if entry.correct else "it has no answer"))
        for at, entry in enumerate(entries)
    ]


def _fits(answer: str) -> bool:
    return len(answer) <= COLUMNS and answer.isprintable() and "\ufffd" not in answer


def _meaning(answer: str) -> str:
    """The same for "The Nile" and "nile", and for "Four" and "4.0"."""
    plain = _ARTICLE.sub("", make_plain(unaccented(answer), {}).lower()).rstrip(".!")
    plain = re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+$|(?<=[a-z])[-.' ]+", "", in_digits(plain))
    return re.sub("(?<=[aou])e", "", plain)


def _words(answer: str) -> list[set[str]]:
    """Of each of its alternatives, since "Austen" is not wrong where "Jane Austen" is right."""
    parts = re.split(r"[,;] |(?<=[^\W\d]{3}) ?/| or ", answer[:COLUMNS].casefold())
    return [set(part.split()) for part in parts if part.strip()]


def _likenesses(entry: Entry, answer: str) -> Iterator[_Likeness]:
    """What the row has in common with others, from the most telling to nothing at all."""
    digits = in_digits(answer.lower())
    is_number = bool(re.match(r"\W?\d", digits))
    if re.fullmatch(r"1\d{3}|20\d\d", answer):
        kind = "year"
    elif is_number:
        kind = re.sub(r"\d[\d.,]*", "0", digits)  # keeps the unit
    else:
        kind = "symbol" if len(answer) < 3 else "name" if answer[0].isupper() else "words"
    text = entry.text.lower()
    cue = found[1] if (found := _CUE.search(text) or _ASKING.search(text)) else ""
    if is_number:
        yield kind, str(len(answer))
    yield kind, cue, entry.topic.category
    if cue:
        yield kind, cue
    yield kind, "", "", entry.topic.category
    yield (kind,)
    yield ("any number" if is_number else "any word",)
    yield ()


def _drawn(pool: list[tuple[str, str]], name: str) -> list[tuple[str, str]]:
    """A few of `pool`, the same ones for the same `name`."""
    digest = hashlib.sha256(name.encode(errors="replace")).digest()
    first, second = (int.from_bytes(half) % max(len(pool), 1) for half in (digest[:8], digest[8:]))
    places = [first, *range(second, second + min(len(pool), _TRIES))]
    return [pool[at % len(pool)] for at in places] if pool else []
