"""Each test's `Screens`, kept on its pytest item."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from retrodice.testing.screens import Screens

SCREENS = pytest.StashKey["Screens"]()


def screens_for(item: pytest.Item) -> "Screens":
    from retrodice.testing.screens import Screens

    option, test = item.config.option, item.nodeid.partition("::")[2]
    accepting = option.accept_screens or option.accept_screen or False
    item.stash[SCREENS] = Screens(item.path.with_suffix(""), test, accepting)
    return item.stash[SCREENS]
