"""Answers from phones: the whole room's, or those of guests who answer along for the side tally."""

from collections.abc import Mapping
from typing import TypeVar

from c64.highrollers.card import LETTERS, in_words
from c64.highrollers.context import FRAME_RATE, RollersContext, Scene
from c64.highrollers.controls import ALONG, BUZZ
from disk.quest import Question
from engine.events import Answered, Interim, Response
from engine.input import Act, is_remote
from engine.prompts import Action, Kind, Prompt
from engine.scene import Running
from engine.scene_machine import RESEATED
from rules.highrollers import Session
from rules.highrollers.poll import Poll, Said

T = TypeVar("T")


class AnsweringAlong:
    """It takes one answer from each person who has no buzzer, and keeps them in the session."""

    def __init__(
        self, context: RollersContext, session: Session, question: Question, seconds: float = 0
    ) -> None:
        """With `seconds` to answer in, answers earn points."""
        self._context, self._session, self.question = context, session, question
        self._seconds = seconds
        self.said = session.said
        self._waited = 1000 * session.asking.waited if session.asking else 0
        self._frames, self._kept = 0, len(self.said)
        self.buzzed_after: dict[int | None, int] = {}
        self._by_seat: dict[int, tuple[Prompt, ...]] = {}
        self.take(Act(None, RESEATED))
        self._from_the_start = set(self._by_seat)

    @property
    def poll(self) -> Poll:
        return Poll(self.said, set(self.question.right_places))

    @property
    def points(self) -> dict[int, int]:
        """For each who was right. The side tally counts one."""
        poll = self.poll
        return poll.points(self._seconds) if self._seconds else dict.fromkeys(poll.right, 1)

    @property
    def silent(self) -> list[int]:
        """The players who are here and have yet to answer."""
        return sorted(self._context.present.intersection(self._by_seat).difference(self.said))

    def take(self, act: Act | None) -> None:
        if act is None:
            self._frames += 1
            self._keep()
            return
        shown_for = 1000 * self._frames // FRAME_RATE if act.after is None else max(act.after, 0)
        if act.action.name == BUZZ:
            self.buzzed_after[act.seat] = self._waited + shown_for
            return
        if act.action.name == ALONG and act.seat is not None and act.seat not in self.said:
            self.said[act.seat] = Said(int(act.action.value), self._waited + shown_for)
            self._by_seat[act.seat] = self._prompts_of(act.seat)
        elif act.action == RESEATED:
            self._by_seat = {seat: self._prompts_of(seat) for seat in self._seats()}
        self.prompts = tuple(each for own in self._by_seat.values() for each in own)

    def _keep(self) -> None:
        """In the frame in which a phone is told that its answer is in."""
        if self._kept != len(self.said):
            news, self._kept = dict(list(self.said.items())[self._kept :]), len(self.said)
            self._context.keep(Interim(self._session.record(), self._answered(news)))

    def beside(self, scene: Scene[T]) -> Scene[T]:
        """Take answers while `scene` runs."""
        running = Running(scene)
        while not running.over:
            view = running.view
            act = yield view._replace(prompts=view.prompts + self.prompts) if self.prompts else view
            self.take(act)
            running.send(act)
        return running.result

    def close(self, keys_too: bool = False) -> None:
        """Note the silence of those who had the whole time, and a phone to answer on."""
        self._keep()
        for seat in self.silent:
            can_answer = keys_too or is_remote(self._context.guests[seat].device)
            if can_answer and seat in self._from_the_start:
                self.said[seat] = Said()

    def verdicts(self) -> tuple[tuple[int, str], ...]:
        answer, points = self.question.answers[self.question.correct], self.points

        def verdict(seat: int) -> str:
            if seat in points:
                return f"Right! +{points[seat]}" if self._seconds else "Right!"
            return f"{'Too late' if self.said[seat].answer is None else 'No'}, it was: {answer}"

        told = (
            seat for seat, said in self.said.items() if self._seconds or said.answer is not None
        )
        return tuple((seat, verdict(seat)) for seat in told)

    def report(self, buzzed: int | None = None, given: int | None = None) -> None:
        """Tell the host what each person said, and what was `given` by the seat that `buzzed`."""
        said = dict(self.said)
        if buzzed is not None:
            said[buzzed] = Said(given, self.buzzed_after.get(buzzed, 0))
        if self._context.guests:
            self._context.keep(self._answered(said, buzzed))

    def _answered(self, said: Mapping[int, Said], buzzed: int | None = None) -> Answered:
        guests, question, points = self._context.guests, self.question, self.points
        responses = []
        for seat, (answer, after) in sorted(said.items()):
            if seat >= len(guests) or (guests[seat].level and guests[seat].playing):
                continue
            text = None if answer is None else question.answers[answer]
            right = answer is not None and question.is_right(answer)
            timed = answer is not None and (seat != buzzed or seat in self.buzzed_after)
            won = points.get(seat, 0) if seat != buzzed else int(right)
            responses.append(
                Response(seat, guests[seat].name, text, right, after if timed else None, won)
            )
        answers = tuple(each for at, each in enumerate(question.answers) if question.is_right(at))
        return Answered(self._session.question_id, in_words(question), answers, tuple(responses))

    def _seats(self) -> list[int]:
        evening = self._session.evening
        buzzing = {*evening.side(0), *evening.side(1)} if evening and not evening.polled else ()
        guests = enumerate(self._context.guests)
        return [seat for seat, guest in guests if seat not in buzzing and not guest.level]

    def _prompts_of(self, seat: int) -> tuple[Prompt, ...]:
        said = self.said.get(seat)
        return tuple(
            Prompt(
                Action(ALONG, place),
                answer,
                seat,
                Kind.ANSWER,
                LETTERS[place],
                chosen=said is not None and said.answer == place,
                enabled=said is None,
            )
            for place, answer in enumerate(self.question.answers)
        )
