"""A game by ear: what its screen shows as sentences, and what may be done as whole choices.

Plain mode prints these, and the pages hand them to a screen reader.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.input import Act
from engine.names import whole
from engine.prompts import Panel, Prompt

Topics = Mapping[str, Sequence[str]]
"""What a word such as "board" asks for."""


class Choice(NamedTuple):
    label: str
    acts: tuple[Act, ...]
    """To be given in order, within one frame."""
    word: str = ""
    """Another way to ask for it, such as an answer's letter."""
    listed: bool = True
    """False for one that has no number, and is asked for by name."""

    @classmethod
    def of(cls, prompt: Prompt, label: str = "", listed: bool = True) -> "Choice":
        return cls(label or prompt.label, (Act(prompt.seat, prompt.action),), listed=listed)


class Speech(NamedTuple):
    lines: tuple[str, ...] = ()
    """Each is said when it comes, and not again for as long as it stays."""
    choices: tuple[Choice, ...] = ()
    """Empty while the game needs nobody. The first moves it on, and in the end leaves it."""
    topics: Callable[[], Topics] = dict
    after_name: tuple[Act, ...] = ()
    """While a name is wanted: what enters it."""
    tip: str = ""
    """A quicker way to type a choice, which is said only once."""


def sentences(*texts: str) -> tuple[str, ...]:
    """With people's real names, and a stop at which a voice can rest."""
    said = (whole(text).strip() for text in texts)
    return tuple(text + "." * text[-1].isalnum() for text in said if text)


def ask_for_name(seat: int) -> str:
    return f"Player {seat + 1}, type your name, then Return"


def choices_of(panel: Panel, first: Callable[[Prompt], object] = bool) -> tuple[Choice, ...]:
    """The panel's buttons, with those that `first` picks ahead of the rest."""
    buttons = (each for each in panel.buttons() if each.enabled)
    return tuple(map(Choice.of, sorted(buttons, key=lambda each: not first(each))))


def speech_of(panel: Panel) -> Speech:
    """For a game, or a screen, that has no more to say than its panel does."""
    notes = dict.fromkeys(note for _, note in panel.notes)
    lines = sentences(panel.message, panel.question, panel.explanation, *notes)
    return Speech(lines, choices_of(panel))
