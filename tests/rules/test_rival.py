"""The rival keeps level in both games, leaves the dice alone, and survives a save."""

import json

import pytest

from retrodice.storage.tables import load_table
from rules import dicey, highrollers
from rules.dicey.advice import Adviser
from rules.errors import SavedGameError
from rules.highrollers import Answer, Phase, Throw
from rules.highrollers.advice import GameOdds
from rules.highrollers.rival import Form
from rules.players import Level, Player
from rules.streams import Stream

PLAYERS = (Player("ANNA"), Player("RIVAL", Level.RIVAL))


@pytest.fixture(scope="module")
def odds():
    return GameOdds.from_table(load_table("highrollers"))


def play(session, odds, seconds, accuracy, moves=10**6):
    """Anna buzzes after `seconds`, and plays the dice as a novice does."""
    while session.match.champion is None and len(session.moves) < moves:
        phase = session.match.phase
        if phase is Phase.DEAL:
            session.deal()
        elif phase is Phase.THROW:
            session.throw()
        elif phase is Phase.QUESTION:
            reply, luck = (
                session.computer_reply(110, 3, 0, 1),
                Stream(session.seed, len(session.moves)),
            )
            first = int(reply.buzz_after < seconds)
            session.play(
                Answer("", first, reply.answer == 0 if first else luck.random() < accuracy)
            )
        else:
            session.play(
                session.computer_move(odds, None if session.match.player else Level.NOVICE)
            )
    return session


def begun(seed, form):
    session = highrollers.Session("match", PLAYERS, seed)
    session.rival = session.rival_at_start = form
    return session


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [1, 12])
@pytest.mark.parametrize("accuracy", [0.35, 1])
def test_it_comes_to_share_the_questions_and_the_matches(odds, seconds, accuracy):
    form, won, buzzes = Form(), 0, []
    for seed in range(150):
        session = play(begun(seed, form), odds, seconds, accuracy)
        form, won = session.rival, won + session.match.champion
        buzzes += [each.player for each in session.moves if isinstance(each, Answer)]
    assert 60 <= won <= 90
    assert 0.45 < sum(buzzes) / len(buzzes) < 0.55


def test_the_dice_are_the_same_whatever_its_form(odds):
    forms = Form(-10, 5, 9), Form(30, 120, -9)
    weak, strong = (
        [each for each in play(begun(3, form), odds, 5, 0.6).moves if isinstance(each, Throw)]
        for form in forms
    )
    shared = min(len(weak), len(strong))
    assert shared > 5 and weak[:shared] == strong[:shared]


def test_a_saved_match_plays_on_as_it_would_have(odds):
    session = play(begun(1, Form(4, 50, 2)), odds, 4, 0.6, moves=25)
    record = json.loads(json.dumps(session.record()))
    again = highrollers.Session.from_record(record)
    assert record["version"] == 2 and again.rival == session.rival != session.rival_at_start
    assert play(again, odds, 4, 0.6).record() == play(session, odds, 4, 0.6).record()


def test_a_saved_form_is_checked():
    record = begun(1, Form()).record()
    wild = record | {"rival": {"speed": -(10**9), "knowledge": 10**9, "slack": 0}}
    assert highrollers.Session.from_record(wild).rival == Form(-15, 124, 0)
    with pytest.raises(SavedGameError, match='"rival": "speed" is missing'):
        highrollers.Session.from_record(record | {"rival": {}})


@pytest.mark.slow
@pytest.mark.parametrize("aim", [120, 220])
def test_at_dicey_it_averages_its_aim(aim):
    adviser, totals = Adviser(load_table("dicey-free"), dicey.Joker.FREE), []
    for seed in range(30):
        session = dicey.Session("game", PLAYERS[1:], seed)
        session.aim = aim
        session = dicey.Session.from_record(session.record())
        while not session.finished:
            if session.game.entry:
                session.play(dicey.Done())
            elif not session.game.dice:
                session.roll()
            else:
                session.play(session.computer_move(adviser))
        totals.append(session.game.cards[0].total)
    assert sum(totals) / len(totals) == pytest.approx(aim, abs=20)
