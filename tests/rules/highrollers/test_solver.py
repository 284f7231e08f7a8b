from dataclasses import replace
from functools import cache
from statistics import fmean, stdev

import pytest

from rules.highrollers import Answer, Bonus, Pass, Phase, Roll, Take, Throw, solver
from rules.highrollers.advice import BonusOdds, GameOdds
from rules.highrollers.board import ALL_NUMBERS
from rules.highrollers.moves import ALL_THROWS
from rules.highrollers.positions import in_control
from rules.streams import Stream
from tests.rules.players import adviser

FULL = sorted(ALL_NUMBERS)


def ten_places(value):
    return pytest.approx(value, abs=5e-11)


def test_without_insurance_it_is_shut_the_box(monkeypatch):
    # To the solver, a throw that is no double neither earns a marker nor saves a bad roll.
    monkeypatch.setattr(solver, "_OTHERS", solver._THROWS)
    monkeypatch.setattr(solver, "_DOUBLES", solver.Counter())
    assert BonusOdds.solve(ALL_NUMBERS, 0).chance(Bonus()) == ten_places(0.0714316223)


def test_the_bonus_round():
    assert adviser("bonus").chance(Bonus()) == ten_places(0.1606628864)
    assert adviser("bonus").money(Bonus()) == pytest.approx(2192.6675, abs=5e-5)


@pytest.mark.parametrize(
    ("board", "markers", "chance"),
    [(FULL, 0, 0.5212551524), ([2, 5, 9], 0, 0.2762676225), ([2, 5, 9], 1, 0.4375162242)],
)
def test_rolling(board, markers, chance):
    game = in_control(board, (markers, 0)).play(Roll())
    assert adviser("highrollers").chance(game, 0) == ten_places(chance)


def search(control):
    """Seat 0's chance, by trying every move of the playable rules."""

    def value(game):
        if game.outcome:
            return float(game.outcome.winner == 0)
        if game.phase is Phase.QUESTION:
            won, lost = (value(game.play(Answer("", 0, right))) for right in (True, False))
            return control * won + (1 - control) * lost
        if game.phase is Phase.THROW:
            return throwing(replace(game, dice=(), verdict=None, holders=(None,) * 3))
        return (min if game.player else max)(value(game.play(each)) for each in game.legal_moves())

    @cache
    def throwing(game):
        after = map(game.play, ALL_THROWS)
        same = (Phase.THROW, game.markers)
        return fmean(value(each) for each in after if (each.phase, each.markers) != same)

    return value


@pytest.mark.parametrize(
    ("board", "markers", "control"),
    [
        ([1, 2, 3, 6, 8], (0, 0), 0.5),
        ([1, 2, 4, 7], (2, 1), 0.8),
        ([1, 3, 4, 9], (0, 3), 0.0),
        ([2, 3, 5], (1, 1), 1.0),
        ([1, 2], (14, 11), 0.3),
        ([2], (0, 40), 0.5),
    ],
)
def test_agreement_with_a_search_of_the_playable_rules(board, markers, control):
    game, value = in_control(board, markers), search(control)
    odds = GameOdds.solve(game.numbers, game.markers, control)
    for choice in (Roll(), Pass()):
        thrown = [game.play(choice).play(throw) for throw in ALL_THROWS]
        for position in (game.play(choice), *thrown):
            assert odds.chance(position, 0) == pytest.approx(value(position), abs=1e-12)
            assert odds.chance(position, 1) == pytest.approx(1 - value(position), abs=1e-12)


def test_the_table_is_exact_with_as_many_markers_as_play_can_bring():
    game = in_control([2, 4, 6], (6, 0)).play(Roll())
    assert adviser("highrollers").chance(game, 0) == pytest.approx(search(0.5)(game), abs=1e-12)


def test_leaving_out_unreachably_low_counts_of_markers_changes_nothing(monkeypatch):
    game = in_control([2, 3, 4, 5, 7, 9], (60, 45))
    windowed = GameOdds.solve(game.numbers, game.markers, 0.4).chance(game, 0)
    monkeypatch.setattr(solver, "_rows", lambda board, top: top + 1)
    whole = GameOdds.solve(game.numbers, game.markers, 0.4).chance(game, 0)
    assert windowed == pytest.approx(whole, abs=1e-13)


def test_endless_markers():
    lone_two = in_control([2], (500, 0)).play(Roll())
    chance = GameOdds.solve(lone_two.numbers, lone_two.markers, 0.5).chance(lone_two, 0)
    assert chance == pytest.approx(1 - (30 / 31) ** 501, abs=1e-13)
    bonus = Bonus(frozenset(range(2, 10)), 10**30)
    assert BonusOdds.solve(bonus.numbers, bonus.markers).chance(bonus) == pytest.approx(1)


def test_the_best_take_may_leave_a_bad_board_for_the_other_player():
    game = in_control(FULL, (0, 0)).play(Roll()).play(Throw((5, 5)))
    assert adviser("highrollers").options(game)[0].move == Take({1, 2, 3, 4})
    assert adviser("bonus").options(Bonus().play(Throw((5, 5))))[0].move != Take({1, 2, 3, 4})


def test_of_equal_chances_the_one_that_wins_a_column_comes_first():
    game = in_control([1, 2, 3, 4, 7, 8], (0, 0)).play(Roll()).play(Throw((1, 3)))
    game = replace(game, board=replace(game.board, columns=((1, 3, 5), (2, 4, 6), (7, 8, 9))))
    assert game.choices()[0] == {4}
    assert [each.chance for each in adviser("highrollers").options(game)] == pytest.approx(
        [0.5] * 2
    )
    assert adviser("highrollers").options(game)[0].move == Take({1, 3})


@pytest.mark.slow
def test_20000_bonus_rounds_pay_what_was_solved():
    odds, dice, payouts = adviser("bonus"), Stream(1, "dice"), []
    best = cache(lambda bonus: odds.options(bonus)[0].move)
    for _ in range(20_000):
        bonus = Bonus()
        while not bonus.outcome:
            is_throw = bonus.phase is Phase.THROW
            bonus = bonus.play(Throw((dice.die(), dice.die())) if is_throw else best(bonus))
        payouts.append(bonus.outcome.money)
    assert abs(fmean(payouts) - odds.money(Bonus())) < 3 * stdev(payouts) / len(payouts) ** 0.5
