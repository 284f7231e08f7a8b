"""What the question page downloads, beside the sheet that was dropped on it."""

import csv
import json

import pytest

from disk.quest import load
from retrodice.hosts.site.browser.questions import Page
from tests.retrodice.hosts.site.playing import cells

NUMBERED = """\
Year 7 science,,,,,,
,,,,,,
No,Question,Option 1,Option 2,Option 3,Answer,Marks
1,Capital of France?,Paris,Lyon,Nice,Paris,2
Round 2,,,,,,
2,Capital of Peru?,Quito,,Lima,Lima,007
3,Capital of Mali?,Gao,Bamako,Mopti,Timbuktu,1
# ask Ms Öz,,,,,,
"""
APART = "Question,Right answer,Wrong 1,Wrong 2\nSky?,Blue,Red,Green\nSnow?,,Red,Blue\n"
FROM_0 = "question,A,B,C,correct\nSky?,Blue,Red,Grey,0\nSnow?,Red,White,Blue,1\n"
CAPITALS = "Fråga,A,B,Svar\nSky?,Blue,Red,A\nSnow?,Red,White,B\nSun?,Red,Gold,E\n"
PAIRS = "Term,Definition\nchien,dog\nchat,cat\nvache,cow\nâne,\n"
HEADLESS = "Sky?,Blue,Red,Grey,1\nSnow?,Red,White,Blue,2\nSun?,Red,Blue,Gold,3\n"
UNCLEAR = "Red,Name the colour of grass,Green,Blue\nCat,Name an animal that barks,Dog,Cow\n"
ROLES = {"columns": ["wrong", "question", "correct", "wrong"], "correct": None}


class Dropped:
    def __init__(self, path, text, **reading):
        path.write_text(text, "utf-8")
        read = json.loads(json.dumps(Page().read(str(path), reading)))
        self.rows, self.sheet = read["rows"], {"rows": read["sheet"], "reading": reading}

    def saved(self, form="csv"):
        return Page().table("quiz", self.rows, form, self.sheet)

    def lines(self):
        return self.saved()["bytes"].decode("utf-8-sig").splitlines()


@pytest.fixture
def drop(tmp_path):
    return lambda text, name="quiz.csv", **reading: Dropped(tmp_path / name, text, **reading)


@pytest.mark.parametrize("text", [NUMBERED, APART, FROM_0, CAPITALS, PAIRS, HEADLESS, UNCLEAR])
def test_a_sheet_comes_back_cell_for_cell(drop, text):
    page = drop(text, **ROLES if text is UNCLEAR else {})
    assert page.lines() == text.splitlines()
    assert cells(page.saved("xlsx")["bytes"]) == list(csv.reader(text.splitlines()))


def test_only_what_was_edited_changes_and_new_columns_follow_the_authors(drop):
    page = drop(NUMBERED)
    france, _, mali = page.rows
    france |= {"answers": ["Paris!", "Lyon", "Nice", "Metz"], "explanation": "Since 987."}
    mali |= {"right": [1], "key_cell": "", "problem": ""}
    page.rows = [
        france,
        mali,
        mali | {"text": "And now?", "record": None, "cells": [], "category": ""},
    ]
    assert page.lines() == [
        "Year 7 science,,,,,,,,",
        ",,,,,,,,",
        "No,Question,Option 1,Option 2,Option 3,Option 4,Answer,Marks,explanation",
        "1,Capital of France?,Paris!,Lyon,Nice,Metz,Paris!,2,Since 987.",
        "Round 2,,,,,,,,",
        "3,Capital of Mali?,Gao,Bamako,Mopti,,Bamako,1,",
        ",And now?,Gao,Bamako,Mopti,,Bamako,,",
        "# ask Ms Öz,,,,,,,,",
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (FROM_0, "Snow?,Red,White,Blue,0"),
        (CAPITALS, "Snow?,Red,White,A"),
        (HEADLESS, "Snow?,Red,White,Blue,1"),
        (APART, "Snow?,Red,,Blue"),
    ],
)
def test_a_new_key_is_written_as_the_sheets_others_are(drop, text, line):
    page = drop(text)
    page.rows[1] |= {"right": [0], "problem": ""}
    assert line in page.lines()


def test_columns_that_would_give_another_answer_give_way_to_ours(drop):
    page = drop(FROM_0)
    del page.rows[0]  # with the only 0, which showed how the keys count
    assert not page.saved()["is_own"]
    ((snow,),) = (file.questions for file in load(page.saved()["bytes"]))
    assert snow.answers[snow.correct] == "White"


def test_a_record_that_is_only_too_long_for_a_disk_is_not_red(drop):
    long = "x" * 41
    page = drop(f"aSky?:Blue:Red\nbWhich is long?:No:{long}\ncWhich?:1:2:3:4\n", "quiz.txt")
    verdicts = Page().judge("quiz", page.rows)
    assert "problems" not in verdicts["1"]
    assert "left out" in verdicts["1"]["disk"][0]
    assert page.rows[2]["answers"] == ["1", "2", "3", "4"]
    assert verdicts["2"]["problems"] == ['tick the right answer, which was given as "c"']
