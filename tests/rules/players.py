"""Whole games played by the computer, for tests that need one."""

from functools import cache

from retrodice.storage.tables import load_table
from rules import dicey, highrollers
from rules.dicey.advice import Adviser
from rules.highrollers import Answer, Phase, StartBonus
from rules.highrollers.advice import adviser_for
from rules.players import Level, Player

NOVICE = Player("NOVA", Level.NOVICE)
EXPERT = Player("HAL", Level.EXPERT)


@cache
def table(name):
    return load_table(name)


@cache
def adviser(name):
    if name.startswith("dicey-"):
        return Adviser(table(name), name.removeprefix("dicey-"))
    return adviser_for(name, table(name))


def race_to_answer(session):
    """Both seats meet a question of usual length as computers of their level."""
    key = f"q{len(session.moves)}"
    replies = [session.computer_reply(110, 3, 0, seat) for seat in (0, 1)]
    buzzes = [(each.buzz_after, seat) for seat, each in enumerate(replies) if each.buzz_after]
    if not buzzes:
        return Answer(key, None)
    _, seat = min(buzzes)
    return Answer(key, seat, replies[seat].answer == 0)


def step_match(session, answer=race_to_answer):
    match session.match.phase:
        case Phase.DEAL:
            session.deal()
        case Phase.QUESTION:
            session.play(answer(session))
        case Phase.THROW:
            session.throw()
        case Phase.BONUS:
            session.play(StartBonus())
        case _:
            session.play(session.computer_move(adviser(session.table_name)))


def step_dicey(session):
    if session.game.entry:
        session.play(dicey.Done())
    elif session.game.dice:
        session.play(session.computer_move(adviser(session.table_name)))
    else:
        session.roll()


def step(session):
    (step_dicey if isinstance(session, dicey.Session) else step_match)(session)


def finish(session):
    while not session.finished:
        step(session)
    return session


def played_match(seed, players=(NOVICE, EXPERT)):
    return finish(highrollers.Session(f"match-{seed}", players, seed))


def played_dicey(seed, players=(NOVICE, EXPERT), joker="free"):
    return finish(dicey.Session(f"dicey-{seed}", players, seed, joker))
