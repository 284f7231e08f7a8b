import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disk.quest import Question, QuestionFile, load
from disk.quest.formats import WRITERS
from disk.quest.formats import write as export
from disk.quest.question_file import distinct_names
from disk.quest.records.manual import to_seq
from tests.retrodice.quest.helpers import FRUIT, contents, quest, save, save_disk

FORMATS = {ending: form for form, (ending, _) in WRITERS.items()}
AWKWARD = (
    Question("=1+1 is what in a spreadsheet?", ("+2", "-2", "@SUM(A1)"), 1),
    Question("'=Quoted already?", ("'Tis", "''-", '="x"'), 0),
    Question("Which word is cut right in the very middle?", ("C", "B", "A"), 0),
    Question('      Centred.  And spaced, "so"; £5 ┌─┐', ("3", "2  2", "1"), 2),
    Question("#1 is &amp; %20?", ("True", "False"), 1),
    Question("question", ("a", "b", "c"), 0),
)
SHOUTED = (Question("WHO WROTE THIS, McDUFF?", ("YES", "NO"), 0), Question("1980s?", ("A", "B"), 1))


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("questions", [AWKWARD, SHOUTED], ids=["awkward", "shouted"])
def test_export_and_back_gives_the_same_bytes(questions, ending):
    save_disk("old.d64", (b"QUEST.PUB", to_seq(questions)))
    quest("export", "old.d64", f"pub{ending}")
    quest("build", "new.d64", f"pub{ending}")
    assert contents("new.d64") == {"QUEST.PUB": questions}


@pytest.mark.parametrize("out", ["all.csv", "all.tsv", "all.json", "all/"])
def test_several_files_keep_their_names(out):
    save_disk("old.d64", (b"QUEST.A.1", to_seq(AWKWARD)), (b"QUEST.B", to_seq(SHOUTED)))
    quest("export", "old.d64", out)
    quest("build", "new.d64", *(sorted(Path(out).iterdir()) if out.endswith("/") else [out]))
    assert contents("new.d64") == contents("old.d64")


def texts(longest):
    pieces = st.sampled_from([*"abcABQ012 ,;\"'=+-@#?.£┌", "question", "correct", "sep=", "  "])
    return st.lists(pieces, min_size=1, max_size=longest).map(
        lambda p: "".join(p)[:longest].rstrip()
    )


@st.composite
def questions(draw):
    answers = draw(st.lists(texts(40).map(str.strip).filter(bool), min_size=2, max_size=3))
    correct = draw(st.integers(0, len(answers) - 1))
    return Question(draw(texts(120).filter(bool)), tuple(answers), correct)


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "form"), FORMATS.items())
@given(st.lists(questions(), min_size=1, max_size=3).map(tuple))
def test_any_questions_come_back(ending, form, questions):
    (file,) = load(export([QuestionFile("QUEST.X", questions)], form), name=f"x{ending}")
    assert (file.questions, file.problems) == (questions, ())


def test_no_cell_is_a_formula():
    text = export([QuestionFile("=X", AWKWARD), QuestionFile("-Y", AWKWARD)], "csv").decode()
    rows = list(csv.reader(io.StringIO(text)))
    assert rows[1][:4] == ["'=1+1 is what in a spreadsheet?", "'+2", "'-2", "'@SUM(A1)"]
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_what_show_prints_can_be_built():
    save("shown.json", quest("show", "--json").stdout)
    quest("build", "q.d64", "shown.json")
    assert quest("show", "q.d64", "--json").stdout == quest("show", "--json").stdout


def test_standard_output():
    assert quest("export", save("pub.txt", FRUIT), "-").stdout == FRUIT
    document = json.loads(quest("export", "pub.txt", "-", "--format", "json").stdout)
    assert (document["format"], document["version"]) == ("retrodice-questions", 1)


def test_nothing_is_written_over_unasked_and_a_source_never():
    save("pub.txt", FRUIT)
    assert "--replace" in quest("export", "pub.txt", save("mine.csv", "mine"), status=1).stderr
    quest("export", "pub.txt", status=1)
    quest("export", "pub.txt", "pub.txt", "--replace", status=1)
    quest("export", save_disk("q.d64"), status=2)
    assert [Path(name).read_bytes() for name in ("pub.txt", "mine.csv")] == [
        FRUIT.encode(),
        b"mine",
    ]
    report = json.loads(quest("export", "pub.txt", "mine.csv", "--replace", "--json").stdout)
    assert report == {"written": [{"path": "mine.csv", "questions": 1}]}


def test_a_row_that_does_not_play_is_kept_in_a_table_and_skipped_in_text():
    save("q.txt", FRUIT + "oops")
    assert "record 2: kept, but does not play" in quest("export", "q.txt", "q.csv").stderr
    assert "oops" in Path("q.csv").read_text(encoding="utf-8")
    assert "record 2 is skipped" in quest("export", "q.txt", "out.txt").stderr


@pytest.mark.parametrize("name", ["edit.csv", "edit.json"])
def test_export_edit_and_rebuild_on_a_disk_of_one_file(name):
    text = "Which word is cut right in the very middle?"
    quest("build", "q.d64", save("pub.csv", f"{text},This,That,a"))
    quest("export", "q.d64", name)
    exported = Path(name).read_text(encoding="utf-8")
    assert text in exported
    assert "as typed" not in exported
    quest("build", "q.d64", save(name, exported.replace("That", "None")), "--replace")
    assert {file: held[0].answers for file, held in contents("q.d64").items()} == {
        "QUEST.PUB": ("This", "None")
    }


def test_a_row_added_to_an_export_joins_the_file_above():
    quest("build", "q.d64", save("pub.txt", FRUIT))
    table = quest("export", "q.d64", "-", "--format", "csv").stdout
    quest("build", "q.d64", save("edit.csv", table + "Bird?,Owl,Cod,Ant,a\n"), "--replace")
    assert {name: len(held) for name, held in contents("q.d64").items()} == {"QUEST.PUB": 2}


@pytest.mark.parametrize("form", ["text", "csv", "tsv", "json"])
def test_no_escape_code_is_exported(form):
    table = "question,a,b,correct,quest file,category\n" + "".join(
        f"Q?,x,y,a,{code}[31m,{code}[0m\n" for code in "\x1b\x9b"
    )
    result = quest("export", save("odd.csv", table), "-", "--format", form)
    assert not set(result.stdout_bytes.decode()) & {"\x1b", "\x9b"}


def test_files_of_one_name_are_numbered_in_one_pass():
    class Counted(str):
        def __format__(self, spec):
            tries.append(spec)
            return str(self)

    tries = []
    assert distinct_names([QuestionFile(Counted("QUEST.A"), ())] * 500)[-1] == "QUEST.A-500"
    assert len(tries) == 499
