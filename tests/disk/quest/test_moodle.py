from pathlib import Path

import pytest

from disk.quest import QuestionError, load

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
            ["x²", "1 < 2"],
        ),
        ("Bird? {~Cod =Wren\n~Ant}", "Bird?", ["Wren", "Cod", "Ant"]),
        ("Sum? {\n=x = 2\n~x = 3\n}", "Sum?", ["x = 2", "x = 3"]),
        ("Which tag breaks a line? {=<br> ~</p>}", "Which tag breaks a line?", ["<br>", "</p>"]),
        ("[plain]<b>R&amp;D</b>? {=a ~b}", "<b>R&amp;D</b>?", ["a", "b"]),
        ("[html]It&#39;s x<y? {=H<sub>2</sub>O#<img src\\=a> ~b}", "It's x<y?", ["H₂O", "b"]),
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
        ('[html]Who? <img src\\="a.png">{=Ann ~Ben}', "a picture"),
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


def test_aiken_has_answers_up_to_z():
    answers = "".join(f"{letter}. {letter * 3}\n" for letter in "ABCDEFGHIJ")
    assert right(read(f"Ninth?\n{answers}ANSWER: I\nTenth?\n{answers}ANSWER: J")) == ["III", "JJJ"]


@pytest.mark.parametrize("start", ["Note:", "Solution:", "Explanation:"])
def test_the_line_above_answer_a_is_a_question_however_it_starts(start):
    file = read(f"{FRUIT}Explanation: It has a stone.\n{start} {FRUIT}{start} {FRUIT}")
    assert [each.text for each in file.questions[1:]] == [f"{start} Which is a fruit?"] * 2
    assert file.questions[0].explanation == "It has a stone."


def xml(*questions):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{"".join(questions)}</quiz>'


def asked(text, answers, kind="multichoice", form="html", more=""):
    listed = "".join(
        f'<answer fraction="{credit}"><text>{answer}</text><feedback><text>&lt;img src=a&gt;'
        "</text></feedback></answer>"
        for answer, credit in answers.items()
    )
    question = f'<questiontext format="{form}"><text><![CDATA[{text}]]></text></questiontext>'
    return f'<question type="{kind}">{question}{more}{listed}</question>'


@pytest.mark.parametrize(
    "text",
    [
        "Fruit? {~%50%Tomato =Plum ~Leek ~%-50%Kale ####It has a stone.}",
        "Fruit? {~%33.3%Tomato ~%66.7%Plum ~%-100%Leek ~Kale ####It has a stone.}",
        xml(
            asked(
                "Fruit?",
                {"Tomato": 50, "Plum": "100.000", "Leek": 0, "Kale": -50},
                more="<generalfeedback><text>It has a stone.</text></generalfeedback>",
            )
        ),
    ],
)
def test_an_answer_with_any_credit_is_right(text):
    file = read(text)
    (question,) = file.questions
    assert (right(file), question.explanation) == (["Plum"], "It has a stone.")
    assert [question.answers[at] for at in question.also_correct] == ["Tomato"]


def test_a_question_with_no_answers_is_named_and_stops_no_other():
    file = read(xml(asked("Unfinished?", {}), asked("Fruit?", {"Plum": 100, "Leek": 0})))
    assert (right(file), [each.record for each in file.problems]) == (["Plum"], [1])


def test_moodle_xml():
    in_order = "<shuffleanswers>false</shuffleanswers>"
    file = read(
        xml(
            '<question type="category"><category><text>$course$/top/AC//DC</text></category>'
            "</question>",
            asked("<style>p{}</style><p>10<sup>-2</sup></p>is?", {"b": 0, "a": 100}, more=in_order),
            asked("Is <br> a tag?", {"true": 100, "false": 0}, "truefalse", "plain_text"),
            asked("Who? <img src=a>", {"a": 100, "b": 0}),
            asked("Discuss.", {}, "essay"),
        )
    )
    assert [(each.text, each.answers, each.correct, each.category) for each in file.questions] == [
        ("10⁻² is?", ("b", "a"), 1, "AC/DC"),
        ("Is <br> a tag?", ("True", "False"), 0, "AC/DC"),
    ]
    assert [(each.record, each.kind.name) for each in file.problems] == [
        (3, "picture"),
        (4, "other-kind"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>', "entities"),
        ("<quiz>\n<question></quiz>", "line 2"),
        (xml(), "no questions"),
    ],
)
def test_bad_xml_gets_one_message(text, cause):
    with pytest.raises(QuestionError, match=cause):
        read(text)


def test_an_equals_sign_inside_an_answer_or_its_feedback_marks_nothing_right():
    (file,) = load(b"Which is true?{~1+1=3 ~2+2=5#no, 2+2=4 =1+1=2}", name="sums.gift")
    (question,) = file.questions
    assert sorted(question.answers) == ["1+1=2", "1+1=3", "2+2=5"]
    assert (question.answers[question.correct], question.also_correct) == ("1+1=2", ())
