"""Dicey! by ear."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from amiga.dicey.context import DiceyContext, after
from amiga.dicey.views import career, guide, title
from amiga.dicey.views.card import DONE, Purpose, Sheet
from amiga.dicey.views.menu import FLASHING, QUIT, VOLUME, Menu
from amiga.dicey.views.page import COACH, GO, GO_ON, MENU, Page, View
from amiga.dicey.views.prompts import box_action
from amiga.dicey.views.setup import ENTER, SPEED, Form
from amiga.dicey.views.standings import PLACES, HighScores, Results
from amiga.dicey.views.table import LOOK, ROLL, SCORE, Table
from amiga.dicey.views.wording import advice_line, box_name, joker_news
from engine.career import Career
from engine.input import Act
from engine.names import whole
from engine.prompts import Action, Kind, Panel, Prompt
from engine.speech import Choice, Speech, Topics, ask_for_name, choices_of, sentences
from engine.wording import counted, series
from rules.daily import first_try
from rules.dicey import Category, Game, Joker
from rules.dicey.game import ROLLS
from rules.dicey.scoring import CATEGORIES, UPPER_TARGET
from rules.players import Level, Player

_ONLY_ON_A_SCREEN = (SPEED, VOLUME, FLASHING, career.COPY)
_TIPS = (
    "The words card and score say how you stand. Coach gives advice, and stars your score.",
    "To be quick, type the faces to keep, as in: keep 3 3 5. The word boxes says what each gives.",
)
"""Before the first roll, and after it."""


def speech_of_view(context: DiceyContext, view: View, page: Page, panel: Panel) -> Speech:
    state, session = view.state, context.session
    topics = partial(_topics, session.players, session.game) if session else dict
    if isinstance(state, Table | Sheet):
        lines, offered = (
            _table(context, state, panel) if isinstance(state, Table) else _sheet(state, panel)
        )
        advice = advice_line(state.advice, state.game) if state.advice else ""
        if offered:
            offered += [Choice("Coach", (Act(None, COACH),), listed=False)]
            offered += [Choice("Menu", (Act(None, MENU),), listed=False)]
        said = sentences(*lines, advice)
        tip = _TIPS[bool(state.game.dice)] * (isinstance(state, Table) and state.game.can_roll)
        return Speech(said, tuple(offered), topics, tip=tip)
    if isinstance(state, Form) and state.draft:
        keep = Choice(
            f"Play as {state.entrants[state.draft.seat].player.name}", (Act(None, ENTER),)
        )
        asked = sentences(ask_for_name(state.draft.seat), page.message)
        return Speech(asked, (keep,), after_name=keep.acts)
    said = sentences(*_page(view, page))
    busy = view.draw is career.draw_career and (not isinstance(state, Career) or state.left)
    if busy or context.demo or (isinstance(state, Results) and not state.settled):
        return Speech(said)
    buttons = sorted(panel.buttons(), key=lambda each: each.action == MENU)
    prompts = (each._replace(label=_label(context, state, each)) for each in buttons)
    named = Panel(prompts=tuple(each for each in prompts if each.label))
    first = title.RESUME if view.draw is title.draw and state else GO
    choices = choices_of(named, lambda each: each.action == first)
    if isinstance(state, HighScores) and state.fresh:
        choices = (Choice("Quit", (Act(None, MENU), Act(None, QUIT))), *choices)
    return Speech(said, choices, topics)


def _seat(panel: Panel, action: Action) -> int | None:
    return next((each.seat for each in panel.prompts if each.action == action), None)


def _turn(players: Sequence[Player], game: Game) -> str:
    return f"{players[game.player].name}'s turn, round {game.round} of {len(CATEGORIES)}"


def _rolled(game: Game) -> str:
    return f"The dice: {', '.join(map(str, sorted(game.dice)))}"


def _table(context: DiceyContext, table: Table, panel: Panel) -> tuple[list[str], list[Choice]]:
    game, lines = table.game, [_turn(table.players, table.game)]
    if game.over:
        return [], []
    kept = sorted(face for face, held in zip(game.dice, table.keep, strict=False) if held)
    computer = table.players[game.player].is_computer
    if table.flights:
        keeps = f"It keeps {series(kept)}" if kept else "It rolls all five again"
        return [*lines, keeps * (computer and game.rolls_left < ROLLS - 1)], []
    if game.dice:
        lines.append(f"Roll {ROLLS - game.rolls_left} of {ROLLS}. {_rolled(game)}")
    if table.cheering:
        lines.append("Dicey!" + " 100 extra!" * game.earns_extra)
    if table.watching:
        return lines, []
    act = partial(Act, _seat(panel, ROLL))
    if not game.dice:
        is_daily = bool(context.session and table.hint == first_try(context.session.daily))
        return [table.hint * is_daily, *lines], [Choice("Roll", (act(ROLL),))]
    boxes = _boxes(game, panel, listed=context.plain and not game.can_roll)
    score = Choice("Fill a box", (act(SCORE),))
    if not game.can_roll:
        return [*lines, joker_news(game)], boxes if context.plain else [score]
    lines += [f"Keeping {series(kept)}" * bool(kept), table.hint * table.hint.startswith("Nothing")]
    others = f"the other {len(game.dice) - len(kept)}" if kept else "all five"
    steps = [Choice(f"Roll {others}", (act(ROLL),))] * (not all(table.keep)) + [score]
    offered = steps[:: -1 if table.next_step == SCORE else 1] + [
        Choice(f"{'Free' if table.keep[at] else 'Keep'} a {face}", (act(Action("die", at)),))
        for at, face in sorted(enumerate(game.dice), key=lambda each: each[1])
    ]
    return lines, offered + ([*_keeps(table, panel), *boxes] if context.plain else [])


def _keeps(table: Table, panel: Panel) -> Iterator[Choice]:
    """Any dice kept and the rest rolled, in one go."""
    act = partial(Act, _seat(panel, ROLL))
    for keep in product((False, True), repeat=len(table.keep)):
        faces = " ".join(
            str(face) for face, held in zip(table.game.dice, keep, strict=True) if held
        )
        changes = (act(Action("die", at)) for at, held in enumerate(keep) if held != table.keep[at])
        acts = (*changes, act(SCORE if all(keep) else ROLL))
        yield Choice("", acts, f"keep {faces or 'none'}", listed=False)


def _boxes(game: Game, panel: Panel, listed: bool = True) -> list[Choice]:
    return [
        Choice(
            f"{box_name(box)}, for {points}",
            (Act(_seat(panel, box_action(box)), box_action(box)),),
            box_name(box),
            listed,
        )
        for box, points in _offers(game)
    ]


def _offers(game: Game) -> list[tuple[Category, int]]:
    return sorted(game.boxes().items(), key=lambda each: -each[1])


def _sheet(sheet: Sheet, panel: Panel) -> tuple[list[str], list[Choice]]:
    game, name = sheet.game, sheet.players[sheet.game.player].name
    buttons = Panel(prompts=tuple(each for each in panel.buttons() if each.action != MENU))
    if sheet.purpose is Purpose.LOOKING:
        cards = _topics(sheet.players, game)
        lines = [*cards["cards" if game.over else "card"], *cards.get("boxes", ()), sheet.alert]
        return lines, list(choices_of(buttons, lambda each: each.action == GO))
    lines = [_turn(sheet.players, game) * (not game.over), sheet.alert]
    if game.entry:
        lines.append(f"{name}: {whole(sheet.status)}. Total {game.card.total}")
        return lines, list(
            choices_of(_enabled_buttons(buttons), lambda e: e.action in (DONE, GO_ON))
        )
    if sheet.purpose is Purpose.WATCHING:
        return lines, []
    return [*lines, sheet.status], _boxes(game, panel)


def _enabled_buttons(panel: Panel) -> Panel:
    """Without Hurry, which waits for nobody."""
    wanted = (each for each in panel.prompts if each.kind is Kind.BUTTON and each.label != "Hurry")
    return Panel(prompts=tuple(each._replace(label=each.label.capitalize()) for each in wanted))


def _topics(players: Sequence[Player], game: Game) -> Topics:
    cards = [sentences(*_card(each.name, game, seat)) for seat, each in enumerate(players)]
    totals = (
        f"{each.name} has {card.total}" for each, card in zip(players, game.cards, strict=True)
    )
    topics = {
        "card": cards[game.player],
        "cards": tuple(line for card in cards for line in card),
        "score": sentences(*totals),
    }
    if game.dice and not game.entry:
        gives = "; ".join(f"{box_name(box)}, {points}" for box, points in _offers(game))
        topics |= {"dice": sentences(_rolled(game)), "boxes": sentences(f"On offer: {gives}")}
    return topics


def _card(name: str, game: Game, seat: int) -> Iterator[str]:
    card = game.cards[seat]
    filled = (f"{box_name(box)}, {card[box]}" for box in Category if card[box] is not None)
    yield f"{name}'s card: {'; '.join(filled) or 'empty'}"
    yield f"Open: {series(map(box_name, card.open))}" * bool(card.open)
    bonus = f", and a bonus of {card.upper_bonus}" * bool(card.upper_bonus)
    extra = f" Extra Diceys: {card.extra_bonus}." * bool(card.extra_bonus)
    yield f"Aces to Sixes: {card.upper} of {UPPER_TARGET}{bonus}.{extra} Total {card.total}"


def _page(view: View, page: Page) -> Iterator[str]:
    match view.state:
        case Form(entrants, count):
            yield f"Set-up, for {counted(count, 'player')}"
            for each in entrants[:count]:
                who = f"{each.level} computer" if each.level else "a person"
                yield f"Seat {each.number}: {each.player.name}, {who}"
        case Menu():
            yield "The menu"
        case Results(players, game, _, record_holders):
            yield page.message
            for place, player, total in game.ranking() if len(players) > 1 else ():
                yield f"{PLACES[place]}: {players[player].name}, {total}"
            yield from (f"A new high score for {players[each].name}!" for each in record_holders)
            yield from page.notes
        case HighScores(scores, fresh):
            yield "High scores" if scores else "No game has been finished yet"
            for row in scores:
                place = 1 + sum(other.points > row.points for other in scores)
                marks = ", with the coach" * row.coached + ", new" * (row.id in fresh)
                yield f"Number {place}: {whole(row.name)}, {counted(row.points, 'point')}{marks}"
        case (int(number), Joker() as joker) if view.draw is guide.draw:
            yield f"How to play, page {number + 1} of {guide.PAGES}"
            yield from guide.in_words(number, joker)
        case unfinished if view.draw is title.draw:
            yield "Dicey! After the game of 1990 by Bill Mullen and Mike Monastero"
            if isinstance(unfinished, tuple):
                yield f"Unfinished game, round {unfinished[1]}: {whole(unfinished[0])}"
        case _:
            yield from (page.message, *page.notes)


def _label(context: DiceyContext, state: object, prompt: Prompt) -> str:
    """Empty for what is not worth offering."""
    if context.plain and prompt.action in _ONLY_ON_A_SCREEN:
        return ""
    match state, prompt.action:
        case Form(entrants), Action("seat", int(seat)):
            level = after(entrants[seat].level, [None, *Level])
            return f"Give seat {seat + 1} to {f'the {level} computer' if level else 'a person'}"
        case Form(), Action("count", _):
            return "Remove the last player"
        case Results(), action if action in (GO, LOOK):
            return "High scores" if action == GO else "Hear the cards"
        case HighScores(_, fresh), action if fresh and action == GO:
            return "New game"
        case _, guide.TURN_PAGE:
            return "Next page"
    return re.sub(r"^(Pace|Speed|Coach|Volume|Flashing) ", r"\1: ", prompt.label)
