"""The live host's decisions, with SDL's dummy drivers and posted events."""

import itertools
import sys
import threading
from types import SimpleNamespace

import pytest

from c64.highrollers import BUILT_IN_DISK
from retrodice.api import Game
from retrodice.export.look import Look
from retrodice.games import Recipe
from retrodice.hosts import live
from retrodice.hosts.audio.speaker import Speaker
from retrodice.hosts.choice import needs_terminal, open_console
from retrodice.hosts.console import Signal
from retrodice.hosts.messages import Messages
from retrodice.hosts.sdl import pygame
from retrodice.hosts.solving import BackgroundTables
from retrodice.runtime.runner import Runner
from retrodice.storage import tables
from retrodice.storage.settings import Settings
from tests.support import retrodice


@pytest.fixture(autouse=True)
def dummy_devices(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


def key(scancode, code=0, typed=""):
    details = {"scancode": scancode, "key": code, "unicode": typed, "mod": 0}
    return [pygame.event.Event(kind, details) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def play(recipe, *turns):
    """Post each turn's events before one pass of the loop. Gives the frame count after each."""
    messages, settings, stop = Messages(), Settings(), threading.Event()
    runner, counts, remaining = Runner(recipe, print), [], iter(turns)
    assert not needs_terminal()
    with open_console(False, "test", runner.machine, settings, Look(), messages) as console:
        poll = console.poll

        def poll_next_turn():
            counts.append(runner.frames)
            pygame.event.clear()
            for event in next(remaining, [pygame.event.Event(pygame.QUIT)]):
                pygame.event.post(event)
            return poll()

        console.poll = poll_next_turn
        live.LivePlay(runner, console, Speaker(0), messages, settings, Look()).run(stop)
    return Game(runner), [after - before for before, after in itertools.pairwise(counts)]


AWAY, BACK = (
    [pygame.event.Event(kind)] for kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED)
)


def test_losing_focus_pauses_a_game_but_not_a_demo():
    assert play(Recipe.of("dicey"), [], AWAY, [], BACK)[1] == [1, 0, 0, 1]
    assert play(Recipe.of("dicey", demo=True), [], AWAY, [], BACK)[1] == [1, 1, 1, 1]


def test_the_list_of_keys_pauses_and_the_key_that_closes_it_does_nothing_else():
    space = key(pygame.KSCAN_SPACE, 32, " ")
    game, ticks = play(Recipe.of("dicey"), key(pygame.KSCAN_F1), [], space, [], [])
    assert ticks == [0, 0, 1, 1, 1]
    assert "independent remake" in game.text()


def test_the_pause_key_pauses_even_a_demo_and_focus_does_not_undo_it():
    pause = key(pygame.KSCAN_PAUSE)
    turns = pause, AWAY, BACK, pause, pause, key(pygame.KSCAN_UP)
    assert play(Recipe.of("dicey", demo=True), *turns)[1] == [0, 0, 0, 1, 0, 1]


@pytest.mark.slow
def test_text_input_is_on_only_while_a_name_is_typed(monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    press, release = key(pygame.KSCAN_O, ord("o"), "o")
    accent = [press, pygame.event.Event(pygame.TEXTINPUT, text="Ô"), release]
    turns = key(pygame.KSCAN_SPACE, 32), *[[]] * 30, accent, key(pygame.KSCAN_RETURN, 13), [], []
    assert "Ô" in play(Recipe.of("dicey"), *turns)[0].text()
    calls.clear()
    play(Recipe.of("dicey"), *turns, key(pygame.KSCAN_ESCAPE, 27), *[[]] * 30)
    assert calls == ["off", "on", "off"]


def test_losing_focus_lets_go_of_the_keyboard_and_not_of_a_pad(monkeypatch):
    given = []
    monkeypatch.setattr(Runner, "give", lambda _, change: given.append((change.place, change.down)))
    fire = pygame.event.Event(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    play(Recipe.of("dicey"), [fire, key(pygame.KSCAN_UP)[0]], AWAY)
    assert given == [("pad1-fire", True), ("up", True), ("up", False)]


def drop(path):
    return [pygame.event.Event(pygame.DROPFILE, file=str(path))]


def test_a_dropped_disk_is_loaded_and_a_bad_one_is_named(tmp_path, capsys):
    (tmp_path / "birds.txt").write_text("aWhich can fly?:A swift:An emu\n")
    assert retrodice("quest", "build", tmp_path / "own.d64", tmp_path / "birds.txt").exit_code == 0
    game, _ = play(
        Recipe.of("highrollers"), drop(tmp_path / "none.d64"), drop(tmp_path / "own.d64")
    )
    assert "none.d64" in capsys.readouterr().err
    for _ in range(3):
        if "BIRDS" not in game.text():
            game.press("3" if "New Match" in game.text() else "space")
    assert "QUEST.BIRDS" in game.text()


def test_the_host_keeps_drawing_while_a_table_is_built(monkeypatch):
    may_finish, load = threading.Event(), tables.load_table
    monkeypatch.setattr(tables, "load_table", lambda *given: may_finish.wait() and load(*given))
    background = BackgroundTables()
    runner = Runner(Recipe.of("highrollers", demo=True), print, background.fetch)
    while runner.advance():
        pass
    while not (card := background.progress_card()):
        assert not runner.advance()
    assert "0%" in card[-1]
    may_finish.set()
    while not runner.advance():
        pass
    assert runner.machine.solver.wanted_table is None


@pytest.mark.slow
@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_window_shows_the_same_frames_as_a_headless_run(game, tmp_path):
    dumps = [tmp_path / "window.txt", tmp_path / "headless.txt"]
    for dump, host in zip(dumps, ([], ["--headless"]), strict=True):
        result = retrodice(game, *host, "--demo", "--seed", 3, "--frames", 20, "--dump", dump)
        assert result.exit_code == 0
    assert dumps[0].read_bytes() == dumps[1].read_bytes()


def test_the_screenshot_key_also_dumps_a_program_s_screen(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run.txt").write_text("my notes")
    play(Recipe.of("run", program=BUILT_IN_DISK), key(pygame.KSCAN_F12))
    assert (tmp_path / "run.txt").read_text() == "my notes"
    assert "retrodice c64 dump" in (tmp_path / "run-2.txt").read_text(encoding="utf-8")
    assert "Saved run.png and run-2.txt" in capsys.readouterr().err


def test_a_held_host_key_acts_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (f1, _), (f12, _) = key(pygame.KSCAN_F1), key(pygame.KSCAN_F12)
    assert play(Recipe.of("dicey"), [f12], [f12], [f1], [f1], [f1])[1] == [1, 1, 0, 0, 0]
    assert [path.name for path in tmp_path.iterdir()] == ["dicey.png"]


def test_the_key_that_ends_a_pause_does_not_repeat_into_the_game():
    space, _ = key(pygame.KSCAN_SPACE, 32, " ")
    game, _ = play(Recipe.of("dicey"), AWAY, [space], [space], [], [])
    assert "independent remake" in game.text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a folder that is in use")
def test_a_screenshot_goes_beside_the_store_if_the_folder_is_gone(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    play(Recipe.of("dicey"), key(pygame.KSCAN_F12))
    assert (home / "screenshots" / "dicey.png").stat().st_size


@pytest.mark.parametrize(
    ("keys", "seconds", "closes_at"),
    [
        ("", [0], 0),
        ("n", [0, 0.2, 3], 3),  # a double click is one request
        ("n", [0, 60, 62], 62),  # a warning that has gone is given again
    ],
)
def test_closing_on_the_editors_unsaved_changes_takes_a_second_request(
    monkeypatch, keys, seconds, closes_at
):
    runner = Runner(Recipe.of("run", program=BUILT_IN_DISK, name="EDITOR"), print)
    game, messages, settings = Game(runner), Messages(), Settings()
    game.wait_for("Another disk")
    game.type(keys)
    game.tick(10)
    clock, times = SimpleNamespace(), iter([*seconds, 1000, 1001])
    monkeypatch.setattr(live, "time", clock)
    assert not needs_terminal()

    def click_on_close():
        now = next(times)
        clock.monotonic = lambda: now
        return [Signal.CLOSE, Signal.CLOSE]  # SDL sends WINDOWCLOSE and QUIT

    with open_console(False, "test", runner.machine, settings, Look(), messages) as console:
        console.poll = click_on_close
        host = live.LivePlay(runner, console, Speaker(0), messages, settings, Look())
        host.run(threading.Event())
    assert clock.monotonic() == closes_at
    assert ("not saved" in messages.banner()) == bool(keys)
