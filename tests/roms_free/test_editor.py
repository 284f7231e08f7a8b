import re
from pathlib import Path

import pytest

import disk
import retrodice
from disk import petscii, quest, writer
from roms_free import editor
from scripts.assemble import assemble
from tests.support import need_path, need_program

JUMP_TABLE = range(0xFF81, 0xFFF6, 3)
ONE, TWO, THREE = "aOne?:Yes:No\n", "bTwo?:No:Yes\n", "cThree?:No:Nay:Yes\n"
NAMED_KEYS = {"\n": "return", "\b": "backspace", "←": "escape", "◄": "left", "►": "right"}
NAMED_KEYS |= {"▲": "up", "▼": "down"}


def make_disk(path, **files):
    image = writer.put(writer.new(b"QUIZ"), b"EDITOR", editor.program(), "PRG")
    for name, content in files.items():
        data = petscii.encode(content) if isinstance(content, str) else content
        image = writer.put(image, petscii.encode_name(name.replace("_", ".")), data)
    path.write_bytes(image)
    return path


class Editor:
    def __init__(self, path):
        self.path = path
        self.game = retrodice.launch("run", program=path, write=True)
        self.game.wait_for("Another disk", frames=200)

    def keys(self, keys, until):
        """Press the keys, and return the screen's rows once it shows `until` and is at rest."""
        for key in keys:
            self.game.press(NAMED_KEYS.get(key, key))
        self.game.wait_for(until, frames=1000)
        self.game.tick(5)
        return [row.rstrip(" ▁🮆") for row in self.game.text().split("\n")]

    def files(self):
        files = disk.open_image(self.path).files[1:]
        return {file.name: petscii.decode(file.read()) for file in files}


@pytest.fixture
def start(tmp_path):
    return lambda **files: Editor(make_disk(tmp_path / "quiz.d64", **files))


def test_the_shipped_bytes_come_from_the_source():
    need_program("ca65")
    assert editor.program() == assemble("editor")


def test_the_only_rom_addresses_in_the_source_are_in_the_jump_table():
    folder = Path(editor.__file__).parent
    sources = [*folder.glob("*.s"), *folder.glob("*.inc")]
    source = "".join(path.read_text(encoding="utf-8") for path in sources)
    in_rom = {int(each, 16) for each in re.findall(r"\$([ABEF][0-9A-F]{3})\b", source.upper())}
    assert 0xFFD2 in in_rom
    assert in_rom <= set(JUMP_TABLE)


@pytest.mark.slow
@pytest.mark.parametrize("roms", [None, "/usr/share/open-roms/C64"], ids=["ours", "open-roms"])
def test_high_rollers_plays_what_a_script_types(tmp_path, roms):
    path = make_disk(tmp_path / "quiz.d64")
    machine = retrodice.launch("run", program=path, write=True, roms=roms and need_path(roms))
    machine.run_script(Path(__file__).with_name("two_questions.script"))
    assert disk.open_image(path).files[1].read() == petscii.encode(
        "bWhich planet is nearest to the Sun,     whichever side it is on?:Venus:Mercury:Mars\n"
        'aIs 7 an "odd" number?:Yes:No\n'
    )

    game = retrodice.launch("highrollers", seed=1, disks=[path], demo=True)
    unseen = {"whichever side it is on?", 'Is 7 an "odd" number?'}
    for _ in range(200):
        game.tick(20)
        if not (unseen := {text for text in unseen if text not in game.text()}):
            break
    assert not unseen


def test_it_lists_only_question_files_and_scrolls(start):
    names = {f"QUEST_{number}": ONE for number in range(17)}
    session = start(NOTES=ONE, **names)
    rows = session.keys("", "QUEST.14")
    assert rows[4].split() == [">", "QUEST.0", "1", "block"]
    rows = session.keys("▼" * 18, "> QUEST.16")
    assert [row.split("QUEST.")[1][:2] for row in rows[4:19]] == [f"{n:<2}" for n in range(2, 17)]
    assert "QUEST.1 " in session.keys("▲" * 15, "> QUEST.1 ")[4]


@pytest.mark.parametrize(
    "encode",
    [
        petscii.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: petscii.encode(text.replace("\n", " :\n\n").strip()) + b"\x1a\x00",
    ],
    ids=["petscii", "ascii", "untidy"],
)
def test_it_pages_through_a_file_as_the_game_cuts_it(start, encode):
    content = encode(f"{ONE}b{'Long question. ' * 7}Well?:{'x' * 40}:Right:Wrong\n{THREE}")
    session = start(QUEST_A=content)
    questions = quest.load(session.path)[0].questions
    for key, number in zip("\n►►►◄◄", (1, 2, 3, 1, 3, 2), strict=True):
        rows, question = session.keys(key, f"Question {number} of 3"), questions[number - 1]
        shown = [*rows[6:10], *rows[12:19:3]]
        assert list(filter(None, shown)) == [line.rstrip() for line in question.lines]
        assert "right" in rows[11 + 3 * question.correct]
        assert rows[20] == ""


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("aTime: now?:Yes:No:Maybe", "too many colons"),
        (f"aQ?:{'x' * 41}:No", "Too long"),
        (f"a{'x' * 121}:A:B:C", "four lines"),
        ("aQ?:Only", "needs answers A and B"),
        ("cQ?:Yes:No", "No answer is marked"),
        ("Q?:Yes:No", "No answer is marked"),
    ],
)
def test_a_record_that_the_game_skips_is_pointed_out(start, record, reason):
    session = start(QUEST_A=ONE + record + "\n")
    assert len(quest.load(session.path)[0].problems) == 1
    assert reason in session.keys("\n►", reason)[20]


def test_names_keep_the_manual_s_limits(start):
    session = start()
    assert session.keys("n\na*,:Bcdefghijkl", "no room")[6].startswith("QUEST.ABCDEFGHIJ")


def test_typing_keeps_the_manual_s_limits(start):
    session = start()
    session.keys("nx\n:", "No colons")
    session.keys("\n\n\n\n", "The question is empty")
    session.keys("q" * 121 + "\n" + "y" * 41, "no room")
    session.keys("\n\n", "needs answers A and B")
    session.keys("z\ncb←s", "Saved.")
    assert session.files() == {"QUEST.X": f"b{'q' * 121}:{'y' * 40}:z\n"}


def test_typing_on_after_a_slip_of_the_finger_drops_nothing(start):
    session = start()
    session.keys("nx\nWho is←Mary _?\nA\nB\n\na←s", "Saved.")
    assert session.files() == {"QUEST.X": "aWho isary ?:A:B\n"}


def test_editing_deleting_and_adding_then_replacing_the_file(start):
    session = start(QUEST_A=ONE + TWO + THREE)
    session.keys("\ne◄◄\bno►►!\n\n\n\n\n", "Not saved")
    session.keys("►dy", "Question 2 of 2")
    session.keys("aFour?\nA\nB\n\nb←s", "already has a file")
    session.keys("r", "Saved.")
    assert session.files() == {"QUEST.A": f"aOnoe?!:Yes:No\n{THREE}bFour?:A:B\n"}


def test_a_name_that_is_taken_can_be_changed(start):
    session = start(QUEST_A=ONE)
    session.keys("na\nTwo?\nNo\nYes\n\nb←s", "already has a file")
    session.keys("n2\n", "Saved.")
    assert session.files() == {"QUEST.A": ONE, "QUEST.A2": TWO}


@pytest.mark.slow
def test_a_file_may_reach_16000_bytes_and_no_more(start):
    filler = "a" + "x" * 86 + ":Yes:No\n"
    session = start(QUEST_A=filler * 168 + ONE + TWO)
    session.keys("\naFour??\nYes\nNo\n\na", "would pass 16,000")
    session.keys("\b\n\n\n\na←", "0 bytes left")
    session.keys("sr", "Saved.")
    assert len(session.files()["QUEST.A"]) == 16_000
    assert session.files()["QUEST.A"].endswith("aFour?:Yes:No\n")


def test_a_full_disk_loses_neither_the_typing_nor_the_old_file(start, tmp_path):
    used = -(-len(editor.program()) // 254) + 1
    session = start(QUEST_A=ONE, FILLER=bytes(254 * (664 - used)))
    before = session.files()
    session.keys("\naTwo?\nNo\nYes\n\nb←sr", "72,DISK FULL")
    assert session.files() == before

    session.path = make_disk(tmp_path / "other.d64")
    session.game.insert(session.path)
    session.keys("s", "Saved.")
    assert session.files() == {"QUEST.A": ONE + TWO}


def test_leaving_asks_before_it_drops_anything(start):
    session = start()
    session.keys("nx\nOne←", "not finished")
    session.keys("n?\nYes\nNo\n\na←←", "not saved")
    session.keys("ns←", "QUEST.X   ")
    session.game.wait_for("blocks free", frames=200)
    assert session.files() == {"QUEST.X": ONE}


def test_a_drive_error_is_shown(start):
    session = start(QUEST_A=ONE)
    session.game.insert(make_disk(session.path.with_name("other.d64")))
    assert session.keys("\n", "Drive:")[20].startswith("Drive: 62,")


def test_quit_ends_the_program(start):
    game = start().game
    game.press("q")
    game.tick(10)
    assert game.finished


def test_how_it_looks(start, screens):
    session = start(QUEST_A=ONE + THREE, QUEST_LONGERNAME=TWO)
    session.keys("", "QUEST.LONGERNAME")
    screens.check(session.game, "files")
    session.keys("\n►", "Question 2 of 2")
    screens.check(session.game, "reading")
    session.keys("aFour?\nYe:", "No colons")
    screens.check(session.game, "typing")


def test_the_screen_tells_whether_closing_would_lose_changes(start):
    running = start(QUEST_A=ONE)
    runner = running.game.runner
    steps = [
        ("", "Another disk", False),
        ("\n", "One?", False),
        ("aHalf a question", "Half a question", True),
        ("\nYes\nNo\n\n", "Which answer is right?", True),
        ("a←", "Not saved", True),
        ("←", "lose them?", True),
        ("ns", "Replace it", True),
        ("r", "Saved.", False),
        ("dy", "Not saved", True),
        ("←y", "Another disk", False),
    ]
    for keys, shown, at_risk in steps:
        running.keys(keys, shown)
        assert runner.recipe.spec.has_unsaved_work(runner.machine) is at_risk, shown
    running.game.press("q")
    running.game.tick(20)
    assert not runner.recipe.spec.has_unsaved_work(runner.machine)
