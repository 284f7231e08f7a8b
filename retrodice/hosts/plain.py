"""Play as lines of text, for a screen reader or a braille display. Time waits for the player."""

import io
import re
import sys
import threading
from collections.abc import Iterable, Sequence

import click

from engine.input import Act
from engine.names import LONGEST_NAME, TOO_LONG, as_typed
from engine.prompts import TEXT, Action
from engine.speech import Choice, Speech, choices_of
from engine.wording import series
from retrodice.errors import legible
from retrodice.hosts.interrupts import interruptible
from retrodice.runtime.runner import Runner

_PATIENCE = 30
"""Seconds of the game's time with nothing to say, after which it is taken to want a button."""
_SETTLING = 30
"""Frames before a choice is asked for: advice comes late, and some screens are deaf at first."""
_TOKENS = re.compile(r"\d|[^\W\d_]+")


class PlainPlay:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._machine = runner, runner.machine
        self._tips = {""}
        self._last_question: Sequence[str] = ()

    def run(self, stop: threading.Event) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        if not self._runner.recipe.demo:
            _say(["Type a choice's number or its name, then Return. For more, type help."])
        said: Sequence[str] = ()
        quiet = offered = 0
        while not (stop.is_set() or self._runner.out_of_frames or self._machine.finished):
            speech = self._machine.speech()
            news = [line for line in speech.lines if line not in said]
            said, quiet = speech.lines, 0 if news or speech.choices else quiet + 1
            _say(news)
            offered = offered + 1 if speech.choices else 0
            if quiet > _PATIENCE * self._machine.frame_rate and not self._runner.recipe.demo:
                speech = speech._replace(choices=choices_of(self._machine.panel()))
                quiet, offered = 0, _SETTLING * bool(speech.choices)
            if offered >= _SETTLING:
                offered = 0
                acts: Sequence[Act] = ()
                with interruptible():
                    acts = () if stop.is_set() else self._ask(speech)
                if not acts:
                    return
                for act in acts:
                    self._runner.give(act)
            self._runner.advance()

    def _ask(self, speech: Speech) -> Sequence[Act]:
        """Nothing, if the player has left."""
        listed = [each for each in speech.choices if each.listed]
        numbered = [f"{number}. {each.label}" for number, each in enumerate(listed, 1)]
        labels = [each.label.casefold() for each in listed]
        topics = dict(speech.topics())
        if self._last_question and topics:
            topics.setdefault("question", self._last_question)
        self._last_question = topics.get("question", ())
        words = [*topics, *(each.label.lower() for each in speech.choices if _is_command(each))]
        topics["again"] = [*speech.lines, *numbered]
        topics["help"] = [
            "Type a choice's number or its name.",
            f"These words work too: {series([*words, 'again', 'quit'])}.",
            speech.tip,
            "The game is saved as you play.",
        ]
        _say([*numbered, "" if speech.tip in self._tips else speech.tip])
        self._tips.add(speech.tip)
        while (typed := _read()) is not None and (word := typed.casefold()) != "quit":
            if typed.isdecimal() and len(typed) < 4 and 0 < int(typed) <= len(listed):
                return listed[int(typed) - 1].acts
            if word in topics or word in ("", "?"):
                _say(topics[{"": "again", "?": "help"}.get(word, word)])
            elif speech.after_name and word not in labels and (typed[1:] or not typed.isdecimal()):
                if len(name := as_typed(typed)) <= LONGEST_NAME:
                    return (Act(None, Action(TEXT, name)), *speech.after_name)
                _say([f"{TOO_LONG}."])
            elif len(meant := _meant(typed, speech.choices)) == 1:
                return meant[0].acts
            elif meant:
                _say([f"That could be {series((each.label for each in meant), 'or')}."])
            else:
                numbers = f"a number from 1 to {len(listed)}" if listed[1:] else "1"
                _say([f"That is not a choice here. Type {numbers}, again or help."])
        return ()


def _is_command(choice: Choice) -> bool:
    return not (choice.listed or choice.word)


def _meant(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """The choice of just that name, or else those whose names have all these words."""
    if typed.isdecimal():  # an answer that is a number, or else a slip for a choice's
        return [each for each in choices if each.label == f"{each.word}: {typed}"]
    named = {each.label: each for each in choices if typed.casefold() in _names(each)}
    if named:
        return list(named.values())
    words = _words(typed)
    exact = [each for each in choices if words and words == _words(each.word)]
    in_label = (
        each
        for each in choices
        if words and all(words.count(word) <= _words(each.label).count(word) for word in words)
    )
    return exact[:1] or list(in_label)


def _names(choice: Choice) -> tuple[str, ...]:
    label, word = choice.label.casefold(), choice.word.casefold()
    return label, word, label.removeprefix(f"{word}: ")


def _words(text: str) -> list[str]:
    return sorted(_TOKENS.findall(text.casefold()))


def _say(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        click.echo(legible(line))


def _read() -> str | None:
    """None at the end of the input."""
    return line.strip() if sys.stdin and (line := sys.stdin.readline()) else None
