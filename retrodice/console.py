"""What every command prints with. Users' text is never markup or a control code."""

import json
from collections.abc import Collection, Iterable, Sequence

import click

from retrodice.errors import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
replace_option = click.option("--replace", is_flag=True, help="Let an output write over any file.")


def say(line: str = "") -> None:
    click.echo(printable(line))


def warn(line: str) -> None:
    click.echo(printable(line), err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2))


def print_table(
    title: str | None,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    numeric: Collection[str] = (),
) -> None:
    """Print a table whose `numeric` columns are aligned right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if title:
        say(title)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        justify = "right" if column in numeric else "left"
        table.add_column(Text(printable(column)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(table)
