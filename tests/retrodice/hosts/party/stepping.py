"""A party with no network, stepped a frame at a time on a made-up clock."""

import time
from types import SimpleNamespace

from retrodice.hosts.party import game, orders, party, states
from retrodice.hosts.party.addresses import Addresses
from retrodice.hosts.party.buzzer import Clock
from retrodice.hosts.party.choices import Choices
from retrodice.hosts.web.feed import Feed
from tests.retrodice.hosts.party.running import offered, simple_moves

FRAME = 1 / 50


def quiz(rows):
    return "question,right answer,wrong 1,wrong 2\n" + "".join(
        f"What is {n} plus {n}?,{2 * n},{2 * n + 1},{2 * n + 2}\n" for n in range(1, rows + 1)
    )


class Wire:
    """Stands where a page's link would, `delay` seconds away."""

    def __init__(self, delay=0.0):
        self.clock, self.delay, self.watching, self.asleep = Clock(), delay, False, False
        self.clock.note(0, delay, 2 * delay)
        self.state, self.states = {}, 0
        self.news, self.notices, self.sent = [], [], []

    def show_state(self, state):
        self.state = state
        self.states += 1

    def show_feed(self, feed, news):
        self.news = news

    def send(self, kind, text=None, **fields):
        self.sent.append(kind)
        self.notices += [text] * (kind == "notice")

    def close(self, reason):
        pass


class Stepped:
    def __init__(self, patch, name, mode=None, seed=1, port=None, **options):
        self.now = 100.0
        clock = SimpleNamespace(
            perf_counter=lambda: self.now, monotonic=lambda: self.now, time=time.time
        )
        for module in (game, orders, party):
            patch.setattr(module, "time", clock)
        patch.setattr(Feed, "changes", lambda *_: [])  # pictures are slow, and tested elsewhere
        addresses = Addresses("127.0.0.1", choices=["127.0.0.1"])
        self.told = []
        choices, given = (
            Choices(name, options, self.told.append),
            party.PartyOptions(seed, port=port),
        )
        self.party = party.Party(choices, given, addresses, 12, self.told.append)
        addresses.port = port or 1
        choices.pick_mode(mode)
        self._sender = states.StateSender(self.party)
        self.party.screens.append(screen := Wire())
        self.screen, self._orders = screen, orders.ScreenOrders(self.party, screen)

    def close(self):
        self.party.save()
        self.party.close()

    def kill(self):
        """Nothing more reaches the disk."""
        self.party.memory.save = lambda saved: None

    def join(self, name, delay=0.0):
        self.party.arrive(member := self.party.join(name, None), Wire(delay))
        return member

    def come_back(self):
        """The phones of an earlier run."""
        for member in self.party.roster:
            self.party.arrive(member, Wire())
        return list(self.party.roster)

    def play_on(self, *members):
        for member in members:
            for prompt in simple_moves(self.state(member)["panel"]):
                self.tap(member, prompt)

    def order(self, type, **fields):
        self._orders.take({"type": type, **fields})
        while self.party.is_reading:
            time.sleep(0.001)
            self.party.catch_up()

    def press(self, key):
        for down in (True, False):
            self.order("key", key=key, place=key, down=down)

    def tap(self, member, prompt):
        """It arrives now, and was made as long ago as the phone is slow."""
        link = self.party.phones[member]
        message = prompt | {"type": "act", "time": (self.now - link.delay) * 1000}
        orders.take_from_phone(self.party, member, link, message)

    def wait(self, seconds=FRAME):
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            self.party.step()

    def until(self, condition):
        for _ in range(5000):
            if found := condition():
                return found
            self.wait()
        raise AssertionError(self.panel)

    @property
    def panel(self):
        return self.party.game.panel

    def state(self, member):
        self._sender.send()
        return self.party.phones[member].state

    @property
    def lobby(self):
        self._sender.send()
        return self.screen.state

    def prompts(self, member, kind):
        return offered(self.state(member)["panel"], kind)
