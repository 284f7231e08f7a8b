import random

import pytest

from disk.quest import load
from engine.events import Ended
from retrodice.games import Recipe, playable
from retrodice.hosts.site.browser.sharing import handed_out
from retrodice.hosts.site.browser.touch import touch_json
from retrodice.hosts.web.inputs import read_input
from retrodice.runtime.runner import Runner

AWAY_FROM_PLAY = ("Menu", "Quit", "Coach", "Help", "Set-up", "Three to eight people", "ERASE")


def panels(runner):
    """Those on the way, as a player taps at random."""
    dice = random.Random(1)
    while True:
        assert runner.frames < 200_000, runner.machine.frame().text()
        yield (shown := touch_json(runner.machine.panel()))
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


@pytest.mark.parametrize("spec", playable(), ids=lambda spec: spec.name)
def test_a_game_can_be_played_to_its_end_by_buttons_alone(spec):
    runner, events = Runner(Recipe.of(spec.name, seed=1), print), []
    runner.listeners.append(events.extend)
    assert any(isinstance(each, Ended) for _ in panels(runner) for each in events)


def test_a_handed_over_quiz_asks_from_all_its_files_and_then_offers_another_round(tmp_path):
    rows = "question,a,b,correct,quest file\nIn maps?,Yes,No,a,Maps\nIn music?,Yes,No,b,Music\n"
    (path := tmp_path / "quiz.json").write_bytes(handed_out(load(rows.encode(), name="quiz.csv")))
    recipe = Recipe.of("highrollers", seed=1, disks=[path], straight_in=True, in_browser=True)
    asked = set()
    for shown in panels(Runner(recipe, print)):
        asked.add(shown["question"])
        if [each["label"] for each in shown["prompts"][:1]] == ["Go round again"]:
            break
    assert asked == {"", "In maps?", "In music?"}
