import pytest

from rules import dicey, highrollers
from rules.dicey import Done, Throw, Write
from rules.dicey import review as dicey_review
from rules.highrollers import Answer, Pass
from rules.highrollers import review as highrollers_review
from rules.players import Player
from tests.rules.players import EXPERT, NOVICE, adviser, played_dicey, played_match

ANNA, BEN = Player("ANNA"), Player("BEN")


def dicey_recap(players, *turns):
    session = dicey.Session("x", players, 1)
    for dice, box in turns:
        for move in (Throw(dice), Write(box), Done()):
            session.play(move)
    return dicey_review.recap(session, adviser("dicey-free"))


def test_the_lucky_player_need_not_be_the_good_one():
    recap = dicey_recap(
        [ANNA, BEN], ((6, 6, 6, 6, 6), "chance"), ((1, 2, 3, 4, 5), "large-straight")
    )
    assert (recap.luckiest.name, recap.best_played.name) == ("ANNA", "BEN")
    assert recap.costliest[:6] == (0, "ANNA", "Round 1", (6,) * 5, "chance (30)", "dicey (50)")


def test_a_person_s_mistake_is_told_before_a_computer_s_worse_one():
    recap = dicey_recap([NOVICE, BEN], ((6,) * 5, "aces"), ((1, 1, 6, 6, 6), "full-house"))
    assert (recap.costliest.name, recap.costliest.played) == ("BEN", "full house (25)")
    assert recap.costliest.cost == pytest.approx(11.20, abs=0.005)


@pytest.mark.parametrize("players", [[ANNA], [ANNA, BEN]])
def test_nobody_leads_alone_or_on_a_tie(players):
    recap = dicey_recap(players, *[((6,) * 5, "dicey")] * len(players))
    assert (recap.luckiest, recap.best_played, recap.costliest) == (None, None, None)


def test_luck_less_cost_is_each_card_s_distance_from_the_average():
    session = played_dicey(3)
    recap = dicey_review.recap(session, adviser(session.table_name))
    for showing, card in zip(recap.players, session.game.cards, strict=True):
        assert 254.5896 + showing.luck - showing.cost == pytest.approx(card.total, abs=1e-3)
    assert recap.best_played.name == EXPERT.name
    judged = list(dicey_review.judge(session, adviser(session.table_name)))
    assert dicey_review.recap(session, adviser(session.table_name), judged) == recap


def test_one_player_s_luck_in_a_match_is_the_other_s_loss():
    first, second = highrollers_review.recap(played_match(1), adviser("highrollers")).players
    assert first.luck == pytest.approx(-second.luck) != 0


@pytest.mark.parametrize("players", [[ANNA, BEN], [EXPERT, BEN]])
def test_a_match_s_luck_and_mistakes_go_to_the_right_seat(players):
    session = highrollers.Session("x", players, 1)
    session.deal()
    session.play(Answer("q", 1, True))
    session.play(Pass())
    session.play(highrollers.Throw((6, 6)))  # a double earns a marker
    recap = highrollers_review.recap(session, adviser("highrollers"))
    assert recap.luckiest.seat == 0
    assert recap.costliest[:6] == (1, "BEN", "Game 1", (), "pass", "roll")
    assert [each.mistakes for each in recap.players] == [0, 1]
