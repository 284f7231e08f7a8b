"""What a check ignores, and what a wait waits for."""

import re

import pytest

from retrodice import InputError, ScreenError, launch
from retrodice.testing.screens import Screens
from tests.c64.computer.bench import open_roms
from tests.retrodice.testing.programs import CLEAR, CLOCK, CURSOR, SPRITE, running


@pytest.fixture
def store(tmp_path):
    return lambda game: Screens(tmp_path, "test", accepting=True).check(game, "a")


@pytest.fixture
def failures(tmp_path):
    def check(game, **how):
        screens = Screens(tmp_path, "test", accepting=False)
        screens.check(game, "a", **how)
        return screens.take_failures()

    return check


def poked(game, address, *values):
    game.poke(address, values)
    game.tick(2)
    return game


def test_a_clock_is_ignored_by_pattern_or_region_and_nothing_else_is(tmp_path, store, failures):
    store(game := running(tmp_path, CLOCK))
    game.wait_for(re.compile(r"^0[2-9]$"))
    assert "row 0, column 1: expected '0' in light blue, got '2'" in failures(game)
    for part in (r"\d\d", re.compile(r"\d+"), (0, 1, 1, 1)):
        assert not failures(game, ignore=[part])
    assert failures(game, ignore=[(0, 0, 1, 25)])
    assert "row 0, column 2" in failures(poked(game, 0x402, 1), ignore=[r"\d+"])


def test_a_pattern_hides_no_letter_that_takes_the_place_of_a_digit(tmp_path, store, failures):
    store(game := poked(running(tmp_path, CLEAR), 0x400, *b"175"))
    assert not failures(poked(game, 0x400, *b"9  "), ignore=[r"\d+"])
    assert "got '?'" in failures(poked(game, 0x400, *b"9??"), ignore=[r"\d+"])


@pytest.mark.parametrize("bad", ["(", (25, 0, 1, 1), (0, 0, 0, 1), (1, 2), None])
def test_what_cannot_be_ignored_is_refused(failures, bad):
    with pytest.raises(InputError):
        failures(launch("dicey"), ignore=[bad])


def test_what_cannot_be_seen_does_not_count(tmp_path, store, failures):
    store(game := running(tmp_path, CLEAR))
    assert not failures(poked(game, 0xD800, *[5] * 1000))
    assert not failures(poked(game, 0xD000, 99))  # a sprite that is off
    poked(game, 0xD800, game.peek(0xD021)[0] & 15)
    assert not failures(poked(game, 0x400, 1))  # a letter in the paper's colour
    assert "row 0, column 1" in failures(poked(game, 0x401, 1))


def test_text_alone(tmp_path, store, failures):
    store(game := running(tmp_path, f"{CLEAR} | lda #65 | jsr $ffd2"))
    poked(game, 0xD800, 2)
    assert "border ($D020)" in failures(poked(game, 0xD020, 0))
    assert not failures(game, text_only=True)
    assert "got 'B'" in failures(poked(game, 0x400, 2), text_only=True)


def test_a_sprite_is_named_beside_text(tmp_path, store, failures):
    store(game := running(tmp_path, f"{CLEAR} | {SPRITE}"))
    said = failures(poked(poked(game, 0x400, 1), 0xD000, 120))
    assert "row 0, column 0" in said
    assert re.search(r"sprite 0: expected x=100 y=100 .*, got x=120 y=100", said)


def test_an_amiga_s_pointer_is_ignored_by_its_region(store, failures):
    game = launch("dicey")
    game.move(100, 50)
    game.wait_until_still()
    store(game)
    game.move(104, 50)
    game.wait_until_still()
    assert failures(game)
    assert not failures(game, ignore=[(5, 11, 6, 5)])


@pytest.mark.parametrize("own_roms", [True, False])
def test_stillness_ends_on_the_same_frame_of_a_blink(tmp_path, own_roms):
    game = running(tmp_path, CURSOR, roms=None if own_roms else open_roms())
    game.tick(40)
    ends, others = set(), set()
    for delay in (0, 3, 9, 17, 24):
        game.tick(delay)
        others.add(game.dump())
        game.wait_until_still()
        ends.add(game.dump())
    assert (len(ends), len(others) > 1) == (1, True)


def test_a_clock_is_never_still_unless_it_is_ignored(tmp_path):
    game = running(tmp_path, CLOCK)
    with pytest.raises(ScreenError, match="did not hold still in 300 frames"):
        game.wait_until_still(300)
    game.wait_until_still(300, ignore=[r"\d+"])


def test_waiting_for_a_condition_and_for_text_to_go(tmp_path):
    game = running(tmp_path, CLOCK)
    game.wait_until_gone("00")
    assert game.text().startswith("01")
    game.wait_for(lambda game: game.peek(0x401) == b"2")
    assert game.peek(0x401) == b"2"
    with pytest.raises(ScreenError, match=r"did not go in 3 frames. The screen:\n0"):
        game.wait_until_gone(re.compile(r"\d"), frames=3)
