import shutil

import pytest
from filelock import FileLock

from tests.browser import serving
from tests.support import missing, need_program, retrodice


@pytest.fixture(scope="session")
def builder_home(shared_cache):
    """Has the fetched parts, for the whole run and all its workers."""
    return shared_cache.parent / "site-home"


@pytest.fixture(scope="session")
def site(builder_home, shared_cache):
    need_program("npm")
    folder = builder_home / "host" / "any folder"
    with FileLock(f"{builder_home}.lock"), pytest.MonkeyPatch.context() as patch:
        if not (folder / "index.html").exists():
            patch.setenv("RETRODICE_HOME", str(builder_home))
            built = retrodice("site", folder)
            if "needs the internet" in built.stderr:
                missing(built.stderr)
            assert built.exit_code == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def address(site):
    with serving(site.parent) as url:
        yield f"{url}any%20folder/"


@pytest.fixture
def own_site(site, builder_home, tmp_path, monkeypatch):
    """A copy to build over."""
    monkeypatch.setenv("RETRODICE_HOME", str(builder_home))
    return shutil.copytree(site, tmp_path / "site")
