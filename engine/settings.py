"""The settings that games heed. A settings file and a game's own screens both go by these."""

from collections.abc import Sequence
from typing import Any, NamedTuple

QUICKER = 4
"""How many times as fast the quick pace runs whatever needs no player."""

PLAIN = "plain"
"""True among a game's settings when its host has only lines of text. No file can set it."""
IN_PLAIN_MODE = {"take_turns": True, "answer_time": "unlimited"}
"""These then hold, and leave what the player has chosen for the other hosts as it is."""
LIVE = "live"
"""True among them when a person plays, who can be waited for. A script might never press on."""


class Setting(NamedTuple):
    default: Any
    offered: Sequence[Any] = (True, False)
    """What a screen steps through."""
    between: bool = False
    """Whether any number from the first to the last will do."""

    def fits(self, value: Any) -> bool:
        if self.between:
            return type(value) in (int, float) and self.offered[0] <= value <= self.offered[-1]
        return type(value) is type(self.default) and value in self.offered

    @property
    def choices(self) -> str:
        if isinstance(self.default, str):
            return " or ".join(f'"{each}"' for each in self.offered)
        if isinstance(self.default, bool):
            return "true or false"
        return f"{self.offered[0]} to {self.offered[-1]}"


SETTINGS = {
    "volume": Setting(80, range(0, 101, 10), between=True),
    "flashing": Setting(True),
    "pace": Setting("normal", ("quick", "normal", "wait")),
    "take_turns": Setting(False),
    "answer_time": Setting("normal", ("normal", "long", "unlimited")),
    "head_start": Setting(0, (0, 1, 2, 3, 4, 5, 7, 10), between=True),
    "head_start_player": Setting(1, range(1, 9)),
}
