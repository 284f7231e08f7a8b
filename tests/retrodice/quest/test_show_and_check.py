import json

import pytest

from disk import petscii
from tests.retrodice.quest.helpers import FRUIT, quest, records_of, save, save_disk
from tests.support import ROOT, retrodice

SAVED = ROOT / "tests" / "disk" / "quest" / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))


def test_show_prints_exactly_the_promised_json():
    shown = json.loads(quest("show", SAVED / "one-answer.seq", "--json").stdout)
    message = 'it has only one answer and needs two or three: "aWhat is left?:This"'
    assert shown == {
        "files": [
            {
                "name": "one-answer.seq",
                "questions": EXPECTED["questions"],
                "problems": [{"record": 2, "message": message}],
            }
        ]
    }


def test_show_marks_the_right_answer_and_warns_of_what_is_skipped():
    result = quest("show", SAVED / "over-six-lines.seq")
    assert "    1  Which planet is closest to the Sun?\n" in result.stdout
    assert "         a) Venus\n       * b) Mercury\n" in result.stdout
    assert "record 2 is skipped" in result.stderr
    assert "--lenient would play 1" in result.stderr
    assert not quest("show", SAVED / "over-six-lines.seq", "--lenient").stderr


def test_show_takes_the_built_in_disk_and_one_file_of_it():
    (file,) = json.loads(quest("show", "--file", "junior", "--json").stdout)["files"]
    assert file["name"] == "QUEST.JUNIOR"
    assert "QUEST.GENERAL" in quest("show", "--file", "senior", status=1).stderr


@pytest.mark.parametrize("command", ["show", "check"])
def test_control_codes_never_reach_the_terminal(command):
    save("quiz.txt", FRUIT + "a\x1b[2JWhich?:This:That\n")
    output = quest(command, "quiz.txt", status=int(command == "check")).output
    assert "\x1b" not in output
    assert "\\x1b[2J" in output


def test_bad_input_and_wrong_usage():
    assert "absent.d64" in quest("show", "absent.d64", status=1).stderr
    assert "not one question" in quest("show", save("q.txt", "aWhich?:This"), status=1).stderr
    assert "klingon" in quest("show", "q.txt", "--encoding", "klingon", status=2).stderr


@pytest.mark.parametrize(("name", "skipped"), EXPECTED["skipped_record"].items())
def test_check_fails_exactly_the_saved_ways_that_lose_a_record(name, skipped):
    report = json.loads(quest("check", SAVED / name, "--json", status=int(bool(skipped))).stdout)
    assert report["ok"] == (not skipped)
    assert [each["record"] for each in report["files"][0]["problems"]] == [skipped] * bool(skipped)


def test_check_names_the_file_the_record_and_the_text():
    save_disk("club.d64", (b"QUEST.PUB", (SAVED / "answer-too-long.seq").read_bytes()))
    line = quest("check", "club.d64", status=1).stdout.splitlines()[1]
    assert line.startswith("club.d64: QUEST.PUB, record 2: problem: answer a has 41 characters")
    assert "Which is long?" in line


def test_check_lists_each_stand_in():
    output = quest("check", SAVED / "cp1252-curly-quotes.seq").stdout
    for change in ("records 3, 5: changed: ", '“ became ", ” became "', "’ became '"):
        assert change in output


def test_a_file_over_16000_bytes_plays_but_fails_the_check():
    save_disk("fits.d64", (b"QUEST.X", petscii.encode(records_of(16_000))))
    save_disk("over.d64", (b"QUEST.X", petscii.encode(records_of(16_001))))
    assert "16,000 bytes" in quest("check", "fits.d64").stdout
    assert "a real C64 would not" in quest("check", "over.d64", status=1).stdout
    assert not quest("show", "over.d64").stderr


def test_a_table_over_16000_bytes_is_only_warned_of():
    save("big.csv", "".join(f"Question {n}?,{'x' * 40},{'y' * 40},a\n" for n in range(200)))
    assert "build will split it" in quest("check", "big.csv").stdout


@pytest.mark.parametrize(
    ("file", "status", "finding"),
    [
        ((petscii.encode(FRUIT), "PRG"), 1, "reads only SEQ"),
        ((b"\x01\x08" + petscii.encode(FRUIT),), 1, "load address"),
        ((FRUIT.encode(),), 0, "not in PETSCII"),
        ((petscii.encode(FRUIT) + b"\x1a",), 0, "padding"),
    ],
)
def test_check_says_what_a_real_c64_would_mind(file, status, finding):
    assert finding in quest("check", save_disk("q.d64", (b"QUEST.X", *file)), status=status).stdout


def test_check_says_when_a_loose_name_is_too_long_for_a_disk():
    assert "10 characters" in quest("check", save("QUEST.ELEVENCHARS", FRUIT), status=1).stdout
    assert "all is well" in quest("check", save("QUEST.TENLETTERS.txt", FRUIT)).stdout


def test_a_second_copy_of_a_file_takes_one_line():
    for name in ("one.txt", "two.txt"):
        save(name, "".join(f"aIs it {number}?:Yes:No\n" for number in range(9)))
    assert quest("check", "one.txt", "two.txt").stdout.count("repeats") == 1


def test_check_warns_without_failing():
    save("one.txt", FRUIT)
    save(
        "two.txt",
        "aWHICH is a  fruit?:Plum:Yam\n"
        "aWhich is a fruit?:Pear:Yam\n"
        "aWhich word is cut right in the very middle?:This:That\n"
        "aWhich?:Same:Same\n"
        "aNoon is 12:00, is it?:Yes:No\n",
    )
    report = json.loads(quest("check", "one.txt", "two.txt", "--json").stdout)
    warnings = {each["record"]: each["message"] for each in report["files"][1]["warnings"]}
    assert list(warnings) == [1, 3, 4, 5]
    assert "repeats one.txt, record 1" in warnings[1]
    assert "midd|le? is cut at column 40" in warnings[3]
    assert "the same" in warnings[4]
    assert "colon" in warnings[5]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("can fish swim?:Yes:No:Some", 'letter may be missing, as the line starts "can fish'),
        ("b) Which is a bird?:Cod:Owl", 'the ")" after the right answer\'s letter'),
        ("bWhich is a bird?Cod:Owl:Ant", "colon may be missing"),
        ("aWhich sum?:#NAME?:1", "make the cell text"),
        ("aHow far?:1.50E+11:1", "make the cell text"),
    ],
)
def test_check_warns_of_slips_that_still_play(line, warning):
    said = quest("check", save("q.txt", FRUIT + line)).stdout.splitlines()[1]
    assert said.startswith("q.txt, record 2: warning")
    assert warning in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.prg", b"\x01\x08" + bytes(range(256)) * 3),
        ("letter.txt", "Dear all,\nthe quiz is on Friday.\nBring: pens\nYours\n"),
    ],
    ids=["program", "letter"],
)
def test_what_was_never_questions_gets_one_line(name, content):
    (line,) = quest("check", save(name, content), status=1).output.splitlines()
    assert "not a disk image, a table of questions or a question file" in line


LESSON = "question,a,b,c,d,correct\n" + "".join(
    f"Czy słowo {n} jest żółte {letter}?,Łódź,Győr {n},Košice,İzmir,a\n"
    for n, letter in enumerate("ąćęłńóśźżáčďéěíňřšťů" * 2)
)


def test_check_says_first_how_many_play_and_then_in_a_few_lines_what_a_disk_changes():
    first, *changes, last = quest("check", save("pl.csv", LESSON)).stdout.splitlines()
    assert first == "pl.csv: 40 questions play"
    assert len(changes) == 2
    assert last.endswith("; 40 changed")
    (file,) = json.loads(quest("check", "pl.csv", "--json").stdout)["files"]
    assert {"record": 41, "message": "ů became u"} in file["changes"]


def test_check_judges_for_a_disk_unless_told_to_judge_for_play():
    save("q.csv", f"question,a,b,correct\nLong?,{'x ' * 30},No,a\n")
    assert "problem on a disk: answer a has 59" in quest("check", "q.csv", status=1).stdout
    assert quest("check", "q.csv", "--play").stdout == "q.csv: 1 question plays; all is well\n"
    save("q.csv", f"question,a,b,correct\n{'word ' * 200}?,Yes,No,a\nShort?,Yes,No,a\n")
    said = quest("check", "q.csv", "--play", status=1).stdout
    assert "1 of 2 questions" in said
    assert "the screen has 20" in said


def test_show_gives_the_whole_question_and_leaves_out_what_is_empty():
    save("q.csv", 'question,a,b,c,correct,category,explanation\nπr²?,x,y,z,"a,c",,As it is\n')
    (file,) = json.loads(quest("show", "q.csv", "--json").stdout)["files"]
    whole = {"correct": 0, "also_correct": [2], "explanation": "As it is"}
    assert file["questions"] == [{"text": "πr²?", "answers": ["x", "y", "z"], **whole}]


@pytest.mark.parametrize(
    "command",
    [
        "quest show q.csv",
        "quest check q.csv",
        "quest build q.d64 q.csv",
        "quest export q.csv out.xlsx",
        "quest preview q.csv out.png",
        "highrollers q.csv --headless --frames 1",
    ],
)
def test_every_command_takes_the_options_that_it_advises(command):
    save("q.csv", "Fruit?,Plum,Leek,Kale\nBird?,Owl,Cod,Ant\n")
    refused = retrodice(*command.split())
    assert refused.exit_code == 1
    others = ["--lenient", "--encoding", "utf-8", "--correct", "text", "--category", "q"]
    advised = retrodice(*command.split(), *refused.stderr.split()[-2:], *others)
    assert advised.exit_code == 0, advised.output
