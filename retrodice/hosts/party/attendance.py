"""Whose phone is in touch, and whose has only just gone."""

from collections.abc import Mapping

from retrodice.hosts.party import limits
from retrodice.hosts.party.link import Link
from retrodice.hosts.party.roster import Member


class Attendance:
    def __init__(self) -> None:
        self.present: set[Member] = set()
        self.expected: dict[Member, float] = {}
        """Until when. A page that reloads should not lose its turn."""

    def expect(self, member: Member, now: float) -> None:
        self.expected[member] = now + limits.AWAY_SECONDS

    def take(self, phones: Mapping[Member, Link], now: float) -> bool:
        """Whether anything has changed."""
        before = self.present, len(self.expected)
        self.present = {member for member, link in phones.items() if not link.asleep}
        self.expected = {member: until for member, until in self.expected.items() if until > now}
        for member in before[0] - self.present:
            if member not in phones:  # one that is asleep has had its time
                self.expect(member, now)
        return before != (self.present, len(self.expected))
