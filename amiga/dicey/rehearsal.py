"""Work for the frames that have nothing to draw, so that no later frame has too much.

Art is loaded before it is needed, and the screen likely to come next is sketched on bitplanes that
are not on show. The real page then costs only what differs. None of this changes what is seen.
"""

from collections.abc import Callable, Generator, Iterator

from amiga.dicey.page import PROCEED, Action, Page, Touch, View
from amiga.dicey.sitting import Advice, Seat, Speed
from amiga.dicey.stage import Stage
from amiga.dicey.views import guide, menu, setup, standings
from amiga.dicey.views.card import DONE, Purpose, Sheet
from amiga.dicey.views.motion import Flight, Scrap
from amiga.dicey.views.table import ROLL, Table
from rules.dicey import Category, Done, Game, Joker, Throw, Write
from rules.dicey.game import MOST_PLAYERS

# In pixels loaded. A frame's effort comes to about a millisecond.
_EFFORT_OF_A_STEP, _EFFORT_OF_A_FRAME = 4000, 20_000


def rehearse(stage: Stage, on_show: Callable[[], View]) -> Iterator[None]:
    """Yields after each frame's share, and never ends."""
    yield from _specimens(stage)
    seen = sketched = None
    while True:
        if (view := on_show()) != seen:
            seen, coming = view, _likely_after(view)
            if coming and coming != sketched:
                sketched = coming
                yield from _sketch(stage, coming)
        yield


def _likely_after(view: View) -> View | None:
    match view.state:
        case Table(players, game, watching=watching) if game.dice:
            return Sheet(players, game, Purpose.WATCHING if watching else Purpose.SCORING, "").view
        case Sheet(players, game) if game.entry:
            game = game.play(Done())
            if not game.over:
                return Table(players, game, game.kept, "", coach=False).view
            results = standings.Results(players, game, "", (Scrap(0, 0, 1, 0),), 9, demo=False)
            return View("MSETUP", standings.draw_results, results)
    return None


def _specimens(stage: Stage) -> Iterator[None]:
    """One of each kind of frame, in the order that a game meets them."""
    seats = tuple(Seat(number + 1) for number in range(MOST_PLAYERS))
    players = tuple(seat.player for seat in seats)
    form = setup.Form(seats, 1, Speed.MEDIUM, None)
    yield from _sketch(stage, View("MSETUP", setup.draw, form), PROCEED)

    game = Game.new(len(players))
    table = Table(players, game, game.kept, "", coach=False)
    yield from _sketch(stage, table.view, ROLL)
    game, entry = game.play(Throw((6, 6, 6, 6, 6))), Write(Category.DICEY)
    flights = tuple(Flight(frames, 0, 1, (0, 0), False) for frames in (10, 20, 20, 20, 20))
    table = table._replace(game=game, keep=(True, False, False, False, False), hint="Roll")
    yield from _load(stage, table._replace(flights=flights, frame=9).view)
    yield from _load(stage, table._replace(advice=Advice(entry, 0)).view, Action("die"))

    card = Sheet(players, game, Purpose.SCORING, "Score")
    yield from _sketch(stage, card.view)
    yield from _load(stage, card._replace(game=game.play(entry)).view, DONE)

    paused = menu.Menu(table.view, False, Speed.MEDIUM, can_resume=False, demo=False)
    no_scores = standings.HighScores((), frozenset())
    for view in (
        table._replace(cheering=True).view,
        View("MROLL", menu.draw, paused),
        View("MSETUP", setup.draw, form._replace(draft=setup.Draft(0, ""))),
        View("MSETUP", guide.draw, (0, Joker.FREE)),
        View("MSETUP", standings.draw_high_scores, no_scores),
    ):
        yield from _load(stage, view, PROCEED)


def _load(stage: Stage, view: View, focus: Action | None = None) -> Generator[None, None, Page]:
    page, effort = stage.page_of(view, Touch(focus)), 0
    yield
    for pixels in stage.load(view.picture, page):
        effort += _EFFORT_OF_A_STEP + pixels
        if effort >= _EFFORT_OF_A_FRAME:
            effort = 0
            yield
    yield
    return page


def _sketch(stage: Stage, view: View, focus: Action | None = None) -> Iterator[None]:
    items = (yield from _load(stage, view, focus)).layers[0]
    blank = not stage.has_drawn(view.picture)
    for share in (len(items) // 2, None) if blank else (None,):
        if view.picture != stage.showing:
            stage.repaint(view.picture, [items[:share]])
            yield
