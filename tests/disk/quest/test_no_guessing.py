"""Files in which a wrong answer could pass for the right one."""

import json

import pytest

from disk.quest import QuestionError, load

ROWS = [("Fruit?", "Plum", "Leek", "Kale"), ("Red?", "Blood", "Sky", "Grass")]
ROWS += [("Big?", "Whale", "Ant", "Cat")]


def read(text, name="quiz.csv"):
    (file,) = load(text.encode(), name=name)
    return file


def right(file):
    return [each.answers[each.correct] for each in file.questions]


def suggested(text):
    with pytest.raises(QuestionError) as raised:
        read(text)
    return ",".join(raised.value.sample.roles)


def as_json(item):
    return json.dumps([item(at, *row) for at, row in enumerate(ROWS)])


@pytest.mark.parametrize("asked", ["ما هو {}؟", "{} क्या है", "ข้อใดคือ {}", "The ---- is {}"])
def test_what_every_question_has_is_no_separator(asked):
    file = read("".join(f"{asked.format(q[:-1])},{x},{a},{y},b\n" for q, a, x, y in ROWS))
    assert right(file) == ["Plum", "Blood", "Whale"]


@pytest.mark.parametrize(
    ("options", "third"),
    [
        ("Leek || Kale || Plum", "Plum"),
        ("A) Leek, raw, B) Kale, C) Plum", "C) Plum"),
        ("{'A': 'Leek, raw', 'B': 'Kale', 'C': 'Plum'}", "Plum"),
        ("['Leek' 'Kale' 'Plum']", "Plum"),
        ("['Leek', 2, 'Plum', 'Kale']", "Plum"),
    ],
)
def test_a_list_in_a_cell_keeps_its_places(options, third):
    assert right(read(f'question,options,answer\nFruit?,"{options}",C\n')) == [third]


def test_a_comma_that_may_be_within_an_answer_is_a_problem():
    rows = "".join(f'{q},"{x}, {y}, {a}",C\n' for q, a, x, y in ROWS)
    file = read(f'question,options,answer\nCold?,"Lima, Peru, Rome, Oslo",C\n{rows}')
    assert right(file) == ["Plum", "Blood", "Whale"]
    assert "may hold a comma" in file.problems[0].message


def test_a_key_to_an_empty_cell_does_not_make_the_others_count_from_zero():
    file = read("question,a,b,c,d,correct\nFruit?,Leek,,Plum,Kale,2\nRed?,Sky,Sea,Blood,Moss,3\n")
    assert right(file) == ["Blood"]


def test_a_program_s_table_may_count_from_zero():
    table = "question,optionA,optionB,optionC,correctAnswer\nFruit?,Leek,Plum,Kale,{}\n"
    assert "from 0 or from 1" in read(table.format(1)).problems[0].message
    assert right(read(table.format(3))) == ["Kale"]


def test_levels_beside_the_right_answer_are_no_keys():
    rows = "".join(f"{','.join(row)},{at % 2 + 1}\n" for at, row in enumerate(ROWS))
    assert suggested(f"fråga,rätt,fel1,fel2,nivå\n{rows}") == "question,correct,wrong,wrong,skip"
    listed = as_json(lambda at, q, a, *x: {"pyt": q, "dobra": a, "zle": x, "poziom": at % 2 + 1})
    assert suggested(listed) == "question,correct,wrong,skip"


@pytest.mark.parametrize("levels", ["112233", "1321" * 4])
def test_numbers_that_climb_or_never_name_the_last_answer_are_asked_about(levels):
    assert suggested(
        "".join(f"Which {at}?,Plum,Leek,Kale,Corn,{n}\n" for at, n in enumerate(levels))
    )


def test_choices_are_not_played_as_right_answers():
    rows = "".join(f"{q},{each},{int(each == a)}\n" for q, a, *x in ROWS for each in (a, *x))
    assert suggested(f"question,answer,score\n{rows}")
    assert suggested("".join(f"{q};{'|'.join(answers)}\n" for q, *answers in ROWS))


@pytest.mark.parametrize("below", ["", "Level: A\n"])
def test_lettered_answers_without_a_key_get_none(below):
    roles = suggested("".join(f"{q}\nA. {x}\nB. {a}\nC. {y}\n{below}\n" for q, a, x, y in ROWS))
    assert roles.startswith("question,answer,answer,answer")


def test_remarks_above_aiken_s_key_are_no_part_of_an_answer():
    text = "Fruit?\nA. Leek\nB. Plum\nPoints: 1\nExplanation: a stone\nANSWER: B\n"
    (question,) = read(text, "quiz.txt").questions
    assert (question.answers, question.explanation) == (("Leek", "Plum"), "a stone")


@pytest.mark.parametrize("names", ["qoa", "qac"])
def test_fields_named_by_a_letter(names):
    def item(at, text, answer, *wrong):
        return dict(zip(names, (text, [*wrong[:at], answer, *wrong[at:]], at), strict=True))

    assert right(read(as_json(item))) == ["Plum", "Blood", "Whale"]


def test_a_key_overrules_what_was_last_chosen():
    def item(at, text, answer, wrong, _):
        options = [{"text": wrong, "selected": at > 0}, {"text": answer, "selected": False}]
        return {"question": text, "options": options, "answer": answer}

    assert right(read(as_json(item))) == ["Plum", "Blood", "Whale"]


def test_lettered_answers_in_one_cell_need_no_header():
    file = read("".join(f"{q},A. {x} B. {a} C. {y},B\n" for q, a, x, y in ROWS))
    assert right(file) == ["B. Plum", "B. Blood", "B. Whale"]


def test_a_cell_to_a_line_needs_few_question_marks():
    rows = zip("??::::", ROWS * 2, strict=True)
    text = "".join(f"{q[:-1]}{mark}\n{x}\n{a}\n{y}\nB\n" for mark, (q, a, x, y) in rows)
    assert right(read(text, "quiz.txt")) == ["Plum", "Blood", "Whale"] * 2


RIGHT = ["Plum", "Blood", "Whale"]


def blocks(form):
    """{0}, {1} and {2} are the answers, with the right one in turn at each place."""
    return "".join(
        form.format(*wrong[:at], a, *wrong[at:], q=q, a=a, n=at + 1, key="ABC"[at], ru="АБВ"[at])
        for at, (q, a, *wrong) in enumerate(ROWS)
    )


@pytest.mark.parametrize(
    "text",
    [
        "My quiz\n\n" + blocks("ANSWER: {key}\n{q}\nA. {0}\nB. {1}\nC. {2}\n"),
        blocks("{q}\nANSWER: {key}\nA. {0}\nB. {1}\nC. {2}\n\n"),
        "ANSWER: C\n\n" + blocks("{q}\nA. {0}\nB. {1}\nC. {2}\nANSWER: {key}\n"),
        blocks("{q}\nA. {0}\nB. {1}\nC. {2}\nLevel: A\nANSWER: {key}\n"),
        blocks("{q}\nА) {0}\nБ) {1}\nВ) {2}\nОтвет: {ru}\n\n"),
        blocks("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\n\n") + "Facit\n1. A\n2. B\n3. C\n",
        blocks("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\n") + "Answer key: 1-a, 2-b, 3-c",
        blocks("# Number {n}\n{q}\n- {0}\n- {1}\n- {2}\n* {a}\n\n"),
        blocks("{key}\n{q}\n{0}\n{1}\n{2}\n"),
        "3\n" + blocks("{q}\n{0}\n{1}\n{2}\n{n}\n").replace("?", " is"),
        blocks("{q}\n{0}, {1}, {2}\n{a}\n\n"),
        blocks("{q} EASY\n{0}\n{1}\n{2}\n{key}\n"),
        "question,answer,a,b,c\n" + blocks("{q},{key}: {a},{0},{1},{2}\n"),
        "question,a,b,c,my answer,correct\n" + blocks("{q},{0},{1},{2},A,{key}\n"),
        *(
            "".join(f"{q}\n{no}{x}\n{yes}{a}\n{no}{y}\n\n" for q, a, x, y in ROWS)
            for yes, no in (("+ ", "- "), ("+", "-"), ("1 ", "0 "))
        ),
        "".join(f"{q},{x},0,{a},1,{y},0\n" for q, a, x, y in ROWS),
    ],
)
def test_wherever_the_key_stands(text):
    file = read(text, "quiz.txt")
    assert right(file) == RIGHT
    assert [sorted(each.answers) for each in file.questions] == [sorted(row[1:]) for row in ROWS]


def test_a_latin_b_among_cyrillic_letters_names_no_answer():
    assert not read(blocks("{q}\nА. {0}\nБ. {1}\nВ. {2}\nANSWER: B\n"), "quiz.txt").questions


@pytest.mark.parametrize(
    "text",
    [
        blocks("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\n\n") + "Answers\n1. A\n2. C\n",
        "question,a,b,c,my answer\n" + blocks("{q},{0},{1},{2},A\n"),
        "question,your answer\n" + blocks("{q},{0}\n"),
        as_json(lambda at, q, a, *x: {"question": q, "options": [*x, a], "userAnswer": x[0]}),
        blocks("{q};{0}|{1}|{2}\n"),
    ],
)
def test_no_columns_are_advised_where_none_gives_the_right_answers(text):
    with pytest.raises(QuestionError, match=r'column headed "correct"$'):
        read(text)


def test_a_template_s_own_answer_is_the_right_one():
    assert right(read("Your question,Your answer\n" + blocks("{q},{a}\n"))) == RIGHT


def as_advised(text):
    (file,) = load(text.encode(), name="quiz.csv", columns=suggested(text))
    return file


@pytest.mark.parametrize("header", ["", "question,answer,correct\n", "fråga,svar,rätt\n"])
@pytest.mark.parametrize("form", ["{q},{0},0\n{q},{a},1\n", "{q},{a},x\n,{0},\n,None,\n"])
def test_the_advice_reads_a_row_for_each_answer(header, form):
    rows = "".join(form.format(x, q=q, a=a) for q, a, x, _ in ROWS)
    assert right(as_advised(header + rows)) == RIGHT


@pytest.mark.parametrize("header", ["", "question,answer,is true\n"])
def test_an_answer_said_to_be_false_is_not_right(header):
    file = as_advised(f"{header}Fruit?,Plum,true\nRed?,Sky,false\nBig?,Ant,false\n")
    assert (file.questions[1].text, right(file)) == ("Red? Sky", ["True", "False", "False"])


@pytest.mark.parametrize("beside", ["source", "category", "explanation"])
def test_what_stands_beside_a_statement_is_no_answer(beside):
    file = read(f"question,{beside},correct\nIce is cold,Ann,true\nCats bark,Bo,false\n")
    assert (file.questions[0].text, right(file)) == ("Ice is cold", ["True", "False"])


def test_ones_and_zeros_among_numbers_are_no_flags():
    assert suggested("1+1?,2,1,3,0\n3-1?,2,0,3,1\n") == "question,correct,wrong,wrong,wrong"


@pytest.mark.parametrize(
    "text",
    [
        "Legs of a snake?,0 legs,1 leg\nMoons of Venus?,0 moons,1 moon\n",
        "What is 0 - x?,-x,+x\nWhat is y - 2y?,-y,+y\n",
    ],
)
def test_an_answer_s_own_sign_or_digit_marks_nothing(text):
    assert suggested(text) == "question,correct,wrong"


@pytest.mark.parametrize("between", ",;|")
@pytest.mark.parametrize("sign", "-+$£#<")
def test_a_sign_that_begins_every_answer_is_no_part_of_the_separator(between, sign):
    file = read("".join(f"Row {n}?{between}{sign}{n}\n" for n in range(1, 6)), "quiz.txt")
    assert right(file) == [f"{sign}{n}" for n in range(1, 6)]


@pytest.mark.parametrize("asked", ["{0}+{0}=", "The double of {} is:", "{} -> doubled"])
def test_signs_in_every_question_of_a_csv_stay_in_the_question(asked):
    file = read("".join(f"{asked.format(n)},{2 * n}\n" for n in range(1, 6)))
    assert [each.text for each in file.questions] == [asked.format(n) for n in range(1, 6)]
    assert right(file) == ["2", "4", "6", "8", "10"]
