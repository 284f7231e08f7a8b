"""What pytest says about screens when the run is over."""

from pathlib import Path
from typing import Any

from retrodice.testing.report import remove_report, write_report


def summarise(
    outcomes: list[tuple[str, dict[str, Any]]], cut_short: set[str] | None, report_folder: Path
) -> list[str]:
    """`cut_short` names the test files that did not run whole, or is None if any may not have."""
    lines = [f"accepted: {_short(path)}" for _, each in outcomes for path in each["accepted"]]
    if cut_short is not None:
        whole = [each for test, each in outcomes if test.partition("::")[0] not in cut_short]
        used = {Path(path) for each in whole for path in each["used"]}
        folders = {Path(each["folder"]) for each in whole}
        stored = {path for folder in folders for path in folder.glob("*.txt")}
        lines += [f"unused: {_short(path)}" for path in sorted(stored - used)]
    failures = [
        {"test": test, **failure} for test, each in outcomes for failure in each["failures"]
    ]
    try:
        if failures:
            lines.append(f"report: {write_report(report_folder, failures).as_uri()}")
        else:
            remove_report(report_folder)
    except OSError as error:
        lines.append(f"no report: {error}")
    return lines


def _short(path: str | Path) -> Path:
    path = Path(path)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
