"""What the host has picked in the lobby: the game, its mode and its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from engine.events import Tell
from retrodice.errors import REPORTED, describe
from retrodice.games import GameSpec, Recipe, playable
from retrodice.games.catalogue import spec_named
from retrodice.games.reading import READING
from retrodice.hosts.party.roster import Member, Roster

SOURCE = ("disks", *READING)
"""The options that say which files hold the questions, and how to read them."""
_REMARKS_PRINTED = 10


def party_games() -> dict[str, GameSpec]:
    return {spec.name: spec for spec in playable() if spec.modes}


def recipe_of(spec: GameSpec, options: Mapping[str, Any]) -> Recipe:
    """With those of `options` that this game takes."""
    own = spec.options.declared()
    return Recipe.of(spec.name, **{name: each for name, each in options.items() if name in own})


class Questions(NamedTuple):
    source: dict[str, Any]
    topics: dict[str, Sequence[tuple[str, int]]]
    """For each game, the files on offer with their numbers of questions."""
    remarks: list[str]
    """Such as the rows that are skipped."""

    @classmethod
    def read(cls, source: Mapping[str, Any]) -> "Questions":
        """Slow, and safe on a thread. A bad file raises."""
        remarks: list[str] = []
        topics = {
            name: spec.topics(
                recipe_of(spec, {**source, "in_browser": True}).options, remarks.append
            )
            for name, spec in party_games().items()
        }
        # A restart may be from another folder.
        disks = [str(Path(each).absolute()) for each in source.get("disks", ())]
        said = "\n".join(remarks)
        for each in disks:
            said = said.replace(each, Path(each).name)
        return cls({**source, "disks": disks}, topics, said.splitlines())

    @property
    def disks(self) -> list[str]:
        return list(self.source["disks"])


@dataclass
class Picks:
    """The lobby, as a restart finds it again."""

    game: str = ""
    mode: str = ""
    source: dict[str, Any] = field(default_factory=dict)
    left_out: list[int] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """The game and files that the command named, which tell one party from another."""
    values: dict[str, str] = field(default_factory=dict)


class Choices:
    def __init__(self, game: str | None, options: Mapping[str, Any], tell: Tell) -> None:
        """`options` are those of the command line, for whichever games take them."""
        given = {name: value for name, value in options.items() if value}
        self._offered = {
            each.option: each for spec in party_games().values() for each in spec.lobby
        }
        self.values = {name: value for name, value in given.items() if name in self._offered}
        """Of the lobby's choices. Those not here are as usual."""
        self.flags = {name: given[name] for name in given.keys() - {*SOURCE, *self._offered}}
        self._reading = {name: value for name, value in given.items() if name in SOURCE}
        self.pick_game(next(iter(party_games())))
        self.questions: Questions
        self.use(Questions.read(self._reading))
        if game:
            self.pick_game(game)
        self.named = [*filter(None, [game]), *self.questions.disks]
        if remarks := self.questions.remarks:
            more = ["The lobby lists the rest."] * (len(remarks) > _REMARKS_PRINTED)
            tell("\n".join(remarks[:_REMARKS_PRINTED] + more))

    def picks(self) -> Picks:
        source = self.questions.source
        return Picks(self.spec.name, self.mode, source, self.left_out, self.named, self.values)

    def restore(self, picks: Picks, tell: Tell) -> None:
        """Go on from an earlier run's lobby, but for whatever this command names anew."""
        again, disks = picks.named == self.named, picks.source.get("disks", [])
        if disks != self.questions.disks and (again or not self.questions.disks):
            try:
                self.questions = Questions.read(picks.source)
            except REPORTED as error:
                tell(f"The questions of last time cannot be read: {describe(error)}")
        if picks.game in party_games() and (again or not self.named):
            self.pick_game(picks.game)
        self.pick_mode(picks.mode)
        for option, value in (picks.values | self.values).items():
            self.pick_value(option, value)
        if disks == self.questions.disks:
            self.left_out = picks.left_out

    def pick_game(self, name: str) -> None:
        self.spec = spec_named(name, party_games().values())
        self.mode = next(iter(self.spec.modes))

    def pick_mode(self, mode: str) -> None:
        if mode in self.spec.modes:
            self.mode = mode

    def pick_value(self, option: str, value: str) -> None:
        if option in self._offered and value in self._offered[option].values:
            self.values[option] = value

    @property
    def in_teams(self) -> bool:
        return self.mode in self.spec.team_modes

    @property
    def topics(self) -> Sequence[tuple[str, int]]:
        return self.questions.topics[self.spec.name]

    def pick_topic(self, index: int, wanted: bool) -> None:
        others = [each for each in self.left_out if each != index]
        if index in range(len(self.topics)):
            self.left_out = others if wanted else sorted([*others, index])

    def source_for(self, dropped: Path) -> dict[str, Any]:
        """What the command says of its own questions' columns and topics is not said of these."""
        general = {name: self._reading.get(name) for name in ("lenient", "encoding")}
        return general | {"disks": [dropped]}

    def use(self, questions: Questions) -> None:
        self.questions, self.left_out = questions, list[int]()
        if questions.disks and not self.topics:
            topics = questions.topics
            self.pick_game(next((name for name in topics if topics[name]), self.spec.name))

    def recipe(self, game: str, flags: Mapping[str, Any]) -> Recipe:
        """With what the lobby shows, whether it is begun or resumed."""
        picked = self.questions.source | self.values | {"left_out": self.left_out}
        return recipe_of(party_games()[game], {**flags, **picked})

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
        return self.lack_of_questions(self.spec.name)

    def lack_of_questions(self, game: str) -> str:
        places = set(range(len(self.questions.topics[game])))
        lacking = places and places.issubset(self.left_out)
        return "Tick at least one file of questions." if lacking else ""
