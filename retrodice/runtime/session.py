"""One run of a game as every host sees it: input in, a frame forward, and what follows."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from retrodice.api import Game
from retrodice.runtime import gestures as actions
from retrodice.runtime.messages import Messages

if TYPE_CHECKING:
    from retrodice.machine import Pixels
    from retrodice.runtime.scripts.recorder import Recorder
    from retrodice.storage.autosave import Keeper

DEMO_RESULTS_SECONDS = 6


class Session:
    def __init__(
        self,
        game: Game,
        messages: Messages,
        *,
        last_frame: int | None = None,
        keeper: "Keeper | None" = None,
    ) -> None:
        self.game = game
        self.machine = game.machine
        self.messages = messages
        self.frames = 0
        self.last_frame = last_frame
        self.script: actions.Gesture | None = None
        self.recorder: Recorder | None = None
        self._keeper = keeper
        self.film: Callable[[Pixels], None] | None = None
        self._frames_since_end = 0

    def start(self) -> None:
        self._follow_script()

    @property
    def scripted(self) -> bool:
        """Whether a script has steps left."""
        return self.script is not None

    @property
    def out_of_frames(self) -> bool:
        return self.last_frame is not None and self.frames >= self.last_frame

    @property
    def unattended(self) -> bool:
        """Whether the game plays itself, so that nobody loses by looking away."""
        return self.scripted or self.game.recipe.demo or self.last_frame is not None

    @property
    def over_for_viewer(self) -> bool:
        """A demo's results stay up for a while, and a program's last screen until it is closed."""
        if self.out_of_frames:
            return True
        if self.scripted or not self.machine.finished or self.game.recipe.game == "run":
            return False
        linger = DEMO_RESULTS_SECONDS * self.machine.frame_rate if self.game.recipe.demo else 0
        return self._frames_since_end >= linger

    def give(self, action: actions.Input) -> None:
        actions.give(self.machine, action)
        if self.recorder:
            self.recorder.note(action)

    def advance(self) -> None:
        self._frames_since_end += self.machine.finished
        if self.recorder:
            self.recorder.frame()  # first, so that a replay meets the same error
        self.game.tick()
        self.frames += 1
        self._take_events()
        if self.film:
            self.film(self.machine.pixels())
        self._follow_script()

    def _take_events(self) -> None:
        events, self.game.events = self.game.events, []
        for kind, data in events:
            if kind == "notice":
                self.messages.tell(data["text"])
        if self._keeper:
            self._keeper.keep(events)

    def _follow_script(self) -> None:
        if self.script and not actions.give_until_frame(self.script, self.give):
            self.script = None
