"""Choosing the contestants and taking their names."""

import string
from collections.abc import Sequence
from typing import NamedTuple

from c64.drawing.wording import shorten, unaccented
from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BACK, CONFIRM, MENU, MOVE, STEPS, TYPE, View, keyed, moves
from c64.highrollers.scenes.choice import Choice, choose
from c64.highrollers.views.players import (
    DELETE,
    DONE,
    LETTER_BOARD,
    SPACE,
    NameScreen,
    PlayersScreen,
)
from c64.highrollers.views.stage import NAME_LENGTH, Contestant
from engine.prompts import Action
from engine.scene import show_until
from rules.highrollers import Session
from rules.players import Level, Player

Players = tuple[Player, ...]

_NAME_CHARACTERS = frozenset(string.ascii_uppercase + string.digits + " -.'!")
_LEVELS = (Level.NOVICE, Level.EXPERT, None)
_NOTES = (
    "Slow, often wrong, rash with the dice",
    "Quick, sharp, perfect with the dice",
    "Z and X buzz against > and /",
)

_LETTER_KEYS = (
    *(keyed(Action(TYPE, key), "") for row in LETTER_BOARD for key in row),
    *moves(),
    keyed(Action(TYPE, SPACE), "space"),
    keyed(Action(TYPE, DELETE), "backspace delete second", ("DEL", "Erase")),
    MENU,
)


class _Seats(NamedTuple):
    players: Players
    winnings: tuple[int, ...] = (0, 0)

    def with_player(self, seat: int, player: Player) -> "_Seats":
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def contestants(self, lit: int | None = None) -> tuple[Contestant, ...]:
        return tuple(
            Contestant(
                seat, shorten(each.name, NAME_LENGTH), each.is_computer, won, lit=seat == lit
            )
            for seat, (each, won) in enumerate(zip(self.players, self.winnings, strict=True))
        )


def choose_players(context: RollersContext) -> Scene[Players | None]:
    """None if the back arrow is pressed on the way."""
    last = context.session
    if last and last.finished:
        options = ("Keep these players", "New players")
        seated = _Seats(last.players).contestants()
        chosen = yield from choose(
            context,
            Choice(context, options, letters="KN"),
            lambda cursor: PlayersScreen(seated, options, cursor, "A new match starts from $0"),
        )
        if chosen != 1:
            return None if chosen is None else last.players
    kinds = ("One player, novice computer", "One player, expert computer", "Two players")
    return (yield from _seat_players(context, kinds, _Seats((_unnamed(0), _unnamed(1))), (0, 1)))


def new_challenger(context: RollersContext, session: Session) -> Scene[Players | None]:
    """The players for the champion's next match."""
    champion = session.match.player
    winnings = tuple(session.total(seat) * (seat == champion) for seat in (0, 1))
    kinds = ("A novice computer", "An expert computer", "Another person")
    seats = _Seats(session.players, winnings)
    return (yield from _seat_players(context, kinds, seats, (1 - champion,)))


def _seat_players(
    context: RollersContext, kinds: tuple[str, ...], seats: _Seats, open_seats: Sequence[int]
) -> Scene[Players | None]:
    """The last of `open_seats` goes to a rival of one of `kinds`. Then people give their names."""
    rival = open_seats[-1]
    choices = [
        seats.with_player(rival, Player(level.upper(), level) if level else _unnamed(rival))
        for level in _LEVELS
    ]

    def screen(cursor: int | None) -> PlayersScreen:
        kind = cursor or 0
        return PlayersScreen(choices[kind].contestants(), kinds, cursor, _NOTES[kind])

    if (chosen := (yield from choose(context, Choice(context, kinds), screen))) is None:
        return None
    seats = choices[chosen]
    for seat in open_seats:
        if not seats.players[seat].is_computer:
            if (name := (yield from _take_name(context, seats, seat))) is None:
                return None
            seats = seats.with_player(seat, Player(name))
    return seats.players


def _take_name(context: RollersContext, seats: _Seats, seat: int) -> Scene[str | None]:
    typed = ""
    done = (len(LETTER_BOARD[-1]) - 1, len(LETTER_BOARD) - 1)
    cursor = (0, 0) if context.gamepad else done
    refusal = ""
    while True:
        name = typed.strip() or seats.players[seat].name
        shown = seats.with_player(seat, Player(name)).contestants(lit=seat)
        prompt = "Spell a name, then OK" if context.gamepad else "Type a name of up to ten letters"
        under_cursor = LETTER_BOARD[cursor[1]][cursor[0]]
        by_return = keyed(CONFIRM, "return", ("RETURN", "Done" if cursor == done else "Choose"))
        screen = NameScreen(shown, seat, typed, cursor, refusal or prompt)
        act = yield from show_until(View(screen, (by_return, *_LETTER_KEYS), wants_text=True))
        kind, entry = (TYPE, under_cursor) if act.action == CONFIRM else map(str, act.action)
        refusal = ""
        if act.action == BACK:
            return None
        if kind == MOVE:
            across, down = STEPS[entry]
            cursor = (cursor[0] + across) % (done[0] + 1), (cursor[1] + down) % (done[1] + 1)
            context.sound.play(music.STEP)
        elif kind != TYPE:
            continue
        elif entry != DONE:
            typed = _edited(context, typed, entry)
            cursor = cursor if act.action == CONFIRM or entry == DELETE else done
        elif name == seats.players[1 - seat].name:
            refusal = "The other player has that name"
            context.sound.play(music.REFUSED)
        else:
            context.sound.play(music.CHOSEN)
            return name


def _edited(context: RollersContext, typed: str, entry: str) -> str:
    if entry == DELETE:
        edited = typed[:-1]
    else:
        letters = " " if entry == SPACE else unaccented(entry.upper())
        fits = _NAME_CHARACTERS.issuperset(letters) and len(typed + letters) <= NAME_LENGTH
        edited = (typed + letters).lstrip() if fits else typed
    context.sound.play(music.STEP if edited != typed else music.REFUSED)
    return edited


def _unnamed(seat: int) -> Player:
    return Player(f"PLAYER {seat + 1}")
