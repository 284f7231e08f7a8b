"""One page's WebSocket. Sending never waits, so a slow page holds up nobody but itself."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any

from aiohttp import WSMsgType, web

from engine.errors import InputError
from retrodice.hosts.party import limits
from retrodice.hosts.party.buzzer import Clock
from retrodice.hosts.web.feed import Feed, Message

_PING_SECONDS = 0.5
_QUICK_PINGS, _QUICK_PING_SECONDS = 8, 0.05  # so that a phone just back can buzz fairly
_BEHIND_SECONDS = 1.0
_BEHIND_MESSAGES = 200


class Goodbye(IntEnum):
    """Close codes, which static/link.js knows too."""

    UNKNOWN = 4001
    ELSEWHERE = 4002
    FULL = 4003
    OVER = 4004
    MISBEHAVED = 1008
    SILENT = 1001


def page_time(message: dict[str, Any]) -> float:
    """A message's time, which a page gives in milliseconds."""
    given = message.get("time")
    if type(given) not in (int, float) or not 0 <= message["time"] < 1e13:
        raise InputError("The page sent a time that is none.")
    return float(message["time"]) / 1000


class Link:
    def __init__(self, socket: web.WebSocketResponse, allowance: limits.Allowance) -> None:
        self.clock = Clock()
        self.watching = False
        """Whether it is sent the picture and sound."""
        self._socket = socket
        self._allowance = allowance
        self._outbox: deque[Message] = deque()
        self._state: dict[str, Any] | None = None
        self._state_is_sent = True
        self._has_picture = False
        self._unanswered: dict[str, float] = {}
        self._asked: float | None = None  # the first ping since anything was heard
        self._wake = asyncio.Event()
        self._goodbye: asyncio.Future[Goodbye] = asyncio.get_running_loop().create_future()

    @property
    def asleep(self) -> bool:
        return self._asked is not None and time.perf_counter() - self._asked > limits.AWAY_SECONDS

    def show_state(self, state: dict[str, Any]) -> None:
        """Only the latest is ever sent."""
        if state != self._state:
            self._state, self._state_is_sent = state, False
            self._wake.set()

    def show_feed(self, feed: Feed, news: Sequence[Message]) -> None:
        """A page that falls behind is sent nothing, and the whole picture once it catches up."""
        if not self.watching or len(self._outbox) > _BEHIND_MESSAGES or self._is_behind():
            self._has_picture = False
        elif news or not self._has_picture:
            self._outbox += news if self._has_picture else feed.whole()
            self._has_picture = True
            self._wake.set()

    def send(self, kind: str, **fields: object) -> None:
        if len(self._outbox) <= 2 * _BEHIND_MESSAGES:
            self._outbox.append(json.dumps({"type": kind, **fields}))
            self._wake.set()

    def close(self, reason: Goodbye) -> None:
        if not self._goodbye.done():
            self._goodbye.set_result(reason)

    async def serve(self, take: Callable[[dict[str, Any]], None]) -> Goodbye:
        """Pass the page's messages to `take`, until there is a reason to part."""
        jobs = [asyncio.create_task(job) for job in (self._read(take), self._write(), self._ping())]
        try:
            ends: list[asyncio.Future[Any]] = [self._goodbye, *jobs]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in jobs:
                job.cancel()
        for job in jobs:
            with contextlib.suppress(asyncio.CancelledError, ConnectionError):
                await job
        return self._goodbye.result() if self._goodbye.done() else Goodbye.SILENT

    def _silence(self) -> float:
        now = time.perf_counter()
        return now - next(iter(self._unanswered.values()), now)

    def _is_behind(self) -> bool:
        return self._silence() > _BEHIND_SECONDS

    async def _read(self, take: Callable[[dict[str, Any]], None]) -> None:
        async for received in self._socket:
            self._asked = None
            try:
                if received.type is not WSMsgType.TEXT or not self._allowance.spend():
                    raise InputError("The page sent too much.")
                match json.loads(received.data):
                    case {"type": "pong", "id": str(number)} as message:
                        self._hear_pong(number, page_time(message))
                    case {"type": str()} as message:
                        take(message)
                    case _:
                        raise InputError("The page sent something that is no message.")
            except (InputError, json.JSONDecodeError, RecursionError):
                self.close(Goodbye.MISBEHAVED)
                return

    def _hear_pong(self, number: str, time_there: float) -> None:
        if (sent := self._unanswered.get(number)) is not None:
            self.clock.note(sent, time_there, time.perf_counter())
            self._unanswered = {key: at for key, at in self._unanswered.items() if at > sent}

    async def _write(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._outbox or not self._state_is_sent:
                if not self._outbox:
                    self._outbox.append(json.dumps({"type": "party", **(self._state or {})}))
                    self._state_is_sent = True
                if isinstance(message := self._outbox.popleft(), str):
                    await self._socket.send_str(message)
                else:
                    await self._socket.send_bytes(message)

    async def _ping(self) -> None:
        count = 0
        while self._silence() < limits.SILENT_SECONDS:
            number = secrets.token_hex(4)  # or a page could answer before it is asked
            self._unanswered[number] = time.perf_counter()
            self._asked = self._asked or self._unanswered[number]
            self.send("ping", id=number)
            count += 1
            await asyncio.sleep(_QUICK_PING_SECONDS if count < _QUICK_PINGS else _PING_SECONDS)
