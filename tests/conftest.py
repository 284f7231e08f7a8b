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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except ImportError as error:
        if UNDER_WINE and error.name == "_python_calamine":
            pytest.skip("python-calamine needs bcryptprimitives.dll, which Wine 8 lacks")
        raise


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
    try:
        (folder / "cache").symlink_to(shared_cache, target_is_directory=True)
    except OSError:
        (folder / "cache").mkdir()  # Windows lets only some users make links
    monkeypatch.setenv("RETRODICE_HOME", str(folder))
    return folder
