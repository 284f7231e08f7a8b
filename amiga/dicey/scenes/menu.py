"""The menu, help and the high scores, which interrupt a game and leave it as it was."""

from dataclasses import replace

from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.views import guide, standings
from amiga.dicey.views import menu as menu_view
from amiga.dicey.views.career import NEXT_NAME, draw_career
from amiga.dicey.views.page import GO, LETTERING, View
from amiga.dicey.views.setup import SPEED
from engine.career import browse
from engine.scene import show_until

_VOLUMES = range(20, 101, 20)


def menu(context: DiceyContext, under: View) -> Scene[None]:
    context.focus = GO
    in_game = bool(context.session and not context.session.finished)
    can_resume = context.unfinished is not None and not in_game
    while True:
        volume, flashing = context.setting("volume"), context.setting("flashing")
        state = menu_view.Menu(
            under, context.coach, context.speed, volume, flashing, in_game, can_resume, context.demo
        )
        view = View(under.picture, menu_view.draw, state)
        action = act.action if (act := (yield view)) else None
        if action == GO:
            return
        if action == SPEED:
            context.change_speed()
        elif action == menu_view.VOLUME:
            louder = (each for each in _VOLUMES if each > volume)
            context.change_setting("volume", next(louder, 0))
        elif action == menu_view.FLASHING:
            context.change_setting("flashing", not flashing)


def how_to_play(context: DiceyContext) -> Scene[None]:
    context.focus, number = guide.TURN_PAGE, 0
    joker = context.session.game.joker if context.session else context.joker
    while True:
        view = View("MSETUP", guide.draw, (number, joker))
        if (yield from show_until(view, GO, guide.TURN_PAGE)).action == GO:
            return
        number = (number + 1) % guide.PAGES
        if number == guide.PAGES - 1:
            context.focus = GO


def high_scores(context: DiceyContext, fresh: frozenset[str] = frozenset()) -> Scene[None]:
    context.focus = GO
    scores = context.scores[: standings.TABLE_LENGTH]
    # Those who are playing come first, to keep the names that they have at the table.
    playing = context.session.players if context.session else ()
    names = LETTERING.by_name([each.name for group in (playing, scores) for each in group])
    table = standings.HighScores(
        tuple(replace(each, name=names[each.name]) for each in scores), fresh
    )
    view = View("MSETUP", standings.draw_high_scores, table)
    while (yield from show_until(view, GO, standings.RECORDS)).action != GO:
        context.focus = GO
        yield from browse(
            context, lambda career, _: View("MSETUP", draw_career, career), {GO: 0, NEXT_NAME: 1}
        )
        context.focus = GO
