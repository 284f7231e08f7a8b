"""A question: ask, wait for a buzz, take the answer, say who has control."""

from dataclasses import replace
from functools import partial

from c64.highrollers import card, music
from c64.highrollers.card import LETTERS
from c64.highrollers.context import FRAME_RATE, RollersContext, Scene
from c64.highrollers.controls import ANSWER, GO, GO_ON, View, buzzer_keys, command, keyed
from c64.highrollers.library import asking_of, question_of
from c64.highrollers.missed import note_verdict
from c64.highrollers.scenes.along import AnsweringAlong
from c64.highrollers.scenes.buzzers import Buzzers
from c64.highrollers.scenes.choice import SETTLING, Choice
from c64.highrollers.scenes.timer import Timer
from c64.highrollers.scenes.turns import takes_turns, whose_turn
from c64.highrollers.scenes.verdict import counts_as_right, explain, verdict
from c64.highrollers.scenes.waits import frames, hold, restart_if_reseated, wait
from c64.highrollers.sides import Member
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.stage import Stage
from disk.quest import Question
from engine.events import Asked, Interim
from engine.names import same_name, whole, worded
from engine.prompts import Action, Prompt
from engine.scene_machine import RESEATED
from rules.highrollers import Answer, Reply, Session
from rules.highrollers.moves import SEATS
from rules.highrollers.plan import OPEN
from rules.highrollers.questions import Asking
from rules.players import Level

SECONDS_TO_BUZZ = 15
SECONDS_TO_ANSWER = 5
SECONDS_TO_ANSWER_A_NOVICE = 8
_SECONDS_TO_READ = 3
"""For which a computer leaves its own question up, so that people can think along."""
DECIDING = "Only the 1 is left. This decides it!"
BORROWED = (
    "Some wrong answers are borrowed from other questions. "
    "If one is right too, it can be counted as right."
)
_EARLY_ANSWER = keyed(Action("early answer"), "a b c d e f 1 2 3 4 5 6 7 8 9")
_LEAVE_IT = command(Action("leave it"), "p second", ("P", "Pass"))
"""With no clock, only this ends a question that no person wants."""
_LATE_BUZZ = keyed(
    Action("late buzz"), " ".join(f"@{key}" for side in SEATS for key in buzzer_keys(side, 0, 1))
)
"""Some layouts have a letter of the answers on a buzzer."""


def ask(context: RollersContext, session: Session) -> Scene[None]:
    buzzers = Buzzers(context, session)
    asking = yield from _get_ready(context, session, buzzers)
    question = put_question(context, session, asking)

    along, given = AnsweringAlong(context, session, question), asking.disputed
    if asking.buzzed is None and (turn := whose_turn(context, session)):
        asking = asking._replace(buzzed=turn[0], member=turn[1].seat)
        save_question(context, session, asking)
    elif asking.buzzed is None:
        first = yield from along.beside(_wait_for_buzz(context, session, buzzers, question))
        if first:
            asking = asking._replace(buzzed=buzzers.side_of(first), member=first.seat)
            save_question(context, session, asking)
    side, who = asking.buzzed, partial(_who_buzzed, context, session, asking)
    if side is not None and given is None:
        if not takes_turns(context, session):
            context.sound.play(music.BUZZERS[side])
        answering = partial(_answer, context, session, question, side)
        given = yield from along.beside(restart_if_reseated(who, answering))

    stage, disputed = context.stage(session), False
    if side is not None:
        stage = stage.changing(side, face=who().face)
        if given is not None and (disputed := given in question.borrowed and not who().level):
            save_question(context, session, asking._replace(disputed=given))
            if (yield from counts_as_right(context, stage.spotlight(side), question, given)):
                along.question = question = replace(
                    question, also_correct=(*question.also_correct, given)
                )
    right = given is not None and question.is_right(given)
    along.close()
    along.report(
        buzzed=asking.member if side is not None and not who().level else None, given=given
    )
    if evening := session.evening:
        for_the_team = [asking.member] if right and evening.in_teams else []
        session.evening = evening.with_right_answers([*along.poll.right, *for_the_team])
    screen = verdict(stage, question, side, who().name, given)
    answer = Answer(question.key, side, right, question.text, context.library.topic_of(question))
    if side is not None and not who().level:
        name = whole(who().name) if session.evening else ""
        answer = replace(answer, after=along.buzzed_after.get(asking.member), name=name)
    if not context.guests:
        tried = [each for each in (buzzers.people if side is None else [who()]) if not each.level]
        names = [whole(each.name) for each in tried]
        note_verdict(context, question_of(asking), answer.topic, names, right)
    context.play(session, answer)
    if right or not disputed:
        context.sound.play(
            music.RIGHT if right else music.TIME_UP if given is None else music.WRONG
        )
    # A phone does not mark the right answer, as the big screen does.
    missed = () if right else range(len(context.guests))
    notes = dict.fromkeys(missed, f"It was: {question.answers[question.correct]}")
    view = View(screen, (GO_ON,), notes=tuple((notes | dict(along.verdicts())).items()))
    seconds = 1.6 if right or disputed else 2.8 + card.extra_seconds(question) / 8
    yield from hold(context, view, frames(seconds), is_news=not right or bool(who().level))
    yield from explain(context, screen, view.notes)


def put_question(context: RollersContext, session: Session, asking: Asking) -> Question:
    """From here on it counts as asked."""
    question = question_of(asking)
    context.keep(Asked(question.key))
    save_question(context, session, asking)
    context.sound.play(music.QUESTION)
    return question


def save_question(context: RollersContext, session: Session, asking: Asking) -> None:
    session.asking = asking
    context.save(session)


def save_the_clock(context: RollersContext, session: Session, asking: Asking, timer: Timer) -> None:
    """At a party it waits for no disk, since answers are coming in."""
    session.asking = asking._replace(waited=timer.elapsed // FRAME_RATE)
    if context.guests:
        context.keep(Interim(session.record()))
    else:
        context.save(session)


def announcement(context: RollersContext, session: Session) -> str:
    """Questions count through a match, or through an evening that has only so many."""
    asked = session.evening.asked if session.evening and context.guests else None
    if asked is not None and (
        total := context.plan.questions(len(asked), context.library.unasked(asked))
    ):
        return f"{'QUESTION ' * (total < 1000)}{len(asked) + 1} OF {max(total, len(asked) + 1)}"
    last = session.match.numbers == {1}
    return "LAST QUESTION" if last else f"QUESTION {len(session.questions) + 1}"


def _get_ready(context: RollersContext, session: Session, buzzers: Buzzers) -> Scene[Asking]:
    """A saved question is asked again, and any other is drawn."""
    library, number = context.library, len(session.questions) + 1
    last, owner = session.match.numbers == {1}, _whose_question(context, buzzers, number)
    message = (
        worded("For {}: fingers on the buzzers", owner.name) if owner else "Fingers on the buzzers"
    )
    if turn := whose_turn(context, session):
        message = worded("This one is for {}", turn[1].name)
        owner = None if _own_file(context, turn[1]) is None else turn[1]
    screen_on = partial(
        QuestionScreen,
        message=DECIDING if last else message,
        announcement=announcement(context, session),
    )
    skip = keyed(GO, "return space")
    left = frames(2.4 if last or session.asking else 0.8) // min(context.haste, 2)
    if library.newly_borrows:
        screen_on, left = partial(screen_on, detail=BORROWED), frames(7)
    while left > 0 or not (session.asking or library.left or _own_file(context, owner) is not None):
        if left <= 0 and (context.demo or context.guests):
            library.load(library.next_playable(), context.asked)
            continue
        context.out_of_questions = left <= 0
        if turn:
            act = yield View(screen_on(context.stage(session).spotlight(turn[0])), (GO_ON,))
        else:
            act = yield buzzers.view(0, (), screen_on, skip if buzzers.people else GO_ON)
        if act is None or act.action == GO:
            left = 0 if act else left - 1
        else:
            buzzers.pressed(act, 0, open_to=())
    if session.asking:
        return session.asking
    return asking_of(library.draw(context.asked, _own_file(context, owner)))


def _own_file(context: RollersContext, member: Member | None) -> int | None:
    regular = context.regulars.named(whole(member.name)) if member else None
    return context.library.find(regular.file) if regular and regular.file else None


def _whose_question(context: RollersContext, buzzers: Buzzers, number: int) -> Member | None:
    """People take turns to have their own file asked from. None for one who has no such file."""
    sides = [people for side in buzzers.sides if (people := [m for m in side if not m.level])]
    if not sides or context.plan.in_order or context.plan.length != OPEN:
        return None
    rounds, side = divmod(number - 1, len(sides))
    member = sides[side][rounds % len(sides[side])]
    return None if _own_file(context, member) is None else member


def _reply(session: Session, question: Question, side: int, level: Level) -> Reply:
    characters = sum(map(len, (question.text, *question.answers)))
    answers, extra = len(question.answers), card.extra_seconds(question)
    return session.computer_reply(characters, answers, question.correct, side, level, extra)


def _favoured(context: RollersContext, people: list[Member]) -> list[Member]:
    """Who has the head start. A guest has it by the name of the player that it was given to."""
    seat = int(context.setting("head_start_player")) - 1
    if context.guests:
        name = context.regulars.at(seat).name
        return [each for each in people if same_name(whole(each.name), name)]
    return people if len(people) == 1 else [each for each in people if each.seat == seat]


def _wait_for_buzz(
    context: RollersContext, session: Session, buzzers: Buzzers, question: Question
) -> Scene[Member | None]:
    favoured = _favoured(context, buzzers.people)
    head_start = frames(context.setting("head_start")) if favoured else 0
    seconds = (context.plan.seconds or SECONDS_TO_BUZZ) + card.extra_seconds(question)
    timer = Timer(context, seconds, extra=head_start, exact=bool(context.plan.seconds))

    def quickest_computer() -> tuple[int, Member] | None:
        due = [
            (head_start + frames(after), member)
            for side, team in enumerate(buzzers.sides)
            for member in team
            if member.level and (after := _reply(session, question, side, member.level).buzz_after)
        ]
        return min(due, key=lambda each: each[0], default=None)

    first, call = quickest_computer(), "Buzz if you know!"
    # With nobody at the buzzers, an unlimited wait would last for ever.
    while not timer.expired and (buzzers.people or first or timer.steps):
        leading = timer.elapsed < head_start
        message = worded("{} has a head start", favoured[0].name) if leading else call
        screen_on = partial(
            QuestionScreen, message=message, question=question, timer=timer.steps, racing=True
        )
        open_to = favoured if leading else buzzers.people
        view = buzzers.view(timer.elapsed, open_to, screen_on, _EARLY_ANSWER)
        patient = timer.length is None and buzzers.people
        if patient:
            alone = buzzers.people if context.guests and len(buzzers.people) == 1 else ()
            on_phone = (Prompt(_LEAVE_IT.action, "Pass", each.seat) for each in alone)
            view = view._replace(prompts=(*view.prompts, _LEAVE_IT, *on_phone))
        act = yield view
        if act is None:
            timer.tick()
            if first and not patient and timer.elapsed >= first[0]:
                return first[1]
        elif act.action == _LEAVE_IT.action:
            return first[1] if first else None
        elif member := buzzers.pressed(act, timer.elapsed, open_to):
            return member
        elif act.action == RESEATED:
            first = quickest_computer()
        elif act.action == _EARLY_ANSWER.action:
            call = "Buzz if you know, and then answer"
    return None


def _who_buzzed(context: RollersContext, session: Session, asking: Asking) -> Member:
    """If they have left their team since, another member answers."""
    team = context.members(session, asking.buzzed or 0)
    return next((each for each in team if each.seat == asking.member), team[0])


def _answer(
    context: RollersContext, session: Session, question: Question, side: int, who: Member
) -> Scene[int | None]:
    stage = context.stage(session).spotlight(side).changing(side, face=who.face)
    if who.level:
        reply, message = _reply(session, question, side, who.level), "{} buzzes"
        if takes_turns(context, session):
            reading = _SECONDS_TO_READ + card.extra_seconds(question) / 2
            reply, message = (
                replace(reply, answer_after=reply.answer_after + reading),
                "{} is thinking",
            )
        screen = QuestionScreen(stage, worded(message, who.name), question)
        return _computer_answers(screen, who, reply)
    return _person_answers(context, session, stage, question, who)


def _person_answers(
    context: RollersContext, session: Session, stage: Stage, question: Question, who: Member
) -> Scene[int | None]:
    """The clock is saved each second, so that quitting wins no time on it."""
    asking = session.asking
    assert asking and asking.buzzed is not None
    against_novice = session.players[1 - asking.buzzed].level is Level.NOVICE
    seconds = SECONDS_TO_ANSWER_A_NOVICE if against_novice else SECONDS_TO_ANSWER
    in_turn = takes_turns(context, session)
    seconds = context.plan.seconds or (SECONDS_TO_BUZZ + SECONDS_TO_ANSWER if in_turn else seconds)
    extra = card.extra_seconds(question) * (1.5 if in_turn else 0.5)
    timer = Timer(context, seconds + extra, exact=bool(context.plan.seconds))
    timer.elapsed = frames(asking.waited)
    pick = None if context.gamepad else ("▲▼ RETURN", "Pick")
    letters = LETTERS[: len(question.answers)]
    hints = (" ".join(letters) if len(letters) <= 4 else f"A-{letters[-1]}", "Answer"), pick, pick
    # A pad buzzes with the button that also chooses, so a second stab must find no cursor.
    cursor = None if context.gamepad or context.guests else 0
    choice = Choice(
        context,
        question.answers,
        ANSWER,
        seat=who.seat,
        cursor=cursor,
        letters=LETTERS,
        settling=SETTLING if in_turn and cursor is not None else 0,
        hints=hints,
    )
    message = worded("{}, your answer?", who.name)
    while not timer.expired:
        screen = QuestionScreen(stage, message, question, timer.steps, choice.cursor)
        act = yield View(screen, (*choice.prompts, _LATE_BUZZ))
        if (given := choice.take(act)) is not None:
            return given
        if act is None:
            timer.tick()
            if timer.steps and not timer.expired and timer.elapsed % FRAME_RATE == 0:
                save_the_clock(context, session, asking, timer)
    return None


def _computer_answers(screen: QuestionScreen, who: Member, reply: Reply) -> Scene[int]:
    if not (yield from wait(screen, frames(reply.answer_after))):
        message = worded("{} says {}", who.name, LETTERS[reply.answer])
        yield from wait(replace(screen, message=message, cursor=reply.answer), frames(0.6))
    return reply.answer
