"""A real `retrodice party` on loopback, and pages for it that need no browser."""

import asyncio
import contextlib
import functools
import itertools
import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import aiohttp

from tests.support import ROOT, sheets_in

PATIENCE = 60
HASTE = 25
HURRIED = "from tests.retrodice.hosts.party.hurried import main; main({speed})"


@dataclass
class Running:
    process: subprocess.Popen
    screen: str
    join: str

    @property
    def url(self):
        return self.screen.partition("/screen")[0]

    @property
    def secret(self):
        return self.screen.partition("#")[2]

    @property
    def invitation(self):
        return self.join.partition("#")[2]

    def end(self):
        """What it printed on standard error."""

        async def ask():
            async with room(self) as here:
                await (screen := await here.screen()).send("end")
                await screen.closed()

        with ThreadPoolExecutor() as thread:  # Playwright may hold this one's event loop
            thread.submit(asyncio.run, ask()).result()
        return self.process.communicate(timeout=PATIENCE)[1]


@contextlib.contextmanager
def party(*arguments, port=0, speed=1, start=None):
    start = start or ["-m", "retrodice"] if speed == 1 else ["-c", HURRIED.format(speed=speed)]
    command = [sys.executable, *start, "party", *map(str, arguments)]
    command += ["--host", "127.0.0.1", "--port", str(port), "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield Running(process, **json.loads(line))
        finally:
            process.kill()
            if not process.stderr.closed:
                assert "Traceback" not in (said := process.stderr.read()), said


def sheets_of(content):
    """A workbook's rows, each as a dictionary by its headings."""
    return {
        name: [dict(zip(headings, row, strict=True)) for row in rows]
        for name, (headings, *rows) in sheets_in(content).items()
    }


def offered(panel, kind=None, label=None):
    return [
        each
        for each in panel["prompts"]
        if each["enabled"] and kind in (None, each["kind"]) and label in (None, each["label"])
    ]


def simple_moves(panel):
    """The taps with which someone who knows nothing would go on."""
    prompts = functools.partial(offered, panel)
    if total := re.search(r"Sum so far: 0 of (\d+)", " ".join(panel.get("notes", ()))):
        numbers = prompts("number")
        ways = (way for size in range(1, 5) for way in itertools.combinations(numbers, size))
        return next(way for way in ways if sum(int(n["label"]) for n in way) == int(total[1]))
    offers = [prompts(label=each) for each in ("Take", "DONE", "Bonus round")]
    offers += [prompts("box"), prompts("answer"), prompts(label="Roll")]
    offers += [prompts("buzzer") * panel["racing"], prompts(label="Next match")]
    return next(filter(None, offers), [])[:1]


class Page:
    """Speaks as static/link.js does. Its clock is far from the server's."""

    def __init__(self, socket, clock_ahead=5000.0):
        self.socket = socket
        self.state = {}
        self.text = ""
        self.received = []
        self.stall = 0.0
        """Seconds for which it sits on each ping."""
        self.pings = 0
        self._clock_ahead = clock_ahead
        self._changed = asyncio.Event()
        self._jobs = {asyncio.create_task(self._listen())}

    def now(self):
        return (time.perf_counter() + self._clock_ahead) * 1000

    async def send(self, type, **fields):
        await self.socket.send_json({"type": type, **fields})

    async def act(self, prompt, at=None):
        await self.send("act", name=prompt["name"], value=prompt["value"], time=at or self.now())

    @property
    def panel(self):
        return self.state.get("panel") or {"prompts": [], "racing": False, "question": ""}

    def prompts(self, kind=None, label=None):
        return offered(self.panel, kind, label)

    def simple_moves(self):
        return simple_moves(self.panel)

    async def tap(self, prompt):
        await self.act(prompt)

    async def host_on(self):
        """At the screen: begin another evening whenever one ends."""

        def offer():
            return [each for each in self.state["prompts"] if each["label"] == "New evening"]

        while True:
            await self.act((await self.until(offer, patience=None))[0])
            await self.until(lambda: not offer())

    async def play_on(self):
        while True:
            moves, seen = await self.until(self.simple_moves, patience=None), self.state
            for prompt in moves:
                await self.tap(prompt)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.until(lambda seen=seen: self.state is not seen), 1)

    def guest(self, name):
        return next((each for each in self.state.get("guests", ()) if each["name"] == name), None)

    async def until(self, condition, patience=PATIENCE):
        try:
            async with asyncio.timeout(patience):
                while not (found := condition()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"{self.state}\n{self.text}") from None
        return found

    async def closed(self):
        await self.until(lambda: self.socket.closed)
        return self.socket.close_code

    def take(self, message):
        self.received.append(message)

    async def _listen(self):
        with contextlib.suppress(ConnectionError):
            async for received in self.socket:
                message = received.data
                if isinstance(message, str):
                    await self._hear(message := json.loads(message))
                self.take(message)
                self._changed.set()
        await self.socket.close()
        self._changed.set()

    async def _hear(self, message):
        match message["type"]:
            case "party":
                self.state = message
            case "text":
                self.text = message["text"]
            case "race":
                await self.send("shown", number=message["number"], time=self.now())
            case "ping" if self.stall:
                self._jobs.add(asyncio.create_task(self._pong(message["id"])))
            case "ping":
                await self._pong(message["id"])

    async def _pong(self, number):
        with contextlib.suppress(ConnectionError):
            if self.stall:
                await asyncio.sleep(self.stall)
            await self.send("pong", id=number, time=self.now())
            self.pings += 1


class Room:
    def __init__(self, running, session):
        self.running, self.session = running, session

    async def post(self, path, origin=None, headers=(), **request):
        headers = {"Origin": origin or self.running.url, **dict(headers)}
        async with self.session.post(self.running.url + path, headers=headers, **request) as reply:
            is_json = reply.content_type == "application/json"
            return reply.status, await (reply.json() if is_json else reply.text())

    async def get_results(self, token):
        headers = {"Authorization": f"Bearer {token}"}
        async with self.session.get(f"{self.running.url}/results", headers=headers) as reply:
            return reply.status, await reply.read()

    async def results(self):
        return sheets_of((await self.get_results(self.running.secret))[1])

    async def ask_to_join(self, name, code=None):
        return await self.post(
            "/join", json={"code": code or self.running.invitation, "name": name}
        )

    async def socket(self, token, url=None, **options):
        url = url or self.running.url
        options = {"origin": url, "protocols": ["retrodice-party-1", token], **options}
        return await self.session.ws_connect(f"{url}/socket", **options)

    async def page(self, token, url=None, kind=Page):
        page = kind(await self.socket(token, url))
        page.token = token
        await page.until(lambda: page.state or page.socket.closed)
        return page

    async def screen(self, **options):
        return await self.page(self.running.secret, **options)

    async def phone(self, name, **options):
        status, answer = await self.ask_to_join(name)
        assert status == 200, answer
        return await self.page(answer["token"], **options)


@contextlib.asynccontextmanager
async def room(running):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield Room(running, session)
