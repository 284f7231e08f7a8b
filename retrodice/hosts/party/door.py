"""Who gets in: the join code, the host's secret, and the slowing of guesses."""

import secrets

from engine.errors import InputError
from retrodice.hosts.party import limits

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing like 0 or 1
_CODE_LENGTH, _KEY_LENGTH = 6, 14
_MOST_ADDRESSES = 1000


class WrongCodeError(InputError):
    """The guest should be asked for the code."""


class TooManyGuessesError(WrongCodeError):
    pass


def new_token() -> str:
    return secrets.token_hex(20)


def same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Door:
    def __init__(self, invitation: str = "", secret: str = "", closed: bool = False) -> None:
        self.closed = closed
        """To newcomers. Guests who are in can still come back."""
        self.secret = secret or new_token()
        self.invitation = invitation
        """What the QR code holds: the code, and then too many letters to guess."""
        if not invitation:
            self.change_code()
        self._guesses = limits.guesses_in_all()
        self._guesses_by_address: dict[str, limits.Allowance] = {}

    @property
    def code(self) -> str:
        return self.invitation[:_CODE_LENGTH]

    def change_code(self) -> None:
        code, key = (
            "".join(secrets.choice(_LETTERS) for _ in range(length))
            for length in (_CODE_LENGTH, _KEY_LENGTH)
        )
        self.invitation = f"{code}-{key}"

    def admit(self, given: str, address: str) -> None:
        """While guesses are slowed the right code is refused too, or the refusal would tell."""
        if same(given, self.invitation):
            return
        if len(self._guesses_by_address) > _MOST_ADDRESSES:
            self._guesses_by_address.clear()
        own = self._guesses_by_address.setdefault(address, limits.guesses_from_one_address())
        if not (own.available and self._guesses.available):
            raise TooManyGuessesError("Too many wrong codes. Wait a little, or scan the QR code.")
        if not same("".join(given.upper().split()), self.code):
            own.spend()
            self._guesses.spend()
            raise WrongCodeError("That code is wrong or has changed. Type the one on the screen.")
