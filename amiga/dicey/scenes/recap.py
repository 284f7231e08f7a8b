"""The recap of a finished game."""

from itertools import islice
from typing import TYPE_CHECKING

from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.views.card import Purpose, Sheet
from amiga.dicey.views.career import COPY, draw_daily
from amiga.dicey.views.page import GO, View
from amiga.dicey.views.recap import draw_recap
from engine.events import Share
from engine.scene import pause, show_until
from rules.daily import lines_to_share
from rules.dicey import Session

if TYPE_CHECKING:
    from rules.recap import Recap

_STEPS_JUDGED_A_FRAME = 12
_DEAF_FRAMES = 25
"""A key that was meant to hurry the computer must not skip the result."""


def show_recap(context: DiceyContext, session: Session, meanwhile: View) -> Scene[None]:
    summary = session.players, session.game, (yield from _judged(context, session, meanwhile))
    context.focus = GO
    yield from show_until(View("MSETUP", draw_recap, summary), GO)


def daily_result(context: DiceyContext, session: Session) -> Scene[None]:
    """The lines to share, and then the recap."""
    card = Sheet(session.players, session.game, Purpose.WATCHING, "Every box is filled").view
    recap = yield from _judged(context, session, card)
    play, scores = recap.players[0], tuple(each.total for each in session.game.cards)
    cost = f"{play.cost:.{int(play.cost < 10)}f} points"
    lines = lines_to_share(
        "Dicey!", session, [f"{scores[0]} points"], play, cost, bool(context.second_try)
    )
    text, view = "\n".join(lines), View("MSETUP", draw_daily, (session.daily, scores, lines))
    context.events.append(Share(text))
    context.play_sound("ELBELL", pitch=126)
    context.focus = GO
    yield from pause(view, _DEAF_FRAMES, ())
    while (yield from show_until(view, GO, COPY)).action == COPY:
        context.events.append(Share(text, copy=True))
    yield from show_until(View("MSETUP", draw_recap, (session.players, session.game, recap)), GO)


def _judged(context: DiceyContext, session: Session, meanwhile: View) -> Scene["Recap"]:
    """`meanwhile` shows until the solver's table has come and every move is judged."""
    from rules.dicey.review import judge, recap  # the solver is slow to import

    while (adviser := context.adviser(session)) is None:
        yield meanwhile
    steps, judged = judge(session, adviser), []
    while more := list(islice(steps, _STEPS_JUDGED_A_FRAME)):
        judged += more
        yield meanwhile
    return recap(session, adviser, judged)
