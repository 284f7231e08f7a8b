"""Who sits at a game."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    NOVICE = "novice"
    EXPERT = "expert"
    RIVAL = "rival"
    """Keeps level with its player."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    level: Level | None = None
    """How well the computer plays this seat. None for a person."""

    @property
    def is_computer(self) -> bool:
        return self.level is not None
