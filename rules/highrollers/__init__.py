"""High Rollers. `advice` and `solver` need numpy and are imported on their own."""

from rules.highrollers.board import Board, Numbers
from rules.highrollers.bonus import Bonus, BonusOutcome
from rules.highrollers.computer import Reply
from rules.highrollers.game import Game, Outcome
from rules.highrollers.match import Match
from rules.highrollers.moves import (
    Answer,
    Deal,
    Decision,
    Move,
    Pass,
    Phase,
    Roll,
    StartBonus,
    Take,
    Throw,
)
from rules.highrollers.questions import QuestionDeck
from rules.highrollers.rolling import Reason, Verdict
from rules.highrollers.session import Session

__all__ = [
    "Answer",
    "Board",
    "Bonus",
    "BonusOutcome",
    "Deal",
    "Decision",
    "Game",
    "Match",
    "Move",
    "Numbers",
    "Outcome",
    "Pass",
    "Phase",
    "QuestionDeck",
    "Reason",
    "Reply",
    "Roll",
    "Session",
    "StartBonus",
    "Take",
    "Throw",
    "Verdict",
]
