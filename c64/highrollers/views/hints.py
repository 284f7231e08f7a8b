"""The bottom line, which names the keys of the prompts on offer and can be clicked."""

from collections.abc import Iterable

from c64.drawing.canvas import Canvas
from c64.highrollers.controls import Hint
from c64.vic import registers as vic
from c64.vic.palette import Colour
from engine.prompts import Action, Prompt

_ROW = vic.ROWS - 1
_ON_A_GAMEPAD = {
    "RETURN": "FIRE",
    "ESC": "BACK",
    "TAB": "2ND",
    "DEL": "2ND",
    "S": "2ND",
    "R": "2ND",
    "Y": "2ND",
    "1-9": "PAD",
    "A B": "▲▼ FIRE",
    "A B C": "▲▼ FIRE",
    "A B C D": "▲▼ FIRE",
    "A-E": "▲▼ FIRE",
    "A-F": "▲▼ FIRE",
    "R P": "◄► FIRE",
}


def hint_line(canvas: Canvas, prompts: Iterable[Prompt], gamepad: bool) -> None:
    hints: dict[Hint, set[Action]] = {}
    for prompt in prompts:
        if prompt.hint:
            keys, meaning = prompt.hint
            keys = _ON_A_GAMEPAD.get(keys, keys) if gamepad else keys
            hints.setdefault((keys, meaning), set()).add(prompt.action)
    spare = vic.COLUMNS - sum(len(keys) + 1 + len(meaning) for keys, meaning in hints)
    gap = min(3, spare // max(len(hints) - 1, 1))
    left = (spare - gap * (len(hints) - 1)) // 2
    for place, ((keys, meaning), (action, *others)) in enumerate(hints.items()):
        space = " " * gap * bool(place)
        canvas.write_runs(_ROW, left, [(space + keys, Colour.YELLOW), (f" {meaning}", Colour.CYAN)])
        left, width = left + len(space), len(keys) + 1 + len(meaning)
        if not others:
            canvas.target(action, _ROW, left, width, margin=4)
        left += width
