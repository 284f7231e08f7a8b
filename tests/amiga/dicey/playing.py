"""Positions to resume from, and ways to work the game as a person would."""

import retrodice
from rules.dicey import Category, Done, Joker, Session, Throw, Write
from rules.players import Player
from tests.support import events

BOX_KEYS = dict(zip(Category, "123456tfhslyc", strict=True))
THREE_OF_EACH = [
    (f"{face}{face}{face}{face % 6 + 1}{face % 6 + 1}", box)
    for face, box in enumerate(list(Category)[:6], 1)
]


def position(turns=(), dice=None, players=("ANNA",), joker="free", seed=1):
    """A saved game: whole turns as (dice, box), then perhaps one more roll."""
    seats = [each if isinstance(each, Player) else Player(each) for each in players]
    session = Session("saved", seats, seed, Joker(joker))
    for faces, box in turns:
        for move in (Throw(tuple(map(int, faces))), Write(box), Done()):
            session.play(move)
    if dice:
        session.play(Throw(tuple(map(int, dice))))
    return session.record()


def all_but_the_last_box(players):
    """Every player has 12 in Sixes, 15 in 3 of a Kind, nothing elsewhere, and Chance open."""
    fitting = {Category.SIXES: "11266", Category.THREE_OF_A_KIND: "11166"}
    missing = {box: "66655" if box is not Category.FIVES else "66644" for box in list(Category)[:5]}
    boxes = list(Category)[:-1]
    return [((fitting | missing).get(box, "11236"), box) for box in boxes for _ in range(players)]


def resumed(*arguments, launch=retrodice.launch, options=None, **keywords):
    game = launch("dicey", resume=position(*arguments, **keywords), **(options or {}))
    game.press("r")
    return game


def started(keys="", **options):
    """A game at its first roll, after `keys` at the setup screen."""
    game = retrodice.launch("dicey", **options)
    game.press("return")
    game.type(keys)
    game.press("space")
    return game


def roll(game):
    game.press("r")
    game.wait_for("roll ")
    while "[?]" in game.text():
        game.tick()


def dice_shown(game):
    return [int(word[1]) for word in game.text().replace("][", "] [").split() if word[0] == "["]


def line_with(game, words):
    lines = [line for line in game.text().split("\n") if words in line]
    assert lines, f"{words!r} is not on the screen:\n{game.text()}"
    return lines[0]


def place_of(game, words):
    """The pixel under the middle of some words of the text view."""
    row = game.text().split("\n").index(line := line_with(game, words))
    return line.index(words) * 8 + len(words) * 4, row * 8 + 4


def click_on(game, words):
    game.click(*place_of(game, words))


def state(game):
    """The game as its last saved record has it."""
    records = events(game, "progress", "ended")
    return Session.from_record(records[-1]).game
