"""High Rollers and Dicey! as immutable states and moves, with exact solvers."""

from rules.errors import IllegalMoveError, MalformedMoveError, RulesError, SavedGameError

__all__ = ["IllegalMoveError", "MalformedMoveError", "RulesError", "SavedGameError"]
