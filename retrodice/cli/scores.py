"""`retrodice scores`."""

import time
from typing import Any

import click

from retrodice.console import json_option, print_json, print_table, say, warn
from retrodice.games import GAMES, playable

_BEST = 10


@click.command("scores")
@click.argument("game", required=False, metavar="[GAME]")
@click.option("--all", "every", is_flag=True, help=f"List every score, not the best {_BEST}.")
@json_option
def scores_command(game: str | None, every: bool, as_json: bool) -> None:
    """Show the high scores, of every game or only of GAME. The JSON has every score."""
    from retrodice.storage.store import Store

    names = [spec.name for spec in playable()]
    if game is not None and game not in names:
        raise click.BadParameter(f"{game!r} is not one of {', '.join(names)}.", param_hint="GAME")
    store = Store.open(warn)
    tables = {
        name: [_entry(score) for score in store.scores(name, -1 if every or as_json else _BEST)]
        for name in ((game,) if game else names)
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
        say(f"{GAMES[game].title} has no scores yet. Play with `retrodice {game}`.")
        return
    heading, unit = GAMES[game].score_heading, GAMES[game].score_unit
    rows = [
        (rank, s["name"], f"{unit}{s['points']:,}", s["date"], "coached" if s["coached"] else "")
        for rank, s in enumerate(scores, start=1)
    ]
    print_table(GAMES[game].title, ("#", "Name", heading, "Date", ""), rows, numeric=("#", heading))
