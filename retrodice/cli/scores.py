"""`retrodice scores`."""

import time
from typing import Any

import click

from retrodice.console import json_option, print_json, print_table, say, warn
from retrodice.games.recipe import TITLES

_GAMES = ("highrollers", "dicey")
_BEST = 10


@click.command("scores")
@click.argument("game", required=False, type=click.Choice(_GAMES))
@click.option("--all", "every", is_flag=True, help=f"List every score, not the best {_BEST}.")
@json_option
def scores_command(game: str | None, every: bool, as_json: bool) -> None:
    """Show the high scores. The JSON has every score."""
    from retrodice.storage.store import Store

    store = Store.open(warn)
    tables = {
        name: [_entry(score) for score in store.scores(name, -1 if every or as_json else _BEST)]
        for name in ((game,) if game else _GAMES)
    }
    if as_json:
        print_json(tables)
        return
    for index, (name, scores) in enumerate(tables.items()):
        if index:
            say()
        _print_scores(name, scores)


def _entry(score: dict[str, Any]) -> dict[str, Any]:
    day = time.strftime("%Y-%m-%d", time.localtime(score["time"]))
    return {name: score[name] for name in ("name", "points", "coached")} | {"date": day}


def _print_scores(game: str, scores: list[dict[str, Any]]) -> None:
    if not scores:
        say(f"{TITLES[game]} has no scores yet. Play with `retrodice {game}`.")
        return
    heading, unit = ("Winnings", "$") if game == "highrollers" else ("Points", "")
    rows = [
        (rank, s["name"], f"{unit}{s['points']:,}", s["date"], "coached" if s["coached"] else "")
        for rank, s in enumerate(scores, start=1)
    ]
    print_table(TITLES[game], ("#", "Name", heading, "Date", ""), rows, numeric=("#", heading))
