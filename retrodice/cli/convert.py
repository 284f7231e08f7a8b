"""`retrodice convert`."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.wording import counted
from retrodice.cli.look import look_options
from retrodice.console import PATH, json_option, print_json, replace_option, roms_option, say, warn
from retrodice.errors import describe
from retrodice.export.look import Look
from retrodice.files import STANDARD_OUTPUT

if TYPE_CHECKING:
    from retrodice.convert.conversions import Result


def _parse_grab(_: object, __: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(-?\d{1,4}), ?(-?\d{1,4})", text)):
        raise click.BadParameter("give X,Y in pixels, such as 8,8")
    return int(found[1]), int(found[2])


def _parse_cycles(_: object, __: object, texts: tuple[str, ...]) -> list[tuple[int, int, float]]:
    cycles = []
    for text in texts:
        found = re.fullmatch(r"(\d{1,3})-(\d{1,3}):(\d+\.?\d*)", text)
        if not found or int(found[1]) == int(found[2]) or not 0.135 <= float(found[3]) <= 120:
            raise click.BadParameter(
                "give two colours and 0.135 to 120 steps a second, such as 24-31:10"
            )
        cycles.append((int(found[1]), int(found[2]), float(found[3])))
    return cycles


@click.command("convert")
@click.argument("sources", metavar="IN...", type=PATH, nargs=-1, required=True)
@click.argument("out", metavar="OUT", type=click.Path(readable=False))
@click.option("--to", metavar="EXTENSION", help="What to make of each file, when OUT is a folder.")
@click.option("--file", "member", metavar="NAME", help="The file to take from a disk or archive.")
@click.option("--planes", type=click.IntRange(1, 8), help="The IFF picture's depth.")
@click.option("--grab", metavar="X,Y", callback=_parse_grab, help="The IFF brush's handle.")
@click.option(
    "--cycle",
    "cycles",
    metavar="FROM-TO:RATE",
    multiple=True,
    callback=_parse_cycles,
    help="Cycle the IFF picture's colours, RATE steps a second.",
)
@click.option("--fibonacci", is_flag=True, help="Compress the 8SVX sound to half its size.")
@roms_option
@look_options
@replace_option
@json_option
def convert_command(
    sources: tuple[Path, ...],
    out: str,
    to: str | None,
    member: str | None,
    planes: int | None,
    grab: tuple[int, int] | None,
    cycles: list[tuple[int, int, float]],
    fibonacci: bool,
    roms: Path | None,
    look: Look,
    replace: bool,
    as_json: bool,
) -> None:
    """Convert pictures, sounds, screen dumps, snapshots and SEQ files.

    \b
    IN is known by its content, and OUT by its extension:
      IFF picture        .png .iff .adf
      PNG                .iff .ilbm .br or none, .adf
      8SVX sound         .wav .8svx
      WAV                .8svx .iff or none
      C64 screen dump    .png .prg .seq
      Amiga screen dump  .png
      Koala picture      .png .prg
      VICE snapshot      .txt .png
      SEQ file           .txt .png

    If OUT is a folder, each IN goes into it, as --to or else as the first in its row.
    """
    from amiga.cycling import Cycle
    from retrodice.convert.batch import convert_all
    from retrodice.convert.conversions import Options, convert
    from retrodice.convert.source import open_source
    from retrodice.storage.settings import kept_look

    target = Path(out)
    if as_json and target == STANDARD_OUTPUT:
        raise click.UsageError("--json reports on a file written, so OUT cannot be -.")
    cycle = tuple(Cycle.between(*each) for each in cycles)
    options = Options(look, planes, grab, cycle, fibonacci, roms, kept_look(warn))
    is_folder = target.is_dir() or out.endswith(("/", os.sep))
    if not is_folder and len(sources) == 1 and to is None:
        result = convert(open_source(sources[0], member), target, options, replace)
        report = _report(sources[0], target, result, as_json)
        return print_json(report) if as_json else None
    if not is_folder and (target.suffix or target.exists()):
        raise click.UsageError(f"With several files or --to, OUT is a folder, and {out} is not.")
    suffix = None if to is None else f".{to.lstrip('.')}"
    outcomes = convert_all(sources, target, suffix, options, member, replace)
    reports = [_report(*outcome, as_json) for outcome in outcomes]
    if as_json:
        print_json(reports)
    if failed := sum("error" in report for report in reports):
        raise click.ClickException(f"{failed:,} of {counted(len(reports), 'file')} not converted.")
    return None


def _report(
    source: Path, target: Path | None, result: "Result | Exception", as_json: bool
) -> dict[str, Any]:
    """The facts of one conversion. Unless they are wanted as JSON, they are told at once."""
    if isinstance(result, Exception):
        for line in describe(result).split("\n"):
            warn(line)
        return {"input": str(source), "error": describe(result)}
    if not as_json:
        for note in result.notes:
            warn(note)
        if target != STANDARD_OUTPUT:
            say(f"Wrote {target}: {result.summary}")
    return {"input": str(source), "output": str(target), **result.facts, "notes": result.notes}
