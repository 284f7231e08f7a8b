"""A short run of the trial that scripts/soak.py makes at length."""

import pytest

from scripts import soak


@pytest.mark.slow
def test_what_was_shown_survives_a_kill():
    # On a busy computer, all six may be killed before their first move.
    assert any(soak.kills(6)[1] for _ in range(10))
