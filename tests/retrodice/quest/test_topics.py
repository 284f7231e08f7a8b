"""Categories, difficulties, and as many disks as they take."""

import json
from pathlib import Path

import pytest

from tests.retrodice.quest.helpers import FRUIT, contents, quest, records_of, save, save_disk

TABLE = """category,difficulty,question,a,b,correct
Entertainment: Video Games,easy,One?,Yes,No,a
Entertainment: Music,hard,Two?,Yes,No,a
Entertainment: Musicals,easy,Three?,Yes,No,a
Entertainment: Music,easy,Four?,Yes,No,a
General Knowledge,hard,Bad?,Yes,No,z
"""


def texts(source):
    return {name: [each.text for each in held] for name, held in contents(source).items()}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--skip-bad", {"QUEST.WEB": ["One?", "Two?", "Three?", "Four?"]}),
        ("--difficulty EASY", {"QUEST.WEB": ["One?", "Three?", "Four?"]}),
        ("--category music", {"QUEST.MUSIC": ["Two?", "Four?"]}),
        ("--category music --category video --by-source", {"QUEST.WEB": ["One?", "Two?", "Four?"]}),
        (
            "--spread --difficulty easy",
            {"QUEST.VIDEOGAMES": ["One?"], "QUEST.MUSICALS": ["Three?"], "QUEST.MUSIC": ["Four?"]},
        ),
    ],
)
def test_choosing(options, expected):
    quest("build", "q.d64", save("web.csv", TABLE), *options.split())
    assert texts("q.d64") == expected


def test_a_category_that_is_not_there_lists_those_that_are():
    said = quest("show", save("web.csv", TABLE), "--category", "art", status=1).stderr
    assert "Entertainment: Music, " in said


def test_a_disks_files_are_its_categories():
    shown = json.loads(quest("show", "--category", "junior", "--json").stdout)
    assert [file["name"] for file in shown["files"]] == ["QUEST.JUNIOR"]


def test_an_export_keeps_the_categories():
    quest("export", save("web.csv", TABLE), "out.json")
    quest("build", "q.d64", "out.json", "--category", "music", "--difficulty", "hard")
    assert texts("q.d64") == {"QUEST.MUSIC": ["Two?"]}


def test_spread_writes_as_many_disks_as_it_takes():
    source = save("big.txt", records_of(400_000))
    disks = json.loads(quest("build", "q.d64", source, "--spread", "--json").stdout)["disks"]
    assert disks == ["q.d64", "q-2.d64", "q-3.d64"]
    quest("check", *disks)
    built = [text for disk in disks for held in texts(disk).values() for text in held]
    assert sorted(built) == sorted(texts(source)[source])
    again = quest("build", "q.d64", save("big.txt", FRUIT), "--spread", "--replace").stdout
    assert "q-3.d64 may be left" in again


def test_spread_heeds_the_size_of_a_directory():
    rows = "".join(f"Topic {n},Q{n}?,Yes,No,a\n" for n in range(150))
    quest("build", "q.d64", save("t.csv", f"category,question,a,b,correct\n{rows}"), "--spread")
    assert [len(contents(disk)) for disk in ("q.d64", "q-2.d64")] == [143, 7]


def test_spread_writes_nothing_if_it_would_lose_anything():
    save("big.txt", records_of(200_000))
    before = Path(save_disk("q-2.d64", (b"GAME", b"\x01\x08code", "PRG"))).read_bytes()
    assert "--replace" in quest("build", "q.d64", "big.txt", "--spread", status=1).stderr
    assert "GAME" in quest("build", "q.d64", "big.txt", "--spread", "--replace", status=1).stderr
    assert (Path("q.d64").exists(), Path("q-2.d64").read_bytes()) == (False, before)
