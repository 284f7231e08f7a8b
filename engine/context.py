"""What the scenes of any game share: seats, scores, settings, advisers and the line to the host."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, TypeVar

from numpy.typing import NDArray

from engine.career import Career
from engine.errors import Error
from engine.events import CareerWanted, Event, Notice, Record, Remember, Score, Volume
from engine.input import KEYBOARD, Guest
from engine.names import same_name
from engine.seating import Seats
from engine.settings import PLAIN, QUICKER, SETTINGS

Adviser = TypeVar("Adviser")
T = TypeVar("T")
_VERSION = 1
"""Of remembered values."""
_MOST_FORMS = 200


@dataclass(frozen=True)
class Stored:
    """What the host has kept from earlier runs of a game."""

    scores: Iterable[Mapping[str, Any]] = ()
    resume: Mapping[str, Any] | None = None
    seen: Sequence[str] = ()
    remembered: Mapping[str, Any] = field(default_factory=dict)
    sitting: str = ""
    """A name for this run, which makes the ids of its games unique."""
    started: int = 0
    """When this run began, in seconds since 1970. 0 if the host does not say."""


class Advisers(Generic[Adviser]):
    """A machine's solver part. Each adviser is made from a table that the host supplies."""

    def __init__(self, make: Callable[[str, NDArray[Any]], Adviser]) -> None:
        self.wanted_table: str | None = None
        self.ready: dict[str, Adviser] = {}
        self._make = make

    def supply_table(self, name: str, table: NDArray[Any]) -> None:
        self.ready[name] = self._make(name, table)
        if self.wanted_table == name:
            self.wanted_table = None

    def ask_for(self, table_name: str) -> Adviser | None:
        """None until the next tick, if the table has to be fetched."""
        if table_name not in self.ready:
            self.wanted_table = table_name
        return self.ready.get(table_name)


class Context:
    def __init__(
        self, *, seed: int, demo: bool, coach: bool, settings: Mapping[str, Any], stored: Stored
    ) -> None:
        self.seed = seed
        self.demo = demo
        self.coach = coach
        self.plain = bool(settings.get(PLAIN))
        self.finished = False
        self.events: list[Event] = []
        self.seats = Seats()
        self.guests: tuple[Guest, ...] = ()
        """Empty unless this is a party."""
        self.last_device = KEYBOARD
        self.remembered = dict(stored.remembered)
        self.scores: list[Score] = []
        """Best first."""
        for number, entry in enumerate(stored.scores):
            fields = str(entry.get("id", number)), str(entry["name"]), int(entry["points"])
            self._rank(Score(*fields, bool(entry.get("coached"))))
        self.games_begun = 0
        self.has_store = bool(stored.sitting)
        self.career: Career | None = None
        """The record that the host last handed in."""
        self.second_try = ""
        """The id of a daily game that another window played first. It enters no score."""
        self._stored = stored
        self._from_host = dict(settings)
        self.settings = dict(settings)
        self._recall_settings()
        self._overruled: dict[str, Any] = {}

    def acting_device(self, device: str) -> str:
        """The one whose seats a key of `device` may work."""
        return device

    def setting(self, name: str) -> Any:
        value = self._overruled.get(name, self.settings.get(name))
        return value if SETTINGS[name].fits(value) else SETTINGS[name].default

    @property
    def haste(self) -> int:
        """How many times as fast as usual to run what needs no player."""
        return QUICKER if self.setting("pace") == "quick" else 1

    @property
    def holds_verdicts(self) -> bool:
        """Whether they stay until a key. Not with only computers here, as none would come."""
        people = any(each.playing and not each.level for each in self.guests)
        return self.setting("pace") == "wait" and not self.demo and (people or not self.guests)

    def has_changed(self, setting: str) -> bool:
        return bool(self.setting(setting) != SETTINGS[setting].default)

    def notice(self, text: str) -> None:
        self.events.append(Notice(text))

    def keep(self, event: Event) -> None:
        """Have the host store something. A demo leaves nothing behind."""
        if not self.demo:
            self.events.append(event)

    def remember(self, key: str, value: Any) -> None:
        if self.remembered.get(key) != (record := {"version": _VERSION, "value": value}):
            self.remembered[key] = record
            self.keep(Remember(key, record))

    def forget(self, key: str) -> None:
        if self.remembered.pop(key, None):
            self.keep(Remember(key, None))

    def recall(self, key: str, read: Callable[[Any], T]) -> T | None:
        """What was remembered as `key`. One that `read` cannot make sense of is reported."""
        if (record := self.remembered.get(key)) is None:
            return None
        try:
            if record["version"] == _VERSION:
                return read(record["value"])
            cause = "was stored by another version of retrodice"
        except (Error, ValueError, TypeError, LookupError, AttributeError):
            cause = "cannot be read"
        self.notice(f'The remembered "{key}" entry {cause}, and is ignored.')
        return None

    def form_of(self, name: str, read: Callable[[Any], T]) -> T | None:
        """What the rival remembers of a person."""

        def find(forms: Any) -> T | None:
            return next((read(each) for each in forms if same_name(each["name"], name)), None)

        return self.recall("rival", find)

    def look_up(self, name: str) -> None:
        """For a person whom the rival does not know. Any record of theirs comes to `size_up`."""
        if self.has_store and not self.demo:
            self.events.append(CareerWanted(name=name))

    def size_up(self, career: Career) -> None:
        """Let the rival start from this person's latest games."""

    def keep_form(self, name: str, form: Mapping[str, int]) -> None:
        """The person who has not played for longest is the first to be forgotten."""

        def others(forms: Any) -> list[Any]:
            return [each for each in forms if not same_name(each["name"], name)]

        forms = [{"name": name, **form}, *(self.recall("rival", others) or ())]
        self.remember("rival", forms[:_MOST_FORMS])

    def saved_game(self, read: Callable[[Record], T], noun: str = "game") -> T | None:
        """The game to resume, if there is one that `read` accepts."""
        record = self._stored.resume
        if record is None or self.demo:
            return None
        try:
            return read(dict(record) if isinstance(record, Mapping) else record)
        except Error as error:
            self.notice(f"The saved {noun} cannot be resumed: {error}")
            return None

    def overrule(self, name: str, value: Any) -> None:
        """For this run alone, as a party's lobby does. Any other value leaves it as it is."""
        if SETTINGS[name].fits(value):
            self._overruled[name] = value

    def change_setting(self, name: str, value: Any) -> None:
        """A choice made in the game. It holds until that line of the settings file is changed."""
        self._overruled.pop(name, None)
        self._apply(name, value)
        chosen = {
            name: {"chosen": value, "over": self._from_host.get(name)}
            for name, value in self.settings.items()
            if value != self._from_host.get(name)
        }
        self.remember("settings", chosen)

    def enter_score(self, score: Score) -> None:
        is_late = self.second_try and score.id.startswith(self.second_try)
        if not (self.demo or is_late) and score not in self.scores:
            self._rank(score)
            self.keep(score)

    def next_id(self, unnamed: str, taken: Container[str] = ()) -> str:
        """An id for the next game. `unnamed` stands in where the host gave this run no name."""
        ids = (f"{self._stored.sitting or unnamed}-{n}" for n in count(self.games_begun + 1))
        return next(each for each in ids if each not in taken)

    def _rank(self, score: Score) -> None:
        others = [each for each in self.scores if each.id != score.id]
        self.scores = sorted([*others, score], key=lambda each: -each.points)

    def _recall_settings(self) -> None:
        def read(entries: Any) -> list[tuple[str, Any, Any]]:
            if not SETTINGS["volume"].fits(entries.get("volume", {"chosen": 0})["chosen"]):
                raise ValueError
            return [(name, each["chosen"], each["over"]) for name, each in entries.items()]

        for name, chosen, over in self.recall("settings", read) or ():
            if over == self._from_host.get(name):
                self._apply(name, chosen)

    def _apply(self, name: str, value: Any) -> None:
        self.settings[name] = value
        if name == "volume":
            self.events.append(Volume(value))
