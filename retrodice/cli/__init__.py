"""The `retrodice` command. Each subcommand's module is imported only when it is needed."""

import atexit
import gc
import importlib
import io
import sys
from typing import Any

import click

from retrodice.cli.wildcards import expand_paths_of
from retrodice.errors import REPORTED, describe, printable

_COMMANDS = {
    "party": "party",
    "site": "site",
    "disk": "disks",
    "quest": "quest",
    "convert": "convert",
    "diff": "diff",
    "arts": "arts",
    "odds": "odds",
    "review": "review",
    "scores": "scores",
    "stats": "stats",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from retrodice.games import GAMES

        return [*GAMES, *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from retrodice.cli.play import game_command
        from retrodice.games import GAMES

        if cmd_name in GAMES:
            return expand_paths_of(game_command(GAMES[cmd_name]))
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        return expand_paths_of(getattr(module, f"{cmd_name}_command"))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["windows_expand_args"] = False
        thresholds = gc.get_threshold()
        gc.set_threshold(250_000)  # loading makes many objects and no garbage
        atexit.register(gc.freeze)  # nor need they be searched for any at the end
        try:
            return super().main(*args, **kwargs)
        finally:
            gc.set_threshold(*thresholds)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            import difflib

            for close in difflib.get_close_matches(args[0].lower(), names, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
            raise
        except click.UsageError as error:
            message = error.format_message().replace("\n\t", " ")  # as click lists choices
            raise click.UsageError(printable(message), error.ctx) from error
        except REPORTED as error:
            raise click.ClickException(describe(error)) from error


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="retrodice")
@click.pass_context
def main(ctx: click.Context) -> None:
    """High Rollers (Commodore 64, 1987) and Dicey! (Amiga, 1990).

    With no command, choose a game or a party from a menu.
    """
    if ctx.invoked_subcommand is None:
        _choose_and_play(ctx)


def _choose_and_play(ctx: click.Context) -> None:
    from retrodice.games import GameSpec, Recipe
    from retrodice.hosts.chooser import choose
    from retrodice.hosts.playing import HostOptions, play

    while isinstance(chosen := choose(), GameSpec):
        if not play(Recipe.of(chosen.name), HostOptions()):
            return
    if chosen:
        from retrodice.cli.party import party_command

        ctx.invoke(party_command)
