import json

import numpy as np
from PIL import Image

from c64.highrollers.preview import question_pixels
from disk.quest import load
from tests.retrodice.quest.helpers import FRUIT, quest, records_of, save


def test_the_sheet_holds_each_question_as_the_game_draws_it():
    save("pub.txt", FRUIT + "aIs ice cold?:Yes:No\n" + "cWhich is odd?:2:4:5\n")
    assert quest("preview", "pub.txt", "sheet.png").stdout == "sheet.png: 3 questions\n"
    with Image.open("sheet.png") as picture:
        sheet = np.asarray(picture.convert("RGB"))
    corners = [(12, 12), (12, 408), (316, 12)]
    for (top, left), question in zip(corners, load("pub.txt")[0].questions, strict=True):
        assert np.array_equal(sheet[top : top + 272, left : left + 384], question_pixels(question))


def test_a_big_source_is_drawn_a_page_at_a_time():
    save("big.txt", records_of(99 * 302))
    report = json.loads(quest("preview", "big.txt", "end.png", "--page", 3, "--json").stdout)
    assert report == {"path": "end.png", "questions": 2, "page": 3, "pages": 3}
    assert "3 pages" in quest("preview", "big.txt", "x.png", "--page", 4, status=1).stderr


def test_a_source_is_never_taken_for_the_sheet():
    quest("preview", save("pub.txt", FRUIT), status=2)


def test_only_a_picture_is_written_over_unasked(folder):
    save("pub.txt", FRUIT)
    assert "--replace" in quest("preview", "pub.txt", save("a.png", "mine"), status=1).stderr
    assert (folder / "a.png").read_bytes() == b"mine"
    quest("preview", "pub.txt", "a.png", "--replace")
    quest("preview", "pub.txt", "a.png")
