"""An evening: match after match, with the standings between them and a winner at the end."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BUTTON, GO, View, buzzer_keys, go_on, key_caps
from c64.highrollers.scenes.choice import ACROSS, SETTLING, Choice
from c64.highrollers.scenes.match import final_results, play_match
from c64.highrollers.scenes.recap import show_recap
from c64.highrollers.scenes.room import best_screen, introduce_the_teams, show_the_best
from c64.highrollers.scenes.waits import frames, restart_if_reseated, until_pressed, wait
from c64.highrollers.sides import Member, contestant, evening_of, names_at, players_of
from c64.highrollers.views.evening import LINES_ON_A_PAGE, EveningScreen, Line, WinnerScreen
from c64.highrollers.views.stage import Contestant, Mood
from engine.names import worded
from engine.prompts import Action, Kind, Prompt
from engine.scene import pause, show_until
from rules.highrollers import Session
from rules.highrollers.evening import Evening, Standing
from rules.highrollers.moves import SEATS
from rules.highrollers.plan import OPEN

_NEW_EVENING = go_on("New evening")._replace(kind=Kind.HOST)
_NEXT, _FINISH, _RECAP = range(3)
_SECONDS_A_PAGE = 5
_PLACES_SHOWN = 5


def play_evening(context: RollersContext, session: Session) -> Scene[None]:
    """At a party it has no end, as each evening offers another."""
    context.sit_down(session)
    if not session.moves and context.polled(session):
        yield from introduce_the_teams(evening_of(session))
    elif not session.moves and len(evening_of(session).playing) > len(SEATS):
        yield from restart_if_reseated(partial(evening_of, session), partial(_line_up, context))
    while True:
        if not session.finished:
            yield from play_match(context, session)
            if session.finished:
                screen = final_results(context, session)
                message = worded("{} wins the match", screen.champion.name)
                context.sound.play_music(music.THEME)
                yield from wait(replace(screen, message=message), frames(4))
        if (yield from _between_matches(context, session)):
            evening, champion = _with_this_match(session), session.match.player
            stays = evening.side(champion) == evening_of(session).side(champion) != []
            after = session if stays or evening.in_teams else None
            session = context.begin(players_of(evening), after, evening)
            continue
        context.retire(session)
        yield from _name_the_winner(context, session)
        if not context.guests:
            return
        session = context.begin_evening(evening_of(session).mode, context.people)


def _with_this_match(session: Session) -> Evening:
    return evening_of(session).after(session.match)


def _people(evening: Evening) -> list[Member]:
    names = names_at(evening)
    seats = (seat for seat in evening.playing if not evening.people[seat].level)
    return [Member.of(seat, names[seat], None) for seat in seats]


def _line_up(context: RollersContext, evening: Evening) -> Scene[object]:
    screen = _pages(context, evening, "{} against {}")[0]
    return until_pressed(screen, "Start", lambda: [] if context.guests else _people(evening))


def _between_matches(context: RollersContext, session: Session) -> Scene[bool]:
    """Returns whether there is to be another."""
    if context.time_is_up(session) or not session.finished:
        return False
    if context.polled(session):
        yield from show_the_best(context, session)
        return not context.called_off
    while True:
        chosen = yield from restart_if_reseated(
            partial(_with_this_match, session), partial(_standings, context)
        )
        if chosen != _RECAP:
            return chosen == _NEXT
        yield from show_recap(context, session, _pages(context, _with_this_match(session), "")[0])


def _standings(context: RollersContext, evening: Evening) -> Scene[int]:
    """Phones can finish an open evening once everybody has had a match. So do computers alone."""
    complete, people = evening.all_have_played, _people(evening)
    pages = _pages(context, evening, "Next: {} against {}")
    buttons = ("NEXT MATCH", "FINISH", "RECAP")
    choice = Choice(context, buttons, BUTTON, letters="NFR", settling=2 * SETTLING, hints=ACROSS)
    complete &= context.plan.length == OPEN
    labels = ["Next match", "Finish the evening"][: 1 + complete] if context.guests else []
    for_phones = tuple(
        Prompt(Action(BUTTON, place), label, each.seat)
        for each in people
        for place, label in enumerate(labels)
    )
    shown = 0
    while people or shown < frames(_SECONDS_A_PAGE * len(pages)):
        page = pages[shown // frames(_SECONDS_A_PAGE) % len(pages)]
        screen = replace(page, buttons=buttons, button=choice.cursor)
        act = yield View(screen, choice.prompts + for_phones)
        shown += act is None
        if (chosen := choice.take(act)) is not None:
            context.sound.play(music.CHOSEN)
            return chosen
    return _FINISH if complete else _NEXT


def _pages(context: RollersContext, evening: Evening, message: str) -> list[EveningScreen]:
    """`message` is filled in with the two sides' names."""
    names = names_at(evening)
    tables = []
    for side, seats in enumerate(
        map(evening.side, SEATS) if evening.in_teams else [evening.ranking()]
    ):
        if context.guests and evening.in_teams:
            seats.sort(key=lambda seat: -evening.standings[seat].tally)
        keys = (
            buzzer_keys(side, place, len(seats)) * (not context.guests)
            for place in range(len(seats))
        )
        tables.append(
            [
                Line(place, names[seat], evening.standings[seat], key_caps(own))
                for place, (seat, own) in enumerate(zip(seats, keys, strict=True), 1)
            ]
        )
    contestants = tuple(contestant(evening, side) for side in SEATS)
    firsts = range(0, max(1, *map(len, tables)), LINES_ON_A_PAGE)
    return [
        EveningScreen(
            contestants,
            tuple(tuple(lines[first : first + LINES_ON_A_PAGE]) for lines in tables),
            tuple(names[seat] for seat in evening.queue),
            tuple(team.wins for team in evening.teams),
            any(standing.tally for standing in evening.standings),
            worded(message, *(each.name for each in contestants)),
            page=f"PAGE {page}/{len(firsts)}" * (len(firsts) > 2),
        )
        for page, first in enumerate(firsts, 1)
    ]


def _final_order(evening: Evening) -> list[tuple[Contestant, Standing]]:
    """As in the standings: by matches won, then money, then the tally."""
    if evening.in_teams:
        entries = [(contestant(evening, side), evening.teams[side]) for side in SEATS]
    else:
        entries = []
        for seat, name in enumerate(names_at(evening)):
            person, standing = evening.people[seat], evening.standings[seat]
            if standing != Standing() or not seat:
                face = None if person.level else person.face
                entries.append((Contestant(0, name, face, standing.winnings), standing))
    return sorted(entries, key=lambda entry: entry[1].merit, reverse=True)


def winner_screen(evening: Evening) -> WinnerScreen:
    (winner, best), *others = entries = _final_order(evening)
    level = [each.name for each, standing in others if standing.merit == best.merit]
    message = worded("{} wins the evening", winner.name)
    if level:
        rest = f"{len(level)} more" if level[1:] else level[0]
        message = worded("{} and {} share it", winner.name, rest)
    elif others and (second := others[0][1]).merit[:2] == best.merit[:2]:
        message = worded("{} wins on the tally, {} to {}", winner.name, best.tally, second.tally)
    width = max(len(each.name) for each, _ in entries)
    lines = tuple(
        (f"{each.name:{width}} won {min(standing.wins, 99)}", each.winnings)
        for each, standing in entries[:_PLACES_SHOWN]
    )
    title = "A TIE!" if level else worded("{} WINS!", winner.name)
    champion = replace(winner, games=min(best.wins, 2), lit=True, mood=Mood.GLAD)
    return WinnerScreen(title, champion, lines, message)


def _name_the_winner(context: RollersContext, session: Session) -> Scene[None]:
    evening = _with_this_match(session)
    screen = winner_screen(evening)
    context.sound.play(music.WIN)
    if not context.guests:
        yield from until_pressed(screen, "High scores", lambda: _people(evening))
        return
    # A hurried tap, meant for the standings, must not sweep the winner away.
    yield from pause(View(screen), frames(2), ())
    if context.polled(session):
        yield from _show_both_winners(screen, evening)
        return
    while True:
        # No guest starts again what the host has set a length for.
        people = _people(evening_of(session)) if context.plan.length == OPEN else ()
        phones = (Prompt(GO, "New evening", each.seat) for each in people)
        act = yield from show_until(View(screen, (_NEW_EVENING, *phones)))
        if act.action == GO:
            return


def _show_both_winners(team: WinnerScreen, evening: Evening) -> Scene[None]:
    """The winning team and the best five, by turns. Only the host begins another evening."""
    prompts, best = (_NEW_EVENING,), best_screen(evening, final=True)
    for view, seconds in cycle(((View(team, prompts), 4), (View(best, prompts), 12))):
        if (yield from pause(view, frames(seconds), (GO,))):
            return
