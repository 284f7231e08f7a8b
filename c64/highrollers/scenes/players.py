"""Choosing the contestants."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.regulars import unnamed
from c64.highrollers.scenes.choice import Choice, choose
from c64.highrollers.scenes.naming import take_name
from c64.highrollers.scenes.roster import gather_people
from c64.highrollers.sides import contestant
from c64.highrollers.views.players import PlayersScreen
from c64.highrollers.views.stage import Contestant
from rules.highrollers import Session
from rules.highrollers.evening import Evening, Mode
from rules.highrollers.moves import SEATS
from rules.players import Level, Player

Players = tuple[Player, ...]


class _Opponent(NamedTuple):
    level: Level | None
    label: str
    as_challenger: str
    note: str


_EVENING = _Opponent(None, "Three to eight people", "", "The winner stays on, or two teams play")
_OPPONENTS = (
    _Opponent(
        Level.NOVICE,
        "One player, novice computer",
        "A novice computer",
        "Slow, often wrong, rash with the dice",
    ),
    _Opponent(
        Level.EXPERT,
        "One player, expert computer",
        "An expert computer",
        "Quick, sharp, perfect with the dice",
    ),
    _Opponent(None, "Two players", "Another person", "Z and X buzz against > and /"),
    _EVENING,
    _Opponent(
        Level.RIVAL,
        "One player, a worthy rival",
        "A worthy rival",
        "A computer that keeps level with you",
    ),
)

ABOUT_COMPUTERS = {
    label: each.note
    for each in _OPPONENTS
    if each.level
    for label in (each.label, each.as_challenger)
}


def new_match(context: RollersContext) -> Scene[Session | None]:
    """Begin a match or an evening. None if the back arrow is pressed on the way."""
    last = context.session
    if context.guests:
        return (yield from _among_guests(context))
    if last and last.finished and not last.evening:
        options = ("Keep these players", "New players")
        screen = partial(PlayersScreen, _contestants(context, last.players), options)
        chosen = yield from choose(
            context,
            Choice(context, options, letters="KN"),
            lambda cursor: screen(cursor, "A new match starts from $0"),
        )
        if chosen != 1:
            return None if chosen is None else context.begin(last.players)
    usual = tuple(Player(context.regulars.at(seat).name) for seat in SEATS)
    offered = {each.label: each for each in _OPPONENTS}
    opponent = yield from _choose_opponent(context, offered, usual, 1)
    if opponent is _EVENING:
        return (yield from gather_people(context))
    if opponent is None:
        return None
    players = yield from _name_people(context, _with_opponent(usual, 1, opponent), SEATS)
    return context.begin(players) if players else None


def new_challenger(context: RollersContext, session: Session) -> Scene[Players | None]:
    """The players for the champion's next match."""
    champion = session.match.player
    other, winnings = 1 - champion, [session.total(seat) * (seat == champion) for seat in SEATS]
    offered = {each.as_challenger: each for each in _OPPONENTS if each.as_challenger}
    players = tuple(
        each if seat == champion else Player(unnamed(seat).name)
        for seat, each in enumerate(session.players)
    )
    opponent = yield from _choose_opponent(context, offered, players, other, winnings)
    if opponent is None:
        return None
    players = _with_opponent(players, other, opponent)
    return (yield from _name_people(context, players, [other], winnings))


def _among_guests(context: RollersContext) -> Scene[Session | None]:
    options = ("The winner stays on", "Two teams")
    first = Evening(Mode.WINNER_STAYS_ON).with_people(context.people).filled()
    screen = partial(PlayersScreen, tuple(contestant(first, side) for side in SEATS), options)
    choice = Choice(context, options)
    chosen = yield from choose(context, choice, lambda cursor: screen(cursor, "Every guest plays"))
    return None if chosen is None else context.begin_evening(list(Mode)[chosen], context.people)


def _with_opponent(players: Players, seat: int, opponent: _Opponent) -> Players:
    level = opponent.level
    player = Player(level.upper(), level) if level else players[seat]
    return (*players[:seat], player, *players[seat + 1 :])


def _contestants(
    context: RollersContext, players: Sequence[Player], winnings: Sequence[int] = (0, 0)
) -> tuple[Contestant, ...]:
    people = context.pair(players)
    return tuple(
        Contestant(seat, each.name, each.face, winnings[seat]) for seat, each in enumerate(people)
    )


def _choose_opponent(
    context: RollersContext,
    offered: Mapping[str, _Opponent],
    players: Players,
    seat: int,
    winnings: Sequence[int] = (0, 0),
) -> Scene[_Opponent | None]:
    labels = tuple(offered)

    def screen(cursor: int | None) -> PlayersScreen:
        opponent = offered[labels[cursor or 0]]
        shown = _contestants(context, _with_opponent(players, seat, opponent), winnings)
        return PlayersScreen(shown, labels, cursor, opponent.note)

    chosen = yield from choose(context, Choice(context, labels), screen)
    return None if chosen is None else offered[labels[chosen]]


def _name_people(
    context: RollersContext,
    players: Players,
    open_seats: Sequence[int],
    winnings: Sequence[int] = (0, 0),
) -> Scene[Players | None]:
    named = list(players)
    for seat in open_seats:
        if not named[seat].is_computer:
            other = named[1 - seat]
            taken = [other.name] if other.is_computer or seat == open_seats[-1] else []
            beside = [_contestants(context, named, winnings)[1 - seat]]
            if (regular := (yield from take_name(context, seat, seat, beside, taken))) is None:
                return None
            named[seat] = Player(regular.name)
    return tuple(named)
