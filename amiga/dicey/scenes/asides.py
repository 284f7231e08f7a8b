"""The menu, help and the high scores, which interrupt a game and leave it as it was."""

from amiga.dicey.page import PROCEED, View
from amiga.dicey.sitting import Scene, Sitting, show_until
from amiga.dicey.views import guide, standings
from amiga.dicey.views import menu as menu_view
from amiga.dicey.views.setup import SPEED


def menu(sitting: Sitting, under: View) -> Scene[None]:
    sitting.controls.focus = PROCEED
    can_resume = sitting.session is not None and not sitting.playing
    while True:
        state = menu_view.Menu(under, sitting.coach, sitting.speed, can_resume, sitting.demo)
        action = yield View(under.picture, menu_view.draw, state)
        if action == PROCEED:
            return
        if action == SPEED:
            sitting.speed = sitting.speed.following


def how_to_play(sitting: Sitting) -> Scene[None]:
    sitting.controls.focus, number = guide.TURN_PAGE, 0
    joker = sitting.session.game.joker if sitting.session and sitting.playing else sitting.joker
    while True:
        view = View("MSETUP", guide.draw, (number, joker))
        if (yield from show_until(view, PROCEED, guide.TURN_PAGE)) == PROCEED:
            return
        number = (number + 1) % guide.PAGES
        if number == guide.PAGES - 1:
            sitting.controls.focus = PROCEED


def high_scores(sitting: Sitting, fresh: frozenset[str] = frozenset()) -> Scene[None]:
    sitting.controls.focus = PROCEED
    table = standings.HighScores(tuple(sitting.scores), fresh)
    yield from show_until(View("MSETUP", standings.draw_high_scores, table), PROCEED)
