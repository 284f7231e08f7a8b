"""A page's prompts with their seats, and its words, for the phones at a party."""

from itertools import product

from amiga.dicey.context import DiceyContext
from amiga.dicey.views.page import COACH, GO_ON, HELP, MENU, RECAP, REMATCH, Page, names_of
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
            message = f"{players[game.player].name}'s turn. {message}".strip()
        cards = list(zip(players, game.cards, strict=True))
        totals = ", ".join(f"{player.name} {card.total}" for player, card in cards)
        notes = list(product(range(len(context.guests)), [totals, *page.notes]))
        for player, name in enumerate(names_of(players)):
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
        page.screen, message, "", tuple(prompts), tuple(notes), waiting_for, False, page.wants_text
    )
