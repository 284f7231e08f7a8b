"""Assemble the 6502 programs in roms_free/ with cc65's ca65 and ld65.

    python scripts/assemble.py [--check] [kernal] [editor]

Each is roms_free/NAME/NAME.s, laid out by NAME.cfg. The result, NAME.bin, is kept in the
repository so that users need no assembler.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "roms_free"
PROGRAMS = ("kernal", "editor")


def assemble(name: str) -> bytes:
    folder = FOLDER / name
    with tempfile.TemporaryDirectory() as scratch:
        unlinked, linked = Path(scratch, f"{name}.o"), Path(scratch, f"{name}.bin")
        subprocess.run(["ca65", "-t", "c64", "-o", unlinked, f"{name}.s"], cwd=folder, check=True)
        subprocess.run(
            ["ld65", "-C", f"{name}.cfg", "-o", linked, unlinked], cwd=folder, check=True
        )
        return linked.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description="Assemble the 6502 programs in roms_free/.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=" or ".join(PROGRAMS))
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    options = parser.parse_args()
    for name in options.names or PROGRAMS:
        if name not in PROGRAMS:
            parser.error(f"there is no program {name!r}; choose from {', '.join(PROGRAMS)}")
        try:
            code = assemble(name)
        except FileNotFoundError as error:
            sys.exit(f"{error.filename} is missing; ca65 and ld65 come with cc65")
        except subprocess.CalledProcessError as error:
            sys.exit(f"{name}: {error.cmd[0]} failed")
        shipped = FOLDER / name / f"{name}.bin"
        if not options.check:
            shipped.write_bytes(code)
            print(f"{name}: {len(code)} bytes")
        elif shipped.read_bytes() != code:
            sys.exit(f"{shipped} does not match its source; run python scripts/assemble.py {name}")


if __name__ == "__main__":
    main()
