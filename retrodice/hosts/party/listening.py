"""The party's port, and the connections that come to it."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable

from engine.errors import InputError
from retrodice.errors import describe
from retrodice.hosts.party import limits
from retrodice.hosts.party.addresses import Addresses

USUAL_PORT = 6464
_OPEN_FILES = 1024
_RETRY_SECONDS = 0.01


def listen(addresses: Addresses, port: int | None) -> socket.socket:
    """The last run's port comes first, since that is where its phones are looking."""
    usual = [USUAL_PORT] if port is None else []
    ports = [port] if port else [*filter(None, [addresses.port]), *usual, 0]
    family = socket.AF_INET6 if ":" in addresses.host else socket.AF_INET
    for each in ports:
        try:
            address = addresses.host, each
            listener = socket.create_server(address, family=family, backlog=limits.STRANGERS)
        except (OSError, TypeError) as error:  # the second is for a name that cannot be spelled
            problem = describe(error).partition(" (while")[0]
        else:
            addresses.port = listener.getsockname()[1]
            listener.setblocking(False)
            return listener
    raise InputError(
        f"Cannot listen on {addresses.host}, port {ports[0]}: {problem}. "
        "Give another --host or --port."
    )


async def accept_all(listener: socket.socket, serve: Callable[[], asyncio.Protocol]) -> None:
    """On Windows, asyncio's own server stops for good when one client resets as it is accepted."""
    _allow_a_full_room()
    loop = asyncio.get_running_loop()
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(serve, connection)
        except OSError:
            await asyncio.sleep(_RETRY_SECONDS)


def _allow_a_full_room() -> None:
    """macOS gives a program 256 open files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < now < _OPEN_FILES:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, most))
