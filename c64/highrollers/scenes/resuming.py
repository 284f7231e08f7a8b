"""Asking whether to go on with a match, or to give one up."""

from functools import partial

from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.missed import offer_missed
from c64.highrollers.scenes.choice import SETTLING, Choice, choose
from c64.highrollers.sides import side_names
from c64.highrollers.views.pages import ResumeScreen
from c64.highrollers.views.wording import dollars
from engine.names import worded
from rules.highrollers import Session


def may_end_the_run(context: RollersContext) -> Scene[bool]:
    """Asks only if a champion's run or an evening would be lost."""
    session = context.session
    if not (session and context.resumable):
        return True
    champion = session.earlier.player if session.earlier else None
    champion = session.match.player if session.finished else champion
    if session.evening:
        heading, options = "An evening is in play", ("Keep the evening", "End it, start anew")
    elif champion is not None:
        name = side_names(session)[champion]
        heading = worded("{} is champion with {}", name, dollars(session.total(champion)))
        options = ("Keep the run", "End it, start anew")
    else:
        return True
    message = "A new match ends it. Scores are kept"
    screen = partial(ResumeScreen, heading, options, message=message)
    return (yield from choose(context, Choice(context, options), screen)) == 1


def goes_round_again(context: RollersContext) -> Scene[bool]:
    """Asks once the questions are used up. A 1987 file leads to the menu, as its manual says."""
    offer_missed(context)
    questions = context.library.questions
    as_in_1987 = all(each.is_record for each in questions) and not context.straight_in
    if not context.out_of_questions or as_in_1987 or not questions:
        return False
    options = ("Go round again", "Go to the menu")
    heading, message = "That was the last question", "The match goes on where it stands"
    screen = partial(ResumeScreen, heading, options, message=message)
    choice = Choice(context, options, settling=SETTLING)
    return (yield from choose(context, choice, screen)) == 0


def offer_to_resume(context: RollersContext, session: Session) -> Scene[bool]:
    match = session.match
    names: str = worded("{} against {}", *side_names(session))
    score = "{} to {}".format(*match.games_won)
    options = (f"Resume the {'evening' if session.evening else 'match'}", "Go to the menu")
    message = f"Games won so far: {score}" if match.champion is None else "Left in the bonus round"
    if session.finished and session.evening:
        names, message = (
            f"An evening for {len(session.evening.playing)}",
            "Left between two matches",
        )
    chosen = yield from choose(
        context,
        Choice(context, options),
        lambda cursor: ResumeScreen(names, options, cursor, message),
    )
    return chosen == 0
