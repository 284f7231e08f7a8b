"""Two columns: questions and their answers alone."""

import json
from pathlib import Path

import pytest

from disk import DiskError
from disk.quest import load

CASES = Path(__file__).parent / "cases"
PAIRS = [
    ("Capital of France?", "Paris"),
    ("Capital of Italy?", "Rome"),
    ("Capital of Norway?", "Oslo"),
    ("Legs of a spider?", "8"),
    ("Legs of an ant?", "Six"),
    ("Players in a soccer team?", "11"),
    ("Year of the Moon landing?", "1969"),
    ("Year of Hastings?", "1066"),
    ("Year of Waterloo?", "1815"),
]


def read(text, name="quiz.txt", **options):
    (file,) = load(text.encode(), name=name, **options)
    return file


def played(file):
    return [(" ".join(each.text.split()), each.answers[each.correct]) for each in file.questions]


def lines(form, pairs=PAIRS):
    return "".join(form.format(*pair, n=n) + "\n" for n, pair in enumerate(pairs, 1))


@pytest.mark.parametrize("name", ["quiz.txt", "quiz.csv"])
@pytest.mark.parametrize(
    "text",
    [
        lines("{}\t{}"),
        lines("{},{}"),
        lines("{}; {}"),
        lines("{n},{},{}"),
        lines("{n}. {} {}"),
        lines("{} - {}"),
        lines("Q: {}\nA: {}"),
        lines("{n}. {}\nAnswer: {}\n"),
        "Question,Answer\n" + lines("{},{}"),
        "Q,A\n" + lines("{},{}"),
        "Term\tDefinition\n" + lines("{}\t{}"),
        "Answer,Notes,Question\n" + lines("{1},easy,{0}"),
        "Friday's quiz\nKysymys,Vastaus\n" + lines("{},{}"),
        json.dumps([{"question": question, "answer": answer} for question, answer in PAIRS]),
    ],
    ids=lambda text: text[:24],
)
def test_every_way_gives_the_same_questions(text, name):
    file = read(text, name)
    assert (played(file), file.problems) == (PAIRS, ())
    assert file.questions == read(lines("{}\t{}")).questions


def test_quizlets_export():
    (file,) = load(CASES / "quizlet.txt")
    assert played(file)[::3] == [("der Hund", "the dog"), ("die Kuh", "the cow")]


@pytest.mark.parametrize("mark", "\t;,")
def test_a_list_of_words_may_hold_a_comma(mark):
    text = lines(f'{{}}{mark}"{{}}"', [("Hund", "dog"), ("Katze", "cat, puss"), ("Kuh", "cow")])
    assert played(read(text))[1] == ("Katze", "cat, puss")


def test_words_that_could_be_headings_make_no_header_further_down():
    pairs = [("up", "down"), ("hot", "cold"), ("front", "back")]
    assert played(read(lines("{}\t{}", pairs))) == pairs


def test_wrong_answers_are_alike_in_kind():
    for seed in range(10):
        for at, question in enumerate(read(lines("{}\t{}"), seed=seed).questions):
            assert set(question.answers) == {answer for _, answer in PAIRS[at // 3 * 3 :][:3]}


def test_the_seed_draws_them():
    text = "".join(f"{n} + 1?\t{n + 1}\n" for n in range(30))
    drawn = [[set(each.answers) for each in read(text, seed=seed).questions] for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]


@pytest.mark.parametrize(
    "twins", [("The Nile", "nile"), ("4", "Four"), ("1,000", "1000"), ("Zürich", "Zuerich")]
)
def test_no_wrong_answer_is_the_right_one_in_other_words(twins):
    file = read(lines("{}\t{}", [("A?", twins[0]), ("B?", twins[1]), ("C?", "Other")]))
    assert [len(each.answers) for each in file.questions] == [2, 2, 2]


def test_a_term_with_two_meanings_offers_only_one():
    file = read("bank\tUfer\nbank\tBank\ndog\tHund\n")
    assert set(file.questions[0].answers) == {"Ufer", "Hund"}


def test_true_and_false_keep_to_themselves_and_n_may_be_nitrogen():
    file = read("Ice is cold.\tTRUE\nNitrogen?\tN\nOxygen?\tO\n")
    assert [sorted(each.answers) for each in file.questions] == [
        ["False", "True"],
        ["N", "O"],
        ["N", "O"],
    ]


def test_long_definitions_are_asked():
    pairs = [(term, f"{term[::-1]} is, in a word, what this long line defines") for term in "XYZ"]
    assert played(read(lines("{}\t{}", pairs))) == [pair[::-1] for pair in pairs]


@pytest.mark.parametrize(
    ("row", "cause"), [("In May, what is ripe?,Peas", "more cells"), ("Unanswered?", "no answer")]
)
def test_a_bad_row_is_named(row, cause):
    (problem,) = read(lines("{},{}") + row, "quiz.csv").problems
    assert problem.record == 10
    assert cause in problem.message


def test_one_question_has_no_neighbour_to_borrow_from():
    assert "no other row" in read("question,answer\nFruit?,Plum").problems[0].message


def test_prose_is_no_quiz():
    with pytest.raises(DiskError, match="not a disk image"):
        read("Dear all, hello.\nThe quiz is on Friday, at eight.\nBring pens - and paper.\n")
