"""A panel for a player who has no keys at all: the hint line's keys become buttons too."""

from typing import Any

from engine.prompts import Kind, Panel, Prompt
from retrodice.hosts.web.feed import panel_json

_ARROWS = {"left": "◄", "up": "▲", "down": "▼", "right": "►"}


def touch_json(panel: Panel) -> dict[str, Any]:
    # Those who share a side share its buzzer.
    buttons = {each.action: _named(each) for each in panel.prompts if each.kind is not Kind.UNSEEN}
    hinted = {
        each.action: each for each in panel.prompts if each.hint and each.action not in buttons
    }
    hints = [each.hint for each in hinted.values()]
    extras = {}
    for prompt in hinted.values():
        key = next(iter(prompt.keys), "")
        is_step = key in _ARROWS and hints.count(prompt.hint) > 1
        works_cursor = buttons and (is_step or key == "return")
        if not (works_cursor or (panel.wants_text and key in ("return", "backspace"))):
            label = _ARROWS[key] if is_step else prompt.label
            extras[label] = prompt._replace(kind=Kind.BUTTON, label=label)
    shown = panel_json(Panel(prompts=tuple(extras.values())))["prompts"]
    panel = panel._replace(prompts=tuple(buttons.values()))
    return panel_json(panel) | {"type": "panel", "extras": shown}


def _named(prompt: Prompt) -> Prompt:
    """Where there are two buzzers, the hint says whose each is."""
    whose = prompt.hint[1] if prompt.hint and prompt.kind is Kind.BUZZER else prompt.label
    return prompt if whose == prompt.label else prompt._replace(detail=whose)
