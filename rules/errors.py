"""What can be wrong with a move, a position or a saved game."""

from engine.errors import Error


class RulesError(Error, ValueError):
    """The base of every error from the rules. Raised itself for an impossible position."""


class MalformedMoveError(RulesError):
    """A move that no position allows, such as a die that shows 7."""


class IllegalMoveError(RulesError):
    """A sound move that this position does not allow."""


class SavedGameError(RulesError):
    """A saved game that is damaged, of another game, or from a newer release."""
