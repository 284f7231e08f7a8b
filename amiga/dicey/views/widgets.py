"""Buttons, panels and the styles of lettering that the screens share."""

from typing import NamedTuple

from amiga.dicey.art.layout import Place
from amiga.dicey.art.pens import Pen
from amiga.dicey.views.page import MENU, Page, reused
from amiga.drawing.geometry import Box
from amiga.drawing.items import Style
from engine.prompts import Action, Kind, Prompt

ON_PANEL = Style(Pen.WHITE, Pen.NAVY, shadow=True)
GOLD_ON_PANEL = ON_PANEL._replace(ink=Pen.YELLOW)
NOTE_ON_PANEL = Style(Pen.SKY, Pen.NAVY, narrow=True)
ON_FELT = Style(Pen.WHITE, Pen.FELT_DIM, shadow=True)
NOTE_ON_FELT = Style(Pen.CREAM, Pen.FELT_DIM, narrow=True, shadow=True)
COACH_ON_FELT = ON_FELT._replace(ink=Pen.SKY)

_KEY_CAPS = {"escape": "Esc"}
_KEY_GAP = 3
_ON_CAP = Style(Pen.NAVY, Pen.IVORY, narrow=True)
_ON_DIM_CAP = _ON_CAP._replace(paper=Pen.GREY)
_FACES = {"button": (Pen.DEEP_BLUE, Pen.NAVY), "red-button": (Pen.RED, Pen.MAROON)}
_ICON_LABEL_HEIGHT = 13


class Button(NamedTuple):
    action: Action
    label: str
    keys: tuple[str, ...] = ()
    """The first is shown."""
    part: str = "button"
    enabled: bool = True
    latched: bool = False
    """Stays pressed in."""
    faint: bool = False
    """Works, but does not call for attention."""
    kind: Kind = Kind.BUTTON
    in_full: str = ""
    """The label for a touch button, which is seen away from its place on the page."""


MENU_BUTTON = Button(MENU, "Menu", ("escape",))


def button(page: Page, place: Place | Box, spec: Button) -> None:
    box, painted = place if isinstance(place, Place) else Place(place)
    down = spec.latched or page.touch.pressed == spec.action
    if not painted:
        page.stretch(box, spec.part, down)
    if spec.enabled:
        focus_ring(page, box, spec.action)
    _label(page, box, box, spec, down, painted)


def icon_button(page: Page, name: str, spec: Button) -> None:
    box, painted = page[name]
    down = spec.latched or page.touch.pressed == spec.action
    label_height = min(_ICON_LABEL_HEIGHT, box.height // 2)
    if not painted:
        page.stretch(box, "icon-button", down)
        icon = Box(box.x + 1, box.y + 2, box.width - 2, box.height - label_height)
        page.image(icon.moved(down, down), name)
    if spec.enabled:
        focus_ring(page, box, spec.action)
    label = Box(box.x, box.bottom - label_height - 1, box.width, label_height)
    _label(page, box, label, spec, down, painted)


@reused
def _label(page: Page, box: Box, where: Box, spec: Button, down: bool, painted: bool) -> None:
    """The key's cap and the words, and the prompt itself."""
    face = _FACES[spec.part][down]
    style = Style(Pen.WHITE if spec.enabled else Pen.SILVER, face, shadow=spec.enabled)
    if spec.faint:
        style = Style(Pen.SILVER, face, narrow=True)
    key = _KEY_CAPS.get(spec.keys[0], spec.keys[0].title()) if spec.keys else ""
    key = "" if key == spec.label else key
    key_style = _ON_CAP if spec.enabled else _ON_DIM_CAP
    if not painted:
        cap_width = max(key_style.width(key) + 3, 9)
        indent = cap_width + _KEY_GAP if key else 0
        room = Box(
            where.x + 1 + indent + down, where.y + down, where.width - 2 - indent, where.height
        )
        words = page.write(room, spec.label, style)
        if key:
            key_cap(page, Box(words.x - indent, words.y - 1, cap_width, 9), key, key_style)
    page.wash(page.cell_row(box) if where == box else box, face)
    column, row = page.caption(where, f"{key} {spec.label}".strip(), style)
    page.put(column, row, key, key_style)
    prompt = Prompt(spec.action, spec.in_full or spec.label, kind=spec.kind, enabled=spec.enabled)
    page.prompts.append(prompt._replace(keys=spec.keys, box=box))
    if spec.enabled:
        page.markers[spec.action] = box, column - 1, row


def key_cap(page: Page, box: Box, key: str, style: Style = _ON_CAP) -> None:
    """A key with rounded corners, and an edge below it."""
    x, y, width, height = box
    page.fill(Box(x, y + 2, width, height - 2), Pen.GREY)
    page.fill(Box(x + 1, y + height, width - 2, 1), Pen.GREY)
    page.fill(Box(x + 1, y, width - 2, height), style.paper)
    page.fill(Box(x, y + 1, width, height - 2), style.paper)
    page.write(box, key, style)


def focus_ring(page: Page, box: Box, action: Action) -> None:
    if page.touch.focus == action:
        page.stretch(box.grown(2), "focus")


def panel(page: Page, box: Box) -> None:
    page.stretch(box, "panel")
    page.wash(box, Pen.NAVY)


def heading(page: Page, box: Box, part: str, words: str) -> None:
    page.image(box, part)
    page.caption(box, words, ON_FELT._replace(ink=Pen.YELLOW))


def line(page: Page, name: str, text: str, style: Style) -> None:
    """A line of text in one of the layout's places."""
    if text:
        box = page[name].box
        width = min(style.width(text) + 8, box.width)
        page.plate(Place(box.around_centre(width, box.height)), style.paper)
        page.say(box, text, style)
