import unicodedata

import pytest

import roms_free
from c64.drawing.charsets import charset
from c64.dump import read_dump
from c64.highrollers import HighRollers
from c64.highrollers.views import charsets
from disk.quest import load
from engine.keys import KEY_NAMES, PAD_KEYS
from rules.streams import Stream
from tests.c64.highrollers.playing import QUIZ, at_menu, at_question, launch, play_until, shows


def run_demo(**options):
    game = launch(demo=True, **options)
    for _ in range(1000):
        game.tick(100)
        if game.finished:
            return game
    raise AssertionError(f"the demo does not end:\n{game.text()}")


@pytest.mark.parametrize("files", [1, 3])
def test_a_demo_ends_on_its_results_however_few_the_questions(tmp_path, files):
    (tmp_path / "one.seq").write_text("aIs this all?:Yes:No\n", encoding="ascii")
    game = run_demo(disks=[tmp_path / "one.seq"] * files)
    assert shows(game, "Final results") and shows(game, "Bonus round")
    assert game.events == []


def test_a_demo_depends_on_its_seed_and_not_on_its_sitting_or_on_being_watched():
    watched = launch(demo=True, seed=1)
    watched.runner.machine = HighRollers(seed=1, demo=True, files=load(QUIZ), sitting="other")
    while not watched.finished:
        watched.tick(499)
        watched.pixels()
        watched.machine.audio()
    assert watched.dump() == run_demo(seed=1).dump() != run_demo(seed=2).dump()


@pytest.mark.parametrize("frames", [0, 10, 1000])
def test_the_back_arrow_ends_a_demo(frames):
    game = launch(demo=True)
    game.tick(frames)
    game.press("escape")
    assert game.finished


def test_the_first_frame_needs_no_tick_and_no_table():
    machine = HighRollers(coach=True, demo=True)
    assert machine.solver.wanted_table is None
    assert machine.frame().pixels().shape == (272, 384, 3)
    assert machine.audio().rows.shape == (0, 3)


def test_with_flashing_off_a_waiting_screen_stands_still():
    for flashing in (True, False):
        game = at_menu(settings={"flashing": flashing})
        frames = set()
        for _ in range(8):
            game.tick(5)
            frames.add(game.pixels().tobytes())
        assert (len(frames) > 1) == flashing


def test_each_buzzer_has_a_sound_of_its_own():
    sounds = []
    for key in "z/":
        game = at_question()
        game.tick(50)
        assert not len(game.machine.audio().rows)
        game.down(key)
        game.tick()
        sounds.append(game.machine.audio().rows.tolist())
    assert sounds[0] != sounds[1]
    assert all(0 <= cycle < 19_656 and register <= 24 for cycle, register, _ in sounds[0])


def test_a_users_character_rom_is_shown_and_never_copied_into_a_dump():
    # Ours upside down, so that every letter differs.
    ours = roms_free.chargen()
    theirs = b"".join(ours[glyph : glyph + 8][::-1] for glyph in range(0, 4096, 8))
    plain, game = at_menu(), launch()
    game.runner.machine = HighRollers(files=load(QUIZ), chargen=theirs)
    game.press("space")
    assert game.text() == plain.text() and (game.pixels() != plain.pixels()).any()
    dump = read_dump(game.dump())
    assert dump.font_hash and (dump.pixels(theirs) == game.pixels()).all()
    assert (dump.pixels() == plain.pixels()).all()


@pytest.mark.parametrize(
    "contents", [each for each in vars(charsets).values() if isinstance(each, charsets.Contents)]
)
def test_each_character_set_fits_and_has_narrow_stand_ins(contents):
    for glyph in charset(contents).glyphs.values():
        assert len(glyph.pattern) == 8
        assert unicodedata.east_asian_width(glyph.stand_in) not in "WF"


def test_the_key_help_fits():
    rows = HighRollers(files=load(QUIZ)).keys
    assert len(rows) <= 14 and all(len(keys) <= 12 and len(what) <= 24 for keys, what in rows)


def test_every_screen_of_a_match_names_its_keys():
    game = at_menu()
    game.type("1\n2\n")
    seen = []
    play_until(game, "CHAMPION", seen)
    assert all("Menu" in text[-40:] or "Choose" in text[-40:] for text in seen)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_keys_find_no_error_and_no_dead_end(seed):
    keys = [(key, None) for key in [*KEY_NAMES, *"abcdrpzx./12345789é>", *["return"] * 8]]
    keys += [(key, f"pad{pad}-{control}") for control, key in PAD_KEYS.items() for pad in (1, 2)]
    random = Stream(seed, "monkey")
    game = at_menu(seed=seed, coach=seed == 1)
    for step in range(4000):
        key, position = random.choice(keys)
        # The back arrow is rare, or no match would get far.
        if key != "escape" or random.below(10) == 0:
            game.press(key, position)
        if game.finished:
            game = at_menu(seed=seed)
        game.tick(random.below(6))
        if step % 20 == 0:
            assert [len(row) for row in game.text().split("\n")] == [40] * 25
        if step % 500 == 499:
            game.press("escape")
            assert shows(game, "See High Scores")
            game.press("5")
