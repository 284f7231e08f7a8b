"""What tests share: outside programs and samples, and running the command."""

import importlib
import io
import os
import shutil
import sysconfig
from pathlib import Path

import pytest
from click.testing import CliRunner

from retrodice.cli import main

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def missing(reason):
    """Skip for someone who lacks an outside thing; CI must have them all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def need_program(name):
    """On the PATH, or beside this Python, whose environment need not be activated."""
    ours = shutil.which(name, path=sysconfig.get_path("scripts"))
    return ours or shutil.which(name) or missing(f"needs the program {name}")


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(f"needs the Python module {name}")


def need_path(path):
    return Path(path) if Path(path).exists() else missing(f"needs {path}")


def sheets_in(workbook):
    """Each sheet's rows by its name, as a reader that is not ours finds them."""
    book = need_module("python_calamine").CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def samples(folder):
    """Other people's files, which are kept beside the repository and never in it.

    A clone without them skips, in CI too. Where they are kept, all must be there.
    """
    if not SHARED.is_dir():
        pytest.skip(f"needs the samples in {SHARED}", allow_module_level=True)
    path = SHARED / "samples" / folder
    return path if path.exists() else pytest.fail(f"needs {path}")


def retrodice(*arguments, typed=None):
    """Run the command in this process. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def events(game, *kinds):
    """The saved game, or else the fields, of each event of these kinds, such as "score"."""
    found = (each for each in game.events if type(each).__name__.lower() in kinds)
    return [getattr(each, "record", vars(each)) for each in found]
