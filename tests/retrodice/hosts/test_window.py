"""The real window, on a display of the tests' own, worked by xdotool."""

import os
import re
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageGrab

from c64.highrollers import BUILT_IN_DISK
from retrodice.storage.store import Store
from tests.retrodice.hosts.waiting import COMMAND, eventually
from tests.support import need_program


@pytest.fixture(scope="module")
def display():
    need_program("xdotool")
    server = [need_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


class Window:
    def __init__(self, display, folder, arguments):
        self.display, self.folder = display, folder
        self.environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self.environment["SDL_AUDIODRIVER"] = "none-such"
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], cwd=folder, env=self.environment, stderr=subprocess.PIPE
        )

    def find(self):
        """SDL may make a window twice while it picks a renderer, so wait for one with a picture."""
        eventually(lambda: self.process.poll() is not None or self.grab().any())
        assert self.process.poll() is None, self.process.stderr.read()
        self.id = self.do("search", "--onlyvisible", "--class", "retrodice").strip()
        self.do("windowmove", self.id, 0, 0, "windowfocus", self.id)

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def grab(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"))

    def screenshot(self):
        """By F12. Once it is there, the game has had every earlier key too."""
        before = set(self.folder.glob("*.png"))
        self.do("key", "F12")
        (path,) = eventually(lambda: set(self.folder.glob("*.png")) - before)
        eventually(lambda: path.stat().st_size)
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB"))

    def end(self, how=signal.SIGINT):
        self.process.send_signal(how)
        errors = self.process.communicate(timeout=60)[1]
        eventually(lambda: not self.grab().any())
        return self.process.returncode, errors.decode()


@pytest.fixture
def open_window(display, tmp_path):
    windows = []

    def start(*arguments):
        windows.append(Window(display, tmp_path, arguments))
        windows[-1].find()
        return windows[-1]

    yield start
    for window in windows:
        if window.process.poll() is None:
            window.end(signal.SIGKILL)


def roll_once(window):
    def rolled():
        window.do("key", "space")
        return Store.open().unfinished_game("dicey")

    return eventually(rolled)


@pytest.mark.slow
def test_real_play_replays_to_the_same_last_frame(open_window, tmp_path):
    window = open_window("dicey", "--record", "play.txt", "--dump", "live.txt")
    roll_once(window)
    window.do("mousemove", 300, 300, "click", 1, "key", "v")
    window.screenshot()
    assert window.end()[0] == 0
    replay = ["dicey", "--headless", "--script", "play.txt", "--dump", "replay.txt"]
    subprocess.run([*COMMAND, *replay], cwd=tmp_path, check=True)
    assert (tmp_path / "replay.txt").read_bytes() == (tmp_path / "live.txt").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT", "SIGTERM"])
def test_a_game_is_offered_again_after(open_window, tmp_path, how):
    window = open_window("dicey")
    saved = roll_once(window)
    assert "Traceback" not in window.end(getattr(signal, how))[1]
    open_window("dicey", "--record", "next.txt").end()
    assert re.search(f"option resume .*{saved['id']}", (tmp_path / "next.txt").read_text())


@pytest.mark.slow
def test_pixels_are_sharp_and_the_pointer_lands_on_them_at_any_size(open_window, tmp_path):
    window = open_window("dicey", "--record", "play.txt")
    window.do("key", "space")  # past the title, whose colours cycle
    for (width, height), scale, point in [((1000, 700), 3, (17, 190)), ((701, 455), 2, (300, 5))]:
        left, top = (width - 320 * scale) // 2, (height - 200 * scale) // 2
        window.do("windowsize", "--sync", window.id, width, height)

        def sharp(left=left, top=top, scale=scale):
            shown = window.grab()[top : top + 200 * scale, left : left + 320 * scale]
            blocks = shown[::scale, ::scale].repeat(scale, axis=0).repeat(scale, axis=1)
            return shown[0, 0].any() and np.array_equal(shown, blocks)

        eventually(sharp)
        window.do("mousemove", left + point[0] * scale + scale - 1, top + point[1] * scale)
        assert window.screenshot().shape == (200, 320, 3)
    window.end()
    assert {"move 17 190", "move 300 5"} <= set((tmp_path / "play.txt").read_text().split("\n"))
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["dicey-2.png", "dicey.png"]


def pressed(recording):
    return re.findall(r"^down (\S+)", recording.read_text("utf-8"), re.MULTILINE)


@pytest.fixture
def layout(display):
    def choose(name):
        subprocess.run([need_program("setxkbmap"), "-display", display, name], check=True)

    yield choose
    choose("us")


@pytest.mark.slow
def test_a_french_keyboard_s_dead_key_types_nothing_but_its_accent(layout, open_window, tmp_path):
    layout("fr")
    window = open_window("dicey", "--record", "play.txt")
    window.do("key", "space")
    window.screenshot()
    window.do("key", "--delay", 100, "dead_circumflex", "o", "ctrl+c")
    window.screenshot()
    window.end()
    assert pressed(tmp_path / "play.txt") == ["space", "ô", "ctrl"]


@pytest.mark.slow
def test_a_program_is_typed_into(open_window, tmp_path):
    window = open_window("run", str(BUILT_IN_DISK), "--record", "play.txt")
    window.screenshot()
    window.do("key", "--delay", 100, "h", "at", "space", "ctrl+2", "alt+a")
    window.screenshot()
    window.end()
    keys = ["h", "shift", "@", "space", "ctrl", "2", "alt", "a"]
    assert pressed(tmp_path / "play.txt") == keys


def test_a_recording_keeps_that_the_window_leaves_questions_out(open_window, tmp_path):
    open_window("highrollers", "--record", "play.txt").end()
    assert "option drawn_only true" in (tmp_path / "play.txt").read_text("utf-8")


@pytest.mark.slow
def test_the_mouse_reaches_high_rollers(open_window, tmp_path):
    window = open_window("highrollers", "--scale", "2", "--record", "play.txt")
    window.do("mousemove", 301, 201, "click", 1)
    window.screenshot()
    window.end()
    assert "move 150 100" in (tmp_path / "play.txt").read_text("utf-8")


@pytest.mark.slow
def test_the_chooser_starts_a_game(open_window):
    window = open_window()
    window.do("key", "Right", "Return")
    eventually(lambda: window.id not in window.do("search", "--class", "retrodice"))
    window.find()
    assert roll_once(window)["game"] == "dicey"
    assert window.end()[0] == 0
