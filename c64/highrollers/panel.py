"""A view in words, with people's real names, for a device that does not show the picture."""

from c64.highrollers.card import in_words
from c64.highrollers.context import RollersContext
from c64.highrollers.controls import ALONG, View
from c64.highrollers.sides import names_at
from c64.highrollers.views.board import BoardScreen
from c64.highrollers.views.career import CareerScreen, DailyScreen
from c64.highrollers.views.poll import BarsScreen, BestScreen
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.wording import ordinal
from engine.names import own_name_note, whole
from engine.prompts import FALSE_START, Kind, Panel, Prompt
from rules.highrollers.evening import TEAM_NAMES, Evening
from rules.highrollers.moves import SEATS


def panel_of(context: RollersContext, view: View) -> Panel:
    screen, prompts, session = view.screen, view.prompts, context.session
    notes = dict(view.notes)
    if context.guests:
        prompts = tuple(_at_a_party(each, context.in_play) for each in prompts)
        in_suspense = isinstance(screen, BarsScreen) and not screen.revealed  # points would tell
        if context.in_play and session and (evening := session.evening) and not in_suspense:
            evening = evening.after(session.match) if session.finished else evening
            places, names = _places(evening), names_at(evening)
            for seat, name in enumerate(names[: len(context.guests)]):
                notes[seat] = _run_together(notes.get(seat, ""), places[seat], own_name_note(name))
    panel = Panel(
        screen=f"{type(screen).__name__}: {screen.message}",
        message=_message(context, view),
        prompts=prompts,
        notes=tuple(note for note in notes.items() if note[1]),
        waiting_for=tuple(sorted(_awaited(context, prompts))),
        racing=isinstance(screen, QuestionScreen) and screen.racing,
        wants_text=view.wants_text,
    )
    if not (isinstance(screen, QuestionScreen) and (question := screen.question)):
        return panel
    return panel._replace(
        question=in_words(question),
        answers=question.answers,
        right=question.right_places if screen.revealed else (),
        explanation=screen.explanation,
        undrawn=screen.undrawn,
        asking=session.question_id if session and session.asking and not screen.revealed else "",
    )


def _awaited(context: RollersContext, prompts: tuple[Prompt, ...]) -> set[int]:
    """When everyone answers, play waits for one who is away only if all are."""
    shown = [(each.seat, each) for each in prompts if each.kind is not Kind.UNSEEN]
    if not (context.session and context.polled(context.session)):
        return {seat for seat, each in shown if seat is not None and each.action.name != ALONG}
    playing = {seat for seat, guest in enumerate(context.guests) if guest.playing}
    able = {seat for seat, each in shown if seat is not None and each.enabled}
    return able & (context.present or playing)


def _at_a_party(prompt: Prompt, in_play: bool) -> Prompt:
    """What only keys and the mouse can work is no guest's, and nobody's button is the host's."""
    if prompt.kind is Kind.UNSEEN and prompt.action != FALSE_START:
        return prompt._replace(seat=None)
    if in_play and prompt.kind is Kind.BUTTON and prompt.seat is None:
        return prompt._replace(kind=Kind.HOST)
    return prompt


def _message(context: RollersContext, view: View) -> str:
    screen, session = view.screen, context.session
    message = whole(screen.message) if context.in_play or not context.guests else "The menu is open"
    if isinstance(screen, BoardScreen | QuestionScreen):
        names = [whole(each.name) for each in screen.stage.contestants]
        if isinstance(screen, QuestionScreen) and screen.question:
            message = _run_together(whole(screen.detail), message)
        elif not view.notes:
            message = _run_together(message, whole(screen.detail))
        if screen.stage.bonus_money is not None:
            if session and (name := names[session.match.player]) not in message:
                return f"{name}: {message}"
        elif session and context.polled(session):
            return message
        elif not any(each.lit for each in screen.stage.contestants):
            return f"{names[0]} against {names[1]}: {message}"
    elif isinstance(screen, ResultsScreen) and whole(screen.champion.name) not in message:
        return _run_together(whole(screen.title), message)
    elif isinstance(screen, CareerScreen | DailyScreen):
        return screen.in_words
    elif isinstance(screen, BestScreen):
        best = (f"{ordinal(at)} {whole(who.name)}, {points:,}" for at, who, points in screen.best)
        return _run_together(message, *best)
    return message


def _places(evening: Evening) -> list[str]:
    """Where each seat stands."""
    places = [f"Your side tally is {standing.tally}" for standing in evening.standings]
    for ahead, seat in enumerate(() if evening.in_teams else evening.queue):
        places[seat] += (
            f". You are {f'number {ahead + 1} in the queue' if ahead else 'next to play'}"
        )
    for side in SEATS:
        for seat in evening.side(side):
            places[seat] = f"You are in the {TEAM_NAMES[side]}" if evening.in_teams else ""
    for seat, place in (
        (ranked := evening.places()).items() if evening.polled and evening.asked else ()
    ):
        points = evening.standings[seat].points
        places[seat] = f"You are {ordinal(place)} of {len(ranked)}, with {points:,} points"
    return places


def _run_together(*sentences: str) -> str:
    text = ""
    for sentence in filter(None, sentences):
        joined = not text or text[-1] in "!?" or sentence[0].islower()
        text += f"{' ' if joined else '. '}{sentence}"
    return text.strip()
