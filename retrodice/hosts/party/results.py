"""The host's workbook: each guest's total, each question's share right, and every answer."""

import io
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import xlsxwriter

from engine.events import Response
from retrodice.hosts.party.answers import Played

Row = tuple[str | float | None, ...]
Games = Sequence[tuple[str, Played]]

_SUMMARY = ("Right", "Answered", "Asked", "Share right", "Mean seconds")
_WIDTHS = {"Game": 22, "Name": 20, "Question": 60, "Answer": 28, "Right answer": 28}
_FORMATS = {"Share right": "0%", "Seconds": "0.00", "Mean seconds": "0.00"}


def workbook(played: Sequence[Played]) -> bytes:
    """The latest game comes first."""
    games = [
        (f"{number}: {time.strftime('%Y-%m-%d %H:%M', time.localtime(game.begun))}", game)
        for number, game in reversed(list(enumerate(played, 1)))
    ]
    sheets = {
        "Guests": (("Name", "Points", *_SUMMARY), _guests),
        "Questions": (("Question", "Right answer", *_SUMMARY), _questions),
        "Answers": (
            ("Number", "Question", "Name", "Answer", "Right", "Seconds", "Points"),
            _answers,
        ),
    }
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        for name, (headings, rows) in sheets.items():
            _add_sheet(book, name, (*headings, "Game"), rows(games))
    return content.getvalue()


def _add_sheet(
    book: xlsxwriter.Workbook, name: str, headings: Sequence[str], rows: Iterable[Row]
) -> None:
    sheet, last = book.add_worksheet(name), 0
    sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
    for column, heading in enumerate(headings):
        look = {"num_format": _FORMATS.get(heading, "@" if heading in _WIDTHS else "General")}
        look |= {"text_wrap": "1"} if (name, heading) == ("Questions", "Question") else {}
        width = _WIDTHS.get(heading, len(heading) + 5)
        sheet.set_column(column, column, width, book.add_format(look))
    for last, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                sheet.write_string(last, column, cell)  # never a formula, a link or a number
            elif cell is not None:
                sheet.write_number(last, column, cell)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(headings) - 1)


def _share(responses: Sequence[Response]) -> float | None:
    return fmean(each.right for each in responses) if responses else None


def _summary(responses: Sequence[Response]) -> Row:
    right = sum(each.right for each in responses)
    given = [each for each in responses if each.answer is not None]
    times = [each.after / 1000 for each in given if each.after is not None]
    return right, len(given), len(responses), _share(responses), fmean(times) if times else None


def _guests(games: Games) -> Iterator[Row]:
    for label, game in games:
        by_guest = defaultdict(list)
        for asked in game.rounds.values():
            for guest, response in asked.responses.items():
                by_guest[guest].append(response)
        points = {guest: sum(each.points for each in own) for guest, own in by_guest.items()}
        for guest in sorted(points, key=lambda guest: (-points[guest], game.names[guest])):
            yield game.names[guest], points[guest], *_summary(by_guest[guest]), label


def _questions(games: Games) -> Iterator[Row]:
    """The hardest first, and last those that nobody had a go at."""
    found: dict[tuple[str, str, str], list[Response]] = defaultdict(list)
    for label, game in games:
        for question, right_answers, responses in game.rounds.values():
            found[question, " or ".join(right_answers), label] += responses.values()
    for key in sorted(found, key=lambda key: (not found[key], _share(found[key]) or 0)):
        yield *key[:2], *_summary(found[key]), key[2]


def _answers(games: Games) -> Iterator[Row]:
    for label, game in games:
        for number, (question, _, responses) in enumerate(game.rounds.values(), 1):
            for guest in sorted(responses, key=lambda guest: game.names[guest].casefold()):
                _, _, answer, right, after, points = responses[guest]
                seconds = None if after is None else after / 1000
                verdict = "yes" if right else "no"
                yield number, question, game.names[guest], answer, verdict, seconds, points, label
