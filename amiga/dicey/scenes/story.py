"""From the title to Quit, with the menu always one key away."""

from dataclasses import dataclass
from itertools import repeat

from amiga.dicey.page import COACH, HELP, MENU, PROCEED, SCORES, Action, View, shown_name
from amiga.dicey.scenes.asides import high_scores, how_to_play, menu
from amiga.dicey.scenes.ending import results
from amiga.dicey.scenes.setup import set_up
from amiga.dicey.scenes.turns import play_game
from amiga.dicey.sitting import Scene, Sitting, animate, score_id, show_until
from amiga.dicey.views import title
from amiga.dicey.views.menu import NEW_GAME, QUIT
from amiga.dicey.views.title import RESUME
from rules.dicey import Session
from rules.players import Level, Player

_DEMO_PLAYERS = (Player("AGNUS", Level.EXPERT), Player("PAULA", Level.NOVICE))
_DEMO_TITLE_FRAMES = 120


def story(sitting: Sitting) -> Scene[None]:
    """Runs the scene on top of a stack. Help lies over the game, and the menu over both."""
    stack = [_begun(_demo(sitting) if sitting.demo else _from_the_title(sitting), sitting)]
    while True:
        top = stack[-1]
        action = yield top.view
        if action == COACH:
            sitting.coach = not sitting.coach
        elif action == HELP:
            stack.append(_begun(how_to_play(sitting), sitting))
        elif action == SCORES:
            stack.append(_begun(high_scores(sitting), sitting))
        elif action == MENU:
            _reach_or_leave_menu(stack, sitting)
        elif action in (NEW_GAME, RESUME):
            stack = [_begun(_games(sitting, resuming=action == RESUME), sitting)]
        elif action == QUIT:
            sitting.finished = True
        else:
            try:
                top.view = top.scene.send(action)
            except StopIteration:
                _leave(stack, sitting)


@dataclass
class _Running:
    scene: Scene[None]
    view: View
    focus_before: Action | None
    is_menu: bool


def _begun(scene: Scene[None], sitting: Sitting, is_menu: bool = False) -> _Running:
    focus = sitting.controls.focus
    return _Running(scene, next(scene), focus, is_menu)


def _leave(stack: list[_Running], sitting: Sitting) -> None:
    sitting.controls.focus = stack.pop().focus_before


def _reach_or_leave_menu(stack: list[_Running], sitting: Sitting) -> None:
    if any(each.is_menu for each in stack):
        _leave(stack, sitting)
    else:
        stack.append(_begun(menu(sitting, stack[-1].view), sitting, is_menu=True))


def _from_the_title(sitting: Sitting) -> Scene[None]:
    unfinished = None
    if session := sitting.session:
        names = ", ".join(shown_name(player.name) for player in session.players)
        unfinished = names, session.game.round
    sitting.controls.focus = RESUME if unfinished else PROCEED
    yield from show_until(View("MTITLE", title.draw, unfinished), PROCEED)
    yield from _games(sitting, resuming=False)


def _games(sitting: Sitting, resuming: bool) -> Scene[None]:
    session = sitting.session if resuming else None
    if session:
        sitting.seat_players(session.players)
    while True:
        if session is None:
            sitting.playing = False
            session = sitting.begin_game((yield from set_up(sitting)))
        yield from _one_game(sitting, session)
        fresh = frozenset(score_id(session, seat) for seat in range(len(session.players)))
        yield from high_scores(sitting, fresh)
        session = None


def _one_game(sitting: Sitting, session: Session) -> Scene[None]:
    sitting.session, sitting.playing = session, True
    yield from play_game(sitting, session)
    sitting.session = None
    yield from results(sitting, session)


def _demo(sitting: Sitting) -> Scene[None]:
    yield from animate(repeat(View("MTITLE", title.draw), _DEMO_TITLE_FRAMES))
    yield from _one_game(sitting, sitting.begin_game(_DEMO_PLAYERS))
