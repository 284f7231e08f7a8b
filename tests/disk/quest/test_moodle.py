from pathlib import Path

import pytest

from disk.quest import load

CASES = Path(__file__).parent / "cases"
FRUIT = "Which is a fruit?\nA. Leek\nB. Plum\nANSWER: B\n"


def read(text):
    (file,) = load(text.encode(), name="quiz.txt")
    return file


def right(file):
    return [each.answers[each.correct] for each in file.questions]


@pytest.mark.parametrize(
    ("name", "expected"), [("aiken.txt", ["Paris", "No"]), ("gift.txt", ["Austen", "True", "Rome"])]
)
def test_the_cases(name, expected):
    (file,) = load(CASES / name)
    assert (right(file), file.problems) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        FRUIT * 2,
        f"Week 3 quiz\n\n{FRUIT}\n\n{FRUIT}",
        f"1. {FRUIT}2. {FRUIT}",
        FRUIT.replace("\n", "\r\n\r\n") * 2,
        "Which is\na fruit?\n a) Leek\n b) Plum\nAnswer:b\n" * 2,
        FRUIT.replace("ANSWER: B", "Answer: B) Plum") * 2,
    ],
)
def test_aiken_as_people_type_it(text):
    file = read(text)
    assert (file.questions, file.problems) == (read(FRUIT).questions * 2, ())


def test_aiken_keeps_initials():
    (question,) = read("A. A. Milne knew?\nA. B. Potter\nB. A. A. Gill\nANSWER: A").questions
    assert (question.text, question.answers) == ("A. A. Milne knew?", ("B. Potter", "A. A. Gill"))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Which?\nA. This\nB. That\n", "ANSWER: B follows"),
        ("Which?\nA. This\nB. That\nANSWER: C\n", "is not the letter"),
        ("Which?\nA. This\nA. That\nB. Other\nANSWER: B\n", "not lettered"),
        ("Which?\nA. This\nC. That\nD. Other\nANSWER: B\n", "is not the letter"),
        ("Which?\nA. This\nB. That\nANSWER: A, B\n", "every answer is right"),
    ],
)
def test_a_bad_aiken_question_is_named_by_its_line(bad, cause):
    file = read(FRUIT + bad + FRUIT)
    (problem,) = file.problems
    assert (right(file), problem.record) == (["Plum"] * 2, 5)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("gift", "text", "answers"),
    [
        (r"::a\:b:: Is 1 \= \#1\: so? {=Yes\=yes ~No}", "Is 1 = #1: so?", ["Yes=yes", "No"]),
        ("Fruit? {~Leek#No. =Plum#Yes! ####Plums grow on trees.}", "Fruit?", ["Plum", "Leek"]),
        ("Ice is hot.{FALSE#Think again.#Right.}", "Ice is hot.", ["False", "True"]),
        ("A {~leek =plum} is a fruit.", "A _____ is a fruit.", ["plum", "leek"]),
        ("Fruit? {~%100%Plum ~%-50%Leek}", "Fruit?", ["Plum", "Leek"]),
        (
            "::t::[html]<p>R&amp;D <b>is</b>?</p>{\n=<p>x<sup>2</sup></p>\n// why\n\n~1 < 2\n}",
            "R&D is?",
            ["x^2", "1 < 2"],
        ),
        ("Birds? {~Cat ~Emu ~Owl =B and C}", "Birds?", ["B and C", "Cat", "Emu", "Owl"]),
    ],
)
def test_gift(gift, text, answers):
    file = read(gift)
    (question,) = file.questions
    assert (question.text, right(file)) == (text, answers[:1])
    assert sorted(question.answers) == sorted(answers)


@pytest.mark.parametrize(
    ("gift", "kind"),
    [
        ("Two and two? {=4 =four}", "short-answer"),
        ("Pi? {#3.14:0.01}", "numerical"),
        ("Match. {=cat -> Katze =dog -> Hund}", "matching"),
        ("Discuss. {}", "essay"),
        ("Read this first.", "description"),
        ("Birds? {~%50%Emu ~%50%Owl ~%-100%Cat}", "several right answers"),
        ("Birds? {=Emu =Owl ~Cat}", "several right answers"),
        ("Bird? {=Emu ~Cat", "no closing }"),
    ],
)
def test_other_gift_kinds_are_named_and_skipped(gift, kind):
    file = read(f"$CATEGORY: $course$/top/Science\n\nIce is cold.{{T}}\n\n{gift}\n\nSo?{{F}}")
    (problem,) = file.problems
    assert (right(file), problem.record, file.questions[0].category) == (
        ["True", "False"],
        5,
        "Science",
    )
    assert kind in problem.message


def test_gift_without_blank_lines():
    assert right(read("Ice is cold.{T}\n::b::Fruit?{\n=Plum\n~Leek\n}\nSo?{F}")) == [
        "True",
        "Plum",
        "False",
    ]


@pytest.mark.parametrize(
    "text", ["Set?,{T},{F},a\nBird?,Owl,Cod,a\nFish?,Cod,Owl,a", "aSet {=1}?:x:y"]
)
def test_braces_alone_make_no_gift(text):
    assert read(text).unit != "line"
