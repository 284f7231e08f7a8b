"""After an answer: whether it counts, who has control, and why the right answer is right."""

from dataclasses import replace
from functools import partial

from c64.highrollers import card, music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import GO, GO_ON, View
from c64.highrollers.scenes.timer import Timer
from c64.highrollers.scenes.waits import frames, hold
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.stage import Mood, Stage
from disk.quest import Question
from engine.names import worded
from engine.prompts import Action, Prompt

COUNT_AS_RIGHT = Action("count as right")
"""It is no seat's, so at a party only the host has it."""
_OVERRULE = Prompt(
    COUNT_AS_RIGHT, "Count as right", keys=("y", "second"), hint=("Y", "Count as right")
)
_SECONDS_TO_OVERRULE = 6
_SECONDS_TO_FIND_THE_PLACE = 2


def counts_as_right(
    context: RollersContext, stage: Stage, question: Question, given: int
) -> Scene[bool]:
    """Asks about a wrong answer that was borrowed from another question."""
    context.sound.play(music.WRONG)
    timer = Timer(context, _SECONDS_TO_OVERRULE + card.extra_seconds(question) / 2)
    message = "That one was borrowed. Is it right too?"
    # A party does not wait for ever on a host who is busy.
    while not timer.expired and (timer.steps or not context.guests or timer.elapsed < frames(20)):
        held = context.holds_verdicts and not context.guests
        steps = None if held else timer.steps
        screen = QuestionScreen(stage, message, question, steps, given, revealed=True)
        act = yield View(screen, (_OVERRULE, GO_ON))
        if act is None and not held:
            timer.tick()
        elif act and act.action in (COUNT_AS_RIGHT, GO):
            return act.action == COUNT_AS_RIGHT
    return False


def verdict(
    stage: Stage, question: Question, side: int | None, name: str, given: int | None
) -> QuestionScreen:
    screen = partial(QuestionScreen, question=question, cursor=given, revealed=True)
    if side is None:
        return screen(stage, f"Nobody buzzed. It was {card.right_letters(question)}")
    if given is not None and question.is_right(given):
        message = worded("Right! {}", who_has_control(stage, side))
        return screen(stage.spotlight(side, Mood.GLAD), message)
    fault = worded("{} was {}", name, "too late" if given is None else "wrong")
    stage = stage.spotlight(1 - side, other=Mood.GLUM)
    return screen(stage, who_has_control(stage, 1 - side), detail=fault)


def who_has_control(stage: Stage, side: int) -> str:
    return worded("{} takes the 1" if stage.numbers == {1} else "{} has control", stage.name(side))


def explain(
    context: RollersContext, screen: QuestionScreen, notes: tuple[tuple[int, str], ...] = ()
) -> Scene[None]:
    """Any explanation of the question on `screen`, for as long as it takes to read."""
    assert screen.question
    pages = card.explanation_cards(screen.question)
    reading, rows = card.seconds_to_read(screen.explanation), sum(len(each.text) for each in pages)
    for number, page in enumerate(pages, 1):
        message = "Here is why" + f", page {number} of {len(pages)}" * (len(pages) > 1)
        view = View(replace(screen, message=message, detail="", page=page), (GO_ON,), notes=notes)
        seconds = _SECONDS_TO_FIND_THE_PLACE + reading * len(page.text) / rows
        yield from hold(context, view, frames(seconds), is_news=True)
