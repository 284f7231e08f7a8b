"""A whole third game: roll a die three times. All that it adds is a machine and `TOY`."""

import random
from dataclasses import dataclass

import numpy as np

from c64.drawing.canvas import Canvas
from c64.drawing.charsets import Contents
from c64.vic.palette import Colour
from engine.context import Context, Stored
from engine.events import Ended, Progress, Score
from engine.machine import SAMPLE_RATE, Samples
from engine.prompts import Action, Panel, Prompt
from engine.scene import show_until
from engine.scene_machine import SceneMachine
from retrodice.cli import main
from retrodice.games import GAMES, GameSpec
from retrodice.games.options import GameOptions, switch

ROLL = Action("roll")


@dataclass(frozen=True)
class ToyOptions(GameOptions):
    loaded: bool = switch("Every roll is a six.")


def play(context, loaded):
    game = context.saved_game(dict) or {"game": "toy", "id": context.next_id("toy"), "moves": []}
    rolls, chance = list(game["moves"]), random.Random(context.seed)
    while len(rolls) < 3:
        yield from show_until(f"Rolled {len(rolls)} for {sum(rolls)}", ROLL)
        rolls.append(6 if loaded else chance.randint(1, 6))
        context.keep(Progress(game | {"moves": list(rolls)}))
    context.enter_score(Score(game["id"], "Toy player", sum(rolls), coached=False))
    context.keep(Ended(game | {"moves": rolls}))


class Toy(SceneMachine):
    frame_rate, pixel_aspect = 50.0, 1.0

    def __init__(self, options):
        stored = Stored(options.scores, options.resume, sitting=options.sitting)
        context = Context(seed=options.seed, demo=False, coach=False, settings={}, stored=stored)
        super().__init__(context, play(context, options.loaded))

    def panel(self):
        return Panel(message=self._running.view, prompts=(Prompt(ROLL, "Roll", 0, keys=("r",)),))

    def frame(self):
        canvas = Canvas(Contents((), rom_glyphs=128, multicolour=False))
        canvas.centre(12, (self._running.view, Colour.WHITE))
        return canvas.frame()

    def audio(self):
        return Samples(np.zeros((SAMPLE_RATE // 50, 2), np.int16))


TOY = GameSpec(
    name="toy",
    title="Three Rolls",
    help="Roll a die three times.",
    options=ToyOptions,
    build=lambda options, tell: Toy(options),
    modes={"game": "One game"},
)

if __name__ == "__main__":
    GAMES[TOY.name] = TOY  # a real game has this line in retrodice/games/catalogue.py
    main()
