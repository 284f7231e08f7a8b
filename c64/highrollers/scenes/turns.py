"""Taking turns, where each question is one player's and there is no buzzer."""

from c64.highrollers.context import RollersContext
from c64.highrollers.sides import Member
from rules.highrollers import Session
from rules.highrollers.moves import SEATS


def takes_turns(context: RollersContext, session: Session) -> bool:
    """With no clock a computer never cuts in, and a rival with no questions cannot keep level."""
    untimed = context.setting("answer_time") == "unlimited" and not context.plan.seconds
    return context.setting("take_turns") or (untimed and session.rival_seat is not None)


def whose_turn(context: RollersContext, session: Session) -> tuple[int, Member] | None:
    """The side that the next question is for, and its member. None if it goes to the buzzers."""
    if not takes_turns(context, session):
        return None
    rounds, side = divmod(len(session.questions), len(SEATS))
    team = context.members(session, side)
    team = [each for each in team if each.level or each.seat in context.present] or team
    return side, team[rounds % len(team)]
