"""The party as each page is told of it. A phone is told only what its own player may know."""

import functools
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import segno

from engine.prompts import Panel, Prompt
from retrodice.hosts.party import limits
from retrodice.hosts.party.choices import party_games
from retrodice.hosts.party.party import Party
from retrodice.hosts.party.roster import Member
from retrodice.hosts.web.feed import panel_json

_LONELY_AFTER = 40  # seconds
_DELAYS_SECONDS = 2
_NAMES_ON_A_PHONE = 8


def join_url(party: Party) -> str:
    return f"{party.addresses.for_phones}#{party.door.invitation}"


def short_address(party: Party) -> str:
    return party.addresses.for_phones.removeprefix("http://").rstrip("/")


def hold_up(party: Party) -> str:
    """Why the game stands still, if it does."""
    if not (game := party.on_show):
        return "Getting ready..." if party.is_reading else ""
    if not party.screens:
        return "Paused: the big screen's page is closed."
    if party.paused:
        return "Paused by the host."
    if party.waiting:
        return f"Waiting for {_some_of(party.awaited)} to come back."
    return "".join(f"{line}..." for line in game.tables.progress_card()[:1])


def _some_of(members: list[Member]) -> str:
    first, *others = (each.name for each in members)
    return " and ".join([first, *([f"{len(others)} others"] if len(others) > 1 else others)])


class StateSender:
    """Sends each page its state. It builds one only when what goes into it has changed."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._for_screens: object = None
        self._causes: object = None
        self._panel: Panel | None = None
        self._said: tuple[str, ...] = ()
        self._panels: dict[Member, Panel | None] = {}
        self._hosts_prompts: list[Prompt] = []

    def send(self) -> None:
        party = self._party
        game, held_up = party.on_show, hold_up(party)
        causes, panel = (party.changes, held_up), game.panel if game else None
        said = game.said if game else ()
        if for_all := (causes, said) != (self._causes, self._said):
            self._panels = {}
        if for_all or panel is not self._panel:
            self._causes, self._panel, self._said = causes, panel, said
            self._hosts_prompts = game.hosts_prompts if game else []
            self._send_to_phones(held_up)
        now = party.awaited, party.paused, party.has_results, time.monotonic() // _DELAYS_SECONDS
        if self._for_screens != (shown := (causes, self._hosts_prompts, now)):
            self._for_screens, state = shown, for_screen(party, held_up)
            for screen in party.screens:
                screen.show_state(state)

    def _send_to_phones(self, held_up: str) -> None:
        party, seats = self._party, self._party.roster.seats
        panels = _by_seat(self._panel, len(seats)) if self._panel else [None] * len(seats)
        seated = set(() if self._panel else party.choices.seated(party.roster))
        names = [] if self._panel else [each.name for each in party.roster if each.expected]
        for seat, (member, panel) in enumerate(zip(seats, panels, strict=True)):
            if member in party.phones and self._panels.get(member, ()) != panel:
                self._panels[member] = panel
                state = _for_phone(party, seat, panel, member in seated, names)
                party.phones[member].show_state(state | {"heldUp": held_up, "said": self._said})


def _for_phone(
    party: Party, seat: int, panel: Panel | None, seated: bool, names: list[str]
) -> dict[str, Any]:
    game, choices, member = party.on_show, party.choices, party.roster.seats[seat]
    others = [each for each in names[: _NAMES_ON_A_PHONE + 1] if each != member.name]
    return {
        "name": member.name,
        "face": member.face,
        "team": member.team if (game or choices).in_teams else None,
        "seat": seat,
        "title": (game.recipe if game else choices).spec.title,
        "plays": member.plays if game else seated,
        "panel": panel and panel_json(panel),
        "others": others,
        "moreOthers": max(len(names) - 1 - len(others), 0),
    }


def _by_seat(panel: Panel, seats: int) -> Sequence[Panel | None]:
    """Each with nothing of another seat's, so that one guest's tap is news to one phone."""
    prompts, notes = defaultdict(list), defaultdict(list)
    for prompt in panel.prompts:
        prompts[prompt.seat].append(prompt)
    for note in panel.notes:
        notes[note[0]].append(note)
    awaited = set(panel.waiting_for)
    return [
        panel._replace(
            prompts=tuple(prompts[seat]),
            notes=tuple(notes[seat]),
            waiting_for=tuple(awaited & {seat} if len(awaited) > 1 else awaited),
        )
        for seat in range(seats)
    ]


def for_screen(party: Party, held_up: str) -> dict[str, Any]:
    choices, game, evening = party.choices, party.on_show, party.unfinished
    left_out = set(choices.left_out)
    return {
        "inLobby": party.in_lobby,
        "paused": party.paused,
        "heldUp": held_up,
        "awaited": [each.number for each in party.awaited],
        "address": short_address(party),
        "code": party.door.code,
        "qr": _qr_picture(join_url(party)),
        "advice": advice(party),
        "otherAddresses": not party.addresses.public_url and len(party.addresses.choices) > 1,
        "guests": [_guest(party, member) for member in party.roster if not member.lapsed],
        "inTeams": game.in_teams if game else choices.in_teams,
        "games": {name: spec.title for name, spec in party_games().items()},
        "game": choices.spec.name,
        "modes": choices.spec.modes,
        "mode": choices.mode,
        "choices": [
            {"option": option, "label": label, "values": list(values.items())}
            | {"value": choices.values.get(option, next(iter(values)))}
            for option, label, values, not_in in choices.spec.lobby
            if choices.mode not in not_in
        ],
        "prompts": [
            each.action._asdict() | {"label": each.label}
            for each in (game.hosts_prompts if game else ())
        ],
        "hasAnswers": party.has_results,
        "seated": [each.number for each in choices.seated(party.roster)],
        "topics": [
            {"name": name, "count": count, "on": index not in left_out}
            for index, (name, count) in enumerate(choices.topics)
        ],
        "builtIn": not choices.questions.disks,
        "remarks": choices.questions.remarks,
        "doorClosed": party.door.closed,
        "obstacle": choices.obstacle(party.roster),
        "uploadBytes": limits.UPLOAD_BYTES,
        "unfinished": evening and party_games()[evening.game].title,
    }


def advice(party: Party) -> list[str]:
    """What to try if phones cannot get in."""
    addresses = party.addresses
    if party.phones:
        return []
    if addresses.out_of_reach:
        return [
            "Only this computer can reach this address. For phones, connect it to the Wi-Fi, "
            "and start the party with no address of its own."
        ]
    lines = []
    if len(addresses.choices) > 1 and not addresses.public_url:
        others = ", ".join(addresses.choices[1:])
        lines.append(
            f"If a phone finds nothing there, try this computer's other address: {others}."
        )
    if time.monotonic() - party.opened > _LONELY_AFTER:
        lines.append(
            "No phone yet? Put it on the same Wi-Fi as this computer, not a guest network or a "
            "VPN, and let Python through this computer's firewall."
        )
    return lines


def _guest(party: Party, member: Member) -> dict[str, Any]:
    return {
        "number": member.number,
        "name": member.name,
        "face": member.face,
        "team": member.team,
        "playing": member.plays,
        "hasPhone": member.has_phone,
        "level": member.level,
        "free": member.has_phone and not member.token,
        "delay": round(party.phones[member].clock.delay * 1000) if party.is_here(member) else None,
    }


@functools.lru_cache(maxsize=1)
def _qr_picture(url: str) -> str:
    return str(segno.make_qr(url, error="l").png_data_uri(border=3))
