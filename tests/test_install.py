"""What a user installs runs from any folder, with all its data."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, need_path, need_program

PACKAGES = ("amiga", "c64", "disk", "retrodice", "roms_free", "rules")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--quiet", *map(str, arguments), "--no-deps")


def git(*arguments):
    need_path(ROOT / ".git")
    return run(need_program("git"), *arguments, cwd=ROOT)


@pytest.mark.slow
def test_a_wheel_holds_every_file_of_the_packages(tmp_path):
    tracked = {name for name in git("ls-files", *PACKAGES).splitlines() if (ROOT / name).exists()}
    pip("wheel", ROOT, "--wheel-dir", tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    assert tracked - packed == set()


@pytest.mark.slow
def test_an_install_from_git_plays_both_games_from_another_folder(tmp_path):
    git("rev-parse", "HEAD")
    site = tmp_path / "site"
    pip("install", f"git+{ROOT.as_uri()}", "--target", site)
    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = run(sys.executable, "-c", "import c64; print(c64.__file__)", **elsewhere)
    assert where.startswith(str(site))
    command = next(site.glob("*/retrodice.exe" if os.name == "nt" else "bin/retrodice"))
    assert len(json.loads(run(command, "quest", "show", "--json", **elsewhere))["files"]) == 10
    run(command, "quest", "build", "new.d64", **elsewhere)
    for game in (["highrollers"], ["dicey"], ["run", "new.d64"]):
        picture = tmp_path / f"{game[0]}.png"
        run(command, *game, "--headless", "--frames", "20", "--screenshot", picture, **elsewhere)
        assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "program",
    [
        "from retrodice.cli import main; main(['--help'], standalone_mode=False)",
        "import retrodice.testing.plugin",
    ],
    ids=["help", "pytest-plugin"],
)
def test_nothing_heavy_is_loaded_for(program):
    loaded = run(sys.executable, "-c", f"{program}; import sys; print(*sys.modules)").split()
    assert {"numpy", "pygame", "PIL", "py65", "pyresidfp", "blessed"} & set(loaded) == set()
