"""A game's spoken choices, as static/by-ear.js takes them."""

from typing import Any

from engine.input import Act
from engine.prompts import Kind, Panel
from engine.speech import Choice, Speech, sentences

_MARKS = {".": "Full stop", ",": "Comma", "/": "Slash", "-": "Minus", "=": "Equals"}
"""A voice would pass over these."""


def choices_json(speech: Speech, panel: Panel) -> dict[str, Any]:
    choices = [
        {
            "label": each.label,
            "listed": each.listed,
            "said": _with_keys(each, panel),
            "acts": [_message(act) for act in each.acts],
        }
        for each in speech.choices
    ]
    after = [_message(act) for act in speech.after_name]
    return {"type": "choices", "choices": choices, "topics": speech.topics(), "afterName": after}


def _message(act: Act) -> dict[str, Any]:
    return {"type": "act", "seat": act.seat, **act.action._asdict()}


def _with_keys(choice: Choice, panel: Panel) -> str:
    keys = [_key(act, panel) for act in choice.acts]
    start = f"{' '.join(keys)}: " * all(keys)
    return sentences(start + choice.label.removeprefix(start))[0]


def _key(act: Act, panel: Panel) -> str:
    """One that does this in the picture, if there is any."""
    for prompt in panel.prompts:
        if prompt.action == act.action and prompt.keys:
            key = prompt.detail if prompt.kind is Kind.ANSWER else prompt.keys[0]
            key = key.removeprefix("@")
            return "" if key[1:].isdigit() else _MARKS.get(key, key.capitalize())
    return ""
