"""A question: ask, wait for a buzz, take the answer, say who has control."""

from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import ANSWER, BUZZ, BUZZER_KEYS, GO_ON, View, keyed
from c64.highrollers.scenes.choice import Choice
from c64.highrollers.scenes.waits import FRAME_RATE, frames, wait
from c64.highrollers.views.question import LETTERS, TIMER_STEPS, QuestionScreen
from c64.highrollers.views.stage import Mood, Stage
from disk.quest import Question
from engine.events import Asked
from engine.prompts import Action, Kind, Prompt
from rules.highrollers import Answer, Reply, Session
from rules.players import Level

SECONDS_TO_BUZZ = 15
SECONDS_TO_ANSWER = 5
SECONDS_TO_ANSWER_A_NOVICE = 8
_STRETCH = {"long": 2, "unlimited": None}
_TICKING_SECONDS = 3
_BUZZER_CAPS = ("Z X", "> /")
_EARLY_ANSWER = keyed(Action("early answer"), "a b c d 1 2 3 4 5 6 7 8 9")
_LATE_BUZZ = keyed(Action("late buzz"), " ".join(BUZZER_KEYS[0] + BUZZER_KEYS[1]))
"""Some layouts have a letter of the answers on a buzzer."""


class _Timer:
    """The draining bar, which ticks through its last seconds."""

    def __init__(self, context: RollersContext, seconds: float, extra: int = 0) -> None:
        stretch = (
            1 if context.demo else _STRETCH.get(context.settings.get("answer_time", "normal"), 1)
        )
        self._length = stretch and frames(seconds * stretch) + extra
        self._sound = context.sound
        self.elapsed = 0

    @property
    def expired(self) -> bool:
        return self._length is not None and self.elapsed >= self._length

    @property
    def steps(self) -> int | None:
        return self._length and TIMER_STEPS - TIMER_STEPS * self.elapsed // self._length

    def tick(self) -> None:
        self.elapsed += 1
        seconds, rest = divmod((self._length or 0) - self.elapsed, FRAME_RATE)
        if rest == 0 and 0 < seconds <= _TICKING_SECONDS:
            self._sound.play(music.TICK)


def ask(context: RollersContext, session: Session) -> Scene[None]:
    stage = context.stage(session)
    yield from _get_ready(context, session, stage)
    question = context.library.draw()
    context.keep(Asked(question.key))
    context.sound.play(music.QUESTION)
    replies = _computer_replies(session, question)

    seat = yield from _wait_for_buzz(context, session, stage, question, replies)
    given = None
    if seat is not None:
        context.sound.play(music.BUZZERS[seat])
        if seat in replies:
            given = yield from _computer_answers(context, stage, question, seat, replies[seat])
        else:
            given = yield from _person_answers(context, session, stage, question, seat)
    context.play(session, Answer(question.key, seat, given == question.correct, question.text))
    yield from _reveal(context, stage, question, seat, given)


def _get_ready(context: RollersContext, session: Session, stage: Stage) -> Scene[None]:
    last = stage.numbers == {1}
    screen = QuestionScreen(
        stage,
        "Only the 1 is left. This decides it!" if last else "Fingers on the buzzers",
        announcement="LAST QUESTION" if last else f"QUESTION {len(session.questions) + 1}",
    )
    yield from wait(screen, frames(2.4 if last else 0.8))
    while not context.library.left:
        if context.demo:
            context.library.load(context.library.next_playable())
        else:
            context.out_of_questions = True
            yield View(screen, (GO_ON,))


def _computer_replies(session: Session, question: Question) -> dict[int, Reply]:
    characters = sum(map(len, question.lines))
    return {
        seat: session.computer_reply(characters, len(question.answers), question.correct, seat)
        for seat, player in enumerate(session.players)
        if player.is_computer
    }


def _wait_for_buzz(
    context: RollersContext,
    session: Session,
    stage: Stage,
    question: Question,
    replies: dict[int, Reply],
) -> Scene[int | None]:
    people = [seat for seat in (0, 1) if seat not in replies]
    favoured = people[0] if len(people) == 1 else context.settings.get("head_start_player", 1) - 1
    head_start = 0 if context.demo else frames(context.settings.get("head_start", 0))
    timer = _Timer(context, SECONDS_TO_BUZZ, extra=head_start)
    due = [
        (head_start + frames(reply.buzz_after), seat)
        for seat, reply in replies.items()
        if reply.buzz_after is not None
    ]
    first = min(due, default=None)
    call = "Buzz if you know!"
    # With nobody at the buzzers, an unlimited wait would last for ever.
    while not timer.expired and (people or first or timer.steps):
        leading = timer.elapsed < head_start
        message = f"{stage.name(favoured)} has a head start" if leading else call
        prompts = (*_buzzers(context, stage, people), _EARLY_ANSWER)
        act = yield View(QuestionScreen(stage, message, question, timer.steps), prompts)
        if act is None:
            timer.tick()
            if first and timer.elapsed >= first[0]:
                return first[1]
        elif act.action.name == BUZZ and (act.seat == favoured or not leading):
            return act.seat
        elif act.action == _EARLY_ANSWER.action:
            call = "Buzz if you know, and then answer"
    return None


def _buzzers(context: RollersContext, stage: Stage, people: list[int]) -> list[Prompt]:
    alone = len(people) == 1
    return [
        Prompt(
            Action(BUZZ, seat),
            "Buzz",
            seat,
            Kind.BUZZER,
            keys=(*BUZZER_KEYS[seat], "@fire" if alone else f"@pad{seat + 1}-fire"),
            hint=(_BUZZER_CAPS[seat], "Buzz" if alone or context.gamepad else stage.name(seat)),
        )
        for seat in people
    ]


def _person_answers(
    context: RollersContext, session: Session, stage: Stage, question: Question, seat: int
) -> Scene[int | None]:
    against_novice = session.players[1 - seat].level is Level.NOVICE
    timer = _Timer(context, SECONDS_TO_ANSWER_A_NOVICE if against_novice else SECONDS_TO_ANSWER)
    pick = None if context.gamepad else ("▲▼ RETURN", "Pick")
    hints = (" ".join(LETTERS[: len(question.answers)]), "Answer"), pick, pick
    # A pad buzzes with the button that also chooses, so a second stab must find no cursor.
    cursor = None if context.gamepad else 0
    choice = Choice(
        context, question.answers, ANSWER, seat=seat, cursor=cursor, letters=LETTERS, hints=hints
    )
    stage, message = stage.spotlight(seat), f"{stage.name(seat)}, your answer?"
    while not timer.expired:
        screen = QuestionScreen(stage, message, question, timer.steps, choice.cursor)
        act = yield View(screen, (*choice.prompts, _LATE_BUZZ))
        if act is None:
            timer.tick()
        elif (given := choice.take(act)) is not None:
            return given
    return None


def _computer_answers(
    context: RollersContext, stage: Stage, question: Question, seat: int, reply: Reply
) -> Scene[int]:
    name = stage.name(seat)
    screen = QuestionScreen(stage.spotlight(seat), f"{name} buzzes", question)
    if not (yield from wait(screen, frames(reply.answer_after))):
        message = f"{name} says {LETTERS[reply.answer]}"
        yield from wait(replace(screen, message=message, cursor=reply.answer), frames(0.6))
    return reply.answer


def _reveal(
    context: RollersContext, stage: Stage, question: Question, seat: int | None, given: int | None
) -> Scene[None]:
    right = given == question.correct
    if seat is None:
        message = f"Nobody buzzed. It was {LETTERS[question.correct]}"
    else:
        winner = seat if right else 1 - seat
        verdict = "Right!" if right else "Too late!" if given is None else "Wrong!"
        prize = "takes the 1" if stage.numbers == {1} else "has control"
        message = f"{verdict} {stage.name(winner)} {prize}"
        stage = (
            stage.spotlight(winner, Mood.GLAD)
            if right
            else stage.spotlight(winner, other=Mood.GLUM)
        )
    context.sound.play(music.RIGHT if right else music.TIME_UP if given is None else music.WRONG)
    screen = QuestionScreen(stage, message, question, cursor=given, revealed=True)
    yield from wait(screen, frames(1.6 if right else 2.8))
