"""Who gets into a party, and how much it takes from them."""

import asyncio
import contextlib
import socket
from types import SimpleNamespace

import aiohttp
import pytest

from retrodice.hosts.party import addresses, limits, listening
from retrodice.hosts.party.door import Door, TooManyGuessesError, WrongCodeError
from tests.retrodice.hosts.party.running import party, room
from tests.support import retrodice

PROXY = "https://party.example.org"


def visit(scene, *arguments):
    async def play(running):
        async with room(running) as here:
            await scene(here)

    with party("dicey", *arguments) as running:
        asyncio.run(play(running))
        assert running.process.poll() is None


@pytest.mark.slow
def test_a_stranger_gets_nothing_even_from_loopback():
    async def scene(here):
        screen = await here.screen()
        for token in ("x", screen.state["code"], here.running.invitation):
            stranger = await here.page(token)
            assert (await stranger.closed(), stranger.received) == (4001, [])
        assert (await here.ask_to_join("Eve", "BCDFGH"))[0] == 403
        assert (await here.post("/questions?name=q.csv", data=b"x"))[0] == 403
        for path in ("", "screen", "host.js", "faces.json"):
            async with here.session.get(f"{here.running.url}/{path}") as reply:
                assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
                assert screen.state["code"] not in await reply.text()
        async with here.session.get(f"{here.running.url}/%2e%2e/server.py") as reply:
            assert reply.status == 404
        assert screen.state["guests"] == []

    visit(scene)


@pytest.mark.slow
def test_other_names_and_other_sites_are_refused_but_not_the_proxy():
    async def scene(here):
        asked = {"code": here.running.invitation, "name": "Ann"}
        for origin, host in (
            ("http://other.example", {}),
            ("null", {}),
            ("https://party.example", {}),
            ("http://other.example", {"Host": "other.example"}),
        ):
            assert (await here.post("/join", origin, host, json=asked))[0] == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await here.socket(here.running.secret, origin="http://other.example")
        async with here.session.get(here.running.url, headers={"Host": "other.example"}) as reply:
            assert reply.status == 403
        assert here.running.join.startswith(f"{PROXY}/#")
        assert (await here.post("/join", PROXY, {"Host": "party.example.org"}, json=asked))[
            0
        ] == 200

    visit(scene, "--public-url", PROXY)


@pytest.mark.slow
def test_guessing_is_slowed_and_shuts_out_neither_a_guest_nor_the_qr_code():
    async def scene(here):
        code = (await here.screen()).state["code"]
        status, answer = await here.ask_to_join("Ann", f" {code.lower()} ")
        assert status == 200
        statuses = [(await here.ask_to_join("Eve", "AAAAAA"))[0] for _ in range(400)]
        assert 300 <= statuses.count(403) <= 315
        assert statuses.count(429) >= 85
        assert (await here.page(answer["token"])).state["name"] == "Ann"
        assert (await here.phone("Bob")).state["name"] == "Bob"

    visit(scene)


@pytest.mark.slow
def test_removing_a_guest_revokes_their_token_and_changes_the_code():
    async def scene(here):
        screen, ann, eve = await here.screen(), await here.phone("Ann"), await here.phone("Eve")
        code = screen.state["code"]
        await screen.send(
            "remove", guest=(await screen.until(lambda: screen.guest("Eve")))["number"]
        )
        assert await eve.closed() == 4001
        await screen.until(lambda: screen.state["code"] != code)
        assert await (await here.page(eve.token)).closed() == 4001
        for old in (code, here.running.invitation):
            assert (await here.ask_to_join("Eve", old))[0] == 403
        assert (await here.ask_to_join("Bob", screen.state["code"]))[0] == 200
        assert not ann.socket.closed

    visit(scene)


@pytest.mark.slow
@pytest.mark.parametrize("watching", [False, True])
def test_a_guest_can_send_nothing_but_their_own_seat_s_actions(watching):
    async def scene(here):
        screen, ann, bob = await here.screen(), await here.phone("Ann"), await here.phone("Bob")
        await screen.send("start")
        (roll,) = await ann.until(lambda: ann.prompts(label="Roll"))
        for message in (
            '{"type": "key", "key": "escape", "place": "escape", "down": true}',
            '{"type": "button", "down": true}',
            '{"type": "lobby"}',
            '{"type": "remove", "guest": 1}',
            '{"type": "act", "name": "roll", "value": 0, "time": NaN}',
            "[" * 1000,
            "x" * (limits.MESSAGE_BYTES + 1),
        ):
            await bob.send("watch", on=watching)
            await bob.socket.send_str(message)
            assert await bob.closed() in (1006, 1008, 1009)
            bob = await here.page(bob.token)
        await bob.send("act", name=roll["name"], value=roll["value"], seat=0, time=bob.now())
        for name in ("menu", "quit", "back"):
            for page in (ann, bob):
                await page.send("act", name=name, value=0, time=page.now())
        pings = bob.pings
        await bob.until(lambda: bob.pings > pings + 8)
        assert ann.prompts(label="Roll") == [roll]
        assert not ann.prompts("die")
        assert not screen.state["inLobby"]

    visit(scene)


@pytest.mark.slow
def test_names_are_checked_and_the_hundred_and_first_guest_is_refused():
    async def scene(here):
        assert (await here.phone("  Zoe\u0308\x1b \u202e B ")).state["name"].split() == ["Zoë", "B"]
        await here.phone("Ann")
        for name in ("ANN", "", " \t", "x" * 17, "\u3164", "\u2800\u2800", "\ufe0f", "Ann\u3164"):
            assert (await here.ask_to_join(name))[0] == 409
        for number in range(98):
            assert (await here.ask_to_join(f"Guest {number}"))[0] == 200
        assert "full" in (await here.ask_to_join("Late"))[1]["problem"]

    visit(scene)


@pytest.mark.slow
def test_babblers_idlers_and_large_requests_hold_up_nobody():
    async def scene(here):
        screen, ann, bob = await here.screen(), await here.phone("Ann"), await here.phone("Bob")
        address = "127.0.0.1", int(here.running.url.rpartition(":")[2])
        idlers = [await asyncio.open_connection(*address) for _ in range(limits.STRANGERS + 30)]
        assert await asyncio.wait_for(idlers[0][0].read(), 60) == b""
        idlers[-1][1].write(b"\x16\x03 not HTTP\r\n\r\n")
        deaf = await here.socket((await here.ask_to_join("Deaf"))[1]["token"])
        await deaf.send_json({"type": "watch", "on": True})
        with pytest.raises(ConnectionError):
            for _ in range(100_000):
                await bob.send("watch", on=False)
                await asyncio.sleep(0)
        reader, writer = await asyncio.open_connection(*address)
        writer.write(
            f"POST /questions HTTP/1.1\r\nHost: {here.running.url[7:]}\r\n"
            f"Origin: {here.running.url}\r\nAuthorization: Bearer {here.running.secret}\r\n"
            f"Content-Length: {limits.UPLOAD_BYTES + 1}\r\n\r\n".encode()
        )
        assert b" 413 " in await reader.readline()
        await screen.send("start")
        await ann.act((await ann.until(lambda: ann.prompts(label="Roll")))[0])
        await ann.until(lambda: ann.prompts("die"))
        await screen.until(lambda: screen.guest("Deaf") and screen.guest("Deaf")["delay"] is None)
        more = [await here.screen() for _ in range(limits.SCREENS)]
        assert await more[-1].closed() == 4003
        for _, each in [*idlers, (reader, writer)]:
            each.close()

    visit(scene)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["yahtzee"], "no game: highrollers, dicey"),
        (["highrollers", "none.d64"], "none.d64"),
        (["--public-url", "party.example.org"], "write it like"),
        (["--record", __file__], "--replace"),
    ],
)
def test_a_party_that_cannot_begin_says_why(arguments, cause):
    result = retrodice("party", *arguments, "--host", "127.0.0.1", "--no-browser")
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = retrodice("party", "--host", "127.0.0.1", "--port", port, "--no-browser")
    assert result.exit_code == 1
    assert f"port {port}" in result.stderr


@pytest.mark.parametrize(
    ("routed", "order"),
    [
        ("10.0.0.7", ["10.0.0.7", "192.168.1.9", "192.168.56.1", "172.17.0.1", "10.8.0.2"]),
        ("10.8.0.2", ["192.168.1.9", "10.0.0.7", "192.168.56.1", "172.17.0.1", "10.8.0.2"]),
    ],
)
def test_the_default_route_s_address_comes_first_unless_it_is_a_vpn_s(monkeypatch, routed, order):
    from ifaddr import IP, Adapter

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "VirtualBox Host-Only": "192.168.56.1"}
    found |= {"eth0": "169.254.3.3", "Ethernet": "192.168.1.9", "Wi-Fi": "10.0.0.7"}
    found |= {"tun0": "10.8.0.2"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_default_route", lambda: routed)
    assert addresses.own_addresses() == order


def test_a_class_behind_one_address_mistypes_and_still_gets_in_but_guessing_is_hopeless(
    monkeypatch,
):
    def attempt(code, address="127.0.0.1"):
        with contextlib.suppress(WrongCodeError):
            door.admit(code, address)
            return "in"
        return "out"

    def guess_is_judged(address):
        with pytest.raises(WrongCodeError) as refusal:
            door.admit("AAAAAA", address)
        return refusal.type is not TooManyGuessesError

    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    door = Door()
    for _ in range(limits.GUESTS):
        assert [attempt(code) for code in ("AAAAAA", "B", door.code)] == ["out", "out", "in"]
    judged = 0
    for now in range(4 * 3600):
        clock.monotonic = lambda now=now: now
        judged += guess_is_judged(str(now))
    assert judged / 20**6 < 1 / 8000


def test_a_connection_that_is_reset_as_it_is_accepted_does_not_close_the_port():
    async def scene():
        loop, accepted = asyncio.get_running_loop(), asyncio.Event()
        accept, faults = loop.sock_accept, [OSError(64, "The network name is no longer available")]

        async def as_on_windows(listener):
            if faults:
                raise faults.pop()
            return await accept(listener)

        class Greeter(asyncio.Protocol):
            def connection_made(self, transport):
                accepted.set()
                transport.close()

        loop.sock_accept = as_on_windows
        with listening.listen(addresses.Addresses("127.0.0.1"), 0) as listener:
            accepting = asyncio.create_task(listening.accept_all(listener, Greeter))
            with socket.create_connection(listener.getsockname()):
                await asyncio.wait_for(accepted.wait(), 60)
            accepting.cancel()
            await asyncio.wait([accepting])
        assert not faults

    asyncio.run(scene())
