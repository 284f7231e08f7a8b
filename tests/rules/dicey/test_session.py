from statistics import fmean

import pytest

from rules import IllegalMoveError
from rules.dicey import Joker, Session, Throw
from rules.streams import Stream
from tests.rules.players import EXPERT, NOVICE, adviser, finish, played_dicey


@pytest.mark.parametrize("players", [[NOVICE], [EXPERT, NOVICE, NOVICE]])
def test_a_seed_gives_the_same_sequence_of_dice_whoever_plays(players):
    thrown = [
        die
        for move in played_dicey(4, players).moves
        if isinstance(move, Throw)
        for die, kept in zip(move.dice, move.keep, strict=True)
        if not kept
    ]
    stream = Stream(4, "dice", 0)
    assert thrown == [stream.die() for _ in thrown]


def test_a_refused_roll_uses_no_dice():
    session = Session("", [NOVICE], 4)
    with pytest.raises(IllegalMoveError):
        session.roll([True, False, False, False, False])
    with pytest.raises(IllegalMoveError):
        session.computer_move(adviser("dicey-free"))
    assert finish(session).moves == played_dicey(4, [NOVICE]).moves


@pytest.mark.parametrize("joker", Joker)
def test_the_novice_scores_like_a_casual_player(joker):
    assert 190 < fmean(played_dicey(n, [NOVICE], joker).game.card.total for n in range(150)) < 232


@pytest.mark.slow
def test_the_expert_wins_most_games():
    winners = [played_dicey(seed).game.ranking()[0].player for seed in range(60)]
    assert fmean(winners) > 0.6
