"""The speaker as the live loop calls it: with the machine."""

from typing import Any

from retrodice.hosts.audio import speaker


class Speaker(speaker.Speaker):
    def play(self, audio: Any) -> None:
        super().play(audio.audio())
