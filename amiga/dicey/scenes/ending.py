"""The final ranking."""

from itertools import takewhile

from amiga.dicey.context import DiceyContext, Scene, score_id
from amiga.dicey.scenes.recap import show_recap
from amiga.dicey.views.card import Purpose, Sheet
from amiga.dicey.views.motion import Scrap
from amiga.dicey.views.page import GO, RECAP, View
from amiga.dicey.views.standings import Results, draw_results
from amiga.dicey.views.table import LOOK
from engine.scene import show_until
from rules.dicey import Session

_TOSSING_FRAMES, _FRAMES_BETWEEN_SCRAPS = 330, 10
_CELEBRATION_FRAMES = _TOSSING_FRAMES + 210
_DEAF_FRAMES = 45
"""A key that was meant to hurry the computer, or for the next roll, must not skip the results."""


def results(context: DiceyContext, session: Session) -> Scene[None]:
    """A demo stays here for good."""
    context.focus = GO
    context.play_sound("ELBELL", pitch=126)
    delays = range(0, _TOSSING_FRAMES, _FRAMES_BETWEEN_SCRAPS)
    confetti = tuple(Scrap.tossed(context.animation, delay) for delay in delays)
    players, ranking = session.players, session.game.ranking()
    is_first = not context.wins
    if len(players) > 1:
        winners = [players[each.player].name for each in ranking if each.place == 1]
        context.count_wins(session, sorted(set(winners)))
    wins = tuple(0 if is_first else context.wins[player.name] for player in players)
    shown = Results(
        players, session.game, wins, _record_holders(context, session), confetti, context.demo
    )
    frame = 0
    while True:
        context.finished |= context.demo and frame >= _CELEBRATION_FRAMES
        settled = frame >= _DEAF_FRAMES
        state = shown._replace(
            frame=frame if frame < _CELEBRATION_FRAMES else None, settled=settled
        )
        act = yield View("MSETUP", draw_results, state)
        if act is None:
            frame += 1
        elif act.action == GO and (settled or not players[-1].is_computer):
            return
        elif act.action == LOOK:
            context.focus = GO
            card = Sheet(players, session.game, Purpose.LOOKING, "Every box is filled")
            yield from show_until(card.view, GO)
        elif act.action == RECAP:
            busy = View("MSETUP", draw_results, state._replace(settled=False))
            yield from show_recap(context, session, busy)
            frame = _CELEBRATION_FRAMES


def _record_holders(context: DiceyContext, session: Session) -> tuple[int, ...]:
    """Who in this game has passed every earlier score."""
    ids = {score_id(session, player): player for player in range(len(session.players))}
    leaders = takewhile(lambda score: score.id in ids, context.scores)
    return tuple(ids[score.id] for score in leaders if score.points == context.scores[0].points)
