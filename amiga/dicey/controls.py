"""A page's prompts: whose they are, and which of them a key works."""

from itertools import product

from amiga.dicey.context import DiceyContext
from amiga.dicey.views.page import COACH, HELP, MENU, RECAP, REMATCH, Page
from amiga.drawing.geometry import Box
from engine.input import Act, Key
from engine.keys import in_latin
from engine.prompts import Action, Kind, Panel, Prompt
from rules.dicey.scoring import UPPER_TARGET

KEY = "key"
"""The name of the action for a key that no prompt claims. Its value is the key."""

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_NOBODYS = (MENU, HELP, COACH)
_ANYBODYS = (REMATCH, RECAP)


def panel_of(page: Page, context: DiceyContext) -> Panel:
    seat = context.seat_of(page.player)
    prompts = [
        each if each.action in _NOBODYS else each._replace(seat=seat) for each in page.prompts
    ]
    prompts += [
        Prompt(each.action, each.label, guest, enabled=each.enabled)
        for each in page.prompts
        if each.action in _ANYBODYS and each.kind is Kind.BUTTON
        for guest in context.next_to_play()
        if not context.guests[guest].level
    ]
    message, notes = page.message, []
    if session := context.playing:
        game, players = session.game, session.players
        if not game.over:
            message = f"{players[game.player].name}'s turn. {message}".strip()
        cards = list(zip(players, game.cards, strict=True))
        totals = ", ".join(f"{player.name} {card.total}" for player, card in cards)
        notes = list(product(range(len(context.guests)), [totals, *page.notes]))
        for player, card in enumerate(game.cards):
            if (own := context.seat_of(player)) is not None and not game.over:
                notes.append((own, f"Aces to Sixes: {card.upper} of {UPPER_TARGET}"))
    waiting_for = tuple(sorted({each.seat for each in prompts if each.seat is not None}))
    return Panel(
        page.screen, message, "", tuple(prompts), tuple(notes), waiting_for, False, page.wants_text
    )


def decode(key: Key, page: Page, context: DiceyContext) -> Act | None:
    """Anyone may open the menu. Other keys, and the ring, are for whoever's turn it is."""
    seat = context.seat_of(page.player)
    if key.key == "escape":
        return Act(None, MENU, key.device)
    if key.is_modifier or not context.seats.allows(key.device, seat):
        return None
    if key.key in _DIRECTIONS:
        context.focus = _neighbour(page, context.focus, *_DIRECTIONS[key.key])
        return None
    name = "space" if key.key == " " else in_latin(key.key.lower(), key.position)
    # On a French keyboard the number row types its digits only with Shift.
    names = {name, key.position} if key.position.isdigit() and not name.isdigit() else {name}
    for prompt in reversed(page.prompts):
        ringed = prompt.action == context.focus and prompt.action in page.markers
        if prompt.enabled and (names.intersection(prompt.keys) or (name == "return" and ringed)):
            return Act(seat, prompt.action, key.device)
    return Act(seat, Action(KEY, " " if name == "space" else key.key), key.device)


def _neighbour(page: Page, focus: Action | None, right: int, down: int) -> Action | None:
    boxes = {action: box for action, (box, _, _) in page.markers.items()}
    here = boxes.pop(focus, None) if focus else None
    return min(boxes, key=lambda to: _effort(here, boxes[to], right, down), default=focus)


def _effort(here: Box | None, there: Box, right: int, down: int) -> tuple[int, ...]:
    """How unlikely a move is to mean `there`. Past the last control, the focus wraps round."""
    if here is None:
        return there.y, there.x
    (x, y), (to_x, to_y) = here.centre, there.centre
    in_row = there.y < y < there.bottom or here.y < to_y < here.bottom
    if right:
        ahead = (to_x - x) * right
        if in_row and ahead:
            return 0, ahead < 0, ahead
        return 1, ahead <= 0, abs(to_y - y), abs(ahead)
    ahead = (there.y - here.y) * down
    aside = max(there.x - x, x - there.right, 0)
    return in_row, ahead <= 0, ahead + aside // 8, abs(to_x - x)
