"""What the guests answered, kept on disk until the host deletes it.

The file grows by a line of JSON as answers come, and at each verdict, so that none of it
need stay in memory.
"""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engine.events import Answered, Response, Tell
from retrodice.errors import describe
from retrodice.hosts.party.roster import Member

VERSION = 1


class Round(NamedTuple):
    """One question of a game, with each response under its guest's number."""

    question: str
    right_answers: list[str]
    responses: dict[int, Response]


class Played(NamedTuple):
    begun: float
    names: dict[int, str]
    """Each guest's latest, by their number."""
    rounds: dict[tuple[str, str], Round]


class Answers:
    def __init__(self, path: Path, tell: Tell) -> None:
        self._path = path
        self._tell = tell
        self._unwritten: list[str] = []
        self.any = False
        with contextlib.suppress(OSError):
            self.any = path.stat().st_size > 0

    def note(self, begun: float, event: Answered, seats: Sequence[Member]) -> None:
        """`begun` tells the game from the party's others."""
        responses = {seats[each.seat].number: each._asdict() for each in event.responses}
        self._add(begun, **vars(event) | {"responses": responses})

    def note_name(self, begun: float, member: Member) -> None:
        if self.any:
            self._add(begun, guest=member.number, name=member.name)

    def _add(self, begun: float, **fields: Any) -> None:
        self.any = True
        self._unwritten.append(json.dumps({"version": VERSION, "begun": begun, **fields}))
        if (error := self.save()) and len(self._unwritten) == 1:
            self._tell(f"Answers are not being saved for now: {describe(error)}. Get the Results.")

    def save(self) -> OSError | None:
        """A line starts with its break, so that one cut short by a crash spoils no other."""
        try:
            if self._unwritten:
                with self._path.open("a", encoding="utf-8") as file:
                    file.writelines(f"\n{line}" for line in self._unwritten)
        except OSError as error:
            return error
        self._unwritten = []
        return None

    def delete(self) -> None:
        if self._path.exists():
            self._path.unlink()
        self._unwritten, self.any = [], False

    def read(self) -> list[Played]:
        """The games in the order of their start. It is slow, and safe on a thread."""
        lines = list(self._unwritten)
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            lines[:0] = self._path.read_text("utf-8", "replace").split("\n")
        games: dict[float, Played] = {}
        for line in lines:
            with contextlib.suppress(ValueError, TypeError, LookupError):
                if (record := json.loads(line))["version"] == VERSION:
                    begun = float(record["begun"])
                    _take(games.setdefault(begun, Played(begun, {}, {})), record)
        return [game for _, game in sorted(games.items()) if game.rounds]


def _take(game: Played, record: dict[str, Any]) -> None:
    if "guest" in record:
        if record["guest"] in game.names:
            game.names[record["guest"]] = record["name"]
        return
    responses = {int(guest): Response(**each) for guest, each in record["responses"].items()}
    key = record["id"], record["question"]
    earlier = game.rounds[key].responses if key in game.rounds else {}
    game.rounds[key] = Round(record["question"], record["right_answers"], earlier | responses)
    game.names.update({guest: each.name for guest, each in responses.items()})
