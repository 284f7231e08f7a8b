"""A quiz in a link: what comes out, and what a stranger's link cannot do."""

import base64
import io
import re
import zipfile
import zlib
from pathlib import Path

import pytest

from c64.highrollers import BUILT_IN_DISK
from disk.quest import Question, load
from engine.errors import InputError
from retrodice.hosts.site.browser import play, questions, sharing
from retrodice.hosts.site.browser.start import answer
from tests.support import ROOT, retrodice

WHOLE = [
    Question(
        "日本の首都は?", ("東京", "<b>", "1/2", "007", "a\tb", "=1"), 0, (3,), "Since\n1868", "Asia"
    ),
    Question("Spaced  by hand", ("Yes", "No"), 1, is_record=True),
]
FIRST_VERSION = (
    "1.eNoBZgCZ_1llYXIgNx7ml6XmnKzjga7pppbpg73jga8_HzAsMx8fU2luY2UKMTg2OB9Bc2lhH-adse"
    "S6rB88Yj4fMS8yHzAwNx9hCWIfPTEeU3BhY2VkICBieSBoYW5kHzEfch8fH1llcx9Ob5LdJWs.z"
)


def link(text, version="1"):
    return f"{version}.{base64.urlsafe_b64encode(zlib.compress(text)).decode()}.z"


def test_a_link_gives_the_game_its_questions_whole():
    file = play.Page().unpack(sharing.pack("Year 7/\x1e8", WHOLE))
    (read,) = load(file["bytes"], name=file["name"])
    assert (read.name, list(read.questions)) == ("Year 7-8.json", WHOLE)
    assert [each.is_record for each in read.questions] == [False, True]


def test_a_link_of_the_first_version_opens():
    assert sharing.unpack(FIRST_VERSION) == ("Year 7", WHOLE)


def test_five_hundred_ordinary_questions_fit_and_many_more_do_not():
    ordinary = [each for file in load(BUILT_IN_DISK) for each in file.questions]
    assert sharing.unpack(sharing.pack("pub", ordinary[:500]))[1] == ordinary[:500]
    assert sharing.pack("pub", ordinary * 2) == ""
    assert sharing.pack("packs well", WHOLE * 10_000) == ""


def test_a_link_that_is_cut_anywhere_says_so():
    packed = sharing.pack("pub", WHOLE).removesuffix(".z")
    for length in range(len(packed)):
        with pytest.raises(InputError, match="cut short"):
            sharing.unpack(packed[:length])


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (link(bytes(20_000_000)), "more than the 500,000 bytes"),
        ("1." + "A" * 40_000, "longer than the 32,000 characters"),
        (link(b"x", "2"), "newer version"),
        (link(b"only a name"), "damaged"),
        (link(b"x\x1eQ?\x1f7\x1f\x1f\x1f\x1fYes\x1fNo"), "damaged"),
        (link(b"x\x1eQ?\x1f0"), "damaged"),
        (link(b"\xff\x1e"), "damaged"),
        ("1.é", "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_link_is_refused(packed, cause):
    with pytest.raises(InputError, match=cause):
        sharing.unpack(packed)


def test_no_message_for_a_page_names_a_flag_or_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    retrodice("disk", "new", "empty.d64")
    photo = (ROOT / "tests/released/1.1/dicey-dump.png").read_bytes()
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as arts:
        for path in filter(Path.is_file, (ROOT / "amiga/dicey/Arts").rglob("*")):
            arts.writestr(path.name, photo if path.name == "MTITLE" else path.read_bytes())
    files = {
        "photo.png": photo,
        "empty.d64": (tmp_path / "empty.d64").read_bytes(),
        "arts.zip": zipped.getvalue(),
        "keys.csv": b"question,a,b,c,correct\n1+1?,2,1,3,1\n1+2?,3,1,2,1\n",
        "four.txt": b"aWhich of four?:One:Two:Three:Four\n" * 12 + b"aOf two?:One:Two\n",
        "bytes.csv": b"question,a,b,correct\n\xef\xbf\xbd?,Yes,No,a\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        said = []
        for page, method, *values in (
            (questions.Page(), "read", name, {}),
            (play.Page(), "game_for", name, {}, "highrollers"),
            (play.Page(), "game_for", name, {}, "dicey"),
        ):
            said.append(str(answer(page, method, values)))
        assert not re.search(r"--\w|retrodice|quest (check|build)|SEQ, PRG", " ".join(said))


def test_keys_in_doubt_are_asked_about_and_the_answer_reads_them(tmp_path):
    (path := tmp_path / "sums.csv").write_text(
        "question,a,b,c,correct\n1+1?,2,1,3,1\n1+2?,3,1,2,1\n"
    )
    roles = answer(questions.Page(), "read", [str(path), {}])["sample"]["roles"]
    for form, right in (("number", [0]), ("text", [1])):
        read = questions.Page().read(str(path), {"columns": roles, "correct": form})
        assert [row["right"] for row in read["rows"]] == [right, right]
