import os
from functools import cache
from statistics import fmean, stdev

import numpy as np
import pytest

from rules.dicey import UPPER, Card, Category, Done, Game, Joker, Keep, Throw, Write, hands
from rules.dicey.advice import state_of
from rules.dicey.game import ALL_KEEPS
from rules.dicey.positions import after_rolling, card_with
from rules.dicey.scoring import CATEGORIES
from rules.dicey.solver import keep_values
from rules.dicey.states import FILLED, HOLDS_50, UPPER_TOTAL
from rules.streams import Stream
from tests.rules.players import adviser, table
from tests.support import need_module


@pytest.mark.parametrize(("joker", "average"), [("free", 254.5896), ("forced", 254.5877)])
def test_the_published_averages(joker, average):
    assert round(adviser(f"dicey-{joker}").expected(Card()), 4) == average


def test_three_sixes_are_worth_more_than_a_full_house():
    game = Game.new().play(Throw((1, 1, 6, 6, 6)))
    best = adviser("dicey-free").options(game)[0]
    assert best.move == Keep((False, False, True, True, True))
    assert round(best.expected, 2) == 265.12


def test_chance_alone_is_worth_five_dice_of_14_thirds():
    card = card_with([box for box in Category if box != "chance"])
    assert adviser("dicey-free").expected(card) == pytest.approx(70 / 3, abs=1e-5)


def seeded_card(stream):
    filled = stream.shuffled(Category)[: stream.below(13)]
    upper = sum(face * stream.below(6) for face, box in enumerate(UPPER, 1) if box in filled)
    return card_with(filled, upper, "dicey" in filled and stream.random() < 0.6)


@pytest.mark.slow
@pytest.mark.parametrize("joker", Joker)
def test_the_table_follows_from_the_playable_rules(joker):
    """With no roll left, the adviser scores by playing each box. The table was built without."""
    advice, stream = adviser(f"dicey-{joker}"), Stream(1, "cards")
    for _ in range(25):
        card = seeded_card(stream)
        values = np.zeros((len(hands.HANDS), 1))
        for roll in hands.ROLLS:
            best, *_ = advice.options(after_rolling(card, joker, roll, 0))
            values[hands.ROW[roll]] = best.expected
        for _ in range(2):
            hands.average_over_throws(values)
            hands.keep_the_best(values)
        hands.average_over_throws(values)
        assert advice.expected(card) == pytest.approx(values[0, 0], abs=2e-5)


def peer_s_name(move, dice, boxes):
    if isinstance(move, Write):
        return f"score {boxes[move.category]}"
    return f"keep {' '.join(map(str, move.faces(dice))) or '-'}"


def solved_by_the_peer(yatzy_solver, variant, folder):
    """The peer takes many seconds to solve, so its table is kept from run to run."""
    path = folder / f"{yatzy_solver.__version__}.table"
    if not path.exists():
        unfinished = folder / f"{os.getpid()}.part"
        yatzy_solver.Solver.build_table(variant, str(unfinished), "f64")
        unfinished.replace(path)
    return yatzy_solver.Solver.load(str(path), variant)


def test_400_positions_against_yatzy_solver(pytestconfig, tmp_path):
    yatzy_solver = need_module("yatzy_solver")
    variant = yatzy_solver.Variant("american")
    kept = getattr(pytestconfig, "cache", None)
    peer = solved_by_the_peer(yatzy_solver, variant, kept.mkdir("yatzy") if kept else tmp_path)
    boxes = dict(zip(Category, variant.categories, strict=True))
    stream = Stream(2, "positions")
    for count in range(400):
        card, rolls_left = seeded_card(stream), stream.below(3)
        dice = sorted(stream.die() for _ in range(5)) if count % 4 else [stream.die()] * 5
        filled = ",".join(boxes[box] for box in Category if box not in card.open) or "-"
        situation = f"dice {' '.join(map(str, dice))} | rolls {rolls_left} "
        situation += f"| upper {min(card.upper, 63)} | filled {filled}"
        if "dicey" not in card.open:
            situation += f" | five_of_a_kind {card[Category.DICEY]}"
        options = adviser("dicey-free").options(after_rolling(card, Joker.FREE, dice, rolls_left))
        ours = {peer_s_name(each.move, dice, boxes): each.expected for each in options}
        assert ours == pytest.approx(dict(peer.option_values(situation)), abs=5e-5), situation


KEEPS = np.array([(True,) * 5, *(each.keep for each in ALL_KEEPS)])
COUNTED = 6 ** np.arange(6)
ROW_BY_COUNTS = np.zeros(6**6, int)
ROW_BY_COUNTS[[sum(6 ** (die - 1) for die in hand) for hand in hands.HANDS]] = range(462)
PLACE_VALUES = 1 << np.arange(5)
BOX_BITS = np.array([FILLED[box] for box in Category])
IS_UPPER = np.array([box in UPPER for box in Category])
WRITES = [Write(box) for box in Category]


@cache
def throw_numbered(number):
    """Moves are immutable, so games can share them. The digits are the dice, then what is kept."""
    dice, kept = divmod(number, 100)
    return Throw(tuple(map(int, str(dice))), tuple(kept & place for place in (1, 2, 4, 8, 16)))


def play_a_round(games, values, random):
    """The solver's moves are looked up for all games at once. The rules play every one."""
    states = np.array([state_of(game.card) for game in games])
    one_left, two_left = keep_values(values, states, Joker.FREE)
    dice = np.zeros((len(games), 5), int)
    keep = np.zeros((len(games), 5), bool)
    stopped = np.zeros(len(games), bool)
    for worth in (two_left, one_left, None):
        dice = np.where(keep, dice, random.integers(1, 7, dice.shape))
        numbers = dice @ 10 ** np.arange(6, 1, -1) + keep @ PLACE_VALUES
        moves = zip(games, numbers.tolist(), stopped.tolist(), strict=True)
        games = [game if stop else game.play(throw_numbered(each)) for game, each, stop in moves]
        if worth is not None:
            rows = ROW_BY_COUNTS[COUNTED[dice - 1] @ KEEPS.T]
            keep = KEEPS[worth[rows, np.arange(len(games))[:, None]].argmax(axis=1)]
            stopped |= keep.all(axis=1)
            keep |= stopped[:, None]
    boxes = zip(games, best_boxes(games, states[:, None], values), strict=True)
    return [game.play(WRITES[box]).play(Done()) for game, box in boxes]


def best_boxes(games, states, values):
    offers = (game.boxes() for game in games)
    points = np.array([[offer.get(box, -1) for box in CATEGORIES] for offer in offers])
    short = 63 - (states & UPPER_TOTAL)
    gained = np.clip(points, 0, short) * IS_UPPER
    after = (states | BOX_BITS | HOLDS_50 * (points == 50)) + gained
    worth = points + 35 * ((gained > 0) & (gained == short)) + values[after]
    return np.where(points < 0, -1, worth).argmax(axis=1).tolist()


@pytest.mark.slow
def test_20000_games_score_what_was_solved():
    random, totals = np.random.default_rng(1), []
    for _ in range(40):
        games = [Game.new()] * 500
        while not games[0].over:
            games = play_a_round(games, table("dicey-free"), random)
        totals += [game.card.total for game in games]
    solved = adviser("dicey-free").expected(Card())
    assert abs(fmean(totals) - solved) < 3 * stdev(totals) / len(totals) ** 0.5
