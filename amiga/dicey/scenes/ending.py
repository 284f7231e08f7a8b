"""The final ranking."""

from amiga.dicey.context import DiceyContext, Scene, score_id
from amiga.dicey.views.card import Purpose, Sheet
from amiga.dicey.views.motion import Scrap
from amiga.dicey.views.page import PROCEED, View
from amiga.dicey.views.standings import Results, draw_results
from amiga.dicey.views.table import LOOK
from engine.scene import show_until
from rules.dicey import Session

_TOSSING_FRAMES, _FRAMES_BETWEEN_SCRAPS = 330, 10
_CELEBRATION_FRAMES = _TOSSING_FRAMES + 210
_DEAF_FRAMES = 45
"""Whoever was hurrying the last computer along should not hurry past the results too."""


def results(context: DiceyContext, session: Session) -> Scene[None]:
    """A demo stays here for good."""
    context.focus = PROCEED
    context.play("ELBELL", pitch=126)
    delays = range(0, _TOSSING_FRAMES, _FRAMES_BETWEEN_SCRAPS)
    confetti = tuple(Scrap.tossed(context.animation, delay) for delay in delays)
    ids = {score_id(session, seat) for seat in range(len(session.players))}
    remark = "A new high score!" if context.scores and context.scores[0].id in ids else ""
    shown = Results(session.players, session.game, remark, confetti, None, context.demo)
    frame = 0
    while True:
        context.finished |= context.demo and frame >= _CELEBRATION_FRAMES
        state = shown._replace(frame=frame if frame < _CELEBRATION_FRAMES else None)
        act = yield View("MSETUP", draw_results, state)
        if act is None:
            frame += 1
        elif act.action == PROCEED and (
            frame >= _DEAF_FRAMES or not session.players[-1].is_computer
        ):
            return
        elif act.action == LOOK:
            context.focus = PROCEED
            card = Sheet(session.players, session.game, Purpose.LOOKING, "Every box is filled")
            yield from show_until(card.view, PROCEED)
