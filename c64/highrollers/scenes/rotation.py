"""A team's dice at a party, which move on from a member who is away or slow."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from c64.highrollers import music
from c64.highrollers.context import FRAME_RATE, RollersContext, Scene
from c64.highrollers.controls import View
from c64.highrollers.scenes.timer import Timer
from c64.highrollers.scenes.waits import frames
from c64.highrollers.sides import Member
from c64.highrollers.views.board import BoardScreen
from engine.scene import Running
from engine.scene_machine import RESEATED
from rules.highrollers import Session
from rules.highrollers.evening import MOST_PASSED_OVER, SECONDS_WITH_THE_DICE
from rules.players import Level

T = TypeVar("T")

_WARNING = frames(5)


def in_rotation(
    context: RollersContext, session: Session, scene_for: Callable[[Member], Scene[T]]
) -> Scene[T]:
    """Run a scene for one member after another, until one sees it through or the computer does."""
    side, passed_over = session.match.player, 0
    while True:
        member = context.take_the_dice(session, side)
        team = len(context.members(session, side))
        stood_in = passed_over >= min(team, MOST_PASSED_OVER)
        hurried = not (stood_in or member.level) and (team > 1 or context.polled(session))
        limit = Timer(context, SECONDS_WITH_THE_DICE).length or frames(4 * SECONDS_WITH_THE_DICE)
        left, begun = limit, False
        running = Running(scene_for(member._replace(level=Level.NOVICE) if stood_in else member))
        while not running.over:
            view = running.view
            act = yield _warned(view, member, left) if hurried and left <= _WARNING else view
            if act is None:
                left -= 1
            elif act.action == RESEATED and context.turn(session, side) != member:
                break
            elif act.seat == member.seat and not begun:
                left, begun = left + limit, True  # they are at work on their sum
            if hurried and not left:
                context.sound.play(music.REFUSED)
                context.hand_on_the_dice(session, side)
                passed_over += 1
                break
            running.send(act)
        else:
            return running.result


def _warned(view: View, member: Member, left: int) -> View:
    assert isinstance(view.screen, BoardScreen)
    warning = f"Hurry! The dice move on in {-(-left // FRAME_RATE)}"
    notes = (*view.notes, (member.seat or 0, warning))
    return view._replace(screen=replace(view.screen, tip=warning), notes=notes)
