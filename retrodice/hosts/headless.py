"""Running with no screen, as fast as the machine goes."""

import threading

from engine.errors import InputError
from engine.events import Tell
from retrodice.runtime.runner import Runner

_SECONDS_FOR_A_GAME, _SECONDS_FOR_A_PROGRAM = 1, 20


def run(runner: Runner, tell: Tell, stop: threading.Event) -> None:
    """Stop at the last frame asked for, else at the end of the script, else of the demo.

    With the debug cartridge the program ends the run, and it is a failure if it does not.
    """
    machine = runner.machine
    ends_with_script = runner.script and runner.last_frame is None and not runner.has_debug_cart
    untold = not runner.unattended
    seconds = _SECONDS_FOR_A_PROGRAM if runner.recipe.spec.emulator else _SECONDS_FOR_A_GAME
    if untold:
        runner.last_frame = round(seconds * machine.frame_rate)
    runner.follow_script()
    while not runner.out_of_frames and (
        runner.script or not (ends_with_script or machine.finished)
    ):
        if runner.has_debug_cart and not runner.script and runner.last_frame is None:
            runner.last_frame = runner.frames + round(seconds * machine.frame_rate)
        if stop.is_set():
            raise InputError(f"Interrupted after {runner.frames:,} frames.")
        runner.advance()
    if runner.has_debug_cart and runner.exit_code is None:
        advice = "" if machine.finished else " Give it longer with --frames."
        raise InputError(f"The program wrote nothing to $D7FF in {runner.frames:,} frames.{advice}")
    if untold and not machine.finished:
        tell(
            f"Stopped after {runner.frames} frames. Say how long to run with --frames or --script."
        )
