"""Every kind of source in the game itself."""

import pytest

from tests.c64.highrollers.playing import at_question
from tests.retrodice.quest.helpers import FRUIT, save
from tests.support import ROOT

CASES = ROOT / "tests" / "disk" / "quest" / "cases"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("sheet.xlsx", ("France", "Faust")),
        ("sheet.ods", ("France", "Faust")),
        ("aiken.txt", ("France", "penguins")),
        ("gift.txt", ("Emma", "star", "Italy")),
        ("quizlet.txt", ("Hund", "Katze", "Pferd", "Kuh")),
        ("degrees.json", ("100°C",)),
    ],
)
def test_a_dropped_file_gives_the_next_question(name, shown):
    game = at_question(disks=[save("one.txt", FRUIT)])
    game.wait_for("used up")
    game.insert(CASES / name)
    game.press("return")
    game.tick(5)
    assert any(each in game.text() for each in shown)
