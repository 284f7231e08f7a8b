"""`retrodice odds`: the exact value of a position and of each choice in it."""

import re
from typing import TYPE_CHECKING

import click

from engine.errors import InputError
from retrodice.console import json_option, print_json, print_table, say

if TYPE_CHECKING:
    from retrodice.review.odds import Odds
    from rules.dicey import Category
    from rules.highrollers import Throw

_board_option = click.option(
    "--board",
    default="123456789",
    show_default=True,
    metavar="DIGITS",
    help="The numbers still on the board.",
)
_throw_option = click.option(
    "--dice", metavar="DIGITS", help="Two dice, such as 34: list every way to take that roll."
)


@click.group("odds")
def odds_command() -> None:
    """Show the exact odds of a position."""


@odds_command.command()
@_board_option
@click.option(
    "--markers",
    default="0,0",
    show_default=True,
    metavar="YOURS,THEIRS",
    help="Insurance markers, those of the player in control first.",
)
@click.option(
    "--control",
    default=0.5,
    show_default=True,
    metavar="CHANCE",
    help="That player's chance, from 0 to 1, of control after each later question.",
)
@_throw_option
@json_option
def highrollers(board: str, markers: str, control: float, dice: str | None, as_json: bool) -> None:
    """Roll or pass, and which numbers to take."""
    from retrodice.review.odds import game_odds
    from rules.highrollers.positions import in_control

    game = in_control(_digits("--board", board, "259"), _counts(markers))
    _show(game_odds(game, control, _throw(dice)), as_json)


@odds_command.command()
@_board_option
@click.option("--markers", default=0, show_default=True, help="Insurance markers in hand.")
@_throw_option
@json_option
def bonus(board: str, markers: int, dice: str | None, as_json: bool) -> None:
    """The bonus round's chance to clear and its average payout."""
    from retrodice.review.odds import bonus_odds
    from rules.highrollers.positions import in_bonus_round

    position = in_bonus_round(_digits("--board", board, "259"), markers)
    _show(bonus_odds(position, _throw(dice)), as_json)


@odds_command.command()
@click.option(
    "--filled",
    multiple=True,
    metavar="BOX,BOX",
    help="The filled boxes: aces, twos, threes, fours, fives, sixes, three-of-a-kind, "
    "four-of-a-kind, full-house, small-straight, large-straight, dicey, chance.",
)
@click.option("--upper", default=0, help="The sum of the filled upper boxes, without the bonus.")
@click.option("--dicey-scored", is_flag=True, help="The filled Dicey box holds 50, and not 0.")
@click.option(
    "--joker",
    type=click.Choice(["free", "forced"], case_sensitive=False),
    default="free",
    show_default=True,
    help="Where a second Dicey may go.",
)
@click.option("--dice", metavar="DIGITS", help="The five dice on the table, such as 11666.")
@click.option("--rolls-left", type=int, help="With --dice: 0, 1 or 2.  [default: 2]")
@json_option
def dicey(
    filled: tuple[str, ...],
    upper: int,
    dicey_scored: bool,
    joker: str,
    dice: str | None,
    rolls_left: int | None,
    as_json: bool,
) -> None:
    """The points still to come, and what to keep or fill."""
    from retrodice.review.odds import dicey_odds
    from rules.dicey import Game, Joker
    from rules.dicey.positions import after_rolling, card_with

    if dice is None and rolls_left is not None:
        raise click.UsageError("--rolls-left needs --dice. Leave out both for a turn's start.")
    card = card_with(_boxes(",".join(filled)), upper, dicey_scored)
    if dice is None:
        game = Game((card,), Joker(joker))
    else:
        faces = _digits("--dice", dice, "11666")
        game = after_rolling(card, Joker(joker), faces, 2 if rolls_left is None else rolls_left)
    _show(dicey_odds(game), as_json)


def _show(odds: "Odds", as_json: bool) -> None:
    if as_json:
        print_json(odds.data)
        return
    for line in odds.lines:
        say(line)
    for table in odds.tables:
        say()
        print_table(table.title, [*table.words, *table.figures], table.rows, table.figures)


def _digits(option: str, text: str, example: str) -> list[int]:
    digits = re.sub(r"[\s,]", "", text)
    if digits and not digits.isdecimal():
        raise InputError(f"{option} takes digits, such as {example}, not {text!r}")
    return [int(digit) for digit in digits]


def _throw(text: str | None) -> "Throw | None":
    from rules.highrollers import Throw

    return None if text is None else Throw(tuple(_digits("--dice", text, "34")))


def _counts(text: str) -> list[int]:
    try:
        return [int(count) for count in re.split(r"\s*,\s*|\s+", text.strip())]
    except ValueError:
        raise InputError(f"--markers takes two whole numbers, such as 1,0, not {text!r}") from None


def _boxes(text: str) -> "list[Category]":
    from rules.dicey import Category

    boxes: list[Category] = []
    for word in filter(None, map(str.strip, text.split(","))):
        name = re.sub(r"[\s_]+", "-", word.lower())
        if name not in list(Category):
            raise InputError(f"there is no box called {word!r}. Choose from {', '.join(Category)}")
        if name in boxes:
            raise InputError(f"--filled names {name} twice, and a box is filled only once")
        boxes.append(Category(name))
    return boxes
