"""A question: ask, wait for a buzz, take the answer, say who has control."""

from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.keys import Key
from c64.highrollers.scenes.flow import FRAME_RATE, MENU, Choice, Scene, frames, going_on, pause
from c64.highrollers.studio import Studio
from c64.highrollers.views.decor import Hints
from c64.highrollers.views.question import LETTERS, TIMER_STEPS, QuestionScreen
from c64.highrollers.views.stage import Mood, Stage
from disk.quest import Question
from engine.events import Asked
from rules.highrollers import Answer, Reply, Session
from rules.players import Level

SECONDS_TO_BUZZ = 15
SECONDS_TO_ANSWER = 5
SECONDS_TO_ANSWER_A_NOVICE = 8
_STRETCH = {"long": 2, "unlimited": None}
_TICKING_SECONDS = 3
_BUZZER_KEYS = ("Z X", "> /")


class _Timer:
    """The draining bar, which ticks through its last seconds."""

    def __init__(self, studio: Studio, seconds: float, extra: int = 0) -> None:
        stretch = _STRETCH.get(studio.answer_time, 1)
        self._length = stretch and frames(seconds * stretch) + extra
        self._sound = studio.sound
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


def ask(studio: Studio, session: Session) -> Scene[None]:
    stage = Stage.of(session)
    yield from _get_ready(studio, session, stage)
    question = studio.library.draw()
    studio.keep(Asked(question.key))
    studio.sound.play(music.QUESTION)
    replies = _computer_replies(session, question)

    seat = yield from _wait_for_buzz(studio, session, stage, question, replies)
    given = None
    if seat is not None:
        studio.sound.play(music.BUZZERS[seat])
        if seat in replies:
            given = yield from _computer_answers(studio, stage, question, seat, replies[seat])
        else:
            given = yield from _person_answers(studio, session, stage, question, seat)
    studio.play(session, Answer(question.key, seat, given == question.correct, question.text))
    yield from _reveal(studio, stage, question, seat, given)


def _get_ready(studio: Studio, session: Session, stage: Stage) -> Scene[None]:
    last = stage.numbers == {1}
    screen = QuestionScreen(
        stage,
        "Only the 1 is left. This decides it!" if last else "Fingers on the buzzers",
        going_on(studio),
        announcement="LAST QUESTION" if last else f"QUESTION {len(session.questions) + 1}",
    )
    yield from pause(screen, frames(2.4 if last else 0.8))
    while not studio.library.left:
        if studio.demo:
            studio.library.load(studio.library.next_playable())
        else:
            studio.out_of_questions = True
            yield screen


def _computer_replies(session: Session, question: Question) -> dict[int, Reply]:
    characters = sum(map(len, question.lines))
    return {
        seat: session.computer_reply(characters, len(question.answers), question.correct, seat)
        for seat, player in enumerate(session.players)
        if player.is_computer
    }


def _wait_for_buzz(
    studio: Studio, session: Session, stage: Stage, question: Question, replies: dict[int, Reply]
) -> Scene[int | None]:
    people = [seat for seat in (0, 1) if seat not in replies]
    favoured = people[0] if len(people) == 1 else studio.head_start_seat
    head_start = frames(studio.head_start)
    timer = _Timer(studio, SECONDS_TO_BUZZ, extra=head_start)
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
        hints = (*_buzzer_hints(studio, stage, people), going_on(studio)[-1])
        key = yield QuestionScreen(stage, message, hints, question, timer.steps)
        if key is None:
            timer.tick()
            if first and timer.elapsed >= first[0]:
                return first[1]
        elif (seat := _buzzer(key, people)) in people and (seat == favoured or not leading):
            return seat
        elif key.buzzer is None and (key.digit or key.name.upper() in tuple(LETTERS)):
            call = "Buzz if you know, and then answer"
    return None


def _buzzer_hints(studio: Studio, stage: Stage, people: list[int]) -> Hints:
    if len(people) > 1 and not studio.gamepad:
        return tuple((_BUZZER_KEYS[seat], stage.name(seat)) for seat in people)
    return tuple((_BUZZER_KEYS[seat], "Buzz") for seat in people[:1])


def _buzzer(key: Key, people: list[int]) -> int | None:
    alone_with_a_pad = len(people) == 1 and key.pad is not None and key.is_return
    return people[0] if alone_with_a_pad else key.buzzer


def _person_answers(
    studio: Studio, session: Session, stage: Stage, question: Question, seat: int
) -> Scene[int | None]:
    against_novice = session.players[1 - seat].level is Level.NOVICE
    timer = _Timer(studio, SECONDS_TO_ANSWER_A_NOVICE if against_novice else SECONDS_TO_ANSWER)
    count = len(question.answers)
    # A pad buzzes with the button that also chooses, so a second stab must find no cursor.
    choice = Choice(studio, count, None if studio.gamepad else 0, LETTERS)
    stage, message = stage.spotlight(seat), f"{stage.name(seat)}, your answer?"
    hints: Hints = ((" ".join(LETTERS[:count]), "Answer"), MENU)
    if not studio.gamepad:
        hints = (hints[0], ("▲▼ RETURN", "Pick"), MENU)
    while not timer.expired:
        key = yield QuestionScreen(stage, message, hints, question, timer.steps, choice.cursor)
        if key is None:
            timer.tick()
        elif key.buzzer is not None and key.pad is None:
            continue  # Some layouts have a letter of the answers on a buzzer.
        elif studio.may_act(session, seat, key) and (given := choice.take(key)) is not None:
            return given
    return None


def _computer_answers(
    studio: Studio, stage: Stage, question: Question, seat: int, reply: Reply
) -> Scene[int]:
    name = stage.name(seat)
    screen = QuestionScreen(stage.spotlight(seat), f"{name} buzzes", going_on(studio), question)
    if not (yield from pause(screen, frames(reply.answer_after))):
        message = f"{name} says {LETTERS[reply.answer]}"
        yield from pause(replace(screen, message=message, cursor=reply.answer), frames(0.6))
    return reply.answer


def _reveal(
    studio: Studio, stage: Stage, question: Question, seat: int | None, given: int | None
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
    studio.sound.play(music.RIGHT if right else music.TIME_UP if given is None else music.WRONG)
    screen = QuestionScreen(stage, message, going_on(studio), question, cursor=given, revealed=True)
    yield from pause(screen, frames(1.6 if right else 2.8))
