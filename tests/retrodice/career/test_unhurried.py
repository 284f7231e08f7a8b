"""With unlimited time a person can read the right answer, and no script is held up by that."""

import pytest

from retrodice import launch
from tests.retrodice.career.sitting import Sitting
from tests.support import retrodice

UNLIMITED = {"answer_time": "unlimited"}
MINUTE = 3000


def answered(right, settings=UNLIMITED, **options):
    sitting = Sitting("highrollers", settings, **options).keys("space 1 1 3 return return")
    sitting.answer(right)
    sitting.tick(MINUTE)
    return sitting


def test_a_miss_stays_until_a_key_also_in_its_recording(tmp_path):
    script, dump = tmp_path / "play.script", tmp_path / "last.txt"
    sitting = answered(False, script=script)
    assert "was wrong" in sitting.text()
    sitting.runner.recorder.save()
    retrodice("highrollers", "--headless", "--script", script, "--dump", dump)
    assert dump.read_text("utf-8") == sitting.dump()
    assert "roll or pass?" in sitting.keys("return").text()


@pytest.mark.parametrize(
    ("right", "settings"), [(True, UNLIMITED), (False, UNLIMITED | {"pace": "quick"}), (False, {})]
)
def test_nothing_else_waits(right, settings):
    assert "roll or pass?" in answered(right, settings).text()


def test_a_script_is_not_held_up():
    game = launch("highrollers", settings=UNLIMITED, sitting="as in a recording")
    game.type(" 113\n\n")
    game.wait_for("Buzz if you know")
    game.tick(50)
    game.type("za")
    game.wait_for("was wrong", frames=5)
    game.wait_for("roll or pass?", frames=200)
