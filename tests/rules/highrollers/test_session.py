import pytest

from rules import IllegalMoveError, RulesError
from rules.highrollers import Deal, Session, Throw
from tests.rules.players import EXPERT, NOVICE, finish, played_match


def moves_of(kind, session):
    return [move for move in session.moves if isinstance(move, kind)]


@pytest.mark.parametrize("kind", [Throw, Deal])
def test_a_seed_gives_the_same_dice_and_boards_against_any_opponent(kind):
    one, other = played_match(5, [NOVICE, NOVICE]), played_match(5, [EXPERT, EXPERT])
    assert one.moves != other.moves
    pairs = list(zip(moves_of(kind, one), moves_of(kind, other), strict=False))
    assert len(pairs) >= 2
    assert all(mine == theirs for mine, theirs in pairs)


def test_a_refused_throw_uses_no_dice():
    session = Session("", [NOVICE, EXPERT], 5)
    with pytest.raises(IllegalMoveError):
        session.throw()
    assert finish(session).moves == played_match(5).moves


def test_a_champion_s_run_adds_up_under_one_score_until_it_is_lost():
    session, changes = finish(Session("0", [EXPERT, EXPERT], 2)), 0
    for number in range(1, 12):
        champion = session.match.champion
        before, last = session.score(champion), session
        session = Session.from_record(session.next_match(str(number)).record())
        assert (session.total(champion), session.total(1 - champion)) == (before["points"], 0)
        finish(session)
        assert moves_of(Throw, session)[:5] != moves_of(Throw, last)[:5]
        assert session.score(champion)["id"] == before["id"]
        assert session.total(champion) == before["points"] + session.match.total(champion)
        assert session.score(1 - champion)["id"] == f"{number}-{1 - champion}"
        changes += session.match.champion != champion
    assert 2 <= changes <= 9


def test_the_coach_marks_the_champion_s_run_and_not_the_next_challenger():
    session = played_match(1)
    session.coached = True
    champion = session.match.champion
    later = Session.from_record(session.next_match("next").record())
    assert later.score(champion)["coached"]
    assert not later.score(1 - champion)["coached"]


def test_a_match_must_end_before_the_next():
    with pytest.raises(IllegalMoveError):
        Session("", [NOVICE, EXPERT], 1).next_match("next")


def test_a_match_is_for_two():
    with pytest.raises(RulesError, match="two players"):
        Session("", [NOVICE], 1)
