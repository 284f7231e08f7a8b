"""Columns are judged by what they hold. Where that does not settle it, the user is asked."""

import gc
import json
import re

import pytest

from disk.quest import NoteKind, QuestionError, load

QUIZ = [
    ("Which is a fruit?", ["Leek", "Plum", "Kale"], 1),
    ("Which is a metal?", ["Tin", "Oak", "Clay"], 0),
    ("Which is a bird?", ["Cod", "Ant", "Wren"], 2),
    ("Name a colour", ["Seven", "Green", "Spoon"], 1),
]
EXPECTED = [(text, sorted(answers), [answers[at]]) for text, answers, at in QUIZ]


def table(header, row):
    lines = [header] * bool(header)
    for number, (text, answers, at) in enumerate(QUIZ, 1):
        wrong = answers[:at] + answers[at + 1 :]
        keys = {"letter": "ABC"[at], "cyrillic": "АБВ"[at], "place": at + 1, "at": at}
        flags = [int(each == at) for each in range(3)]
        lines.append(
            row.format(*answers, n=number, q=text, r=answers[at], w=wrong, f=flags, **keys)
        )
    return "\n".join(lines).encode()


def objects(shape, wrap=list):
    return json.dumps(wrap([shape(*each) for each in QUIZ])).encode()


def played(data, **options):
    (file,) = load(data, name="quiz.json" if data[:1] in b"[{" else "quiz.csv", **options)
    assert not file.problems
    return [
        (
            each.text,
            sorted(each.answers),
            [a for at, a in enumerate(each.answers) if each.is_right(at)],
        )
        for each in file.questions
    ]


def plain(text, answers, at):
    return {"fråga": text, "alternativ": answers, "rätt": answers[at]}


def by_columns(rows, column):
    texts, answers, places = zip(*rows, strict=True)
    return {"ques": column(texts), "options": column(answers), "ans": column(places)}


def with_ids(text, answers, at):
    options = [{"a_id": 70 - place, "caption": each} for place, each in enumerate(answers)]
    return {"q_id": 1, "img": text[::-1], "title": text, "offered": options, "solution": 70 - at}


@pytest.mark.parametrize(
    "data",
    [
        table("Fråga;Svar 1;Svar 2;Svar 3;Rätt svar", "{q};{0};{1};{2};{place}"),
        table("Nr;Ämne;Rätt svar;Fråga;Alt A;Alt B;Alt C;Poäng", "{n};Mat;{r};{q};{0};{1};{2};1"),
        table("Pytanie,Pierwsza,Druga,Trzecia,Dobra", "{q},{0},{1},{2},{letter}"),
        table("Вопрос;А;Б;В;Ответ", "{q};{0};{1};{2};{cyrillic}"),
        table("題目,選項A,選項B,選項C,答案", "{q},{0},{1},{2},{letter}"),
        table("Kysymys,Vaihtoehdot,Vastaus", "{q},{0}|{1}|{2},{r}"),
        table("Question,Red,Blue,Green,Answer", "{q},{0},{1},{2},{r}"),
        table("question,answers,correct", '{q},"{0},{1},{2}",{place}'),
        table("question,options,answer", "{q},\"['{0}', '{1}', '{2}']\",{r}"),
        table("question,answer1,answer2,answer3,correct_answer,round", "{q},{0},{1},{2},{at},1"),
        table("question,option1,option2,answer", "{q},{w[0]},{w[1]},{r}"),
        table(
            "Question,A,Correct A,B,Correct B,C,Correct C", "{q},{0},{f[0]},{1},{f[1]},{2},{f[2]}"
        ),
        table("Question;Wrong (0);Right (1);Wrong (2);1", "{q};{0};{1};{2};{at}"),
        table("", "{q},{0},{1},{2},{place},food,easy,week {n}"),
        table("", "{q};{0};{1};{2};{letter};Things"),
        table("", "Food,multiple,easy,{q},{r},{w[0]},{w[1]}"),
        table("", "{n},multiple,hard,Food,{q},{r},{w[0]}|{w[1]}"),
        objects(plain),
        objects(plain, lambda items: {"namn": "Prov", "delar": [{"frågor": items}]}),
        objects(
            plain, lambda items: {"quiz": {"things": {f"q{n}": q for n, q in enumerate(items)}}}
        ),
        objects(with_ids, lambda items: {"title": "How much do you know?", "questions": items}),
        objects(
            lambda q, a, at: {"question": q, "answers": a, "goodAnswer": a[at], "modal": q * 2}
        ),
        objects(lambda q, a, at: {"title": q, "options": a, "answer": at + 1}),
        objects(lambda q, a, at: {"question": {"text": q}, "options": a, "answer": [at]}),
        objects(lambda q, a, at: {"question": q, "answers": {each: each == a[at] for each in a}}),
        objects(lambda q, a, at: {"q": q, "val": [{"t": each, "ok": each == a[at]} for each in a]}),
        objects(lambda q, a, at: {"q": q, "answers": [[each, each == a[at]] for each in a]}),
        objects(
            lambda q, a, at: {"q": q, "answers": dict(zip("123", a, strict=True)), "key": at + 1}
        ),
        objects(
            lambda q, a, at: {"q": q, "answers": {"right": a[at], "wrong": a[:at] + a[at + 1 :]}}
        ),
        objects(lambda q, a, at: {"q": q, "options": a, "correct": [each == a[at] for each in a]}),
        objects(
            lambda q, a, at: {
                "question": q,
                "answers": {
                    f"answer_{x}": each for x, each in zip("abcd", [*a, None], strict=True)
                },
                "multiple_correct_answers": "false",
                "correct_answers": {
                    f"answer_{x}_correct": str(x == "abc"[at]).lower() for x in "abcd"
                },
                "correct_answer": None,
            }
        ),
        objects(
            lambda q, a, at: {
                "question": q,
                "options": [{"id": place, "text": each} for place, each in enumerate(a, 1)],
                "correctIndex": at,
            }
        ),
        objects(lambda q, a, at: [q, *a, a[at]]),
        objects(lambda q, a, at: {"question": q, "answer": a, "correct": a[at]}),
        objects(
            lambda q, a, at: {
                "question": q,
                "answers": dict(zip(("answer_a", "answer_b", "answer_c"), a, strict=True)),
                "correct_answers": {f"answer_{c}_correct": c == "abc"[at] for c in "abc"},
                "correct_answer": "answer_a",
            }
        ),
        objects(lambda *row: row, lambda rows: by_columns(rows, list)),
        objects(lambda *row: row, lambda rows: by_columns(rows, lambda c: dict(enumerate(c)))),
        table("", "{q}\n{0}\n{1}\n{2}\n{letter}\n"),
        table("", "{q}\n{0}\n{1}\n{2}\n{r}\n100"),
        table("", "{q}#{0}#{1}#{2}#{letter}"),
        table("", "{q}\nA: {0}\nB: {1}\nC: {2}\nRätt svar: {letter}\n"),
        table("", "{q}\nA. {0}\nB. {1}\nC. {2}\nANSWER: {letter}\nPoints: A"),
        table("", "{n}. {q}\na) {w[0]}\n*b) {r}\nc) {w[1]}"),
        table("", "{n}. {q}\na) {w[0]}\nb) {w[1]}\nc) {r} *\n"),
        table("", "{q},{0}|{1}|{2},{r}"),
        table("", '{q},{r},"{0}, {1}, {2}"'),
        table("", "{n}. {q}\n{0}\n{1}\n{2}\n{letter}\n"),
        table("", "{q}\n{w[0]}\n{r}*\n{w[1]}\n"),
        table("", "## {q}\n- [ ] {w[0]}\n- [x] {r}\n- [ ] {w[1]}\n"),
        table("question,a,b,c", "{q},{w[0]},{w[1]},*{r}"),
        table("question,answer", '"{q}\nA. {0}\nB. {1}\nC. {2}",{letter}'),
        table("question,answer", "{q}  A. {0} B. {1} C. {2},{letter}"),
        table("#separator:tab\n#html:true", "{q}<br>A) {0}<br>B) {1}<br>C) {2}\t{letter}"),
    ],
    ids=lambda data: ascii(data[:40]),
)
def test_each_shape_gives_the_same_questions(data):
    assert played(data) == EXPECTED


@pytest.mark.parametrize(
    "data",
    [
        table("", "{q},{r},{w[0]},{w[1]}"),
        table("", "{n},{q},{r},{w[0]},{w[1]}"),
        table("Fråga,Rätt svar,Fel 1,Fel 2", "{q},{r},{w[0]},{w[1]}"),
        table("question,a,b,c", "{q},{r},{w[0]},{w[1]}"),
        table("question,a,b,c,stars", "{q},{0},{1},{2},{place}"),
        table("Fråga,Svar 1,Svar 2,Svar 3,Poäng,Rätt", "{q},{0},{1},{2},2,{place}"),
        objects(lambda q, a, at: {"pytanie": q, "dobra": a[at], "złe": a[:at] + a[at + 1 :]}),
    ],
    ids=lambda data: ascii(data[:40]),
)
def test_an_unclear_table_is_shown_with_the_columns_that_read_it(data):
    with pytest.raises(QuestionError) as refusal:
        played(data)
    said, sample = str(refusal.value), refusal.value.sample
    assert '"Which is a fruit?", "Which is a metal?"' in said
    assert "--" not in refusal.value.plain
    columns = re.search(r"--columns (\S+)$", said)[1]
    assert columns == ",".join(sample.roles)
    assert played(data, columns=columns) == EXPECTED


def test_columns_overrule_the_headings_and_keep_what_is_skipped():
    data = table("question,a,b,c,correct,mine", "{q},{w[0]},{r},{w[1]},Food,{n}")
    (file,) = load(data, columns="question,wrong,correct,wrong,category")
    assert played(data, columns="question,wrong,correct,wrong") == EXPECTED
    assert (file.questions[0].category, file.questions[0].cells) == ("Food", (("mine", "1"),))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("question,anser", "no column can be 'anser'"),
        ("answer,answer,correct", "exactly one column"),
        ("question,skip", "the correct answer"),
        ("question,answer,answer,answer,answer,answer,correct", "only 5 columns"),
    ],
)
def test_columns_that_cannot_be_are_refused(columns, cause):
    with pytest.raises(QuestionError, match=cause):
        played(table("", "{q},{0},{1},{2},{letter}"), columns=columns)


def test_a_column_that_repeats_itself_is_offered_as_the_category():
    with pytest.raises(QuestionError, match=r"--columns question,category,correct$"):
        played(table("", "{q},Things,{r}"))


@pytest.mark.parametrize("key", ["1,3", "a; c", "Plum|Fig", "[1, 3]", "A and C"])
def test_several_answers_may_be_right(key):
    data = f'question,a,b,c,correct\nFruit?,Plum,Leek,Fig,"{key}"'.encode()
    assert played(data) == [("Fruit?", ["Fig", "Leek", "Plum"], ["Plum", "Fig"])]


def test_several_ids_may_be_right_and_a_truth_needs_no_answers():
    items = [with_ids(*QUIZ[0]) | {"solution": [70, 68]}, with_ids(*QUIZ[1])]
    items.append({"title": "Ice is cold.", "solution": True})
    rights = [right for *_, right in played(json.dumps(items).encode())]
    assert rights == [["Leek", "Kale"], ["Tin"], ["True"]]


@pytest.mark.parametrize(
    ("text", "right", "offered"),
    [
        ("Which is a fruit? Leek, Plum, or Kale?", "Plum", ["Kale", "Leek", "Plum"]),
        ("Which is larger, Mars or Venus?", "Venus", ["Mars", "Venus"]),
        ("Is a lemon yellow or blue?", "Yellow", ["Blue", "Yellow"]),
        ("Is the sky red, green or blue?", "blue", ["blue", "green", "red"]),
        ("Is Chile in South America or Asia?", "South America", ["Asia", "South America"]),
        ("Who said to be or not to be?", "Hamlet", ["Hamlet", "Lima", "Oslo"]),
    ],
)
def test_a_question_s_own_choices_come_before_borrowed_ones(text, right, offered):
    data = f"Peru?\tLima\nNorway?\tOslo\n{text}\t{right}\n".encode()
    assert played(data)[2] == (text, offered, [right])


def test_rows_to_fill_in_borrow_among_themselves():
    rows = "5+2?,3,7,5,7\n7-2?,2,4,5,5\n4x5?,,,,20\n7x5?,,,,35\n3x1?,,,,3"
    found = played(f"question,optionA,optionB,optionC,correct\n{rows}".encode())
    assert [right for *_, right in found] == [["7"], ["5"], ["20"], ["35"], ["3"]]


def test_groups_of_json_become_categories():
    groups = {"Food": [plain(*QUIZ[0])], "Nature": [plain(*each) for each in QUIZ[1:]]}
    (file,) = load(json.dumps(groups).encode(), category="nature")
    assert [each.category for each in file.questions] == ["Nature"] * 3


def test_a_row_is_no_header_for_having_question_as_an_answer():
    data = b"question,a,b,correct\nWhat asks,question,B,question\n"
    assert played(data) == [("What asks", ["B", "question"], ["question"])]


def test_keys_in_a_form_that_is_not_known_are_not_taken_for_answers():
    (file,) = load(table("Question,Correct,A,B,C", "{q},no. {place}e0,{0},{1},{2}"))
    assert (len(file.questions), len(file.problems)) == (0, 4)


def test_an_answer_added_at_the_right_of_an_export_is_offered():
    data = b"question,a,b,c,correct letter,d\nFruit?,Leek,Kale,Yam,d,Plum\n"
    assert played(data) == [("Fruit?", ["Kale", "Leek", "Plum", "Yam"], ["Plum"])]


def test_no_note_names_a_flag_or_a_command_to_a_page():
    import retrodice.quest.reports  # noqa: F401

    load(b"Peru?\tLima\nNorway?\tOslo\n")
    kinds = [each for each in gc.get_objects() if type(each) is NoteKind]
    assert len(kinds) > 50
    assert [each.name for each in kinds if re.search("--|retrodice|quest ", each.sentence)] == []


@pytest.mark.parametrize(
    "data",
    [
        table("question,answer", "{q},{letter}"),
        table("question,author", "{q},Ann"),
        table("", "Nature,{q}"),
        table("", "MCQ|{place}|{q}|{0}:::{1}:::{2}|{at}"),
        table("", "{q}\n{0}\n{1}\n{2}\n"),
        objects(lambda q, a, at: {"question": q, "answer": a}),
    ],
    ids=lambda data: ascii(data[:40]),
)
def test_what_is_no_right_answer_is_not_played_as_one(data):
    with pytest.raises(QuestionError, match="cannot tell"):
        played(data)


def test_a_list_of_questions_is_not_split_at_its_commas():
    with pytest.raises(QuestionError):
        load(b"Who?\nWhy?\nWhen?\nWhat, and how?\nAlone, or in a team?\n", name="list.txt")


def test_an_id_is_no_answer_for_being_longer():
    options = [{"a_id": 15, "caption": "7"}, {"a_id": 16, "caption": "6"}]
    item = {"question": "How many?", "answers": options, "correct": 15}
    assert played(json.dumps([item]).encode()) == [("How many?", ["6", "7"], ["7"])]


def test_a_table_of_which_nothing_plays_says_how_it_was_read():
    (file,) = load(table("question,a,b,c,correct", "{q},{0},{1},{2},?"), name="quiz.csv")
    assert "--columns question,answer,answer,answer,correct" in file.notes[0].message


def test_quotes_that_were_not_doubled_split_no_question():
    row = '"In "Jaws", what bites?",A shark,A crab\n'
    found = played(f"question,correct,wrong\n{row}".encode())
    assert found == [('In "Jaws", what bites?', ["A crab", "A shark"], ["A shark"])]


def test_a_question_is_never_offered_as_an_answer_to_the_one_above():
    data = table("", "{q}\n{w[0]}\n{r}*\n{w[1]}") + b"\nWet?\nSand\nRain*\nDust\nAsh\n" * 6
    (file,) = load(data.replace(b"\n\n", b"\n"), name="quiz.txt")
    assert "Name a colour" not in [each for asked in file.questions for each in asked.answers]
    assert (len(file.questions), len(file.problems)) == (8, 1)


def test_an_answer_that_earns_any_credit_is_right():
    scores = {"Leek": 0, "Plum": 1, "Tomato": 0.5, "Kale": -1}
    item = {"question": "Fruit?", "answers": [{"text": k, "score": v} for k, v in scores.items()]}
    assert played(json.dumps([item]).encode())[0][2] == ["Plum", "Tomato"]
