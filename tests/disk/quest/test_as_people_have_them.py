"""Lists, tables and encodings that are nobody's standard: right, or else reported."""

import pytest

from disk.quest import Level, QuestionError, load, load_playable, problem_lines

KEY = [("Capital of Peru?", "Lima"), ("Who wrote Emma?", "Austen"), ("Red planet?", "Mars")]


def read(text, name="quiz.txt"):
    (file,) = load(text if isinstance(text, bytes) else text.encode(), name=name)
    return file


def key(file):
    return [(each.text, each.answers[each.correct]) for each in file.questions]


def listed(form):
    return "".join(form.format(n=n, q=q, a=a) for n, (q, a) in enumerate(KEY, 1))


@pytest.mark.parametrize(
    "text",
    [
        listed("{q}\n{a}\n"),
        listed("Q. {q}\nA. {a}\n"),
        "Question,Answer\n" + listed("{q} A) Oslo B) {a} C) Bern,B\n"),
        listed('{{"key": "a", "question": "{q}", "options": ["Oslo", "{a}"], "answer": "{a}"}}'),
        listed('{{"question": "{q}", "a": "Oslo", "c": "{a}", "d": "Bern", "answer": "c"}}'),
        listed('{{"q": "{q}", "options": {{"A": "Oslo", "C": "{a}", "D": "x"}}, "answer": "C"}}'),
        listed(
            '{{"q": "{q}", "answer": "b",'
            ' "options": [{{"id": "b", "text": "{a}"}}, {{"id": "a", "text": "Oslo"}}]}}'
        ),
        listed("{n}. {q}\n{a}\n\n"),
        listed("Q{n}. {q}\nA{n}. {a}\n"),
        listed("{n}) {q} ({a})\n"),
        listed("{q} Ans. {a} (accept any spelling)\n"),
        listed("{q}: {a}\n"),
        listed("{n}.\xa0{q}\nRéponse\u202f: {a}\n"),
        listed("Q: {q} A: {a}\n"),
        listed("{q},{a};"),
        listed("{q}\t{a};"),
        "Red Lion Quiz - March\n\nRound 1 - Mixed\n" + listed("{n}. {q} - {a}\n"),
        listed("{n}. {q}\n") + "\nAnswers\n" + listed("{n}. {a}\n"),
        listed("Q: {q}\nA: Oslo\nB: {a}\nC: Bern\nAnswer: B\n"),
        listed("{q}\nA) Oslo\nB) {a}\nLösung: B\nExplanation: it is.\n"),
        listed("{q}\nA. Oslo  B. Bern  C. {a}\nAnswer: C\n"),
        listed("{q} a) Oslo b) {a} c) Bern\nAnswer: b\n"),
        listed("Round {n}\n\n{q}\nA. {a}\nB. Oslo\nANSWER: A\n\n"),
        listed("{q} {{\n~F=ma#No\n={a}#Yes, as 1+1=2\n}}\n\n"),
        "Country,Capital\n" + listed("{q},{a}\n"),
        "Key,Question,A,B,C,Answer\n" + listed("{n},{q},Oslo,{a},Bern,B\n"),
        "Key,Question,A,B,C,Answer\n" + listed("{n}.0,{q},Oslo,{a},Bern,B\n"),
        "Question,A,B,Solution,Answer\n" + listed("{q},Oslo,{a},See page {n},B\n"),
        "Frage;A;B;Richtig\n" + listed("{q};Oslo;{a};Antwort B\n"),
        listed("QUESTION,Answer\nQuestion,answer\n{q},{a}\n"),
    ],
)
def test_each_way_gives_the_same_key(text):
    file = read(text)
    assert (key(file), file.problems) == (KEY, ())


@pytest.mark.parametrize(
    "text",
    [
        listed("{n},{q},{a},Oslo,Bern\n"),
        listed("{n}.,{q},{a},Oslo,Bern\n"),
        listed("2,{q},{a},Oslo,Bern\n"),
        "Question,Red,Blue,Green,Answer\n" + listed("{q},Oslo,{a},Bern,Blue\n"),
        "Question,A,B,C,Answer\n" + listed("{q},B) {a},A) Oslo,C) Bern,B\n"),
        "question,a,b,c,answer\n" + "Moons of Mars?,1,4,3,2\nMoons of Earth?,3,2,4,1\n" * 5,
        listed('{{"question": "{q}", "answer": "{a}", "correct": true}}'),
        listed("{q}\nName the largest ocean\n"),
    ],
)
def test_nothing_plays_where_the_key_may_be_something_else(text):
    with pytest.raises(QuestionError):
        load_playable(text.encode(), name="quiz.txt")


def test_a_number_that_ends_an_answer_is_no_place_in_a_column_of_text():
    rows = "Who?,Henry II,Henry I,Anne,1\nWhich?,Apollo 3,Apollo 1,Luna,1\n"
    assert key(read(f"question,a,b,c,correct\nPeru?,Lima,Rome,,Lima\n{rows}")) == [
        ("Peru?", "Lima")
    ]


def test_a_small_number_among_years_is_a_place():
    assert key(read("Moon landing?,1968,1969,1970,2\n")) == [("Moon landing?", "1969")]


def test_a_number_that_belongs_to_the_question_stays():
    dates = read("1969: who?\tArmstrong\n1492: who?\tColumbus\n1066: who?\tWilliam\n")
    assert dates.questions[0].text == "1969: who?"
    assert key(read("7 - 3 = 4\n5 + 5 = 10\n9 - 1 = 8\n"))[0] == ("7 - 3", "4")


def test_after_a_slip_in_a_list_of_answers_none_is_believed():
    asked = listed("{n}. {q}\n") + "4. Legs?\n5. Arms?\n"
    assert key(read(asked + "Answers\n" + listed("{n}. {a}\n") + "5. Two\n")) == KEY


@pytest.mark.parametrize("line", ["Bigger? Mars or Venus?", "Bigger? a) Mars b) Venus"])
def test_choices_are_no_answer(line):
    file = read(listed("{q} {a}\n") + line)
    assert (key(file), len(file.problems)) == (KEY, 1)


def test_words_with_a_dash_between():
    assert key(read("dog - Hund\ncat - Katze\nround - rund\n"))[2] == ("round", "rund")


def test_yes_and_no_in_other_languages_keep_to_themselves():
    file = read(listed("{q}\t{a}\n") + "Ist Eis kalt?\tJa\nLa mer est rouge ?\tNon\n")
    assert [each.answers for each in file.questions[3:]] == [("Ja", "Nein"), ("Oui", "Non")]


def test_a_longer_form_of_the_right_answer_is_not_offered_as_wrong():
    file = read("Emma?\tAusten\nPersuasion?\tJane Austen\nFaust?\tGoethe\n")
    assert [len(each.answers) for each in file.questions] == [2, 2, 3]


def test_a_heading_over_numbers_is_no_question():
    assert key(read("Element\tProtons\nHelium\t2\nIron\t26\n")) == [("Helium", "2"), ("Iron", "26")]


def test_rows_under_a_header_in_another_order_are_not_read_by_the_first():
    file = read("Question,A,B,Correct\nOne?,x,y,a\nQuestion,Correct,A,B\nVitamin?,b,C,A\n")
    assert key(file) == [("One?", "x")]
    assert "row 3 heads the columns differently" in file.problems[0].message


def test_two_key_columns_must_agree():
    file = read("Question,A,B,Correct,Answer\nOne?,x,y,B,y\nTwo?,x,y,B,x\n")
    assert (key(file), len(file.problems)) == ([("One?", "y")], 1)
    with pytest.raises(QuestionError, match='both "Correct" and "Answer"'):
        read("Question,Answer,Correct\nPeru?,Quito,FALSE\nPeru?,Lima,TRUE\n")


@pytest.mark.parametrize("line", ["Cat or dog, which barks?", "Bon Jovi sang?", "Con Air starred?"])
def test_a_word_is_not_taken_for_a_capital_key(line):
    file = read(f"AWhich is red?:Blood:Sky\nBat 100 C, water?:Melts:Boils\n{line}:x:y:z\n")
    assert ([each.correct for each in file.questions], len(file.problems)) == ([0, 1], 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "cp850", "mac-roman"])
@pytest.mark.parametrize(
    "row",
    [
        "Größte Stadt?;Köln;Bonn",
        "Qui a écrit Le Misanthrope ?;Molière;Zola",
        "¿Cuál es la capital de Colombia?;Bogotá;Lima",
    ],
)
def test_one_row_in_each_encoding(row, encoding):
    file = read(f"{row};;a".encode(encoding), "quiz.csv")
    assert key(file) == [tuple(row.split(";")[:2])]
    assert bool(file.noted(Level.WARNING)) == (encoding in ("cp850", "mac-roman"))


@pytest.mark.parametrize("form", ["a{}?:Ja:Nein\n", "{}?;Ja;Nein;;a\n"])
def test_mixed_encodings_are_named_to_the_player(form):
    data = form.format("Liegt Köln am Rhein").encode() + form.format("Ist es süß").encode("cp1252")
    (line,) = problem_lines([read(data)])
    assert "--encoding" in line
    assert not load(data, encoding="cp1252")[0].notes
