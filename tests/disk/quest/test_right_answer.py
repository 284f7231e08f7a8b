"""Sheets whose true key is known: each row is read rightly or refused, and never wrongly."""

import csv
import io
import random
from pathlib import Path

import pytest

from disk.quest import QuestionError, load

CASES = Path(__file__).parent / "cases"
POOLS = {
    "words": ["Paris", "Rome", "Bern", "Oslo", "Lima", "Kyiv", "Cairo"],
    "small": list("1234567"),
    "from zero": list("012345"),
    "large": ["12", "54", "56", "100", "1969", "2.5"],
    "spelled": ["One", "Two", "Three", "Four", "Five"],
    "units": ["1 leg", "2 legs", "3 legs", "4 legs", "6 legs"],
    "letters": list("ABCDEK"),
    "vitamins": [f"Vitamin {letter}" for letter in "ABCDE"],
}
DIGITS = dict(zip(POOLS["spelled"] + POOLS["units"], "1234512346", strict=True))
KEYS = {
    "letter": lambda answers, at: "abcd"[at],
    "capital": lambda answers, at: "ABCD"[at],
    "number": lambda answers, at: str(at + 1),
    "index": lambda answers, at: str(at),
    "text": lambda answers, at: answers[at],
    "digits": lambda answers, at: DIGITS.get(answers[at], answers[at]),
    "beside": lambda answers, at: answers[at],
}
STYLES = [[each] for each in KEYS] + [["letter", "text"], ["number", "text"], ["letter", "number"]]


def sheet(rng, styles, kinds, count):
    """The text of a sheet, and each question's right answer."""
    width, key_first, has_header = rng.choice([3, 3, 4]), rng.random() < 0.4, rng.random() < 0.7
    # What no reader could know is left out: each style of a mixed column shows on a row of
    # words, a column that counts from 0 has a 0, and a key that follows its answers is among them.
    plain_rows = len(styles) if len(styles) > 1 or styles == ["index"] else 0
    heading = rng.choice(["Answer", "Correct answer", "Correct"])
    key_first = key_first or (styles == ["beside"] and heading == "Correct")
    rows, truth = [], {}
    for number in range(count + plain_rows):
        is_plain = number < plain_rows
        style = styles[number] if is_plain else rng.choice(styles)
        answers = rng.sample(POOLS["words" if is_plain else rng.choice(kinds)], width)
        at = 0 if is_plain else rng.randrange(width)
        question, key = f"Which one is number {number}?", KEYS[style](answers, at)
        truth[question] = answers.pop(at) if style == "beside" else answers[at]
        rows.append([question, key, *answers] if key_first else [question, *answers, key])
    rng.shuffle(rows)
    options = [f"Option {n}" for n in range(1, len(rows[0]) - 1)]
    header = ["Question", heading, *options] if key_first else ["Question", *options, heading]
    text = io.StringIO()
    csv.writer(text).writerows([header] * has_header + rows)
    return text.getvalue(), truth


def read(text, **options):
    """Each question that plays with its right answer, and the messages about the rest."""
    try:
        (file,) = load(text.encode(), name="quiz.csv", **options)
    except QuestionError as error:
        return {}, [str(error)]
    played = {each.text: each.answers[each.correct] for each in file.questions}
    return played, [each.message for each in file.problems]


@pytest.mark.slow
@pytest.mark.parametrize("styles", STYLES, ids="+".join)
def test_right_or_refused_and_never_wrong(styles):
    for seed in range(120):
        rng = random.Random(seed)
        kinds = rng.sample(sorted(POOLS), rng.choice([1, 1, 2, 4]))
        text, truth = sheet(rng, styles, kinds, rng.choice([1, 2, 3, 5, 12]))
        played, messages = read(text)
        assert played.items() <= truth.items(), text
        assert len(played) == len(truth) or messages


@pytest.mark.parametrize("style", ["letter", "capital", "number", "text"])
def test_an_ordinary_sheet_plays_whole(style):
    for seed in range(20):
        text, truth = sheet(random.Random(seed), [style], [*["words"] * 8, *POOLS], 30)
        assert read(text) == (truth, []), text


@pytest.mark.parametrize(
    ("name", "way_out", "right"),
    [
        ("answer-beside-options.csv", "--correct text", ["2", "1"]),
        ("answer-beside-options-mixed.csv", "--correct text", ["Paris", "2", "1"]),
        ("numbers-no-header.csv", "--correct text", ["2", "1"]),
    ],
)
def test_a_key_that_may_be_the_answer_itself_names_the_way_out(name, way_out, right):
    text = (CASES / name).read_text(encoding="utf-8")
    played, messages = read(text)
    assert not played
    assert all(way_out in message for message in messages)
    assert list(read(text, correct="text")[0].values()) == right


@pytest.mark.parametrize(("heading", "right"), [("correct number", "3"), ("correct text", "2")])
def test_the_way_out_by_a_heading(heading, right):
    assert read(f"question,a,b,c,{heading}\nWhich?,2,3,4,2") == ({"Which?": right}, [])


def test_a_number_in_a_column_of_text_is_no_place():
    played, _ = read((CASES / "text-column-with-a-number.csv").read_text(encoding="utf-8"))
    assert list(played.values()) == ["Paris", "Rome", "two", "Two"]


def test_answers_kept_beside_the_wrong_ones_play():
    text = "Question,Answer,Option 1,Option 2\nFrance?,Paris,Rome,Bern\nPeru?,Lima,Quito,Oslo\n"
    assert list(read(text + "1+1?,2,3,4")[0].values()) == ["Paris", "Lima", "2"]


def test_a_misspelt_key_is_not_one_more_answer():
    text = "Question,Answer,A,B\nFrance?,Pariss,Paris,Bern\nPeru?,Limma,Lima,Oslo\n"
    assert read(text)[0] == read(text, correct="text")[0] == {}


def test_a_column_of_points_is_not_the_key_of_a_sheet_with_no_header():
    rows = [f"Sum {n}?,{n + 10},{n + 20},{n + 30},{n % 3 + 1},2" for n in range(12)]
    assert read("\n".join([*rows, "Slip?,10,20,30,9,2"]))[0] == {}


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Bat 100 C, water does what?:Melts:Boils", "at 100 C, water does what?"),
        ("BpH 7 is what?:Acid:Neutral", "pH 7 is what?"),
        ("Can fish swim?:Yes:No:Some", None),
        ("Bats are blind.:True:False", None),
    ],
)
def test_a_small_letter_after_a_capital_key(line, text):
    (file,) = load(f"BWhich one?:This:That\n{line}\nAWhat else?:This:That\n".encode())
    assert [each.text for each in file.questions[1:-1]] == ([text] if text else [])
