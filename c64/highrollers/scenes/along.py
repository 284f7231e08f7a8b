"""The side tally, for which guests who are not at a podium answer on their phones."""

from typing import TypeVar, cast

from c64.highrollers.card import LETTERS
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import ALONG
from disk.quest import Question
from engine.prompts import Action, Kind, Prompt
from rules.highrollers import Session

T = TypeVar("T")


class AnsweringAlong:
    def __init__(self, context: RollersContext, session: Session, question: Question) -> None:
        self._context, self._session, self.question = context, session, question
        self._said: dict[int, int] = {}

    @property
    def right(self) -> list[int]:
        return [seat for seat, said in self._said.items() if self.question.is_right(said)]

    def verdicts(self) -> tuple[tuple[int, str], ...]:
        wrong = f"No, it was: {self.question.answers[self.question.correct]}"
        return tuple((seat, "Right!" if seat in self.right else wrong) for seat in self._said)

    def beside(self, scene: Scene[T]) -> Scene[T]:
        """Take one answer from each of them while `scene` runs."""
        act, prompts = None, self._prompts()
        while True:
            if act and act.action.name == ALONG and act.seat is not None:
                self._said[act.seat] = int(act.action.value)
            if act:
                prompts = self._prompts()
            try:
                view = scene.send(act)
            except StopIteration as end:
                return cast(T, end.value)
            act = yield view._replace(prompts=view.prompts + prompts) if prompts else view

    def _prompts(self) -> tuple[Prompt, ...]:
        evening = self._session.evening
        at_podiums = evening.side(0) + evening.side(1) if evening else []
        return tuple(
            Prompt(
                Action(ALONG, place),
                answer,
                seat,
                Kind.ANSWER,
                LETTERS[place],
                chosen=self._said.get(seat) == place,
                enabled=seat not in self._said,
            )
            for seat, guest in enumerate(self._context.guests)
            if seat not in at_podiums and not guest.level
            for place, answer in enumerate(self.question.answers)
        )
