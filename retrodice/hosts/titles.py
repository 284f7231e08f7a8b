"""The games' title screens, for wherever one is chosen."""

from engine.machine import Machine
from retrodice.games import GameSpec, Recipe

_FRAMES = 60  # far enough in for a title to have built itself up


def title_screen(game: GameSpec) -> Machine:
    machine = Recipe.of(game.name).build(tell=lambda line: None)
    for _ in range(_FRAMES):
        machine.tick()
    return machine
