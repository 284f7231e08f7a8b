"""The final ranking and the recap."""

from itertools import islice, takewhile

from amiga.dicey.context import DiceyContext, Scene, score_id
from amiga.dicey.views.card import Purpose, Sheet
from amiga.dicey.views.motion import Scrap
from amiga.dicey.views.page import PROCEED, RECAP, View
from amiga.dicey.views.recap import draw_recap
from amiga.dicey.views.standings import Results, draw_results
from amiga.dicey.views.table import LOOK
from engine.scene import show_until
from rules.dicey import Session

_TOSSING_FRAMES, _FRAMES_BETWEEN_SCRAPS = 330, 10
_CELEBRATION_FRAMES = _TOSSING_FRAMES + 210
_STEPS_JUDGED_A_FRAME = 20
_DEAF_FRAMES = 45
"""A key that was meant to hurry the computer, or for the next roll, must not skip the results."""


def results(context: DiceyContext, session: Session) -> Scene[None]:
    """A demo stays here for good."""
    context.focus = PROCEED
    context.play("ELBELL", pitch=126)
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
        elif act.action == PROCEED and (settled or not players[-1].is_computer):
            return
        elif act.action == LOOK:
            context.focus = PROCEED
            card = Sheet(players, session.game, Purpose.LOOKING, "Every box is filled")
            yield from show_until(card.view, PROCEED)
        elif act.action == RECAP:
            yield from show_recap(context, session, View("MSETUP", draw_results, state))
            frame = _CELEBRATION_FRAMES


def show_recap(context: DiceyContext, session: Session, meanwhile: View) -> Scene[None]:
    """`meanwhile` shows until the solver's table has come and every move is judged."""
    from rules.dicey.review import judge, recap  # the solver is slow to import

    while (adviser := context.adviser(session)) is None:
        yield meanwhile
    steps, judged = judge(session, adviser), []
    while more := list(islice(steps, _STEPS_JUDGED_A_FRAME)):
        judged += more
        yield meanwhile
    context.focus = PROCEED
    summary = session.players, session.game, recap(session, adviser, judged)
    yield from show_until(View("MSETUP", draw_recap, summary), PROCEED)


def _record_holders(context: DiceyContext, session: Session) -> tuple[str, ...]:
    """Who in this game has passed every earlier score."""
    ids = {score_id(session, player) for player in range(len(session.players))}
    leaders = takewhile(lambda score: score.id in ids, context.scores)
    return tuple(score.name for score in leaders if score.points == context.scores[0].points)
