"""Running with no screen, as fast as the machine goes."""

import threading

from retrodice.errors import InputError
from retrodice.runtime.session import Session

_SECONDS_UNLESS_TOLD = {"run": 20}


def run(session: Session, stop: threading.Event) -> None:
    """Stop at the last frame asked for, else at the end of the script, else of the demo."""
    recipe, machine = session.game.recipe, session.machine
    ends_with_script = session.scripted and session.last_frame is None
    untold = not session.unattended
    if untold:
        session.last_frame = round(_SECONDS_UNLESS_TOLD.get(recipe.game, 1) * machine.frame_rate)
    session.start()
    while not session.out_of_frames and (
        session.scripted or not (ends_with_script or machine.finished)
    ):
        if stop.is_set():
            raise InputError(f"Interrupted after {session.frames:,} frames.")
        session.advance()
    if untold and not machine.finished:
        session.messages.tell(
            f"Stopped after {session.frames} frames. Say how long to run with --frames or --script."
        )
