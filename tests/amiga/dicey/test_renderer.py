import random

import numpy as np

import retrodice
from amiga.chips.memory import ChipMemory
from amiga.dicey.art.arts import Arts
from amiga.dicey.art.pens import Pen
from amiga.dicey.renderer import Renderer
from amiga.drawing.geometry import Box
from amiga.drawing.items import Fill, Image, Style, Words


def any_item(chance):
    x, y = chance.randint(-20, 150), chance.randint(-20, 90)
    pen = chance.choice([Pen.WHITE, Pen.YELLOW, Pen.SKY])
    style = Style(pen, Pen.BLACK, shadow=chance.random() < 0.5)
    return chance.choice(
        [
            Fill(Box(x, y, chance.randint(1, 60), chance.randint(1, 40)), pen),
            Image(Box(x, y, 52, 52), "dice", chance.randrange(6)),
            Words(Box(x, y, 41, 9), "Dicey", style),
        ]
    )


def test_repainting_what_changed_gives_the_same_as_painting_everything():
    chance, layers = random.Random(1), [[], []]
    stepwise, afresh = Renderer(Arts()), Renderer(Arts())
    for renderer in (stepwise, afresh):
        renderer.show("MROLL", flashing=True)
    for _ in range(300):
        layers = [[item for item in layer if chance.random() < 0.93] for layer in layers]
        for layer in chance.choices(layers, k=2):
            layer.insert(chance.randint(0, len(layer)), any_item(chance))
        if chance.random() < 0.05:
            chance.shuffle(layers[0])
        stepwise.repaint("MROLL", layers)
        afresh.repaint("MROLL", [])
        afresh.repaint("MROLL", layers)
        assert np.array_equal(stepwise.chips.screen.read(), afresh.chips.screen.read())


def test_all_the_art_of_a_turn_fits_in_chip_memory(monkeypatch):
    releases = []
    monkeypatch.setattr(ChipMemory, "release", lambda _, mark: releases.append(mark))
    game = retrodice.launch("dicey", seed=3)

    def watch(frames):
        for _ in range(frames):
            game.tick()
            game.pixels()

    for key in ("space", "space", "r", "s", "c", "d", "escape", "h"):
        game.press(key)
        watch(60)
    assert "HOW TO PLAY" in game.text()
    assert not releases
