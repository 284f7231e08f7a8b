import pytest

from rules import IllegalMoveError, MalformedMoveError, RulesError
from rules.dicey import (
    LOWER,
    UPPER,
    Card,
    Category,
    Done,
    Erase,
    Game,
    Joker,
    Keep,
    Stand,
    Throw,
    Write,
)

ROLL = Throw((1, 2, 3, 4, 6))
FOURS = Throw((4,) * 5)
FIRST_FOUR = (True, True, True, True, False)


def play(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def five_fours(joker, filled):
    return Game((Card(tuple(map(filled.get, Category))),), joker).play(FOURS)


def test_a_turn_has_three_rolls():
    game = play(Game.new(), ROLL, ROLL, Throw((1, 2, 3, 4, 5), FIRST_FOUR))
    assert (game.rolls_left, game.can_roll, game.kept) == (0, False, FIRST_FOUR)


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([ROLL] * 4, "no roll left"),
        ([ROLL, Stand(), ROLL], "no roll left"),
        ([ROLL, Write("aces"), Erase(), ROLL], "no roll left"),
        ([Throw(ROLL.dice, FIRST_FOUR)], "not been rolled"),
        ([ROLL, Throw(FOURS.dice, FIRST_FOUR)], "kept die cannot change"),
        ([ROLL, Throw(ROLL.dice, (True,) * 5)], "at least one die"),
        ([Write("aces")], "not been rolled"),
        ([Stand()], "not been rolled"),
        ([ROLL, Done()], "no box has been filled"),
        ([ROLL, Erase()], "no box has been filled"),
        ([ROLL, Write("aces"), Done(), Erase()], "no box has been filled"),
        ([ROLL, Write("aces"), Write("twos")], "erase it first"),
        ([ROLL, Write("aces"), Done(), ROLL, Write("aces")], "already filled"),
    ],
)
def test_illegal_moves(moves, why):
    game = play(Game.new(), *moves[:-1])
    assert moves[-1] not in set(game.legal_moves())
    with pytest.raises(IllegalMoveError, match=why):
        game.play(moves[-1])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Throw((1, 2, 3, 4)),
        lambda: Throw((1, 2, 3, 4, 7)),
        lambda: Keep((True,)),
        lambda: Write("sevens"),
        lambda: Game.new().play("roll"),
    ],
)
def test_malformed_moves(make):
    with pytest.raises(MalformedMoveError):
        make()


@pytest.mark.parametrize(
    ("moves", "count"),
    [([], 6**5), ([ROLL], 7**5 - 1 + 14), ([ROLL] * 3, 14), ([ROLL, Write("aces")], 3)],
)
def test_every_listed_move_can_be_played(moves, count):
    game = play(Game.new(), *moves)
    assert len({(move, game.play(move)) for move in game.legal_moves()}) == count


def test_dice_that_do_not_fit_forfeit_the_box():
    card = play(Game.new(), ROLL, Write("dicey")).card
    assert (card[Category.DICEY], card.total, len(card.open)) == (0, 0, 12)


def test_erase_takes_back_the_points_and_both_bonuses():
    game = five_fours(Joker.FREE, {"dicey": 50, "sixes": 30, "fives": 25})
    written = game.play(Write("fours"))
    assert written.card.total == game.card.total + 20 + 35 + 100
    erased = written.play(Erase())
    assert erased.cards == game.cards
    assert erased.play(Write("chance")).card.total == game.card.total + 20 + 100


def test_a_first_dicey_earns_nothing_extra_written_or_erased():
    written = play(Game.new(), FOURS, Write("dicey"))
    assert (written.card.total, written.earns_extra, written.suggested_box) == (50, False, None)
    assert written.play(Erase()).card == Card()


@pytest.mark.parametrize("joker", Joker)
def test_five_alike_is_no_joker_while_the_dicey_box_is_open(joker):
    boxes = five_fours(joker, {"fours": 8}).boxes()
    assert [boxes[box] for box in LOWER] == [20, 20, 0, 0, 0, 50, 20]


@pytest.mark.parametrize("joker", Joker)
@pytest.mark.parametrize(("held", "extra"), [(50, 100), (0, 0)])
def test_with_its_upper_box_filled_a_second_dicey_stands_in(joker, held, extra):
    game = five_fours(joker, {"dicey": held, "fours": 8})
    assert [game.boxes().get(box) for box in LOWER] == [20, 20, 25, 30, 40, None, 20]
    assert game.suggested_box is None
    assert game.play(Write("large-straight")).card.total == held + 8 + 40 + extra
    assert ("aces" in game.boxes()) == (joker is Joker.FREE)


def test_a_free_joker_is_pointed_to_its_upper_box_and_may_go_anywhere():
    game = five_fours(Joker.FREE, {"dicey": 50})
    assert game.suggested_box is Category.FOURS
    assert [game.boxes().get(box) for box in LOWER] == [20, 20, 0, 0, 0, None, 20]
    assert game.play(Write("aces")).card.total == 150


@pytest.mark.parametrize("held", [0, 50])
def test_a_forced_joker_must_go_in_its_upper_box(held):
    game = five_fours(Joker.FORCED, {"dicey": held})
    assert game.boxes() == {"fours": 20}
    with pytest.raises(IllegalMoveError, match="must go in fours"):
        game.play(Write("chance"))


def test_a_forced_joker_with_no_lower_box_left_takes_a_0_above():
    game = five_fours(Joker.FORCED, dict.fromkeys(LOWER, 0) | {"dicey": 50, "fours": 8})
    assert game.boxes() == {box: 0 for box in UPPER if box != "fours"}
    assert game.play(Write("aces")).card.total == 158


@pytest.mark.parametrize("joker", Joker)
def test_the_highest_possible_game_is_1575(joker):
    game = Game.new(1, joker)
    for box in dict.fromkeys([Category.DICEY, *Category]):
        face = UPPER.index(box) + 1 if box in UPPER else 6
        game = play(game, Throw((face,) * 5), Write(box), Done())
    assert (game.card.extra_diceys, game.card.total) == (12, 1575)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_turns_go_round_until_every_box_is_filled(players):
    game = Game.new(players)
    for number, box in enumerate(Category, 1):
        for player in range(players):
            assert (game.player, game.round, game.dice) == (player, number, ())
            game = play(game, ROLL, Write(box))
            assert (game.round, game.over) == (number, False)
            game = game.play(Done())
    assert (game.over, game.round, list(game.legal_moves())) == (True, 13, [])
    with pytest.raises(IllegalMoveError, match="over"):
        game.play(ROLL)


@pytest.mark.parametrize("players", [0, 5])
def test_there_are_one_to_four_players(players):
    with pytest.raises(RulesError, match="1 to 4"):
        Game.new(players)


def test_equal_totals_share_a_place():
    game = Game(tuple(Card().with_box(Category.CHANCE, total) for total in (9, 20, 5, 20)))
    assert game.ranking() == [(1, 1, 20), (1, 3, 20), (3, 0, 9), (4, 2, 5)]
