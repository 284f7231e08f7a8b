"""How much a party takes from the network."""

import time

from retrodice.games.spec import MOST_GUESTS

GUESTS = MOST_GUESTS
SCREENS = 4
NAME_LENGTH = 16
MESSAGE_BYTES = 1024
UPLOAD_BYTES = 16 * 1024 * 1024
FOLDER_NAMES_BYTES = 1024 * 1024
STRANGERS = 400
"""Open connections that have shown no token. Past this the oldest is closed."""
AWAY_SECONDS = 2.0
"""Well within the time to answer, since a phone that locks seldom says goodbye."""
SILENT_SECONDS = 8.0


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._counted = time.monotonic()

    @property
    def available(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted) * self._per_second, self._burst)
        self._counted = now
        return self._left >= 1

    def spend(self) -> bool:
        allowed = self.available
        self._left -= allowed
        return allowed


def phone_messages() -> Allowance:
    return Allowance(100, 40)


def screen_messages() -> Allowance:
    return Allowance(2000, 1000)  # a mouse reports every movement


def reconnections() -> Allowance:
    return Allowance(20, 1)


def guesses_from_one_address() -> Allowance:
    """Behind a proxy a whole room has one address, and each guest may mistype a few times."""
    return Allowance(3 * GUESTS, 1 / 4)


def guesses_in_all() -> Allowance:
    """Four hours of guesses have under one chance in 8,000."""
    return Allowance(4 * GUESTS, 1 / 2)
