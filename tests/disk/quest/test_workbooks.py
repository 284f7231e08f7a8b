"""Workbooks. The `values` and `kahoot` files were written by openpyxl, xlwt and odfpy.

LibreOffice saved the `shown` files, all from one workbook.
"""

import csv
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
    year, day, time, *others = (each.answers for each in main.questions)
    assert day[0] == ("20 July 1969" if ending == "ods" else "1969-07-20")
    assert [year, time[2], *others] == [
        ("1968", "1969", "1970"),
        "9:05:30",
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "part", "old", "new", "limit"),
    [
        ("kahoot.xlsx", "xl/styles.xml", b"<fonts", 64 << 20, "64 MB"),
        ("kahoot.xlsx", "xl/worksheets/sheet1.xml", b"<sheetData>", 64 << 20, "64 MB"),
        (
            "values.ods",
            "content.xml",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999999999">',
            "100,000 questions",
        ),
    ],
    ids=["bytes", "a sheet's bytes", "a repeated row"],
)
def test_a_workbook_that_is_too_large_is_refused(name, part, old, new, limit):
    with pytest.raises(LimitError, match=limit):
        load(edited(name, part, old, b" " * new if isinstance(new, int) else new))


@pytest.mark.parametrize("name", ["values.xlsx", "values.ods", "values.xls"])
def test_a_workbook_that_was_cut_off_gets_one_message(name):
    data = (CASES / name).read_bytes()
    with pytest.raises(DiskError, match=f"^{name}: .*damaged"):
        load(data[: len(data) // 2], name=name)


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_cells_read_as_libreoffice_shows_them(ending):
    with (CASES / "shown.csv").open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream)
    expected = {row[0]: row[1].split() for row in rows}
    # Its CSV has hidden rows and errors, and no raised or lowered digits.
    del expected["Which is hidden?"], expected["Which fails?"]
    expected |= {"Which is a hundred?": ["10²"], "Which is water?": ["H₂O"]}
    (file,) = load(CASES / f"shown.{ending}")
    assert {each.text: each.answers[0].split() for each in file.questions} == expected
    assert [each.kind.name for each in file.notes] == ["error-cell", "hidden-sheet", "hidden-rows"]


def test_a_formula_that_was_never_worked_out_is_a_problem():
    (file,) = load(edited("shown.xlsx", "xl/worksheets/sheet2.xml", b"</f><v>5</v>", b"</f>"))
    assert '"=2+3"' in file.problems[0].message


@pytest.mark.slow
def test_formatted_empty_rows_count_for_nothing():
    empty = b"<row>" + b'<c s="1"/>' * 100 + b"</row>"
    last = b'<row r="99999"><c t="inlineStr"><is><t>Last?</t></is></c></row></sheetData>'
    data = edited("shown.xlsx", "xl/worksheets/sheet2.xml", b"</sheetData>", empty * 70_000 + last)
    (file,) = load(data)
    assert (len(file.questions), file.problems[-1].record) == (56, 99_999)


def test_a_workbook_may_declare_no_entities():
    own = b'<!DOCTYPE sst [<!ENTITY a "b">]><sst'
    with pytest.raises(DiskError, match="damaged"):
        load(edited("shown.xlsx", "xl/sharedStrings.xml", b"<sst", own))
