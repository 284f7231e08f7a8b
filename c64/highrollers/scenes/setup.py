"""The set-up screen. What is chosen there is remembered."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BACK, LESS, MENU, MOVE, View, keyed
from c64.highrollers.scenes.choice import Choice
from c64.highrollers.views.pages import SetupScreen
from engine.keys import DIRECTIONS
from engine.prompts import Action
from engine.scene import show_until
from engine.settings import SETTINGS
from rules.highrollers.moves import SEATS

_TIMES = {
    "normal": "15 seconds to buzz and 5 to answer",
    "long": "Twice as long to buzz and to answer",
    "unlimited": "No clock, and no computer cuts in",
}
_PACES = {
    "quick": "Shorter pauses, with the same clocks",
    "normal": "The game goes on by itself",
    "wait": "Each verdict stays until you go on",
}


class _Row(NamedTuple):
    label: str
    value: str
    advice: str
    change: Callable[[int], None] | None = None
    """Takes a step forward or back."""


def set_up(context: RollersContext) -> Scene[None]:
    hints = None, ("▲▼", "Move"), ("RETURN", "Change")
    choice = Choice(context, [row.label for row in _rows(context)], hints=hints)
    while True:
        rows, cursor = _rows(context), choice.cursor or 0
        people = max(context.regulars.count, len(SEATS))
        screen = SetupScreen(tuple(row[:2] for row in rows), people, cursor, rows[cursor].advice)
        less = (keyed(Action(LESS, place), "") for place in range(len(rows) - 1))
        act = yield from show_until(View(screen, (*choice.prompts, *less, MENU)))
        name, value = act.action
        if name == MOVE and (step := DIRECTIONS[str(value)][0]):
            chosen = cursor if rows[cursor].change else None
        else:
            step, chosen = (-1, int(value)) if name == LESS else (1, choice.take(act))
        if chosen is not None and (change := rows[chosen].change):
            choice.cursor = chosen
            change(step)
            context.sound.play(music.CHOSEN)
        elif chosen is not None or act.action == BACK:
            return


def _rows(context: RollersContext) -> list[_Row]:
    regulars, library = context.regulars, context.library
    seats = range(max(regulars.count, len(SEATS)))

    def row(label: str, name: str, word: Callable[[Any], str], advice: str) -> _Row:
        now, offered = context.setting(name), SETTINGS[name].offered
        offered = offered[: len(seats)] if name == "head_start_player" else offered
        return _Row(
            label,
            word(now),
            advice,
            lambda step: context.change_setting(name, _stepped(offered, now, step)),
        )

    def own_file(seat: int) -> _Row:
        regular = regulars.at(seat)
        files = [
            None,
            *(
                name
                for at, name in enumerate(library.names())
                if library.files[at].questions and at not in library.missed.values()
            ),
        ]
        now = regular.file if regular.file in files else None
        return _Row(
            f"{regulars.shown(seat)}'s file",
            now or "The loaded one",
            "Players' own files take turns",
            lambda step: regulars.put(seat, regular._replace(file=_stepped(files, now, step))),
        )

    return [
        row(
            "Time to answer", "answer_time", str.capitalize, _TIMES[context.setting("answer_time")]
        ),
        row("Head start", "head_start", _seconds, "One player may buzz before the others"),
        row(
            "Head start for",
            "head_start_player",
            lambda number: regulars.shown(number - 1),
            "Against the computer it is yours",
        ),
        row(
            "Flashing",
            "flashing",
            lambda on: "On" if on else "Off",
            "Off stills the lights and the confetti",
        ),
        row(
            "Volume",
            "volume",
            lambda percent: f"{percent:.0f}%",
            "How loud the music and sounds are",
        ),
        *map(own_file, seats),
        row("Pace", "pace", str.capitalize, _PACES[context.setting("pace")]),
        row(
            "Questions",
            "take_turns",
            lambda on: "Take turns" if on else "Buzz for them",
            "Taking turns needs no buzzer",
        ),
        _Row("Done", "", "These choices are remembered"),
    ]


def _seconds(count: float) -> str:
    return f"{count:g} second{'s' * (count != 1)}" if count else "None"


def _stepped(offered: Sequence[Any], now: Any, step: int) -> Any:
    """It goes round. A number from the settings file may lie between two that are offered."""
    values = list(offered) if now in offered else sorted([*offered, now])
    return values[(values.index(now) + step) % len(values)]
