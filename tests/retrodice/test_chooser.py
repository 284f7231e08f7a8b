import pytest

from engine.input import Button, Key, Move
from retrodice.hosts.chooser import PARTY, Chooser

RETURN, ON_DICEY = Key("return", "return", True), Move(500, 100)


@pytest.mark.parametrize(
    ("inputs", "game"),
    [
        ([ON_DICEY, RETURN], "highrollers"),
        ([ON_DICEY, Move(501, 100), RETURN], "dicey"),
        ([ON_DICEY, Button(True)], "dicey"),
    ],
    ids=["a resting pointer", "a moving pointer", "a click"],
)
def test_what_is_chosen_with(inputs, game):
    chooser = Chooser()
    for each in inputs:
        chooser.take(each)
    assert chooser.chosen.name == game


@pytest.mark.parametrize("inputs", [[Key("3", "3", True)], [Move(350, 330), Button(True)]])
def test_a_party_can_be_chosen(inputs):
    chooser = Chooser()
    for each in inputs:
        chooser.take(each)
    assert chooser.chosen == PARTY
