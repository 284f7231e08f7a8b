from engine.input import Act
from engine.prompts import Action
from engine.scene import Running, animate, pause, show_until

GO, STOP = Act(0, Action("go")), Act(1, Action("stop"))


def play(scene, *sent):
    """The views shown, and what the scene gave if it ended."""
    ended = []

    def whole():
        ended.append((yield from scene))

    running = Running(whole())
    views = [running.view]
    for act in sent:
        running.send(act)
        views += [] if running.over else [running.view]
    assert running.over == bool(ended)
    return "".join(views), ended


def test_an_animation_shows_one_view_a_frame():
    assert play(animate("abc"), None, None, None) == ("abc", [False])


def test_any_action_cuts_an_animation_short():
    assert play(animate("abc"), None, GO) == ("ab", [True])


def test_an_action_that_does_not_skip_takes_no_time():
    assert play(pause("a", 2, [STOP.action]), GO, GO, None, GO) == ("aaaaa", [])
    assert play(pause("a", 2, [STOP.action]), GO, STOP) == ("aa", [True])
    assert play(pause("a", 2, ()), STOP, None, None) == ("aaa", [False])


def test_a_wait_ends_with_the_act_that_it_was_for():
    assert play(show_until("a", STOP.action), None, GO, STOP) == ("aaa", [STOP])
    assert play(show_until("a"), None, GO) == ("aa", [GO])
