"""A game: each player in turn rolls up to three times and fills one box of the card."""

from amiga.chips.denise import FRAME_RATE
from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.scenes.computer import computer_turn
from amiga.dicey.scenes.throwing import roll, verdict
from amiga.dicey.views.card import DONE, ERASE, Purpose, Sheet
from amiga.dicey.views.page import GO, LETTERING, names_of
from amiga.dicey.views.prompts import box_action
from amiga.dicey.views.table import LOOK, ROLL, SCORE, Table
from amiga.dicey.views.wording import box_name, joker_news
from engine.names import worded
from engine.prompts import Action
from engine.scene import Running, show_until
from engine.wording import counted
from rules.daily import first_try
from rules.dicey import Category, Done, Erase, Game, Session, Stand, Write, is_dicey
from rules.dicey.computer import nothing_to_gain

_PATIENCE = 40 * FRAME_RATE
"""With nothing done for this long, a shared card's turn goes to the next of its people."""


def play_game(context: DiceyContext, session: Session) -> Scene[None]:
    news = session.daily and first_try(session.daily)
    while not session.finished:
        number = session.game.player
        player, up = session.players[number], context.sharing(number)
        news = _call(context, up) if up else news
        turn = Running(
            computer_turn(context, session) if player.is_computer else _turn(context, session, news)
        )
        idle = 0
        while not turn.over:
            act = yield turn.view
            idle = 0 if act else idle + 1
            if idle == _PATIENCE:
                context.hand_on(number)
            if (session.players[number], context.sharing(number)) != (player, up):
                break  # the seat has changed hands, and the turn goes on from where it stands
            turn.send(act)
        if turn.over and (entry := session.game.entry):
            points = session.game.card[entry]
            name = names_of(session.players)[number]
            news = worded("{} scored {} in {}", name, points, box_name(entry))
            context.play(session, Done())
            context.hand_on(number)


def _call(context: DiceyContext, seats: list[int]) -> str:
    names = LETTERING.names(guest.name for guest in context.guests)
    first, *others = (names[seat] for seat in seats)
    if not others:
        return worded("Over to {}", first)
    return worded("Over to {} and {}", first, f"{len(others)} more" if others[1:] else others[0])


def _turn(context: DiceyContext, session: Session, news: str) -> Scene[None]:
    if session.game.entry or not (yield from _roll_dice(context, session, news)):
        yield from _fill_a_box(context, session)


def _roll_dice(context: DiceyContext, session: Session, news: str) -> Scene[bool]:
    """Until the pencil is picked up. True if a phone has filled a box instead."""
    keep, warning = _marks(session.game), ""
    context.focus = step = _next_step(session.game)
    while True:
        game = session.game
        hint = warning or _rolling_hint(game, news, bool(context.guests))
        advice = context.advice(session)
        act = yield Table(session.players, game, keep, hint, context.coach, advice, step).view
        if act is None:
            continue
        action, warning = act.action, ""
        if action == ROLL and all(keep):
            warning = "All five are kept: score, or free one"
        elif action == ROLL:
            yield from roll(context, session, keep)
            keep = _marks(session.game)
            context.focus = step = _next_step(session.game)
        elif action.name == "die":
            keep = tuple(kept != (number == action.value) for number, kept in enumerate(keep))
            step = SCORE if all(keep) else ROLL
            context.focus = step if context.focus in (ROLL, SCORE) else context.focus
        elif action.name == "box":
            if (yield from _try_box(context, session, Category(str(action.value)))):
                return True
        elif action == SCORE or (action == LOOK and (yield from _look(context, session))):
            if game.can_roll:
                context.play(session, Stand())
            return False


def _next_step(game: Game) -> Action:
    return ROLL if game.can_roll and not nothing_to_gain(game) else SCORE


def _marks(game: Game) -> tuple[bool, ...]:
    """A Dicey that counts is kept whole, so that no slip of the hand throws it away."""
    return (True,) * len(game.dice) if is_dicey(game.dice) and nothing_to_gain(game) else game.kept


def _try_box(context: DiceyContext, session: Session, box: Category) -> Scene[bool]:
    """A phone has the card beside the dice, and a stray tap must not cost a roll."""
    focus, context.focus = context.focus, DONE
    tried = session.game.play(Write(box))
    sheet = Sheet(session.players, tried, Purpose.SCORING, verdict(tried))
    if (yield from show_until(sheet.view, DONE, ERASE)).action == ERASE:
        context.focus = focus
        return False
    context.play(session, Write(box))
    return True


def _rolling_hint(game: Game, news: str, on_phones: bool) -> str:
    """A phone has no hand and no pencil."""
    score = "pick a box" if on_phones else "take the pencil"
    if not game.dice:
        return news or ("Roll the dice" if on_phones else "The hand rolls the dice")
    if game.can_roll and nothing_to_gain(game):
        return f"Nothing to gain by rolling: {score}"
    if game.can_roll:
        return "Choose dice to keep, then roll again"
    return f"No rolls left: {score}"


def _look(context: DiceyContext, session: Session) -> Scene[bool]:
    """The magnifying glass. True if the player takes up the pencil from there."""
    focus, context.focus = context.focus, GO
    game, status = session.game, "Just looking"
    if game.dice:
        status += f", {counted(game.rolls_left, 'roll')} left"
    warning = ""
    while True:
        alert, advice = warning or joker_news(game), None if warning else context.advice(session)
        act = yield Sheet(session.players, game, Purpose.LOOKING, status, alert, advice).view
        action = act.action if act else None
        if action in (GO, SCORE):
            context.focus = focus if focus in (ROLL, SCORE) else _next_step(game)
            return action == SCORE
        if action and action.name == "box":
            warning = "To fill a box, choose Score" if game.dice else "Go back and roll first"


def _fill_a_box(context: DiceyContext, session: Session) -> Scene[None]:
    """Until DONE."""
    warning = ""
    context.focus = DONE if session.game.entry else _likeliest(context, session)
    while True:
        game = session.game
        name = names_of(session.players)[game.player]
        status = verdict(game) if game.entry else worded("{}, choose a box", name)
        alert = warning or ("" if game.entry else joker_news(game))
        advice = None if warning else context.advice(session)
        act = yield Sheet(session.players, game, Purpose.SCORING, status, alert, advice).view
        if act is None:
            continue
        action, warning = act.action, ""
        if action in (DONE, ERASE) and not game.entry:
            warning = "Fill a box first: any may take a 0"
        elif action == DONE:
            return
        elif action == ERASE and game.entry:
            context.play(session, Erase())
            context.focus = box_action(game.entry)
        elif action.name == "box" and not (warning := _refusal(game, Category(str(action.value)))):
            context.play(session, Write(Category(str(action.value))))
            context.focus = DONE


def _likeliest(context: DiceyContext, session: Session) -> Action:
    """Where the focus starts: on the coach's box, or else on the most points outside Chance."""
    if (advice := context.advice(session)) and isinstance(advice.move, Write):
        return box_action(advice.move.category)
    game = session.game
    boxes = game.boxes()
    richest = max(boxes, key=lambda box: 0.5 if box is Category.CHANCE else boxes[box])
    return box_action(game.suggested_box or richest)


def _refusal(game: Game, box: Category) -> str:
    """Why that box cannot be filled, if it cannot."""
    if game.entry:
        return f"ERASE {box_name(game.entry)} to change it"
    if game.card[box] is not None:
        return f"{box_name(box)} is already filled"
    if box not in game.boxes():
        where = box_name(game.suggested_box) if game.suggested_box else "a lower box"
        return f"This Dicey must go in {where}"
    return ""
