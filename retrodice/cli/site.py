"""`retrodice site`."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.errors import InputError
from retrodice.cli.reading import reading_options
from retrodice.console import PATH, say, warn

if TYPE_CHECKING:
    from disk.quest import ReadOptions


@click.command("site")
@click.argument("folder", type=PATH)
@click.argument("disks", type=PATH, nargs=-1, metavar="[DISK]...")
@click.option("--serve", is_flag=True, help="Then show it on this computer, until Ctrl-C.")
@reading_options
def site_command(
    folder: Path, disks: tuple[Path, ...], reading: "ReadOptions", serve: bool
) -> None:
    """Write both games as a web site, to play from a link.

    Any static web server can serve FOLDER. High Rollers there asks the questions of the disks or
    spreadsheets named, or else the built-in ones. Building needs Node.js, and once the internet.
    """
    from retrodice.hosts.site.building import build_site
    from retrodice.hosts.site.serving import open_server

    if folder.is_file():
        raise InputError(
            f"{folder}: is a file, and the site's folder comes first. "
            f"For a site with these questions: retrodice site public {folder}"
        )
    size = build_site(folder, disks, reading, warn)
    advice = "" if serve else " Copy it to a web host, or try it here with --serve."
    say(f"Wrote {folder} ({size / 1e6:.1f} MB).{advice}")
    if serve:
        with open_server(folder) as server, contextlib.suppress(KeyboardInterrupt):
            say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops.")
            server.serve_forever()
