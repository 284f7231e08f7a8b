"""Which of a page's prompts a key works, and where the gold ring goes."""

from amiga.dicey.context import DiceyContext
from amiga.dicey.views.page import MENU, Page
from amiga.drawing.geometry import Box
from engine.input import Act, Key
from engine.keys import DIRECTIONS, commands
from engine.prompts import Action

KEY = "key"
"""The name of the action for a key that no prompt claims. Its value is the key."""


KEY_HELP = (
    ("Arrows", "Move the gold ring"),
    ("Return", "Press what is ringed"),
    ("R", "Roll (the hand)"),
    ("1-5", "Roll or keep a die"),
    ("V", "View the card (glass)"),
    ("S", "Score (the pencil)"),
    ("1-6", "Card: Aces to Sixes"),
    ("T F H", "3, 4 of a Kind, House"),
    ("S L", "Small, Large Straight"),
    ("Y C", "Dicey, Chance"),
    ("E D", "ERASE, DONE"),
    ("K", "Coach on or off"),
    ("Space", "Next step, or hurry"),
    ("Escape", "Menu"),
)


def decode(key: Key, page: Page, context: DiceyContext) -> Act | None:
    """Anyone may open the menu. Other keys, and the ring, are for whoever's turn it is."""
    seat = context.seat_of(page.player)
    if key.key == "escape":
        return Act(None, MENU, key.device)
    if key.is_modifier or not context.seats.allows(key.device, seat):
        return None
    if key.key in DIRECTIONS:
        context.focus = _neighbour(page, context.focus, *DIRECTIONS[key.key])
        return None
    names = commands("space" if key.key == " " else key.key, key.position)
    for prompt in reversed(page.prompts):
        ringed = prompt.action == context.focus and prompt.action in page.markers
        keys = (*prompt.keys, "return") if ringed else prompt.keys
        if prompt.enabled and any(name in keys for name in names):
            return Act(seat, prompt.action, key.device)
    return Act(seat, Action(KEY, " " if "space" in names else key.key), key.device)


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
