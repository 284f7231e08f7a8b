import pytest

from engine.mouse import Mouse
from engine.prompts import Action, Panel, Prompt

BACK = Prompt(Action("back"), "Back", box=(0, 0, 20, 20))
SCORE = Prompt(Action("score"), "Score", box=(0, 0, 20, 20))
CARD, TABLE = Panel("card", prompts=(BACK,)), Panel("table", prompts=(SCORE,))


def click(mouse, panel, at=(5, 5), after=0):
    for _ in range(after):
        mouse.tick()
    mouse.at = at
    assert mouse.set_button(True, panel) is None
    return mouse.set_button(False, panel)


def test_a_click_works_the_topmost_enabled_prompt_under_it():
    assert click(Mouse(60), Panel(prompts=(BACK, SCORE))) == SCORE
    assert click(Mouse(60), Panel(prompts=(BACK, SCORE._replace(enabled=False)))) == BACK
    assert click(Mouse(60), CARD, at=(20, 5)) is None


@pytest.mark.parametrize(("panel", "at"), [(CARD, (50, 5)), (TABLE, (5, 5))])
def test_the_button_must_be_let_go_on_what_it_pressed(panel, at):
    mouse = Mouse(60)
    mouse.at = 5, 5
    mouse.set_button(True, CARD)
    assert mouse.held == BACK
    mouse.at = at
    assert (mouse.set_button(False, panel), mouse.held) == (None, None)


@pytest.mark.parametrize(
    ("panel", "at", "after", "worked"),
    [
        (TABLE, (5, 5), 10, None),
        (TABLE, (7, 3), 30, None),
        (CARD._replace(screen="help"), (5, 5), 10, None),
        (TABLE._replace(screen="card"), (5, 5), 10, None),
        (CARD, (5, 5), 10, BACK),
        (TABLE, (5, 5), 31, SCORE),
        (TABLE, (15, 5), 10, SCORE),
    ],
)
def test_the_second_half_of_a_double_click_acts_on_nothing_new(panel, at, after, worked):
    mouse = Mouse(60)
    assert click(mouse, CARD) == BACK
    assert click(mouse, panel, at, after) == worked


def test_steady_clicking_gets_through():
    mouse = Mouse(60)
    click(mouse, CARD)
    assert [click(mouse, TABLE, after=12) for _ in range(3)] == [None, None, SCORE]
