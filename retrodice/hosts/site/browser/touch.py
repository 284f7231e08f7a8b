"""A panel for a player who has no keys at all."""

from typing import Any

from engine.prompts import Kind, Panel
from retrodice.hosts.web.feed import panel_json


def touch_json(panel: Panel) -> dict[str, Any]:
    buttons = panel.buttons()
    extras = Panel(prompts=tuple(each._replace(kind=Kind.BUTTON) for each in buttons if each.extra))
    shown = panel_json(panel._replace(prompts=buttons))
    return shown | {"type": "panel", "extras": panel_json(extras)["prompts"]}
