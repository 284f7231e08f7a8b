"""Filming a run, from its start or from a key."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.events import Event, Listener, Tell
from retrodice.errors import REPORTED, describe
from retrodice.export.look import Look
from retrodice.hosts.audio.synthesis import Synthesiser
from retrodice.hosts.screenshot import claim_name
from retrodice.runtime.runner import Runner

if TYPE_CHECKING:
    from subprocess import Popen

INSTALLER = "RETRODICE_INSTALLER"
"""scripts/play.py names here the script that installs an extra into its environment."""


@contextlib.contextmanager
def filming(
    runner: Runner,
    path: Path,
    look: Look,
    replace: bool = False,
    synthesiser: Synthesiser | None = None,
) -> Iterator[Listener]:
    """Gives the listener that films each frame. The film is whole when the block ends."""
    from retrodice.export.video import open_video  # Pillow and PyAV are slow to import

    machine, samples = runner.machine, (synthesiser or Synthesiser()).samples
    rate, aspect = machine.frame_rate, machine.pixel_aspect
    with open_video(path, rate, look, aspect, replace, lambda: samples(machine.audio())) as video:
        yield lambda events: video.add(machine.frame().pixels())


class Camera:
    """The key that starts and stops a film. No fault in filming ends the game."""

    def __init__(self, runner: Runner, tell: Tell) -> None:
        self._runner, self._tell = runner, tell
        self._synthesiser = Synthesiser()
        self._ending = contextlib.ExitStack()
        self._film: tuple[Path, Listener] | None = None
        self._installer: Popen[bytes] | None = None
        runner.listeners.append(self._hear)

    @property
    def rolling(self) -> bool:
        return self._film is not None

    def press(self, look: Look) -> None:
        if self._film:
            self.close()
        elif self._is_equipped():
            self._start(look)

    def close(self, failure: Exception | None = None) -> None:
        if not self._film:
            return
        (path, _), self._film = self._film, None
        try:
            with self._ending:
                if failure:
                    raise failure
        except REPORTED as error:
            path.unlink(missing_ok=True)
            self._tell(f"No film: {describe(error)}")
        else:
            self._tell(f"Saved {path}")

    def _start(self, look: Look) -> None:
        path = None
        try:
            path = claim_name(f"{self._runner.recipe.spec.name}.mp4")
            film = filming(self._runner, path, look, synthesiser=self._synthesiser)
            self._film = path, self._ending.enter_context(film)
        except REPORTED as error:
            if path:
                path.unlink()
            self._tell(f"No film: {describe(error)}")
        else:
            self._tell(f"Filming {path}; the same key stops")

    def _hear(self, events: Sequence[Event]) -> None:
        if self._film:
            try:
                self._film[1](events)
            except REPORTED as error:
                self.close(error)
        elif self._runner.recipe.spec.c64_colours:
            self._synthesiser.skip(self._runner.machine.audio())
        if self._installer and (status := self._installer.poll()) is not None:
            self._installer = None
            self._tell("pip could not install PyAV" if status else "Ready to film; press again")

    def _is_equipped(self) -> bool:
        """Under scripts/play.py, fetch the `video` extra while the game goes on."""
        import subprocess

        importlib.invalidate_caches()
        script = os.environ.get(INSTALLER)
        if not self._installer:
            if not script or importlib.util.find_spec("av"):
                return True
            command = [sys.executable, script, "video"]
            quiet = subprocess.DEVNULL
            self._installer = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        self._tell("Installing PyAV for films (once) ...")
        return False
