import numpy as np
import pytest
from PIL import Image

import retrodice


@pytest.mark.parametrize(("name", "size"), [("highrollers", (272, 384)), ("dicey", (200, 320))])
def test_a_game_has_a_whole_screen_at_once(name, size):
    game = retrodice.launch(name)
    assert [len(line) for line in game.text().split("\n")] == [40] * 25
    assert (game.pixels().shape, game.pixels().dtype) == ((*size, 3), np.uint8)
    assert not game.finished


@pytest.mark.parametrize("name", ["highrollers", "dicey"])
def test_looking_changes_nothing(name):
    watched, unwatched = (retrodice.launch(name, seed=2, demo=True) for _ in range(2))
    for _ in range(40):
        watched.tick(23)
        watched.pixels()[:] = 0
        watched.text()
        watched.machine.audio()
    unwatched.tick(40 * 23)
    assert watched.dump() == unwatched.dump()


def test_wait_for_gives_up_with_the_screen():
    with pytest.raises(retrodice.ScreenError, match=r"(?s)'Jackpot' did not appear.*remake"):
        retrodice.launch("dicey").wait_for("Jackpot", frames=3)


def test_mistakes_are_named():
    with pytest.raises(retrodice.InputError, match="highrollers, dicey, run"):
        retrodice.launch("chess")
    with pytest.raises(retrodice.InputError, match="Did you mean escape"):
        retrodice.launch("dicey").press("escap")
    with pytest.raises(retrodice.InputError, match="answer_time"):
        retrodice.launch("highrollers", settings={"answer_time": "ages"})


def test_a_skipped_record_is_a_warning(tmp_path):
    path = tmp_path / "birds.txt"
    path.write_text("aWhich can fly?:A swift:An emu\nxNo key:Yes:No\n")
    with pytest.warns(UserWarning, match="record 2"):
        retrodice.launch("highrollers", disks=[path])


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("dicey", {"disks": ["quiz.d64"]}, "'dicey' takes no disks="),
        ("highrollers", {"write": True}, "'highrollers' takes no write="),
        ("highrollers", {"seed": "7"}, "seed must be a whole number, not '7'"),
        ("highrollers", {"seed": 1.5}, "seed must be a whole number"),
        ("highrollers", {"disks": [b"bytes"]}, "disks must be a list of paths"),
        ("highrollers", {"disks": 5}, "disks must be a list of paths"),
        ("highrollers", {"seen": "abc"}, "seen must be a list of strings"),
        ("dicey", {"scores": [{"name": "A"}]}, "scores must be a list of"),
        ("dicey", {"resume": "saved.json"}, "resume must be a saved game"),
        ("dicey", {"settings": ["flashing"]}, "settings must be a mapping"),
        ("dicey", {"joker": "wild"}, 'joker must be "free" or "forced"'),
        ("run", {}, "Name a program"),
    ],
)
def test_a_wrong_option_is_named(name, options, cause):
    with pytest.raises(retrodice.InputError, match=cause):
        retrodice.launch(name, **options)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("tick", [-1], "0 or more"),
        ("tick", [0.5], "whole number"),
        ("press", [1], "A key is a string"),
        ("press", ["a", "banana"], "no key of a US keyboard"),
        ("type", [42], "must be a string"),
        ("click", [1.5, 2], "x must be a whole number"),
        ("move", [1, "2"], "y must be a whole number"),
        ("screenshot", ["a.png", 0], "from 1 to 16"),
        ("wait_for", [None], "must be a string"),
    ],
)
def test_a_wrong_argument_is_named(method, arguments, cause):
    with pytest.raises(retrodice.InputError, match=cause):
        getattr(retrodice.launch("highrollers"), method)(*arguments)


def test_numpy_s_numbers_and_a_generator_of_disks_will_do(tmp_path):
    (tmp_path / "birds.txt").write_text("aWhich can fly?:A swift:An emu\n")
    game = retrodice.launch("highrollers", seed=np.int64(3), disks=tmp_path.glob("*"), demo=True)
    game.tick(np.int64(2))
    game.wait_for("Which can fly?")


@pytest.mark.parametrize("name", ["highrollers", "dicey"])
def test_a_game_that_cannot_be_resumed_is_a_warning(name):
    with pytest.warns(UserWarning, match="(?i)saved"):
        retrodice.launch(name, resume={"game": name})


def test_a_screenshot_can_be_scaled(tmp_path):
    game = retrodice.launch("dicey")
    game.screenshot(tmp_path / "a.png", scale=2)
    with Image.open(tmp_path / "a.png") as image:
        assert np.array_equal(np.asarray(image)[1::2, 1::2], game.pixels())
