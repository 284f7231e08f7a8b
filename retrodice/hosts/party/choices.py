"""What the host has picked in the lobby: the game, its mode and its questions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.events import Tell
from retrodice.games import GameSpec, Recipe, playable
from retrodice.hosts.party.roster import Member, Roster


def party_games() -> dict[str, GameSpec]:
    return {spec.name: spec for spec in playable() if spec.modes}


class Choices:
    def __init__(self, game: str | None, options: Mapping[str, Any], tell: Tell) -> None:
        """`options` are those of the command line, for whichever games take them."""
        self.options = dict(options)
        self.pick_game(game or next(iter(party_games())))
        disks = self.options.get("disks", ())
        self._topics = self.read_topics(disks, tell)
        if not game:
            self.use_disks(disks, self._topics)

    def pick_game(self, name: str) -> None:
        if name not in party_games():
            raise InputError(f"There is no game {name!r}. Choose from {', '.join(party_games())}.")
        self.spec = party_games()[name]
        self.mode = next(iter(self.spec.modes))

    def pick_mode(self, mode: str) -> None:
        if mode in self.spec.modes:
            self.mode = mode

    @property
    def in_teams(self) -> bool:
        return self.mode in self.spec.team_modes

    @property
    def topics(self) -> Sequence[tuple[str, int]]:
        """The question files on offer, each with its number of questions."""
        return self._topics.get(self.spec.name, ())

    @property
    def left_out(self) -> list[int]:
        return list(self.options.get("left_out", ()))

    def pick_topic(self, index: int, wanted: bool) -> None:
        others = [each for each in self.left_out if each != index]
        if index in range(len(self.topics)):
            self.options["left_out"] = others if wanted else sorted([*others, index])

    def read_topics(
        self, disks: Sequence[Path], tell: Tell
    ) -> dict[str, Sequence[tuple[str, int]]]:
        """Changes nothing, so it may run on a thread. A bad disk raises."""
        return {
            name: spec.topics(self.recipe(name).with_options(disks=disks).options, tell)
            for name, spec in party_games().items()
        }

    def use_disks(
        self, disks: Sequence[Path], topics: dict[str, Sequence[tuple[str, int]]]
    ) -> None:
        self.options |= {"disks": tuple(disks), "left_out": ()}
        self._topics = topics
        if disks and not self.topics:
            self.pick_game(next((name for name in topics if topics[name]), self.spec.name))

    def recipe(self, game: str | None = None) -> Recipe:
        return Recipe.of(game or self.spec.name).with_options(**self.options)

    def seated(self, roster: Roster) -> list[Member]:
        """Who would play if the game started now."""
        return [member for member in roster if member.plays][: self.spec.seats[-1]]

    def obstacle(self, roster: Roster) -> str:
        """Why the game cannot start, if it cannot."""
        players = self.seated(roster)
        if len(players) < (least := self.spec.seats[0]):
            needs = "a player" if least == 1 else f"{least} players"
            return f"{self.spec.title} needs {needs}. Wait for a guest, or add a computer."
        if self.in_teams and len({member.team for member in players}) < 2:
            return "Each team needs a player."
        if self.topics and len(self.left_out) == len(self.topics):
            return "Tick at least one file of questions."
        return ""
