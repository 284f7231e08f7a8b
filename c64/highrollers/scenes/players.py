"""Choosing the contestants."""

from collections.abc import Sequence
from functools import partial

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

_LEVELS = (Level.NOVICE, Level.EXPERT, None)
_NOTES = (
    "Slow, often wrong, rash with the dice",
    "Quick, sharp, perfect with the dice",
    "Z and X buzz against > and /",
    "The winner stays on, or two teams play",
)
_KINDS = (
    "One player, novice computer",
    "One player, expert computer",
    "Two players",
    "Three to eight people",
)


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
    kind = yield from _choose_rival(context, _KINDS, usual, 1)
    if kind == len(_LEVELS):
        return (yield from gather_people(context))
    players = (
        None
        if kind is None
        else (yield from _name_people(context, _with_rival(usual, 1, kind), SEATS))
    )
    return context.begin(players) if players else None


def new_challenger(context: RollersContext, session: Session) -> Scene[Players | None]:
    """The players for the champion's next match."""
    champion = session.match.player
    rival, winnings = 1 - champion, [session.total(seat) * (seat == champion) for seat in SEATS]
    kinds = ("A novice computer", "An expert computer", "Another person")
    players = tuple(
        each if seat == champion else Player(unnamed(seat).name)
        for seat, each in enumerate(session.players)
    )
    if (kind := (yield from _choose_rival(context, kinds, players, rival, winnings))) is None:
        return None
    return (yield from _name_people(context, _with_rival(players, rival, kind), [rival], winnings))


def _among_guests(context: RollersContext) -> Scene[Session | None]:
    options = ("The winner stays on", "Two teams")
    first = Evening(Mode.WINNER_STAYS_ON).with_people(context.people).filled()
    screen = partial(PlayersScreen, tuple(contestant(first, side) for side in SEATS), options)
    choice = Choice(context, options)
    chosen = yield from choose(context, choice, lambda cursor: screen(cursor, "Every guest plays"))
    return None if chosen is None else context.begin_evening(list(Mode)[chosen], context.people)


def _with_rival(players: Players, seat: int, kind: int) -> Players:
    level = _LEVELS[kind] if kind < len(_LEVELS) else None
    rival = Player(level.upper(), level) if level else players[seat]
    return (*players[:seat], rival, *players[seat + 1 :])


def _contestants(
    context: RollersContext, players: Sequence[Player], winnings: Sequence[int] = (0, 0)
) -> tuple[Contestant, ...]:
    people = context.pair(players)
    return tuple(
        Contestant(seat, each.name, each.face, winnings[seat]) for seat, each in enumerate(people)
    )


def _choose_rival(
    context: RollersContext,
    kinds: tuple[str, ...],
    players: Players,
    seat: int,
    winnings: Sequence[int] = (0, 0),
) -> Scene[int | None]:
    def screen(cursor: int | None) -> PlayersScreen:
        shown = _contestants(context, _with_rival(players, seat, cursor or 0), winnings)
        return PlayersScreen(shown, kinds, cursor, _NOTES[cursor or 0])

    return choose(context, Choice(context, kinds), screen)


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
