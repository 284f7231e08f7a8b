"""The pytest hooks. Until a test asks for `screens`, no game and no library is loaded."""

from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from retrodice.testing import summary
from retrodice.testing.items import SCREENS, screens_for

if TYPE_CHECKING:
    from retrodice.testing.screens import Screens

_SWITCHES = {
    "--accept-screens": "store the screens that tests see as the expected ones",
    "--prune-screens": "delete the stored screens that no test uses",
    "--screen-scripts": "collect .script files as tests",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("retrodice")
    for switch, meaning in _SWITCHES.items():
        group.addoption(switch, action="store_true", help=meaning)
    group.addoption(
        "--accept-screen", action="append", metavar="NAME", help="store only the screen NAME"
    )
    group.addoption(
        "--screen-report",
        metavar="FOLDER",
        default="screen-report",
        help="where to write the report on differing screens (default: %(default)s)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_Results(config))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    is_asked = parent.config.getoption("screen_scripts") or parent.session.isinitpath(file_path)
    if not (is_asked and file_path.suffix == ".script"):
        return None
    from retrodice.testing.scripts import ScriptFile

    return ScriptFile.from_parent(parent, path=file_path)


@pytest.fixture
def screens(request: pytest.FixtureRequest) -> Iterator["Screens"]:
    """Launch a game with `screens.launch`, and compare its screen with `screens.check`."""
    yield (kit := screens_for(request.node))
    kit.fail_if_any_did()  # in another fixture's teardown


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """A failed check fails the test at its end, whatever way that ends."""
    __tracebackhide__ = True
    try:
        yield
    except (pytest.skip.Exception, pytest.xfail.Exception):
        if SCREENS in item.stash:
            item.stash[SCREENS].fail_if_any_did()
        raise
    except (Exception, pytest.fail.Exception) as error:
        if SCREENS in item.stash and (earlier := item.stash[SCREENS].take_failures()):
            error.add_note(f"Before that:\n{earlier}")
        raise
    if SCREENS in item.stash:
        item.stash[SCREENS].fail_if_any_did()


class _Results:
    """Plain data on a test's report reaches the controlling process under pytest-xdist too."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._outcomes: summary.Outcomes = []
        self._collected: Counter[Path] = Counter()
        self._left: dict[Path, int] = {}
        """For each test file, how many of its tests have not passed."""
        self._failed: set[str] = set()
        self._lines: list[str] = []

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected[item.path] += 1

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if call.excinfo and (last := getattr(call.excinfo.value, "last_screen", None)):
            report.retrodice_screens = summary.timed_out(item.name, call.excinfo.value, last)
        elif call.when == "teardown" and SCREENS in item.stash:  # a fixture may check one too
            report.retrodice_screens = item.stash[SCREENS].outcome()
        if call.when == "teardown" and item.path.suffix in (".py", ".script"):
            report.retrodice_file = str(item.path), self._collected[item.path]
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not report.passed:
            self._failed.add(report.nodeid)
        if file := getattr(report, "retrodice_file", None):
            path, count = Path(file[0]), file[1]
            self._left[path] = self._left.get(path, count) - (report.nodeid not in self._failed)
        if outcome := getattr(report, "retrodice_screens", None):
            test = self._config.cwd_relative_nodeid(report.nodeid)  # type: ignore[arg-type]
            self._outcomes.append((str(test), outcome))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        config, outcomes = self._config, self._outcomes
        if hasattr(config, "workerinput"):
            return
        conflicts = summary.conflict_lines(outcomes)
        self._lines = summary.accepted_lines(outcomes) + conflicts
        if session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            whole, pruning = self._whole(), config.option.prune_screens
            self._lines += summary.unused_lines(outcomes, whole, pruning)
            if pruning:
                self._lines += summary.unpruned_lines(self._left.keys() - whole)
        # Whoever accepts one screen is working through the report.
        if outcomes and not config.option.accept_screen:
            folder = config.invocation_params.dir / config.option.screen_report
            self._lines += summary.report_lines(outcomes, folder)
        if session.exitstatus == pytest.ExitCode.OK and conflicts:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._lines:
            terminalreporter.section("screens")
            for line in self._lines:
                terminalreporter.line(line)

    def _whole(self) -> list[Path]:
        """The files whose every test ran and passed. Another's screens may only look unused."""
        narrowing = ("keyword", "markexpr", "deselect", "lf", "stepwise", "setuponly")
        if any(getattr(self._config.option, name, None) for name in narrowing) or any(
            "::" in argument for argument in self._config.args
        ):
            return []
        return [path for path, left in self._left.items() if left == 0]
