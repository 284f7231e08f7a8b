from dataclasses import FrozenInstanceError, replace
from itertools import product

import pytest

from rules import IllegalMoveError, MalformedMoveError
from rules.highrollers import (
    Answer,
    Board,
    Bonus,
    BonusOutcome,
    Deal,
    Game,
    Match,
    Outcome,
    Pass,
    Phase,
    Reason,
    Roll,
    StartBonus,
    Take,
    Throw,
    Verdict,
)
from rules.streams import Stream

BOARD = Board(((1, 2, 9), (3, 5, 8), (4, 6, 7)), (300, 900, 2000))
SUBSETS = [frozenset(n for n in range(1, 10) if bits >> (n - 1) & 1) for bits in range(512)]


def play(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def right(player):
    return Answer("q", player, True)


def throwing(numbers, player=0, markers=(0, 0), **more):
    numbers = frozenset(numbers)
    return Game(BOARD, numbers, markers=markers, phase=Phase.THROW, player=player, **more)


def test_every_board_and_total_against_subset_sums():
    for total in range(2, 13):
        ways = [subset for subset in SUBSETS if sum(subset) == total]
        throw = Throw((total // 2, total - total // 2))
        for numbers in SUBSETS:
            expected = {way for way in ways if way <= numbers}
            for start in (throwing(numbers), Bonus(numbers)):
                state = start.play(throw)
                assert (state.verdict is Verdict.GOOD) == bool(expected)
                assert sorted(state.choices(), key=sorted) == sorted(expected, key=sorted)
                for way in expected:
                    assert state.play(Take(way)).numbers == numbers - way


def test_boards_have_a_hot_column_that_pays_least_and_amounts_that_grow():
    layouts = set()
    for seed in range(400):
        first, second, third = (Board.shuffled(n, Stream(seed, n)) for n in (1, 2, 3))
        assert min(first.amounts) >= 300
        assert max(first.amounts) <= 2000 < min(second.amounts)
        assert max(second.amounts) < min(third.amounts)
        for board in (first, second, third):
            assert board.hot == tuple(sum(column) <= 12 for column in board.columns)
            assert all(amount % 100 == 0 for amount in board.amounts)
            pairs = list(zip(board.amounts, board.hot, strict=True))
            assert max(n for n, hot in pairs if hot) < min(n for n, hot in pairs if not hot)
            layouts.add(board.columns)
    assert len(layouts) > 1150


@pytest.mark.parametrize(
    ("player", "is_right", "control"), [(0, True, 0), (0, False, 1), (1, True, 1), (1, False, 0)]
)
def test_a_right_answer_wins_control_and_a_wrong_one_gives_it_away(player, is_right, control):
    game = Game(BOARD).play(Answer("q", player, is_right))
    assert (game.phase, game.player) == (Phase.CONTROL, control)


def test_with_no_buzz_another_question_is_asked():
    assert Game(BOARD).play(Answer("q", None)).phase is Phase.QUESTION


def test_passed_dice_must_be_thrown():
    game = play(Game(BOARD), right(0), Pass())
    assert (game.phase, game.player) == (Phase.THROW, 1)
    with pytest.raises(IllegalMoveError):
        game.play(Pass())


def test_a_question_comes_before_every_roll():
    game = play(Game(BOARD), right(0), Roll(), Throw((3, 4)), Take({7}))
    assert game.phase is Phase.QUESTION


@pytest.mark.parametrize(("numbers", "why"), [({5}, "does not make 7"), ({3, 4}, "has no 3")])
def test_a_wrong_choice_is_refused_and_can_be_changed(numbers, why):
    game = throwing({2, 4, 5, 7}).play(Throw((3, 4)))
    with pytest.raises(IllegalMoveError, match=why):
        game.play(Take(numbers))
    assert game.play(Take({2, 5})).numbers == {4, 7}


def test_a_column_goes_to_whoever_takes_its_last_number():
    game = play(Game(BOARD), right(0), Roll(), Throw((5, 6)), Take({2, 9}))
    assert game.holders == (None, None, None)
    game = play(game, right(0), Pass(), Throw((1, 3)), Take({1, 3}))
    game = play(game, right(0), Roll(), Throw((1, 3)), Take({4}))
    assert (game.holders, game.held(0), game.held(1)) == ((1, None, None), 0, 300)


def test_one_roll_can_win_several_columns_and_the_game():
    game = play(throwing({2, 3, 4}), Throw((4, 5)), Take({2, 3, 4}))
    assert game.outcome == Outcome(0, Reason.CLEARED, 3200, consolation=False)


@pytest.mark.parametrize(
    ("dice", "before", "verdict", "after"),
    [
        ((1, 1), 0, Verdict.GOOD, 1),
        ((2, 3), 1, Verdict.GOOD, 1),
        ((1, 2), 2, Verdict.INSURED, 1),
        ((2, 2), 0, Verdict.INSURED, 0),
        ((2, 2), 3, Verdict.INSURED, 3),
        ((1, 2), 0, Verdict.BUST, 0),
    ],
)
def test_markers(dice, before, verdict, after):
    game = throwing({2, 5, 9}, player=1, markers=(4, before)).play(Throw(dice))
    bonus = Bonus(frozenset({2, 5, 9}), before).play(Throw(dice))
    assert (game.verdict, game.markers, game.player) == (verdict, (4, after), 1)
    assert (bonus.verdict, bonus.markers) == (verdict, after)
    assert (game.phase is Phase.THROW) == (verdict is Verdict.INSURED)


def test_the_loser_s_columns_are_lost_and_a_winner_with_none_gets_100():
    game = throwing({3, 8}, holders=(0, None, 0)).play(Throw((1, 3)))
    assert game.outcome == Outcome(1, Reason.BAD_ROLL, 100, consolation=True)
    game = throwing({3, 8}, holders=(1, None, 0)).play(Throw((1, 3)))
    assert game.outcome == Outcome(1, Reason.BAD_ROLL, 300, consolation=False)


@pytest.mark.parametrize(
    ("answer", "winner", "money"), [(right(0), 0, 1200), (Answer("q", 0, False), 1, 2300)]
)
def test_with_only_the_1_left_a_question_decides(answer, winner, money):
    game = play(throwing({1, 5}, holders=(None, None, 1)), Throw((2, 3)), Take({5}))
    assert game.last_question
    game = play(game, Answer("q", None), answer)
    assert game.outcome == Outcome(winner, Reason.LAST_QUESTION, money, consolation=False)
    assert not game.numbers


def win_a_game(match, winner):
    """The winner earns a marker and the first column, and then the other throws a bad roll."""
    turn = (right(winner), Roll(), Throw((6, 6)), Take({1, 2, 9}))
    return play(
        match,
        Deal(BOARD),
        *turn,
        right(winner),
        Pass(),
        Throw((1, 1)),
        Throw((1, 1)),
        Throw((1, 2)),
        Take({3}),
        right(winner),
        Pass(),
        Throw((1, 2)),
    )


def test_two_games_win_the_match_and_markers_stay_behind():
    match = win_a_game(win_a_game(Match(), 1), 0)
    assert (match.games_won, match.champion, match.phase) == ((1, 1), None, Phase.DEAL)
    assert match.game.markers == (1, 0)
    dealt = match.play(Deal(BOARD))
    assert (match.game_number, dealt.game_number, dealt.game.markers) == (2, 3, (0, 0))
    match = win_a_game(match, 1)
    assert (match.champion, match.winnings, match.phase) == (1, (300, 600), Phase.BONUS)
    with pytest.raises(IllegalMoveError):
        match.play(Deal(BOARD))
    match = match.play(StartBonus())
    assert (match.player, match.bonus.markers, len(match.numbers)) == (1, 0, 9)
    match = play(match, Throw((1, 2)), Take({3}), Throw((1, 2)), Take({1, 2}))
    assert match.total(1) == 600
    match = match.play(Throw((1, 2)))
    assert (match.phase, match.total(0), match.total(1)) == (Phase.OVER, 300, 900)
    assert match.legal_moves() == ()


@pytest.mark.parametrize(
    ("numbers", "moves", "outcome"),
    [
        ({3, 4}, [Throw((3, 4)), Take({3, 4})], BonusOutcome(Reason.CLEARED, 10_000)),
        ({1, 7}, [Throw((3, 4)), Take({7})], BonusOutcome(Reason.ONLY_ONE_LEFT, 800)),
        ({2, 8, 9}, [Throw((3, 4))], BonusOutcome(Reason.BAD_ROLL, 600)),
        ({2, 7}, [Throw((3, 4)), Take({7})], None),
    ],
)
def test_how_the_bonus_round_ends(numbers, moves, outcome):
    assert play(Bonus(frozenset(numbers)), *moves).outcome == outcome


def test_exactly_the_listed_moves_are_legal():
    every_move = [Roll(), Pass(), StartBonus(), Answer("", None)]
    every_move += [Answer("", seat, is_right) for seat in (0, 1) for is_right in (True, False)]
    every_move += [Throw(dice) for dice in product(range(1, 7), repeat=2)]
    every_move += [Take(subset) for subset in SUBSETS if 1 <= len(subset) <= 4]
    stream, phases = Stream(3, "walk"), set()
    for _ in range(3):
        match = Match()
        while match.phase is not Phase.OVER:
            legal = match.legal_moves()
            phases.add(match.phase)
            for move in set(every_move) - set(legal):
                with pytest.raises(IllegalMoveError):
                    match.play(move)
            after = [match.play(move) for move in legal or [Deal(BOARD)]]
            match = stream.choice(after)
    assert phases == set(Phase) - {Phase.OVER}


@pytest.mark.parametrize(
    "make",
    [
        lambda: Throw((0, 1)),
        lambda: Throw((1, 2, 3)),
        lambda: Throw((True, 2)),
        lambda: Take([]),
        lambda: Take([10]),
        lambda: Take([2, 2]),
        lambda: Take([1, 2, 3, 4, 5]),
        lambda: Answer("q", 2),
        lambda: Answer("q", None, True),
        lambda: replace(BOARD, columns=((1, 2, 3),) * 3),
        lambda: replace(BOARD, amounts=(300, 400)),
        lambda: Match().play("roll"),
    ],
)
def test_malformed_moves(make):
    with pytest.raises(MalformedMoveError):
        make()


def test_states_are_frozen_values():
    assert len({Match().play(Deal(BOARD)), Match().play(Deal(BOARD))}) == 1
    with pytest.raises(FrozenInstanceError):
        Game(BOARD).player = 1
