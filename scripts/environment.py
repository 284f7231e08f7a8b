"""The project's own virtual environment, `.venv`, made on first use with Python alone."""

import compileall
import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_FOLDER = ROOT / ".venv"
_PYTHON = _FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(*needed, wanted=()):
    """Install the project with the `needed` extras, and with those `wanted` where they build."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip could say so
        sys.exit(f"retrodice needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    # The folder is part of the stamp because an editable install points at it.
    stamp = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not (_FOLDER / "made").exists():
        _create(clear=False)
    elif not _PYTHON.exists() or (_lacking(("", *needed), stamp) and _is_another_python_s()):
        _create(clear=True)  # so that another Python can be tried when one has failed
    for extra in _lacking(("", *needed, *wanted), stamp):
        if not _install(extra):
            if extra not in wanted or os.environ.get("CI"):
                sys.exit("pip could not install retrodice; its reason is above.")
            print(f"Going on without the optional extra '{extra}'.", file=sys.stderr)
        _marker(extra).write_text(stamp, encoding="ascii")
        if not extra:
            _compile()


def _marker(extra):
    return _FOLDER / f"installed-{extra or 'base'}"


def _lacking(extras, stamp):
    return [
        extra
        for extra in extras
        if not _marker(extra).exists() or _marker(extra).read_text(encoding="ascii") != stamp
    ]


def _is_another_python_s():
    made_by = (_FOLDER / "pyvenv.cfg").read_text(encoding="utf-8").splitlines()
    ours = f"executable = {os.path.realpath(sys.executable)}" in made_by
    return not ours and Path(sys.prefix).resolve() != _FOLDER


def _create(clear):
    print(f"Making an environment in {_FOLDER} (once) ...", file=sys.stderr, flush=True)
    try:
        venv.create(_FOLDER, clear=clear, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {_FOLDER}: {error}\nOn Debian or Ubuntu, install python3-venv.")
    (_FOLDER / "made").touch()


def _install(extra):
    target = f".[{extra}]" if extra else "."
    print(f"Installing {target} ...", file=sys.stderr, flush=True)
    command = [_PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode == 0


def _compile():
    """pip leaves an editable install uncompiled, which would slow the first frame."""
    for package in ROOT.glob("*/py.typed"):
        compileall.compile_dir(package.parent, quiet=2)


def hand_over(*arguments):
    """Become the environment's Python."""
    command = [str(_PYTHON), *arguments]
    if os.name != "nt":
        os.execv(_PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    sys.exit(subprocess.run(command, check=False).returncode)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
