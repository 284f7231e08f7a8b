"""Run a coverage-guided fuzzer over the project's parsers. It needs `pip install atheris`.

    python scripts/fuzz.py [--seconds 45] [--keep FOLDER] [TARGET ...]

A parser passes if all it ever gives is data or the project's own error, within ten seconds and
two gigabytes. An input that breaks one is kept, and `--replay TARGET FILE` shows its traceback.
"""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT
from fuzz_targets import TARGETS

sys.path.insert(0, str(ROOT))

PACKAGES = ["amiga", "c64", "disk", "engine", "retrodice", "rules", "zipfile"]


def fuzz(name, seconds, keep):
    """Never returns: the fuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=PACKAGES):
        from retrodice.errors import REPORTED

        target = TARGETS[name]()
        # A seed that is refused would leave most of the parser untried.
        target.parse(target.seeds[0])
    ours = tuple(kind for kind in REPORTED if kind is not OSError)

    def attempt(data):
        with contextlib.suppress(*ours):
            target.parse(data)

    corpus = keep / f"{name}-corpus"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={keep / name}-"]
    atheris.Setup([sys.argv[0], str(corpus), "-print_final_stats=1", *options], attempt)
    atheris.Fuzz()


def fuzz_each(names, seconds, keep):
    """Each in a process of its own. Returns how many failed."""
    failures = 0
    for name in names:
        command = [
            sys.executable,
            __file__,
            "--here",
            f"--seconds={seconds}",
            f"--keep={keep}",
            name,
        ]
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        log = keep / f"{name}.log"
        log.write_bytes(run.stdout)
        runs = re.search(rb"number_of_executed_units: (\d+)", run.stdout)
        verdict = f"FAILED, see {log}" if run.returncode else "nothing found"
        print(f"{name:<16}{int(runs[1]) if runs else 0:>10,} runs  {verdict}", flush=True)
        failures += bool(run.returncode)
    return failures


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=45, help="for each target")
    parser.add_argument("--keep", type=Path, help="the folder for logs and inputs")
    parser.add_argument("--replay", nargs=2, metavar=("TARGET", "FILE"))
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    keep = arguments.keep or Path(tempfile.mkdtemp(prefix="retrodice-fuzz-"))
    (keep / "home").mkdir(parents=True, exist_ok=True)
    os.environ["RETRODICE_HOME"] = str(keep / "home")
    if arguments.replay:
        name, file = arguments.replay
        TARGETS[name]().parse(Path(file).read_bytes())
        return 0
    if arguments.here:
        fuzz(arguments.targets[0], arguments.seconds, keep)
    return 1 if fuzz_each(arguments.targets or TARGETS, arguments.seconds, keep) else 0


if __name__ == "__main__":
    sys.exit(main())
