"""The party as each page is told of it. A phone is told only what its own player may know."""

import functools
import time
from typing import Any

import segno

from retrodice.hosts.party import limits
from retrodice.hosts.party.choices import party_games
from retrodice.hosts.party.party import Party
from retrodice.hosts.party.roster import Member
from retrodice.hosts.web.feed import panel_json

_LONELY_AFTER = 40  # seconds


def join_url(party: Party) -> str:
    return f"{party.addresses.for_phones}#{party.door.invitation}"


def short_address(party: Party) -> str:
    return party.addresses.for_phones.removeprefix("http://").rstrip("/")


def hold_up(party: Party) -> str:
    """Why the game stands still, if it does."""
    if not (game := party.on_show):
        return ""
    if not party.screens:
        return "Paused: the big screen's page is closed."
    if party.paused:
        return "Paused by the host."
    if party.waiting:
        return f"Waiting for {' and '.join(each.name for each in party.awaited)} to come back."
    return "".join(f"{line}..." for line in game.tables.progress_card()[:1])


def for_phone(party: Party, member: Member, held_up: str) -> dict[str, Any]:
    game, seat = party.on_show, party.roster.seats.index(member)
    in_teams = game.in_teams if game else party.choices.in_teams
    return {
        "name": member.name,
        "face": member.face,
        "team": member.team if in_teams else None,
        "seat": seat,
        "title": (game.runner.recipe if game else party.choices).spec.title,
        "heldUp": held_up,
        "plays": member in party.choices.seated(party.roster),
        "panel": game and panel_json(game.panel, [seat]),
        "others": [] if game else [each.name for each in party.roster if each is not member],
    }


def for_screen(party: Party, held_up: str) -> dict[str, Any]:
    choices, game = party.choices, party.on_show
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
        "guests": [_guest(party, member) for member in party.roster],
        "inTeams": game.in_teams if game else choices.in_teams,
        "games": {name: spec.title for name, spec in party_games().items()},
        "game": choices.spec.name,
        "modes": choices.spec.modes,
        "mode": choices.mode,
        "seated": [each.number for each in choices.seated(party.roster)],
        "topics": [
            {"name": name, "count": count, "on": index not in left_out}
            for index, (name, count) in enumerate(choices.topics)
        ],
        "ownQuestions": not choices.options.get("disks"),
        "obstacle": choices.obstacle(party.roster),
        "uploadBytes": limits.UPLOAD_BYTES,
        "unfinished": party.evening and party_games()[party.evening.game].title,
    }


def advice(party: Party) -> list[str]:
    """What to try if phones cannot get in."""
    addresses = party.addresses
    if party.phones:
        return []
    if addresses.out_of_reach:
        return [
            "Only this computer can reach this address. For phones, connect it to the Wi-Fi "
            "and leave out --host."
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
