"""The command of each game, made from its spec."""

import os
from collections.abc import Callable
from typing import Any

import click

from retrodice.cli.look import look_options
from retrodice.console import PATH, replace_option
from retrodice.games import GameSpec, Recipe
from retrodice.games.options import Option

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same luck each time."
)
record_option = click.option(
    "--record", type=PATH, metavar="FILE", help="Write your play as a script."
)
_plain_option = click.option(
    "--plain", is_flag=True, help="Play as lines of text, for a screen reader or braille."
)
_HOST_OPTIONS: tuple[Decorator, ...] = (
    seed_option,
    click.option("--terminal", is_flag=True, help="Play in this terminal."),
    click.option("--headless", is_flag=True, help="Run with no window or sound, at full speed."),
    click.option("--script", type=PATH, metavar="FILE", help="Play the steps of a script."),
    record_option,
    click.option("--frames", type=click.IntRange(min=0), metavar="N", help="Stop after N frames."),
    click.option(
        "--screenshot", type=PATH, metavar="OUT.png", help="Save the last frame, as .png or .iff."
    ),
    click.option("--dump", type=PATH, metavar="OUT.txt", help="Save the last frame as text."),
    click.option(
        "--video", type=PATH, metavar="OUT.mp4", help="Film the run, as .mp4, .webm, .gif or .webp."
    ),
    look_options,
    click.option("--mute", is_flag=True, help="No sound."),
    replace_option,
)


def parameter(name: str, option: Option) -> Decorator:
    """A game's own option as an argument or a flag."""
    kind = PATH if option.role else click.Choice(option.choices) if option.choices else None
    if option.argument:
        count = -1 if option.many else 1
        return click.argument(name, type=kind, nargs=count, required=False, metavar=option.metavar)
    if option.bare:
        words: dict[str, Any] = {"metavar": option.metavar, "help": option.help}
        return click.option(f"--{name}", is_flag=False, flag_value=option.bare, **words)
    return click.option(
        f"--{name.replace('_', '-')}",
        type=kind,
        is_flag=option.default is False,
        multiple=option.default == (),
        default=option.default,
        show_default=bool(option.choices),
        metavar=option.metavar,
        help=option.help,
    )


def game_command(spec: GameSpec) -> click.Command:
    declared = spec.options.declared().items()
    own = {name: option for name, option in declared if option.help or option.argument}

    def run(**arguments: Any) -> None:
        # numpy would start a thread for each core, and spin them for nothing.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from retrodice.hosts.playing import HostOptions, play

        if arguments["terminal"] and arguments["headless"]:
            raise click.UsageError("Give --terminal or --headless, not both.")
        for other in ("terminal", "headless", "script") if arguments.get("plain") else ():
            if arguments[other]:
                raise click.UsageError(f"Give --plain or --{other}, not both.")
        recipe = Recipe.of(spec.name, **{name: arguments.pop(name) for name in own})
        if spec.emulator and not (arguments["script"] or any(recipe.files())):
            raise click.UsageError("Name a program to run, or a --script that names one.")
        play(recipe, HostOptions(**arguments))

    command: Callable[..., Any] = run
    by_ear = [] if spec.emulator else [_plain_option]
    for add in reversed([*(parameter(*each) for each in own.items()), *by_ear, *_HOST_OPTIONS]):
        command = add(command)
    return click.command(spec.name, help=spec.help)(command)
