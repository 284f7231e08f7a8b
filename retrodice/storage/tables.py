"""The solvers' tables: built on first need, then read from the cache."""

import contextlib
import functools
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retrodice.atomic import replacing
from retrodice.storage.folders import cache_folder
from rules import tables

Progress = Callable[[float], None]


def load_table(name: str, progress: Progress | None = None) -> NDArray[Any]:
    """The table called `name`. With no `progress` to call, a build shows a bar on a terminal."""
    path = cache_folder() / f"{name}-{tables.VERSION}.npz"
    table = _cached(path)
    if table is not None and tables.fits(name, table):
        return table
    with contextlib.nullcontext(progress) if progress else _progress_bar() as report:
        table = tables.build(name, report)
    # A cache that cannot be written only costs a rebuild.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            np.savez(stream, table=table)
    return table


def _cached(path: Path) -> NDArray[Any] | None:
    try:
        return _read(path, path.stat().st_mtime_ns)
    except Exception:  # zipfile and numpy meet damage with errors of a dozen kinds
        return None


@functools.lru_cache(maxsize=4)
def _read(path: Path, modified: int) -> NDArray[Any]:
    """One copy serves every game of a process: a fresh one each time fragments the heap."""
    with zipfile.ZipFile(path) as archive:
        if archive.testzip():
            raise zipfile.BadZipFile(path)
        with archive.open("table.npy") as stream:
            table: NDArray[Any] = np.lib.format.read_array(stream)
    table.flags.writeable = False
    return table


@contextlib.contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Solving the game (needed once)", total=1)
        yield lambda done: bar.update(task, completed=done)
