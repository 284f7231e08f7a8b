"""What pytest says about screens when the run is over."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

Outcomes = list[tuple[str, dict[str, Any]]]
"""Each test's id, with what its `screens` fixture met."""

_DUMP = re.compile(rb"^retrodice \w+ dump \d", re.MULTILINE)


def accepted_lines(outcomes: Outcomes) -> list[str]:
    paths = dict.fromkeys(path for _, each in outcomes for path in each["accepted"])
    return [f"accepted: {_short(path)}" for path in paths]


def conflict_lines(outcomes: Outcomes) -> list[str]:
    """One file cannot hold two screens, and on macOS and Windows "Menu" is the file "menu"."""
    claims: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for test, each in outcomes:
        for path, screen in each["seen"]:
            claims[path.casefold()].append((test, path, screen))
    return [
        f"conflict: {_short(rivals[0][1])} is claimed for different screens by "
        f"{', '.join(sorted({test for test, _, _ in rivals}))}. Give each a name of its own."
        for rivals in claims.values()
        if len({screen for _, _, screen in rivals}) > 1
    ]


def unused_lines(outcomes: Outcomes, test_files: Collection[Path]) -> list[str]:
    """`test_files` are those whose every test ran and passed."""
    used = {Path(path) for _, each in outcomes for path, _ in each["seen"]}
    folders = {file.with_suffix("") for file in test_files}
    if outcomes:
        folders.update(_orphans({file.parent for file in test_files}))
    stored = {path for folder in folders if folder.is_dir() for path in folder.glob("*.txt")}
    return [f"unused: {_short(path)}" for path in sorted(stored - used) if _is_dump(path)]


def _orphans(parents: Collection[Path]) -> Iterator[Path]:
    """Folders whose test file has been renamed or deleted."""
    for parent in parents:
        for folder in (*parent.glob("test_*"), *parent.glob("*_test")):
            if folder.is_dir() and not folder.with_name(f"{folder.name}.py").exists():
                yield folder


def _is_dump(path: Path) -> bool:
    """Scripts and questions may lie in the same folder."""
    try:
        with path.open("rb") as stream:
            return bool(_DUMP.search(stream.read(8192)))
    except OSError:
        return False


def report_lines(outcomes: Outcomes, folder: Path) -> list[str]:
    from retrodice.errors import REPORTED, describe
    from retrodice.testing.report import remove_report, write_report

    failures = [
        {"test": test, **failure} for test, each in outcomes for failure in each["failures"]
    ]
    try:
        if failures:
            return [f"report: {write_report(folder, failures).as_uri()}"]
        remove_report(folder)
    except REPORTED as error:
        return [f"no report: {describe(error)}"]
    return []


def _short(path: str | Path) -> Path:
    path = Path(path)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
