"""The rival: a computer that keeps level with one person.

Whatever the person wins moves it a step up, and whatever it wins a step down. So each of its three
traits settles where the two split that contest evenly. It has no say in the dice.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules.highrollers.computer import Reply
from rules.highrollers.moves import Answer, Decision
from rules.records import Fields
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.highrollers.advice import Option

_LIMITS = {"speed": (-15, 32), "knowledge": (5, 124), "slack": (-9, 9)}
"""Knowledge runs on past 100, so that a perfect player's rival can stay perfect."""
_SECONDS, _USUAL_LENGTH = 6.0, 110
"""At speed 0, it buzzes after about that long on a question of that many characters."""
_LOSS = 0.3
"""At slack 0, the most that one choice may take from its chance to win the game."""
_NEAR_PERFECT = -3
_QUICKER = 0.9
_FEW = 5
"""A record of so many answers counts as much as knowing nothing of the person."""


class Form(NamedTuple):
    """How the rival plays against one person."""

    speed: int = 0
    """Each step takes a tenth off its time to buzz."""
    knowledge: int = 66
    """The per cent of its answers that are right."""
    slack: int = 0
    """Each step adds half to what one choice with the dice may cost it."""

    @classmethod
    def from_record(cls, record: object) -> "Form":
        fields = Fields(record)
        return cls(0, 0, 0)._moved(**{name: fields.get(name, int) for name in cls._fields})

    @classmethod
    def level_with(cls, right: int, answered: int, buzz_seconds: float, lead: int) -> "Form":
        """For a first meeting. `lead` is the person's matches won less those lost."""
        usual = cls()
        knowledge = (100 * min(right, answered) + _FEW * usual.knowledge) / (
            max(answered, 0) + _FEW
        )
        speed = math.log(buzz_seconds / _SECONDS, _QUICKER) if 0 < buzz_seconds < math.inf else 0
        slack = -min(max(lead, -2), 2)
        return cls(0, 0, 0)._moved(speed=round(speed), knowledge=round(knowledge), slack=slack)

    def after_question(self, answer: Answer, seat: int) -> "Form":
        """The rival is in `seat`. A question that nobody took says that it dawdles."""
        if answer.player is None:
            return self._moved(speed=3)
        answered = answer.player == seat
        has_control = answered == answer.right
        # When it loses games even with near-perfect choices, only more control can help.
        up = 4 if self.slack <= _NEAR_PERFECT else 3
        return self._moved(speed=-1 if answered else 1, knowledge=-3 if has_control else up)

    def after_game(self, won: bool) -> "Form":
        return self._moved(slack=1 if won else -1)

    def reply(self, characters: int, answers: int, correct: int, stream: Stream) -> Reply:
        length = (characters + _USUAL_LENGTH) / (2 * _USUAL_LENGTH)
        wait = _SECONDS * _QUICKER**self.speed * length * stream.between(0.7, 1.3)
        if 100 * stream.random() < self.knowledge:
            return Reply(wait, stream.between(0.7, 1.4), correct)
        wrong = (correct + 1 + stream.below(answers - 1)) % answers
        return Reply(wait, stream.between(1.4, 2.6), wrong)

    def move(self, options: Sequence["Option"], stream: Stream) -> Decision:
        """The worst that its slack allows. `options` come best first, and equals by money."""
        least = options[0].chance - _LOSS * 1.5**self.slack * stream.random()
        near = (each for each in options if each.chance >= least)
        return min(near, key=lambda each: round(each.chance, 9)).move

    def _moved(self, **steps: int) -> "Form":
        moved = {
            name: min(max(getattr(self, name) + steps.get(name, 0), least), most)
            for name, (least, most) in _LIMITS.items()
        }
        return Form(**moved)
