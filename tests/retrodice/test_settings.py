import re

import pytest

from engine.input import Key
from retrodice.games import GAMES, settings_for
from retrodice.storage.settings import Settings
from tests.c64.highrollers.playing import at_menu, at_question


def load(home, text, game="highrollers", encoding="utf-8"):
    (home / "settings.toml").write_bytes(text.encode(encoding))
    told = []
    return settings_for(GAMES.get(game), told.append), told


def test_the_first_start_leaves_a_file_whose_every_line_works_and_shows_the_default(home):
    settings_for(GAMES["dicey"], pytest.fail)
    template = (home / "settings.toml").read_text(encoding="utf-8")
    settings, told = load(home, re.sub(r"(?m)^# (\w+ = )", r"\1", template))
    assert told == []
    for name in ("volume", "full_screen", "true_shape", "pause_without_focus", "terminal_glyphs"):
        assert getattr(settings, name) == getattr(Settings(), name)
    assert len(settings.for_games) == 7


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_works(home, encoding):
    settings, told = load(home, '# é\r\nvolume = 35\r\nanswer_time = "long"\r\n', encoding=encoding)
    assert (settings.volume, settings.for_games["answer_time"], told) == (35, "long", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("volume = 250", "volume must be 0 to 100"),
        ("volume = nan", "volume must be 0 to 100"),
        ("volume = true", "volume must be 0 to 100"),
        ("answer_time = []", '"normal" or "long" or "unlimited"'),
        ("vollume = 3", "no setting 'vollume'"),
        ("keys = 3", "no setting 'keys'"),
        ("keys.jump = 'q'", "'jump' under [keys]"),
        ("keys.buzzer1 = ['left shift']", "buzzer1 under [keys]: 'left shift' is no key"),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_count(home, line, cause):
    settings, told = load(home, f"flashing = false\n{line}\n")
    assert settings.for_games == {"flashing": False}
    assert len(told) == 1
    assert cause in told[0]


def test_broken_syntax_names_the_line_and_the_file_is_kept(home):
    settings, told = load(home, "volume = 10\nflashing = \n")
    assert settings.volume == Settings().volume
    assert "line 2" in told[0]
    assert (home / "settings.toml").read_text(encoding="utf-8").startswith("volume = 10")


def test_a_rebound_buzzer_still_types_its_letter(home):
    settings, _ = load(home, "[keys.highrollers]\nbuzzer2 = ['P']")
    assert settings.bindings.apply(Key("p", "p", True)) == Key("p", "/", True)


def test_a_rebound_letter_types_in_a_name_and_comes_up_as_it_went_down(home):
    apply = load(home, "[keys]\nup = 'w'")[0].bindings.apply
    down, up = Key("w", "w", True), Key("w", "w", False)
    assert [apply(down, typing=True), apply(up, typing=False)] == [down, up]
    assert [apply(down, typing=False).key, apply(up, typing=True).key] == ["up", "up"]


def test_a_game_s_own_keys_count_only_there(home):
    text = "[keys]\nscreenshot = 'f5'\n[keys.dicey]\nspace = 'kp0'"
    zero = Key("0", "kp0", True)
    assert load(home, text, "dicey")[0].bindings.apply(zero).key == "space"
    bindings = load(home, text, "highrollers")[0].bindings
    assert bindings.apply(zero) == zero
    assert bindings.apply(Key("f5", "f5", True)).key == "f12"


def test_the_shift_keys_can_be_the_buzzers_and_still_make_capitals(home):
    bindings = load(home, "[keys]\nbuzzer1 = 'lshift'\nbuzzer2 = ['rshift', 'kp0']")[0].bindings
    assert bindings.listing()[1] == ("rshift kp0", "Player 2 buzzes too")
    game = at_question()
    game.machine.give(bindings.apply(Key("shift", "rshift", True)))
    game.wait_for("BOB, your answer?", frames=2)

    game = at_menu()
    game.press("return")
    while "name" not in game.text().lower():
        game.press("return")
    game.machine.give(bindings.apply(Key("shift", "lshift", True)))
    game.type("ZOE")
    game.wait_for("ZOE", frames=2)
