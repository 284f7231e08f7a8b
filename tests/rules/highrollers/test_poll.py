"""The rules of Everyone answers."""

from dataclasses import replace

import pytest

from rules.highrollers.evening import Evening, Mode, Person
from rules.highrollers.plan import Plan
from rules.highrollers.poll import Poll, Said
from rules.players import Level

TEAMS = ({0, 1}, {2, 3, 4, 5})
RIGHT, WRONG, SILENT = Said(1, 3000), Said(0, 100), Said()


def poll(*said):
    return Poll({seat: each for seat, each in enumerate(said) if each}, {1})


@pytest.mark.parametrize(
    ("said", "winner"),
    [
        ((RIGHT, RIGHT, RIGHT, RIGHT, RIGHT, WRONG), 0),  # a share, and not a count
        ((RIGHT, SILENT, RIGHT, RIGHT, RIGHT, WRONG), 1),  # silence counts against
        ((RIGHT, None, RIGHT, RIGHT, RIGHT, WRONG), 0),  # one who was away does not
        ((RIGHT, WRONG, Said(1, 2000), Said(1, 3998), WRONG, WRONG), 1),  # by a millisecond
        ((RIGHT, WRONG, Said(1, 2000), Said(1, 4002), WRONG, WRONG), 0),
        ((None, None, WRONG, WRONG, WRONG, RIGHT), 1),
        ((WRONG, SILENT, WRONG, WRONG, WRONG, WRONG), None),
    ],
)
def test_the_larger_share_wins_and_a_tie_goes_to_the_quicker(said, winner):
    assert poll(*said).winner(TEAMS) == winner


def test_a_dead_heat_goes_to_the_first_right_answer_to_arrive():
    assert Poll({2: RIGHT, 0: RIGHT}, {1}).winner(TEAMS) == 1
    assert Poll({0: RIGHT, 2: RIGHT}, {1}).winner(TEAMS) == 0


def test_a_right_answer_has_a_bonus_for_speed():
    said = Said(1, 0), Said(1, 10_000), Said(1, 20_300), WRONG, SILENT
    assert poll(*said).points(20) == {0: 150, 1: 125, 2: 100}


def evening(count=6):
    return Evening(Mode.EVERYONE).with_people([Person(str(n), team=n % 2) for n in range(count)])


def test_those_who_are_level_share_a_place():
    places = evening(4).with_points({1: 120, 2: 150, 3: 120}, 0).places()
    assert list(places.items()) == [(2, 1), (1, 2), (3, 2), (0, 4)]


def test_a_guest_who_was_sent_away_leaves_the_best_five():
    scored = evening(2).with_points({1: 150}, 1)
    gone = scored.people[1]._replace(level=Level.NOVICE, playing=False)
    assert scored.with_people([scored.people[0], gone]).places() == {0: 1}


def test_the_dice_go_round_past_those_who_are_away():
    assert evening().with_next_up(1, 2).roller(1, away=()) == 3
    assert evening().with_next_up(1, 2).roller(1, away={3, 5}) == 1
    assert evening().with_next_up(1, 6).roller(1, away=()) == 1


@pytest.mark.parametrize(
    ("length", "unasked", "match_over", "over"),
    [
        ("open", 0, True, False),
        ("quiz", 1, True, False),
        ("quiz", 0, False, True),
        ("10 questions", 5, False, True),
        ("20 questions", 5, True, False),
        ("20 questions", 0, False, True),
        ("15 minutes", 5, False, True),
        ("30 minutes", 0, True, False),
        ("match", 0, False, False),
        ("match", 5, True, True),
    ],
)
def test_when_an_evening_of_ten_questions_in_15_minutes_is_over(length, unasked, match_over, over):
    so_far = replace(evening(), asked=tuple("abcdefghij"), seconds=900)
    assert Plan(length=length).is_over(so_far, unasked, match_over) is over
