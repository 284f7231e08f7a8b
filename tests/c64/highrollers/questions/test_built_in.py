"""What can be measured of the built-in questions. Whether they are true cannot."""

import itertools
import re
from collections import Counter

import pytest

from disk.quest import load
from disk.quest.question import squeezed
from retrodice.quest.built_in import built_in_disk
from tests.support import retrodice

FILES = load(built_in_disk())
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def test_the_shipped_disk_is_what_the_sources_build(tmp_path):
    assert retrodice("quest", "build", tmp_path / "q.d64").exit_code == 0
    assert (tmp_path / "q.d64").read_bytes() == built_in_disk().read_bytes(), (
        f"delete {built_in_disk()} and make it again with retrodice quest build"
    )


def test_the_check_finds_nothing_to_say():
    result = retrodice("quest", "check")
    assert [line.rpartition("; ")[2] for line in result.stdout.splitlines()] == ["all is well"] * 3


def test_no_question_is_asked_twice():
    texts = Counter(squeezed(question.text) for file in FILES for question in file.questions)
    assert texts.most_common(1)[0][1] == 1


@each_file
def test_size(file):
    assert len(file.questions) >= 130
    assert file.size <= 16_000


@each_file
def test_no_word_is_cut_and_no_line_is_indented(file):
    for question in file.questions:
        assert all(line.endswith(" ") for line in question.text_lines[:-1]), question
        assert not any(line.startswith(" ") for line in question.lines), question


@each_file
def test_the_right_answer_is_spread_evenly_with_no_pattern(file):
    keys = [question.correct for question in file.questions]
    assert max(map(keys.count, range(3))) - min(map(keys.count, range(3))) <= 1
    assert max(len(list(run)) for _, run in itertools.groupby(keys)) <= 4
    for gap in (1, 2, 3):
        steps = Counter((later - key) % 3 for key, later in zip(keys, keys[gap:], strict=False))
        assert max(steps.values()) < 0.43 * len(keys)


@each_file
@pytest.mark.parametrize("extreme", [max, min])
def test_length_gives_nothing_away(file, extreme):
    """A player who always picks the longest, or the shortest, is right one time in three."""
    score = 0
    for question in file.questions:
        lengths = [len(answer) for answer in question.answers]
        if lengths[question.correct] == extreme(lengths):
            score += 1 / lengths.count(extreme(lengths))
    assert 0.25 < score / len(file.questions) < 0.42


@each_file
def test_nothing_is_tied_to_a_date(file):
    dated = re.compile(r"\b(current(ly)?|today|now|this year|latest|recent(ly)?|so far)\b", re.I)
    assert not [question.text for question in file.questions if dated.search(question.text)]
