"""The pytest hooks. Until a test asks for `screens`, this loads nothing and does nothing."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from retrodice.testing.screens import Screens

_SCREENS = pytest.StashKey["Screens"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("retrodice")
    group.addoption(
        "--accept-screens",
        action="store_true",
        help="store the screens that tests see as the expected ones",
    )
    group.addoption(
        "--screen-report",
        metavar="FOLDER",
        default="screen-report",
        help="where to write the report on differing screens (default: %(default)s)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Results(config))


@pytest.fixture
def screens(request: pytest.FixtureRequest) -> "Screens":
    """Launch a game with `screens.launch`, and compare its screen with `screens.check`."""
    from retrodice.testing.screens import Screens

    path = request.path
    kit = Screens(
        path.with_suffix(""), request.node.name, request.config.getoption("accept_screens")
    )
    request.node.stash[_SCREENS] = kit
    return kit


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, Any]:
    report = yield
    if call.when == "call" and _SCREENS in item.stash:
        # Plain data on the report reaches the controlling process under pytest-xdist too.
        report.retrodice_screens = item.stash[_SCREENS].outcome()
    return report


class _Results:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._outcomes: list[tuple[str, dict[str, Any]]] = []
        self._cut_short: set[str] = set()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not report.passed:
            self._cut_short.add(report.nodeid.partition("::")[0])
        if outcome := getattr(report, "retrodice_screens", None):
            self._outcomes.append((report.nodeid, outcome))

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        if not self._outcomes or hasattr(self._config, "workerinput"):
            return
        from retrodice.testing.summary import summarise

        ran_whole = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        complete = ran_whole and not self._is_a_selection(terminalreporter)
        report = Path(self._config.invocation_params.dir, self._config.getoption("screen_report"))
        if lines := summarise(self._outcomes, self._cut_short if complete else None, report):
            terminalreporter.section("screens")
            for line in lines:
                terminalreporter.line(line)

    def _is_a_selection(self, reporter: Any) -> bool:
        """Whether some tests of a file may not have run, whose screens would look unused."""
        option = self._config.option
        narrowing = ("keyword", "markexpr", "deselect", "lf", "stepwise")
        return (
            any(getattr(option, name, None) for name in narrowing)
            or any("::" in argument for argument in self._config.args)
            or bool(reporter.stats.get("deselected"))
            or bool(option.maxfail and self._cut_short)
        )
