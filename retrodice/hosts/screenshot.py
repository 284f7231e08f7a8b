"""The screenshot key."""

from pathlib import Path

from retrodice.errors import REPORTED, describe
from retrodice.export.look import Look
from retrodice.files import claim_unused
from retrodice.runtime.runner import Runner
from retrodice.storage.folders import spare_folder


def take_screenshot(runner: Runner, look: Look) -> str:
    """Save the frame under a name that is free, and say how it went."""
    saved: list[Path] = []
    try:
        saved.append(claim_name(f"{runner.recipe.spec.name}.png"))
        runner.save_picture(saved[-1], look)
        if runner.recipe.spec.emulator:  # dumps are what an original's screens are compared by
            saved.append(claim_unused(saved[0].with_suffix(".txt")))
            runner.save_dump(saved[-1])
    except REPORTED as error:
        for path in saved:
            path.unlink(missing_ok=True)
        return f"No screenshot: {describe(error)}"
    return f"Saved {' and '.join(map(str, saved))}"


def claim_name(name: str) -> Path:
    """An empty file under a free name, in the current folder if that can be written to."""
    try:
        return claim_unused(Path(name))
    except OSError:
        return claim_unused(spare_folder("screenshots") / name)
