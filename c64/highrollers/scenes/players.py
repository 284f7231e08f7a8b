"""Choosing the contestants and taking their names."""

import string
from collections.abc import Sequence

from c64.highrollers import music
from c64.highrollers.keys import Key
from c64.highrollers.scenes.flow import MENU, Choice, Scene, choose, next_key
from c64.highrollers.screens.players import (
    DELETE,
    LETTER_BOARD,
    SPACE,
    NameScreen,
    PlayersScreen,
)
from c64.highrollers.screens.stage import NAME_LENGTH, Contestant
from c64.highrollers.screens.wording import shorten, unaccented
from c64.highrollers.studio import Studio
from rules.players import Level, Player

Players = tuple[Player, ...]

_NAME_CHARACTERS = frozenset(string.ascii_uppercase + string.digits + " -.'!")
_LEVELS = (Level.NOVICE, Level.EXPERT, None)
_NOTES = (
    "Slow, often wrong, rash with the dice",
    "Quick, sharp, perfect with the dice",
    "Z and X buzz against > and /",
)
_HINTS = (("▲▼", "Move"), ("RETURN", "Choose"), MENU)


def choose_players(studio: Studio) -> Scene[Players | None]:
    """None if the back arrow is pressed on the way."""
    last = studio.session
    if last and last.finished:
        options = ("Keep these players", "New players")
        seated = _seated(last.players)
        chosen = yield from choose(
            studio,
            Choice(studio, len(options), letters="KN"),
            lambda cursor: PlayersScreen(
                seated, options, cursor, "A new match starts from $0", _HINTS
            ),
        )
        if chosen != 1:
            return None if chosen is None else last.players
    kinds = ("One player, novice computer", "One player, expert computer", "Two players")
    players = yield from _choose_rival(studio, kinds, (_unnamed(0), _unnamed(1)), 1)
    return players and (yield from _take_names(studio, players, (0, 1)))


def new_challenger(studio: Studio, players: Players, champion: int) -> Scene[Players | None]:
    kinds = ("A novice computer", "An expert computer", "Another person")
    chosen = yield from _choose_rival(studio, kinds, players, 1 - champion)
    return chosen and (yield from _take_names(studio, chosen, (1 - champion,)))


def _choose_rival(
    studio: Studio, kinds: tuple[str, ...], players: Players, seat: int
) -> Scene[Players | None]:
    def with_rival(kind: int) -> Players:
        level = _LEVELS[kind]
        return _replaced(players, seat, Player(level.upper(), level) if level else _unnamed(seat))

    def screen(cursor: int | None) -> PlayersScreen:
        kind = cursor or 0
        return PlayersScreen(_seated(with_rival(kind)), kinds, cursor, _NOTES[kind], _HINTS)

    chosen = yield from choose(studio, Choice(studio, len(kinds)), screen)
    return None if chosen is None else with_rival(chosen)


def _take_names(studio: Studio, players: Players, seats: Sequence[int]) -> Scene[Players | None]:
    for seat in seats:
        if not players[seat].is_computer:
            if (name := (yield from _take_name(studio, players, seat))) is None:
                return None
            players = _replaced(players, seat, Player(name))
    return players


def _replaced(players: Players, seat: int, player: Player) -> Players:
    return (*players[:seat], player, *players[seat + 1 :])


def _take_name(studio: Studio, players: Players, seat: int) -> Scene[str | None]:
    typed = ""
    done = (len(LETTER_BOARD[-1]) - 1, len(LETTER_BOARD) - 1)
    cursor = (0, 0) if studio.gamepad else done
    prompt = "Spell a name, then OK" if studio.gamepad else "Type a name of up to ten letters"
    message = prompt
    while True:
        name = typed.strip() or players[seat].name
        shown = _replaced(players, seat, Player(name))
        hints = (("RETURN", "Done" if cursor == done else "Choose"), ("DEL", "Erase"), MENU)
        screen = NameScreen(_seated(shown, seat), seat, typed, cursor, message, hints)
        key = yield from next_key(screen)
        message = prompt
        if key.is_back:
            return None
        if key.step:
            across, down = key.step
            cursor = (cursor[0] + across) % (done[0] + 1), (cursor[1] + down) % (done[1] + 1)
            studio.sound.play(music.STEP)
        elif not key.is_return:
            typed = _edited(studio, typed, _typed_by(key))
            cursor = done if len(key.name) == 1 else cursor
        elif cursor != done:
            typed = _edited(studio, typed, LETTER_BOARD[cursor[1]][cursor[0]])
        elif name == players[1 - seat].name:
            message = "The other player has that name"
            studio.sound.play(music.REFUSED)
        else:
            studio.sound.play(music.CHOSEN)
            return name


def _typed_by(key: Key) -> str:
    if key.name in ("backspace", "delete") or key.is_second_button:
        return DELETE
    return SPACE if key.name == "space" else key.name if len(key.name) == 1 else ""


def _edited(studio: Studio, typed: str, entry: str) -> str:
    if not entry:
        return typed
    if entry == DELETE:
        edited = typed[:-1]
    else:
        letters = " " if entry == SPACE else unaccented(entry.upper())
        fits = _NAME_CHARACTERS.issuperset(letters) and len(typed + letters) <= NAME_LENGTH
        edited = (typed + letters).lstrip() if fits else typed
    studio.sound.play(music.STEP if edited != typed else music.REFUSED)
    return edited


def _unnamed(seat: int) -> Player:
    return Player(f"PLAYER {seat + 1}")


def _seated(players: Sequence[Player], lit: int | None = None) -> tuple[Contestant, ...]:
    return tuple(
        Contestant(seat, shorten(player.name, NAME_LENGTH), player.is_computer, lit=seat == lit)
        for seat, player in enumerate(players)
    )
