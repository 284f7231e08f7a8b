"""The pytest hooks. Until a test asks for `screens`, no game and no library is loaded."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from retrodice.testing import summary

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

    test = request.node.nodeid.partition("::")[2]
    kit = Screens(request.path.with_suffix(""), test, request.config.getoption("accept_screens"))
    request.node.stash[_SCREENS] = kit
    return kit


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, Any]:
    report = yield
    if call.when == "teardown":  # a fixture may check a screen too
        # Plain data on the report reaches the controlling process under pytest-xdist too.
        report.retrodice_file = str(item.path)
        if _SCREENS in item.stash:
            report.retrodice_screens = item.stash[_SCREENS].outcome()
    return report


class _Results:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._outcomes: summary.Outcomes = []
        self._files: dict[str, Path] = {}
        self._cut_short: set[str] = set()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        file = report.nodeid.partition("::")[0]
        if not report.passed:
            self._cut_short.add(file)
        if file not in self._files and (path := getattr(report, "retrodice_file", None)):
            self._files[file] = Path(path)
        if outcome := getattr(report, "retrodice_screens", None):
            self._outcomes.append((report.nodeid, outcome))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == pytest.ExitCode.OK and summary.conflict_lines(self._outcomes):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        if hasattr(self._config, "workerinput"):
            return
        lines = summary.accepted_lines(self._outcomes) + summary.conflict_lines(self._outcomes)
        ran_whole = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if ran_whole and not self._is_a_selection(terminalreporter):
            whole = [path for file, path in self._files.items() if file not in self._cut_short]
            lines += summary.unused_lines(self._outcomes, whole)
        if self._outcomes:
            folder = self._config.invocation_params.dir / self._config.getoption("screen_report")
            lines += summary.report_lines(self._outcomes, folder)
        if lines:
            terminalreporter.section("screens")
            for line in lines:
                terminalreporter.line(line)

    def _is_a_selection(self, reporter: Any) -> bool:
        """Whether some tests of a file may not have run, whose screens would look unused."""
        option = self._config.option
        narrowing = ("keyword", "markexpr", "deselect", "lf", "stepwise", "setuponly")
        return (
            any(getattr(option, name, None) for name in narrowing)
            or any("::" in argument for argument in self._config.args)
            or bool(reporter.stats.get("deselected"))
            or bool(option.maxfail and self._cut_short)
        )
