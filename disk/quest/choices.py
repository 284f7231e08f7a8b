"""Cutting a question's answers to three, and putting them in order."""

import hashlib
import re
from collections.abc import Sequence

from disk.quest.characters import has_plain_spelling, unaccented
from disk.quest.question import COLUMNS, Question, label_of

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
_BELONGS_LAST = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)", re.IGNORECASE)


def without_labels(question: Question) -> tuple[Question, list[str]]:
    """The question in its labels' order, and the labels such as "A) ", if each answer has one."""
    found = [each for answer in question.answers if (each := label_of(answer))]
    places = [place for place, _ in found]
    # Out of order, "B. Potter" and "A. Lincoln" are names.
    mixed = sorted(places) == list(range(len(places))) and all(")" in each for _, each in found)
    if len(found) < len(question.answers) or not (mixed or question.self_labelled):
        return question, []
    order = sorted(range(len(places)), key=places.__getitem__)
    answers = tuple(question.answers[at][len(found[at][1]) :] for at in order)
    bare = Question(question.text, answers, order.index(question.correct))
    return bare, [found[at][1] for at in order]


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


def cut(question: Question, most: int, ordered: bool) -> tuple[Question, list[str]] | str:
    """The question with at most `most` answers and those that went, or why that cannot be done.

    Letters in an answer mean nothing unless the answers are `ordered`.
    """
    answers, right = question.answers, question.correct
    named = pointers(answers) if ordered else {}
    loose = [at for at, each in enumerate(answers) if not ordered and is_pointer(each)]
    loose = loose if len(answers) - len(loose) > 1 else []
    kept = list(range(len(answers)))
    if len(answers) > most:
        # Those that need no rewording come first, unless that would mark out the right one.
        picky = has_plain_spelling(answers[right])
        plain = [unaccented(answer) for answer in answers]

        def need(at: int) -> tuple[bool, ...]:
            twin = plain[at] in (*plain[:at], plain[right])
            unfit = twin or len(answers[at]) > COLUMNS or at in named or at in loose
            unnamed = at not in named.get(right, ())
            return at != right, unnamed, unfit, picky and not has_plain_spelling(answers[at])

        kept = sorted(sorted(kept, key=need)[:most])
    chosen = [answers[at] for at in kept]
    if any(at in kept for at in loose):
        return 'an answer names others by their letters; head the answers "a", "b" and "c"'
    for at, places in named.items():
        if at in kept and kept[: max(places) + 1] != list(range(max(places) + 1)):
            if not (set(places) <= set(kept) and is_pointer(answers[at])):
                return f"it has {len(answers)} answers that go by their letters; cut it to three"
            chosen[kept.index(at)] = _relettered(answers[at], kept)
    dropped = [answer for at, answer in enumerate(answers) if at not in kept]
    return Question(question.text, tuple(chosen), kept.index(right)), dropped


def _place(reference: str) -> int:
    return "abcdef123456".index(reference.lower()) % 6


def _relettered(answer: str, kept: list[int]) -> str:
    def moved(found: re.Match[str]) -> str:
        return chr(ord(found[0]) - _place(found[0]) + kept.index(_place(found[0])))

    return _REFERENCE.sub(moved, answer)


def shuffled(question: Question, seed: int) -> Question:
    """Each question's order comes from itself and the seed, so editing one moves no other."""
    answers = question.answers

    def rank(at: int) -> tuple[int, bytes]:
        last = bool(_BELONGS_LAST.match(answers[at])) or answers[at].lower() in ("false", "no")
        name = unaccented(f"{seed}:{question.text}:{answers[at]}")
        return last, hashlib.sha256(name.encode()).digest()

    order = sorted(range(len(answers)), key=rank)
    return Question(
        question.text, tuple(answers[at] for at in order), order.index(question.correct)
    )
