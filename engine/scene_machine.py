"""A machine that runs scenes: it turns input into seats' actions, and keeps turns."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from engine.career import RECENT, SECOND_TRY, Career
from engine.context import Context
from engine.events import Event
from engine.input import (
    KEYBOARD,
    Act,
    Begin,
    Button,
    HeldKeys,
    Input,
    Key,
    Move,
    Seating,
    Unplugged,
    is_remote,
)
from engine.machine import Machine
from engine.mouse import Mouse
from engine.prompts import CAREER, TEXT, TYPE, Action, Panel, Prompt
from engine.scene import Running, Scene, V

RESEATED = Action("reseated")
"""Sent to the scene when the context's guests have changed."""
BEGIN = "begin"
"""The name of the action that is sent for `Begin`. Its value is the mode."""


class SceneMachine(Machine, Generic[V]):
    """A game supplies `panel`, `frame` and `audio` for the view on show, `self._running.view`."""

    def __init__(self, context: Context, scene: Scene[V, None]) -> None:
        self._context = context
        self._running = Running(scene)
        self._mouse = Mouse(self.frame_rate)
        self._held = HeldKeys()
        self._inputs: list[Input] = []
        self._panel_state: object = None
        self._panel = Panel()

    @property
    def finished(self) -> bool:
        return self._context.finished or self._running.over

    def give(self, given: Input) -> None:
        self._inputs.append(given)

    def tick(self) -> None:
        inputs, self._inputs = self._inputs, []
        for given in inputs:
            act = self._act_for(given)
            if act and self._context.seats.allows(act.device, act.seat):
                self._send(act)
        self._send(None)
        self._mouse.tick()

    def drain_events(self) -> Sequence[Event]:
        events, self._context.events = self._context.events, []
        return events

    def _send(self, act: Act | None) -> None:
        if not self._running.over:
            self._running.send(act)

    def _kept_panel(self, state: object, build: Callable[[], Panel]) -> Panel:
        """Built only when `state` changes, and the same object until it differs."""
        if state != self._panel_state:
            self._panel_state, built = state, build()
            self._panel = self._panel if built == self._panel else built
        return self._panel

    def _for_keys(self) -> Iterable[Prompt]:
        """The prompts that keys reach. The first to claim a key has it."""
        return (each for each in reversed(self.panel().prompts) if each.enabled)

    def _for_mouse(self) -> Panel:
        """With its prompts' boxes."""
        return self.panel()

    def _decode(self, key: Key) -> Act | None:
        """What a key asks for. While text is wanted a letter is typed, wherever it lies."""
        device, seats = self._context.acting_device(key.device), self._context.seats
        typed = key.character if self.panel().wants_text else ""
        prompts = [each for each in self._for_keys() if seats.allows(device, each.seat)]
        for name in () if typed.isalpha() else key.names:
            for prompt in prompts:
                if name in prompt.keys:
                    return Act(prompt.seat, prompt.action, device)
        return Act(None, Action(TYPE, typed), device) if typed else None

    def _act_for(self, given: Input) -> Act | None:
        context = self._context
        match given:
            case Key() if self._held.acts(given) and not is_remote(given.device):
                context.seats.note(given.device)
                context.last_device = given.device
                return self._decode(given)
            case Unplugged(pad):
                context.seats.unplug(pad)
            case Move(x, y):
                self._mouse.at = x, y
            case Button(down) if prompt := self._mouse.set_button(down, self._for_mouse()):
                context.last_device = KEYBOARD
                return Act(prompt.seat, prompt.action)
            case Act(None, Action(name, str())) if name == TEXT and self.panel().wants_text:
                return given
            case Act(None, Action(name, str(text))) if name == CAREER:
                if (career := Career.read(text)) and career.page == RECENT:
                    context.size_up(career)
                else:
                    context.career = career
            case Act(None, Action(name, str(game_id))) if name == SECOND_TRY:
                context.second_try = game_id
            case Act(seat, action) if self.panel().offers(seat, action):
                return given
            case Seating(guests):
                context.guests = guests
                context.seats.assign(None if each.level else each.device for each in guests)
                return Act(None, RESEATED)
            case Begin(mode):
                return Act(None, Action(BEGIN, mode))
        return None
