"""A contact sheet of questions, each as the game shows it."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from c64.highrollers.preview import question_pixels
from disk.quest import Question, QuestionFile
from disk.quest.characters import make_plain

_MOST_COLUMNS = 5
_GAP = 12
_CAPTION = 20
_PAPER = (24, 24, 28)
_INK = (225, 225, 225)


def captioned(files: Sequence[QuestionFile]) -> list[tuple[str, Question]]:
    return [
        (f"{file.name}, {file.unit} {question.record}", question)
        for file in files
        for question in file.questions
    ]


def sheet(shown: Sequence[tuple[str, Question]]) -> Image.Image:
    height, width, _ = question_pixels(shown[0][1]).shape
    columns = min(_MOST_COLUMNS, math.ceil(math.sqrt(len(shown))))
    rows = math.ceil(len(shown) / columns)
    across, down = width + _GAP, height + _CAPTION + _GAP
    picture = Image.new("RGB", (columns * across + _GAP, rows * down + _GAP), _PAPER)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(13)
    for place, (caption, question) in enumerate(shown):
        left, top = _GAP + place % columns * across, _GAP + place // columns * down
        picture.paste(Image.fromarray(question_pixels(question)), (left, top))
        caption = make_plain(caption, {})
        while pen.textlength(caption, font) > width:
            caption = f"...{caption[4:]}"
        pen.text((left, top + height + 3), caption, _INK, font)
    return picture
