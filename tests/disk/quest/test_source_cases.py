"""Small files in the shapes that public quizzes have, each with its right result."""

import json
from pathlib import Path

import pytest

from disk.quest import load

CASES = Path(__file__).parent / "sources"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=EXPECTED)
def test_gives_its_right_result(name, expected):
    (file,) = load(CASES / name)

    def answers(words, right_only=False):
        question = next(each for each in file.questions if words in each.text)
        places = range(len(question.answers))
        return [question.answers[at] for at in places if question.is_right(at) or not right_only]

    for words, right in expected["right"].items():
        found = answers(words, right_only=True)
        assert right[1:] in found if right[0] == "=" else right in found[0]
        assert len(found) == 1 or words in expected["never_wrong"]
    for words, offered in expected.get("offered", {}).items():
        assert sorted(answers(words)) == offered
    for words, right in expected.get("never_wrong", {}).items():
        assert set(right) <= set(answers(words, right_only=True))
    shown = " ".join(part for each in file.questions for part in (each.text, *each.answers))
    assert not [words for words in expected.get("absent", ()) if words in shown]
