import random

import pytest

from engine.events import Ended
from retrodice.games import Recipe, playable
from retrodice.hosts.site.browser.touch import touch_json
from retrodice.hosts.web.inputs import read_input
from retrodice.runtime.runner import Runner

AWAY_FROM_PLAY = ("Menu", "Quit", "Coach", "Help", "Set-up", "Three to eight people", "ERASE")


@pytest.mark.parametrize("spec", playable(), ids=lambda spec: spec.name)
def test_a_game_can_be_played_to_its_end_by_buttons_alone(spec):
    runner, dice, events = Runner(Recipe.of(spec.name, seed=1), print), random.Random(1), []
    runner.listeners.append(events.extend)
    while not any(isinstance(each, Ended) for each in events):
        assert runner.frames < 200_000, runner.machine.frame().text()
        shown = touch_json(runner.machine.panel())
        buttons = [each for each in shown["prompts"] + shown["extras"] if each["enabled"]]
        onward = [each for each in buttons if each["label"] not in AWAY_FROM_PLAY]
        if shown["wantsText"]:
            for down in (True, False):
                runner.give(
                    read_input({"type": "key", "key": "return", "place": "other", "down": down})
                )
        if onward:
            numbers = [each for each in onward if each["kind"] == "number"]
            taking = [each for each in onward if numbers and each not in numbers]
            runner.give(read_input({"type": "act", **dice.choice(taking or onward)}))
        for _ in range(10):
            runner.advance()
