"""Open Trivia Database downloads and other JSON."""

import base64
import json
from urllib.parse import quote, quote_plus

import pytest

from disk.quest import Level, Question, QuestionError, load

FRUIT = Question("Fruit?", ("Leek", "Plum", "Kale"), 1)


def read(document, **options):
    text = document if isinstance(document, str) else json.dumps(document)
    (file,) = load(text.encode(), name="quiz.json", **options)
    return file


def trivia(question, right, *wrong, encode=str):
    result = {
        "type": encode("multiple" if len(wrong) > 1 else "boolean"),
        "category": encode("Entertainment: Books"),
        "question": encode(question),
        "correct_answer": encode(right),
        "incorrect_answers": [encode(each) for each in wrong],
    }
    return {"response_code": 0, "results": [result]}


def test_entities_are_decoded_once_and_answers_cut_to_three():
    text = "Who&#039;s in &quot;Pok&eacute;mon&quot; &amp;lt; R&D?"
    file = read(trivia(text, "Ash &amp; Co", "Bo", "Cy", "Di"), for_disk=True)
    (question,) = file.questions
    assert question.text == 'Who\'s in "Pokemon" &lt; R&D?'
    assert sorted(question.answers) == ["Ash & Co", "Bo", "Cy"]
    assert question.answers[question.correct] == "Ash & Co"
    assert [each.message for each in file.noted(Level.CHANGE)] == [
        'the wrong answer "Di" was left out',
        "é became e",
    ]


def test_the_wrong_answer_that_cannot_be_stored_is_the_one_to_go():
    (question,) = read(trivia("When?", "Noon", "12:30", "Dawn", "Dusk"), for_disk=True).questions
    assert sorted(question.answers) == ["Dawn", "Dusk", "Noon"]


@pytest.mark.parametrize(
    "encode", [quote, quote_plus, lambda s: base64.b64encode(s.encode()).decode()]
)
def test_the_other_encodings_of_a_download(encode):
    parts = ("Is 1 + 1 über 50%?", "No way", "C++", "Yes")
    assert read(trivia(*parts, encode=encode)).questions == read(trivia(*parts)).questions


def test_the_seed_moves_the_right_answer_but_true_stays_before_false():
    places = {
        read(trivia("Q?", "R", "X", "Y"), seed=seed).questions[0].correct for seed in range(20)
    }
    assert places == {0, 1, 2}
    for seed in range(8):
        file = read(trivia("Ice is hot.", "False", "True"), seed=seed)
        assert file.questions == (
            Question("Ice is hot.", ("True", "False"), 1, category="Entertainment: Books"),
        )


def test_downloads_may_be_pasted_together_or_listed():
    one = trivia("Q?", "R", "X", "Y")
    for document in (json.dumps(one) + "\n" + json.dumps(one), [one, one], one["results"] * 2):
        assert len(read(document).questions) == 2


@pytest.mark.parametrize(
    "item",
    [
        {"question": "Fruit?", "options": ["Leek", "Plum", "Kale"], "answer": "Plum"},
        {"question": "Fruit?", "choices": ["Leek", "Plum", "Kale"], "correctIndex": 1},
        {"question": "Fruit?", "answers": {"b": "Plum", "a": "Leek", "c": "Kale"}, "correct": "b"},
        {"question": "Fruit?", "C": "Kale", "B": "Plum", "A": "Leek", "answer": "B"},
        {"question": "Fruit?", "answers": ["Leek", {"text": "Plum", "isCorrect": True}, "Kale"]},
    ],
)
def test_other_shapes(item):
    for document in (item, [item], {"questions": [item]}):
        assert read(document).questions == (FRUIT,)


@pytest.mark.parametrize(
    "bad",
    [
        None,
        7,
        {"question": "Q?"},
        {"question": None, "correct_answer": "R", "incorrect_answers": ["X"]},
        {"question": "Q?", "correct_answer": None, "incorrect_answers": ["X", "Y"]},
        {"question": "Q?", "correct_answer": "R", "incorrect_answers": [[], {}]},
        {"question": "\ud800?", "correct_answer": "R", "incorrect_answers": ["X"]},
        {"question": f"&#{'9' * 5000};", "correct_answer": "R", "incorrect_answers": ["X"]},
        {"text": "Q?", "answers": ["X", "Y"], "correct": 2},
    ],
    ids=lambda value: "",
)
def test_a_bad_question_is_reported_by_its_number(bad):
    file = read([*trivia("Q?", "R", "X")["results"], bad])
    assert (len(file.questions), [each.record for each in file.problems]) == (1, [2])
    file.problems[0].message.encode()


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('{"results": [\n{"question": ', "line 2, column 14: not valid JSON"),
        ({"response_code": 5, "results": []}, "response_code 5"),
        ({"name": "retrodice"}, "holds no questions"),
        ({"format": "retrodice-questions", "version": 2, "files": []}, "version 2.*upgrade"),
        ("[" * 100_000, "nests too deeply"),
    ],
    ids=lambda value: "",
)
def test_json_that_cannot_be_used_says_why(document, message):
    with pytest.raises(QuestionError, match=f"^quiz.json.*{message}"):
        read(document)


@pytest.mark.parametrize("place", [-1, 2, None])
def test_a_place_that_no_answer_has_is_a_problem(place):
    items = [{"text": "Q?", "answers": ["X", "Y"], "correct": each} for each in (1, place)]
    assert [each.record for each in read({"files": [{"questions": items}]}).problems] == [2]


def test_our_own_field_names_count_from_zero_unless_they_cannot():
    def places(*keys):
        items = [{"text": "Q?", "answers": ["X", "Y", "Z"], "correct": each} for each in keys]
        return [each.correct for each in read(items).questions]

    assert (places(0, "1"), places(1, 3), places(1, 2)) == ([0, 1], [0, 2], [1, 2])


def test_numbers_that_may_count_from_zero_are_never_guessed():
    item = {"question": "Fruit?", "options": ["Leek", "Plum", "Kale"], "answer": 1}
    assert "--correct index" in read([item]).problems[0].message
    assert read([item], correct="index").questions == (FRUIT,)
    assert [each.correct for each in read([item, item | {"answer": 3}]).questions] == [0, 2]
