"""The play commands, headless."""

import json
import signal
import sys

import numpy as np
import pytest
from PIL import Image

from retrodice.runtime.runner import Runner
from tests.support import retrodice


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def headless(command, *more):
    return retrodice(*command.split(), "--headless", *more)


def picture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def refusal(result):
    assert result.exit_code == 1
    assert result.stderr.count("Error:") == 1
    return result.stderr


@pytest.fixture
def disks(tmp_path):
    for name, answer in (("one", "swift"), ("two", "crow")):
        (tmp_path / "birds.txt").write_text(f"aWhich can fly?:A {answer}:An emu\n")
        assert retrodice("quest", "build", f"{name}.d64", "birds.txt").exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize(("game", "size"), [("highrollers", (272, 384)), ("dicey", (200, 320))])
def test_a_demo_ends_the_same_each_time_and_stores_nothing(game, size, tmp_path, home):
    for name, seed in (("a", 4), ("b", 4), ("c", 5)):
        command = f"{game} --demo --seed {seed} --dump {name}.txt --screenshot {name}.png"
        assert headless(command).exit_code == 0
    dumps = [(tmp_path / f"{name}.txt").read_bytes() for name in "abc"]
    assert dumps[0] == dumps[1] != dumps[2]
    assert picture("a.png").shape[:2] == size
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_a_dump_converts_to_the_pixels_of_its_screenshot():
    headless("highrollers --demo --seed 1 --frames 900 --dump a.txt --screenshot a.png")
    assert retrodice("convert", "a.txt", "b.png").exit_code == 0
    assert np.array_equal(picture("a.png"), picture("b.png"))


def test_scale_enlarges_the_screenshot():
    headless("dicey --frames 1 --screenshot a.png")
    headless("dicey --frames 1 --screenshot b.png --scale 3")
    assert np.array_equal(picture("b.png")[::3, ::3], picture("a.png"))


def test_a_video_ends_on_the_last_frame():
    headless("highrollers --frames 50 --video a.gif --screenshot a.png")
    with Image.open("a.gif") as film:
        film.seek(film.n_frames - 1)
        assert np.array_equal(np.asarray(film.convert("RGB")), picture("a.png"))


@pytest.mark.parametrize(
    ("options", "script", "frames"),
    [("--frames 7", "wait 30", 7), ("--frames 40", "wait 30", 40), ("--demo", "wait 30", 30)],
)
def test_when_a_headless_run_ends(tmp_path, options, script, frames):
    (tmp_path / "s.txt").write_text(script)
    assert headless(f"dicey --script s.txt --record r.txt {options}").exit_code == 0
    assert (tmp_path / "r.txt").read_text().endswith(f"\nwait {frames}\n")


def test_a_run_with_no_end_given_stops_and_says_so():
    result = headless("dicey")
    assert result.exit_code == 0
    assert "--frames" in result.stderr


def test_no_display_names_the_ways_out(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    message = refusal(retrodice("highrollers", "--screenshot", "a.png"))
    assert "--terminal" in message
    assert "--headless" in message


def test_the_terminal_host_needs_a_terminal():
    assert "needs a terminal" in refusal(retrodice("dicey", "--terminal"))
    assert headless("dicey --terminal").exit_code == 2


@pytest.mark.parametrize(
    "command",
    ["highrollers none.d64", "dicey --arts none.d64", "run none.d64", "dicey --script none.d64"],
)
def test_a_missing_file_is_named(command):
    assert "none.d64" in refusal(headless(command))


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--dump one.d64", "also used"),
        ("--dump a.txt --record a.txt", "also used"),
        ("--record nowhere/a.txt", "does not exist"),
        ("--dump .", "is a folder"),
        ("--screenshot a.jpg", ".png"),
        ("--video a.avi", ".gif"),
    ],
)
def test_a_bad_output_is_refused_before_play(disks, tmp_path, option, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cause in refusal(headless(f"highrollers one.d64 --demo {option}"))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failed_step_names_its_line_and_the_last_frame_is_kept(tmp_path):
    (tmp_path / "s.txt").write_text("dump a.txt\nexpect a.txt\npress space\nexpect a.txt\n")
    message = refusal(headless("highrollers --script s.txt --screenshot a.png --video a.gif"))
    assert "s.txt, line 4" in message
    assert "column" in message
    assert picture("a.png").any()
    assert picture("a.gif").any()


def test_a_bad_disk_in_a_script_names_its_line(tmp_path):
    (tmp_path / "s.txt").write_text("wait 1\ninsert none.d64\n")
    assert "line 2: none.d64" in refusal(headless("highrollers --script s.txt"))


def test_a_script_for_the_other_game_says_so(tmp_path):
    (tmp_path / "s.txt").write_text("game dicey\n")
    assert "retrodice dicey" in refusal(headless("highrollers --script s.txt"))


def test_a_replay_finds_its_disk_and_refuses_another(disks, tmp_path):
    headless("highrollers one.d64 --demo --frames 700 --record r.txt --dump a.txt")
    assert headless("highrollers --script r.txt --dump b.txt").exit_code == 0
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()
    assert "different disk: one.d64" in refusal(headless("highrollers two.d64 --script r.txt"))
    (tmp_path / "one.d64").rename("moved.d64")
    assert "not there" in refusal(headless("highrollers --script r.txt"))
    assert headless("highrollers moved.d64 --script r.txt").exit_code == 0


def test_a_recording_of_the_built_in_disk_refuses_another(disks):
    headless("highrollers --frames 1 --record r.txt")
    assert "built-in" in refusal(headless("highrollers one.d64 --script r.txt"))


def test_a_changed_inserted_disk_is_noticed(disks, tmp_path):
    (tmp_path / "s.txt").write_text("insert one.d64\nwait 2\n")
    headless("highrollers --script s.txt --record r.txt")
    assert headless("highrollers --script r.txt").exit_code == 0
    (tmp_path / "two.d64").replace("one.d64")
    assert "different disk" in refusal(headless("highrollers --script r.txt"))


def test_a_version_1_recording_from_another_release_plays_with_a_warning(tmp_path):
    (tmp_path / "r.txt").write_text(
        f"retrodice script 1\ngame dicey\nseed 9\nfile built-in {'0' * 64} Arts\n"
        'option joker "forced"\noption sitting "261225-17b71ad8"\n'
        'option settings {"flashing": false}\n'
        'option scores [{"id": "a", "name": "Zo\\u00eb", "points": 301, "coached": true}]\n\n'
        "move 3 4\ndown mouse\nup mouse\nwait 2\ndown y at z\nup y at z\nwait 1\n"
    )
    result = headless("dicey --script r.txt")
    assert result.exit_code == 0
    assert "different built-in disk" in result.stderr


def test_ctrl_c_keeps_the_film_and_a_recording_that_replays_to_the_same_frame(
    tmp_path, monkeypatch
):
    advance = Runner.advance

    def interrupted_within_a_frame(runner):
        if runner.frames == 20:
            signal.raise_signal(signal.SIGINT)
        return advance(runner)

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "advance", interrupted_within_a_frame)
        result = headless("highrollers --demo --video a.gif --record r.txt --dump a.txt")
    assert "Interrupted after 21 frames" in refusal(result)
    assert picture("a.gif").any()
    assert headless("highrollers --script r.txt --dump b.txt").exit_code == 0
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()


def test_a_run_that_cannot_begin_replaces_no_file(tmp_path):
    (tmp_path / "r.txt").write_text("# an earlier recording\nwait 1\n")
    assert "needs a terminal" in refusal(
        retrodice("dicey", "--terminal", "--record=r.txt", "--replace")
    )
    assert (tmp_path / "r.txt").read_text() == "# an earlier recording\nwait 1\n"


def test_expect_knows_a_dump_by_any_name(tmp_path):
    (tmp_path / "s.txt").write_text("dump first\nexpect first\npress space\nexpect first\n")
    assert "line 4: the screen differs" in refusal(headless("highrollers --script s.txt"))


def test_a_misspelt_command_gets_a_suggestion():
    result = retrodice("high-rollers")
    assert result.exit_code == 2
    assert "Did you mean 'highrollers'?" in result.stderr


@pytest.mark.parametrize(
    ("option", "step"),
    [
        ("--record", ""),
        ("--dump", ""),
        ("--screenshot", ""),
        ("--video", ""),
        ("", "dump"),
        ("", "screenshot"),
    ],
)
def test_an_output_replaces_another_kind_of_file_only_when_told_to(disks, tmp_path, option, step):
    name = {"--screenshot": "one.png", "--video": "one.gif"}.get(option, "one.d64")
    (tmp_path / name).write_bytes(disk := (tmp_path / "one.d64").read_bytes())
    (tmp_path / "s.txt").write_text(f"wait 1\n{step and f'{step} {name}'}\n")
    command = f"highrollers --script s.txt {option and f'{option} {name}'}"
    assert "--replace" in refusal(headless(command))
    assert (tmp_path / name).read_bytes() == disk
    assert headless(command, "--replace").exit_code == 0
    assert (tmp_path / name).read_bytes() != disk
    assert headless(command).exit_code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", ["a\tb.d64", "caf\udce9.d64", " #1 .d64", "a\nb"])
def test_a_recording_replays_whatever_its_files_are_called(disks, tmp_path, name):
    (tmp_path / "one.d64").rename(tmp_path / name)
    (tmp_path / "s.txt").write_text(f"insert {json.dumps(name)}\npress space\n")
    assert headless("highrollers --script s.txt --record r.txt --dump a.txt", name).exit_code == 0
    assert headless("highrollers --script r.txt --dump b.txt").exit_code == 0
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()


def test_run_takes_its_program_from_the_recording(disks, tmp_path):
    assert headless("run one.d64 --frames 30 --record r.txt --dump a.txt").exit_code == 0
    assert headless("run --script r.txt --dump b.txt").exit_code == 0
    assert (tmp_path / "a.txt").read_bytes() == (tmp_path / "b.txt").read_bytes()
    assert headless("run").exit_code == 2


def test_patience_limits_later_untils(tmp_path):
    (tmp_path / "s.txt").write_text("press space\nuntil New Match\npatience 7\nuntil Nothing\n")
    assert "line 4: 'Nothing' did not appear in 7 frames" in refusal(
        headless("highrollers --script s.txt")
    )


def test_an_inserted_disk_is_read_in_the_encoding_given(tmp_path):
    (tmp_path / "dos.txt").write_text("aWhich café?:This:That\n", encoding="cp850")
    (tmp_path / "first.txt").write_text("aWhich one?:This:That\n")
    steps = 'insert dos.txt\nseating [{"name": "A"}, {"name": "B"}]\nbegin teams\npatience 900\n'
    (tmp_path / "s.txt").write_text(f"{steps}until Which café?\n", encoding="utf-8")
    result = headless("highrollers first.txt --encoding cp850 --script s.txt")
    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize(
    "step",
    ["act phone1 x roll", "seating {}", 'seating [{"name": 1}]', 'seating [{"face": 1}]', "begin"],
)
def test_a_party_s_step_that_makes_no_sense_names_its_line(tmp_path, step):
    (tmp_path / "s.txt").write_text(f"wait 1\n{step}\n")
    assert "s.txt, line 2" in refusal(headless("dicey --script s.txt"))


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_party_s_steps_out_of_place_do_no_harm(tmp_path, game):
    steps = ["begin nonsense", "act phone9 200 roll", "seating []", "begin resume", "begin teams"]
    steps += ['seating [{"name": "", "face": -99}]', "begin game", "seating []", "act x - quit"]
    (tmp_path / "s.txt").write_text("".join(f"{step}\nwait 300\n" for step in steps))
    assert headless(f"{game} --script s.txt").exit_code == 0
