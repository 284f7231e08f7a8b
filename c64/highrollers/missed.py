"""The questions that each person has missed, which are remembered until they get them right."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from c64.highrollers.library import asking_of, can_show, question_of
from c64.highrollers.views.wording import LETTERING
from disk.quest import Question, QuestionFile
from engine.names import folded, worded
from rules.highrollers.questions import Asking
from rules.records import Fields

if TYPE_CHECKING:
    from c64.highrollers.context import RollersContext

MISSED = "missed"
"""With a question's key, what it is remembered as."""


def note_verdict(
    context: "RollersContext", question: Question, topic: str, names: Iterable[str], right: bool
) -> None:
    key = f"{MISSED} {question.key}"
    _, before = context.recall(key, _read) or (None, [])
    judged = {folded(name): name for name in names}
    people = [name for name in before if folded(name) not in judged]
    people += () if right else judged.values()
    if people:
        entry = {"question": asking_of(question).record(), "topic": topic}
        context.remember(key, entry | {"people": [{"name": name} for name in people]})
    else:
        context.forget(key)


def offer_missed(context: "RollersContext") -> None:
    """Bring the library's file for each person up to date. A party has none."""
    names: dict[str, str] = {}
    missed: dict[str, list[Question]] = {}
    for key in () if context.guests else context.remembered:
        found = context.recall(key, _read) if key.startswith(f"{MISSED} ") else None
        if found and can_show(found[0], context.drawn_only):
            for name in found[1]:
                missed.setdefault(names.setdefault(folded(name), name), []).append(found[0])
    files = {
        folded(name.whole): QuestionFile(worded("{} missed", name), tuple(missed[name.whole]))
        for name in LETTERING.names(missed)
    }
    context.library.offer(files, context.asked)


def _read(entry: Any) -> tuple[Question, list[str]]:
    fields = Fields(entry)
    question = question_of(Asking.from_record(fields.get("question", dict)))
    people = [Fields(each).get("name", str) for each in fields.each("people", dict)]
    return replace(question, category=fields.get("topic", str)), people
