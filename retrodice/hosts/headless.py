"""Running with no screen, as fast as the machine goes."""

import threading

from engine.errors import InputError
from engine.events import Tell
from retrodice.runtime.runner import Runner

_SECONDS_FOR_A_GAME, _SECONDS_FOR_A_PROGRAM = 1, 20


def run(runner: Runner, tell: Tell, stop: threading.Event) -> None:
    """Stop at the last frame asked for, else at the end of the script, else of the demo."""
    machine = runner.machine
    ends_with_script = runner.script and runner.last_frame is None
    untold = not runner.unattended
    if untold:
        seconds = _SECONDS_FOR_A_PROGRAM if runner.recipe.spec.emulator else _SECONDS_FOR_A_GAME
        runner.last_frame = round(seconds * machine.frame_rate)
    runner.follow_script()
    while not runner.out_of_frames and (
        runner.script or not (ends_with_script or machine.finished)
    ):
        if stop.is_set():
            raise InputError(f"Interrupted after {runner.frames:,} frames.")
        runner.advance()
    if untold and not machine.finished:
        tell(
            f"Stopped after {runner.frames} frames. Say how long to run with --frames or --script."
        )
