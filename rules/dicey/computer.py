"""Rules of thumb that never look beyond this turn, and the novice who plays by them."""

from rules.dicey.game import Game
from rules.dicey.moves import Decision, Keep, Write
from rules.dicey.scoring import FIXED_POINTS, UPPER, Category, Dice, is_dicey
from rules.streams import Stream

_STRAIGHTS = (Category.SMALL_STRAIGHT, Category.LARGE_STRAIGHT)
_RUNS_OF_FOUR = ((2, 3, 4, 5), (1, 2, 3, 4), (3, 4, 5, 6))
_RUNS_OF_THREE = ((2, 3, 4), (3, 4, 5))
_WORTHLESS_FIRST = (
    Category.ACES,
    Category.DICEY,
    Category.TWOS,
    Category.FOUR_OF_A_KIND,
    Category.LARGE_STRAIGHT,
)


def nothing_to_gain(game: Game) -> bool:
    """Whether these dice are plainly too good to roll again."""
    boxes = game.boxes()
    if boxes.get(Category.LARGE_STRAIGHT):
        return True
    if is_dicey(game.dice) and (
        game.earns_extra or {Category.DICEY, UPPER[game.dice[0] - 1]} & set(boxes)
    ):
        return True
    return bool(boxes) and max(boxes.values()) >= max(map(_most_points, game.card.open))


def _most_points(box: Category) -> int:
    return FIXED_POINTS.get(box, 5 * (UPPER.index(box) + 1 if box in UPPER else 6))


def novice_move(game: Game, stream: Stream) -> Decision:
    boxes = game.boxes()
    if game.rolls_left and not _is_content(game, boxes, stream):
        keep = _marked(game.dice, _worth_keeping(game, stream))
        if not all(keep):
            return Keep(keep)
    return Write(_tempting_box(game, boxes, stream))


def _is_content(game: Game, boxes: dict[Category, int], stream: Stream) -> bool:
    made = {box for box in FIXED_POINTS if boxes.get(box)}
    if made == {Category.SMALL_STRAIGHT} and Category.LARGE_STRAIGHT in boxes:
        return stream.random() < 0.2  # now and then it overlooks the free try for a large one
    return bool(made)


def _worth_keeping(game: Game, stream: Stream) -> Dice:
    dice, open_boxes = game.dice, game.card.open
    alike = max(map(dice.count, dice))
    if any(box in open_boxes for box in _STRAIGHTS):
        runs = _RUNS_OF_FOUR + (_RUNS_OF_THREE if alike < 2 or stream.random() < 0.3 else ())
        for run in runs:
            if set(run) <= set(dice):
                return run
    pairs = tuple(die for die in dice if dice.count(die) == 2)
    if Category.FULL_HOUSE in open_boxes and len(pairs) == 4:
        return pairs
    face = max(dice, key=lambda die: (dice.count(die) + 1.5 * (UPPER[die - 1] in open_boxes), die))
    return (face,) * dice.count(face)


def _marked(dice: Dice, faces: Dice) -> tuple[bool, ...]:
    """Keep marks for the leftmost dice that show `faces`."""
    return tuple(dice[:place].count(die) < faces.count(die) for place, die in enumerate(dice))


def _tempting_box(game: Game, boxes: dict[Category, int], stream: Stream) -> Category:
    if not any(boxes.values()):
        return next((box for box in _WORTHLESS_FIRST if box in boxes), next(iter(boxes)))

    def appeal(box: Category) -> float:
        points = boxes[box]
        if box is Category.CHANCE:
            return points / 3
        if box in UPPER and points >= 3 * (UPPER.index(box) + 1):
            return points + stream.between(4, 14)
        return points

    return game.suggested_box or max(boxes, key=appeal)
