"""How scripts/play.py looks after its `.venv`. pip itself is tried in test_install.py."""

import importlib.util
import shutil
import sys
import venv

import pytest

from tests import support
from tests.support import ROOT


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """The script in a checkout of its own, where `pip_works` decides each install."""
    (tmp_path / "scripts").mkdir()
    (tmp_path / "pyproject.toml").touch()
    path = shutil.copy(ROOT / "scripts" / "environment.py", tmp_path / "scripts")
    spec = importlib.util.spec_from_file_location("environment", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)
    module._install = lambda extra: module.pip_works
    return module


@pytest.mark.parametrize("worked", [False, True])
@pytest.mark.parametrize("python", ["the same", "another"])
def test_only_a_failed_install_by_another_python_is_thrown_away(
    environment, tmp_path, monkeypatch, worked, python
):
    environment.pip_works = worked
    if worked:
        environment.prepare()
    else:
        with pytest.raises(SystemExit, match="pip could not install"):
            environment.prepare()
    (tmp_path / ".venv" / "left over").touch()
    if python == "another":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "other-python"))
    environment.pip_works = True
    environment.prepare()
    assert (tmp_path / ".venv" / "installed-base").exists()
    assert (tmp_path / ".venv" / "left over").exists() == (worked or python == "the same")


def test_samples_are_skipped_only_on_a_clone_that_has_none(tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setattr(support, "SHARED", tmp_path / "shared")
    with pytest.raises(pytest.skip.Exception):
        support.samples("cbm")
    (tmp_path / "shared").mkdir()
    with pytest.raises(pytest.fail.Exception):
        support.samples("cbm")
