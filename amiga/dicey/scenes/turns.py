"""A game: each player in turn rolls up to three times and fills one box of the card."""

from amiga.dicey.page import PROCEED, Action, shown_name
from amiga.dicey.scenes.computer import computer_turn
from amiga.dicey.scenes.throwing import roll, verdict, write
from amiga.dicey.sitting import Scene, Sitting
from amiga.dicey.views.card import DONE, ERASE, Purpose, Sheet, box_action
from amiga.dicey.views.table import LOOK, ROLL, SCORE, Table
from amiga.dicey.views.wording import box_name
from rules.dicey import Category, Done, Erase, Game, Joker, Session, Stand, Write, is_dicey


def play_game(sitting: Sitting, session: Session) -> Scene[None]:
    news = ""
    while not session.finished:
        player = session.players[session.game.player]
        if player.is_computer:
            yield from computer_turn(sitting, session)
        else:
            if session.game.entry is None:
                yield from _roll_dice(sitting, session, news)
            yield from _fill_a_box(sitting, session)
        if entry := session.game.entry:
            news = (
                f"{shown_name(player.name)} scored {session.game.card[entry]} in {box_name(entry)}"
            )
        session.play(Done())
        sitting.save(session)


def _roll_dice(sitting: Sitting, session: Session, news: str) -> Scene[None]:
    """Until the pencil is picked up."""
    keep, warning = session.game.kept, ""
    sitting.controls.focus = ROLL if session.game.can_roll else SCORE
    while True:
        game = session.game
        hint = warning or _rolling_hint(game, news)
        advice = sitting.advice(session)
        action = yield Table(session.players, game, keep, hint, sitting.coach, advice).view
        if action is None:
            continue
        warning = ""
        if action == ROLL and all(keep):
            warning = "All five are kept: score, or free one"
        elif action == ROLL:
            yield from roll(sitting, session, keep)
            sitting.controls.focus = ROLL if session.game.can_roll else SCORE
        elif action.name == "die":
            keep = tuple(kept != (number == action.value) for number, kept in enumerate(keep))
        elif action == SCORE or (action == LOOK and (yield from _look(sitting, session))):
            if game.can_roll:
                session.play(Stand())
                sitting.save(session)
            return


def _rolling_hint(game: Game, news: str) -> str:
    if not game.dice:
        return news or "The hand rolls the dice"
    if game.can_roll:
        return "Choose dice to keep, then roll again"
    return "No rolls left: take the pencil"


def _look(sitting: Sitting, session: Session) -> Scene[bool]:
    """The magnifying glass. True if the player takes up the pencil from there."""
    sitting.controls.focus = PROCEED
    game, status = session.game, "Just looking"
    if game.dice:
        status += f", {game.rolls_left} roll{'s' * (game.rolls_left != 1)} left"
    warning = ""
    while True:
        alert, advice = warning or _joker(game), None if warning else sitting.advice(session)
        action = yield Sheet(session.players, game, Purpose.LOOKING, status, alert, advice).view
        if action in (PROCEED, SCORE):
            sitting.controls.focus = ROLL if game.can_roll else SCORE
            return action == SCORE
        if action and action.name == "box":
            warning = "To fill a box, choose Score" if game.dice else "Go back and roll first"


def _fill_a_box(sitting: Sitting, session: Session) -> Scene[None]:
    """Until DONE."""
    warning = ""
    sitting.controls.focus = DONE if session.game.entry else _likeliest(sitting, session)
    while True:
        game = session.game
        name = shown_name(session.players[game.player].name)
        status = verdict(game) if game.entry else f"{name}, choose a box"
        alert = warning or ("" if game.entry else _joker(game))
        advice = None if warning else sitting.advice(session)
        action = yield Sheet(session.players, game, Purpose.SCORING, status, alert, advice).view
        if action is None:
            continue
        warning = ""
        if action in (DONE, ERASE) and not game.entry:
            warning = "Fill a box first: any may take a 0"
        elif action == DONE:
            return
        elif action == ERASE and game.entry:
            session.play(Erase())
            sitting.save(session)
            sitting.controls.focus = box_action(game.entry)
        elif action.name == "box" and not (warning := _refusal(game, Category(str(action.value)))):
            write(sitting, session, Category(str(action.value)))
            sitting.controls.focus = DONE


def _likeliest(sitting: Sitting, session: Session) -> Action:
    """Where the focus starts: on the coach's box, or else on the most points outside Chance."""
    if (advice := sitting.advice(session)) and isinstance(advice.move, Write):
        return box_action(advice.move.category)
    game = session.game
    boxes = game.boxes()
    richest = max(boxes, key=lambda box: 0.5 if box is Category.CHANCE else boxes[box])
    return box_action(game.suggested_box or richest)


def _joker(game: Game) -> str:
    extra = "100 extra! " * game.earns_extra
    if box := game.suggested_box:
        verb = "must go" if game.joker is Joker.FORCED else "belongs"
        return f"{extra}This Dicey {verb} in {box_name(box)}"
    is_joker = is_dicey(game.dice) and game.card[Category.DICEY] is not None
    return f"{extra}This Dicey is a joker" if is_joker else ""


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
