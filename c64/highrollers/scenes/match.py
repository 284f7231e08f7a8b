"""A match from its first board to the end of the bonus round, and the champion's run after it."""

from dataclasses import replace
from functools import partial

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BUTTON, GO, RECAP, View, go_on
from c64.highrollers.scenes.choice import ACROSS, SETTLING, Choice, choose
from c64.highrollers.scenes.coach import computer_move
from c64.highrollers.scenes.dice import in_turn, roll_or_pass, throw
from c64.highrollers.scenes.players import new_challenger
from c64.highrollers.scenes.poll import ask_everyone
from c64.highrollers.scenes.question import ask
from c64.highrollers.scenes.recap import show_recap
from c64.highrollers.scenes.room import show_the_best
from c64.highrollers.scenes.taking import take
from c64.highrollers.scenes.waits import announce, frames, interruptible, until_pressed, wait
from c64.highrollers.views.board import TURN_FRAMES, BoardScreen
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.stage import Mood
from c64.highrollers.views.wording import dollars
from engine.names import worded
from engine.scene import Running, show_until
from rules.highrollers import Phase, Reason, Session, StartBonus
from rules.highrollers.bonus import JACKPOT, PER_NUMBER
from rules.highrollers.moves import SEATS

_PLAY_ON, _NEW_RIVAL, _STOP, _SEE_RECAP = range(4)


def play_run(context: RollersContext, session: Session) -> Scene[None]:
    """Matches for as long as a champion wants to go on."""
    while True:
        yield from play_match(context, session)
        chosen = yield from _offer_another_match(context, session)
        if chosen == _STOP:
            context.retire(session)
            return
        players = None
        if chosen == _NEW_RIVAL:
            players = yield from new_challenger(context, session)
        session = context.begin(players or session.players, after=session)


def play_match(context: RollersContext, session: Session) -> Scene[None]:
    """It is left unfinished if a party's evening has no more questions for it."""
    context.sit_down(session)
    if session.finished:
        return
    while session.match.champion is None:
        if not (yield from _play_game(context, session)):
            return
        goes_on = session.match.champion is None and not context.time_is_up(session)
        if goes_on and context.polled(session):
            yield from show_the_best(context, session)
    if session.match.phase is Phase.BONUS:
        yield from _crown_the_champion(context, session)
    if session.players[session.match.player].is_computer and not (context.demo or context.guests):
        yield from _watch_bonus_round(context, session)
    else:
        yield from _play_bonus_round(context, session)


def _play_game(context: RollersContext, session: Session) -> Scene[bool]:
    """Returns whether it was played to its end."""
    if session.match.phase is Phase.DEAL:
        if context.time_is_up(session):
            return False
        session.deal()
        context.save(session)
        yield from _light_the_board(context, session, _what_is_at_stake(context, session))
    while (phase := session.match.phase) not in (Phase.DEAL, Phase.BONUS):
        if phase is Phase.QUESTION:
            if context.time_is_up(session):
                yield from _call_the_game(context, session)
                return False
            yield from (ask_everyone if context.polled(session) else ask)(context, session)
        elif phase is Phase.CONTROL:
            yield from in_turn(context, session, roll_or_pass)
        elif phase is Phase.THROW:
            yield from throw(context, session)
        else:
            yield from take(context, session)
    yield from _announce_the_winner(context, session)
    return True


def _call_the_game(context: RollersContext, session: Session) -> Scene[None]:
    stage = context.stage(session)
    for side in SEATS:
        banked = session.match.banked(side) - session.match.total(side)
        stage = stage.changing(side, winnings=session.total(side) + banked)
    context.sound.play(music.COLUMN)
    detail = "Each side banks the columns it holds"
    yield from wait(BoardScreen(stage, "That was the last question", detail), frames(4))


def _what_is_at_stake(context: RollersContext, session: Session) -> str:
    match session.match.outcomes:
        case []:
            return "Two games win the match"
        case [first]:
            return worded("{} needs one more game", context.stage(session).name(first.winner))
    return "This game decides the match"


def _light_the_board(context: RollersContext, session: Session, detail: str) -> Scene[None]:
    stage = context.stage(session)
    screen = BoardScreen(stage, stage.title.capitalize(), detail)
    context.sound.stop()
    numbers = [number for column in stage.columns for number in column.numbers]
    for count, number in enumerate(numbers, 1):
        context.sound.play(music.STEP)
        partly = replace(stage, numbers=frozenset(numbers[:count]))
        for turn in (1, 0):
            shown = replace(screen, stage=partly, turning=frozenset({number}), turn=turn)
            if (yield from wait(shown, TURN_FRAMES)):
                return
    context.sound.play(music.COLUMN)
    yield from wait(screen, frames(2))


def _announce_the_winner(context: RollersContext, session: Session) -> Scene[None]:
    outcome = session.match.outcomes[-1]
    stage = context.stage(session).spotlight(outcome.winner, Mood.GLAD, other=Mood.GLUM)
    name = stage.name(outcome.winner)
    message = worded("{} wins game {}!", name, session.match.game_number)
    money = dollars(outcome.money)
    detail = (
        f"No column held, so the prize is {money}" if outcome.consolation else f"and keeps {money}"
    )
    context.sound.play(music.WIN)
    screen = BoardScreen(stage, message, detail, banner=f"{name} WINS!")
    yield from announce(context, screen, 4)


def _crown_the_champion(context: RollersContext, session: Session) -> Scene[None]:
    won = sorted(session.match.games_won, reverse=True)
    message = f"The match is won, {won[0]} games to {won[1]}"
    screen = _results(context, session, "{} WINS!", message)
    context.sound.play_music(music.THEME)
    champions = partial(context.members, session, session.match.player)
    waited_for = list if context.polled(session) else champions
    yield from until_pressed(screen, "Bonus round", waited_for)
    context.play(session, StartBonus())


def _play_bonus_round(context: RollersContext, session: Session) -> Scene[None]:
    if isinstance(session.moves[-1], StartBonus):
        prizes = f"{dollars(PER_NUMBER)} a number, {dollars(JACKPOT)} for all nine"
        yield from _light_the_board(context, session, prizes)
    while not session.finished:
        scene = throw if session.match.phase is Phase.THROW else take
        yield from scene(context, session)

    outcome = session.match.bonus and session.match.bonus.outcome
    assert outcome
    seat, cleared = session.match.player, outcome.reason is Reason.CLEARED
    stage = context.stage(session).spotlight(seat, Mood.GLAD if cleared else Mood.CALM)
    message = {
        Reason.CLEARED: "The board is clear!",
        Reason.ONLY_ONE_LEFT: "No roll can take the 1",
    }.get(outcome.reason, "The bonus round is over")
    detail = worded("{} wins {}", stage.name(seat), dollars(outcome.money))
    context.sound.play(music.WIN if cleared else music.COLUMN)
    screen = BoardScreen(stage, message, detail, banner=f"{dollars(JACKPOT)}!" * cleared)
    yield from announce(context, screen, 5 if cleared else 2.5)


def _watch_bonus_round(context: RollersContext, session: Session) -> Scene[None]:
    """The computer's round. Return has it play the rest unseen."""
    shown = Running(_play_bonus_round(context, session))
    yield from interruptible(go_on("Skip the round"), shown)
    while not session.finished:
        if session.match.phase is Phase.THROW:
            session.throw()
        else:
            session.play((yield from computer_move(context, session, shown.view.screen)))
        context.save(session)


def _offer_another_match(context: RollersContext, session: Session) -> Scene[int | None]:
    screen = final_results(context, session)
    context.sound.play_music(music.THEME)
    if session.players[session.match.player].is_computer:
        view = View(screen, (go_on("High scores"), RECAP))
        while (yield from show_until(view, GO, RECAP.action)).action != GO:
            yield from show_recap(context, session, screen)
        return _STOP
    offer = replace(screen, buttons=("PLAY ON", "NEW RIVAL", "STOP", "RECAP"))
    while True:
        choice = Choice(
            context, offer.buttons, BUTTON, letters="PNSR", settling=2 * SETTLING, hints=ACROSS
        )
        chosen = yield from choose(context, choice, lambda cursor: replace(offer, button=cursor))
        if chosen != _SEE_RECAP:
            return chosen
        yield from show_recap(context, session, offer)


def final_results(context: RollersContext, session: Session) -> ResultsScreen:
    computer = session.players[session.match.player].is_computer
    message = "A computer enters no high score" if computer else "Play on and add to your winnings?"
    return _results(context, session, "CHAMPION {}", message)


def _results(context: RollersContext, session: Session, title: str, message: str) -> ResultsScreen:
    match, seat = session.match, session.match.player
    champion = context.stage(session).spotlight(seat, Mood.GLAD).contestants[seat]
    lines = [
        (f"Game {number}", outcome.money)
        for number, outcome in enumerate(match.outcomes, 1)
        if outcome.winner == seat
    ]
    if carried := session.total(seat) - match.total(seat):
        lines.insert(0, ("Earlier", carried))
    if match.bonus:
        lines.append(("Bonus round", match.bonus.money))
    heading = worded(title, champion.name)
    return ResultsScreen(heading, replace(champion, markers=0), tuple(lines), message)
