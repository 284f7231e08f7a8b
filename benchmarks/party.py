"""The party on loopback: `python benchmarks/party.py [PART]...`.

The parts are fairness, tap, picture, load, queue and memory. With none named it runs all but the
last, which takes half an hour. Load and memory are read from Linux's /proc.
"""

import asyncio
import contextlib
import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import report

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.machine import SAMPLE_RATE
from retrodice import launch
from retrodice.hosts.web.picture import PictureEncoder
from tests.retrodice.hosts.party.running import Page, party, room

DELAY, JITTER, LEAD = 0.150, 0.020, 0.030
RACES, TAPS, PHONES = 200, 200, 100
ECHO = """
import socket
from aiohttp import web
async def echo(request):
    await (page := web.WebSocketResponse()).prepare(request)
    async for message in page:
        await page.send_str(message.data)
    return page
(app := web.Application()).router.add_get("/socket", echo)
print((listener := socket.create_server(("127.0.0.1", 0))).getsockname()[1], flush=True)
web.run_app(app, sock=listener, print=None)
"""


class Relay:
    """Delays each way by `delay`, and by up to `jitter` more or less. Order is kept, as in TCP."""

    def __init__(self, url, delay, jitter):
        self._port = int(url.rpartition(":")[2])
        chance = random.Random(1)
        self._trip = lambda: delay + chance.uniform(-jitter, jitter)
        self._sent_up = []

    async def open(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def arrival(self, sent):
        return next(due for taken, due in self._sent_up if taken >= sent)

    async def _connect(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        with contextlib.suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.gather(
                self._carry(reader, far_writer, self._sent_up), self._carry(far_reader, writer, [])
            )

    async def _carry(self, reader, writer, log):
        due, loop = 0.0, asyncio.get_running_loop()
        while chunk := await reader.read(65536):
            due = max(due + 1e-6, loop.time() + self._trip())
            log.append((loop.time(), due))
            loop.call_at(due, writer.write, chunk)


async def fairness():
    # Only the show between questions is hurried. Presses and delays are in real time.
    with party("highrollers", speed=4) as running:
        async with room(running) as here:
            screen, loop = await here.screen(), asyncio.get_running_loop()
            relays = [Relay(running.url, 0, 0), Relay(running.url, DELAY, JITTER)]
            phones = [
                await here.phone(n, url=await r.open()) for n, r in zip("AB", relays, strict=True)
            ]
            fair = by_arrival = 0
            for race in range(RACES):
                for order in ("lobby", "start"):
                    await screen.send(order, anew=True)
                for phone in phones:
                    await phone.until(lambda phone=phone: phone.panel["racing"])
                await asyncio.sleep(random.uniform(0.1, 0.2))
                buzzers = [phone.prompts("buzzer")[0] for phone in phones]
                first, pressed = race % 2, {}
                for seat in (first, 1 - first):
                    pressed[seat] = loop.time()
                    await phones[seat].act(buzzers[seat])
                    await asyncio.sleep(LEAD)
                for phone in phones:
                    await phone.until(lambda phone=phone: not phone.panel["racing"])
                fair += phones[0].panel["waitingFor"] == [first]
                by_arrival += min(pressed, key=lambda n: relays[n].arrival(pressed[n])) == first
    report(
        "The press that is 30 ms earlier wins", f"{fair} of {RACES}", "99%", fair >= 0.99 * RACES
    )
    report("  ordered by arrival", f"{by_arrival} of {RACES}")


async def tap():
    async def percentile(once):
        times = []
        for _ in range(TAPS):
            await asyncio.sleep(random.uniform(0.03, 0.06))
            start = time.perf_counter()
            await once()
            times.append(time.perf_counter() - start)
        return statistics.quantiles(times, n=20)[-1]

    async def keep_a_die():
        before = screen.text  # which follows the picture that it belongs to
        await phone.act(die)
        await screen.until(lambda: screen.text != before)

    async def echo():
        await socket.send_str("x" * 60)
        await socket.receive()

    command = [sys.executable, "-c", ECHO]
    with party("dicey") as running, subprocess.Popen(command, stdout=subprocess.PIPE) as peer:
        try:
            async with room(running) as here:
                socket = await here.session.ws_connect(
                    f"http://127.0.0.1:{int(peer.stdout.readline())}/socket"
                )
                screen, phone = await here.screen(), await here.phone("A")
                await screen.send("start")
                await phone.act((await phone.until(lambda: phone.prompts(label="Roll")))[0])
                die = (await phone.until(lambda: phone.prompts("die")))[0]
                await asyncio.sleep(1)
                ours, bare = await percentile(keep_a_die), await percentile(echo)
        finally:
            peer.kill()
    frames = (ours - bare) * launch("dicey").machine.frame_rate
    report("Tap to picture, 95th percentile", f"{ours * 1000:.1f} ms")
    report(
        f"  more than a bare echo's {bare * 1000:.1f} ms", f"{frames:.1f} frames", "3", frames <= 3
    )


async def picture():
    for name in ("highrollers", "dicey"):
        game, encoder, ours, rgb = launch(name, demo=True, seed=1), PictureEncoder(), 0, 0
        for _ in range(3000):
            game.tick()
            if change := encoder.change(game.machine.frame().indexed()):
                ours, rgb = ours + len(change), rgb + game.pixels().nbytes
        report(
            f"{name}: picture, against changed frames as RGB",
            f"1/{rgb // ours}",
            "1/20",
            ours * 20 <= rgb,
        )


class Forgetful(Page):
    heard = None
    """When the latest sound came, and its place in the machine's time."""

    def take(self, message):
        if isinstance(message, bytes) and message[0] == 2:
            self.heard = time.perf_counter(), struct.unpack_from("<I", message, 4)[0] / SAMPLE_RATE


def usage(running):
    """Seconds of CPU, and megabytes."""
    fields = Path(f"/proc/{running.process.pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGESIZE") / 1e6


class Pupil(Forgetful):
    """Answers within a second of seeing a question, and times the acknowledgement."""

    def __init__(self, socket):
        super().__init__(socket)
        self.waits = []

    async def tap(self, prompt):
        if prompt["kind"] != "answer" or self.prompts("buzzer"):
            return await self.act(prompt)
        await asyncio.sleep(random.random())
        if answers := self.prompts("answer"):
            start = time.perf_counter()
            await self.act(random.choice(answers))
            await self.until(lambda: not self.prompts("answer"))
            self.waits.append(time.perf_counter() - start)
        return None


async def load(minutes=2, mode="everyone"):
    with party("highrollers") as running:
        async with room(running) as here:
            screens = [await here.screen(kind=Forgetful) for _ in range(2)]
            phones = [await here.phone(f"Guest {n}", kind=Pupil) for n in range(PHONES)]
            await screens[0].send("mode", name=mode)
            await screens[0].send("start")
            players = [asyncio.create_task(phone.play_on()) for phone in phones]
            players.append(asyncio.create_task(screens[0].host_on()))
            await asyncio.sleep(15)
            await screens[0].until(lambda: screens[0].heard)
            (began, played), start = screens[0].heard, time.perf_counter()
            samples = [usage(running)]
            for _ in range(minutes * 6):
                await asyncio.sleep(10)
                samples.append(usage(running))
            share = (samples[-1][0] - samples[0][0]) / (time.perf_counter() - start)
            pace = (screens[0].heard[1] - played) / (screens[0].heard[0] - began)
            assert not any(each.done() for each in players)
            assert not any(each.socket.closed for each in [*screens, *phones])
            for each in players:
                each.cancel()
            answers = (await here.results())["Answers"]
    title = f"{PHONES} phones and 2 screens, {mode}, {minutes} minutes"
    report(title, f"{share:.0%} of a core", "30%", share <= 0.3)
    report("  the game's time over real time", f"{pace:.3f}", "0.99", pace >= 0.99)
    report("  memory at each sixth, in MB", " ".join(f"{mb:.0f}" for _, mb in samples[::minutes]))
    if mode == "everyone":
        lost = sum(not each["Answer"] for each in answers)
        report("  answers missing from the results", f"{lost} of {len(answers)}", "0", not lost)
        wait = statistics.quantiles([wait for each in phones for wait in each.waits], n=20)[-1]
        report("  acknowledged, 95th percentile", f"{wait * 1000:.0f} ms", "100 ms", wait <= 0.1)


async def queue():
    await load(mode="winner-stays-on")


async def memory():
    await load(30)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fairness, tap, picture, load, queue, memory)}
    for word in sys.argv[1:] or list(parts)[:-1]:
        with tempfile.TemporaryDirectory() as home:
            os.environ["RETRODICE_HOME"] = home
            asyncio.run(parts[word]())
