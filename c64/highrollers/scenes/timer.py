"""The clock on a question."""

from c64.highrollers import music
from c64.highrollers.context import FRAME_RATE, RollersContext
from c64.highrollers.scenes.waits import frames
from c64.highrollers.views.question import TIMER_STEPS

_STRETCH = {"long": 2, "unlimited": None}
_TICKING_SECONDS = 3


class Timer:
    """The draining bar, which ticks through its last seconds."""

    def __init__(
        self, context: RollersContext, seconds: float, extra: int = 0, exact: bool = False
    ) -> None:
        """An `exact` time is the host's choice, which the settings do not stretch."""
        stretch = 1 if exact else _STRETCH.get(context.setting("answer_time"), 1)
        self.length = stretch and frames(seconds * stretch) + extra
        self._sound = context.sound
        self.elapsed = 0

    @property
    def expired(self) -> bool:
        return self.length is not None and self.elapsed >= self.length

    @property
    def steps(self) -> int | None:
        return self.length and TIMER_STEPS - TIMER_STEPS * self.elapsed // self.length

    def tick(self) -> None:
        self.elapsed += 1
        seconds, rest = divmod((self.length or 0) - self.elapsed, FRAME_RATE)
        if rest == 0 and 0 < seconds <= _TICKING_SECONDS:
            self._sound.play(music.TICK)
