"""What `retrodice odds` says about a position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from engine.wording import counted
from retrodice.storage.tables import load_table
from rules import dicey
from rules.dice import spaced
from rules.dicey.advice import Adviser
from rules.dicey.review import in_words as dicey_move
from rules.highrollers import Bonus, Game, Pass, Phase, Roll, Take, Throw, Verdict
from rules.highrollers.advice import BonusOdds, GameOdds, Option
from rules.highrollers.moves import ALL_THROWS
from rules.highrollers.review import in_words as highrollers_move
from rules.review import Unit

Row = Sequence[str]
Position = TypeVar("Position", bound=Game | Bonus)


@dataclass(frozen=True)
class Table:
    title: str | None
    words: Row
    """The headings of the columns of words, which stand before the figures."""
    figures: Row
    rows: Sequence[Row]


@dataclass(frozen=True)
class Odds:
    data: dict[str, Any]
    """For `--json`."""
    lines: Sequence[str]
    tables: Sequence[Table] = ()


def game_odds(game: Game, control: float, throw: Throw | None) -> Odds:
    odds = GameOdds.solve(game.numbers, game.markers, control)
    rolling = game.play(Roll())

    def figures(position: Game) -> Row:
        return [Unit.CHANCE.amount(odds.chance(position, 0))]

    data: dict[str, Any] = {
        "roll": odds.chance(rolling, 0),
        "pass": odds.chance(game.play(Pass()), 0),
    }
    if throw:
        data["options"] = [
            {"take": sorted(each.move.numbers), "win": each.chance}
            for each in odds.options(rolling.play(throw))
            if isinstance(each.move, Take)
        ]
    mine, theirs = game.markers
    lines = [
        f"Board {spaced(game.numbers)}. You have control.",
        f"You have {counted(mine, 'marker')}, and the other player has {theirs}.",
        f"You get control after {control * 100:g}% of the later questions.",
    ]
    choices = [
        (highrollers_move(each.move), *figures(game.play(each.move))) for each in odds.options(game)
    ]
    takes = _take_rows(rolling, throw, odds.options, figures)
    tables = [
        Table(None, ["Choice"], ["You win"], choices),
        Table(None, ["If you roll", "Then"], ["You win"], takes),
    ]
    return Odds(data, lines, tables)


def bonus_odds(bonus: Bonus, throw: Throw | None) -> Odds:
    odds = BonusOdds.solve(bonus.numbers, bonus.markers)

    def figures(position: Bonus) -> Row:
        return Unit.CHANCE.amount(odds.chance(position)), Unit.DOLLARS.amount(odds.money(position))

    data: dict[str, Any] = {"clear": odds.chance(bonus), "money": odds.money(bonus)}
    if throw:
        data["options"] = [
            {"take": sorted(each.move.numbers), "clear": each.chance, "money": each.money}
            for each in odds.options(bonus.play(throw))
            if isinstance(each.move, Take)
        ]
    clear, money = figures(bonus)
    lines = [
        f"Bonus round. Board {spaced(bonus.numbers)}, with {counted(bonus.markers, 'marker')}.",
        f"Best chance to clear the board: {clear}",
        f"Best average payout: {money}",
    ]
    if bonus.outcome:
        return Odds(data, [*lines, "With only the 1 left, the round is over."])
    takes = _take_rows(bonus, throw, odds.options, figures)
    return Odds(data, lines, [Table(None, ["If you roll", "Then"], ["Clear", "Payout"], takes)])


def _take_rows(
    position: Position,
    asked: Throw | None,
    options: Callable[[Position], Sequence[Option]],
    figures: Callable[[Position], Row],
) -> list[Row]:
    """Every way to play the throw that was asked about, or else the best way for every throw."""
    kinds = {(throw.total, throw.double): throw for throw in ALL_THROWS}
    rows: list[Row] = []
    for throw in [asked] if asked else [kinds[kind] for kind in sorted(kinds)]:
        name = f"{throw.total} (double)" if throw.double else str(throw.total)
        after = cast(Position, position.play(throw))
        if after.phase is Phase.TAKE:
            for option in options(after)[: None if asked else 1]:
                taken = cast(Position, after.play(option.move))
                rows.append((name, highrollers_move(option.move), *figures(taken)))
        else:
            then = "bad roll" if after.verdict is Verdict.BUST else "spend a marker"
            rows.append((name, then, *figures(after)))
    return rows


def dicey_odds(game: dicey.Game) -> Odds:
    adviser = Adviser(load_table(f"dicey-{game.joker}"), game.joker)
    card, options = game.card, adviser.options(game)
    expected = options[0].expected if options else adviser.expected(card)
    data = {
        "expected": expected,
        "options": [
            _dicey_move_data(each.move, game) | {"expected": each.expected} for each in options
        ],
    }
    holds = {None: "is open", 0: "holds 0", 50: "holds 50"}[card[dicey.Category.DICEY]]
    lines = [
        f"Dicey! with the {game.joker} joker. Open boxes: {len(card.open)}. "
        f"Upper total: {card.upper}. The Dicey box {holds}.",
        f"Points still to come with the best play: {expected:.4f}",
    ]
    if not options:
        return Odds(data, lines)
    rows = [
        (dicey_move(each.move, game), f"{each.expected:.2f}", f"{expected - each.expected:.2f}")
        for each in options
    ]
    title = f"Dice {spaced(game.dice)}, with {counted(game.rolls_left, 'roll')} left"
    return Odds(data, lines, [Table(title, ["Choice"], ["To come", "Cost"], rows)])


def _dicey_move_data(move: dicey.Decision, game: dicey.Game) -> dict[str, Any]:
    if isinstance(move, dicey.Keep):
        return {"keep": move.faces(game.dice)}
    return {"box": move.category, "points": game.boxes()[move.category]}
