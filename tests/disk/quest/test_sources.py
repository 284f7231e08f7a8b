"""Finding question files on disks and in archives, whole or damaged."""

import contextlib
import gzip
import io
import json
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c64.highrollers import BUILT_IN_DISK
from disk import DiskError, LimitError, petscii, writer
from disk.cbm.layout import d64
from disk.quest import Level, ReadOptions, load, load_all, load_playable, problem_lines
from disk.quest.records.manual import STRICT, fault, to_seq
from tests.support import need_program

SEQ = petscii.encode("bWhich is a fruit?:Leek:Plum:Kale\n")
CSV = b'question,a,b,c,correct\n"Which is a fruit, then?",Leek,Plum,Kale,b\nIs it?,Yes,No,,1\n'
JSON = json.dumps(
    {
        "results": [
            {"question": "A &amp; B?", "correct_answer": "C", "incorrect_answers": ["D", "E"]}
        ]
    }
).encode()


def disk_of(*files):
    image = writer.new()
    for file in files:
        image = writer.put(image, *file)
    return image


def zip_of(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def summary(files):
    return [(file.name, len(file.questions), len(file.problems)) for file in files]


def test_only_quest_files_are_read_in_any_case_and_in_order():
    image = disk_of((b"QUEST.Z", SEQ), (b"NOTES", SEQ), (b"\xd1UEST.A", SEQ), (b"QUEST.", SEQ))
    assert summary(load(image)) == [("QUEST.Z", 1, 0), ("Quest.a", 1, 0), ("QUEST.", 1, 0)]


def test_a_disk_made_by_cc1541(tmp_path):
    (tmp_path / "q").write_bytes(SEQ * 30)
    command = [need_program("cc1541"), "-q", "-f", "quest.pub", "-T", "SEQ", "-w", "q", "q.d64"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert summary(load(tmp_path / "q.d64")) == [("QUEST.PUB", 30, 0)]


def test_questions_of_another_type_play_but_a_program_is_passed_over():
    program = b"\x01\x08\x0b\x08\x0a\x00\x9e2061\x00\x00\x00\x60"
    files = load(
        disk_of(
            (b"QUEST.P", b"\x01\x08" + SEQ, "PRG"),
            (b"QUEST.U", SEQ, "USR"),
            (b"QUEST.EDITOR", program, "PRG"),
        )
    )
    assert summary(files) == [("QUEST.P", 1, 0), ("QUEST.U", 1, 0)]
    assert "USR" in files[1].noted(Level.PROBLEM)[0].message


def test_a_disk_without_questions_says_what_it_holds():
    with pytest.raises(DiskError, match=r"games.d64: no QUEST\..*TETRIS \(PRG\), NOTES \(SEQ\)"):
        load(disk_of((b"TETRIS", b"12", "PRG"), (b"NOTES", SEQ)), name="games.d64")
    with pytest.raises(DiskError, match="it holds no files"):
        load(writer.new())


def broken_disk(link):
    """QUEST.BAD's second sector, 17/10, leads to `link`."""
    image = bytearray(disk_of((b"QUEST.BAD", SEQ * 30), (b"QUEST.GOOD", SEQ)))
    at = d64().offset(17, 10)
    image[at : at + 2] = link
    return bytes(image)


@pytest.mark.parametrize("link", [(99, 0), (17, 0)], ids=["off the disk", "loop"])
def test_a_broken_chain_keeps_its_whole_records_and_hides_no_other_file(link):
    bad, good = load(broken_disk(link), name="old.d64")
    assert summary([bad, good]) == [("QUEST.BAD", 2 * 254 // len(SEQ), 1), ("QUEST.GOOD", 1, 0)]
    assert set(bad.questions) == set(good.questions)
    (line,) = problem_lines([bad, good])
    assert line.startswith("old.d64: QUEST.BAD: ")
    assert "track 17" in line
    assert line.count("old.d64") == 1


def test_nothing_playable_is_one_error_that_gives_the_causes():
    image = disk_of((b"QUEST.EMPTY", b""), (b"QUEST.FOUR", b"AQ?:1:2:3:4\r"))
    with pytest.raises(DiskError, match=r"(?s)not one question.*EMPTY: it is empty.*--lenient"):
        load_playable(image)
    assert summary(load_playable(image, lenient=True))[1] == ("QUEST.FOUR", 1, 0)


def test_an_archive_offers_the_questions_of_its_disks_and_loose_files():
    archive = zip_of(
        {
            "one.d64": disk_of((b"QUEST.ONE", SEQ)),
            "two.d64": disk_of((b"QUEST.TWO", SEQ)),
            "README.txt": "Note: these are quizzes.\n",
            "more/pub.csv": CSV,
            "more/quest.three": SEQ,
        }
    )
    assert sorted(summary(load(archive))) == [
        ("QUEST.ONE", 1, 0),
        ("QUEST.TWO", 1, 0),
        ("pub.csv", 2, 0),
        ("quest.three", 1, 0),
    ]


@pytest.mark.parametrize("data", [SEQ, CSV, JSON], ids=["seq", "csv", "json"])
@pytest.mark.parametrize("name", ["quiz.txt", "quiz.csv", "QUEST.X"])
def test_the_content_decides_what_a_file_is(data, name):
    for source in (data, gzip.compress(data)):
        (file,) = load(source, name=name)
        assert file.questions
        assert not file.problems


def test_an_archive_of_one_table_says_what_is_wrong_with_it():
    with pytest.raises(DiskError, match=r"^q\.zip: pub\.csv: cannot tell which column gives"):
        load(zip_of({"pub.csv": "question,a,b\nFruit?,Plum,Leek\n"}), name="q.zip")


def test_a_pc64_file_plays():
    data = b"C64File\0" + b"QUEST.PUB".ljust(18, b"\0") + SEQ
    assert summary(load(data, name="quest_pu.s00")) == [("QUEST.PUB", 1, 0)]


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("quiz.xlsx", zip_of({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "as CSV"),
        (
            "quiz.ods",
            zip_of({"mimetype": "", "content.xml": "", "META-INF/manifest.xml": ""}),
            "as CSV",
        ),
        ("quiz.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "as CSV"),
        ("letter.txt", b"Dear Sir,\nno.\n", "not a disk image"),
        ("quiz.d64", b"Dear Sir: no.\n", "not a disk image"),
        ("blank.txt", b"\r\n\r\n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_holds_no_questions_gets_one_message(name, data, advice):
    with pytest.raises(DiskError, match=f"^{name}: .*{advice}"):
        load(data, name=name)


@pytest.mark.slow
def test_a_source_may_hold_100_000_questions():
    assert len(load(b"aq:1:2\n" * 100_000)[0].questions) == 100_000


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda count: b"aq:1:2\n" * count,
        lambda count: b"question,a,b,correct\n" + b"q,x,y,a\n" * count,
        lambda count: b"[" + b",".join([b"{}"] * count) + b"]",
        lambda count: b'[{"answers": [' + b"1," * (count * 30) + b"1]}]",
    ],
    ids=["text", "csv", "json", "json values"],
)
def test_one_more_is_refused(make):
    with pytest.raises(LimitError, match="100,000 questions"):
        load(make(100_001))


def test_a_table_names_at_most_1000_files():
    rows = b"".join(b"q,x,y,a,QUEST.%d\n" % number for number in range(1001))
    with pytest.raises(LimitError, match="1,000 files"):
        load(b"question,a,b,correct,quest file\n" + rows)


EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.binary(max_size=3) | st.sampled_from([bytes([code]) for code in b'":,;\t\r\n[{}]\\0']),
    ),
    max_size=5,
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "name"),
    [
        (SEQ * 3, "quiz.seq"),
        (CSV, "quiz.csv"),
        (CSV.partition(b"\n")[2], "bare.csv"),
        (CSV.decode().encode("utf-16"), "wide.txt"),
        (JSON, "quiz.json"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@given(edits=EDITS)
def test_damage_gives_storable_questions_or_our_own_error(data, name, edits):
    for where, length, new in edits:
        at = int(where * len(data))
        data = data[:at] + new + data[at + length :]
    with contextlib.suppress(DiskError):
        for file in load(data, name=name, for_disk=True):
            assert not any(fault(question, STRICT) for question in file.questions)
            if file.questions:
                (back,) = load(disk_of((b"QUEST.X", to_seq(file.questions))))
                # A disk does not say which answers were borrowed.
                assert back.questions == tuple(replace(q, borrowed=()) for q in file.questions)


def test_a_disk_of_an_odd_size_plays_with_its_warning():
    whole = BUILT_IN_DISK.read_bytes()
    assert problem_lines(load(whole)) == []
    (warning,) = problem_lines(load(whole + bytes(100), name="long.d64"))
    assert "long.d64" in warning
    assert "its disk has 174,948 bytes" in warning


@pytest.fixture
def shelf(tmp_path):
    for name, data in {
        "b.d64": disk_of((b"QUEST.B", SEQ)),
        "games.d64": disk_of((b"TETRIS", b"12", "PRG")),
        "torn.d64": disk_of((b"QUEST.T", SEQ))[:5000],
        "A/deep/a.d64.gz": gzip.compress(disk_of((b"QUEST.A", SEQ))),
        "A/pub.csv": CSV,
        "A/letter.txt": b"Dear Sir,\nno.\n",
        "A/photo.png": b"\x89PNG\r\n",
        ".trash/old.csv": CSV,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_a_folder_is_searched_with_its_subfolders(shelf):
    files = load(shelf)
    torn = str(shelf / "torn.d64")
    assert summary(files) == [("QUEST.A", 1, 0), ("pub.csv", 2, 0), ("QUEST.B", 1, 0), (torn, 0, 1)]
    assert f"in {Path('A/letter.txt')}, games.d64" in problem_lines(files)[-1]


def test_a_folder_s_manuals_and_settings_are_no_quizzes(tmp_path):
    (tmp_path / "readme.txt").write_bytes(b"Write this:\n" + CSV + b"\nThen, play.\n" * 30)
    (tmp_path / "tool.json").write_text('{"name": "a", "main": "b", "kind": "c", "more": "d"}')
    (tmp_path / "unclear.csv").write_text("Fruit?,Plum,Leek,Kale\nMetal?,Tin,Oak,Clay\n")
    (file,) = load(tmp_path)
    assert "--columns question,correct,wrong,wrong" in file.problems[0].message
    assert "readme.txt" in problem_lines([file])[-1]


def test_a_disk_with_no_questions_stops_no_other(shelf):
    disks = [shelf / "games.d64", shelf / "torn.d64", shelf / "b.d64"]
    assert summary(load_all(disks, ReadOptions(), playable=True))[1:] == [("QUEST.B", 1, 0)]
    with pytest.raises(DiskError, match="no such file"):
        load_all([*disks, shelf / "typo.d64"], ReadOptions())
    (shelf / "bare").mkdir()
    with pytest.raises(DiskError, match=r"no questions were found in .*games.d64, .*bare"):
        load_all([disks[0], shelf / "bare"], ReadOptions())


def test_an_archive_of_a_letter_is_no_problem_on_a_shelf(tmp_path):
    (tmp_path / "pub.csv").write_bytes(CSV)
    with zipfile.ZipFile(tmp_path / "notes.zip", "w") as archive:
        archive.writestr("hello.txt", "Hello world")
    assert summary(load(tmp_path)) == [("pub.csv", 2, 0)]


def test_directory_art_is_shown_as_a_listing_shows_it():
    with pytest.raises(DiskError, match=r"it holds ╭─╮ \(PRG\)"):
        load(disk_of((b"\xd5\xc0\xc9", b"12", "PRG")))
