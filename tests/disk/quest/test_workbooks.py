"""Workbooks. The `values` and `kahoot` files were written by openpyxl, xlwt and odfpy."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest

from disk import DiskError, LimitError
from disk.quest import load

CASES = Path(__file__).parent / "cases"


def right(file):
    return [each.answers[each.correct] for each in file.questions]


def edited(name, part, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(CASES / name) as book, zipfile.ZipFile(stream, "w", 8) as copy:
        assert old in book.read(part)
        for each in book.namelist():
            copy.writestr(each, book.read(each).replace(old, new, int(each == part)))
    return stream.getvalue()


def zipped(data):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("night/quiz.xlsx", data)
    return stream.getvalue()


@pytest.mark.parametrize("wrap", [bytes, gzip.compress, zipped])
@pytest.mark.parametrize("name", ["sheet.xlsx", "sheet.ods"])
def test_a_workbook_is_told_by_its_content(name, wrap):
    (file,) = load(wrap((CASES / name).read_bytes()), name="quiz.xlsx")
    assert (file.name, right(file), file.problems) == ("quiz.xlsx", ["Paris", "Goethe"], ())


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_each_sheet_with_questions_is_a_file_and_values_read_as_written(ending):
    main, food = load(CASES / f"values.{ending}")
    assert (main.name, food.name, tuple(each.record for each in main.questions)) == (
        "Q & A",
        "Food",
        (4, 5, 6, 7, 8, 9),
    )
    assert [each.answers for each in main.questions] == [
        ("1968", "1969", "1970"),
        ("20 July 1969", "4 July 1969", "2 January 1969"),
        ("12:00", "0:30", "9:05:30"),
        ("True", "False"),
        ("50%", "71%", "7%"),
        ("0.3", "0.0000001", "12000000000"),
    ]
    assert [each.correct for each in main.questions] == [1, 0, 0, 0, 1, 0]
    assert "Scores has no questions" in main.notes[-1].message


def test_kahoots_template():
    (file,) = load(CASES / "kahoot.xlsx")
    assert (right(file), file.problems) == (["3", "Plum", "Owl", "True"], ())
    birds = file.questions[2]
    assert [birds.answers[at] for at in birds.also_correct] == ["Emu"]


def test_a_sheet_that_cannot_be_understood_hides_no_other():
    data = edited("values.ods", "content.xml", b">Correct<", b">Points<")
    main, food = load(data, name="quiz.ods")
    assert "which column gives the right answer" in main.problems[0].message
    assert right(food) == ["Plum"]


@pytest.mark.parametrize(
    ("name", "part", "old", "new", "limit"),
    [
        ("kahoot.xlsx", "xl/styles.xml", b"<fonts", 64 << 20, "64 MB"),
        ("kahoot.xlsx", "xl/worksheets/sheet1.xml", b'r="A108"', b'r="XFD999999"', "cells"),
        (
            "values.ods",
            "content.xml",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999999999">',
            "cells",
        ),
    ],
    ids=["bytes", "a far cell", "a repeated row"],
)
def test_a_workbook_that_is_too_large_is_refused(name, part, old, new, limit):
    with pytest.raises(LimitError, match=limit):
        load(edited(name, part, old, b" " * new if isinstance(new, int) else new))


@pytest.mark.parametrize("name", ["values.xlsx", "values.ods", "values.xls"])
def test_a_workbook_that_was_cut_off_gets_one_message(name):
    data = (CASES / name).read_bytes()
    with pytest.raises(DiskError, match=f"^{name}: .*damaged"):
        load(data[: len(data) // 2], name=name)


@pytest.mark.parametrize("ending", ["xlsx", "xls"])
def test_a_cell_keeps_what_its_format_says(ending):
    (file,) = load(CASES / f"formats.{ending}")
    assert [each.answers for each in file.questions[:8]] == [
        ("50%", "25%", "100%"),
        ("$5", "2.50 €", "1,000"),
        ("007", "008", "009"),
        ("1/2", "1/3", "1 3/4"),
        ("3.14159265", "3.143", "2.5"),
        ("20 July 1969", "25 December", "July 1969"),
        ("12:00", "3:59", "15:30"),
        ("42 km", "100°C", "33%"),
    ]
