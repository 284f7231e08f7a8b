"""All that a screen page is sent. One feed serves any number of viewers."""

import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.machine import Frame, Machine, Pointer
from engine.prompts import Kind, Panel
from retrodice.hosts.web.picture import PictureEncoder

Message = bytes | str
"""A picture or sound; or JSON, an object with a "type"."""

_SOUND = 2
_SOUND_HEADER = struct.Struct("<BBxxI")  # kind, channels, place of the first sample
_SILENCE = 8  # a resting SID's output wanders by less


class Feed:
    def __init__(self, compress: bool = True) -> None:
        self.volume = 80.0
        """From 0 to 100."""
        self._encoder = PictureEncoder(compress)
        self._frame: Frame | None = None
        self._text_is_due = False
        self._sent: dict[str, dict[str, Any]] = {}
        self._samples = 0

    def changes(
        self, machine: Machine, panel: Panel, said: Sequence[str] = (), busy: bool = False
    ) -> list[Message]:
        """What viewers need to catch up with the machine. Frames may be skipped.

        `said` is its speech's lines, for a screen reader. If `busy`, a new picture's text waits.
        """
        own_pointer = machine.pointer is Pointer.MACHINE
        messages = self._if_new(
            "setup", aspect=machine.pixel_aspect, ownPointer=own_pointer, volume=self.volume
        )
        if (frame := machine.frame()) is not self._frame:
            self._frame, self._text_is_due = frame, True
            if picture := self._encoder.change(frame.indexed()):
                messages.append(picture)
        else:
            busy = False
        if self._text_is_due and not busy:
            messages += self._if_new("text", text=frame.text())
            self._text_is_due = False
        return messages + self._if_new("words", **_words(panel)) + self._if_new("said", lines=said)

    def whole(self) -> list[Message]:
        """What brings a new viewer level with the last `changes`."""
        return [*map(json.dumps, self._sent.values()), self._encoder.whole()] if self._sent else []

    def sound(self, stereo: NDArray[np.int16]) -> list[Message]:
        """Call this for every tick, silent or not: a message says where in time it belongs."""
        place, self._samples = self._samples, (self._samples + len(stereo)) % 2**32
        left, right = both = stereo.T.copy()
        channels = both[: 1 if left.tobytes() == right.tobytes() else 2]
        if not len(left) or all(int(each.max()) - int(each.min()) < _SILENCE for each in channels):
            return []
        return [_SOUND_HEADER.pack(_SOUND, len(channels), place) + channels.tobytes()]

    def _if_new(self, kind: str, **fields: Any) -> list[Message]:
        message = {"type": kind, **fields}
        if self._sent.get(kind) == message:
            return []
        self._sent[kind] = message
        return [json.dumps(message)]


def _words(panel: Panel) -> dict[str, Any]:
    names = ("message", "question", "answers", "right", "explanation", "undrawn")
    return {name: getattr(panel, name) for name in names}


def panel_json(panel: Panel) -> dict[str, Any]:
    """The panel as static/prompts.js takes it."""
    shown = ("label", "seat", "kind", "detail", "chosen", "enabled")
    return {
        "screen": panel.screen,
        **_words(panel),
        "prompts": [
            prompt.action._asdict() | {name: getattr(prompt, name) for name in shown}
            for prompt in panel.prompts
            if prompt.kind is not Kind.UNSEEN
        ],
        "notes": [text for _, text in panel.notes],
        "waitingFor": panel.waiting_for,
        "racing": panel.racing,
        "wantsText": panel.wants_text,
    }
