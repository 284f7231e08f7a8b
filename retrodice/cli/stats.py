"""`retrodice stats`."""

from collections.abc import Sequence
from typing import Any

import click

from retrodice.console import json_option, print_json, print_table, say, warn
from retrodice.games import GameSpec, playable

_WORTH_TELLING = 50


@click.command("stats")
@json_option
def stats_command(as_json: bool) -> None:
    """Show each name's record: wins, answers, averages and mistakes."""
    from retrodice.career.summaries import summaries
    from retrodice.career.totals import by_name, judging, total
    from retrodice.storage.store import Store

    def load_table(name: str) -> Any:
        from retrodice.storage import tables  # slow to import, and seldom needed

        return tables.load_table(name)

    store, records = Store.open(warn), {}
    specs = [spec for spec in playable() if spec.review]
    games = summaries(store, warn)
    if unread := sum("problem" in each.facts for each in games):
        warn(f"Saved games left out: {unread:,}. `retrodice review --list` says why.")
    for spec in specs:
        people = by_name(each for each in games if each.facts.get("game") == spec.name)
        judged = (each for played in people for each in judging(store, played, load_table))
        for count, _ in enumerate(judged):
            if count == _WORTH_TELLING:
                warn(f"Finding the mistakes in {spec.title} games (needed once) ...")
        records[spec.name] = [total(played) for played in people]
    if as_json:
        print_json(records)
        return
    for index, spec in enumerate(specs):
        if index:
            say()
        _print_records(spec, records[spec.name])


def _print_records(spec: GameSpec, records: Sequence[dict[str, Any]]) -> None:
    if not records:
        say(f"{spec.title} has no record yet. Play with `retrodice {spec.name}`.")
        return
    rows = [_row(spec, each) for each in records]
    print_table(spec.title, list(rows[0]), [list(row.values()) for row in rows], list(rows[0])[1:])
    topics = [
        (each["name"], topic["topic"] or "(not kept)", _right(topic))
        for each in records
        for topic in each["topics"]
    ]
    trends = [(each["name"], _trend(each["mistakes"])) for each in records if each["mistakes"]]
    for columns, lines in (
        (("Name", "File or category", "Right"), topics),
        (("Name", f"{spec.mistakes_cost} lost to mistakes lately, oldest first"), trends),
    ):
        if lines:
            say()
            print_table(None, columns, lines, {"Right"})


def _row(spec: GameSpec, record: dict[str, Any]) -> dict[str, str]:
    row = {"Name": record["name"]}
    row |= {name.title(): f"{record[name]:,}" for name in ("finished", "won", "lost")}
    for name in ("average", "best"):
        score = record[name]
        row[name.title()] = "-" if score is None else f"{spec.score_unit}{score:,.0f}"
    if spec.asks_questions:
        seconds = record["buzz_seconds"]
        row |= {"Right": _right(record), "Buzz": "-" if seconds is None else f"{seconds:.1f} s"}
    return row


def _right(counts: dict[str, Any]) -> str:
    return f"{counts['right']:,} of {counts['answered']:,}"


def _trend(mistakes: Sequence[dict[str, Any]]) -> str:
    return " ".join(f"{each['cost']:.{2 if each['cost'] < 10 else 0}f}" for each in mistakes)
