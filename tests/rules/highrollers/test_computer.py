from statistics import fmean

import pytest

from rules import IllegalMoveError
from rules.highrollers import Answer, Session
from rules.highrollers.computer import LONGEST_WAIT, reply
from rules.players import Level
from rules.streams import Stream
from tests.rules.players import EXPERT, NOVICE, adviser, race_to_answer, step_match


def buzzes(level, characters, answers=3):
    stream = Stream(1, "computer")
    replies = [reply(level, characters, answers, 1, stream) for _ in range(2000)]
    return [each for each in replies if each.buzz_after is not None]


def test_a_novice_is_wrong_more_often_and_leaves_more_time():
    novice, expert = buzzes(Level.NOVICE, 110), buzzes(Level.EXPERT, 110)
    assert 0.25 < fmean(each.answer != 1 for each in novice) < 0.4
    assert 0.04 < fmean(each.answer != 1 for each in expert) < 0.12
    assert fmean(each.buzz_after for each in novice) > fmean(each.buzz_after for each in expert) + 2


@pytest.mark.parametrize("level", [Level.NOVICE, Level.EXPERT])
def test_buzzes_are_human_and_later_for_a_longer_question(level):
    waits = [[each.buzz_after for each in buzzes(level, length)] for length in (20, 110, 320)]
    assert fmean(waits[0]) + 1 < fmean(waits[1]) < fmean(waits[2]) - 1
    assert min(waits[0]) > 1
    assert max(waits[2]) < LONGEST_WAIT
    assert max(waits[1]) - min(waits[1]) > 2


@pytest.mark.parametrize("answers", [2, 3, 4])
def test_guesses_cover_the_answers_on_offer(answers):
    assert {each.answer for each in buzzes(Level.NOVICE, 80, answers)} == set(range(answers))


def expert_s_share(matches, answer_for):
    wins = 0
    for seed in range(matches):
        seat = seed % 2
        session = Session("", [NOVICE, EXPERT] if seat else [EXPERT, NOVICE], seed)
        answer = answer_for(seed)
        while session.match.champion is None:
            step_match(session, answer)
        wins += session.match.champion == seat
    return wins / matches


@pytest.mark.slow
def test_the_novice_loses_clearly_more_matches():
    assert expert_s_share(2000, lambda seed: race_to_answer) > 0.7


def test_the_novice_loses_more_on_the_dice_alone():
    def tossing_a_coin(seed):
        coin = Stream(seed, "coin")
        return lambda session: Answer("", coin.below(2), True)

    three_standard_errors = 3 * 0.5 / 300**0.5
    assert expert_s_share(300, tossing_a_coin) > 0.5 + three_standard_errors


def test_there_is_no_move_to_make_during_a_question():
    session = Session("", [EXPERT, EXPERT], 1)
    session.deal()
    with pytest.raises(IllegalMoveError):
        session.computer_move(adviser("highrollers"))
