"""What lasts from one game to the next, and what scenes use to reach the machine and its host."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from numpy.typing import NDArray

from amiga.dicey.controls import Controls
from amiga.dicey.page import Action, View, shown_name
from engine.events import Ended, Event, Notice, Progress, Score
from rules.dicey import Decision, Game, Joker, Session
from rules.dicey.game import MOST_PLAYERS
from rules.errors import RulesError
from rules.players import Level, Player
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.dicey.advice import Adviser

T = TypeVar("T")

Scene = Generator[View, Action | None, T]
"""Yields what to show. It is sent each action of the player, and None as each frame passes."""

TABLE_LENGTH = 10


class Sounder(Protocol):
    def __call__(self, sound: str, volume: int = ..., pitch: int = ...) -> None: ...


class Speed(Enum):
    """The frames that a roll takes."""

    SLOW = 96
    MEDIUM = 58
    FAST = 26

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def following(self) -> "Speed":
        return after(self, list(Speed))


class Advice(NamedTuple):
    move: Decision
    final_score: float


class Seat(NamedTuple):
    number: int
    name: str = ""
    level: Level | None = None

    @property
    def player(self) -> Player:
        return Player(self.name or f"{(self.level or 'player').title()} {self.number}", self.level)


@dataclass
class Sitting:
    name: str
    seed: int
    joker: Joker
    demo: bool
    coach: bool
    controls: Controls
    play: Sounder
    speed: Speed = Speed.MEDIUM
    player_count: int = 1
    scores: list[Score] = field(default_factory=list)
    session: Session | None = None
    """The game in play, or the one that can be resumed."""
    playing: bool = False
    finished: bool = False
    wanted_table: str | None = None
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.seats = [Seat(number + 1) for number in range(MOST_PLAYERS)]
        self.animation = Stream(self.seed, "animation")
        self._games_begun = 0
        self._advisers: dict[str, Adviser] = {}
        self._advice: tuple[Game, Advice] | None = None

    def notice(self, text: str) -> None:
        self.events.append(Notice(text))

    def take_scores(self, scores: Iterable[Mapping[str, Any]]) -> None:
        for number, entry in enumerate(scores):
            fields = str(entry.get("id", number)), str(entry["name"]), int(entry["points"])
            self._rank(Score(*fields, bool(entry.get("coached"))))

    def take_saved_game(self, record: Mapping[str, Any]) -> None:
        try:
            session = Session.from_record(dict(record) if isinstance(record, Mapping) else record)
        except RulesError as error:
            self.notice(f"The saved game cannot be resumed: {error}")
        else:
            self.session = None if session.finished else session

    def begin_game(self, players: Sequence[Player]) -> Session:
        number, self._games_begun = self._games_begun, self._games_begun + 1
        identity = f"{self.name or self.seed}-{number + 1}"
        return Session(identity, players, self.seed, self.joker, number)

    def seat_players(self, players: Sequence[Player]) -> None:
        """Make the next setup start from these players."""
        self.player_count = len(players)
        for index, player in enumerate(players):
            seat = Seat(index + 1, "", player.level)
            named = seat._replace(name=shown_name(player.name))
            self.seats[index] = seat if seat.player == player else named

    def save(self, session: Session) -> None:
        """Tell the host of a move, and at the end of the game of each person's score."""
        if self.demo:
            return
        self.events.append((Ended if session.finished else Progress)(session.record()))
        for seat, player in enumerate(session.players if session.finished else ()):
            if not player.is_computer:
                total = session.game.cards[seat].total
                score = Score(score_id(session, seat), player.name, total, session.coached)
                self._rank(score)
                self.events.append(score)

    def _rank(self, score: Score) -> None:
        others = [each for each in self.scores if each.id != score.id]
        self.scores = sorted([*others, score], key=lambda each: -each.points)[:TABLE_LENGTH]

    def supply_table(self, name: str, table: NDArray[Any]) -> None:
        from rules.dicey.advice import Adviser

        self._advisers[name] = Adviser(table, Joker(name.rpartition("-")[2]))
        if name == self.wanted_table:
            self.wanted_table = None
        if self.session:
            self.think_ahead(self.session)

    def adviser(self, session: Session) -> "Adviser | None":
        """None until the host has brought the solver's table, which this asks for."""
        if session.table_name not in self._advisers:
            self.wanted_table = session.table_name
        return self._advisers.get(session.table_name)

    def advice(self, session: Session) -> Advice | None:
        """What the coach says, if it is on. A game in which it has spoken is marked."""
        game = session.game
        if not self.coach or not game.dice or game.entry or not (adviser := self.adviser(session)):
            return None
        if not session.coached:
            session.coached = True
            self.save(session)
        return self._best(adviser, game)

    def think_ahead(self, session: Session) -> None:
        """Let the coach work in a quiet frame, if it has its table."""
        adviser = self._advisers.get(session.table_name)
        if self.coach and adviser and session.game.boxes():
            self._best(adviser, session.game)

    def _best(self, adviser: "Adviser", game: Game) -> Advice:
        if not self._advice or self._advice[0] is not game:
            best = adviser.options(game)[0]
            self._advice = game, Advice(best.move, game.card.total + best.expected)
        return self._advice[1]


def score_id(session: Session, seat: int) -> str:
    return f"{session.id}-{seat + 1}"


def after(current: T, choices: Sequence[T]) -> T:
    """The next choice, going round."""
    return choices[(choices.index(current) + 1) % len(choices)]


def show_until(view: View, *actions: Action) -> Scene[Action]:
    while (action := (yield view)) is None or action not in actions:
        pass
    return action


def animate(views: Iterable[View]) -> Scene[bool]:
    """Show one view a frame. True if the player cut that short."""
    for view in views:
        if (yield view) is not None:
            return True
    return False
