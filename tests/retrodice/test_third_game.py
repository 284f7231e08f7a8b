"""A game that is only a machine, a spec and one line gets everything else."""

import asyncio
import json
import sys

import pytest

import retrodice as api
from engine.input import Key
from retrodice.games import GAMES
from retrodice.hosts import chooser
from retrodice.hosts.sdl import pygame
from retrodice.hosts.site.browser import play as site
from retrodice.hosts.window.console import WindowConsole
from tests.retrodice.hosts import test_terminal
from tests.retrodice.hosts.party.running import party, room
from tests.retrodice.hosts.test_terminal import tmux  # noqa: F401 - a fixture
from tests.retrodice.toy_game import TOY
from tests.support import ROOT, retrodice

START = ["-m", "tests.retrodice.toy_game"]
ROLL = [Key("r", "r", True), Key("r", "r", False)]


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setitem(GAMES, TOY.name, TOY)


@pytest.fixture
def at_the_window(monkeypatch):
    """Give a list, and each poll of any window takes the next of its items."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    turns = []
    monkeypatch.setattr(WindowConsole, "poll", lambda console: turns.pop(0) if turns else [])
    yield turns
    pygame.quit()


def test_it_has_a_command_with_its_own_option_and_plays_scripts(tmp_path):
    assert "Every roll is a six" in retrodice("toy", "--help").stdout
    script, again = tmp_path / "play.txt", tmp_path / "again.txt"
    script.write_text("press r\nexpect Rolled 1 for 6\n")
    options = ["--headless", "--loaded", "--script", script, "--record", again]
    assert retrodice("toy", *options).exit_code == 0
    again.write_text(again.read_text() + "expect Rolled 1 for 6\n")
    assert "option loaded true" in again.read_text()
    assert retrodice("toy", "--headless", "--script", again).exit_code == 0


def test_it_plays_in_plain_mode_and_resumes():
    first = retrodice("toy", "--plain", "--loaded", typed="roll\n").stdout.splitlines()
    assert first[1:] == ["Rolled 0 for 0.", "1. Roll", "Rolled 1 for 6.", "1. Roll"]
    assert "Rolled 2 for 12." in retrodice("toy", "--plain", "--loaded", typed="1\n" * 9).stdout
    assert "18" in retrodice("scores").stdout


def test_it_has_the_screens_fixture(screens):
    game = screens.launch("toy", loaded=True)
    game.press("r")
    screens.check(game, "rolled")
    with pytest.raises(api.InputError, match="takes no loaded"):
        api.launch("dicey", loaded=True)


def test_it_is_saved_resumed_and_scored_in_a_window(at_the_window):
    at_the_window += [ROLL, ROLL]
    assert retrodice("toy", "--loaded", "--frames", 3).exit_code == 0
    at_the_window += [ROLL]
    assert retrodice("toy", "--loaded", "--frames", 3).exit_code == 0
    assert [each["points"] for each in json.loads(retrodice("scores", "--json").stdout)["toy"]] == [
        18
    ]
    assert "Three Rolls" in retrodice("scores", "toy").stdout


def test_the_chooser_offers_it_and_comes_back_when_it_ends(at_the_window):
    assert "3  Three Rolls" in chooser.Chooser().text()
    at_the_window += [[Key("3", "3", True)], ROLL * 3, [Key("escape", "escape", True)]]
    assert retrodice().exit_code == 0
    assert at_the_window == []
    assert "Toy player" in retrodice("scores", "toy").stdout


def test_it_plays_in_a_terminal(tmux, monkeypatch):  # noqa: F811
    monkeypatch.setattr(test_terminal, "COMMAND", [sys.executable, *START])
    monkeypatch.chdir(ROOT)
    tmux.start("toy --loaded")
    tmux.wait_for("Rolled 0")
    tmux("send-keys", "r")
    tmux.wait_for("Rolled 1 for 6")


@pytest.mark.slow
def test_it_plays_at_a_party():
    async def play(running):
        async with room(running) as here:
            screen, phone = await here.screen(), await here.phone("Ann")
            await screen.send("start")
            await phone.act((await phone.until(phone.prompts))[0])
            await screen.until(lambda: "Rolled 1 for 6" in screen.text)

    with party("toy", "--loaded", start=START) as running:
        asyncio.run(play(running))


def test_it_plays_on_the_site_s_page(monkeypatch, home):
    monkeypatch.setattr(site, "STORE", home / "site.sqlite3")
    page = site.Page()
    page.open({"game": "toy"}, {"lent": False, "calm": False, "disks": [], "reading": {}})
    page.give({"type": "key", "key": "r", "place": "r", "down": True})
    assert any("Rolled 1" in str(message) for message in page.advance(1)["messages"])
