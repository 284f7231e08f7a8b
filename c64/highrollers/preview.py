"""A question as the game would show it, for those who write question files."""

import numpy as np
from numpy.typing import NDArray

from c64.highrollers.card import ROWS, fits, right_letters
from c64.highrollers.controls import View
from c64.highrollers.renderer import Drawing
from c64.highrollers.views.question import TIMER_STEPS, QuestionScreen
from c64.highrollers.views.stage import Column, Contestant, Stage
from disk.quest import Question
from rules.highrollers.board import ALL_NUMBERS

_STAGE = Stage(
    "GAME 1",
    (Contestant(0, "PLAYER 1", 0), Contestant(1, "PLAYER 2", 1)),
    (Column((8, 3, 6), 1900), Column((1, 7, 4), 500, hot=True), Column((5, 9, 2), 1200)),
    ALL_NUMBERS,
)


def question_pixels(question: Question) -> NDArray[np.uint8]:
    """The frame as (272, 384, 3), with the right answer named below the card."""
    message = f"The right answer is {right_letters(question)}"
    screen = QuestionScreen(_STAGE, message, question, TIMER_STEPS)
    if not fits(question):
        screen = QuestionScreen(_STAGE, f"The card has {ROWS} rows", announcement="TOO LONG")
    return Drawing(View(screen)).frame.pixels()
