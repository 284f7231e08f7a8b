import contextlib
import ctypes
import os

import pytest
from hypothesis import settings

from tests.browser import browser, visit  # noqa: F401 - fixtures

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

UNDER_WINE = os.name == "nt" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
if UNDER_WINE:
    ctypes.WinDLL("xinput1_4")  # kept loaded: Wine's thread in it outlives SDL's use of it


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
            item.add_marker("slow")


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One folder of solver tables for the whole run and all its workers."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tables"
    cache.mkdir(exist_ok=True)
    return cache


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, shared_cache):
    """An empty RETRODICE_HOME, apart from tables that other tests have already built."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RETRODICE_HOME", str(folder))
    if os.name != "nt":
        (folder / "cache").symlink_to(shared_cache)
        yield folder
        return
    # Windows lets only some users make symbolic links, and Wine only pretends to.
    (folder / "cache").mkdir()
    _link_tables(shared_cache, folder / "cache")
    yield folder
    _link_tables(folder / "cache", shared_cache)


def _link_tables(source, target):
    for table in source.glob("*.npz"):
        with contextlib.suppress(FileExistsError):
            (target / table.name).hardlink_to(table)
