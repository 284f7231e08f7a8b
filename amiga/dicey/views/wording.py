"""What the game calls things."""

from amiga.dicey.context import Advice
from rules.dicey import Category, Game, Joker, Keep, is_dicey

BOXES = {
    Category.ACES: ("1", "Aces"),
    Category.TWOS: ("2", "Twos"),
    Category.THREES: ("3", "Threes"),
    Category.FOURS: ("4", "Fours"),
    Category.FIVES: ("5", "Fives"),
    Category.SIXES: ("6", "Sixes"),
    Category.THREE_OF_A_KIND: ("t", "3 of a Kind"),
    Category.FOUR_OF_A_KIND: ("f", "4 of a Kind"),
    Category.FULL_HOUSE: ("h", "Full House"),
    Category.SMALL_STRAIGHT: ("s", "Small Straight"),
    Category.LARGE_STRAIGHT: ("l", "Large Straight"),
    Category.DICEY: ("y", "Dicey"),
    Category.CHANCE: ("c", "Chance"),
}
"""The key and the name of each."""

REMINDERS = {
    "aces": ("Add 1s", "Add up the ones"),
    "twos": ("Add 2s", "Add up the twos"),
    "threes": ("Add 3s", "Add up the threes"),
    "fours": ("Add 4s", "Add up the fours"),
    "fives": ("Add 5s", "Add up the fives"),
    "sixes": ("Add 6s", "Add up the sixes"),
    "bonus": ("35 at 63", "63 or more: 35"),
    "three-of-a-kind": ("Add all", "Add all five dice"),
    "four-of-a-kind": ("Add all", "Add all five dice"),
    "full-house": ("Score 25", "Three and two: 25"),
    "small-straight": ("Score 30", "Four in a row: 30"),
    "large-straight": ("Score 40", "Five in a row: 40"),
    "dicey": ("Score 50", "Five alike: 50"),
    "chance": ("Add all", "Add any five dice"),
    "extra": ("100 each", "After a 50: 100 each"),
}
"""What each row of the card gives: to fit one column, and to fit two."""

HURRY = "Space or a click hurries the computer"


def box_name(category: Category) -> str:
    return BOXES[category][1]


def joker_news(game: Game) -> str:
    extra = "100 extra! " * game.earns_extra
    if box := game.suggested_box:
        verb = "must go" if game.joker is Joker.FORCED else "belongs"
        return f"{extra}This Dicey {verb} in {box_name(box)}"
    is_joker = is_dicey(game.dice) and game.card[Category.DICEY] is not None
    return f"{extra}This Dicey is a joker" if is_joker else ""


def advice_line(advice: Advice, game: Game) -> str:
    if isinstance(advice.move, Keep):
        faces = " ".join(map(str, advice.move.faces(game.dice)))
        move = f"keep {faces}" if faces else "roll all five"
    else:
        move = box_name(advice.move.category)
    return f"Coach: {move}, expect {advice.final_score:.1f}"
