"""A review as a picture: for each part, the course of its value and what moved it."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from engine.wording import counted
from retrodice.review.canvas import Box, Canvas, Point
from rules.review import Cause, Part, Review, Unit

_WIDTH = 1200
_MARGIN = 32
_HEADER = 104
_PANEL = 290
_GAP = 18
_ACCOUNT_WIDTH = 330
_NAMED_MISTAKES = 3
_LONGEST_NAME = 16

_PAGE, _CARD, _GRID = "#f1eee7", "#ffffff", "#e7e4dd"
_INK, _FAINT, _WASH = "#20232a", "#6d7078", "#edf3fa"
_COLOURS = {
    Cause.DICE: "#2b6cb0",
    Cause.QUESTIONS: "#2a9d8f",
    Cause.OWN_PLAY: "#d1402f",
    Cause.OTHERS_PLAY: "#d9950f",
}


def chart_png(review: Review) -> bytes:
    height = _HEADER + max(len(review.parts) * (_PANEL + _GAP), _GAP) + _MARGIN - _GAP
    canvas = Canvas(_WIDTH, height, _PAGE, plain=review.subtitle.isascii())
    room = _WIDTH - 2 * _MARGIN
    canvas.text((_MARGIN, 44), review.title, 30, _INK, bold=True)
    canvas.text((_MARGIN, 78), review.subtitle, 16, _FAINT, room=room)
    for index, part in enumerate(review.parts):
        top = _HEADER + index * (_PANEL + _GAP)
        _panel(canvas, Box(_MARGIN, top, _WIDTH - _MARGIN, top + _PANEL), part)
    return canvas.png()


def _panel(canvas: Canvas, box: Box, part: Part) -> None:
    split = box.right - _ACCOUNT_WIDTH
    left, room = box.left + 22, split - box.left - 44
    canvas.box(box, _CARD, radius=12)
    canvas.text((left, box.top + 28), part.title, 19, _INK, bold=True, room=room)
    caption = f"{part.measure}, by {part.turn_name.lower()}"
    canvas.text((left, box.top + 52), caption, 13, _FAINT, room=room)
    _course(canvas, Box(box.left + 78, box.top + 78, split - 26, box.bottom - 36), part)
    canvas.line([(split, box.top + 20), (split, box.bottom - 20)], _GRID)
    _account(canvas, Box(split + 24, box.top + 28, box.right - 24, box.bottom - 24), part)


@dataclass(frozen=True)
class _Scale:
    marks: list[float]
    box: Box

    @classmethod
    def for_part(cls, part: Part, box: Box) -> "_Scale":
        if part.unit is Unit.CHANCE:
            return cls([0, 0.25, 0.5, 0.75, 1], box)
        values = [part.start, *(step.value for step in part.steps)]
        low, high = min(values), max(values)
        rough = max(high - low, 10) / 5
        power = 10 ** math.floor(math.log10(rough))
        gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / gap)
        last = max(math.ceil(high / gap), first + 1)
        return cls([gap * mark for mark in range(first, last + 1)], box)

    def y(self, value: float) -> float:
        share = (value - self.marks[0]) / (self.marks[-1] - self.marks[0])
        return self.box.bottom - share * self.box.height


def _course(canvas: Canvas, box: Box, part: Part) -> None:
    scale = _Scale.for_part(part, box)
    turns = max((step.turn for step in part.steps), default=1)
    turn_width = box.width / turns
    points = _points(part, scale, turn_width)
    level = scale.y(part.start)
    canvas.polygon([*points, (points[-1][0], level)], _WASH)
    for mark in scale.marks:
        y = scale.y(mark)
        canvas.line([(box.left, y), (box.right, y)], _GRID)
        canvas.text((box.left - 10, y), part.unit.short(mark), 12, _FAINT, align="r")
    for turn in range(0, turns, math.ceil(turns / 24)):
        x = box.left + turn * turn_width
        canvas.line([(x, box.bottom), (x, box.bottom + 6)], _GRID)
        canvas.text((x + turn_width / 2, box.bottom + 16), str(turn + 1), 12, _FAINT, align="m")
    for x in range(int(box.left), int(box.right), 9):
        canvas.line([(x, level), (x + 4, level)], _FAINT)
    for step, before, after in zip(part.steps, points, points[1:], strict=False):
        if step.is_chance or (step.choice and step.choice.cost):
            canvas.line([before, after], _COLOURS[step.cause], 2.5)
    canvas.dot(points[-1], 4.5, _INK)
    _mark_mistakes(canvas, box, part, points)


def _points(part: Part, scale: _Scale, turn_width: float) -> list[Point]:
    """Each turn is as wide as the next. A decision takes no width, so a mistake is a sheer drop."""
    events = Counter(step.turn for step in part.steps if step.is_chance)
    x = scale.box.left
    points = [(x, scale.y(part.start))]
    for step in part.steps:
        x += turn_width / events[step.turn] if step.is_chance else 0
        points.append((x, scale.y(step.value)))
    return points


def _mark_mistakes(canvas: Canvas, box: Box, part: Part, points: list[Point]) -> None:
    mistakes = [
        (step.choice, _COLOURS[step.cause], point)
        for step, point in zip(part.steps, points[1:], strict=True)
        if step.choice and step.choice.cost
    ]
    mistakes.sort(key=lambda mistake: -mistake[0].cost)
    labels: list[Box] = []
    for choice, colour, point in mistakes[:_NAMED_MISTAKES]:
        words = f"{choice.played}, not {choice.best}, cost {part.unit.cost(choice.cost)}"
        if part.opponent:
            words = f"{choice.player[:_LONGEST_NAME]}: {words}"
        label = _free_place(box, point, canvas.width_of(words, 12) + 16, points, labels)
        labels.append(label)
        foot = min(max(point[0], label.left + 6), label.right - 6)
        canvas.line([point, (foot, label.middle[1])], colour)
        canvas.box(label, _CARD, radius=5, outline=colour)
        canvas.text(label.middle, words, 12, _INK, align="m")
    for _, colour, point in mistakes:
        canvas.dot(point, 3.5, colour)


def _free_place(box: Box, near: Point, width: float, line: list[Point], taken: list[Box]) -> Box:
    """The place for a label that hides least, and of those the nearest."""
    samples = [
        (x0 + (x1 - x0) * tenth / 10, y0 + (y1 - y0) * tenth / 10)
        for (x0, y0), (x1, y1) in pairwise(line)
        for tenth in range(10)
    ]
    lefts = (
        min(max(near[0] - width * share, box.left), box.right - width) for share in (0.5, 0, 1)
    )
    places = [
        Box(left, top, left + width, top + 21)
        for left in lefts
        for top in range(int(box.top) - 8, int(box.bottom) - 21, 6)
    ]

    def badness(place: Box) -> tuple[int, int, float]:
        wide = place.grown(7)
        hidden = sum(map(wide.holds, samples))
        return sum(map(wide.meets, taken)), hidden, math.dist(place.middle, near)

    return min(places, key=badness)


def _account(canvas: Canvas, box: Box, part: Part) -> None:
    def row(y: float, name: str, figure: str, bold: bool = False) -> None:
        canvas.text((box.left, y), name, 15, _INK, bold=bold, room=box.width - 100)
        canvas.text((box.right, y), figure, 15, _INK, bold=bold, align="r")

    row(box.top, "At the start", part.unit.amount(part.start))
    shares = part.shares()
    largest = max(map(abs, shares.values())) or 1
    pitch = (box.height - 84) / len(shares)
    centre = box.middle[0]
    for index, (cause, share) in enumerate(shares.items()):
        y = box.top + 6 + pitch * (index + 0.5)
        row(y + 2, part.name_of(cause), part.unit.change(share))
        canvas.box(Box(box.left, y + 14, box.right, y + 22), _PAGE, radius=2)
        end = centre + share / largest * box.width / 2
        bar = Box(min(centre, end) - 1, y + 14, max(centre, end) + 1, y + 22)
        canvas.box(bar, _COLOURS[cause], radius=2)
    canvas.line([(box.left, box.bottom - 48), (box.right, box.bottom - 48)], _INK)
    row(box.bottom - 28, "Result" if part.finished else "Now", part.unit.amount(part.result), True)
    best = sum(not choice.cost for choice in part.choices)
    tally = f"Best move in {best} of {counted(len(part.choices), 'decision')}"
    canvas.text((box.left, box.bottom - 2), tally, 13, _FAINT)
