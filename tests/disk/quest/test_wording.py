"""Questions as written on the screen, and with stand-ins on a disk."""

import csv
import gzip
import html
import io
import json
from pathlib import Path

import pytest

from disk.quest import Level, Question, load
from disk.quest.characters import STORED
from disk.quest.records.layout import cut_words
from tests.support import samples

CASES = Path(__file__).parent / "cases"


def read(text, *answers, key="a", **options):
    table = io.StringIO()
    answers = answers or ("Yes", "No")
    header = ["question", *"abcde"[: len(answers)], "correct letter"]
    csv.writer(table).writerows([header, [text, *answers, key]])
    (file,) = load(table.getvalue().encode(), name="quiz.csv", **options)
    return file


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Is noon 12:00?", "Is noon 12.00?"),
        ("Star Wars: A New Hope", "Star Wars - A New Hope"),
        ("The capital is:", "The capital is..."),
        ("Choisissez : un", "Choisissez - un"),
        ("Is 16:10 wider than 4:3?", "Is 16 to 10 wider than 4 to 3?"),
        ("Re:Zero", "Re-Zero"),
        ("Is :) happy?", "Is (colon)) happy?"),
        ("100°C, 1° or N°5?", "100 degrees C, 1 degree or No.5?"),
        ("Wie viel sind 90 °C?", "Wie viel sind 90 Grad C?"),
        ("€5 or 5€?", "EUR 5 or 5 EUR?"),
        ("Ärger, ÖL, Tür, Maß", "Aerger, OEL, Tuer, Mass"),
        ("¿Un pingüino añil?", "Un pinguino anil?"),
    ],
)
def test_a_table_plays_as_written_and_a_disk_gets_listed_stand_ins(typed, stored):
    played, built = read(typed), read(typed, for_disk=True)
    assert (played.questions[0].text, played.notes) == (typed, ())
    assert built.questions[0].text == stored
    assert built.noted(Level.CHANGE)


@pytest.mark.parametrize(
    ("typed", "shown"), [("Москва", "Moskva"), ("2π", "2 pi"), ("Łódź", "Lodz"), ("🍕", "(pizza)")]
)
def test_only_a_disk_spells_out_what_it_lacks(typed, shown):
    assert read(typed).questions[0].text == typed
    assert read(typed, for_disk=True).questions[0].text == shown


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (("Which Greek letter is sigma?", "Σ", "Δ", "Ω"), "is in the question"),
        (("Which sign means the euro?", "€", "$", "£"), "is in the question"),
        (("Which suit is hearts?", "♥", "♠"), "is in the question"),
        (("日本の首都は?", "東京", "京都"), "cannot hold"),
        (("Which set is A ∩ B?", "∅", "{1}"), "cannot hold"),
        (("What is 101₂?", "5", "6"), "cannot hold"),
        *(
            ((f"What is {sum_}?", "3", "8"), "cannot hold")
            for sum_ in ("12 : 4", "(1+x) : 2", "log₂8", "6÷½", "½²", "x̄", "0.3̇", "x × y", "a×b")
        ),
    ],
)
def test_a_stand_in_that_gives_the_answer_away_or_changes_the_sense_is_a_problem(question, cause):
    assert read(*question).questions
    (problem,) = read(*question, for_disk=True).problems
    assert cause in problem.message


def test_every_western_letter_has_a_stand_in():
    for character in "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÆÇÐÑØÞŸŒ¿¡°€":
        assert read(f"a{character}b", for_disk=True).questions, character


def test_a_stand_in_gives_way_before_an_answer_is_too_long():
    answer = f"{'x' * 19}: {'y' * 19}"
    assert read("?", answer, "No", for_disk=True).questions[0].answers[0] == answer.replace(
        ":", ","
    )


def test_stand_ins_that_make_two_answers_alike_are_a_problem():
    assert read("Père?", "père", "pére").questions
    assert "would both be" in read("Père?", "père", "pére", for_disk=True).problems[0].message
    assert "would both be" in load("aQ?:père:pére".encode(), for_disk=True)[0].problems[0].message
    assert read("Père?", "père", "pére", "x", "y", for_disk=True).questions


@pytest.mark.parametrize("for_disk", [False, True])
def test_german(for_disk):
    (file,) = load(CASES / "german.csv", for_disk=for_disk)
    assert [len(set(each.answers)) for each in file.questions] == [3, 3, 3, 3, 2, 3, 3]


def test_keys_are_those_of_release_1_0():
    assert (
        read("¿Größe ___ Æ?", "Café", "Köln").questions[0].key
        == Question("Grosse --- Ae?", ("Cafe", "Koln"), 0).key
    )


def test_labelled_answers_are_cut_and_labelled_anew():
    (file,) = load(CASES / "four-labelled.csv", for_disk=True)
    assert file.questions[0] == Question("Capital of Italy?", ("A) Paris", "B) Bern", "C) Rome"), 2)
    assert file.questions[1].answers == ("A. A. Milne", "B. Potter", "C. S. Lewis")


def test_labelled_answers_are_not_shuffled():
    (file,) = load(b"question,correct,wrong,wrong\nQ?,C) Rome,A) Oslo,B) Bern")
    assert file.questions == (Question("Q?", ("A) Oslo", "B) Bern", "C) Rome"), 2),)


@pytest.mark.parametrize(
    ("answers", "key", "kept"),
    [
        (("Cat", "Emu", "Owl", "B and C"), "d", ("Emu", "Owl", "A and B")),
        (("A) Cat", "B) Emu", "C) Owl", "D) b & c"), "d", ("A) Emu", "B) Owl", "C) a & b")),
        (("Cat", "Both A and D", "Owl", "Cod"), "c", ("Cat", "Owl", "Cod")),
        (("A and C", "B and D", "D and E", "K"), "c", ("A and C", "B and D", "D and E")),
        (("Cat", "Emu", "Owl", "Both B and C lay eggs"), "d", None),
        (("Cat", "Emu", "Owl", "A, B and C"), "d", None),
        (("", "Emu", "Owl", "B and C"), "d", None),
    ],
)
def test_an_answer_never_points_at_the_wrong_ones(answers, key, kept):
    file = read("Which?", *answers, key=key, for_disk=True)
    assert [each.answers for each in file.questions] == ([kept] if kept else [])
    assert bool(file.problems) != bool(kept)


def test_a_question_that_only_padding_makes_too_long_is_saved():
    text = " ".join(["twenty-one-characters"] * 4)
    (question,) = read(text, "x", "y", "z", for_disk=True).questions
    assert question.text.split() == text.split()
    assert (len(question.lines), len(cut_words(question.text))) == (6, 1)


def test_french_quotes_lose_their_spaces():
    assert (
        read("Qui a écrit «\xa0Nana\xa0» ?", for_disk=True).questions[0].text
        == 'Qui a ecrit "Nana" ?'
    )
    assert (
        read("Ist »Faust« oder »Momo« alt?", for_disk=True).questions[0].text
        == 'Ist "Faust" oder "Momo" alt?'
    )


@pytest.mark.parametrize(("for_disk", "share"), [(False, 0.995), (True, 0.95)])
def test_the_open_trivia_database(for_disk, share):
    path = samples("trivia") / "opentdb.json.gz"
    results = json.loads(gzip.decompress(path.read_bytes()))["results"]
    (file,) = load(path, for_disk=for_disk)
    assert len(file.questions) >= share * len(results)
    for question in file.questions:
        source = results[question.record - 1]
        right = html.unescape(source["correct_answer"]).strip()
        if not for_disk:
            assert question.answers[question.correct] == right
            assert len(question.answers) == 1 + len(source["incorrect_answers"])
        elif "  " not in right and STORED.issuperset(right) and ":" not in right:
            assert question.answers[question.correct] == right
