"""`retrodice review`: what each decision of a saved game cost, and how much was luck."""

from pathlib import Path

import click

from retrodice.console import json_option, print_json, warn
from retrodice.errors import InputError

_OUTPUT = click.Path(path_type=Path)


@click.command("review")
@click.argument("saved_game", required=False)
@click.option("--chart", "--png", type=_OUTPUT, metavar="OUT.png", help="Also draw it as a chart.")
@click.option("--mistakes", is_flag=True, help="Leave the best moves out of the table.")
@click.option("--list", "listing", is_flag=True, help="List the saved games and their ids.")
@click.option("--export", type=_OUTPUT, metavar="OUT.json", help="Write the saved game as a file.")
@json_option
def review_command(
    saved_game: str | None,
    chart: Path | None,
    mistakes: bool,
    listing: bool,
    export: Path | None,
    as_json: bool,
) -> None:
    """Go through a saved game, decision by decision.

    SAVED_GAME is a file, or an id from --list or the start of one. Without it, the last game
    played is reviewed.
    """
    from retrodice.files import write_file
    from retrodice.review.dicey import review_dicey
    from retrodice.review.highrollers import review_highrollers
    from retrodice.review.report import print_review
    from retrodice.review.saved import as_text, find_session
    from rules import dicey

    if listing:
        if saved_game or chart or export or mistakes:
            raise click.UsageError("--list goes alone, or with --json.")
        _list_saved_games(as_json)
        return
    _check_outputs(saved_game, chart, export)
    session = find_session(saved_game)
    if export:
        write_file(export, as_text(session))
        warn(f"Wrote {export}")
        if not (chart or mistakes or as_json):
            return
    review = (
        review_dicey(session) if isinstance(session, dicey.Session) else review_highrollers(session)
    )
    if chart:
        from retrodice.review.chart import chart_png

        write_file(chart, chart_png(review))
        warn(f"Wrote {chart}")
    if as_json:
        print_json(review.as_json())
    else:
        print_review(review, mistakes)


def _list_saved_games(as_json: bool) -> None:
    from retrodice.review.report import print_list, summary
    from retrodice.storage.store import Store

    lines = [summary(when, record or {}) for _, when, record in Store.open(warn).saved_games()]
    if as_json:
        print_json({"saved_games": lines})
    else:
        print_list(lines)


def _check_outputs(source: str | None, chart: Path | None, export: Path | None) -> None:
    if chart and chart.suffix.lower() != ".png":
        raise InputError(f"{chart}: a chart is a PNG picture, so give it a name that ends in .png")
    if chart and chart.resolve() in [Path(each).resolve() for each in (source, export) if each]:
        raise InputError(f"{chart}: the chart would replace the saved game. Give it another name")
