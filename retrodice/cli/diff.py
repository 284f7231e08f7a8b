"""`retrodice diff`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError
from engine.wording import counted
from retrodice.console import PATH, json_option, print_json, replace_option, roms_option, say
from retrodice.files import PNG, check_output

if TYPE_CHECKING:
    from retrodice.diff.pairs import Pair

_MOST_PICTURES = 25


@click.command("diff")
@click.argument("expected", type=PATH)
@click.argument("actual", type=PATH)
@click.option("--picture", metavar="OUT.png", type=PATH, help="Draw both, and their difference.")
@click.option("--text-only", is_flag=True, help="Compare the characters alone.")
@roms_option
@replace_option
@json_option
def diff_command(
    expected: Path,
    actual: Path,
    picture: Path | None,
    text_only: bool,
    roms: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Compare two screens, or two folders of them.

    Each is a screen dump, a VICE snapshot, or a PNG in any palette and at any whole scale. The
    status is 0 if they are the same, and 1 if not.
    """
    from retrodice.diff.pairs import compare_paths

    if picture:
        _check_picture(picture, replace, expected, actual)
    pairs = list(compare_paths(expected, actual, text_only, roms))
    differing = [pair for pair in pairs if pair.found.lines]
    in_folders = expected.is_dir() or actual.is_dir()
    if as_json and in_folders:
        print_json({"same": not differing, "screens": list(map(_facts, pairs))})
    elif as_json:
        print_json(_facts(pairs[0]))
    else:
        for pair in pairs:
            _tell(pair)
        if in_folders:
            say(f"{len(differing):,} of {counted(len(pairs), 'screen')} not the same")
    if picture:
        _draw(picture, differing or pairs, replace)
    if differing:
        raise click.exceptions.Exit(1)


def _check_picture(picture: Path, replace: bool, *inputs: Path) -> None:
    check_output(picture, PNG, replace)
    if picture.suffix.lower() != ".png":
        raise InputError(f"{picture}: does not end in .png. Give --picture another name.")
    for each in inputs:
        is_beside = each.name and picture.resolve() == each.resolve().with_suffix(".png")
        if picture.resolve().is_relative_to(each.resolve()) or (is_beside and picture.exists()):
            raise InputError(f"{picture}: is among what is compared. Give --picture another name.")


def _tell(pair: Pair) -> None:
    if pair.expected and pair.actual:
        say(f"{pair.expected} and {pair.actual} {'differ' if pair.found.lines else 'are the same'}")
    for line in (*(f"assumed: {each}" for each in pair.assumed), *pair.found.lines):
        say(f"  {line}" if pair.expected and pair.actual else line)


def _facts(pair: Pair) -> dict[str, Any]:
    return {
        "expected": pair.expected and str(pair.expected),
        "actual": pair.actual and str(pair.actual),
        "same": not pair.found.lines,
        "assumed": pair.assumed,
        "differences": pair.found.lines,
        "cells": [cell._asdict() for cell in pair.found.cells],
        "pixels": pair.found.pixel_count,
    }


def _draw(path: Path, pairs: list[Pair], replace: bool) -> None:
    """A row for each pair: expected, actual and their difference."""
    import numpy as np

    from retrodice.export.picture import save_png

    rows = [np.hstack(each) for pair in pairs[:_MOST_PICTURES] if (each := pair.found.pictures())]
    if not rows:
        raise InputError(f"{path}: is not written, as there are no two pictures to draw.")
    width = max(row.shape[1] for row in rows)
    padded = [np.pad(row, ((0, 0), (0, width - row.shape[1]), (0, 0))) for row in rows]
    save_png(path, np.vstack(padded), replace=replace)
