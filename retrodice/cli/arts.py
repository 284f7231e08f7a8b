"""`retrodice arts`."""

from pathlib import Path

import click

from retrodice.console import say
from retrodice.files import DATA, check_folder, check_output, write_output


@click.command("arts")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Write over files that you have changed.")
def arts_command(folder: Path, replace: bool) -> None:
    """Write out Dicey!'s pictures and sounds, to make your own from.

    Change what you like in FOLDER, then play with `retrodice dicey --arts FOLDER`.
    """
    from amiga.dicey import BUILT_IN_ARTS

    check_folder(folder)
    ours = (path for path in sorted(BUILT_IN_ARTS.rglob("*")) if path.is_file())
    copies = {folder / path.relative_to(BUILT_IN_ARTS): path.read_bytes() for path in ours}
    changed = {
        path: content
        for path, content in copies.items()
        if not (path.is_file() and path.read_bytes() == content)
    }
    for path in filter(Path.exists, changed):
        check_output(path, DATA, replace)
    for path, content in changed.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_output(path, content, DATA, replace)
    say(f"Wrote {len(copies)} files. To play with them: retrodice dicey --arts {folder}")
