"""The dice: roll or pass, the throw, and what it brings."""

import math
from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.scenes.coach import COACH, advice, computer_move, toggle_coach
from c64.highrollers.scenes.flow import (
    MENU,
    SETTLING,
    Choice,
    Scene,
    frames,
    next_key,
    pause,
)
from c64.highrollers.studio import Studio
from c64.highrollers.views.board import BoardScreen
from c64.highrollers.views.decor import Die, Hints
from c64.highrollers.views.stage import Mood, Stage
from rules.highrollers import Pass, Roll, Session, Throw, Verdict
from rules.highrollers.board import TOTALS, choices
from rules.streams import Stream

_TUMBLE_FRAMES = 42
_BOUNCES = 3.5
_THROWN_FROM = (76, 220)
_RESTING_X, _RESTING_Y = (130, 166), 137


def roll_or_pass(studio: Studio, session: Session, waiting: Hints) -> Scene[None]:
    seat = session.match.player
    stage = Stage.of(session).spotlight(seat)
    hints = (("R P", "Roll, pass"), COACH, MENU)
    message = f"{stage.name(seat)}, roll or pass?"
    screen = BoardScreen(stage, message, hints, tip=_risk(stage), buttons=("ROLL", "PASS"))
    if session.players[seat].is_computer:
        screen = replace(screen, hints=waiting, advice=advice(studio, session))
        move = yield from computer_move(studio, session, screen)
        if not (yield from pause(screen, frames(0.6))):
            yield from pause(replace(screen, button=isinstance(move, Pass)), frames(0.6))
        studio.play(session, move)
        return
    choice = Choice(studio, 2, letters="RP", settling=SETTLING)
    while True:
        key = yield replace(screen, button=choice.cursor, advice=advice(studio, session))
        if key and not studio.may_act(session, seat, key):
            continue
        toggle_coach(studio, key)
        if (chosen := choice.take(key)) is not None:
            studio.play(session, Pass() if chosen else Roll())
            return


def throw(studio: Studio, session: Session, waiting: Hints) -> Scene[None]:
    seat = session.match.player
    before = Stage.of(session).spotlight(seat)
    if not isinstance(session.moves[-1], Roll):
        yield from _pick_up_the_dice(studio, session, before, waiting)
    thrown = session.throw()
    studio.save(session)

    name, dice = before.name(seat), resting_dice(session)
    studio.sound.play(music.DICE)
    rolling = BoardScreen(before, f"{name} rolls", waiting, tip=_risk(before))
    for frame in range(_TUMBLE_FRAMES):
        flying = tuple(_in_flight(die, place, seat, frame) for place, die in enumerate(dice))
        if (yield from pause(replace(rolling, dice=flying), 1)):
            studio.sound.stop()
            break

    verdict = session.match.verdict
    screen = BoardScreen(before, f"{name} rolls {thrown.total}", waiting, dice=dice)
    if thrown.double:
        studio.sound.play(music.MARKER)
        stage = _with_one_more_marker(before, seat).spotlight(seat, Mood.GLAD)
        screen = replace(screen, stage=stage, detail="A double earns an insurance marker ◆")
        yield from pause(screen, frames(1.6))
    if verdict is Verdict.INSURED:
        studio.sound.play(music.SAVED)
        stage = Stage.of(session).spotlight(seat)
        detail = "A bad roll, but a marker ◆ pays for it"
        yield from pause(replace(screen, stage=stage, detail=detail), frames(2))
    elif verdict is Verdict.BUST:
        studio.sound.play(music.BUST)
        stage = before.spotlight(seat, Mood.GLUM)
        detail = f"A bad roll! Nothing makes {thrown.total}"
        yield from pause(replace(screen, stage=stage, detail=detail), frames(2.4))


def resting_dice(session: Session) -> tuple[Die, ...]:
    """Where the last throw lies on the table."""
    scatter = Stream(session.seed, "animation", session.number, len(session.moves))
    return tuple(
        Die(x + scatter.below(11) - 5, _RESTING_Y + scatter.below(5) - 2, value)
        for x, value in zip(_RESTING_X, session.match.dice, strict=True)
    )


def _pick_up_the_dice(
    studio: Studio, session: Session, stage: Stage, waiting: Hints
) -> Scene[None]:
    seat, last = session.match.player, session.moves[-1]
    name = stage.name(seat)
    if isinstance(last, Pass):
        message = f"{stage.name(1 - seat)} passes. {name} must roll"
    else:
        message = f"{name} rolls again" if isinstance(last, Throw) else f"{name} to roll"
    screen = BoardScreen(stage, message, waiting, tip=_risk(stage))
    if session.players[seat].is_computer:
        yield from pause(screen, frames(1.2 if isinstance(last, Pass) else 0.5))
        return
    screen = replace(screen, hints=(("RETURN", "Roll"), MENU), buttons=("ROLL",), button=0)
    while True:
        key = yield from next_key(screen)
        if (key.goes_on or key.name.lower() == "r") and studio.may_act(session, seat, key):
            return


def _risk(stage: Stage) -> str:
    """The bad rolls or the good ones, whichever are fewer."""
    good = [total for total in TOTALS if choices(stage.numbers, total)]
    bad = [total for total in TOTALS if total not in good]
    if not bad:
        return "Every roll is good"
    kind, totals = ("good", good) if len(good) < len(bad) else ("bad", bad)
    *others, last = map(str, totals)
    if others:
        return f"Only {', '.join(others)} and {last} are {kind} rolls"
    return f"Only {last} is a {kind} roll"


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


def _with_one_more_marker(stage: Stage, seat: int) -> Stage:
    contestants = (
        replace(each, markers=each.markers + (each.seat == seat)) for each in stage.contestants
    )
    return replace(stage, contestants=tuple(contestants))
