"""Missed questions are a file of their own, until each has been answered rightly."""

import pytest

from tests.retrodice.career.sitting import Sitting
from tests.support import retrodice

LONG = "Which of these rivers, none of which is the longest in its land, runs through Kraków? " * 2
QUIZ = f"""question,a,b,c,d,correct,category,explanation
"{LONG}",Odra,Wisła,Bug,San,b,Rivers,It goes on to Gdańsk.
Which llama is ours?,Lola,Lulu,Lara,Lily,d,Llamas,
Which llama is theirs?,Max,Moe,Mel,Mo,a,Llamas,
"""


@pytest.fixture
def missed(tmp_path):
    """The whole of each question that Zoë missed, in a quiz that has since gone."""
    quiz = tmp_path / "quiz.csv"
    quiz.write_text(QUIZ, "utf-8")
    sitting = Sitting("highrollers", disks=[quiz], order="file").keys("space 1 1 1")
    sitting.type("Zoë\n")
    shown = {}
    for right in (False, True, False):
        sitting.answer(right)
        if not right:
            shown[sitting.words.question] = sitting.words.answers, sitting.words.explanation
    quiz.unlink()
    return shown


def at_the_files(**options):
    sitting = Sitting("highrollers", **options).keys("space")
    return sitting.keys("2 1" if "Resume" in sitting.text() else "1")


def test_they_come_back_whole_until_answered_rightly(missed):
    sitting = at_the_files().keys("end")
    assert "ZOË MISSED" in sitting.text().upper()
    assert "2 questions" in sitting.text()
    sitting.keys("return 1 return")
    shown = {}
    for right in (True, False):
        last = sitting.answer(right)
        shown[sitting.words.question] = sitting.words.answers, sitting.words.explanation
    assert shown == missed

    sitting = at_the_files().keys("end")
    assert "1 question " in sitting.text()
    assert sitting.keys("return 1 return").answer() == last
    assert "missed" not in sitting.keys("escape 3").text()
    assert "missed" not in at_the_files().text()
    assert sitting.told == []


def test_a_resumed_match_goes_on_with_them(missed):
    first = at_the_files().keys("end return 1 return").answer()
    second = Sitting("highrollers").keys("space 1").answer()
    assert {first, second} == set(missed)


def test_another_person_does_not_clear_them(missed):
    sitting = at_the_files().keys("end return 1")
    sitting.type("Bob\n")
    sitting.answer()
    assert "2 questions" in at_the_files().keys("end").text()


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "held"), [("", False), ("end return 1 return", True)])
def test_a_recording_holds_them_only_if_it_asked_them(missed, tmp_path, keys, held):
    script, dump = tmp_path / "play.script", tmp_path / "last.txt"
    sitting = at_the_files(script=script).keys(keys)
    while keys and not sitting.words.racing:
        sitting.step()
    sitting.runner.recorder.save()
    assert ("Odra" in script.read_text()) == held
    retrodice("highrollers", "--headless", "--script", script, "--dump", dump)
    assert dump.read_text("utf-8") == sitting.dump()
