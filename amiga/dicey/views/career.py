"""One name's record, and the result of a daily game."""

from amiga.dicey.art.pens import Pen
from amiga.dicey.views import widgets
from amiga.dicey.views.page import GO, LETTERING, Page
from amiga.dicey.views.standings import HEADING, LEFT_BUTTON, MIDDLE_BUTTON, PANEL, RIGHT_BUTTON
from amiga.dicey.views.widgets import GOLD_ON_PANEL, NOTE_ON_PANEL, ON_PANEL, Button, button
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align
from engine.career import Career
from engine.prompts import Action

NEXT_NAME, COPY = Action("next record"), Action("copy")

_LARGE = GOLD_ON_PANEL._replace(scale=2)
_CHART = Box(60, 122, 200, 36)
_MOST_BARS = 24
_BLOCKS = "▁▂▃▄▅▆▇█"


def draw_career(page: Page, career: Career | None) -> None:
    page.screen = "record"
    _frame(page, Button(GO, "Back", ("space",), "red-button"))
    if not (career and career.pages):
        page.message = "Adding up the games"
        if career and not career.left:
            page.message = "Play a game to start your record"
        page.image(Box(130, 48, 60, 72), "trophy")
        page.say(Box(56, 136, 208, 8), page.message, NOTE_ON_PANEL)
        return
    page.say(Box(60, 34, 140, 18), LETTERING.names([career.name])[0], _LARGE, Align.LEFT)
    page.say(Box(200, 40, 60, 8), career.place, NOTE_ON_PANEL, Align.RIGHT)
    figures = {
        "Games": f"{career.finished:,}",
        "Won, lost": f"{career.won:,}, {career.lost:,}",
        "Average": f"{career.average:.0f}" if career.finished else "-",
        "Best": str(career.best) if career.finished else "-",
    }
    for number, (label, figure) in enumerate(figures.items()):
        row = Box(60, 56 + 12 * number, 200, 12)
        style = ON_PANEL._replace(paper=Pen.NAVY if number % 2 else Pen.DEEP_BLUE)
        with page.on_row(8 + number):
            page.fill(row, style.paper)
            page.wash(page.cell_row(row), style.paper)
            page.say(row.moved(2, 0), label, style, Align.LEFT)
            page.say(row.moved(-2, 0), figure, style._replace(ink=Pen.YELLOW), Align.RIGHT)
    words = [f"{label}: {figure}" for label, figure in figures.items()]
    if career.mistakes and not career.left:
        trend = " before, and lately ".join(f"{each:.0f}" for each in career.trend)
        _chart(page, career, trend)
        words.append(f"Points lost to mistakes: {trend}")
    page.message = ". ".join([f"Record {career.place}: {career.name}", *words])
    if career.left:
        page.message = f"Adding up {career.left:,} more"
        page.say(Box(56, 136, 208, 8), page.message, NOTE_ON_PANEL)
    if career.pages > 1:
        button(page, MIDDLE_BUTTON, Button(NEXT_NAME, "Next name", ("n",)))


def _chart(page: Page, career: Career, trend: str) -> None:
    """A bar for each game, with the latest in gold."""
    page.say(Box(60, 109, 200, 8), "Points lost to mistakes", GOLD_ON_PANEL)
    lost = career.mistakes[-_MOST_BARS:]
    most, step = max(*lost, 10), min(_CHART.width // len(lost), 20)
    page.fill(_CHART, Pen.DEEP_BLUE)
    for number, points in enumerate(lost):
        height = max(round((_CHART.height - 2) * points / most), 1)
        left = _CHART.centre[0] + step * (2 * number - len(lost)) // 2
        bar = Box(left + 1, _CHART.bottom - height, step - 2, height)
        body, edge = (Pen.GOLD, Pen.YELLOW) if number == len(lost) - 1 else (Pen.BLUE, Pen.SKY)
        page.fill(bar, edge)
        page.fill(Box(bar.x + 1, bar.y + 1, bar.width - 1, height - 1) if height > 1 else bar, body)
    page.fill(Box(_CHART.x, _CHART.bottom, _CHART.width, 1), Pen.BRASS)
    page.caption(_CHART, "".join(_BLOCKS[round(7 * each / most)] for each in lost), ON_PANEL)
    page.say(Box(60, 161, 200, 8), trend, NOTE_ON_PANEL)


def draw_daily(page: Page, state: tuple[str, tuple[int, ...], tuple[str, ...]]) -> None:
    date, (score, to_beat), lines = state
    opponent = f"The expert scored {to_beat}"
    page.screen, page.message = "daily", ". ".join([*lines, opponent])
    _frame(page, Button(GO, "Go on", ("space",), "red-button"))
    page.image(Box(56, 33, 60, 72), "trophy")
    page.say(Box(118, 38, 148, 8), "Daily game", ON_PANEL)
    page.say(Box(118, 50, 148, 8), date, ON_PANEL)
    page.say(Box(118, 66, 148, 20), str(score), _LARGE)
    page.say(Box(118, 92, 148, 8), opponent, NOTE_ON_PANEL)
    page.fill(Box(60, 108, 200, 1), Pen.BRASS)
    for number, line in enumerate(lines[2:]):
        with page.on_row(15 + number):
            page.say(Box(56, 116 + 12 * number, 208, 10), line, ON_PANEL)
    page.say(Box(56, 159, 208, 8), "The first try counts", NOTE_ON_PANEL)
    button(page, MIDDLE_BUTTON, Button(COPY, "Copy", ("c",)))


def _frame(page: Page, way_out: Button) -> None:
    widgets.heading(page, HEADING, "results", "RESULTS")
    widgets.panel(page, PANEL)
    button(page, LEFT_BUTTON, widgets.MENU_BUTTON)
    button(page, RIGHT_BUTTON, way_out)
