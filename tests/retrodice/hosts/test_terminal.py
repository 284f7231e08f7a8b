"""The terminal host, in a tmux server of the tests' own."""

import json
import re
import shlex
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from blessed.keyboard import Keystroke

from c64.characters import LOWER_CASE, UPPER_CASE
from retrodice.hosts.terminal.glyphs import glyph, repertoire
from retrodice.hosts.terminal.keyboard import Keyboard
from tests.c64.highrollers.playing import facing
from tests.c64.highrollers.whole_questions import TOKYO
from tests.retrodice.hosts.waiting import COMMAND, eventually
from tests.support import need_program

NO_DISPLAY = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER LC_ALL=C.UTF-8"


class Tmux:
    def __init__(self, socket):
        self._client = [need_program("tmux"), "-u", "-f", "/dev/null", "-S", socket]

    def __call__(self, *words):
        return subprocess.run(
            [*self._client, *map(str, words)], capture_output=True
        ).stdout.decode()

    def start(self, arguments, variables=""):
        game = f"{NO_DISPLAY} {variables} {shlex.join(COMMAND)} {arguments} --mute"
        after = 'echo "status $?"; [ "$(stty -g)" = "$modes" ] && echo "modes restored"; read _'
        self(
            "new",
            "-d",
            "-x",
            80,
            "-y",
            24,
            "sh",
            "-c",
            f"trap : INT; modes=$(stty -g); {game}; {after}",
        )

    def screen(self, *options):
        return self("capture-pane", "-p", *options)

    def wait_for(self, text):
        eventually(lambda: text in self.screen(), self.screen)


@pytest.fixture
def tmux():
    with tempfile.TemporaryDirectory() as folder:  # short, as a socket's path must be
        server = Tmux(Path(folder, "tmux"))
        yield server
        server("kill-server")


@pytest.mark.slow
def test_words_that_the_c64_lacks_stand_beside_the_picture_or_else_over_it(tmux, tmp_path):
    steps = [f"option resume {json.dumps(facing(TOKYO))}", "press space", *["press return"] * 2]
    (tmp_path / "play.txt").write_text("\n".join(steps), "ascii")
    tmux.start(f"highrollers --script {tmp_path / 'play.txt'}")
    tmux.wait_for("C: 東京")
    assert re.search(f"^.{{42}}{TOKYO.text}", tmux.screen(), re.MULTILINE)
    tmux("resize-window", "-x", 40, "-y", 25)
    eventually(lambda: tmux.screen().startswith(TOKYO.text), tmux.screen)
    tmux("send", "z", "c")
    tmux.wait_for(TOKYO.explanation)
    assert "✓C: 東京" in tmux.screen()


@pytest.mark.slow
def test_with_no_display_it_plays_in_24_rows_and_restores_the_terminal(tmux):
    tmux.start("highrollers")
    eventually(lambda: tmux.screen().strip())
    tmux("send", "Space")
    tmux.wait_for("New Match")
    assert re.search(r"\x1b\[(38;[25]|3[0-7]|9[0-7])", tmux.screen("-e"))
    tmux("resize-window", "-x", 30, "-y", 10)
    tmux.wait_for("enlarge")
    tmux("resize-window", "-x", 40, "-y", 25)
    tmux.wait_for("New Match")
    tmux("send", "C-c")
    tmux.wait_for("modes restored")
    assert "status 0" in tmux.screen()
    assert tmux("display", "-p", "#{alternate_on} #{cursor_flag}").split() == ["0", "1"]


def test_no_color_plays_with_none(tmux):
    tmux.start("dicey --terminal", "NO_COLOR=1")
    tmux.wait_for("independent remake")
    tmux("send", "Space")
    tmux.wait_for("Player 1")
    tmux("send", "Zoë", "Enter")
    tmux.wait_for("Zoë")
    assert not re.search(r"\x1b\[[\d;]*([34]8;[25]|[34][0-7]m)", tmux.screen("-e"))


def test_an_error_restores_the_terminal_before_it_is_told(tmux, tmp_path):
    (tmp_path / "s.txt").write_text("wait 2\nexpect no such words\n")
    tmux.start(f"dicey --terminal --script {tmp_path / 's.txt'}")
    tmux.wait_for("modes restored")
    assert "status 1" in tmux.screen()
    assert "line 2" in tmux.screen("-J", "-S", "-")


def test_every_character_has_stand_ins():
    for character in UPPER_CASE + LOWER_CASE + "é€漢\x1b":
        assert " " <= glyph(character, "ascii") <= "~"
        assert " " <= glyph(character, "common") < "\u3000"
    assert [glyph(character, "ascii") for character in "─│┌█é←"] == list("-|+#e<")


@pytest.mark.parametrize(
    ("setting", "encoding", "environment", "chosen"),
    [
        ("auto", "utf-8", {"TERM": "xterm-256color"}, "common"),
        ("auto", "utf-8", {"TERM": "xterm-kitty"}, "all"),
        ("all", "UTF-8", {}, "all"),
        ("all", "iso8859-1", {}, "ascii"),
    ],
)
def test_which_characters_are_used(setting, encoding, environment, chosen):
    assert repertoire(setting, encoding, environment) == chosen


def test_odd_bytes_type_nothing_and_a_suspended_game_comes_back(tmux, tmp_path):
    tmux("new", "-d", "-x", 80, "-y", 25, "-c", tmp_path, "sh -i")
    game = f"{NO_DISPLAY} {shlex.join(COMMAND)} dicey --mute --record r.txt"
    tmux("send", game, "Enter")
    tmux.wait_for("independent remake")
    tmux("send", "C-z")
    tmux.wait_for("Stopped")
    assert tmux("display", "-p", "#{alternate_on} #{cursor_flag}").split() == ["0", "1"]
    tmux("send", "fg", "Enter")
    tmux.wait_for("independent remake")
    tmux("send", "-H", *b" \xe9\x1b[99;9~Ida".hex(" ").split())
    tmux.wait_for("Ida")
    tmux("kill-server")  # a hang-up
    eventually((tmp_path / "r.txt").exists)
    assert re.findall("down (.*)", (tmp_path / "r.txt").read_text()) == ["space", *"Ida"]


def test_a_held_key_does_not_queue_up_but_a_paste_is_whole():
    waiting = []
    terminal = SimpleNamespace(inkey=lambda **_: Keystroke(waiting.pop(0) if waiting else ""))
    keyboard = Keyboard(terminal)
    for burst in [*"z" * 30, "/", "1000"]:
        waiting += burst
        keyboard.listen()
    pressed = [change.key for change in iter(keyboard.next_change, None) if change.down]
    assert "".join(pressed) == "zz/1000"
