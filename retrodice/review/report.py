"""A review, and the list of saved games, as tables in a terminal."""

from collections.abc import Sequence
from typing import Any

from engine.wording import counted
from retrodice.career.totals import local_time
from retrodice.console import print_table, say
from retrodice.games import GAMES
from retrodice.storage.store import Summary
from rules.review import Cause, Choice, Part, Review


def print_review(review: Review, only_mistakes: bool) -> None:
    say(f"{review.title}: {review.subtitle}")
    if not review.parts:
        say("Nothing has been played yet.")
    for part in review.parts:
        say()
        say(part.title)
        _print_decisions(part, only_mistakes)
        say()
        _print_account(part)


def _print_decisions(part: Part, only_mistakes: bool) -> None:
    choices = part.choices
    mistakes = sum(choice.cost > 0 for choice in choices)
    say(f"{counted(len(choices), 'decision')}, {counted(mistakes, 'mistake')}")
    rows = [
        {"#": str(step.turn)} | _cells(part, step.choice)
        for step in part.steps
        if step.choice and (step.choice.cost or not only_mistakes)
    ]
    if rows:
        say()
        print_table(None, list(rows[0]), [list(row.values()) for row in rows], {"#", "Cost"})


def _cells(part: Part, choice: Choice) -> dict[str, str]:
    cells = {"Player": choice.player} if Cause.OTHERS_PLAY in part.causes else {}
    for name, value in choice.position.items():
        joiner = {"board": "", "markers": ","}.get(name, " ")
        heading = name.replace("_", " ").capitalize()
        cells[heading] = str(value) if isinstance(value, int) else joiner.join(map(str, value))
    best, cost = (choice.best, part.unit.cost(choice.cost)) if choice.cost else ("as played", "")
    return cells | {"Played": choice.played, "Best": best, "Cost": cost}


def _print_account(part: Part) -> None:
    rows = [
        ("At the start", part.unit.amount(part.start)),
        *((part.name_of(cause), part.unit.change(share)) for cause, share in part.shares().items()),
        ("Result" if part.finished else "Now", part.unit.amount(part.result)),
    ]
    print_table(None, [part.measure, ""], rows, {""})


def listed(number: int, game: Summary) -> dict[str, Any]:
    """A stored game's line in the list. One that cannot be read says why."""
    saved = local_time(game.time, "%Y-%m-%d %H:%M")
    line = {"number": number, "id": game.id, "game": None, "saved": saved}
    shown = ("game", "finished", "players", "problem")
    return line | {name: game.facts[name] for name in shown if name in game.facts}


def print_list(lines: Sequence[dict[str, Any]]) -> None:
    if not lines:
        say("There is no saved game yet.")
        return
    rows = [
        (line["number"], line["id"], line["saved"], line["game"] or "", _standing(line))
        for line in lines
    ]
    print_table(None, ["#", "Id", "Saved", "Game", "Players"], rows, {"#"})


def _standing(line: dict[str, Any]) -> str:
    if "problem" in line:
        return str(line["problem"])
    sign = GAMES[line["game"]].score_unit
    scores = ", ".join(f"{each['name']} {sign}{each['score']:,}" for each in line["players"])
    return scores if line["finished"] else f"{scores} (not finished)"
