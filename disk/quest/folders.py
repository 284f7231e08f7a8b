"""The files of a folder and its subfolders that may hold questions."""

import os
import re
from pathlib import Path

from disk.errors import LimitError
from disk.identify import IMAGE_SUFFIXES
from disk.limits import MAX_FILES
from disk.quest.records.manual import PREFIX

SUFFIXES = (
    *(".seq", ".txt", ".csv", ".tsv", ".json", ".jsonl", ".gift", ".xml"),
    *(".xlsx", ".xlsm", ".xls", ".ods"),
)
"""Of loose files."""

_WRAPPED = re.compile(r"\.(?:zip|gz|[psu]\d\d)")
# Hidden files, and the locks that Excel keeps beside an open workbook.
_LITTER = (".", "~$", "__MACOSX")


def files_in(folder: Path) -> list[Path]:
    """In the order of their names. Links to other folders are not followed."""
    found: list[Path] = []
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(_LITTER)]
        count += len(folders) + len(names)
        if count > MAX_FILES:
            raise LimitError(
                f"{folder}: holds more than the limit of {MAX_FILES:,} files. "
                "Name a folder inside it."
            )
        found += filter(_may_hold_questions, (Path(parent, name) for name in names))
    return sorted(found, key=lambda path: (path.as_posix().casefold(), path.as_posix()))


def _may_hold_questions(path: Path) -> bool:
    ending = path.suffix.lower()
    is_likely = ending in ("", *SUFFIXES, *IMAGE_SUFFIXES) or _WRAPPED.fullmatch(ending)
    is_named = path.name.upper().startswith(PREFIX)
    return bool(is_likely or is_named) and not path.name.startswith(_LITTER) and path.is_file()
