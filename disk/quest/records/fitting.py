"""Cutting questions down to what a 1987 disk holds: three answers, stand-ins and padding."""

import re
from dataclasses import replace

from disk.quest.characters import describe_character, first_outside, has_plain_spelling, unaccented
from disk.quest.choices import cut, labels
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import COLUMNS, Question, letter_of
from disk.quest.question_file import QuestionFile
from disk.quest.records.layout import cut_words, pad, squeeze
from disk.quest.records.manual import LONG_ANSWER, STRICT, Limits, fault, size_of
from disk.quest.records.wording import merged_answers, reworded, senseless, stand_in_notes
from engine.wording import one_line

PADDED = NoteKind("padded", Level.CHANGE, "padded so that no word is cut at column 40")
LEFT_OUT = NoteKind("left-out", Level.CHANGE, "the wrong answer {answer:q} was left out")
RIGHT_LEFT_OUT = NoteKind("right-left-out", Level.CHANGE, "{answer:q} is right too, and left out")
NO_EXPLANATION = NoteKind("no-explanation", Level.CHANGE, "the explanation was left out")
_MOVED = NoteKind("moved", Level.CHANGE, "an answer became {answer:q}, as the others moved")
_RELABELLED = NoteKind("relabelled", Level.CHANGE, "the answers were labelled anew")
_NO_STAND_IN = NoteKind("no-stand-in", Level.PROBLEM, "it has {character}")
_MIXED_UP = NoteKind(
    "several-by-letters",
    Level.PROBLEM,
    "several answers are right and they go by their letters; a disk holds one right answer",
)
_GIVEN_AWAY = NoteKind(
    "given-away", Level.PROBLEM, "spelled out for a C64, the answer {answer:q} is in the question"
)

_WORD = re.compile(r"[^\W\d_]+|\d+")


def fit_to_disk(file: QuestionFile, limits: Limits = STRICT) -> QuestionFile:
    """`file` as a disk holds it, with a note for each change and each question that cannot go."""
    questions, notes = [], list(file.notes)
    for whole in file.questions:
        fitted = _fit(whole, limits)
        if isinstance(fitted, Note):
            notes.append(replace(fitted, question=whole))
        else:
            questions.append(fitted[0])
            notes += fitted[1]
    notes.sort(key=lambda each: each.record or 0)
    size = file.size if file.unit == "record" else size_of(questions)
    return replace(file, questions=tuple(questions), notes=tuple(notes), size=size)


def padded(question: Question, limits: Limits) -> str:
    """Its text with whole words on every line if `limits` leave room, or on as many as can be."""
    text, room = pad(question.text, STRICT.room(question)), limits.room(question)
    return text if len(text) <= room else squeeze(question.text, room)


def _fit(whole: Question, limits: Limits) -> tuple[Question, list[Note]] | Note:
    result = _with_fewer_answers(whole, limits.answers)
    if isinstance(result, Note):
        return result
    question, notes = result
    if not whole.is_record:
        answers = tuple(map(one_line, question.answers))
        question = replace(question, text=one_line(question.text), answers=answers)
    spelled = _spelled(question, limits)
    if isinstance(spelled, Note):
        return _as_lettered(spelled, question, whole)
    plain, replaced = spelled
    notes += stand_in_notes(whole.record, replaced)
    text = plain.text if whole.is_record else padded(plain, limits)
    if text not in (plain.text, whole.text) and not cut_words(text):
        notes.append(PADDED.at(whole.record))
    if whole.explanation:
        notes.append(NO_EXPLANATION.at(whole.record))
    return replace(plain, text=text, explanation="", is_record=True, spare=(), written=None), notes


def _with_fewer_answers(whole: Question, most: int) -> tuple[Question, list[Note]] | Note:
    """A disk has one right answer, so any other must go: it would count as wrong."""
    at = whole.record
    if len(whole.answers) <= most and not whole.also_correct:
        return whole, []
    answers, right = whole.answers, whole.answers[whole.correct]
    # Those that need no rewording come first, unless that would mark out the right one.
    picky = has_plain_spelling(right)
    plain = [unaccented(answer) for answer in answers]

    def drawback(place: int) -> int:
        answer = answers[place]
        twin = plain[place] in (*plain[:place], plain[whole.correct])
        unfit = twin or len(answer) > COLUMNS or bool(senseless(answer))
        return 4 * whole.is_right(place) + 2 * unfit + (picky and not has_plain_spelling(answer))

    most = min(most, len(answers) - len(whole.also_correct))
    result = cut(replace(whole, also_correct=()), most, drawback)
    if isinstance(result, Note):
        return result
    question, dropped = result
    kept = [place for place in range(len(answers)) if place not in dropped]
    if any(place in kept for place in whole.also_correct):
        return _MIXED_UP.of(whole)
    notes = [
        (RIGHT_LEFT_OUT if whole.is_right(place) else LEFT_OUT).at(at, answer=answers[place])
        for place in dropped
    ]
    if moved := [new for new in question.answers if new not in answers]:
        is_labelled = labels(answers)
        notes += [_RELABELLED.at(at)] if is_labelled else [_MOVED.at(at, answer=moved[0])]
    return question, notes + [LEFT_OUT.at(at, answer=each) for each in whole.spare]


def _spelled(question: Question, limits: Limits) -> tuple[Question, dict[str, str]] | Note:
    """In the C64's characters, with shorter stand-ins if the usual ones do not fit."""
    everything = " ".join((question.text, *question.answers))
    if ":" not in everything and not first_outside(everything):
        return fault(question, limits) or (question, {})
    if character := senseless(everything):
        return _NO_STAND_IN.of(question, character=describe_character(character))
    causes = []
    for tight in (False, True):
        replaced: dict[str, str] = {}
        plain = reworded(question, tight, replaced)
        if character := first_outside("".join((plain.text, *plain.answers))):
            return _NO_STAND_IN.of(question, character=describe_character(character))
        if _shows_its_answer(plain) and not _shows_its_answer(question):
            return _GIVEN_AWAY.of(question, answer=plain.answers[plain.correct])
        if not (cause := fault(plain, limits) or merged_answers(question, plain)):
            return plain, replaced
        causes.append(cause)
    return causes[0]


def _shows_its_answer(question: Question) -> bool:
    """Whether the text has every word that tells the right answer from the wrong ones."""
    asked = _WORD.findall(question.text.casefold())
    words = [set(_WORD.findall(answer.casefold())) for answer in question.answers]
    telling = words.pop(question.correct).difference(*words)
    return bool(telling) and all(any(_alike(one, other) for other in asked) for one in telling)


def _alike(one: str, other: str) -> bool:
    """As "eur" and "euro" are, or "heart" and "hearts"."""
    stem = max(3, len(one) - 1, len(other) - 1)
    return one == other or (one.isalpha() and len(one) >= stem and one[:stem] == other[:stem])


def _as_lettered(note: Note, question: Question, whole: Question) -> Note:
    """An answer is named by the letter that it has before any is left out."""
    if note.kind is not LONG_ANSWER:
        return note
    answer = question.answers[ord(note.facts["letter"]) - ord("a")]
    own = [one_line(each) for each in whole.answers]
    letter = letter_of(own.index(answer)) if answer in own else note.facts["letter"]
    return replace(note, facts={**note.facts, "letter": letter})
