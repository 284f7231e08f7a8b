"""Stored dumps that nothing checks."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from retrodice.errors import REPORTED
from retrodice.files import DUMP, check_output
from retrodice.runtime.shot import C64, Shot


def unused_dumps(checked: Collection[str], test_files: Collection[Path]) -> list[Path]:
    """`test_files` are those whose every test ran and passed."""
    used = {Path(path).resolve() for path in checked}
    scripts = {file.parent for file in test_files if file.suffix == ".script"}
    modules = {file for file in test_files if file.suffix == ".py"}
    folders = {file.with_suffix("") for file in modules} | _scripted(used, scripts)
    if checked:
        folders.update(_orphans({file.parent for file in modules}))
    spelled = {str(path).casefold() for path in used}
    unchecked = [
        path
        for folder in folders
        for path in (*folder.glob("*.txt"), *folder.glob("*.dump"))
        if str(path.resolve()).casefold() not in spelled
    ]
    # A script, or a test that opens the file by itself, spells out its name.
    sources = {
        folder: _sources(folder, folder.parent, *scripts.intersection(folder.parents))
        for folder in {path.parent for path in unchecked}
    }
    return sorted(
        path for path in unchecked if _is_dump(path) and not _names(sources[path.parent], path)
    )


def _scripted(used: Collection[Path], scripts: Collection[Path]) -> set[Path]:
    """The folders, in those of `scripts`, that hold checked dumps and are no test module's."""
    return {
        home / folder.relative_to(home.resolve())
        for folder in {path.parent for path in used}
        for home in scripts
        if folder.is_relative_to(home.resolve()) and not Path(f"{folder}.py").exists()
    }


def prune(path: Path) -> None:
    """A PNG goes too only if it is the very picture that an Amiga dump names."""
    check_output(path, DUMP)
    if Shot.read(path).given_picture is not None:
        path.with_suffix(".png").unlink()
    path.unlink()
    if not any(path.parent.iterdir()):
        path.parent.rmdir()


def _orphans(parents: Collection[Path]) -> Iterator[Path]:
    """Folders whose test file has been renamed or deleted, and that nothing beside them names."""
    for parent in parents:
        for folder in (*parent.glob("test_*"), *parent.glob("*_test")):
            has_tests = folder.with_name(f"{folder.name}.py").exists() or any(folder.glob("*.py"))
            if folder.is_dir() and not has_tests and not _names(_sources(parent), folder):
                yield folder


def _sources(*folders: Path) -> str:
    files = (file for each in folders for kind in ("*.py", "*.script") for file in each.glob(kind))
    return "\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())


def _names(source: str, path: Path) -> bool:
    """As a file is named, and not as a function that is called the same."""
    return bool(re.search(rf"(?<![\w-]){re.escape(path.name)}(?![\w(-])", source))


def _is_dump(path: Path) -> bool:
    """Scripts, questions and notes may lie in the same folder."""
    try:
        shot = Shot.read(path)
        return shot.machine != C64 or shot.c64 is not None
    except REPORTED:
        return False
