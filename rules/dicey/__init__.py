"""Dicey! `advice` and `solver` need numpy and are imported on their own."""

from rules.dicey.card import Card
from rules.dicey.game import Game, Standing
from rules.dicey.moves import Decision, Done, Erase, Keep, Move, Stand, Throw, Write
from rules.dicey.scoring import LOWER, UPPER, Category, Dice, Joker, is_dicey, score
from rules.dicey.session import Session

__all__ = [
    "LOWER",
    "UPPER",
    "Card",
    "Category",
    "Decision",
    "Dice",
    "Done",
    "Erase",
    "Game",
    "Joker",
    "Keep",
    "Move",
    "Session",
    "Stand",
    "Standing",
    "Throw",
    "Write",
    "is_dicey",
    "score",
]
