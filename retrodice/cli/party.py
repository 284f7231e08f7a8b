"""`retrodice party`."""

from __future__ import annotations

import io
import json
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError
from retrodice.cli.play import parameter, record_option, seed_option
from retrodice.console import replace_option, say, warn
from retrodice.files import RECORDING, check_output
from retrodice.games import playable

if TYPE_CHECKING:
    from retrodice.hosts.party.party import Party


def _games_own_options(command: Callable[..., Any]) -> Callable[..., Any]:
    declared = (each for spec in playable() for each in spec.options.declared().items())
    for name, option in reversed(dict(declared).items()):
        if option.help and name != "demo":
            command = parameter(name, option)(command)
    return command


@click.command("party")
@click.argument("words", type=click.Path(readable=False), nargs=-1, metavar="[GAME] [DISK]...")
@click.option("--host", default="0.0.0.0", metavar="ADDRESS", help="Listen on this address only.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port; 0 for any free one.",
)
@click.option("--public-url", metavar="URL", help="Your proxy's address, for the QR code.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--json", "as_json", is_flag=True, help="Print the pages' addresses as JSON.")
@seed_option
@record_option
@replace_option
@_games_own_options
def party_command(
    words: tuple[str, ...],
    host: str,
    port: int | None,
    public_url: str | None,
    no_browser: bool,
    as_json: bool,
    seed: int | None,
    record: Path | None,
    replace: bool,
    **options: Any,
) -> None:
    """Play on a big screen, with everyone's phone as their buzzer.

    Guests on the same Wi-Fi scan the QR code, and install nothing. GAME and the question disks
    can also be picked in the browser. Ctrl-C ends the party.
    """
    from retrodice.hosts.party.addresses import Addresses, checked_public_url
    from retrodice.hosts.party.choices import Choices, party_games
    from retrodice.hosts.party.hosting import host_party
    from retrodice.hosts.party.party import PartyOptions

    game = words[0] if words and words[0] in party_games() else None
    disks = tuple(map(Path, words[bool(game) :]))
    if not game and disks and not disks[0].suffix and not disks[0].exists():
        raise InputError(f"{words[0]}: is no file, and no game: {', '.join(party_games())}.")
    if record:
        check_output(record, RECORDING, replace)
    addresses = Addresses(host, public_url and checked_public_url(public_url))
    choices = Choices(game, options | {"disks": disks}, warn)
    invited = False

    def invite(party: Party) -> None:
        nonlocal invited
        screen = f"{addresses.for_this_computer}screen#{party.door.secret}"
        _print_invitation(party, screen, as_json, invited)
        if not (invited or no_browser):
            threading.Thread(target=webbrowser.open, args=(screen,), daemon=True).start()
        invited = True

    host_party(choices, PartyOptions(seed, record, replace, port), addresses, warn, invite)


def _print_invitation(party: Party, screen: str, as_json: bool, again: bool) -> None:
    import segno

    from retrodice.hosts.party import states

    if as_json:
        if not again:
            click.echo(json.dumps({"screen": screen, "join": states.join_url(party)}))
        return
    segno.make_qr(states.join_url(party), error="l").terminal(qr := io.StringIO(), 2, compact=True)
    click.echo(qr.getvalue())
    say(f"Guests: scan this, or open {states.short_address(party)} and type {party.door.code}")
    for line in states.advice(party):
        say(line)
    if not again:
        say(f"The big screen, for the host alone: {screen}")
        say("Ctrl-C ends the party.")
