"""Positions to start High Rollers from, and a player who reads the screen."""

import re
from functools import cache
from itertools import count
from pathlib import Path

import retrodice
from c64.highrollers.library import asking_of
from c64.highrollers.sides import players_of
from disk.quest import load
from rules.highrollers import Answer, Board, Deal, Roll, Session, StartBonus, Take, Throw
from rules.highrollers.evening import Evening, Mode, Person
from rules.players import Level, Player
from tests.support import events

QUIZ = Path(__file__).parent / "quiz.seq"

PEOPLE = (Player("ANNA"), Player("BOB"))
LONG_NAMES = (Player("WILHELMINA"), Player("MAXIMILIAN"))
NOVICE = (Player("ANNA"), Player("NOVICE", Level.NOVICE))
EXPERT = (Player("ANNA"), Player("EXPERT", Level.EXPERT))

DEAL = Deal(Board(((8, 3, 6), (1, 7, 4), (5, 9, 2)), (1200, 500, 2000)))


@cache
def questions():
    return load(QUIZ)[0].questions


def control(seat):
    return [Answer(questions()[0].key, seat, True)]


def throw(total):
    """Not a double, where there is a choice."""
    return Throw((min(total - 1, 6), total - min(total - 1, 6)))


def turns(seat, *takes):
    return [
        move
        for numbers in takes
        for move in (*control(seat), Roll(), throw(sum(numbers)), Take(numbers))
    ]


def game_won_by(seat):
    """For $3,700."""
    return [DEAL, *turns(seat, (9, 1), (8, 2), (7, 3), (6, 4), (5,))]


def bonus_round(seat, *takes):
    moves = [move for numbers in takes for move in (throw(sum(numbers)), Take(numbers))]
    return [*game_won_by(seat), *game_won_by(seat), StartBonus(), *moves]


BONUS_OVER = bonus_round(1, (9,), (8,), (7,), (6, 4), (3, 2, 1), (5,))
FAMILY = ("ANNA", "BOB", "CY", "WILHELMINA", "MAXIMILIAN", *(f"GUEST {n}" for n in range(6, 17)))


def evening(*moves, people, mode="winner-stays-on", tally=False):
    """A saved match that is the first of an evening."""
    come = [Person(name, face=seat + 2) for seat, name in enumerate(FAMILY[:people])]
    begun = Evening(Mode(mode)).with_people(come).filled().with_right_answers([2, 4] * tally)
    return saved(*moves, players=players_of(begun)) | {"evening": begun.record()}


def saved(*moves, players=PEOPLE, next_dice=None):
    """A saved match, with a seed that will throw `next_dice`."""
    for seed in count():
        session = Session("saved", players, seed)
        for move in moves:
            session.play(move)
        record = session.record()
        if next_dice is None or _next_dice(session) == next_dice:
            return record
    raise AssertionError


def _next_dice(session):
    while Throw((1, 1)) not in (legal := session.match.legal_moves()):
        session.play(legal[0])
    return session.throw().dice


def launch(**options):
    return retrodice.launch("highrollers", **{"disks": [QUIZ], **options})


def at_menu(**options):
    game = launch(**options)
    game.press("space")
    return game


def resumed(*moves, players=PEOPLE, next_dice=None, **options):
    game = at_menu(resume=saved(*moves, players=players, next_dice=next_dice), **options)
    game.press("return")
    if shows(game, "Choose the questions to go on with"):
        game.press("return")
    return game


def at_question(players=PEOPLE, **options):
    game = resumed(DEAL, players=players, **options)
    game.press("return")
    return game


def shows(game, text):
    """A newline at the end of `text` stands for the end of a headline."""
    return re.search(re.escape(text).replace("\\\n", " +•"), game.text()) is not None


def line(game, text):
    return next(each.strip() for each in game.text().split("\n") if text in each)


def match(game):
    """The match as it was last saved."""
    records = events(game, "progress", "ended")
    return Session.from_record(records[-1]).match


def on_screen(game, among=None):
    key = events(game, "asked")[-1]["question"]
    return next(each for each in among or questions() if each.key == key)


def answer(game, right=True):
    question = on_screen(game)
    game.press("abc"[(question.correct + (not right)) % len(question.answers)])


def pad(game, *controls, number=1):
    names = {"fire": "return", "back": "escape", "second": "space"}
    for each in controls:
        game.press(names.get(each, each), f"pad{number}-{each}")


def play_until(game, goal, seen=None):
    """Play every person's seat from the keyboard. Player 1 buzzes and is always right."""
    for _ in range(3000):
        text = game.text()
        if seen is not None:
            seen.append(text)
        if goal in text:
            return
        if "Buzz if you know" in text and "TOO SOON" not in text:
            game.press("z")
            game.press("abc"[events(game, "progress")[-1]["asking"]["correct"]])
        elif "R P Roll" in text:
            game.press("r" if len(match(game).numbers) > 4 else "p")
        elif "take numbers" in text:
            game.type("".join(map(str, match(game).choices()[0])) + "\n")
        else:
            game.press("return")
    raise AssertionError(f"never reached {goal!r}:\n{game.text()}")


def facing(question, players=PEOPLE):
    """A saved match in which `question` is open."""
    return saved(DEAL, players=players) | {"asking": asking_of(question).record()}
