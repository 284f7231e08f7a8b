"""Letter keys on keyboards of other alphabets."""

import pytest

from engine.keys import in_latin, us_position
from engine.prompts import Kind
from retrodice import launch
from tests.support import retrodice


def test_dicey_s_letters_work_by_position(tmp_path):
    steps = "press space\nwait 120\n" * 3 + "wait 80\npress ы at s\nwait 60\nexpect Small Straight"
    (tmp_path / "s.script").write_text(steps, encoding="utf-8")
    assert retrodice("dicey", "--headless", "--script", tmp_path / "s.script").exit_code == 0


@pytest.mark.parametrize("letters", ["фис", "ΑΒΨ"])
def test_high_rollers_answers_work_by_position(letters):
    def after(key):
        game = launch("highrollers", seed=1)
        for _ in range(300):
            if Kind.ANSWER in (kinds := {each.kind for each in game.machine.panel().prompts}):
                break
            game.press("я" if Kind.BUZZER in kinds else "return")
            game.tick(30)
        game.press(key)
        game.tick(10)
        return game.text()

    assert [after(key) for key in letters] == [after(key) for key in "abc"] != [after("q")] * 3


def test_a_terminal_s_letters_have_their_places_and_accented_latin_is_left_alone():
    assert [us_position(key) for key in "яЧю.ζχ"] == list("zx..zx")
    assert [in_latin(*key) for key in ["שa", "ö;", "€e", "ㅁa"]] == list("aö€a")
