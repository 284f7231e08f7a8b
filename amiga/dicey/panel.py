"""A page's prompts with their seats, and its words, for the phones at a party."""

from itertools import product

from amiga.dicey.context import DiceyContext
from amiga.dicey.views.page import COACH, HELP, MENU, RECAP, REMATCH, Page
from engine.prompts import Kind, Panel, Prompt
from rules.dicey.scoring import UPPER_TARGET

_NOBODYS = (MENU, HELP, COACH)
_ANYBODYS = (REMATCH, RECAP)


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
    message, notes = page.message, []
    if session := context.session:
        game, players = session.game, session.players
        if not game.over:
            message = f"{players[game.player].name}'s turn. {message}".strip()
        cards = list(zip(players, game.cards, strict=True))
        totals = ", ".join(f"{player.name} {card.total}" for player, card in cards)
        notes = list(product(range(len(context.guests)), [totals, *page.notes]))
        for player, card in enumerate(game.cards):
            if (own := context.seat_of(player)) is not None and not game.over:
                notes.append((own, f"Aces to Sixes: {card.upper} of {UPPER_TARGET}"))
    waiting_for = tuple(sorted({each.seat for each in prompts if each.seat is not None}))
    return Panel(
        page.screen, message, "", tuple(prompts), tuple(notes), waiting_for, False, page.wants_text
    )
