"""`retrodice review`: what each decision of a saved game cost, and how much was luck."""

import os
from pathlib import Path

import click

from engine.errors import InputError
from retrodice.console import json_option, print_json, replace_option, warn
from retrodice.files import PNG, STANDARD_OUTPUT, TEXT, check_output, write_output

_OUTPUT = click.Path(path_type=Path)


@click.command("review")
@click.argument("saved_game", required=False, type=click.Path(readable=False))
@click.option(
    "--number", type=click.IntRange(min=1), metavar="N", help="The game in row N of --list."
)
@click.option("--chart", type=_OUTPUT, metavar="OUT.png", help="Also draw it as a chart.")
@click.option("--mistakes", is_flag=True, help="Leave the best moves out of the table.")
@click.option("--list", "listing", is_flag=True, help="List the saved games, latest first.")
@click.option("--export", type=_OUTPUT, metavar="OUT.json", help="Write the saved game as a file.")
@replace_option
@json_option
def review_command(
    saved_game: str | None,
    number: int | None,
    chart: Path | None,
    mistakes: bool,
    listing: bool,
    export: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Go through a saved game, decision by decision.

    SAVED_GAME is a file, or an id from --list or the start of one. Without it, the last game
    that has moves is reviewed.
    """
    from retrodice.career.summaries import summaries
    from retrodice.review import report, saved
    from retrodice.storage.store import Store

    if listing and (saved_game or number or chart or export or mistakes):
        raise click.UsageError("--list goes alone, or with --json.")
    if saved_game and number:
        raise click.UsageError("Give SAVED_GAME or --number, not both.")
    if export == STANDARD_OUTPUT and (chart or mistakes or as_json):
        raise click.UsageError("--export - prints the saved game, so it goes without a review.")
    store = Store.open(warn)
    if listing:
        lines = [report.listed(*row) for row in enumerate(summaries(store, warn), 1)]
        if as_json:
            print_json({"saved_games": lines})
        else:
            report.print_list(lines)
        return
    _check_outputs(saved_game, chart, export, replace)
    if number:
        record, review = saved.find_numbered(store, number)
    elif saved_game is None:
        record, review = saved.find_last(store)
    else:
        record, review = saved.find_named(store, saved_game)
    if export:
        write_output(export, saved.as_text(record), TEXT, replace)
        if export != STANDARD_OUTPUT:
            warn(f"Wrote {export}")
        if not (chart or mistakes or as_json):
            return
    if chart:
        from retrodice.review.chart import chart_png

        write_output(chart, chart_png(review), PNG, replace)
        warn(f"Wrote {chart}")
    if as_json:
        print_json(review.as_json())
    else:
        report.print_review(review, mistakes)


def _check_outputs(
    source: str | None, chart: Path | None, export: Path | None, replace: bool
) -> None:
    if export:
        check_output(export, TEXT, replace)
    if not chart:
        return
    if chart.suffix.lower() != ".png":
        raise InputError(f"{chart}: a chart is a PNG picture, so give it a name that ends in .png")
    if os.path.realpath(chart) in [os.path.realpath(each) for each in (source, export) if each]:
        raise InputError(f"{chart}: the chart would replace the saved game. Give it another name")
    check_output(chart, PNG, replace)
