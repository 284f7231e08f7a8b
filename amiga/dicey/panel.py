"""A page's prompts with their seats, and its words, for the phones at a party."""

from collections.abc import Iterator
from itertools import product

from amiga.dicey.context import DiceyContext
from amiga.dicey.views.page import (
    COACH,
    GO_ON,
    HELP,
    LETTERING,
    MENU,
    RECAP,
    REMATCH,
    Page,
    names_of,
)
from engine.names import own_name_note, whole
from engine.prompts import Kind, Panel, Prompt
from rules.dicey.scoring import UPPER_TARGET

_NOBODYS = (MENU, HELP, COACH)
_ANYBODYS = (REMATCH, RECAP, GO_ON)
_SITTING_OUT = "You are sitting out, so the computer plays your card"


def panel_of(page: Page, context: DiceyContext) -> Panel:
    seat = context.seat_of(page.player)
    prompts = [
        each if each.action in _NOBODYS else each._replace(seat=seat) for each in page.prompts
    ]
    partners = context.sharing(page.player)[1:]
    prompts += [each._replace(seat=to) for to in partners for each in prompts if each.seat == seat]
    prompts += [
        Prompt(each.action, each.label, guest, enabled=each.enabled)
        for each in page.prompts
        if each.action in _ANYBODYS and each.kind is Kind.BUTTON
        for guest in context.next_to_play()
        if not context.guests[guest].level
    ]
    message, notes = whole(page.message), []
    if session := context.session:
        game, players = session.game, session.players
        if not game.over:
            name = players[game.player].name
            up = " and ".join(context.guests[each].name for each in context.sharing(game.player))
            whose = f"{up}'s turn, for {name}" if up not in ("", name) else f"{name}'s turn"
            message = f"{whose}. {message}".strip()
        cards = list(zip(players, game.cards, strict=True))
        totals = ", ".join(f"{player.name} {card.total}" for player, card in cards)
        notes = list(product(range(len(context.guests)), [totals, *page.notes]))
        for player, name in enumerate(names_of(players)):
            notes += _for_its_members(context, player, name.whole)
            if (own := context.seat_of(player)) is not None and not game.over:
                upper = (
                    f"{name.whole}'s Aces to Sixes: {game.cards[player].upper} of {UPPER_TARGET}"
                )
                notes.append((own, upper))
                if context.guests:
                    away = "" if context.guests[own].playing else _SITTING_OUT
                    notes += ((own, note) for note in (away, own_name_note(name)) if note)
    waiting_for = tuple(sorted({each.seat for each in prompts if each.seat is not None}))
    return Panel(
        page.screen,
        message,
        prompts=tuple(prompts),
        notes=tuple(notes),
        waiting_for=waiting_for,
        wants_text=page.wants_text,
    )


def _for_its_members(context: DiceyContext, player: int, card: str) -> Iterator[tuple[int, str]]:
    """Which shared card is theirs, and by what name the screen calls them to it."""
    if not context.rotation:
        return
    names = LETTERING.names(guest.name for guest in context.guests)
    for seat in context.rotation.cards.members[player]:
        if names[seat].whole != card:
            notes = f"You play for {card}", own_name_note(names[seat])
            yield from ((seat, note) for note in notes if note)
