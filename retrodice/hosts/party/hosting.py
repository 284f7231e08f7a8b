"""Opening a party, keeping its time, and ending it."""

import asyncio
import contextlib
import logging
import sys
import threading
import time
from collections.abc import Callable

from aiohttp import web

from engine.events import Tell
from retrodice.hosts.interrupts import stop_requests
from retrodice.hosts.pacing import Pacer, short_collections
from retrodice.hosts.party import limits, states
from retrodice.hosts.party.addresses import Addresses
from retrodice.hosts.party.choices import Choices, party_games
from retrodice.hosts.party.link import Goodbye
from retrodice.hosts.party.listening import accept_all, listen
from retrodice.hosts.party.party import Party, PartyOptions
from retrodice.hosts.party.server import Server

_CHORES_SECONDS = 10
_THREAD_SECONDS = 0.0005
"""While a file is being read, each message to a page may wait this long for its turn."""


def host_party(
    choices: Choices,
    options: PartyOptions,
    addresses: Addresses,
    tell: Tell,
    invite: Callable[[Party], None],
) -> None:
    """Run until told to stop. `invite` is called at first, and when the way to join changes."""
    portraits = max((spec.portraits() for spec in party_games().values()), key=len)
    party = Party(choices, options, addresses, len(portraits), tell)
    sys.setswitchinterval(_THREAD_SECONDS)
    with stop_requests() as stop, contextlib.closing(party), short_collections():
        asyncio.run(_serve(party, Server(party, portraits), options.port, invite, stop))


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
    logging.getLogger("asyncio").addFilter(_is_our_fault)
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
    listener = listen(party.addresses, port)
    accepting = asyncio.create_task(accept_all(listener, accept))
    try:
        await _keep_time(party, invite, stop)
    finally:
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        party.save()
        for link in (*party.screens, *party.phones.values()):
            link.close(Goodbye.OVER)
        await asyncio.sleep(0.2)  # for the goodbyes to get out
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, OSError) and "aiohttp" not in type(error).__module__


async def _keep_time(party: Party, invite: Callable[[Party], None], stop: threading.Event) -> None:
    invitation, chores_due, sender = "", 0.0, states.StateSender(party)
    pacer = Pacer(frame_rate := party.frame_rate)
    while not (stop.is_set() or party.over):
        if time.monotonic() > chores_due:
            chores_due = time.monotonic() + _CHORES_SECONDS
            party.addresses.refresh()
            party.recordings.save_so_far()
            party.save()  # in case a full disk has room again
        if invitation != (invitation := states.join_url(party)):
            invite(party)
        party.step()
        sender.send()
        if frame_rate != party.frame_rate:
            pacer = Pacer(frame_rate := party.frame_rate)
        await asyncio.sleep(pacer.next_wait())
