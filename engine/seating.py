"""Which guest is which player, and which device may act for which seat."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Protocol

from engine.input import KEYBOARD, Guest, is_remote, pad_number
from engine.names import same_name


class Player(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_computer(self) -> bool: ...


def match_guests(
    players: Sequence[Player], guests: Sequence[Guest], kept: Mapping[int, int] | None = None
) -> dict[int, int]:
    """The guest's seat for each player who has one. Those in `kept` stay as they are.

    Players are found by name, and a person who is not here is replaced by a guest who is.
    """
    found = {player: seat for player, seat in (kept or {}).items() if seat < len(guests)}
    seats = sorted(range(len(guests)), key=lambda seat: not guests[seat].playing)
    for by_name in (True, False):
        for number, player in enumerate(players):
            for seat in (each for each in seats if each not in found.values()):
                stands_in = guests[seat].playing and not player.is_computer
                if same_name(guests[seat].name, player.name) if by_name else stands_in:
                    found.setdefault(number, seat)
                    break
    return found


class Seats:
    """The keyboard acts for every seat, and a remote device for its own alone.

    A gamepad has a seat of its own too, and stands in for any seat whose gamepad has not been
    touched, so that one can be passed round the room. To stand in for an earlier gamepad than
    itself, it must have been in use before the seats were given out. Any gamepad may stand in for
    one that has been unplugged.
    """

    def __init__(self) -> None:
        self._devices: list[str | None] = []
        self._pads_in_use: set[str] = set()
        self._early_pads: set[str] = set()
        self._unplugged: set[str] = set()

    def assign(self, devices: Iterable[str | None]) -> None:
        """Each seat's own device. None is a computer's seat."""
        self._devices = list(devices)
        self._early_pads = set(self._pads_in_use)

    def assign_pads(self, people: Iterable[bool]) -> None:
        """Give the first pad to the first seat that has a person, and so on."""
        numbers = count(1)
        self.assign(f"pad{next(numbers)}" if is_person else None for is_person in people)

    def note(self, device: str) -> None:
        if pad_number(device):
            self._pads_in_use.add(device)
            self._unplugged.discard(device)

    def unplug(self, pad: str) -> None:
        self._pads_in_use.discard(pad)
        self._unplugged.add(pad)

    def allows(self, device: str, seat: int | None) -> bool:
        own = self._devices[seat] if seat is not None and seat < len(self._devices) else None
        if device in (KEYBOARD, own):
            return True
        if is_remote(device):
            return False
        if seat is None:
            return True
        if own is None or is_remote(own) or own in self._pads_in_use:
            return False
        if own in self._unplugged or sum(map(bool, self._devices)) == 1:
            return True
        if device not in self._early_pads and (pad_number(device) or 0) > (pad_number(own) or 1):
            return False
        return device in self._devices or self._pads_in_use <= {device}
