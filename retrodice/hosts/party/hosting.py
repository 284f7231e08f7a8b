"""Opening a party, keeping its time, and ending it."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable

from aiohttp import web

from engine.errors import InputError
from engine.events import Tell
from retrodice.errors import describe
from retrodice.hosts.interrupts import stop_requests
from retrodice.hosts.pacing import Pacer, short_collections
from retrodice.hosts.party import limits, states
from retrodice.hosts.party.addresses import Addresses
from retrodice.hosts.party.choices import Choices, party_games
from retrodice.hosts.party.link import Goodbye
from retrodice.hosts.party.party import Party, PartyOptions
from retrodice.hosts.party.server import Server

USUAL_PORT = 6464
_CHORES_SECONDS = 10


def host_party(
    choices: Choices,
    options: PartyOptions,
    addresses: Addresses,
    port: int | None,
    tell: Tell,
    invite: Callable[[Party], None],
) -> None:
    """Run until told to stop. `invite` is called at first, and when the way to join changes."""
    portraits = max((spec.portraits() for spec in party_games().values()), key=len)
    party = Party(choices, options, addresses, len(portraits), tell)
    with stop_requests() as stop, contextlib.closing(party.memory), short_collections():
        try:
            asyncio.run(_serve(party, Server(party, portraits), port, invite, stop))
        finally:
            party.close_game()


async def _serve(
    party: Party,
    server: Server,
    port: int | None,
    invite: Callable[[Party], None],
    stop: threading.Event,
) -> None:
    # A stranger's malformed request is no news for the host's terminal; a fault of ours is.
    log = logging.getLogger(__name__)
    log.addFilter(_is_our_fault)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    runner = web.AppRunner(
        server.app, access_log=None, logger=log, shutdown_timeout=0.5, auto_decompress=False
    )
    await runner.setup()
    connections = runner.server
    assert connections

    def accept() -> asyncio.Protocol:
        strangers = [
            each for each in connections.connections if each not in server.known and each.transport
        ]
        for oldest in strangers[: max(len(strangers) + 1 - limits.STRANGERS, 0)]:
            assert oldest.transport
            oldest.transport.abort()
        return connections()

    party.addresses.refresh()
    listener = await _listen(accept, party.addresses, port)
    try:
        party.save()
        await _keep_time(party, invite, stop)
    finally:
        listener.close()
        for link in (*party.screens, *party.phones.values()):
            link.close(Goodbye.OVER)
        await asyncio.sleep(0.2)  # for the goodbyes to get out
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, ConnectionError) and "aiohttp" not in type(error).__module__


async def _listen(
    accept: Callable[[], asyncio.Protocol], addresses: Addresses, port: int | None
) -> asyncio.Server:
    """The last run's port comes first, since that is where its phones are looking."""
    usual = [USUAL_PORT] if port is None else []
    ports = [port] if port else [*filter(None, [addresses.port]), *usual, 0]
    for each in ports:
        try:
            listener = await asyncio.get_running_loop().create_server(accept, addresses.host, each)
        except (OSError, UnicodeError) as error:
            problem = describe(error)
        else:
            addresses.port = listener.sockets[0].getsockname()[1]
            return listener
    raise InputError(
        f"Cannot listen on {addresses.host}, port {ports[0]}: {problem}. "
        "Give another --host or --port."
    )


async def _keep_time(party: Party, invite: Callable[[Party], None], stop: threading.Event) -> None:
    invitation, told, chores_due = "", None, 0.0
    pacer = Pacer(frame_rate := party.frame_rate)
    while not (stop.is_set() or party.over):
        if time.monotonic() > chores_due:
            chores_due = time.monotonic() + _CHORES_SECONDS
            party.addresses.refresh()
            party.save_recording()
        if invitation != (invitation := states.join_url(party)):
            invite(party)
        party.step()
        held_up, game = states.hold_up(party), party.on_show
        for screen in party.screens:
            screen.show_state(states.for_screen(party, held_up))
        # In play, a phone's state follows from these, and most frames change none of them.
        causes = game and (game.panel, held_up, party.roster.guests(), [*party.phones.values()])
        if not causes or causes != told:
            for member, link in party.phones.items():
                link.show_state(states.for_phone(party, member, held_up))
        told = causes
        if frame_rate != party.frame_rate:
            pacer = Pacer(frame_rate := party.frame_rate)
        await asyncio.sleep(pacer.next_wait())
