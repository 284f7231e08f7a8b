"""A key press, and what the game reads into it."""

from dataclasses import dataclass

_BUZZERS = {"z": 0, "x": 0, ".": 1, "/": 1, "pad1-fire": 0, "pad2-fire": 1}
_DIGITS = frozenset("123456789")
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_REPEATING = frozenset([*_STEPS, "backspace", "pageup", "pagedown"])
_MODIFIERS = frozenset(["shift", "ctrl", "alt"])

HELP = (
    ("Z X", "Player 1 buzzes"),
    ("> /", "Player 2 buzzes"),
    ("A B C, 1 2 3", "Answer"),
    ("R, P", "Roll, pass"),
    ("1-9", "Pick or drop a number"),
    ("Backspace", "Drop the last number"),
    ("Cursor keys", "Move"),
    ("Return", "Choose, or skip a wait"),
    ("Space", "Skip a wait"),
    ("Tab", "Coach on or off"),
    ("Esc, `", "Menu (the back arrow)"),
    ("Pad fire", "Buzz, choose"),
    ("Pad second", "Coach, delete a letter"),
    ("Pad back", "Menu"),
)


@dataclass(frozen=True)
class Key:
    name: str
    position: str

    @property
    def is_back(self) -> bool:
        return self.name == "escape" or self.position == "`"

    @property
    def is_return(self) -> bool:
        return self.name == "return"

    @property
    def goes_on(self) -> bool:
        """Return or the space bar, where there is nothing to choose."""
        return self.is_return or (self.name == "space" and self.pad is None)

    @property
    def is_modifier(self) -> bool:
        return self.name in _MODIFIERS

    @property
    def switch(self) -> tuple[str, bool]:
        """What is held down. A Shift key that buzzes for Z is still another key than Z."""
        return self.position, self.is_modifier

    @property
    def is_second_button(self) -> bool:
        return self.name == "space" and self.pad is not None

    @property
    def is_coach(self) -> bool:
        return self.name == "tab" or self.is_second_button

    @property
    def repeats(self) -> bool:
        """Whether holding it down should act again. Nothing that chooses or buzzes does."""
        return self.name in _REPEATING

    @property
    def pad(self) -> int | None:
        """The gamepad that it is on, from 0."""
        number = self.position.removeprefix("pad").partition("-")[0]
        return int(number) - 1 if self.position.startswith("pad") and number in _DIGITS else None

    @property
    def buzzer(self) -> int | None:
        """The seat whose buzzer it is."""
        return _BUZZERS.get(self.position)

    @property
    def digit(self) -> int | None:
        """From 1 to 9. An AZERTY keyboard's digits count without Shift too."""
        if self.name in _DIGITS:
            return int(self.name)
        return int(self.position) if self.position in _DIGITS and len(self.name) == 1 else None

    @property
    def step(self) -> tuple[int, int] | None:
        """A cursor key's move across and down."""
        return _STEPS.get(self.name)


NEW_DISK = Key("new disk", "")
"""Sent like a key when the question files have changed."""
