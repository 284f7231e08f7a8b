"""A match from its first board to the end of the bonus round, and the champion's run after it."""

from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.scenes.coach import computer_move
from c64.highrollers.scenes.dice import roll_or_pass, throw
from c64.highrollers.scenes.flow import (
    MENU,
    SETTLING,
    Choice,
    Running,
    Scene,
    choose,
    frames,
    going_on,
    pause,
    until_return,
)
from c64.highrollers.scenes.players import new_challenger
from c64.highrollers.scenes.question import ask
from c64.highrollers.scenes.taking import take
from c64.highrollers.studio import Studio
from c64.highrollers.views.board import TURN_FRAMES, BoardScreen
from c64.highrollers.views.decor import Hints
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.stage import Mood, Stage
from c64.highrollers.views.wording import dollars
from rules.highrollers import Phase, Reason, Session, StartBonus
from rules.highrollers.bonus import JACKPOT, PER_NUMBER

_PLAY_ON, _NEW_RIVAL, _STOP = range(3)


def play_run(studio: Studio, session: Session) -> Scene[None]:
    """Matches for as long as a champion wants to go on."""
    while True:
        if not session.finished:
            yield from play_match(studio, session)
        chosen = yield from _offer_another_match(studio, session)
        if chosen == _STOP:
            studio.retire(session)
            return
        players = None
        if chosen == _NEW_RIVAL:
            players = yield from new_challenger(studio, session)
        session = studio.begin(players or session.players, after=session)


def play_match(studio: Studio, session: Session) -> Scene[None]:
    while session.match.champion is None:
        yield from _play_game(studio, session)
    if session.match.phase is Phase.BONUS:
        yield from _crown_the_champion(studio, session)
    if session.players[session.match.player].is_computer and not studio.demo:
        yield from _watch_bonus_round(studio, session)
    else:
        yield from _play_bonus_round(studio, session, going_on(studio))


def _play_game(studio: Studio, session: Session) -> Scene[None]:
    waiting = going_on(studio)
    if session.match.phase is Phase.DEAL:
        session.deal()
        studio.save(session)
        yield from _light_the_board(studio, session, _what_is_at_stake(session), waiting)
    while (phase := session.match.phase) not in (Phase.DEAL, Phase.BONUS):
        if phase is Phase.QUESTION:
            yield from ask(studio, session)
        elif phase is Phase.CONTROL:
            yield from roll_or_pass(studio, session, waiting)
        elif phase is Phase.THROW:
            yield from throw(studio, session, waiting)
        else:
            yield from take(studio, session, waiting)
    yield from _announce_the_winner(studio, session)


def _what_is_at_stake(session: Session) -> str:
    match session.match.outcomes:
        case []:
            return "Two games win the match"
        case [first]:
            return f"{Stage.of(session).name(first.winner)} needs one more game"
    return "This game decides the match"


def _light_the_board(studio: Studio, session: Session, detail: str, waiting: Hints) -> Scene[None]:
    stage = Stage.of(session)
    screen = BoardScreen(stage, stage.title.capitalize(), waiting, detail)
    studio.sound.stop()
    numbers = [number for column in stage.columns for number in column.numbers]
    for count, number in enumerate(numbers, 1):
        studio.sound.play(music.STEP)
        partly = replace(stage, numbers=frozenset(numbers[:count]))
        for turn in (1, 0):
            shown = replace(screen, stage=partly, turning=frozenset({number}), turn=turn)
            if (yield from pause(shown, TURN_FRAMES)):
                return
    studio.sound.play(music.COLUMN)
    yield from pause(screen, frames(2))


def _announce_the_winner(studio: Studio, session: Session) -> Scene[None]:
    outcome = session.match.outcomes[-1]
    stage = Stage.of(session).spotlight(outcome.winner, Mood.GLAD, other=Mood.GLUM)
    name = stage.name(outcome.winner)
    message = f"{name} wins game {session.match.game_number}!"
    money = dollars(outcome.money)
    detail = (
        f"No column held, so the prize is {money}" if outcome.consolation else f"and keeps {money}"
    )
    studio.sound.play(music.WIN)
    screen = BoardScreen(stage, message, going_on(studio), detail, banner=f"{name} WINS!")
    yield from pause(screen, frames(4))


def _crown_the_champion(studio: Studio, session: Session) -> Scene[None]:
    won = sorted(session.match.games_won, reverse=True)
    message = f"The match is won, {won[0]} games to {won[1]}"
    screen = _results(session, "{} WINS!", message, (("RETURN", "Bonus round"), MENU))
    studio.sound.play_music(music.THEME)
    if session.players[session.match.player].is_computer:
        yield from pause(replace(screen, hints=going_on(studio)), frames(4))
    else:
        yield from until_return(screen)
    studio.play(session, StartBonus())


def _play_bonus_round(studio: Studio, session: Session, waiting: Hints) -> Scene[None]:
    if isinstance(session.moves[-1], StartBonus):
        prizes = f"{dollars(PER_NUMBER)} a number, {dollars(JACKPOT)} for all nine"
        yield from _light_the_board(studio, session, prizes, waiting)
    while not session.finished:
        scene = throw if session.match.phase is Phase.THROW else take
        yield from scene(studio, session, waiting)

    outcome = session.match.bonus and session.match.bonus.outcome
    assert outcome
    seat, cleared = session.match.player, outcome.reason is Reason.CLEARED
    stage = Stage.of(session).spotlight(seat, Mood.GLAD if cleared else Mood.CALM)
    message = {
        Reason.CLEARED: "The board is clear!",
        Reason.ONLY_ONE_LEFT: "No roll can take the 1",
    }.get(outcome.reason, "The bonus round is over")
    detail = f"{stage.name(seat)} wins {dollars(outcome.money)}"
    studio.sound.play(music.WIN if cleared else music.COLUMN)
    screen = BoardScreen(stage, message, waiting, detail, banner=f"{dollars(JACKPOT)}!" * cleared)
    yield from pause(screen, frames(5 if cleared else 2.5))


def _watch_bonus_round(studio: Studio, session: Session) -> Scene[None]:
    """The computer's round. Return has it play the rest unseen."""
    shown = Running(_play_bonus_round(studio, session, (("RETURN", "Skip the round"), MENU)))
    while not shown.over:
        key = yield shown.screen
        if key and key.goes_on:
            break
        shown.send(key)
    while not session.finished:
        if session.match.phase is Phase.THROW:
            session.throw()
        else:
            session.play((yield from computer_move(studio, session, shown.screen)))
        studio.save(session)


def _offer_another_match(studio: Studio, session: Session) -> Scene[int | None]:
    screen = final_results(session)
    studio.sound.play_music(music.THEME)
    if session.players[session.match.player].is_computer:
        yield from until_return(screen)
        return _STOP
    hints = (("◄►", "Move"), ("RETURN", "Choose"), MENU)
    offer = replace(screen, hints=hints, buttons=("PLAY ON", "NEW RIVAL", "STOP"))
    choice = Choice(studio, len(offer.buttons), letters="PNS", settling=2 * SETTLING)
    return (yield from choose(studio, choice, lambda cursor: replace(offer, button=cursor)))


def final_results(session: Session) -> ResultsScreen:
    computer = session.players[session.match.player].is_computer
    message = "A computer enters no high score" if computer else "Play on and add to your winnings?"
    return _results(session, "CHAMPION {}", message, (("RETURN", "High scores"), MENU))


def _results(session: Session, title: str, message: str, hints: Hints) -> ResultsScreen:
    match, seat = session.match, session.match.player
    champion = Stage.of(session).spotlight(seat, Mood.GLAD).contestants[seat]
    lines = [
        (f"Game {number}", outcome.money)
        for number, outcome in enumerate(match.outcomes, 1)
        if outcome.winner == seat
    ]
    if carried := session.total(seat) - match.total(seat):
        lines.insert(0, ("Earlier", carried))
    if match.bonus:
        lines.append(("Bonus round", match.bonus.money))
    heading = title.format(champion.name)
    return ResultsScreen(heading, replace(champion, markers=0), tuple(lines), message, hints)
