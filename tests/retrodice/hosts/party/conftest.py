import pytest

from tests.retrodice.hosts.party.stepping import Stepped


@pytest.fixture
def begin(monkeypatch):
    """Each party ends those before it, unless it is to run `beside` them."""
    running = []

    def another(*arguments, beside=False, **options):
        while running and not beside:
            running.pop().close()
        running.append(Stepped(monkeypatch, *arguments, **options))
        return running[-1]

    yield another
    for each in running:
        each.close()
