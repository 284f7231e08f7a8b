"""The recap of a finished game."""

from itertools import islice

from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.views.page import GO, View
from amiga.dicey.views.recap import draw_recap
from engine.scene import show_until
from rules.dicey import Session

_STEPS_JUDGED_A_FRAME = 12


def show_recap(context: DiceyContext, session: Session, meanwhile: View) -> Scene[None]:
    """`meanwhile` shows until the solver's table has come and every move is judged."""
    from rules.dicey.review import judge, recap  # the solver is slow to import

    while (adviser := context.adviser(session)) is None:
        yield meanwhile
    steps, judged = judge(session, adviser), []
    while more := list(islice(steps, _STEPS_JUDGED_A_FRAME)):
        judged += more
        yield meanwhile
    context.focus = GO
    summary = session.players, session.game, recap(session, adviser, judged)
    yield from show_until(View("MSETUP", draw_recap, summary), GO)
