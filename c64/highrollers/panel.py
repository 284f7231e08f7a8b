"""A view in words, for the phones at a party."""

import re
from collections.abc import Sequence

from c64.highrollers.context import RollersContext
from c64.highrollers.controls import ALONG, View
from c64.highrollers.views.board import BoardScreen
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.wording import shown_name
from engine.input import Guest
from engine.prompts import FALSE_START, Kind, Panel, Prompt
from rules.highrollers.evening import TEAM_NAMES, Evening
from rules.highrollers.moves import SEATS


def panel_of(context: RollersContext, view: View, prompts: tuple[Prompt, ...]) -> Panel:
    screen, session = view.screen, context.session
    message = screen.message if context.in_play or not context.guests else "The menu is open"
    question = screen.question if isinstance(screen, QuestionScreen) else None
    if isinstance(screen, BoardScreen | QuestionScreen):
        if screen.detail and (question or not view.notes):
            lines = [message, screen.detail] if question is None else [screen.detail, message]
            message = _run_together(*lines)
        if screen.stage.bonus_money is not None:
            if session and (name := screen.stage.name(session.match.player)) not in message:
                message = f"{name}: {message}"
        elif not any(each.lit for each in screen.stage.contestants):
            message = f"{screen.stage.name(0)} against {screen.stage.name(1)}: {message}"
    elif isinstance(screen, ResultsScreen) and screen.champion.name not in message:
        message = _run_together(screen.title, message)
    notes = dict(view.notes)
    if context.guests:
        # What only keys and the mouse can work is no part of a guest's seat.
        prompts = tuple(
            each._replace(seat=None)
            if each.kind is Kind.UNSEEN and each.action != FALSE_START
            else each
            for each in prompts
        )
        message = _as_spelled(message, context.guests)
        if context.in_play and session and (evening := session.evening):
            evening = evening.after(session.match) if session.finished else evening
            for seat in range(len(context.guests)):
                notes[seat] = _run_together(notes.get(seat, ""), _place_of(evening, seat))
    awaited = [each for each in prompts if each.kind is not Kind.UNSEEN and each.action[0] != ALONG]
    return Panel(
        screen=f"{type(screen).__name__}: {screen.message}",
        message=message,
        question=" ".join(question.text.split()) if question else "",
        prompts=prompts,
        notes=tuple(note for note in notes.items() if note[1]),
        waiting_for=tuple(sorted({each.seat for each in awaited if each.seat is not None})),
        racing=isinstance(screen, QuestionScreen) and screen.racing,
        wants_text=view.wants_text,
    )


def _as_spelled(message: str, guests: Sequence[Guest]) -> str:
    """With each guest's own name in place of what the screen makes of it."""
    own = {shown_name(guest.name): guest.name for guest in reversed(guests) if guest.name}
    names = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: own.get(found[0], ""), message)


def _place_of(evening: Evening, seat: int) -> str:
    for side in SEATS:
        if seat in evening.side(side):
            return f"You are in the {TEAM_NAMES[side]}" if evening.in_teams else ""
    tally = f"Your side tally is {evening.standings[seat].tally}"
    if evening.in_teams or seat not in evening.queue:
        return tally
    ahead = evening.queue.index(seat)
    return f"{tally}. You are {f'number {ahead + 1} in the queue' if ahead else 'next to play'}"


def _run_together(first: str, second: str) -> str:
    joined = not (first and second) or first[-1] in "!?" or second[0].islower()
    return f"{first}{' ' if joined else '. '}{second}".strip()
