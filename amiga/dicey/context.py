"""What Dicey!'s scenes share: the game in play, who sits where, the coach and the sound."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from numpy.typing import NDArray

from amiga.dicey.rotation import TEAMS, Rotation, people_among
from amiga.dicey.views.page import View
from engine import scene
from engine.career import Career
from engine.context import Advisers, Context
from engine.events import Ended, Progress, Record, Score
from engine.prompts import Action
from engine.seating import match_guests
from rules.daily import daily_id, daily_seed
from rules.dicey import Decision, Game, Joker, Move, Session
from rules.dicey.game import MOST_PLAYERS
from rules.dicey.rival import Form, aim_among
from rules.dicey.session import GAME
from rules.players import Level, Player
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.dicey.advice import Adviser

T = TypeVar("T")

Scene = scene.Scene[View, T]
_EVENING_SECONDS = 10 * 60 * 60


class PlaySound(Protocol):
    def __call__(self, sound: str, volume: int = ..., pitch: int = ...) -> None: ...


class Speed(Enum):
    """The frames that a roll takes."""

    SLOW = 96
    MEDIUM = 58
    FAST = 26

    @property
    def label(self) -> str:
        return self.name.title()


class Advice(NamedTuple):
    move: Decision
    final_score: float


class Entrant(NamedTuple):
    """A row of the set-up screen."""

    number: int
    name: str = ""
    level: Level | None = None

    @property
    def player(self) -> Player:
        return Player(self.name or f"{(self.level or 'player').title()} {self.number}", self.level)


class DiceyContext(Context):
    def __init__(self, joker: Joker, play_sound: PlaySound, **shared: Any) -> None:
        super().__init__(**shared)
        self.joker = joker
        self.play_sound = play_sound
        self.speed = self.recall("speed", lambda name: Speed[name]) or Speed.MEDIUM
        self.focus: Action | None = None
        """What Return works. Directions move it, and scenes put it somewhere useful."""
        self.entrants = [Entrant(number + 1) for number in range(MOST_PLAYERS)]
        self.player_count = 1
        if players := self.recall("players", _read_players):
            self._offer(players)
        self.wins: Counter[str] = Counter()
        """This evening's, by name."""
        self.animation = Stream(self.seed, "animation")
        self.advisers = Advisers(_adviser)
        saved = self.saved_game(Session.from_record)
        self.unfinished = None if saved is None or saved.finished else saved
        """The game that can be resumed."""
        self.session: Session | None = None
        """The game on the screen, or the one whose results are."""
        self._guest_of: dict[int, int] = {}
        self.rotation: Rotation | None = None
        self._shared: list[Record] = []
        """The rotation as it was last saved."""
        self._stood_in_for: set[str] = set()
        self._advice: tuple[Game, Advice] | None = None

    def change_speed(self) -> None:
        self.speed = after(self.speed, list(Speed))
        self.remember("speed", self.speed.name)

    def next_to_play(self) -> list[int]:
        """The guests who would sit down to a new game. People come before computers."""
        playing = [seat for seat, guest in enumerate(self.guests) if guest.playing]
        playing.sort(key=lambda seat: bool(self.guests[seat].level))
        return sorted(playing[:MOST_PLAYERS])

    def begin(self, players: Sequence[Player] = ()) -> Session:
        """For `players`, or else the guests, or else those of the set-up screen."""
        guests = [self.guests[seat] for seat in self.next_to_play()]
        players = (
            players
            or [Player(name) for name in TEAMS if len(people_among(self.guests)) > MOST_PLAYERS]
            or [Player(guest.name, Level(guest.level) if guest.level else None) for guest in guests]
            or [entrant.player for entrant in self.entrants[: self.player_count]]
        )
        identity = self.next_id(str(self.seed), [self.unfinished.id] if self.unfinished else [])
        self.games_begun += 1
        session = Session(identity, players, self.seed, self.joker, self.games_begun - 1)
        self._take_aim(session)
        return session

    def size_up(self, career: Career) -> None:
        if career.finished:
            self.keep_form(career.name, Form.level_with(career.average, career.finished)._asdict())
            if self.session:
                self._take_aim(self.session)

    def _take_aim(self, session: Session) -> None:
        session.aim = aim_among([self._form(each) for each in session.players if not each.level])

    def _form(self, player: Player) -> Form:
        return self.form_of(player.name, Form.from_record) or Form()

    def daily_game(self, date: str) -> Session:
        """That day's first try, or a new one for the first person of the set-up screen."""
        if (saved := self.saved_game(Session.from_record)) and saved.daily == date:
            return saved
        people = (each.player for each in self.entrants[: self.player_count] if not each.level)
        players = next(people, Entrant(1).player), Player("Expert", Level.EXPERT)
        session = Session(daily_id(GAME, date), players, daily_seed(date))
        session.daily = date
        return session

    def sit_down(self, session: Session) -> None:
        """Make this the game in play. After a restart, the evening's wins come back with it."""
        self.session = self.unfinished = session
        self._guest_of, self.rotation = {}, None
        for player in session.players:
            if not (player.level or self.form_of(player.name, Form.from_record)):
                self.look_up(player.name)
        if session.daily:
            self.reseat()
            return
        self._offer(session.players)
        self.reseat()
        if not self.wins:
            self.wins = self.recall("wins", partial(self._read_wins, session)) or self.wins
        self.count_wins(session, ())
        if not self.guests:
            self.remember("players", [asdict(player) for player in session.players])

    def count_wins(self, session: Session, winners: Iterable[str]) -> None:
        self.wins.update(winners)
        if self.wins:
            started = self._stored.started
            self.remember("wins", {"game": session.id, "started": started, "wins": dict(self.wins)})

    def _read_wins(self, session: Session, saved: Any) -> Counter[str]:
        """A restart within hours, or into the same game, is still the same evening."""
        now = self._stored.started
        recent = now and 0 <= now - saved["started"] < _EVENING_SECONDS
        wins = saved["wins"] if recent or saved["game"] == session.id else {}
        return Counter({name: int(won) for name, won in wins.items()})

    def _offer(self, players: Sequence[Player]) -> None:
        """Make these the players of the set-up screen."""
        self.player_count = len(players)
        for index, player in enumerate(players):
            unnamed = Entrant(index + 1, "", player.level)
            named = unnamed._replace(name=player.name)
            self.entrants[index] = unnamed if unnamed.player == player else named

    def reseat(self) -> None:
        """Give each player a guest or a gamepad, and hand seats to the computer or back."""
        if not (session := self.session):
            return
        if not self.guests:
            self._guest_of, self.rotation = {}, None
            self.seats.assign_pads(not player.is_computer for player in session.players)
            return
        self._guest_of = match_guests(session.players, self.guests, self._guest_of)
        if session.shared or len(people_among(self.guests)) > MOST_PLAYERS:
            self.rotation = self.rotation or Rotation(session, self.guests, self._guest_of)
            self.rotation.reseat(session.game, self.guests)
        players = list(session.players)
        for player in range(len(players)) if not session.finished else ():
            if (seat := self.seat_of(player)) is None:
                continue
            guest = self.guests[seat]
            level = guest.level or (None if guest.playing else Level.NOVICE)
            players[player] = Player(players[player].name, Level(level) if level else None)
            if players[player].level in (Level.EXPERT, Level.RIVAL):
                self._stood_in_for.add(score_id(session, player))
        session.players = tuple(players)
        if session.shared and session.moves and not session.finished:
            before, self._shared = self._shared, session.shared.record()
            if before != self._shared:
                self.save(session)

    def seat_of(self, player: int | None) -> int | None:
        """A player's place among the guests, or with no party at the table."""
        if not self.guests or player is None:
            return player
        if self.rotation:
            return next(iter(self.sharing(player) or self.rotation.cards.members[player]), None)
        return self._guest_of.get(player)

    def sharing(self, player: int | None) -> list[int]:
        """The guests who have the turn of a shared card."""
        return self.rotation.up(player) if self.rotation and player is not None else []

    def hand_on(self, player: int) -> None:
        """After a turn, or when its people are too slow."""
        if self.rotation:
            self.rotation.hand_on(player)
            self.reseat()

    def play(self, session: Session, move: Move) -> None:
        session.play(move)
        self.save(session)

    def save(self, session: Session) -> None:
        """Tell the host of a move, and at the end of the game of each person's score."""
        self.keep((Ended if session.finished else Progress)(session.record()))
        for number, player in enumerate(session.players if session.finished else ()):
            if not player.is_computer:
                identity, total = score_id(session, number), session.game.cards[number].total
                helped = session.coached or identity in self._stood_in_for
                self.enter_score(Score(identity, player.name, total, helped))
                if not helped:
                    self.keep_form(player.name, self._form(player).after_game(total)._asdict())

    def adviser(self, session: Session) -> "Adviser | None":
        """None until the host has brought the solver's table, which this asks for."""
        return self.advisers.ask_for(session.table_name)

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
        adviser = self.advisers.ready.get(session.table_name)
        if self.coach and adviser and session.game.boxes():
            self._best(adviser, session.game)

    def _best(self, adviser: "Adviser", game: Game) -> Advice:
        if not self._advice or self._advice[0] is not game:
            best = adviser.options(game)[0]
            self._advice = game, Advice(best.move, game.card.total + best.expected)
        return self._advice[1]


def _read_players(entries: Any) -> list[Player]:
    return [
        Player(str(each["name"]), each["level"] and Level(each["level"]))
        for each in entries[:MOST_PLAYERS]
    ]


def _adviser(name: str, table: NDArray[Any]) -> "Adviser":
    from rules.dicey.advice import Adviser  # the solver is slow to import

    return Adviser(table, Joker(name.rpartition("-")[2]))


def score_id(session: Session, player: int) -> str:
    return f"{session.id}-{player + 1}"


def after(current: T, choices: Sequence[T]) -> T:
    """The next choice, going round."""
    return choices[(choices.index(current) + 1) % len(choices)]
