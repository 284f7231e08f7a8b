"""`retrodice highrollers`, `dicey` and `run`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from retrodice.cli.look import look_options
from retrodice.games.recipe import Recipe

_Command = TypeVar("_Command", bound=Callable[..., None])

# The checks are ours, so that a missing file is bad input (1) and not wrong usage (2).
_PATH = click.Path(path_type=Path, readable=False)

_HOST_OPTIONS = (
    click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice."),
    click.option("--terminal", is_flag=True, help="Play in this terminal."),
    click.option("--headless", is_flag=True, help="Run with no window or sound, at full speed."),
    click.option("--script", type=_PATH, metavar="FILE", help="Play the steps of a script."),
    click.option("--record", type=_PATH, metavar="FILE", help="Write your play as a script."),
    click.option("--frames", type=click.IntRange(min=0), metavar="N", help="Stop after N frames."),
    click.option("--screenshot", type=_PATH, metavar="OUT.png", help="Save the last frame."),
    click.option("--dump", type=_PATH, metavar="OUT.txt", help="Save the last frame as text."),
    click.option("--video", type=_PATH, metavar="OUT.gif", help="Film it, as .gif or .webp."),
    look_options,
    click.option("--mute", is_flag=True, help="No sound."),
)
_demo_option = click.option("--demo", is_flag=True, help="Watch the computer play every seat.")
_coach_option = click.option("--coach", is_flag=True, help="Show the best move and its odds.")


def _host_options(command: _Command) -> _Command:
    for option in reversed(_HOST_OPTIONS):
        command = option(command)
    return command


def _play(game: str, arguments: dict[str, Any]) -> None:
    from retrodice.runtime.playing import Options, play

    if arguments["terminal"] and arguments["headless"]:
        raise click.UsageError("Give --terminal or --headless, not both.")
    options = Options(
        **{name: arguments.pop(name) for name in Options.__match_args__ if name in arguments}
    )
    play(Recipe(game, **arguments), options)


@click.command("highrollers")
@click.argument("disks", nargs=-1, type=_PATH, metavar="[DISK_OR_FILE]...")
@click.option("--lenient", is_flag=True, help="Play records past the manual's limits too.")
@click.option("--encoding", metavar="NAME", help="Read questions as petscii, ascii, utf-8, ...")
@click.option("--roms", type=_PATH, metavar="FOLDER", help="Use the character ROM in FOLDER.")
@_demo_option
@_coach_option
@_host_options
def highrollers_command(**arguments: Any) -> None:
    """Play High Rollers, the C64's buzzer quiz with dice.

    Questions come from the disk images or files named, or else from the built-in disk.
    F1 lists the keys.
    """
    _play("highrollers", arguments)


@click.command("dicey")
@click.option("--arts", type=_PATH, metavar="FOLDER_ADF_OR_LHA", help="Other pictures and sounds.")
@click.option(
    "--joker",
    type=click.Choice(["free", "forced"]),
    default="free",
    show_default=True,
    help="Whether a second Dicey must go in its upper box.",
)
@_demo_option
@_coach_option
@_host_options
def dicey_command(**arguments: Any) -> None:
    """Play Dicey!, the Amiga's game of five dice.

    F1 lists the keys.
    """
    _play("dicey", arguments)


@click.command("run")
@click.argument("program", type=_PATH, metavar="DISK_OR_PRG")
@click.argument("name", required=False)
@click.option("--roms", type=_PATH, metavar="FOLDER", help="Your kernal, basic and chargen ROMs.")
@click.option("--ntsc", is_flag=True, help="Be an American C64.")
@click.option("--write", is_flag=True, help="Let the program change the disk image.")
@_host_options
def run_command(**arguments: Any) -> None:
    """Run a 6502 program on an emulated C64.

    NAME picks a file on the disk; without it the first program runs. F9 lists the keys.
    """
    _play("run", arguments)


def choose_and_play() -> None:
    from retrodice.hosts.chooser import choose
    from retrodice.runtime.playing import Options, play

    if game := choose():
        play(Recipe(game), Options())
