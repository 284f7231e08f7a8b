"""High Rollers by ear: a match as it is played. `speech_pages` has the screens around it."""

import re
from collections.abc import Iterator
from functools import partial

from c64.highrollers.card import LETTERS, in_words
from c64.highrollers.context import RollersContext
from c64.highrollers.controls import CONFIRM, GO, NUMBER, View
from c64.highrollers.speech_pages import page_speech, spoken
from c64.highrollers.views.board import BoardScreen
from c64.highrollers.views.poll import BarsScreen
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.stage import Stage
from c64.highrollers.views.wording import dollars
from disk.quest import Question
from engine.input import Act
from engine.names import whole
from engine.prompts import Action, Kind, Panel
from engine.speech import Choice, Speech, Topics, sentences
from engine.wording import counted, series
from rules.highrollers import Pass, Session, Take
from rules.highrollers.board import choices
from rules.highrollers.moves import SEATS

_NEEDS_LETTERS = re.compile(r"^\d|\b[B-F]\b|\bA( only|$)")
"""An answer that would run into its choice's number, or that names another by its letter."""


def speech_of_view(context: RollersContext, view: View, panel: Panel) -> Speech:
    screen, session = view.screen, context.session
    if not (session and isinstance(screen, BoardScreen | QuestionScreen)):
        return page_speech(context, view, panel)
    sides = SEATS if any(each.kind is Kind.BUZZER for each in panel.prompts) else ()
    people = (each for side in sides for each in context.members(session, side))
    offered = _choices(screen, panel, {each.seat: each.name for each in people})
    if isinstance(screen, QuestionScreen):
        lines = sentences(*_question(context, screen, panel))
    else:
        lines = spoken(*_dice_table(context, session, screen, bool(offered)))
        if context.plain:
            lines = tuple(line.replace("Press TAB", "Type coach") for line in lines)
    return Speech(lines, offered, partial(_topics, screen))


def _question(context: RollersContext, screen: QuestionScreen, panel: Panel) -> Iterator[str]:
    if not (question := screen.question):
        yield from (screen.detail, screen.announcement.capitalize(), screen.message)
        names = [whole(each.name) for each in screen.stage.contestants if each.lit]
        if len(names) == 1 and names[0] not in whole(screen.message):  # the last question
            yield f"This one is for {names[0]}"
        return
    answering = any(each.kind is Kind.ANSWER for each in panel.prompts)
    if isinstance(screen, BarsScreen):
        votes = zip(question.answers, screen.votes, strict=True)
        yield "The room says: " + "; ".join(f"{count} for {text}" for text, count in votes)
    if screen.revealed:
        yield screen.detail
        if not (screen.page or (screen.cursor is not None and question.is_right(screen.cursor))):
            right = (question.answers[at] for at in question.right_places)
            yield f"The right answer is {series(map(str.strip, right), 'or')}"
        yield from ("" if screen.page else screen.message, screen.explanation)
    elif context.plain and answering:
        yield in_words(question)  # its answers are the choices
    else:
        yield from (in_words(question), *_lettered(question))
        chosen = screen.cursor is not None and not answering
        answer = f": {question.answers[screen.cursor or 0]}" * chosen
        yield f"{whole(screen.message)}{answer}" * (chosen or not context.plain)
    for each in screen.stage.contestants:
        yield f"{whole(each.name)}: {each.sign.lower()}" * bool(each.sign)


def _lettered(question: Question) -> list[str]:
    return [f"{key}: {text.strip()}" for key, text in zip(LETTERS, question.answers, strict=False)]


def _dice_table(
    context: RollersContext, session: Session, screen: BoardScreen, deciding: bool
) -> Iterator[str]:
    stage, last = screen.stage, session.moves[-1]
    if screen.message == stage.title.capitalize():  # the board is lighting up
        yield from (screen.message, screen.detail, *_columns(context.stage(session)))
    elif screen.dice and screen.tip and not deciding:  # they are in the air
        yield screen.message
    elif screen.dice and not isinstance(last, Take):
        first, second = (die.value or 0 for die in screen.dice)
        yield f"{first} and {second} make {first + second}"
        picking = deciding and bool(screen.tip)
        yield screen.message if picking else ""
        yield "" if screen.picked and not picking else screen.detail
    elif screen.tip and deciding:
        yield from (_left(stage), screen.tip, screen.message, screen.detail)
    elif not screen.tip or isinstance(last, Pass):
        yield from (screen.message, screen.detail)
        yield from _score(stage) if screen.banner else ()
    if advice := screen.advice:
        yield f"Coach: {advice.move}, {advice.chance:.0%} {advice.goal}"


def _choices(
    screen: BoardScreen | QuestionScreen, panel: Panel, names: dict[int | None, str]
) -> tuple[Choice, ...]:
    buttons = [each for each in panel.buttons() if each.enabled]
    if all(each.extra for each in buttons):
        return ()
    question = screen.question if isinstance(screen, QuestionScreen) else None
    offered = []
    if isinstance(screen, BoardScreen) and buttons[0].kind is Kind.NUMBER:
        offered = list(_takes(screen, buttons[0].seat))
        buttons = [each for each in buttons if each.extra]
    for each in sorted(buttons, key=lambda each: each.action != GO):
        choice = Choice.of(each, listed=not each.extra or each.action == GO)
        if each.kind is Kind.BUZZER and each.seat in names:
            choice = choice._replace(label=f"Buzz for {whole(names[each.seat])}")
        elif question and each.kind is Kind.ANSWER:
            texts = question.answers
            lettered = question.self_labelled or any(map(_NEEDS_LETTERS.search, texts))
            label = f"{each.detail}: " * lettered + each.label.strip()
            choice = choice._replace(label=label, word=each.detail)
        offered.append(choice)
    return tuple(offered)


def _takes(screen: BoardScreen, seat: int | None) -> Iterator[Choice]:
    """Every sum that makes the roll, with the fewest numbers first."""
    total = sum(die.value or 0 for die in screen.dice)
    sums = [sorted(each, reverse=True) for each in choices(screen.stage.numbers, total)]
    for numbers in sorted(sums, key=lambda each: (len(each), -each[0])):
        changes = [*(screen.picked - {*numbers}), *(n for n in numbers if n not in screen.picked)]
        acts = (*(Act(seat, Action(NUMBER, each)) for each in changes), Act(seat, CONFIRM))
        yield Choice(f"Take {series(numbers)}", acts, f"take {' '.join(map(str, numbers))}")


def _topics(screen: BoardScreen | QuestionScreen) -> Topics:
    stage = screen.stage
    topics = {"board": spoken(_left(stage), *_columns(stage)), "score": spoken(*_score(stage))}
    if isinstance(screen, QuestionScreen) and (question := screen.question):
        topics["question"] = sentences(in_words(question), *_lettered(question))
    return topics


def _left(stage: Stage) -> str:
    won = f". Won so far: {dollars(stage.bonus_money)}" if stage.bonus_money else ""
    return f"On the board: {series(sorted(stage.numbers))}{won}"


def _columns(stage: Stage) -> Iterator[str]:
    for place, column in enumerate(stage.columns if stage.bonus_money is None else (), 1):
        if column.holder is None:
            state = series(each for each in column.numbers if each in stage.numbers)
            state += ". It is hot" * column.hot
        else:
            state = f"held by {whole(stage.name(column.holder))}"
        yield f"Column {place}, for {dollars(column.amount)}: {state}"


def _score(stage: Stage) -> Iterator[str]:
    for each in stage.contestants:
        has = [counted(each.games, "game"), dollars(each.winnings)]
        has += [counted(each.markers, "marker")] * bool(each.markers)
        yield f"{whole(each.name)} has {series(has)}"
