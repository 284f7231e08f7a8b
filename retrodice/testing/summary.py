"""What pytest says about screens when the run is over."""

import os
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from retrodice.runtime.shot import Shot

Outcomes = list[tuple[str, dict[str, Any]]]
"""Each test's id, with what its `screens` fixture met."""


def timed_out(test: str, error: BaseException, last_screen: "Shot") -> dict[str, Any]:
    """The outcome of a wait that gave up."""
    from retrodice.runtime.comparison import Comparison
    from retrodice.testing.report import entry

    found = Comparison([str(error).partition(" The screen:\n")[0]])
    failure = entry(f"{test}, last screen", found, last_screen, can_accept=False)
    return {"seen": [], "accepted": [], "failures": [failure]}


def accepted_lines(outcomes: Outcomes) -> list[str]:
    paths = dict.fromkeys(path for _, each in outcomes for path in each["accepted"])
    return [f"accepted: {_short(path)}" for path in paths]


def conflict_lines(outcomes: Outcomes) -> list[str]:
    """One file cannot hold two screens, and on macOS and Windows "Menu" is the file "menu"."""
    claims: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for test, each in outcomes:
        for path, screen in each["seen"]:
            if screen:
                claims[path.casefold()].append((test, path, screen))
    return [
        f"conflict: {_short(rivals[0][1])} is claimed for different screens by "
        f"{', '.join(sorted({test for test, _, _ in rivals}))}. Give each a name of its own."
        for rivals in claims.values()
        if len({screen for _, _, screen in rivals}) > 1
    ]


def unused_lines(outcomes: Outcomes, test_files: Collection[Path], pruning: bool) -> list[str]:
    """`test_files` are those whose every test ran and passed."""
    if not outcomes and not any(any(file.with_suffix("").glob("*.txt")) for file in test_files):
        return []  # and a project with no screens loads nothing
    from retrodice.errors import REPORTED, describe
    from retrodice.testing.unused import prune, unused_dumps

    lines = []
    checked = [path for _, each in outcomes for path, _ in each["seen"]]
    for path in unused_dumps(checked, test_files):
        try:
            if pruning:
                prune(path)
            lines.append(f"{'pruned' if pruning else 'unused'}: {_short(path)}")
        except REPORTED as error:
            lines.append(f"not pruned: {describe(error)}")
    return lines


def unpruned_lines(test_files: Collection[Path]) -> list[str]:
    return [
        f"not pruned: the screens of {_short(file)}, as not all its tests ran and passed"
        for file in sorted(test_files)
        if file.with_suffix("").is_dir()
    ]


def report_lines(outcomes: Outcomes, folder: Path) -> list[str]:
    from retrodice.errors import REPORTED, describe
    from retrodice.testing.report import remove_report, write_report

    failures = [
        {"test": test, "command": _accepting(test, failure["name"]), **failure}
        for test, each in outcomes
        for failure in each["failures"]
    ]
    try:
        if failures:
            return [f"report: {write_report(folder, failures).as_uri()}"]
        remove_report(folder)
    except REPORTED as error:
        return [f"no report: {describe(error)}"]
    return []


def _accepting(test: str, name: str) -> str:
    words = ["pytest", test, f"--accept-screen={name}"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _short(path: str | Path) -> Path:
    path = Path(path)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
