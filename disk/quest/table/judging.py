"""What each column holds: by its heading if that is known, and else by its cells.

The question is the column that asks. The answers are a list, or columns under numbered headings,
or else the columns after the question. The key is the one column that names an answer in most rows.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from disk.quest.notes import excerpt
from disk.quest.table.evidence import (
    NUMBERED,
    are_flags,
    are_verdicts,
    counts_rows,
    filled_columns,
    has_flags_for,
    has_stars,
    holds_a_key,
    is_flagged,
    is_list,
    is_numbering,
    is_one_more,
    is_several,
    may_be_levels,
    mostly,
    names_an_answer,
    question_among,
    repeats,
)
from disk.quest.table.headings import heading
from disk.quest.table.keys import (
    is_place,
)
from disk.quest.table.rows import Items, Row, as_items
from disk.quest.table.unheaded import (
    NO_ANSWERS,
    NO_KEY,
    Judgement,
    column_roles,
    judge_by_cells,
    judge_pair,
    roles_by_keys,
)

_NO_QUESTION = "cannot tell which column holds the questions"
_SKIPPED_LETTER = "the headings of the answers skip one"
_MOST_MERGED = 4
_ASIDES = ("category", "difficulty", "explanation")


def judge(headings: Sequence[str], rows: Sequence[Row]) -> Judgement:
    """`rows` are the first few, and `headings` is empty if there is no header."""
    found = _by_verdicts(headings, rows)
    return found or (_by_headings(headings, rows) if headings else judge_by_cells(rows))


def _by_verdicts(headings: Sequence[str], rows: Sequence[Row]) -> Judgement | None:
    """A question, one answer and a truth value. Only the user can say what that is true of."""
    named, used = _named(headings), filled_columns(rows)
    question = (named["question"] or [question_among(rows, used)])[0]
    offered = named["answer"] + named["option"] + named["wrong"]
    answer = (offered or [question + 1])[0]
    key = (named["correct"] or [answer + 1])[0]
    if offered:
        is_lone = len(offered) == 1 >= len(named["correct"])
        is_lone &= key in named[""] + named["correct"] or is_numbering(rows, key)
    else:  # beside a "correct" column, an unknown one is more likely a source than an answer
        is_lone = used[-1:] == [key] and (not headings or {answer, key} <= {*named[""]})
    if not is_lone or named["wrong"] or not are_verdicts(rows, question, answer, key):
        return None
    asides = {each: named[each][:1] for each in _ASIDES}
    roles = column_roles(question, **asides, answer=[answer], correct=[key])
    are_both = named["answer"] and named["correct"]
    return Judgement(roles, _both(headings, key, answer) if are_both else NO_KEY)


def _both(headings: Sequence[str], *keys: int) -> str:
    one, other = (excerpt(headings[at]) for at in keys[:2])
    return f"both {one} and {other} may give the right answer"


def _by_headings(headings: Sequence[str], rows: Sequence[Row]) -> Judgement:
    named = _named(headings)
    if any(isinstance(cell, Items) for row in rows for cell in row.cells):
        # Beside a list of answers, as in {"q": ..., "o": [...], "a": 2}, a letter heads no answer.
        lettered = (at for at in named["option"] if len(headings[at]) == 1)
        named[""] += [at for at in lettered if is_numbering(rows, at)]
        named["option"] = [at for at in named["option"] if at not in named[""]]
    free = [at for at in filled_columns(rows) if at in named[""] + named["side"]]
    asked = [at for at in named["question"] + named["text"] if not is_numbering(rows, at)]
    spare = [at for at in free if not is_numbering(rows, at) and not is_list(rows, at)]
    if not (asked or spare or named["question"]):
        return Judgement(judge_by_cells(rows).roles, _NO_QUESTION)
    question = (asked or named["question"] or [question_among(rows, spare)])[0]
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
        beside_key = named["correct"] and any(is_list(rows, at) for at in named["answer"])
        if not options and (len(named["answer"]) > 1 or beside_key):
            options, keys = named["answer"], named["correct"]
        if are_flags(rows, keys, options):
            return self._as(answer=options, correct=keys)
        # "Key" may head the rows' numbers or names, and "Correct" a column left empty for ticks.
        keys = [at for at in keys if not counts_rows(rows, at) and headings[at] != "key"] or keys
        labels = {heading(headings[at]).label for at in options}
        if keys and options[:1] == [keys[0] + 1] and 2 in labels and not labels & {0, 1}:
            wrong, options = wrong or options, []  # as under "Correct answer, Answer 2, Answer 3"

        if wrong and len(options) < 2:
            right = keys or options
            if len({heading(headings[at])._replace(label=None) for at in right}) > 1:
                right = [max(right, key=lambda at: sum(len(row.cell(at)) for row in rows))]
            return self._as("" if right else NO_KEY, correct=right or free[:1], wrong=wrong)
        if marked := [at for at in options + keys + free if is_flagged(rows, at)]:
            return self._as(answer=marked[:1], correct=[at for at in keys if at != marked[0]])
        between = [at for at in free if len(labels) > 1 and options[0] < at < options[-1]]
        if between and max(each or 0 for each in labels) > len(labels - {0}):
            # With one misspelt, a letter would point at its neighbour.
            return self._as(_SKIPPED_LETTER, answer=options + between, correct=keys)
        answers = options or _answer_group(headings, rows, free)
        return self._key_to(answers, keys) if answers else self._without_answers(keys)

    def _as(self, doubt: str = "", **roles: Sequence[int]) -> Judgement:
        asides = {each: self.named[each][:1] for each in _ASIDES}
        return Judgement(column_roles(self.question, **asides, **roles), doubt)

    def _key_to(self, answers: list[int], keys: list[int]) -> Judgement:
        headings, rows, named, _, free = self
        others = [at for at in free if at not in answers]
        if flags := [at for at in keys if has_flags_for(rows, at, answers)]:
            return self._as(answer=answers, correct=flags[:1])
        naming = [at for at in keys or others if names_an_answer(headings, rows, at, answers)]
        if not (keys or naming) and has_stars(rows, answers):
            return self._as(answer=answers)
        if keys and (naming or answers[0] not in free):
            return self._as(answer=answers, correct=naming[:2] or keys[:1])
        if sure := [at for at in naming if not is_numbering(rows, at)]:
            return self._as(answer=answers, correct=sure[:2])
        if numbers := [at for at in naming if not counts_rows(rows, at)]:
            # Numbers may be points or a difficulty, unless they vary and nothing else is a key.
            cells = {row.cell(numbers[0]) for row in rows}
            apart = [at for at in others if is_one_more(rows, at, answers)]
            if apart and "0" not in cells:
                return self._as(NO_KEY, correct=apart[:1], wrong=answers)
            is_settled = len(cells) > 1 == len(numbers) and ("0" in cells or not named["question"])
            is_settled &= not may_be_levels(rows, numbers[0], answers)
            return self._as("" if is_settled else NO_KEY, answer=answers, correct=numbers[-1:])
        if apart := keys or [at for at in others if not is_numbering(rows, at)]:
            return self._as(NO_KEY, correct=apart[:1], wrong=answers)
        if named["attempt"]:
            return self._as(NO_KEY, answer=answers)  # a form to fill in does not put it first
        if len(answers) > 1:
            return self._as(NO_KEY, correct=answers[:1], wrong=answers[1:])
        if is_list(rows, answers[0]):
            return self._as(NO_KEY, answer=answers)
        return self._as(correct=answers)  # as under "Q, A"

    def _without_answers(self, keys: list[int]) -> Judgement:
        headings, rows, _, question, free = self
        found = roles_by_keys(rows) or {}
        if found.get(question) == "question" and found.keys() <= {question, *keys, *free}:
            key = [at for at, role in found.items() if role == "correct"]
            if key == keys or not keys:
                return self._as(answer=[at for at in found if found[at] == "answer"], correct=key)
        if len(keys) > 1:
            return self._as(_both(headings, *keys), correct=keys[:1])
        if not keys:
            free = [at for at in free if not counts_rows(rows, at)]
            if len(free) != 1 or repeats(rows, free[0]):
                return self._as(NO_KEY, correct=free[:1], wrong=free[1:])
            keys, free = free, []
        if len(free) > 1 and mostly(rows, keys[0], lambda cell: is_place(cell) or cell in headings):
            return self._as(NO_ANSWERS, answer=free, correct=keys)
        if heading(headings[keys[0]]).kind != "correct" and mostly(rows, keys[0], is_several):
            return self._as(NO_KEY, correct=keys)
        roles, doubt = judge_pair(rows, question, keys[0])
        return self._as(doubt, **{roles[keys[0]]: keys})


def _named(headings: Sequence[str]) -> dict[str, list[int]]:
    """A heading such as "Wrong answers" goes on over the blank ones to its right."""
    found: dict[str, list[int]] = defaultdict(list)
    merged = ""
    for at, cell in enumerate(headings):
        kind = heading(cell).kind
        if kind == "attempt" and f"{cell.split()[0]} question".lower() in map(str.lower, headings):
            kind = "answer"  # as a template has "Your question, Your answer"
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
        if found := NUMBERED.fullmatch(headings[at]):
            families[found[1].casefold()].append(at)
    groups = [each for each in families.values() if len(each) > 1]
    lists = [[at] for at in free if mostly(rows, at, lambda cell: len(as_items(cell).items) > 1)]
    keyed = [
        group
        for group in groups + lists
        if any(
            names_an_answer(headings, rows, at, group)
            for at in range(len(headings))
            if at not in group
        )
        and (group in groups or is_list(rows, group[0]) or holds_a_key(rows, group[0]))
    ]
    return next(iter(keyed + groups + [each for each in lists if is_list(rows, each[0])]), [])
