"""The dice: roll or pass, the throw, and what it brings."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BUTTON, View
from c64.highrollers.scenes.choice import SETTLING, Choice
from c64.highrollers.scenes.coach import advice, coach_prompt, coached, computer_move, toggle_coach
from c64.highrollers.scenes.rotation import in_rotation
from c64.highrollers.scenes.waits import announce, frames, restart_if_reseated, wait
from c64.highrollers.sides import Member
from c64.highrollers.views.board import BoardScreen
from c64.highrollers.views.decor import Die
from c64.highrollers.views.stage import Mood, Stage
from engine.names import worded
from engine.prompts import Action, Prompt
from engine.scene import show_until
from engine.wording import series
from rules.highrollers import Pass, Roll, Session, Throw, Verdict
from rules.highrollers.board import TOTALS, choices
from rules.streams import Stream

T = TypeVar("T")

_TUMBLE_FRAMES = 42
_BOUNCES = 3.5
_THROWN_FROM = (76, 220)
_RESTING_X, _RESTING_Y = (130, 166), 137


def in_turn(
    context: RollersContext,
    session: Session,
    scene: Callable[[RollersContext, Session, Member], Scene[T]],
) -> Scene[T]:
    """Run `scene` for whoever handles the dice, even if that changes half way through."""
    if context.rotates(session):
        return in_rotation(context, session, partial(scene, context, session))
    who = partial(context.turn, session, session.match.player)
    return restart_if_reseated(who, partial(scene, context, session))


def roll_or_pass(context: RollersContext, session: Session, who: Member) -> Scene[None]:
    stage = context.stage(session).spotlight(session.match.player)
    message = worded("{}, roll or pass?", who.name)
    screen = BoardScreen(stage, message, tip=_risk(stage), buttons=("ROLL", "PASS"))
    if who.level:
        screen = replace(screen, advice=advice(context, session))
        move = yield from computer_move(context, session, screen)
        if not (yield from wait(screen, frames(0.6))):
            yield from wait(replace(screen, button=isinstance(move, Pass)), frames(0.6))
        context.play(session, move)
        return
    hints = ("R P", "Roll, pass"), None, None
    choice = Choice(
        context,
        ("Roll", "Pass"),
        BUTTON,
        seat=who.seat,
        letters="RP",
        settling=SETTLING,
        hints=hints,
    )
    while True:
        shown = coached(context, session, replace(screen, button=choice.cursor))
        act = yield View(shown, (*choice.prompts, coach_prompt(who.seat)))
        toggle_coach(context, session, act)
        if (chosen := choice.take(act)) is not None:
            context.play(session, Pass() if chosen else Roll())
            return


def throw(context: RollersContext, session: Session) -> Scene[None]:
    seat = session.match.player
    if not isinstance(session.moves[-1], Roll):
        yield from in_turn(context, session, _pick_up_the_dice)
    before = context.stage(session).spotlight(seat)
    thrown = session.throw()
    context.save(session)

    name, dice = context.turn(session, seat).name, resting_dice(session)
    context.sound.play(music.DICE)
    rolling = BoardScreen(before, worded("{} rolls", name), tip=_risk(before))
    for frame in range(_TUMBLE_FRAMES):
        flying = tuple(_in_flight(die, place, seat, frame) for place, die in enumerate(dice))
        if (yield from wait(replace(rolling, dice=flying), 1)):
            context.sound.stop()
            break

    verdict = session.match.verdict
    screen = BoardScreen(before, worded("{} rolls {}", name, thrown.total), dice=dice)
    if thrown.double:
        context.sound.play(music.MARKER)
        markers = before.contestants[seat].markers + 1
        stage = before.changing(seat, markers=markers).spotlight(seat, Mood.GLAD)
        screen = replace(screen, stage=stage, detail="A double earns an insurance marker ◆")
        yield from wait(screen, frames(1.6))
    if verdict is Verdict.INSURED:
        context.sound.play(music.SAVED)
        stage = context.stage(session).spotlight(seat)
        detail = "A bad roll, but a marker ◆ pays for it"
        yield from announce(context, replace(screen, stage=stage, detail=detail), 2)
    elif verdict is Verdict.BUST:
        context.hand_on_the_dice(session, seat)
        context.sound.play(music.BUST)
        stage = before.spotlight(seat, Mood.GLUM)
        detail = f"A bad roll! Nothing makes {thrown.total}"
        yield from announce(context, replace(screen, stage=stage, detail=detail), 2.4)


def resting_dice(session: Session) -> tuple[Die, ...]:
    """Where the last throw lies on the table."""
    scatter = Stream(session.seed, "animation", session.number, len(session.moves))
    return tuple(
        Die(x + scatter.below(11) - 5, _RESTING_Y + scatter.below(5) - 2, value)
        for x, value in zip(_RESTING_X, session.match.dice, strict=True)
    )


def _pick_up_the_dice(context: RollersContext, session: Session, who: Member) -> Scene[None]:
    seat, last = session.match.player, session.moves[-1]
    stage, name = context.stage(session).spotlight(seat), who.name
    if isinstance(last, Pass):
        message = worded("{} passes. {} must roll", stage.name(1 - seat), name)
    else:
        message = (
            worded("{} rolls again", name)
            if isinstance(last, Throw)
            else worded("{} to roll", name)
        )
    screen = BoardScreen(stage, message, tip=_risk(stage))
    if who.level:
        yield from wait(screen, frames(1.2 if isinstance(last, Pass) else 0.5))
        return
    roll = Prompt(
        Action(BUTTON), "Roll", who.seat, keys=("return", "space", "r"), hint=("RETURN", "Roll")
    )
    yield from show_until(View(replace(screen, buttons=("ROLL",), button=0), (roll,)), roll.action)


def _risk(stage: Stage) -> str:
    """The bad rolls or the good ones, whichever are fewer."""
    good = [total for total in TOTALS if choices(stage.numbers, total)]
    bad = [total for total in TOTALS if total not in good]
    if not bad:
        return "Every roll is good"
    kind, totals = ("good", good) if len(good) < len(bad) else ("bad", bad)
    verdict = f"are {kind} rolls" if len(totals) > 1 else f"is a {kind} roll"
    return f"Only {series(totals)} {verdict}"


def _in_flight(die: Die, place: int, seat: int, frame: int) -> Die:
    """Lower and slower with each bounce. The second die lands a little after the first."""
    progress = min(max(frame - 3 * place, 0) / (_TUMBLE_FRAMES - 4), 1)
    if progress == 1:
        return die
    left = 1 - progress
    start = _THROWN_FROM[seat] + 20 * place - 10
    x = die.x + round((start - die.x) * left**2)
    y = die.y - round(30 * left**1.5 * abs(math.cos(progress * _BOUNCES * math.pi)))
    turns = round(14 * left**1.3) * (1 if seat else -1)
    return Die(x, y, None, (turns + 3 * place) % 8)
