"""What every command prints with. Users' text is never markup or a control code."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import click

from retrodice.errors import printable

_MOST_ROWS_FITTED = 300
"""Fitting a row to the terminal's width takes about a millisecond."""

# A missing or unreadable file is bad input and not wrong usage, so click is not to check it.
PATH = click.Path(path_type=Path, readable=False)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
replace_option = click.option("--replace", is_flag=True, help="Let an output write over any file.")
roms_option = click.option(
    "--roms", metavar="FOLDER", type=PATH, help="A dump's or snapshot's ROMs, or 'vice'."
)


def say(line: str = "") -> None:
    click.echo(printable(line))


def warn(line: str) -> None:
    click.echo(printable(line), err=True)


def print_json(result: object) -> None:
    import json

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
    rows = list(rows)
    if len(rows) > _MOST_ROWS_FITTED:
        _print_unfitted([columns, *rows], [column in numeric for column in columns])
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        justify = "right" if column in numeric else "left"
        table.add_column(Text(printable(column)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(table)


def _print_unfitted(rows: Sequence[Sequence[object]], right: Sequence[bool]) -> None:
    from rich.cells import cell_len

    columns = []
    for cells, to_right in zip(zip(*rows, strict=True), right, strict=True):
        texts = [printable(str(cell)) for cell in cells]
        lengths = [len(text) if text.isascii() else cell_len(text) for text in texts]
        width = max(lengths)
        padded = ((text, " " * (width - size)) for text, size in zip(texts, lengths, strict=True))
        columns.append([pad + text if to_right else text + pad for text, pad in padded])
    click.echo("\n".join("   ".join(row).rstrip() for row in zip(*columns, strict=True)))
