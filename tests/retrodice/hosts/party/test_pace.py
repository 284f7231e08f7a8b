"""The pace, taking turns and the rival, as a host picks them in the lobby."""

import pytest

from retrodice.storage.folders import settings_path
from tests.retrodice.hosts.waiting import eventually


def started(begin, game, *names, mode=None, computer=None, **choices):
    here = begin(game, mode)
    guests = [here.join(name) for name in names]
    if computer:
        here.order("add-computer", level=computer)
    for option, value in choices.items():
        here.order("choice", option=option, value=value)
    here.order("start")
    return here, *guests


def button(here, guest, label):
    return next((each for each in here.prompts(guest, "button") if each["label"] == label), None)


def answer_and_go_on(here, guest):
    here.tap(guest, here.until(lambda: here.prompts(guest, "answer"))[0])
    return here.until(lambda: button(here, guest, "Go on"))


@pytest.mark.slow
def test_the_lobby_has_turns_and_a_verdict_that_waits(begin):
    here, ann, _ = started(begin, "highrollers", "Ann", "Bob", pace="wait", turns="yes")
    go_on = answer_and_go_on(here, ann)
    here.wait(10)
    assert "control" in here.panel.message
    here.tap(ann, go_on)
    here.until(lambda: "roll or pass" in here.panel.message)


@pytest.mark.slow
@pytest.mark.parametrize(("turns", "buzzers"), [("usual", False), ("no", True)])
def test_the_lobby_counts_before_the_settings(begin, turns, buzzers):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text("take_turns = true\n")
    here, *_ = started(begin, "highrollers", "Ann", "Bob", turns=turns)
    here.until(lambda: here.panel.asking)
    assert here.panel.racing is buzzers


def test_a_rival_joins_dicey_and_its_entry_waits(begin):
    here, ann = started(begin, "dicey", "Ann", computer="rival", pace="wait")
    here.tap(ann, here.until(lambda: button(here, ann, "Roll")))
    here.tap(ann, here.until(lambda: [x for x in here.prompts(ann, "box") if x["enabled"]])[0])
    here.tap(ann, here.until(lambda: button(here, ann, "DONE")))
    eventually(lambda: here.wait(1) or button(here, ann, "Go on"))  # its table comes by a thread
    assert "Rival" in here.panel.message
