"""The party's web server: its pages, its checks on every request, and its sockets."""

import asyncio
import contextlib
import functools
import io
import json
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from aiohttp import BodyPartReader, web
from PIL import Image

from engine.errors import InputError
from engine.machine import Pixels
from retrodice.errors import REPORTED, describe
from retrodice.hosts.party import limits
from retrodice.hosts.party.choices import Questions
from retrodice.hosts.party.door import TooManyGuessesError, WrongCodeError, same
from retrodice.hosts.party.link import Goodbye, Link
from retrodice.hosts.party.orders import ScreenOrders, take_from_phone
from retrodice.hosts.party.party import Party
from retrodice.hosts.party.results import workbook
from retrodice.hosts.party.roster import Member
from retrodice.hosts.web import STATIC

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_PROTOCOL = "retrodice-party-1"
_PAGES = {"phone.html": "", "host.html": "screen"}
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".woff": "font/woff",
    ".png": "image/png",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src 'self' data:; connect-src 'self' {sockets}; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _files(portraits: Sequence[Pixels]) -> dict[str, tuple[bytes, str]]:
    """All that is served, by its whole path. Nothing is ever looked up on the disk."""
    found = {
        _PAGES.get(file.name, file.name): (file.read_bytes(), _TYPES[file.suffix])
        for folder in (STATIC, Path(__file__).with_name("static"))
        for file in folder.iterdir()
        if file.suffix in _TYPES
    }
    for number, portrait in enumerate(portraits):
        Image.fromarray(portrait).save(picture := io.BytesIO(), "PNG")
        found[f"face{number}.png"] = picture.getvalue(), _TYPES[".png"]
    found["faces.json"] = json.dumps(len(portraits)).encode(), "application/json"
    return found


def _problem(status: int, text: str, **more: object) -> web.Response:
    response = web.json_response({"problem": text, **more}, status=status)
    response.force_close()  # what is left of the request is not worth reading
    return response


async def _files_in(request: web.Request) -> dict[str, bytes]:
    """Each part is named by its file's path."""
    return {
        unquote(part.name or ""): bytes(await part.read())
        async for part in await request.multipart()
        if isinstance(part, BodyPartReader)
    }


class Server:
    def __init__(self, party: Party, portraits: Sequence[Pixels]) -> None:
        self._party = party
        self._files = _files(portraits)
        self._reconnections = WeakKeyDictionary[Member, limits.Allowance]()
        self._uploading = asyncio.Lock()
        self.known: set[object] = set()
        """The connections that have shown a token."""
        self.app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        self.app.on_response_prepare.append(self._add_headers)
        self.app.add_routes(
            [
                web.post("/join", self._join),
                web.post("/questions", self._upload),
                web.get("/results", self._results),
                web.get("/socket", self._socket),
                web.get("/{name:.*}", self._file),
            ]
        )

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        addresses, origin = self._party.addresses, request.headers.get("Origin")
        arrived_at = request.get_extra_info("sockname", ("",))[0]
        if not addresses.answers_to(request.headers.get("Host", ""), arrived_at):
            raise web.HTTPForbidden(text="Unknown name. Behind a proxy, give --public-url.")
        acts = request.method not in ("GET", "HEAD") or request.path == "/socket"
        if (acts or origin) and not addresses.is_own_page(origin, request.host):
            raise web.HTTPForbidden(text="Only the party's own pages may ask this.")
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older Safari does not take 'self' to cover a WebSocket.
        addresses = self._party.addresses
        sockets = "ws" + addresses.for_phones.removeprefix("http")
        response.headers.update(
            {key: each.format(sockets=sockets) for key, each in _HEADERS.items()}
        )
        response.headers["Server"] = "retrodice"

    async def _file(self, request: web.Request) -> web.Response:
        if not (found := self._files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return web.Response(body=found[0], content_type=found[1])

    async def _join(self, request: web.Request) -> web.Response:
        party = self._party
        if (request.content_length or 0) > limits.MESSAGE_BYTES:
            return _problem(413, "That is too long.")
        try:
            match json.loads(await request.read()):
                case {"code": str(code), "name": str(name)} as asked:
                    party.door.admit(code, request.remote or "")
                    member = party.join(name, asked.get("face"))
                    return web.json_response({"token": member.token})
        except WrongCodeError as error:
            status = 429 if isinstance(error, TooManyGuessesError) else 403
            return _problem(status, str(error), askForCode=True)
        except InputError as error:
            return _problem(409, str(error))
        except (ValueError, RecursionError, ConnectionError):
            pass
        return _problem(400, "Give a code and a name.")

    def _is_hosts(self, request: web.Request) -> bool:
        return same(request.headers.get("Authorization", ""), f"Bearer {self._party.door.secret}")

    async def _results(self, request: web.Request) -> web.Response:
        if not self._is_hosts(request):
            return _problem(403, "Only the host can get the results.")
        try:
            body = await asyncio.to_thread(lambda: workbook(self._party.answers.read()))
        except OSError as error:
            return _problem(500, describe(error))
        return web.Response(body=body, content_type=_XLSX)

    async def _upload(self, request: web.Request) -> web.Response:
        party, name = self._party, request.query.get("name", "questions")
        if not self._is_hosts(request):
            return _problem(403, "Only the host can load questions.")
        is_folder = request.content_type == "multipart/form-data"
        most = limits.UPLOAD_BYTES + is_folder * limits.FOLDER_NAMES_BYTES
        if request.content_length is None or request.content_length > most:
            return _problem(413, f"{name}: past the limit of {limits.UPLOAD_BYTES >> 20} MB.")
        request = request.clone(client_max_size=most + 1)
        try:
            content = await (_files_in(request) if is_folder else request.read())
        except ValueError:
            return _problem(400, f"{name} did not arrive whole. Try again.")
        async with self._uploading:
            path, choices = None, party.choices
            try:
                path = await asyncio.to_thread(party.memory.keep_upload, name, content)
                said = {each: request.query.get(each) or None for each in ("columns", "correct")}
                questions = await asyncio.to_thread(Questions.read, choices.source_for(path) | said)
            except REPORTED as error:
                party.memory.tidy_uploads(choices.questions.disks, rejected=path)
                sample, plain = getattr(error, "sample", None), getattr(error, "plain", None)
                problem = (plain or describe(error)).replace(str(path), name)
                return _problem(422, problem, sample=sample and sample._asdict())
            choices.use(questions)
            party.in_lobby = True
            party.changed()
            party.memory.tidy_uploads(questions.disks)
        return web.json_response({"notice": f"Loaded {name}"})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """A page names its token as a second protocol, which no proxy's log records."""
        party = self._party
        token = request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip()
        is_host, member = same(token, party.door.secret), party.roster.holder_of(token)
        if member and not self._reconnections.setdefault(member, limits.reconnections()).spend():
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse(
            protocols=[_PROTOCOL], max_msg_size=limits.MESSAGE_BYTES, compress=False, timeout=1
        )
        await socket.prepare(request)
        self.known.add(request.protocol)
        try:
            if is_host:
                goodbye = await self._serve_screen(socket)
            elif member and same(token, member.token):
                goodbye = await self._serve_phone(socket, member)
            else:
                goodbye = Goodbye.UNKNOWN
        finally:
            self.known.discard(request.protocol)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(socket.close(code=goodbye), 2)
        if request.transport:
            request.transport.abort()  # a page that reads nothing would keep its buffer for ever
        return socket

    async def _serve_screen(self, socket: web.WebSocketResponse) -> Goodbye:
        party, link = self._party, Link(socket, limits.screen_messages())
        if len(party.screens) >= limits.SCREENS:
            return Goodbye.FULL
        orders, link.watching = ScreenOrders(party, link), True
        party.screens.append(link)
        party.changed()
        try:
            return await link.serve(orders.take)
        finally:
            party.screens.remove(link)
            orders.release_everything()

    async def _serve_phone(self, socket: web.WebSocketResponse, member: Member) -> Goodbye:
        party, link = self._party, Link(socket, limits.phone_messages())
        party.arrive(member, link)
        try:
            return await link.serve(functools.partial(take_from_phone, party, member, link))
        finally:
            if party.phones.get(member) is link:
                del party.phones[member]
