"""Many files at once, and Amiga dumps, which need their PNG."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from retrodice import launch
from tests.retrodice.convert.running import convert, refusal
from tests.support import retrodice


def pixels(name):
    with Image.open(name) as image:
        return np.array(image.convert("RGB"))


@pytest.fixture
def dicey():
    game = launch("dicey")
    game.tick()
    game.dump("dicey.txt")
    game.screenshot("dicey.png")
    launch("highrollers").dump("c64.txt")
    return game


def test_an_amiga_dump_gives_the_picture_beside_it_at_any_scale(dicey):
    dicey.screenshot("dicey.png", scale=3)
    Path("dicey.txt").write_text(dicey.dump(), "utf-16", newline="\r\n")
    convert("dicey.txt", "out.png", "--scale", 2)
    assert np.array_equal(pixels("out.png"), dicey.pixels().repeat(2, 0).repeat(2, 1))
    assert "never overwritten" in refusal("dicey.txt", "dicey.png", "--crt")


def test_another_picture_beside_it_is_refused(dicey):
    dicey.press("h")
    dicey.screenshot("dicey.png")
    assert "dicey.png beside it is another picture" in refusal("dicey.txt", "out.png")


@pytest.mark.parametrize("folder", ["new/er", "new/"])
def test_many_files_go_into_a_folder(dicey, folder):
    reports = convert("dicey.txt", "c64.txt", "dicey.png", folder)
    assert [Path(each["output"]).name for each in reports] == ["dicey.png", "c64.png", "dicey.iff"]
    assert np.array_equal(pixels(f"{folder}/dicey.png"), dicey.pixels())
    convert("c64.txt", folder, "--to", "seq")
    assert Path(folder, "c64.seq").exists()


def test_a_failure_does_not_stop_the_rest_and_no_two_share_an_output(dicey):
    Path("other").mkdir()
    launch("highrollers").dump("other/dicey.txt")
    result = retrodice(
        "convert", "no.txt", "dicey.txt", "other/dicey.txt", "c64.txt", "out", "--json"
    )
    assert ["error" in each for each in json.loads(result.stdout)] == [True, False, True, False]
    assert result.exit_code == 1 and "2 of 4 files not converted" in result.stderr
    assert np.array_equal(pixels("out/dicey.png"), dicey.pixels())


def test_no_input_is_overwritten_by_another_s_output(dicey):
    Path("c64.png").write_bytes(before := Path("dicey.png").read_bytes())
    result = retrodice("convert", "c64.txt", "c64.png", ".")
    assert "that is an input" in result.stderr and Path("c64.png").read_bytes() == before


@pytest.mark.parametrize("last", ["out.png", "dicey.png", "-"])
def test_many_files_cannot_become_one(dicey, last):
    before = sorted(Path().iterdir())
    assert retrodice("convert", "dicey.txt", "c64.txt", last).exit_code in (1, 2)
    assert sorted(Path().iterdir()) == before
