"""CSV and TSV as spreadsheets and people save them."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disk.quest import Level, Question, QuestionError, load
from disk.quest.records.layout import cut_words, pad
from engine.wording import one_line

HEADER = ["question", "a", "b", "c", "correct"]
ROWS = [
    ["Which is a fruit, not a leaf?", "Leek", "Plum", "Kale", "b"],
    ['"Café" is French; true?', "True", "False", "", "a"],
    ["What is 2 + 2?", "5", "6", "4", "c"],
]
EXPECTED = (
    Question("Which is a fruit, not a leaf?", ("Leek", "Plum", "Kale"), 1),
    Question('"Café" is French; true?', ("True", "False"), 0),
    Question("What is 2 + 2?", ("5", "6", "4"), 2),
)


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(text, **options):
    (file,) = load(text if isinstance(text, bytes) else text.encode(), name="quiz.csv", **options)
    return file


def right_answers(text, **options):
    file = read(text, **options)
    assert not file.problems
    return [question.answers[question.correct] for question in file.questions]


WAYS = {
    "plain": table,
    "semicolons": lambda rows: table(rows, delimiter=";"),
    "tabs": lambda rows: table(rows, delimiter="\t"),
    "unquoted tabs": lambda rows: "\n".join("\t".join(row) for row in rows),
    "all quoted": lambda rows: table(rows, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "sep line": lambda rows: "sep=;\r\n" + table(rows, delimiter=";"),
    "bom": lambda rows: table(rows).encode("utf-8-sig"),
    "windows": lambda rows: table(rows).encode("cp1252"),
    "macintosh": lambda rows: table(rows, lineterminator="\r").encode("mac-roman"),
    "utf-16": lambda rows: table(rows, delimiter="\t").encode("utf-16"),
    "old mac": lambda rows: table(rows, lineterminator="\r"),
    "title": lambda rows: table([["Club night, 3rd round", "", ""], [], *rows]),
    "empty rows": lambda rows: table(each for row in rows for each in (row, [""] * 5, [])),
    "empty columns": lambda rows: table(["", *row, "", ""] for row in rows),
    "numbered": lambda rows: table(
        ["No." if row is HEADER else n, *row] for n, row in enumerate(rows)
    ),
    "category": lambda rows: table(["Science", *row] for row in rows),
    "difficulty": lambda rows: table([*row, "Level" if row is HEADER else 2] for row in rows),
    "key first": lambda rows: table([row[4], *row[:4]] for row in rows),
    "key second": lambda rows: table([row[0], row[4], *row[1:4]] for row in rows),
    "short row": lambda rows: table(filter(None, row) for row in rows),
    "line breaks": lambda rows: table([row[0].replace(" ", "\n"), *row[1:]] for row in rows),
    "notes": lambda rows: table([*row, "", "see", 'the "big"\nbook, p. 2'] for row in rows),
    "rounds": lambda rows: table([*rows[:-1], ["Round 2", "", ""], rows[-1]]),
    "unused rows": lambda rows: table([*(["", *row] for row in rows), [4, "", ""], [5]]),
    "fenced": lambda rows: f"```csv\n{table(rows)}```\n",
}


@pytest.mark.parametrize("header", [[HEADER], []], ids=["header", "no header"])
@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_questions(way, header):
    file = read(WAYS[way](header + ROWS))
    played = [Question(one_line(each.text), each.answers, each.correct) for each in file.questions]
    assert (tuple(played), file.problems) == (EXPECTED, ())


@pytest.mark.parametrize(
    "header",
    [
        "Question,Answer A,Answer B,Answer C,Correct Answer",
        "QUESTION,OPTION 1,OPTION 2,OPTION 3,ANSWER",
        "question_text,choice_a,choice_b,choice_c,key",
        "Q,A1,A2,A3,Right",
        "Prompt,1,2,3,Solution",
        "Question,Answer,Answer,Answer,Correct?",
        "Question,Answers,,,Correct option (A/B/C)",
        "Question - max 120 characters,Answer 1 - max 75,Answer 2,Answer 3,Correct answer(s)",
        "Frage,Antwort A,Antwort B,Antwort C,Lösung",
        "Frage,Antwort 1,Antwort 2,Antwort 3,Korrekt",
        "Question,Choix 1,Choix 2,Choix 3,Réponse correcte",
        "Pregunta,Opción A,Opción B,Opción C,Respuesta correcta",
        "The question,Choice One,Choice Two,Choice Three,The correct answer",
        "What is your question?,Option A,Option B,Option C,Which answer is correct?",
        "Trivia,A,B,C,Correct",
        "Kysymys,Eka,Toka,Kolmas,Oikea",
    ],
)
def test_header_spellings(header):
    file = read(f"{header}\n{table(ROWS)}")
    assert (file.questions, file.problems) == (EXPECTED, ())


def test_answers_go_by_their_headings_and_not_by_where_they_stand():
    assert read(table(row[::-1] for row in [HEADER, *ROWS])).questions == EXPECTED


def test_a_table_in_capitals_is_not_petscii():
    assert right_answers("WHICH IS A FRUIT?,LEEK,PLUM,KALE,B") == ["PLUM"]


def test_answers_that_look_like_headings_make_no_header():
    text = "Name the letter after P,Q,A,B,1\nName the way to starboard,Right,A,B,1"
    assert right_answers(text) == ["Q", "Right"]
    assert right_answers("What comes before a reply?,Question,Answer,Key,a") == ["Question"]


@pytest.mark.parametrize(
    "cell",
    ["b", "B", "(b)", "B.", "2", "2.0", "Option 2", "Plum", " PLUM ", "b) Plum", "B - plum."],
)
def test_the_right_answer_as_a_letter_a_number_or_its_text(cell):
    assert right_answers(f"Fruit?,Leek,Plum,Kale,{cell}") == ["Plum"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 1?,2,3,4,2\nFruit?,Leek,Plum,Kale,Plum", ["2", "Plum"]),
        ("1 + 2?,2,3,4,2\nFruit?,Leek,Plum,Kale,2", ["3", "Plum"]),
        ("Scurvy?,C,D,A,A\nFruit?,Leek,Plum,Kale,B", ["C", "Plum"]),
        ("Carrots?,C,D,A,A\nFruit?,Leek,Plum,Kale,Plum", ["A", "Plum"]),
        ("question,a,b,c,correct letter\nScurvy?,C,D,A,a", ["C"]),
        ("question,a,b,c,correct index\nFruit?,Plum,Leek,Kale,0", ["Plum"]),
        ("question,options/0,options/1,options/2,answer\nFruit?,Leek,Plum,Kale,1", ["Plum"]),
        ("1 + 1?,1,2,3,2", ["2"]),
        ("2 + 2?,3,4,5,4", ["4"]),
    ],
)
def test_answers_that_are_numbers_or_letters_go_by_their_column(text, expected):
    assert right_answers(text) == expected


def test_a_right_answer_with_two_meanings_is_never_guessed():
    assert "--correct number or --correct text" in read("1 + 1?,2,3,4,2").problems[0].message
    assert right_answers("1 + 1?,2,3,4,2", correct="text") == ["2"]
    assert right_answers("1 + 2?,2,3,4,2", correct="number") == ["3"]


def test_numbers_count_from_zero_where_a_zero_occurs():
    text = "Fruit?,Plum,Leek,Kale,0\nBird?,Cod,Owl,Ant,1"
    assert right_answers(text) == ["Plum", "Owl"]
    mixed = read(f"{text}\nMetal?,Oak,Clay,Tin,3")
    assert not mixed.questions
    assert "--correct index" in mixed.problems[0].message


@pytest.mark.parametrize(
    "header",
    [
        "question,correct,wrong,wrong",
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2",
        "Question,Answer,Distractor 1,Distractor 2",
        "Question,Right answer,Wrong answers",
        "Question,Correct answer,Answer 2,Answer 3",
        "Question,Bonne réponse,Mauvaise réponse 1,Mauvaise réponse 2",
        "Frage,Richtige Antwort,Falsche Antworten",
    ],
)
def test_right_and_wrong_columns_are_shuffled_by_seed(header):
    text = header + "".join(f"\nQuestion {number}?,1,2,3" for number in range(90))
    assert right_answers(text) == ["1"] * 90
    assert min(Counter(each.correct for each in read(text).questions)[at] for at in range(3)) > 15
    assert read(text, seed=1).questions == read(text, seed=1).questions != read(text).questions


@pytest.mark.parametrize("cell", ["Leek | Kale", "Leek;Kale", "Leek, Kale", "['Leek', 'Kale']"])
def test_wrong_answers_may_share_a_cell(cell):
    file = read(table([["question", "correct answer", "incorrect answers"], ["?", "Plum", cell]]))
    assert sorted(file.questions[0].answers) == ["Kale", "Leek", "Plum"]


def test_a_fourth_answer_is_cut_only_for_a_disk_and_the_right_one_stays():
    text = "question,a,b,c,d,correct\nFruit?,Leek,Kale,Yam,Plum,d"
    assert read(text).questions == (Question("Fruit?", ("Leek", "Kale", "Yam", "Plum"), 3),)
    stored = read(text, for_disk=True)
    assert stored.questions == (Question("Fruit?", ("Leek", "Kale", "Plum"), 2),)
    assert '"Yam" was left out' in stored.noted(Level.CHANGE)[0].message


def test_a_gap_among_the_answers_keeps_the_letters_meaning():
    assert right_answers("question,a,b,c,correct\nFruit?,Leek,,Plum,c") == ["Plum"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{'word ' * 30}?,x,y,z,,a", "shorten it"),
        (f"Long?,{'x' * 41},y,z,,a", "41 characters"),
        ("Which?,x,y,z,,", "no right answer"),
        ("Which?,x,y,z,,d", '"d" is not the letter'),
        ("Which?,x,y,z,,w", '"w" is not the letter'),
        ("Which?,x,,,,a", "only one answer"),
        (",x,y,z,,a", "question is empty"),
        ("Big, or red?,x,y,z,w,a", "more cells"),
        ("In sums, what is 1 + 1?,1,2,3,4,2", "more cells"),
        ("In sums, is 1 odd?,Yes,No,,a", "more cells"),
        ("Big?,1,000,2,3,4,b", "more cells"),
        ('Which?,x,y,z,,"1,2,3"', "every answer is right"),
        ("Which?,x,y,z,,a) y", "is not the letter"),
        ("Spiders have six legs", "no answers"),
        ('Which?,x,y,"A, B and D",z,c', "go by their letters"),
        ('"Which?,x,y', "no right answer"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_as_the_spreadsheet_numbers_it(row, cause):
    file = read(
        f'Title\n\nquestion,a,b,c,d,correct\n"Two\nlines?",x,y,z,,a\n{row}\nEnd?,"x",y,,,b',
        for_disk=True,
    )
    assert tuple(each.record for each in file.questions) == (4, 6)
    assert [problem.record for problem in file.problems] == [5]
    assert cause in file.problems[0].message


def test_a_row_of_numbers_with_no_key_is_not_taken_for_two_answers_and_a_key():
    assert "no right answer" in read(table([HEADER, ["1 + 1?", 3, 4, 2]])).problems[0].message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Fruit?,Plum,Leek,Kale\nBird?,Owl,Cod,Ant", "--columns question,correct,wrong,wrong$"),
        ("b,Kale,Plum,Leek,Fruit?", "cannot tell which column gives"),
        ("Title\nquestion,a,b,c\nFruit?,Plum,Leek,Kale", "cannot tell which column gives"),
        ("question,eka,toka,answer\nFruit?,Plum,Leek,a", "answers to choose from"),
        ("a,b,c,correct\nPlum,Leek,Kale,a", "which column holds the questions"),
        ("question,Answer A,Anwser B,Answer C,correct\nFruit?,Leek,Plum,Kale,b", "skip one"),
        ("question,a,b,c,correct\n", "no questions"),
    ],
)
def test_a_table_that_cannot_be_understood_says_what_it_needs(text, advice):
    with pytest.raises(QuestionError, match=advice):
        read(text)


def test_padding_moves_a_word_that_would_be_cut():
    text = "A golfer needs one stroke fewer than par on a hole. What is that called?"
    assert pad(text, 120) == text.replace("than ", "than    ")


def test_a_full_line_is_allowed_where_the_room_is_needed():
    text = f"{'x' * 30} {'y' * 9} {'z' * 35}"
    assert pad(text, 120) == f"{'x' * 30:40}{'y' * 9:40}{'z' * 35}"
    assert pad(text, 80) == text


@given(st.lists(st.text("ab", min_size=1, max_size=39), min_size=1), st.sampled_from([120, 160]))
def test_padding_cuts_no_word_keeps_them_all_and_settles(words, room):
    padded = pad(" ".join(words), room)
    assert (padded.split(), cut_words(padded), pad(padded, room)) == (words, [], padded)


def test_a_table_saved_for_ms_dos():
    assert right_answers("Größte?;Köln;Bonn;;a".encode("cp850"), encoding="cp850") == ["Köln"]


def test_true_or_false_needs_no_answers():
    text = "question,answer\nIce is cold.,TRUE\nIce is hot.,F\nEis ist warm.,FALSCH"
    assert right_answers(text) == ["True", "False", "Falsch"]
    assert read(text).questions[1].answers == ("True", "False")


def test_a_column_of_question_numbers_is_not_the_questions():
    assert read("Question,Text,A,B,Correct\n1,Fruit?,Leek,Plum,b").questions[0].text == "Fruit?"


def test_the_rule_under_a_markdown_header_is_no_question():
    assert right_answers("|Question|A|B|Correct|\n|---|---|---|---|\n|Fruit?|x|y|b|") == ["y"]


def test_right_and_wrong_columns_take_no_note_and_no_half_question_for_an_answer():
    file = read("question,correct,wrong\nFruit?,Plum,Leek,p. 2\nIn May, what is ripe?,Pea,Fig")
    assert [sorted(each.answers) for each in file.questions] == [["Leek", "Plum"]]
    assert [each.record for each in file.problems] == [3]


def test_open_trivia_questions_as_a_table():
    text = "question,correct_answer,incorrect_answers/0,incorrect_answers/1\nWho?,Bront&euml;,R&D,x"
    assert sorted(read(text).questions[0].answers) == ["Brontë", "R&D", "x"]


@pytest.mark.parametrize("end", ["", ",,"])
def test_records_typed_down_one_column(end):
    text = f'"bWho, in ""Emma""?:He:She"{end}\r\naBird?:Owl:Cod{end}\r\n'
    assert [each.text for each in read(text).questions] == ['Who, in "Emma"?', "Bird?"]
    assert right_answers(text) == ["She", "Owl"]
