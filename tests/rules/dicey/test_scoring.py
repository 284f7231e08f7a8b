import re
from itertools import product

from rules.dicey import Card, Category, Game, Throw, score

# The table once more, as patterns over the sorted dice.
LOWER_BOXES = {
    "three-of-a-kind": (r"(.)\1\1", None),
    "four-of-a-kind": (r"(.)\1\1\1", None),
    "full-house": (r"(.)\1\1(?!\1)(.)\2|(.)\3(?!\3)(.)\4\4", 25),
    "small-straight": (r"12+3+4|23+4+5|34+5+6", 30),
    "large-straight": (r"12345|23456", 40),
    "dicey": (r"(.)\1\1\1\1", 50),
    "chance": (r"", None),
}
UPPER_BOXES = ["aces", "twos", "threes", "fours", "fives", "sixes"]


def stated_points(dice):
    text = "".join(map(str, sorted(dice)))
    points = {name: text.count(str(face)) * face for face, name in enumerate(UPPER_BOXES, 1)}
    for name, (pattern, fixed) in LOWER_BOXES.items():
        points[name] = (fixed or sum(dice)) if re.search(pattern, text) else 0
    return points


def test_all_7776_rolls_in_all_13_boxes():
    fitting = dict.fromkeys(Category, 0)
    for dice in product(range(1, 7), repeat=5):
        expected = stated_points(dice)
        assert Game.new().play(Throw(dice)).boxes() == expected
        for box in Category:
            assert score(box, dice) == expected[box]
            fitting[box] += expected[box] > 0
    assert [fitting[name] for name in LOWER_BOXES] == [1656, 156, 300, 1200, 240, 6, 7776]


def test_the_upper_bonus_starts_at_63():
    short = Card((2, 6, 9, 12, 15, 18, 20, *[None] * 6))
    assert (short.upper, short.upper_bonus, short.lower, short.total) == (62, 0, 20, 82)
    enough = short.with_box(Category.ACES, 3)
    assert (enough.upper, enough.upper_bonus, enough.total) == (63, 35, 118)
