import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import disk
from disk.quest import load
from retrodice.quest import writing
from retrodice.quest.build import plan
from roms_free import editor
from tests.retrodice.quest.helpers import FRUIT, contents, quest, records_of, save, save_disk
from tests.support import need_module, need_program

FRUIT_SEQ = b"B\xd7HICH IS A FRUIT?:\xccEEK:\xd0LUM:\xcbALE\r"


def question_files(image):
    return {f.name: f.read() for f in disk.open_image(image).files if f.name.startswith("QUEST.")}


def test_other_tools_read_what_is_built(folder):
    quest("build", "q.d64", save("pub.csv", "Which is a fruit?,Leek,Plum,Kale,b"))
    with need_module("d64").DiskImage(folder / "q.d64") as image:
        path = image.path(b"QUEST.PUB")
        with path.open() as file:
            assert (path.entry.file_type, file.read()) == ("SEQ", FRUIT_SEQ)
    subprocess.run([need_program("cc1541"), "-q", "-V", "q.d64"], check=True, capture_output=True)


def test_a_new_disk_starts_with_the_editor():
    quest("build", "q.d64", save("pub.txt", FRUIT))
    first = disk.open_image("q.d64").files[0]
    assert (first.name, first.kind, first.read()) == ("EDITOR", "PRG", editor.program())


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("pub.txt", "QUEST.PUB"),
        ("QUEST.PUB", "QUEST.PUB"),
        ("quest.pub.seq", "QUEST.PUB"),
        ("pub.questions", "QUEST.PUB"),
        ("v1.2.TXT", "QUEST.V1.2"),
        ("général_2,b.txt", "QUEST.GENERAL-2"),
        ("a very long name.txt", "QUEST.A VERY LON"),
        ("問題.txt", "QUEST.WENTI"),
        ("%%.txt", "QUEST.QUIZ"),
    ],
)
def test_a_source_is_named_after_its_stem(source, name):
    quest("build", "q.d64", save(source, FRUIT))
    assert question_files("q.d64") == {name: FRUIT_SEQ}


def test_names_that_collide_are_numbered_and_that_is_said():
    sources = [save(f"christmas-{year}.txt", FRUIT) for year in (1986, 1987)]
    output = quest("build", "q.d64", *sources).stdout
    assert list(question_files("q.d64")) == ["QUEST.CHRISTMAS", "QUEST.CHRISTMA-2"]
    assert "christmas-1987.txt: changed: named QUEST.CHRISTMA-2" in output


def test_16000_bytes_stay_one_file():
    quest("build", "q.d64", save("full.txt", records_of(16_000)))
    assert [len(data) for data in question_files("q.d64").values()] == [16_000]


def test_more_is_split_evenly_and_takes_no_other_sources_name():
    output = quest("build", "q.d64", save("big.txt", records_of(16_001)), save("big-2.txt", FRUIT))
    built = contents("q.d64")
    assert list(built) == ["QUEST.BIG", "QUEST.BIG-3", "QUEST.BIG-2"]
    assert built["QUEST.BIG"] + built["QUEST.BIG-3"] == contents("big.txt")["big.txt"]
    assert abs(len(built["QUEST.BIG"]) - len(built["QUEST.BIG-3"])) <= 3
    assert "split into QUEST.BIG, QUEST.BIG-3" in output.stdout


def test_ten_times_the_usual_size_fills_a_disk_that_passes_the_check():
    quest("build", "q.d64", save("tenletters.txt", records_of(150_000)))
    assert len(question_files("q.d64")) == 10
    quest("check", "q.d64")


def test_a_full_disk_is_said_and_nothing_is_written():
    message = quest("build", "q.d64", save("big.txt", records_of(200_000)), status=1).stderr
    assert "q.d64: the disk is too full" in message
    assert not Path("q.d64").exists()


def test_tables_are_padded_and_the_manuals_format_is_left_as_typed():
    text = "Which word is cut right in the very middle?"
    save("table.csv", f"{text},Café,Bar,a")
    output = quest("build", "q.d64", "table.csv", save("typed.txt", f"a{text}:Cafe:Bar")).stdout
    built = contents("q.d64")
    assert built["QUEST.TABLE"][0].text_lines == (
        "Which word is cut right in the very     ",
        "middle?",
    )
    assert built["QUEST.TYPED"][0].text == text
    assert "table.csv, row 1: changed: é became e" in output
    assert "table.csv, row 1: changed: padded" in output
    assert "typed.txt, record 1: warning: the word midd|le? is cut" in output


def test_a_bad_row_stops_the_build_unless_it_may_be_skipped():
    save("pub.csv", "question,a,b,correct\nFruit?,Plum,Yam,a\nIs noon 12:00?,Yes,No,c\n")
    message = quest("build", "q.d64", "pub.csv", status=1).stderr
    assert "pub.csv, row 3: " in message
    assert "--skip-bad" in message
    assert not Path("q.d64").exists()
    report = json.loads(quest("build", "q.d64", "pub.csv", "--skip-bad", "--json").stdout)
    assert report["files"] == [{"name": "QUEST.PUB", "questions": 1, "bytes": 17}]
    assert [each["record"] for each in report["sources"][0]["skipped"]] == [3]


def test_skipping_everything_builds_nothing():
    quest("build", "q.d64", save("pub.txt", "aWhich?:This"), "--skip-bad", status=1)
    assert not Path("q.d64").exists()


def test_an_existing_disk_is_added_to_and_never_replaced_unasked():
    save_disk("q.d64", (b"GAME", b"\x01\x08code", "PRG"), (b"\xd1UEST.PUB", b"AOLD?:1:2\r"))
    quest("build", "q.d64", save("new.txt", FRUIT))
    before = Path("q.d64").read_bytes()
    save("more.txt", FRUIT)
    assert (
        "--replace" in quest("build", "q.d64", "more.txt", save("pub.txt", FRUIT), status=1).stderr
    )
    assert Path("q.d64").read_bytes() == before
    quest("build", "q.d64", "pub.txt", "--replace")
    assert {file.name: file.read() for file in disk.open_image("q.d64").files} == {
        "GAME": b"\x01\x08code",
        "QUEST.NEW": FRUIT_SEQ,
        "QUEST.PUB": FRUIT_SEQ,
    }


def test_a_part_left_from_a_longer_build_is_kept_and_pointed_out():
    quest("build", "q.d64", save("pub.txt", records_of(20_000)))
    output = quest("build", "q.d64", save("pub.txt", FRUIT), "--replace").stdout
    assert "QUEST.PUB-2 may be left" in output
    assert list(question_files("q.d64")) == ["QUEST.PUB", "QUEST.PUB-2"]


def test_a_source_given_in_the_disks_place_is_not_harmed():
    quest("build", save("pub.txt", FRUIT), status=2)
    assert Path("pub.txt").read_text(encoding="utf-8") == FRUIT
    quest("build", "new.csv", "pub.txt", status=2)


def test_building_from_a_disk_mends_its_files():
    save_disk("old.d64", (b"QUEST.A.TXT", FRUIT.encode() + b"\x1a", "USR"))
    quest("build", "new.d64", "old.d64")
    assert question_files("new.d64") == {"QUEST.A.TXT": FRUIT_SEQ}


def test_the_same_seed_builds_the_same_disk():
    results = [
        {"question": f"Q{n}?", "correct_answer": "R", "incorrect_answers": ["X", "Y", "Z"]}
        for n in range(20)
    ]
    save("web.json", json.dumps({"response_code": 0, "results": results}))
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        quest("build", f"{name}.d64", "web.json", "--seed", seed)
    assert question_files("a.d64") == question_files("b.d64") != question_files("c.d64")


def test_the_disk_named_last_is_wrong_usage():
    assert "disk comes first" in quest("build", save("q.txt", FRUIT), "q.d64", status=2).stderr


def test_an_empty_file_becomes_a_new_disk():
    quest("build", save("new.d64", b""), save("q.txt", FRUIT))
    assert list(contents("new.d64")) == ["QUEST.Q"]


def test_builds_at_once_on_a_new_disk_keep_every_file(monkeypatch):
    """Each waits until all have seen that there is no disk yet."""
    together, new_disk = threading.Barrier(4, timeout=60), writing.new_disk
    monkeypatch.setattr(writing, "new_disk", lambda: (together.wait(), new_disk())[1])
    plans = [plan(load(FRUIT.encode(), name=f"f{n}.txt")) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda parts: writing.write_disk(Path("q.d64"), parts, False), plans))
    assert sorted(contents("q.d64")) == [f"QUEST.F{n}" for n in range(4)]
