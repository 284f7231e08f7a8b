"""Run the tests on Windows Python: `python scripts/wine.py [--quick] [PYTEST ARGUMENTS]`.

It needs Linux with wine, wine64, xvfb and micromamba. Windows Python is set up once, in
~/.cache/retrodice-wine. Tests that need Unix or an outside program are skipped.
"""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT

_HOME = Path.home() / ".cache" / "retrodice-wine"
_PYTHON = _HOME / "python"
_VERSION = "3.11"  # 3.12 calls what Wine 8 lacks
# pip reads markers as this computer does, so it would miss what only Windows needs.
_ONLY_ON_WINDOWS = ("colorama", "jinxed", "ansicon")
# Not python-calamine, which needs bcryptprimitives.dll. Wine 8 lacks that.
_FOR_TESTS = ("pytest", "pytest-xdist", "hypothesis", "av")
_DOTS_AN_INCH = ("/v", "LogPixels", "/t", "REG_DWORD", "/d", "120")
_QUICK = (
    "tests/retrodice/test_files.py",
    "tests/retrodice/test_store.py",
    "tests/retrodice/test_tables.py",
    "tests/released/test_stored.py",
    "tests/retrodice/cli/test_disks.py",
    "tests/retrodice/cli/test_wildcards.py",
    "tests/retrodice/hosts/test_speaker.py",
    "tests/retrodice/hosts/test_window_console.py",
    "tests/retrodice/hosts/test_windows_terminal.py",
)


def run(*command):
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True)


def install():
    stamp = hashlib.sha256(
        (ROOT / "pyproject.toml").read_bytes() + Path(__file__).read_bytes()
    ).hexdigest()
    marker = _PYTHON / f"installed-{stamp}"
    if marker.exists():
        return
    print(f"Setting up Windows Python in {_HOME} ...", file=sys.stderr, flush=True)
    shutil.rmtree(_PYTHON, ignore_errors=True)
    _HOME.mkdir(parents=True, exist_ok=True)
    run(
        *("micromamba", "create", "-q", "-y", "-p", _PYTHON, "--platform", "win-64"),
        *("-c", "conda-forge", f"python={_VERSION}"),
    )
    run(
        *(sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--upgrade"),
        *("--target", _PYTHON / "Lib" / "site-packages", "--only-binary", ":all:", "--no-compile"),
        *("--platform", "win_amd64", "--python-version", _VERSION),
        *(ROOT, *_ONLY_ON_WINDOWS, *_FOR_TESTS),
    )
    run("wine", "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
    # 125%, as on most laptops, where a point is not a pixel.
    run("wine", "reg", "add", r"HKCU\Control Panel\Desktop", *_DOTS_AN_INCH, "/f")
    run("wineserver", "-w")  # it is read at the next start
    marker.touch()


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@contextlib.contextmanager
def windows():
    """A Wine and a display of our own, both ended afterwards."""
    os.environ.pop("CI", None)  # there a missing program is a failure
    os.environ.update(
        WINEPREFIX=str(_HOME / "prefix"),
        WINEDEBUG="-all",
        # numpy needs the real ucrtbase, and a debugger would wait for a click after a crash.
        WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winedbg.exe=",
        WINEPATH=windows_path(_PYTHON / "Library" / "bin"),
    )
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            os.environ["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
            yield
        finally:
            subprocess.run(["wineserver", "-k"], check=False)
            xvfb.terminate()


def pytest(arguments):
    # The checkout comes before the installed copy, which is there for its metadata.
    environment = os.environ | {"PYTHONPATH": windows_path(ROOT), "PYTHONUNBUFFERED": "1"}
    command = ["wine", _PYTHON / "python.exe", "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    # Windows Python cannot start with its output in a file, so it gets a pipe.
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **streams) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return tests.returncode


def main(arguments):
    for program in ("wine", "Xvfb", "micromamba"):
        if not shutil.which(program):
            return f"This needs the program {program}."
    if "--quick" in arguments:
        arguments = [*_QUICK, *(each for each in arguments if each != "--quick")]
    with windows():
        try:
            install()
        except subprocess.CalledProcessError as error:
            return f"Windows Python could not be set up: {error.cmd[0]} gives its reason above."
        return pytest(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
