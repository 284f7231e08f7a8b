"""Table to table loses nothing. The `csv` and `json` modules judge what was written."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from disk.quest import formats, load
from tests.support import sheets_in

TABLES = ("csv", "tsv", "json", "xlsx")
WORDS = [
    *("plum", "Łódź", "İzmir", "Győr", "Париж", "Σίγμα", "東京", "서울", "ไทย", "दिल्ली", "שלום"),
    *("می\u200cخواهم", "👩\u200d🔬", "πr²", "{1,2}", "∅", "e\u0301", "a\xa0b", "“so”", "«x»"),
    *("1/2", "007", "1", "2", "0", "b", "C", "3.0", "1E5", "12:30", "TRUE", "=1+1", "-2", "@a"),
    *("'", '"', ",", ";", "|", "a\tb", "a\nb", "a  b", "<br>", "&amp;", "%20", "_x000D_", "#1"),
    *("question", "answer", "correct", "Round 2", "---", "a) x", "\\", "?", "{=a~b}"),
]
HEADINGS = ["my notes", "źródło", "出典", "points", "answer", "d", "text", "Category", "type"]

texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
optional = st.just("") | texts


@st.composite
def sheets(draw):
    """A header and rows, of which some have problems."""
    others = draw(st.lists(st.sampled_from(HEADINGS), max_size=3, unique=True))
    rows = [["question", *"abcdefg", "correct letter", "category", "explanation", *others]]
    for _ in range(draw(st.integers(1, 4))):
        answers = draw(st.lists(texts, min_size=2, max_size=7))
        key = draw(st.sampled_from(["a", "a", "b", "a, c", "g", "", "z9", "4"]))
        further = [draw(optional) for _ in range(2 + len(others))]
        key = key if key != "g" or len(answers) == 7 else "a"
        rows.append([f"{draw(texts)}?", *(answers + [""] * 7)[:7], key, *further])
    return rows


def as_csv(rows):
    text = io.StringIO()
    guarded = (
        [
            f"'{c}" if c.lstrip("' ")[:1] in tuple("=-@") or c.lstrip("'")[:1] == " " else c
            for c in row
        ]
        for row in rows
    )
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")


def contents(rows):
    """Each row's cells by heading."""
    return [
        {title: cell for title, cell in zip(rows[0], row, strict=True) if cell} for row in rows[1:]
    ]


@pytest.mark.slow
@settings(max_examples=60)
@given(sheets(), st.permutations(TABLES))
def test_every_cell_survives_every_table_format(rows, forms):
    files = first = load(as_csv(rows), name="quiz.csv")
    for form in forms:
        files = load(formats.write(files, form), name=f"quiz.{form}")
    text = formats.write(files, "csv").decode("utf-8-sig")
    written = list(csv.reader(io.StringIO(text, newline="")))
    expected = list(csv.reader(io.StringIO(as_csv(rows).decode("utf-8-sig"), newline="")))
    assert contents(written) == contents(expected)
    assert files[0].questions == first[0].questions


OWN_LAYOUTS = [
    """Klasa 5b,,,,,
nr,question,correct,wrong 1,wrong 2,źródło
# ask Ola,,,,,
1,Stolica Peru?,Lima,Quito,La Paz,atlas
Round 2,,,,,
2,Fish swim.,TRUE,,,
3,Mars or Venus?,Mars,,,
# the end,,,,,""",
    """note,Answer,Option 1,Option 2,Option 3,Prompt
x,Αθήνα,Πάτρα,,Αθήνα,Πρωτεύουσα;
,no such,one,two,,Broken?
,two,one,two,three,Sound?""",
]


def cells_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("table", OWN_LAYOUTS, ids=["wrong columns", "key first"])
def test_a_table_keeps_its_author_s_layout(table):
    files = load(table.encode())
    for form in ("xlsx", "tsv"):
        files = load(formats.write(files, form))
    assert cells_of(formats.write(files, "csv")) == cells_of(table.encode())


def test_json_keeps_titles_and_adds_no_answer():
    (file,) = load(formats.write(load(OWN_LAYOUTS[0].encode()), "json"))
    peru, fish, mars = file.rows
    assert (fish.answers, mars.answers) == (("TRUE",), ("Mars",))
    remarks = [dict(each.cells)["remarks"] for each in (peru, fish, mars)]
    assert remarks == ["Klasa 5b\n# ask Ola", "Round 2", "# the end"]
    assert file.questions == load(OWN_LAYOUTS[0].encode())[0].questions


def test_what_options_settled_or_chose_is_written_so_that_it_needs_none():
    table = b"question,a,b,c,correct,category\n1 + 1?,1,2,3,1,Sums\nPet?,Cat,Cod,Yak,1,Zoo"
    for options in ({"correct": "index"}, {"correct": "number", "category": "zoo"}):
        files = load(table, **options)
        assert load(formats.write(files, "csv"))[0].questions == files[0].questions


@pytest.mark.parametrize("form", TABLES)
def test_borrowed_answers_are_not_written_as_the_author_s(form):
    (file,) = load(b"Peru?\tLima\nNorway?\tOslo\nItaly?\tRome\n")
    (back,) = load(formats.write([file], form))
    assert [row.answers for row in back.rows] == [("Lima",), ("Oslo",), ("Rome",)]
    assert back.questions == file.questions


@pytest.mark.parametrize("form", TABLES)
@pytest.mark.parametrize("row", ["1 + 1?,2,3,4,2", "Scurvy?,C,D,A,A", "Big, or red?,x,y,z,a"])
def test_a_row_in_doubt_stays_in_doubt_with_its_cells(row, form):
    (back,) = load(formats.write(load(f"question,a,b,c,correct\n{row}".encode()), form))
    (kept,) = back.rows
    assert not back.questions
    cells = [kept.text, *kept.answers, kept.key_cell, *(cell for _, cell in kept.cells)]
    assert [*filter(None, cells)] == [each.strip() for each in row.split(",")]


def test_a_workbook_s_cells_are_text():
    data = formats.write(load(b"question,a,b,c,correct letter\nHalf?,1/2,007,'=1+1,a"), "xlsx")
    (cells,) = sheets_in(data).values()
    assert cells[1] == ["Half?", "1/2", "007", "=1+1", "a"]


def test_what_else_json_says_of_its_answers_is_kept():
    answers = [{"text": "Plum", "correct": True, "why": "Sweet"}, {"text": "Leek", "why": "No"}]
    files = load(json.dumps([{"question": "Fruit?", "answers": answers, "id": 7}]).encode())
    (row,) = csv.DictReader(io.StringIO(formats.write(files, "csv").decode()))
    assert (row["correct letter"], row["id"], row["answers why"]) == ("a", "7", "Sweet | No")
