"""What each kind of page may ask of the party. Anything else closes its connection."""

import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from engine.errors import InputError
from engine.input import LEVELS, Act, Button, HeldKeys, Key
from engine.prompts import Action
from retrodice.errors import REPORTED, describe
from retrodice.hosts.party.choices import party_games
from retrodice.hosts.party.link import Link, page_time
from retrodice.hosts.party.party import Party
from retrodice.hosts.party.roster import Member
from retrodice.hosts.web.inputs import read_action, read_input
from retrodice.storage.bindings import HOST_KEYS

_SECONDS_AT_THE_KEYS = 4


def take_from_phone(party: Party, member: Member, link: Link, message: dict[str, Any]) -> None:
    game = party.on_show
    if party.phones.get(member) is not link:
        return
    match message:
        case {"type": "act"}:
            action, pressed = read_action(message), page_time(message)
            if game and party.running:
                game.act(party.roster.seats.index(member), action, link.clock, pressed)
        case {"type": "watch", "on": bool(on)}:
            link.watching = on
        case {"type": "shown", "number": number}:
            if game and (race := game.showing) and race.number == number:
                race.shown_on_own_screen(link.clock, page_time(message), time.perf_counter())
        case {"type": "leave"}:
            party.see_off(member)
        case _:
            raise InputError("A guest can only work their own seat.")


@dataclass
class ScreenOrders:
    party: Party
    link: Link
    _held: HeldKeys = field(default_factory=HeldKeys)

    def take(self, message: dict[str, Any]) -> None:
        game = self.party.on_show
        try:
            match message:
                case {"type": "key" | "move" | "button"}:
                    self._play(message)
                case {"type": "shown", "number": number}:
                    if game and (race := game.showing) and race.number == number:
                        now = time.perf_counter()
                        race.shown_on_big_screen(self.link.clock, page_time(message), now)
                case {"type": "act"}:
                    self._act(read_action(message))
                case {"guest": number}:
                    self._manage(self.party.roster.numbered(number), message)
                    self.party.changed()
                case _:
                    self._arrange(message)
                    self.party.changed()
        except REPORTED as error:
            self.link.send("notice", text=describe(error))

    def release_everything(self) -> None:
        """For a page that closes with keys down."""
        if self.party.game:
            for change in self._held.releases():
                self.party.game.give(change, self.link.clock)

    def _play(self, message: dict[str, Any]) -> None:
        party, game = self.party, self.party.game
        if game is None:
            return
        given = read_input(
            message, partial(game.settings.bindings.apply, typing=game.panel.wants_text)
        )
        if isinstance(given, Key | Button):
            if isinstance(given, Key) and given.key in HOST_KEYS.values():
                party.paused ^= given.down and given.key == HOST_KEYS["pause"]
                return
            if not given.down:
                if self._held.passes(given):
                    game.give(given, self.link.clock)
                return
            self._step_in()
            if party.running:
                self._held.note(given)
        if party.running:
            game.give(given, self.link.clock)

    def _act(self, action: Action) -> None:
        game = self.party.on_show
        if game and any(each.action == action for each in game.hosts_prompts):
            self._step_in()
            self.party.paused = False
            game.runner.give(Act(None, action))

    def _step_in(self) -> None:
        awaited = bool(self.party.awaited)
        self.party.at_the_keys_until = time.monotonic() + _SECONDS_AT_THE_KEYS * awaited

    def _arrange(self, message: dict[str, Any]) -> None:
        party, choices = self.party, self.party.choices
        match message:
            case {"type": "game", "name": str(name)}:
                choices.pick_game(name)
            case {"type": "mode", "name": str(name)}:
                choices.pick_mode(name)
            case {"type": "topic", "index": int(index), "on": bool(on)}:
                choices.pick_topic(index, on)
            case {"type": "choice", "option": str(option), "value": str(value)}:
                choices.pick_value(option, value)
            case {"type": "delete-answers"}:
                party.delete_answers()
            case {"type": "built-in-questions"}:
                party.use_built_in_questions()
            case {"type": "add-computer", "level": level} if level in LEVELS:
                party.roster.add_computer(level)
            case {"type": "add-player", "name": str(name)}:
                party.roster.add(name)
            case {"type": "shuffle"}:
                party.roster.shuffle_teams()
            case {"type": "remove-away"}:
                for member in [each for each in party.roster if each.has_phone]:
                    if not (party.is_here(member) or member.lapsed):
                        party.see_off(member)
            case {"type": "door", "closed": bool(closed)}:
                party.door.closed = closed
            case {"type": "next-address"}:
                party.addresses.show_next()
            case {"type": "start" | "resume" | "return" as wish}:
                if party.is_reading:
                    party.after_reading = partial(self._arrange, message)
                elif party.in_lobby:
                    self._leave_lobby(wish, message.get("anew") is True)
            case {"type": "pause", "on": bool(on)}:
                party.paused = on
            case {"type": "lobby"}:
                party.in_lobby = True
            case {"type": "end"}:
                party.over = True
            case _:
                raise InputError("The page asked for something unknown. Reload it.")

    def _leave_lobby(self, wish: str, anew: bool) -> None:
        """The Return key plays what is picked. Nothing unfinished ends until the host says so."""
        party, choices, evening = self.party, self.party.choices, self.party.unfinished
        picked = evening and (evening.game, evening.mode) == (choices.spec.name, choices.mode)
        if wish == "resume" or (wish == "return" and picked):
            party.resume()
        elif evening and not anew and not choices.obstacle(party.roster):
            self.link.send("unfinished", title=party_games()[evening.game].title)
        else:
            party.start()

    def _manage(self, member: Member, message: dict[str, Any]) -> None:
        party = self.party
        match message:
            case {"type": "playing", "on": bool(on)}:
                member.playing, member.expected = on, True
                party.even_out_teams()
            case {"type": "team", "team": 0 | 1 as team}:
                member.team, member.placed = int(team), True
            case {"type": "rename", "name": str(name)}:
                party.change_name(member, name)
            case {"type": "stand-in"} if party.is_away(member):
                member.level = LEVELS[0]
            case {"type": "new-phone"} if member.has_phone:
                party.see_off(member, gone=False)
            case {"type": "remove"}:
                party.see_off(member)
                if member.has_phone:
                    party.door.change_code()
