"""One game after another, each from its set-up to the high scores."""

from amiga.dicey.context import DiceyContext, Scene, score_id
from amiga.dicey.scenes.ending import results
from amiga.dicey.scenes.menu import high_scores
from amiga.dicey.scenes.recap import daily_result
from amiga.dicey.scenes.setup import set_up
from amiga.dicey.scenes.turns import play_game
from rules.dicey import Session


def games(context: DiceyContext, session: Session | None) -> Scene[None]:
    while True:
        if session is None:
            context.session = None
            if not context.next_to_play():
                yield from set_up(context)
            session = context.begin()
        yield from one_game(context, session)
        fresh = frozenset(score_id(session, player) for player in range(len(session.players)))
        yield from high_scores(context, fresh)
        session = None


def one_game(context: DiceyContext, session: Session) -> Scene[None]:
    context.sit_down(session)
    yield from play_game(context, session)
    context.unfinished = None
    yield from (daily_result if session.daily else results)(context, session)
