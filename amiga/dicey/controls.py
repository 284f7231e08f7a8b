"""Which of a page's prompts a key works, and where the gold ring goes."""

from collections.abc import Iterator

from amiga.dicey.views.page import MENU, Page
from amiga.drawing.geometry import Box
from engine.prompts import Action, Prompt

KEY = Action("key")
"""For a key that no prompt claims, which hurries whatever is going on."""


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


def for_keys(page: Page, seat: int | None, focus: Action | None) -> Iterator[Prompt]:
    """Anyone may open the menu. Other keys are for whoever's turn it is."""
    yield Prompt(MENU, "", keys=("escape",))
    for prompt in reversed(page.prompts):
        if prompt.enabled:
            ringed = prompt.action == focus and focus in page.markers
            yield prompt._replace(seat=seat, keys=prompt.keys + ("return",) * ringed)
    if not page.wants_text:
        yield Prompt(KEY, "", seat, keys=("any",))


def neighbour(page: Page, focus: Action | None, right: int, down: int) -> Action | None:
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
