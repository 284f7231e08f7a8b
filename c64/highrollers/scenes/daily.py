"""The daily match: one try against the novice, and lines to show for it."""

from functools import partial

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import GO, MENU, RECAP, View, command, go_on
from c64.highrollers.scenes.choice import Choice, choose
from c64.highrollers.scenes.match import play_match
from c64.highrollers.scenes.naming import take_name
from c64.highrollers.scenes.pages import high_scores
from c64.highrollers.scenes.recap import show_recap
from c64.highrollers.scenes.waits import interruptible
from c64.highrollers.views.career import DailyScreen
from c64.highrollers.views.pages import ResumeScreen
from c64.highrollers.views.stage import Contestant
from c64.highrollers.views.wording import dollars
from engine.events import Share
from engine.prompts import Action
from engine.scene import Running, show_until
from rules.daily import daily_id, lines_to_share
from rules.highrollers import Answer, Session
from rules.highrollers.advice import GameOdds
from rules.highrollers.review import recap
from rules.highrollers.session import GAME
from rules.players import Level, Player

_NOVICE = Player("NOVICE", Level.NOVICE)
_COPY = command(Action("copy"), "c", ("C", "Copy"))
_HELPS = {"take_turns": "turns", "answer_time": "extra time"}


def daily(context: RollersContext, date: str) -> Scene[None]:
    if not (session := context.session):
        beside = [Contestant(1, _NOVICE.name, None)]
        while not (regular := (yield from take_name(context, 0, 0, beside, [_NOVICE.name]))):
            if (yield from _quits(context)):
                return
        players = Player(regular.name), _NOVICE
        session = context.session = Session(daily_id(GAME, date), players, context.seed)
        session.daily, context.resumable = date, True
    if not session.finished:
        session.note_helps(word for name, word in _HELPS.items() if context.has_changed(name))
        if not (yield from _play(context, session)):
            return
    context.retire(session)
    yield from _result(context, session)
    yield from high_scores(context, "Quit")


def _play(context: RollersContext, session: Session) -> Scene[bool]:
    """False if the player quits. The match will go on from there."""
    context.sound.stop()
    context.library.load(0, context.asked)
    match = Running(play_match(context, session))
    while not match.over:
        context.in_play = True
        by_key = yield from interruptible(MENU, match, lambda: context.out_of_questions)
        context.in_play = False
        if context.out_of_questions:
            context.library.load(0)
            context.out_of_questions = False
        if by_key and (yield from _quits(context)):
            return False
    return True


def _quits(context: RollersContext) -> Scene[bool]:
    options = ("Return to Play", "Quit")
    screen = partial(ResumeScreen, "The daily match", options, message="It goes on where it stands")
    return (yield from choose(context, Choice(context, options), screen)) == 1


def _result(context: RollersContext, session: Session) -> Scene[None]:
    won, you = session.match.champion == 0, context.stage(session).contestants[0]
    while not isinstance(odds := context.advisers.ask_for("highrollers"), GameOdds):
        yield View(DailyScreen(you, session.daily, (), won))
    play = recap(session, odds).players[0]
    given = [move.right for move in session.moves if isinstance(move, Answer) and move.player == 0]
    result = [
        "{} {}-{} with {}".format(
            "Won" if won else "Lost", *session.match.games_won, dollars(session.total(0))
        ),
        f"{sum(given)} of {len(given)} answers right",
    ]
    cost = f"{max(play.cost, 0.01):.2f} games"
    lines = lines_to_share("High Rollers", session, result, play, cost, bool(context.second_try))
    screen, text = DailyScreen(you, session.daily, lines[1:], won), "\n".join(lines)
    context.events.append(Share(text))
    context.sound.play_music(music.THEME)
    view = View(screen, (_COPY, RECAP, go_on()))
    while (action := (yield from show_until(view)).action) != GO:
        if action == _COPY.action:
            context.events.append(Share(text, copy=True))
        elif action == RECAP.action:
            yield from show_recap(context, session, screen)
