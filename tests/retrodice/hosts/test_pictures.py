"""The window's keys for screenshots and films, and the look that is kept in the settings."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from c64.vic.palette import COLODORE
from retrodice import launch
from retrodice.export.look import Look
from retrodice.games import Recipe
from retrodice.hosts.filming import INSTALLER, Camera
from retrodice.hosts.sdl import pygame
from retrodice.runtime.runner import Runner
from tests.retrodice.export.test_film import heard, pictures
from tests.retrodice.hosts.test_live import key, play
from tests.support import need_module, retrodice


@pytest.fixture(autouse=True)
def in_an_empty_folder_with_dummy_devices(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


def pixels(name):
    with Image.open(name) as image:
        return np.array(image.convert("RGB"))


def test_a_screenshot_has_the_pixel_shape_that_the_window_has():
    f10, f12 = key(pygame.KSCAN_F10), key(pygame.KSCAN_F12)
    play(Recipe.of("dicey"), f12, f10, f12, f10, f12)
    shapes = [pixels(f"dicey{number}.png").shape for number in ("", "-2", "-3")]
    assert [width / height for height, width, _ in shapes] == pytest.approx([1.6, 4 / 3, 1.6])


@pytest.mark.slow
def test_a_key_starts_and_stops_a_film_and_closing_the_window_keeps_another():
    need_module("av")
    film = key(pygame.KSCAN_F12)
    film[0].mod = pygame.KMOD_LSHIFT
    play(Recipe.of("dicey"), [], film, [], [], film, [], film)
    assert {path.name: len(pictures(path)) for path in Path().iterdir()} == {
        "dicey.mp4": 3,
        "dicey-2.mp4": 2,
    }


def test_a_film_begun_in_the_middle_of_a_tune_has_its_sound():
    need_module("av")
    runner = Runner(Recipe.of("highrollers"), print)
    camera = Camera(runner, print)
    for frames in (60, 20):
        for _ in range(frames):
            runner.advance()
        camera.press(Look(1))
    assert heard("highrollers.mp4")[5000:].std() > 500


@pytest.mark.parametrize("installer", [None, "raise SystemExit(1)"])
def test_without_the_extra_the_key_says_why_and_leaves_no_file(monkeypatch, tmp_path, installer):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delenv(INSTALLER, raising=False)
    if installer:
        (tmp_path / "install.py").write_text(installer)
        monkeypatch.setenv(INSTALLER, str(tmp_path / "install.py"))
        monkeypatch.setattr(subprocess.Popen, "poll", subprocess.Popen.wait)
    runner, told = Runner(Recipe.of("dicey"), print), []
    Camera(runner, told.append).press(Look())
    runner.advance()
    assert ("could not install" if installer else "need the extra") in told[-1]
    assert not list(Path().iterdir())


def shot(*options):
    result = retrodice("highrollers", "--frames", 3, "--screenshot", "a.png", *options)
    assert result.exit_code == 0
    return pixels("a.png"), result.stderr


@pytest.mark.slow
def test_the_settings_keep_a_look_and_options_overrule_it(home):
    meant = {
        given: shot("--headless", *options.split())[0]
        for given, options in (
            ("", "--palette colodore --crt --scale 2"),
            ("--scale 1", "--palette colodore"),
            ("--palette pepto --scan-lines", "--scan-lines --scale 2"),
        )
    }
    assert not (home / "settings.toml").exists()
    (home / "mine.vpl").write_text("\n".join(bytes(colour).hex(" ") for colour in COLODORE))
    (home / "settings.toml").write_text('palette = "mine.vpl"\ncrt = true\nscale = 2')
    for given, picture in meant.items():
        assert np.array_equal(shot(*given.split(), "--dump", "a.txt")[0], picture)
        assert np.array_equal(shot(*given.split(), "--headless")[0], picture)
        assert retrodice("convert", "a.txt", "b.png", *given.split()).stderr == ""
        assert np.array_equal(pixels("b.png"), picture)


def test_a_kept_look_spares_the_pictures_that_must_stay_exact(home):
    (home / "settings.toml").write_text("crt = true\nvolume = 'loud'")
    exact = launch("dicey")
    exact.tick(3)
    exact.screenshot("a.iff")
    assert retrodice("convert", "a.iff", "a.png").stderr == ""
    Path("a.script").write_text("wait 3\nscreenshot b.png")
    words = "dicey --headless --script a.script --dump c.txt --screenshot c.png"
    assert retrodice(*words.split()).stderr == ""
    for name in ("a.png", "b.png", "c.png"):
        assert np.array_equal(pixels(name), exact.pixels())


@pytest.mark.parametrize(
    "line, cause",
    [
        ('palette = "gone.vpl"', "gone.vpl"),
        ("palette = 3", '"pepto" or'),
        ("scale = 17", "0 to 16"),
    ],
)
def test_a_bad_look_in_the_settings_is_reported_and_ignored(home, line, cause):
    (home / "settings.toml").write_text(line)
    picture, told = shot()
    assert cause in told and "ignored" in told and picture.shape == (272, 384, 3)
