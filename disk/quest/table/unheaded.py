"""What each column holds, judged by the cells alone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from disk.quest.choices import split_options
from disk.quest.question import LETTERS, label_of
from disk.quest.table.evidence import (
    are_flags,
    ascends,
    asks,
    filled_columns,
    has_stars,
    holds_a_key,
    is_list,
    is_numbering,
    is_several,
    is_short,
    may_be_levels,
    mostly,
    names_an_answer,
    question_among,
    repeats,
)
from disk.quest.table.keys import (
    could_be_an_answer,
    readings,
)
from disk.quest.table.rows import Row

NO_KEY = "cannot tell which column gives the right answer"
NO_ANSWERS = "cannot tell which columns hold the answers to choose from"
_LETTERED = re.compile(r"\w\) |[АаΑα]\. ")
_TYPE, _LEVEL = re.compile("(?i)multiple|boolean"), re.compile("(?i)easy|medium|hard")


class Judgement(NamedTuple):
    roles: dict[int, str]
    doubt: str = ""
    """If there is one, the roles are only the likeliest, to be put to the user."""


def judge_by_cells(rows: Sequence[Row]) -> Judgement:
    if roles := _pairs(rows):
        answer, question = sorted(roles, key=roles.__getitem__)
        is_topic = answer < question and repeats(rows, answer)
        return Judgement(roles, NO_KEY) if is_topic else judge_pair(rows, question, answer)
    used = filled_columns(rows)
    question = question_among(rows, used)
    others = [at for at in used if at != question]
    after = [at for at in others if at > question]
    if are_flags(rows, after[1::2], after[::2]) and not all(is_numbering(rows, at) for at in after):
        return Judgement(column_roles(question, answer=after[::2], correct=after[1::2]))
    if roles := _open_trivia(rows) or roles_by_keys(rows):
        return Judgement(roles)
    if has_stars(rows, after):
        return Judgement(column_roles(question, answer=after))
    blank = [""] * (max(used, default=0) + 1)
    for at in (each for each in others if is_list(rows, each) or holds_a_key(rows, each)):
        keys = [key for key in others if key != at and names_an_answer(blank, rows, key, [at])]
        if len(keys) == 1 and not is_numbering(rows, keys[0]):
            return Judgement(column_roles(question, answer=[at], correct=keys))
        if keys:
            return Judgement(column_roles(question, answer=[at], correct=keys[-1:]), NO_KEY)
    topics = [at for at in others if repeats(rows, at)][:1]
    topics = [at for at in topics if len(others) > 1 and not is_numbering(rows, at)]
    others = [at for at in others if at not in topics]
    after = [at for at in others if at > question] or others
    if after and mostly(rows, after[0], lambda cell: _LETTERED.match(cell) or label_of(cell)):
        return Judgement(column_roles(question, answer=after), NO_KEY)  # "a)" is not always right
    return Judgement(
        column_roles(question, category=topics, correct=after[:1], wrong=after[1:]), NO_KEY
    )


def column_roles(question: int, **others: Sequence[int]) -> dict[int, str]:
    return {at: role for role, columns in others.items() for at in columns} | {question: "question"}


def judge_pair(rows: Sequence[Row], question: int, key: int) -> Judgement:
    """In doubt, if the answers are a row to each choice, lists of choices, or bare letters."""
    pairs = {(row.cell(question), row.cell(key)) for row in rows}
    are_lists = mostly(rows, key, lambda cell: not is_several(cell) and cell.count("|") > 1)
    if are_lists or (len(pairs) > 3 and len(dict(pairs)) * 2 <= len(pairs)):
        return Judgement(column_roles(question, answer=[key]), NO_KEY)
    bare = [row.cell(key).lower() for row in rows if len(split_options(row.cell(question))) < 3]
    are_letters = len(bare) > 2 and set(bare) <= set(LETTERS) and "b" in bare
    return Judgement(column_roles(question, correct=[key]), NO_ANSWERS * are_letters)


def _open_trivia(rows: Sequence[Row]) -> dict[int, str] | None:
    """Its category, type and difficulty come first, in some order. The right answer leads."""
    used = filled_columns(rows)
    kinds = [at for at in used if mostly(rows, at, _TYPE.fullmatch)]
    levels = [at for at in used if mostly(rows, at, _LEVEL.fullmatch)]
    question = question_among(rows, used)
    after = [at for at in used if at > question and at not in kinds + levels]
    if not (kinds and levels and 1 < len(after) <= 4 and question > kinds[0]):
        return None
    before = [at for at in range(question) if at not in kinds + levels]
    return column_roles(
        question, category=before[-1:], difficulty=levels[:1], correct=after[:1], wrong=after[1:]
    )


def _pairs(rows: Sequence[Row]) -> dict[int, str] | None:
    """Questions and their answers alone, perhaps numbered."""
    if sum(row.filled > 1 for row in rows) * 2 < len(rows):
        return None  # a comma has only happened to split a few lines
    rows = [row for row in rows if row.filled > 1]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    usual = [row for row in rows if len(row.cells) == width]
    used = filled_columns(usual)
    if len(used) == 3 and is_numbering(usual[1:], used[0]):
        del used[0]
    if len(used) != 2 or len(usual) < max(2, len(rows) * 0.6):
        return None
    question, answer = sorted(used, key=lambda at: -sum(asks(row.cell(at)) for row in usual))
    return column_roles(question, correct=[answer])


def roles_by_keys(rows: Sequence[Row]) -> dict[int, str] | None:
    """The columns by which most rows name a right answer, unless others do nearly as well."""
    rows = [row for row in rows if row.filled > 2]
    if not rows:
        return None
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    question = question_among(rows, range(width))
    first, end = question + 1, min(width, question + 9)
    # A two-answer row may be the commonest, so a question's usual columns are always on offer.
    wide = range(first, max(end, first + 3))
    candidates = [
        (range(first, first + 3), first + 3),
        *((range(first, at), at) for at in range(end - 1, first + 1, -1)),
        (range(first + 1, wide.stop + 1), first),
        *((wide, at) for at in range(question) if not ascends(rows, at)),
    ]
    picks = [[pick(row, *each) for row in rows] for each in candidates]
    scores = [sum(_likelihood(*each) for each in picked) for picked in picks]
    best = scores.index(max(scores))
    meant = [_meanings(*each) for each in picks[best]]
    if sum(bool(readings(*each)) for each in picks[best]) * 2 < len(rows):
        return None
    sound = sum(_likelihood(*each) > 1 and all(each[1][:2]) for each in picks[best])
    if sound * 2 < len(rows) and all(cell.isdigit() for cell, _ in picks[best]):
        return None  # as with a difficulty, and a key among the "answers"
    for (answers, _), picked, score in zip(candidates, picks, scores, strict=True):
        if score * 4 >= scores[best] * 3 and len(answers) > 2:
            others = zip(meant, (_meanings(*each) for each in picked), strict=True)
            if any(_conflict(*each) for each in others):
                return None
    answers, key = candidates[best]
    if may_be_levels(rows, key, answers):
        return None
    return column_roles(question, answer=answers, correct=[key])


def pick(
    row: Row, columns: Sequence[int], key: int | None, by_hand: bool = True
) -> tuple[str, tuple[str, ...]]:
    """A row's key and its answers."""
    cells, width = row.cells, len(row.cells)
    answers = tuple([cells[at] if at < width else "" for at in columns])
    if by_hand and key == width == columns[-1] + 1 and len(answers) > 2 and all(answers):
        # Typed by hand, a two-answer row has no empty cell for the third; but 3,4,2 has no key.
        *fewer, cell = answers
        if cell in fewer or (readings(cell, fewer) and not could_be_an_answer(cell, fewer)):
            return cell, tuple(fewer)
    return row.cell(key), answers


def _conflict(meant: set[str], other: set[str]) -> bool:
    """A cell with two meanings is left to its column."""
    return bool(meant and other - meant) and (len(meant) == 1 or meant.isdisjoint(other))


def _likelihood(cell: str, answers: Sequence[str]) -> int:
    """A column of numbers may be points or a difficulty; one of letters or of answers hardly is."""
    found = readings(cell, answers)
    if not found:
        return 0
    shorts = [is_short(answer) for answer in answers if answer]
    if (any(shorts) and not all(shorts)) or len(set(filter(None, answers))) < len(shorts):
        # One of these "answers" is more likely a key itself.
        return 1 + ("text" in found and not is_short(cell))
    return 3 if could_be_an_answer(cell, answers) or found.keys() & {"number", "index"} else 5


def _meanings(cell: str, answers: Sequence[str]) -> set[str]:
    return {answers[at] for form, at in readings(cell, answers).items() if form != "index"}
