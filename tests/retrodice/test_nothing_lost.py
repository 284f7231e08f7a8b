"""A short run of the trial that scripts/soak.py makes at length."""

from scripts import soak


def test_what_was_shown_survives_a_kill():
    _, games = soak.kills(6)
    assert games >= 1
