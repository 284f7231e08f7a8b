"""The screenshot key."""

from pathlib import Path

from retrodice.api import Game
from retrodice.errors import REPORTED, describe
from retrodice.export.look import Look
from retrodice.files import claim_unused
from retrodice.storage.folders import spare_screenshot_folder


def take_screenshot(game: Game, look: Look) -> str:
    """Save the frame under a name that is free, and say how it went."""
    saved: list[Path] = []
    try:
        saved.append(_claim(f"{game.recipe.game}.png"))
        game.save_picture(saved[-1], look)
        if game.recipe.game == "run":  # dumps are what an original's screens are compared by
            saved.append(claim_unused(saved[0].with_suffix(".txt")))
            game.dump(saved[-1])
    except REPORTED as error:
        for path in saved:
            path.unlink(missing_ok=True)
        return f"No screenshot: {describe(error)}"
    return f"Saved {' and '.join(map(str, saved))}"


def _claim(name: str) -> Path:
    try:
        return claim_unused(Path(name))
    except OSError:
        spare_screenshot_folder().mkdir(parents=True, exist_ok=True)
        return claim_unused(spare_screenshot_folder() / name)
