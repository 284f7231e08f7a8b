import numpy as np
import pytest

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
        watched.machine.sound()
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
