"""One set of questions, saved 25 ways."""

import json
from pathlib import Path

import pytest

from disk import writer
from disk.quest import load

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))


def test_every_way_has_an_expectation():
    assert sorted(path.name for path in SAVED.glob("*.seq")) == sorted(EXPECTED["skipped_record"])
    assert len(EXPECTED["skipped_record"]) == 25


@pytest.mark.parametrize("place", ["loose", "bytes", "disk"])
@pytest.mark.parametrize(("name", "skipped"), EXPECTED["skipped_record"].items())
def test_gives_the_expected_questions(name, skipped, place):
    data = (SAVED / name).read_bytes()
    source = {
        "loose": SAVED / name,
        "bytes": data,
        "disk": writer.put(writer.new(), b"QUEST.X", data),
    }
    (file,) = load(source[place])
    assert [
        {"text": each.text, "answers": list(each.answers), "correct": each.correct}
        for each in file.questions
    ] == EXPECTED["questions"]
    assert [problem.record for problem in file.problems] == ([skipped] if skipped else [])
