"""MROLL."""

from typing import NamedTuple

from amiga.dicey.art.pens import Pen
from amiga.dicey.context import Advice
from amiga.dicey.views import motion, widgets
from amiga.dicey.views.page import COACH, HELP, Page, View, names_of, reused
from amiga.dicey.views.prompts import box_prompts, die_prompt
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button, icon_button
from amiga.dicey.views.wording import advice_line
from amiga.drawing.geometry import SCREEN, Box, enclosing
from amiga.drawing.items import Style
from engine.prompts import Action, Kind
from engine.still import still
from rules.dicey import Game, Keep
from rules.dicey.game import MOST_PLAYERS, ROLLS
from rules.dicey.scoring import CATEGORIES
from rules.players import Player

ROLL = Action("roll")
LOOK = Action("look")
SCORE = Action("score")
HURRY = Action("hurry")

CHEER_FRAMES = 132

_LIFT = 4
_COACH_WARNING = "Using the coach marks scores with a *"
_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_RAILS = (Box(0, 0, 320, 28), Box(0, 150, 320, 50))
_BANNER = Box(72, 96, 176, 58)
_BURSTS = (
    (44, 120),
    (276, 108),
    (64, 134),
    (256, 136),
    (34, 104),
    (288, 128),
    (52, 124),
    (268, 116),
)


class Table(NamedTuple):
    players: tuple[Player, ...]
    game: Game
    keep: tuple[bool, ...]
    hint: str
    coach: bool
    advice: Advice | None = None
    next_step: Action = ROLL
    """What Space does."""
    watching: bool = False
    """The dice or the computer are busy, and all that a person can do is hurry them."""
    reaching_for: Action | None = None
    """The icon that the computer is pressing."""
    flights: tuple[motion.Flight | None, ...] = ()
    cheering: bool = False
    frame: int = 0

    @property
    def view(self) -> View:
        return View("MROLL", draw, self)


def draw(page: Page, table: Table) -> None:
    landings = (each.frames for each in table.flights if each and each.frames <= table.frame)
    _under_the_dice(page, table._replace(frame=max(landings, default=0)))
    _dice(page, table)
    if table.advice:
        _advice(page, table.advice, table.game)
    elif not (table.coach or table.watching) and (
        page.touch.focus == COACH or page["coach"].box.holds(*page.touch.pointer)
    ):
        widgets.line(page, "advice", _COACH_WARNING, widgets.NOTE_ON_FELT._replace(ink=Pen.SKY))
    if table.cheering:
        _cheer(page, table)


@still
def _under_the_dice(page: Page, table: Table) -> None:
    """It changes with `table.frame` only when a die lands."""
    for rail in _RAILS:
        page.wash(rail, Pen.WALNUT)
    names, game = names_of(table.players), table.game
    for seat, box in enumerate(_plaque_boxes(page, len(names))):
        _plaque(page, box, names[seat], game.cards[seat].total, seat == game.player)
    widgets.line(page, "status", _status(game, names[game.player]), widgets.ON_FELT)
    if not table.cheering:
        widgets.line(page, "hint", table.hint, widgets.NOTE_ON_FELT)
        _keep_buttons(page, table)
    _icons(page, table)
    if table.watching:
        page.prompts = [each._replace(enabled=False) for each in page.prompts]
        page.markers.clear()
        page.control(HURRY, SCREEN, "space", "return")
    _turn(page, table)
    button(page, page["menu"], MENU_BUTTON)
    button(page, page["help"], Button(HELP, "Help", ("h",)))
    button(
        page, page["coach"], Button(COACH, "Coach", ("k",), _lit(table.coach), True, table.coach)
    )


def _turn(page: Page, table: Table) -> None:
    """Whose turn it is, and what a phone shows of it. Dice in the air give nothing away."""
    game, rolling = table.game, bool(table.flights)
    page.screen = f"table {game.player} {game.rolls_left + rolling}"
    page.message = "DICEY!" if table.cheering else "Rolling" if rolling else table.hint
    if table.players[game.player].is_computer:
        page.message = "The computer is playing"
        return
    page.player, can_keep = game.player, game.can_roll and not table.watching
    for number, (face, kept) in enumerate(zip(game.dice, table.keep, strict=False)):
        page.prompts.append(
            die_prompt(number, None if rolling and not kept else face, kept, can_keep)
        )
    page.prompts += box_prompts(game, {} if rolling else game.boxes(), not table.watching)
    if rolling:
        page.control(ROLL, page["hand"].box)  # so that a double click lands the dice


def _lit(on: bool) -> str:
    return "red-button" if on else "button"


def _status(game: Game, name: str) -> str:
    if not game.dice:
        return f"{name} to roll, round {game.round} of {len(CATEGORIES)}"
    return f"{name}: round {game.round}, roll {ROLLS - game.rolls_left} of {ROLLS}"


def _plaque_boxes(page: Page, players: int) -> list[Box]:
    """Those in use move to the middle of their row, unless a foreign picture fixes them."""
    boxes = [page[f"player{seat + 1}"].box for seat in range(MOST_PLAYERS)]
    spare = 0 if page.foreign else enclosing(boxes).width - enclosing(boxes[:players]).width
    return [box.moved(spare // 2, 0) for box in boxes[:players]]


@reused
def _plaque(page: Page, box: Box, name: str, total: int, playing: bool) -> None:
    page.stretch(box, "plaque", playing)
    style = Style(Pen.EBONY, Pen.GOLD) if playing else Style(Pen.TAN, Pen.EBONY)
    inside = box.grown(-2).moved(0, 1)
    page.wash(inside, style.paper)
    page.say(inside.row(0, 2), name, style)
    score = style._replace(ink=Pen.MAROON if playing else Pen.PAPER)
    page.say(inside.row(1, 2).moved(0, -1), str(total), score)


def _choosing(table: Table) -> bool:
    return table.game.can_roll or bool(table.flights)


def _keep_buttons(page: Page, table: Table) -> None:
    game = table.game
    for number, kept in enumerate(table.keep if game.dice else ()):
        action = Action("die", number)
        label, keys = "KEEP" if kept else "ROLL", (str(number + 1),)
        toggle = Button(action, label, keys, _lit(kept), latched=kept, kind=Kind.UNSEEN)
        flight = table.flights[number] if table.flights else None
        if _choosing(table) and not (flight and (table.frame < flight.frames or not game.can_roll)):
            page.control(action, page[f"die{number + 1}"].box)
            button(page, page[f"keep{number + 1}"]._replace(painted=False), toggle)


def _icons(page: Page, table: Table) -> None:
    game = table.game
    score_keys = ("s", "p", "space") if table.next_step == SCORE else ("s", "p")
    for name, spec in (
        ("hand", Button(ROLL, "Roll", ("r", "space"), enabled=game.can_roll)),
        ("glass", Button(LOOK, "View", ("v",), kind=Kind.UNSEEN)),
        ("pencil", Button(SCORE, "Score", score_keys, enabled=bool(game.dice), kind=Kind.UNSEEN)),
    ):
        icon_button(page, name, spec._replace(latched=table.reaching_for == spec.action))
    lamps = page["lamps"].box
    for number in range(ROLLS):
        page.image(lamps.column(number, ROLLS), "lamps", number < game.rolls_left)
    page.caption(lamps, f"{game.rolls_left} left", Style(Pen.CORAL, Pen.WALNUT))


def _dice(page: Page, table: Table) -> None:
    """Dice at rest go first, so that those in the air pass over them."""
    flying = []
    for number, face in enumerate(table.game.dice):
        box = page[f"die{number + 1}"].box
        flight = table.flights[number] if table.flights else None
        if flight and table.frame < flight.frames:
            flying.append((flight, box, face))
            _die_in_cells(page, box, 1 + (flight.first_pose + table.frame // 5) % 6, "[?]")
        else:
            hop = motion.arc((table.frame - 4 * number) % 44 / 20) if table.cheering else 0
            kept = table.keep[number] and not table.cheering and _choosing(table)
            if kept:
                page.stretch(box, "plaque", 1)
            page.image(box.moved(0, -round(7 * hop) - _LIFT * kept), "dice", face - 1)
            _die_in_cells(page, box, face, f"[{face}]", kept)
    page.new_layer()
    for flight, box, face in flying:
        flight.draw(page, box, face, table.frame)


@reused
def _die_in_cells(page: Page, box: Box, face: int, value: str, kept: bool = False) -> None:
    style = Style(Pen.BLACK, Pen.GOLD if kept else Pen.WHITE)
    for row, pips in enumerate(_PIPS[face], -2):
        page.caption(box.moved(0, 8 * row), f" {pips} ", style)
    page.caption(box.moved(0, 16), value, widgets.ON_FELT)


def _advice(page: Page, advice: Advice, game: Game) -> None:
    widgets.line(page, "advice", advice_line(advice, game), widgets.COACH_ON_FELT)
    marked = ["pencil"]
    if isinstance(advice.move, Keep):
        marked = [f"die{at + 1}" for at, kept in enumerate(advice.move.keep) if kept] or ["hand"]
    for name in marked:
        box = page[name].box
        page.image(Box(box.x - 1, box.y - 1, 15, 10), "coach")


def _cheer(page: Page, table: Table) -> None:
    to_rise = max(14 - table.frame, 0)
    page.image(_BANNER.moved(0, to_rise * to_rise // 2), "banner")
    words = "DICEY! 100 EXTRA" if table.game.earns_extra else "DICEY!"
    page.caption(_BANNER, f" * {words} * ", Style(Pen.YELLOW, Pen.MAROON))
    if table.game.earns_extra:
        bonus = Box(252, 124, 48, 19)
        page.stretch(bonus, "plaque", 1)
        page.write(bonus, "+100", Style(Pen.MAROON, Pen.GOLD))
    motion.sparks(page, table.frame, _BURSTS, 14)
    page.glitter = table.frame
