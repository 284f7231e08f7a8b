"""What each column holds: by its heading if that is known, and else by its cells.

The question is the column that asks. The answers are a list, or columns under numbered headings,
or else the columns after the question. The key is the one column that names an answer in most rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from disk.quest.choices import split_options
from disk.quest.notes import excerpt
from disk.quest.question import LETTERS, label_of
from disk.quest.table.headings import heading
from disk.quest.table.keys import (
    by_names,
    could_be_an_answer,
    implied_answers,
    is_place,
    keys_in,
    readings,
)
from disk.quest.table.rows import Items, Row, as_items, flagged, is_lettered, starred

_NO_KEY = "cannot tell which column gives the right answer"
_NO_ANSWERS = "cannot tell which columns hold the answers to choose from"
_SKIPPED_LETTER = "the headings of the answers skip one"
_MOST_MERGED = 4
_LONG_CLIMB, _LONG_RUN = 6, 16
_TYPE, _LEVEL = re.compile("(?i)multiple|boolean"), re.compile("(?i)easy|medium|hard")
_NUMBERED = re.compile(r"(.*?)[\W_]*(?:\d\d?|(?<![^\W_])\w|(?<=[a-z])[A-H])\W*")


class Judgement(NamedTuple):
    roles: dict[int, str]
    doubt: str = ""
    """If there is one, the roles are only the likeliest, to be put to the user."""


def judge(headings: Sequence[str], rows: Sequence[Row]) -> Judgement:
    """`rows` are the first few, and `headings` is empty if there is no header."""
    if headings:
        return _by_headings(headings, rows)
    if roles := _pairs(rows):
        answer, question = sorted(roles, key=roles.__getitem__)
        is_topic = answer < question and _repeats(rows, answer)
        return Judgement(roles, _NO_KEY if is_topic else _pair_doubt(rows, question, answer))
    if roles := _open_trivia(rows) or _by_keys(rows):
        return Judgement(roles)
    used = _used(rows)
    question = _question_among(rows, used)
    others = [at for at in used if at != question]
    if _has_stars(rows, after := [at for at in others if at > question]):
        return Judgement(_roles(question, answer=after))
    blank = [""] * (max(used, default=0) + 1)
    for at in (each for each in others if _is_list(rows, each) or _holds_a_key(rows, each)):
        keys = [key for key in others if key != at and _names(blank, rows, key, [at])]
        if len(keys) == 1 and not _is_numbering(rows, keys[0]):
            return Judgement(_roles(question, answer=[at], correct=keys))
        if keys:
            return Judgement(_roles(question, answer=[at], correct=keys[-1:]), _NO_KEY)
    topics = [at for at in others if _repeats(rows, at)][:1]
    topics = [at for at in topics if len(others) > 1 and not _is_numbering(rows, at)]
    others = [at for at in others if at not in topics]
    after = [at for at in others if at > question] or others
    if after and _mostly(rows, after[0], lambda cell: cell[1:3] == ") " or label_of(cell)):
        return Judgement(_roles(question, answer=after), _NO_KEY)  # "a)" is not always right
    return Judgement(_roles(question, category=topics, correct=after[:1], wrong=after[1:]), _NO_KEY)


def _roles(question: int, **others: Sequence[int]) -> dict[int, str]:
    return {at: role for role, columns in others.items() for at in columns} | {question: "question"}


def _by_headings(headings: Sequence[str], rows: Sequence[Row]) -> Judgement:
    named = _named(headings)
    if any(isinstance(cell, Items) for row in rows for cell in row.cells):
        # Beside a list of answers, as in {"q": ..., "o": [...], "a": 2}, a letter heads no answer.
        lettered = (at for at in named["option"] if len(headings[at]) == 1)
        named[""] += [at for at in lettered if _is_numbering(rows, at)]
        named["option"] = [at for at in named["option"] if at not in named[""]]
    free = [at for at in _used(rows) if at in named[""] + named["side"]]
    asked = [at for at in named["question"] + named["text"] if not _is_numbering(rows, at)]
    spare = [at for at in free if not _is_numbering(rows, at) and not _is_list(rows, at)]
    if not (asked or spare or named["question"]):
        return Judgement(judge((), rows).roles, "cannot tell which column holds the questions")
    question = (asked or named["question"] or [_question_among(rows, spare)])[0]
    table = _Headed(headings, rows, named, question, [at for at in free if at != question])
    return table.judged()


class _Headed(NamedTuple):
    """A table with a header, whose question is found."""

    headings: Sequence[str]
    rows: Sequence[Row]
    named: dict[str, list[int]]
    question: int
    free: list[int]
    """The columns whose headings say nothing."""

    def judged(self) -> Judgement:
        headings, rows, named, _, free = self
        options, wrong, keys = named["option"], named["wrong"], named["correct"] + named["answer"]
        beside_key = named["correct"] and any(_is_list(rows, at) for at in named["answer"])
        if not options and (len(named["answer"]) > 1 or beside_key):
            options, keys = named["answer"], named["correct"]
        if are_flags(rows, keys, options):
            return self._as(answer=options, correct=keys)
        # "Key" may head the rows' numbers or names, and "Correct" a column left empty for ticks.
        keys = [at for at in keys if not _counts_rows(rows, at) and headings[at] != "key"] or keys
        labels = {heading(headings[at]).label for at in options}
        if keys and options[:1] == [keys[0] + 1] and 2 in labels and not labels & {0, 1}:
            wrong, options = wrong or options, []  # as under "Correct answer, Answer 2, Answer 3"

        if wrong and len(options) < 2:
            right = keys or options
            if len({heading(headings[at])._replace(label=None) for at in right}) > 1:
                right = [max(right, key=lambda at: sum(len(row.cell(at)) for row in rows))]
            return self._as("" if right else _NO_KEY, correct=right or free[:1], wrong=wrong)
        if marked := [at for at in options + keys + free if _is_flagged(rows, at)]:
            return self._as(answer=marked[:1], correct=[at for at in keys if at != marked[0]])
        between = [at for at in free if len(labels) > 1 and options[0] < at < options[-1]]
        if between and max(each or 0 for each in labels) > len(labels - {0}):
            # With one misspelt, a letter would point at its neighbour.
            return self._as(_SKIPPED_LETTER, answer=options + between, correct=keys)
        answers = options or _answer_group(headings, rows, free)
        return self._key_to(answers, keys) if answers else self._without_answers(keys)

    def _as(self, doubt: str = "", **roles: Sequence[int]) -> Judgement:
        asides = {each: self.named[each][:1] for each in ("category", "difficulty", "explanation")}
        return Judgement(_roles(self.question, **asides, **roles), doubt)

    def _key_to(self, answers: list[int], keys: list[int]) -> Judgement:
        headings, rows, named, _, free = self
        others = [at for at in free if at not in answers]
        if flags := [at for at in keys if _has_flags_for(rows, at, answers)]:
            return self._as(answer=answers, correct=flags[:1])
        naming = [at for at in keys or others if _names(headings, rows, at, answers)]
        if not (keys or naming) and _has_stars(rows, answers):
            return self._as(answer=answers)
        if keys and (naming or answers[0] not in free):
            return self._as(answer=answers, correct=naming[:2] or keys[:1])
        if sure := [at for at in naming if not _is_numbering(rows, at)]:
            return self._as(answer=answers, correct=sure[:2])
        if numbers := [at for at in naming if not _counts_rows(rows, at)]:
            # Numbers may be points or a difficulty, unless they vary and nothing else is a key.
            cells = {row.cell(numbers[0]) for row in rows}
            apart = [at for at in others if _is_one_more(rows, at, answers)]
            if apart and "0" not in cells:
                return self._as(_NO_KEY, correct=apart[:1], wrong=answers)
            is_settled = len(cells) > 1 == len(numbers) and ("0" in cells or not named["question"])
            is_settled &= not _may_be_levels(rows, numbers[0], answers)
            return self._as("" if is_settled else _NO_KEY, answer=answers, correct=numbers[-1:])
        if apart := keys or [at for at in others if not _is_numbering(rows, at)]:
            return self._as(_NO_KEY, correct=apart[:1], wrong=answers)
        if len(answers) > 1:
            return self._as(_NO_KEY, correct=answers[:1], wrong=answers[1:])
        if _is_list(rows, answers[0]):
            return self._as(_NO_KEY, answer=answers)
        return self._as(correct=answers)  # as under "Q, A"

    def _without_answers(self, keys: list[int]) -> Judgement:
        headings, rows, _, question, free = self
        found = _by_keys(rows) or {}
        if found.get(question) == "question" and found.keys() <= {question, *keys, *free}:
            key = [at for at, role in found.items() if role == "correct"]
            if key == keys or not keys:
                return self._as(answer=[at for at in found if found[at] == "answer"], correct=key)
        if len(keys) > 1:
            one, other = (excerpt(headings[at]) for at in keys[:2])
            return self._as(f"both {one} and {other} may give the right answer", correct=keys[:1])
        if not keys:
            free = [at for at in free if not _counts_rows(rows, at)]
            if len(free) != 1 or _repeats(rows, free[0]):
                return self._as(_NO_KEY, correct=free[:1], wrong=free[1:])
            keys, free = free, []
        if len(free) > 1 and _mostly(
            rows, keys[0], lambda cell: is_place(cell) or cell in headings
        ):
            return self._as(_NO_ANSWERS, answer=free, correct=keys)
        if heading(headings[keys[0]]).kind != "correct" and _mostly(rows, keys[0], _is_several):
            return self._as(_NO_KEY, correct=keys)
        return self._as(_pair_doubt(rows, question, keys[0]), correct=keys)


def _named(headings: Sequence[str]) -> dict[str, list[int]]:
    """A heading such as "Wrong answers" goes on over the blank ones to its right."""
    found: dict[str, list[int]] = defaultdict(list)
    merged = ""
    for at, cell in enumerate(headings):
        kind = heading(cell).kind
        if cell:
            merged = kind if heading(cell).is_plural and kind != "correct" else ""
        elif len(found[merged]) < _MOST_MERGED:
            kind = merged
        found[kind].append(at)
    return found


def _answer_group(headings: Sequence[str], rows: Sequence[Row], free: Sequence[int]) -> list[int]:
    """Columns under headings that differ only in a number or a letter, or one column of lists."""
    families = defaultdict(list)
    for at in free:
        if found := _NUMBERED.fullmatch(headings[at]):
            families[found[1].casefold()].append(at)
    groups = [each for each in families.values() if len(each) > 1]
    lists = [[at] for at in free if _mostly(rows, at, lambda cell: len(as_items(cell).items) > 1)]
    keyed = [
        group
        for group in groups + lists
        if any(_names(headings, rows, at, group) for at in range(len(headings)) if at not in group)
        and (group in groups or _is_list(rows, group[0]) or _holds_a_key(rows, group[0]))
    ]
    return next(iter(keyed + groups + [each for each in lists if _is_list(rows, each[0])]), [])


def _holds_a_key(rows: Sequence[Row], column: int) -> bool:
    """Any sentence has commas, so such a list counts only if another cell is one of its items."""
    return any(
        set(as_items(row.cell(column)).items) & {*row.cells} - {row.cell(column)} for row in rows
    )


def _names(headings: Sequence[str], rows: Sequence[Row], key: int, options: Sequence[int]) -> bool:
    """Whether the column `key` names one of `options` in most rows that have any."""
    votes = []
    for row in rows:
        answers: Sequence[str] = [row.cell(at) for at in options]
        names: Sequence[str] = [name for at in options for name in names_of(headings[at])]
        if len(options) == 1:
            answers, names = (cell := as_items(answers[0])).items, cell.names
        if any(answers):
            found = keys_in(row.cell(key), answers)[0].readings
            votes.append(bool(found) or bool(by_names(row.cell(key), dict.fromkeys(names, 0))))
    return sum(votes) * 2 > len(votes)


def names_of(cell: str) -> list[str]:
    """What a key may call the column under this heading, besides its letter or its number."""
    found = _NUMBERED.fullmatch(cell)
    label = cell[found.end(1) :].strip(" _-.:()") if found else ""
    return [each.lower() for each in (cell, label) if each and not is_place(each)]


def _mostly(rows: Sequence[Row], column: int, holds: Callable[[str], object]) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return sum(bool(holds(cell)) for cell in cells) * 2 > len(cells)


def _repeats(rows: Sequence[Row], column: int) -> bool:
    """As categories and authors do, and answers do not, unless they are true and false."""
    cells = [row.cell(column) for row in rows]
    return len(set(cells)) * 2 <= len(cells) and not _mostly(rows, column, implied_answers)


def _pair_doubt(rows: Sequence[Row], question: int, key: int) -> str:
    """A doubt, if the answers are a row to each choice, lists of choices, or bare letters."""
    pairs = {(row.cell(question), row.cell(key)) for row in rows}
    are_lists = _mostly(rows, key, lambda cell: not _is_several(cell) and cell.count("|") > 1)
    if are_lists or (len(pairs) > 3 and len(dict(pairs)) * 2 <= len(pairs)):
        return _NO_KEY
    bare = [row.cell(key).lower() for row in rows if len(split_options(row.cell(question))) < 3]
    return _NO_ANSWERS * (len(bare) > 2 and set(bare) <= set(LETTERS) and "b" in bare)


def _is_several(cell: str) -> bool:
    return isinstance(cell, Items) and len(cell.items) > 1


def _has_stars(rows: Sequence[Row], answers: Sequence[int]) -> bool:
    return sum(bool(starred([row.cell(at) for at in answers])[1]) for row in rows) * 2 > len(rows)


def _has_flags_for(rows: Sequence[Row], key: int, answers: Sequence[int]) -> bool:
    """Whether the column is a list of truth values, one for each answer of a list."""
    return len(answers) == 1 and _mostly(
        rows, key, lambda cell: _is_several(cell) and flagged(as_items(cell).items)
    )


def _used(rows: Sequence[Row]) -> list[int]:
    return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})


def _is_list(rows: Sequence[Row], column: int) -> bool:
    return _mostly(
        rows, column, lambda cell: isinstance(cell, Items) or "|" in cell or is_lettered(cell)
    )


def _is_flagged(rows: Sequence[Row], column: int) -> bool:
    return _mostly(rows, column, lambda cell: as_items(cell).right)


def are_flags(rows: Sequence[Row], keys: Sequence[int], answers: Sequence[int]) -> bool:
    """Whether each answer has a column that says if it is right."""
    marks = (flagged([row.cell(at) for at in keys], loosely=True) for row in rows)
    return len(keys) == len(answers) > 1 and sum(map(bool, marks)) * 2 > len(rows)


def _counts_rows(rows: Sequence[Row], column: int) -> bool:
    cells = [cell.removesuffix(".0") for row in rows if (cell := row.cell(column))]
    counts = ([str(at + first) for at in range(len(cells))] for first in range(len(cells) < 5, 2))
    return len(cells) != 1 and cells in counts


def _ascends(rows: Sequence[Row], column: int) -> bool:
    """As the numbers of questions and of rounds do."""
    found = (re.fullmatch(r"\(?([0-9]{1,4})(?:[.,]0+)?[.)]?", row.cell(column)) for row in rows)
    numbers = [int(each[1]) for each in found if each]
    return len(numbers) > 1 and numbers == sorted(numbers)


def _may_be_levels(rows: Sequence[Row], column: int, answers: Sequence[int]) -> bool:
    """Keys neither climb for long, nor for long leave out the last answer."""
    keys = [int(cell) for row in rows if (cell := row.cell(column)) in tuple("0123456789")]
    if len(set(keys)) < 2 or len(keys) * 2 < len(rows):
        return False
    offered = min(len(_offered(row, answers)) for row in rows if row.cell(column))
    climbs = len(keys) >= _LONG_CLIMB and keys == sorted(keys)
    return climbs or (len(keys) >= _LONG_RUN and max(keys) - min(keys) + 1 < offered)


def _is_one_more(rows: Sequence[Row], column: int, answers: Sequence[int]) -> bool:
    """Whether a column beside the answers holds more of their kind, and so maybe the right one."""
    offered = [each for row in rows for each in _offered(row, answers)] or [""]
    usual = len("".join(offered)) / len(offered)
    size = sum(len(row.cell(column)) for row in rows) / len(rows)
    is_beside = column in (answers[0] - 1, answers[-1] + 1)
    is_word = not (_is_numbering(rows, column) or _mostly(rows, column, implied_answers))
    return is_beside and is_word and not _repeats(rows, column) and usual / 2 < size < usual * 2


def _offered(row: Row, answers: Sequence[int]) -> list[str]:
    cells = [row.cell(at) for at in answers]
    return [*filter(None, as_items(cells[0]).items if len(cells) == 1 else cells)]


def _is_numbering(rows: Sequence[Row], column: int) -> bool:
    return all(not row.cell(column).strip("0123456789.Q#") for row in rows)


def _is_short(answer: str) -> bool:
    return len(answer) == 1 or answer.isdigit() or is_place(answer)


def asks(cell: str) -> bool:
    return cell.endswith(("?", "？", "؟"))


def _question_among(rows: Sequence[Row], columns: Sequence[int]) -> int:
    """The column with most question marks, or else the first whose cells are words that differ."""

    def likeness(column: int) -> tuple[int, bool, bool]:
        cells = [row.cell(column) for row in rows]
        wordy = sum(bool(cell) and not _is_short(cell) for cell in cells) * 2 > len(cells)
        return sum(map(asks, cells)), wordy, len(set(cells)) > len(cells) * 0.7

    return max(columns, key=likeness, default=0)


def _open_trivia(rows: Sequence[Row]) -> dict[int, str] | None:
    """Its category, type and difficulty come first, in some order. The right answer leads."""
    used = _used(rows)
    kinds = [at for at in used if _mostly(rows, at, _TYPE.fullmatch)]
    levels = [at for at in used if _mostly(rows, at, _LEVEL.fullmatch)]
    question = _question_among(rows, used)
    after = [at for at in used if at > question and at not in kinds + levels]
    if not (kinds and levels and 1 < len(after) <= 4 and question > kinds[0]):
        return None
    before = [at for at in range(question) if at not in kinds + levels]
    return _roles(
        question, category=before[-1:], difficulty=levels[:1], correct=after[:1], wrong=after[1:]
    )


def _pairs(rows: Sequence[Row]) -> dict[int, str] | None:
    """Questions and their answers alone, perhaps numbered."""
    if sum(row.filled > 1 for row in rows) * 2 < len(rows):
        return None  # a comma has only happened to split a few lines
    rows = [row for row in rows if row.filled > 1]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    usual = [row for row in rows if len(row.cells) == width]
    used = _used(usual)
    if len(used) == 3 and _is_numbering(usual[1:], used[0]):
        del used[0]
    if len(used) != 2 or len(usual) < max(2, len(rows) * 0.6):
        return None
    question, answer = sorted(used, key=lambda at: -sum(asks(row.cell(at)) for row in usual))
    return _roles(question, correct=[answer])


def _by_keys(rows: Sequence[Row]) -> dict[int, str] | None:
    """The columns by which most rows name a right answer, unless others do nearly as well."""
    rows = [row for row in rows if row.filled > 2]
    if not rows:
        return None
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    question = _question_among(rows, range(width))
    first, end = question + 1, min(width, question + 9)
    # A two-answer row may be the commonest, so a question's usual columns are always on offer.
    wide = range(first, max(end, first + 3))
    candidates = [
        (range(first, first + 3), first + 3),
        *((range(first, at), at) for at in range(end - 1, first + 1, -1)),
        (range(first + 1, wide.stop + 1), first),
        *((wide, at) for at in range(question) if not _ascends(rows, at)),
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
    if _may_be_levels(rows, key, answers):
        return None
    return _roles(question, answer=answers, correct=[key])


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
    shorts = [_is_short(answer) for answer in answers if answer]
    if (any(shorts) and not all(shorts)) or len(set(filter(None, answers))) < len(shorts):
        # One of these "answers" is more likely a key itself.
        return 1 + ("text" in found and not _is_short(cell))
    return 3 if could_be_an_answer(cell, answers) or found.keys() & {"number", "index"} else 5


def _meanings(cell: str, answers: Sequence[str]) -> set[str]:
    return {answers[at] for form, at in readings(cell, answers).items() if form != "index"}
