"""A question that everyone answers: the count, the bars, who has control, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from c64.highrollers import card, music
from c64.highrollers.context import FRAME_RATE, RollersContext, Scene
from c64.highrollers.controls import ALONG, GO, GO_ON, View, keyed
from c64.highrollers.library import asking_of
from c64.highrollers.scenes.along import AnsweringAlong
from c64.highrollers.scenes.question import (
    BORROWED,
    DECIDING,
    announcement,
    put_question,
    save_question,
    save_the_clock,
)
from c64.highrollers.scenes.timer import Timer
from c64.highrollers.scenes.verdict import counts_as_right, explain, who_has_control
from c64.highrollers.scenes.waits import frames, hold, wait
from c64.highrollers.sides import evening_of, names_at
from c64.highrollers.views.poll import GROWTH, BarsScreen, PollScreen
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.stage import Mood, Stage
from disk.quest import Question
from engine.input import is_remote
from engine.prompts import Action, Kind, Prompt
from engine.scene import animate, pause
from rules.highrollers import Answer, Session
from rules.highrollers.moves import SEATS
from rules.highrollers.poll import Poll, Said, TeamResult
from rules.highrollers.questions import Asking

SECONDS_TO_ANSWER = 20
END_THE_QUESTION = Prompt(
    Action("end the question"), "End the question", kind=Kind.HOST, hint=("RETURN", "End it")
)
_IN_FLIGHT = frames(0.3)
"""An answer given as the clock ran out has this long to arrive."""
_TO_WAKE_A_PHONE = frames(5)
_SETTLING = frames(1)
"""A Return this early was meant to skip the wait before the question."""


def ask_everyone(context: RollersContext, session: Session) -> Scene[None]:
    asking = yield from _get_ready(context, session)
    question = put_question(context, session, asking)

    seconds = (context.plan.seconds or SECONDS_TO_ANSWER) + card.extra_seconds(question)
    room, disputed = AnsweringAlong(context, session, question, seconds), asking.disputed
    if disputed is None:
        yield from _Answering(context, session, room, seconds).run(asking)
        disputed = _disputed(room.poll, question)
    if disputed is not None:
        save_question(context, session, asking._replace(buzzed=0, disputed=disputed))
        if (yield from counts_as_right(context, context.stage(session), question, disputed)):
            also_correct = (*question.also_correct, disputed)
            room.question = question = replace(question, also_correct=also_correct)

    poll, stage, evening = room.poll, context.stage(session), evening_of(session)
    teams = [set(evening.side(side)) for side in SEATS]
    winner = poll.winner(teams)
    session.evening = evening.with_right_answers(poll.right).with_points(room.points, winner)
    room.report()
    context.play(session, Answer(question.key, winner, winner is not None, question.text))

    notes = room.verdicts()
    yield from _show_the_bars(context, stage, question, poll, notes)
    screen = _verdict(stage, question, [poll.result_of(team) for team in teams], winner)
    context.sound.play(music.WRONG if winner is None else music.BUZZERS[winner])
    yield from hold(context, View(screen, (GO_ON,), notes=notes), frames(3))
    yield from explain(context, screen, notes)


def _get_ready(context: RollersContext, session: Session) -> Scene[Asking]:
    library, deciding = context.library, session.match.numbers == {1}
    message = DECIDING if deciding else "Phones at the ready"
    screen = QuestionScreen(
        context.stage(session), message, announcement=announcement(context, session)
    )
    if library.newly_borrows:
        yield from hold(context, View(replace(screen, detail=BORROWED), (GO_ON,)), frames(7))
    else:
        yield from wait(screen, frames(2.4))
    if not (session.asking or library.left):
        library.load(library.next_playable(), context.asked)
    return session.asking or asking_of(library.draw(context.asked))


class _Answering:
    """The time in which answers are taken. Its clock is saved each second."""

    def __init__(
        self, context: RollersContext, session: Session, room: AnsweringAlong, seconds: float
    ) -> None:
        self._context, self._session, self._room = context, session, room
        self._timer = Timer(context, seconds, exact=bool(context.plan.seconds))
        self._longest = round(900 * seconds)
        self._look()

    def run(self, asking: Asking) -> Scene[None]:
        room, timer = self._room, self._timer
        timer.elapsed = began = frames(asking.waited)
        late = 0
        while late < _IN_FLIGHT and not self._all_in(timer.elapsed - began):
            act = yield self._view(settled=timer.elapsed - began >= _SETTLING)
            room.take(act)
            if act and act.action == END_THE_QUESTION.action:
                break
            if act:
                if act.action.name == ALONG:
                    self._context.sound.play(music.STEP)
                self._look()
            elif timer.expired:
                late += 1
            else:
                timer.tick()
                self._computers_answer(by=1000 * timer.elapsed // FRAME_RATE)
                if timer.elapsed % FRAME_RATE == 0:
                    save_the_clock(self._context, self._session, asking, timer)
        self._computers_answer(by=self._longest)
        room.close(keys_too=True)
        # The last to answer sees that it counted.
        shut = tuple(each._replace(enabled=False) for each in room.prompts)
        yield from pause(self._view(settled=False)._replace(prompts=shut), frames(0.5), ())

    def _all_in(self, shown_for: int) -> bool:
        """Nobody waits for a computer, unless computers play alone."""
        if not self._people:
            return not self._computers
        if self._silent:
            return False
        waited = shown_for >= _TO_WAKE_A_PHONE and bool(self._context.present)
        return waited or self._people.issubset(self._room.said)

    def _look(self) -> None:
        """Work out what changes only with an answer or with the guests."""
        context, session, room = self._context, self._session, self._room
        evening, guests = evening_of(session), context.guests
        self._stage, self._silent = context.stage(session), room.silent
        self._people = {seat for seat in evening.playing if not guests[seat].level}
        self._computers = dict(self._replies())
        expected = {*room.said, *self._silent, *self._computers}
        teams = [expected.intersection(evening.side(side)) for side in SEATS]
        self._counts = tuple((len(team & room.said.keys()), len(team)) for team in teams)
        at_the_keys = (seat for seat in self._silent if not is_remote(guests[seat].device))
        self._prompts = room.prompts + self._keys(next(at_the_keys, None))
        self._notes = tuple((seat, "Your answer is in") for seat in room.said)

    def _keys(self, seat: int | None) -> tuple[Prompt, ...]:
        """Guests with no phone answer at the keyboard, one after another."""
        if seat is None:
            return ()
        letters = card.LETTERS[: len(self._room.question.answers)]
        hint = f"A-{letters[-1]}", str(names_at(evening_of(self._session))[seat])
        return tuple(
            keyed(Action(ALONG, place), f"{letter.lower()} {place + 1}", hint, seat)
            for place, letter in enumerate(letters)
        )

    def _replies(self) -> Iterator[tuple[int, Said]]:
        question, evening = self._room.question, evening_of(self._session)
        characters = sum(map(len, (question.text, *question.answers)))
        for seat in evening.playing:
            if (level := evening.people[seat].level) and seat not in self._room.said:
                reply = self._session.computer_reply(
                    characters, len(question.answers), question.correct, seat, level
                )
                after = round(1000 * reply.buzz_after) if reply.buzz_after else self._longest
                yield seat, Said(reply.answer, min(after, self._longest))

    def _computers_answer(self, by: int) -> None:
        if due := {seat: said for seat, said in self._computers.items() if said.after <= by}:
            self._room.said |= due
            self._look()

    def _view(self, settled: bool) -> View:
        screen = PollScreen(
            self._stage,
            "Everyone answers!",
            self._room.question,
            self._timer.steps,
            counts=self._counts,
        )
        end = END_THE_QUESTION._replace(keys=("return",) * settled)
        return View(screen, (*self._prompts, end), notes=self._notes)


def _disputed(poll: Poll, question: Question) -> int | None:
    """A borrowed answer that drew as many votes as the right one may be right too."""
    favourite = max(question.borrowed, key=poll.votes, default=None)
    popular = favourite is not None and poll.votes(favourite) >= max(len(poll.right), 1)
    return favourite if popular else None


def _show_the_bars(
    context: RollersContext,
    stage: Stage,
    question: Question,
    poll: Poll,
    notes: tuple[tuple[int, str], ...],
) -> Scene[None]:
    votes = tuple(map(poll.votes, range(len(question.answers))))
    bars = partial(BarsScreen, stage, question=question, votes=votes)
    context.sound.play(music.TAKEN)
    growing = (
        bars("And the right answer is...", grown=step // 2) for step in range(2 * GROWTH + 20)
    )
    yield from animate((View(screen, (GO_ON,)) for screen in growing), (GO,))
    context.sound.play(music.RIGHT if poll.right else music.TIME_UP)
    message = (
        f"It was {card.right_letters(question)}. {len(poll.right)} of {len(poll.said)} knew it"
    )
    view = View(bars(message, revealed=True), (GO_ON,), notes=notes)
    yield from hold(context, view, frames(4))


def _verdict(
    stage: Stage, question: Question, results: Sequence[TeamResult], winner: int | None
) -> QuestionScreen:
    screen = partial(QuestionScreen, question=question, revealed=True)
    if winner is None:
        return screen(stage, "Nobody was right, so nobody rolls")
    won, lost = results[winner], results[1 - winner]
    if won.right != lost.right:
        why = f"{len(won.times)} of {won.asked} right beats {len(lost.times)} of {lost.asked}"
    elif lead := lost.mean_time - won.mean_time:
        why = f"Level, but quicker by {float(lead) / 1000:.{2 if lead >= 10 else 3}f} seconds"
    else:
        why = "Level, but first with a right answer"
    stage = stage.spotlight(winner, Mood.GLAD, other=Mood.GLUM)
    for side, result in enumerate(results):
        stage = stage.changing(side, sign=f"{float(result.right):.0%} RIGHT")
    return screen(stage, who_has_control(stage, winner), detail=why)
