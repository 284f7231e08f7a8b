from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrodice import InputError
from retrodice.runtime.scripts.reader import parse_script, read_script
from retrodice.runtime.scripts.steps import quoted


def steps(text):
    return [(step.verb, *step.arguments) for step in parse_script(text, Path("s.txt")).steps]


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("press Return", ("press", "return", None)),
        ("  PRESS\tenter   # start", ("press", "return", None)),
        ("press #", ("press", "#", None)),
        ("press A", ("press", "A", None)),
        ("down y at z", ("down", "y", "z")),
        ("up mouse", ("up", "mouse", None)),
        ("type Anna #1", ("type", "Anna #1")),
        ('type "run\\n"', ("type", "run\n")),
        ("click 10, 20", ("click", 10, 20)),
        ("wait 50  # a second", ("wait", 50)),
        ('insert "C:\\disks\\my quiz.d64"', ("insert", "C:\\disks\\my quiz.d64")),
        ('until "New Match"', ("until", "New Match")),
        ("expect menu.txt", ("expect", "file", "menu.txt")),
        ("expect New Match", ("expect", "text", "New Match")),
        ("until New Match   # the menu", ("until", "New Match")),
        ("until 'New Match'", ("until", "New Match")),
        ('type "A # B"  # "a name"', ("type", "A # B")),
        ("expect menu.txt # as stored", ("expect", "file", "menu.txt")),
        ('insert "C:\\new\\topics.d64"', ("insert", "C:\\new\\topics.d64")),
        ("press ' '", ("press", "space", None)),
        ("press a at >", ("press", "a", ".")),
        ("down return at pad5-fire", ("down", "return", "pad5-fire")),
    ],
)
def test_a_step(line, step):
    assert steps(line) == [step]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump 3", "'jump' is not a step"),
        ("press retrun", "Did you mean return?"),
        ("press", "press KEY"),
        ("wait soon", "wait FRAMES"),
        ("wait -1", "wait FRAMES"),
        ("click 10", "click X Y"),
        ("until", "until TEXT"),
        ("press a at banana", "'banana' is no key of a US keyboard"),
        ("seed 4", "belongs to the header"),
    ],
)
def test_a_bad_line_is_reported_with_its_number(line, cause):
    with pytest.raises(InputError, match=r"s\.txt, line 4: ") as caught:
        steps(f"# a comment\n\nwait 1\n{line}\n")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("retrodice script 2", "Upgrade retrodice"),
        ("game chess", "highrollers|dicey|run"),
        ("option write true", "no option 'write'"),
        ("option scores [3]", "scores must be a list of"),
        ('option settings {"head_start": "x"}', "head_start must be"),
        ("option coach yes", "not JSON"),
    ],
)
def test_a_bad_header_line(line, cause):
    with pytest.raises(InputError, match="line 1: ") as caught:
        steps(line)
    assert cause in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_script_works_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "s.txt"
    path.write_bytes(f"seed 7{newline}type Zoë{newline}".encode(encoding))
    script = read_script(path)
    assert (script.seed, script.steps[0].line, script.steps[0].arguments) == (7, 2, ("Zoë",))


@given(st.text(min_size=1).filter(str.isprintable) | st.text("a #\"'\\C:", min_size=1))
def test_any_file_name_reads_back(name):
    assert steps(f"insert {quoted(name)}") == [("insert", name)]


WORDS = 'press down type click wait expect option file seed retrodice script 1 at " \\ # [ \n \n'


@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3)).map(" ".join))
def test_any_text_gives_steps_or_names_a_line(text):
    try:
        assert len(steps(text)) <= text.count("\n") + 1
    except InputError as error:
        assert str(error).startswith("s.txt, line ")
