"""`retrodice convert`."""

import re
from pathlib import Path

import click

from retrodice.cli.look import look_options
from retrodice.console import json_option, print_json, replace_option, say, warn
from retrodice.export.look import Look
from retrodice.files import STANDARD_OUTPUT

_PATH = click.Path(path_type=Path, readable=False)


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
@click.argument("source", metavar="IN", type=_PATH)
@click.argument("target", metavar="OUT", type=_PATH)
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
@click.option(
    "--roms", metavar="FOLDER", type=_PATH, help="A dump's or snapshot's ROMs, or 'vice'."
)
@look_options
@replace_option
@json_option
def convert_command(
    source: Path,
    target: Path,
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
      IFF picture      .png .iff
      PNG              .iff .ilbm .br or none
      8SVX sound       .wav .8svx
      WAV              .8svx .iff or none
      C64 screen dump  .png .prg
      Koala picture    .png .prg
      VICE snapshot    .txt .png
      SEQ file         .txt .png
    """
    from amiga.cycling import Cycle
    from retrodice.convert.conversions import Choices, convert

    if as_json and target == STANDARD_OUTPUT:
        raise click.UsageError("--json reports on a file written, so OUT cannot be -.")
    cycle = tuple(Cycle.between(*each) for each in cycles)
    choices = Choices(look, planes, grab, cycle, fibonacci, roms)
    result = convert(source, target, choices, member, replace)
    if as_json:
        files = {"input": str(source), "output": str(target)}
        print_json({**files, **result.facts, "notes": result.notes})
        return
    for note in result.notes:
        warn(note)
    if target != STANDARD_OUTPUT:
        say(f"Wrote {target}: {result.summary}")
