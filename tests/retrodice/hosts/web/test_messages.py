import json

import numpy as np
import pytest

from amiga.dicey import Dicey
from c64.highrollers import HighRollers
from engine.errors import Error
from engine.input import Act, Button, Key, Move
from engine.prompts import Action, Kind, Panel, Prompt
from retrodice.hosts.web.feed import Feed, panel_json
from retrodice.hosts.web.inputs import read_input
from retrodice.storage.tables import load_table


@pytest.mark.slow
@pytest.mark.parametrize("game", [HighRollers, Dicey])
def test_pictures_cost_under_a_twentieth_of_rgb(game):
    machine, feed, sent, as_rgb, last = game(seed=1, demo=True), Feed(), 0, 0, None
    for _ in range(700):
        if name := machine.solver.wanted_table:
            machine.solver.supply_table(name, load_table(name))
        machine.tick()
        pictures = [each for each in feed.changes(machine, Panel()) if isinstance(each, bytes)]
        pixels = machine.frame().pixels()
        sent += sum(map(len, pictures))
        as_rgb += 0 if np.array_equal(pixels, last) else pixels.nbytes
        last = pixels.copy()
    assert 0 < sent * 20 < as_rgb
    assert feed.changes(machine, Panel()) == []


def test_a_busy_feed_sends_the_text_once_the_picture_rests():
    machine, feed = HighRollers(seed=1), Feed()

    def texts():
        messages = feed.changes(machine, Panel(), busy=True)
        said = [json.loads(each) for each in messages if isinstance(each, str)]
        return [each["text"] for each in said if each["type"] == "text"]

    assert [texts(), texts(), texts()] == [[], [machine.frame().text()], []]


def test_silence_is_not_sent_but_takes_its_time():
    feed, tone = Feed(), np.array([[100, 100], [-100, -100]], np.int16)
    assert feed.sound(np.full((960, 2), 500, np.int16)) == []
    assert feed.sound(tone) == [b"\2\1\0\0\xc0\3\0\0" + b"\x64\0\x9c\xff"]
    assert feed.sound(tone * np.int16([1, 0])) == [b"\2\2\0\0\xc2\3\0\0\x64\0\x9c\xff\0\0\0\0"]


def test_a_page_is_shown_the_notes_and_every_prompt_that_is_worth_a_button():
    prompts = (
        Prompt(Action("buzz"), "Buzz", 0, Kind.BUZZER),
        Prompt(Action("buzz"), "Buzz", 1, Kind.BUZZER),
        Prompt(Action("hurry"), "Hurry", 1, Kind.UNSEEN),
        Prompt(Action("menu"), "Menu"),
    )
    panel = Panel(prompts=prompts, notes=((0, "theirs"), (1, "mine")))
    shown = json.loads(json.dumps(panel_json(panel)))
    offered = [(each["seat"], each["kind"]) for each in shown["prompts"]]
    assert offered == [(0, "buzzer"), (1, "buzzer"), (None, "button")]
    assert shown["notes"] == ["theirs", "mine"]


def key(key, place):
    return {"type": "key", "key": key, "place": place, "down": True}


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        (key("я", "z"), Key("я", "z", True)),
        (key("f12", "f12"), Key("f12", "f12", True)),
        (key("return", "pad2-fire"), Key("return", "fire", True, "pad2")),
        ({"type": "move", "x": 3, "y": 4}, Move(3, 4)),
        ({"type": "button", "down": False}, Button(False)),
        ({"type": "act", "seat": None, "name": "menu", "value": 0}, Act(None, Action("menu"))),
    ],
)
def test_inputs_are_read(message, meant):
    assert read_input(message) == meant


@pytest.mark.parametrize(
    "message",
    [
        None,
        [],
        {"type": "insert", "path": "quiz.d64"},
        key("\x1b", "a"),
        key("\ud800", "a"),
        key("a", "phone1-fire"),
        key("a", "a") | {"down": 1},
        {"type": "move", "x": True, "y": 0},
        {"type": "move", "x": 1.5, "y": 0},
        {"type": "move", "x": 10**30, "y": 0},
        {"type": "act", "seat": "0", "name": "roll", "value": 0},
        {"type": "act", "seat": 0, "name": "roll", "value": [1]},
        {"type": "act", "seat": 0, "name": "x" * 65, "value": 0},
    ],
)
def test_anything_else_is_refused(message):
    with pytest.raises(Error):
        read_input(message)


def test_bindings_are_applied():
    assert read_input(key("q", "q"), lambda each: each._replace(position="z")).position == "z"
