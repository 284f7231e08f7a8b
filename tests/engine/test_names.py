import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.names import Lettering, as_typed, whole, worded

EIGHT = Lettering(8, str.isascii, "Player")


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Anna", "Bartholomew"], ["Anna", "Bartholo"]),
        (["Christopher A", "Christopher B"], ["Christ A", "Christ B"]),
        (["Christopher", "Christophe"], ["Chri.her", "Chri.phe"]),
        (["Anna Smith", "Anna Smart"], ["Anna Smi", "Anna Sma"]),
        (["李明", "王芳"], ["Player 1", "Player 2"]),
        (["李明", "Player 1"], ["Player 2", "Player 1"]),
        (["Zoë", "Zoe"], ["Zoe 1", "Zoe"]),
    ],
)
def test_names_are_told_apart(names, shown):
    assert list(EIGHT.names(names)) == shown


@given(st.lists(st.text("aAb 1é李🎲\x1b", max_size=12), max_size=30))
def test_any_names_fit_and_differ_and_stay_whole(names):
    shown = EIGHT.names(names)
    assert len({each.casefold() for each in shown}) == len(names)
    assert all(0 < len(each) <= 8 and each.isascii() and each.isprintable() for each in shown)
    assert list(map(whole, shown)) == names


def test_a_sentence_keeps_its_real_names():
    one, other = EIGHT.names(["李明", "{0}"])
    said = worded("{}, {}", worded("{} passes", one), other)
    assert (said, whole(said)) == ("Player 1 passes, {0}", "李明 passes, {0}")


def test_typing_joins_accents_and_keeps_a_space_for_the_next_word():
    assert as_typed("  Zoe\u0308\x1b  ") == "Zoë "


@pytest.mark.parametrize("typed", ["\u3164", "\u2800\u2800", "\u200d", "\ufe0f", "\x1b \u0301"])
def test_a_name_begins_with_something_that_can_be_seen(typed):
    assert (as_typed(typed), as_typed(f"{typed}Ann\u3164 Lee")) == ("", "Ann Lee")


@pytest.mark.parametrize("names", [["ANNA", "ΑΝΝΑ"], ["TOMA", "ТОМА"]])
def test_names_that_look_alike_in_two_alphabets_are_told_apart(names):
    assert Lettering(8, str.isprintable, "Player").names(names) == (names[0], f"{names[1]} 2")
