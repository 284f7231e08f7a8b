"""`retrodice quest`: show, check, build, export and preview question files."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError
from engine.wording import counted
from retrodice.cli.reading import reading_options
from retrodice.console import PATH, json_option, print_json, replace_option, say, warn
from retrodice.files import DATA, PNG, TEXT, check_output, open_output, write_output

if TYPE_CHECKING:
    from disk.quest import QuestionFile, ReadOptions

Reader = Callable[..., list["QuestionFile"]]

# Five across and thirty down: a usual file on one sheet, and near 8,192 pixels no more.
_SHEET = 150

_file_option = click.option(
    "--file", "wanted", metavar="NAME", help="Only this question file of a disk."
)


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say how sources are read, and hands the command `read` for them."""

    @reading_options
    @click.option(
        "--by-category/--by-source",
        default=None,
        help="Make a file of each category (the default with --category or --spread), or source.",
    )
    @click.option("--seed", default=0, help="Varies how wrong answers are picked and shuffled.")
    @wraps(command)
    def with_reader(reading: "ReadOptions", by_category: bool | None, **others: Any) -> None:
        def read(sources: Sequence[Path]) -> list["QuestionFile"]:
            from disk.quest import load_all
            from retrodice.quest import names
            from retrodice.quest.built_in import built_in_disk

            files = load_all(sources or [built_in_disk()], reading)
            if not sources:
                files = [dataclasses.replace(each, disk="built-in disk") for each in files]
            apart = reading.category or others.get("spread") if by_category is None else by_category
            return names.by_category(files) if apart else files

        command(read=read, **others)

    return with_reader


@click.group("quest", short_help="Show, check and build High Rollers question disks.")
def quest_command() -> None:
    """Show, check, build, export and preview High Rollers questions.

    A SOURCE is a disk image, an archive, a folder, a question file, a workbook (.xlsx, .xls, .ods),
    a CSV or TSV table, JSON, or an export from Moodle or Anki.
    """


@quest_command.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=PATH)
@_file_option
@_reading_options
@json_option
def show(read: Reader, sources: list[Path], wanted: str | None, as_json: bool) -> None:
    """List questions with their answers. No SOURCE: the built-in disk."""
    from disk.quest.sources import require_questions
    from retrodice.quest import reports

    files = _only(read(sources), wanted)
    if as_json:
        print_json(reports.show_json(files))
    require_questions(files)
    if not as_json:
        for line in reports.show_lines(files):
            say(line)
        _warn_of_skipped(files)


@quest_command.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=PATH)
@click.option("--play", is_flag=True, help="Judge only whether they play here.")
@_reading_options
@json_option
def check(read: Reader, sources: list[Path], play: bool, as_json: bool) -> None:
    """Say how many questions play, and what a C64 disk would change.

    Exits with 1 if one cannot go on a disk, or with --play if one cannot be played. No SOURCE:
    the built-in disk.
    """
    from disk.quest import fit_to_disk
    from retrodice.quest import reports
    from retrodice.quest.check import check as check_files
    from retrodice.quest.check import for_play

    files = read(sources)
    played = check_files([for_play(each) for each in files], play=True)
    on_disk = [] if play else check_files([fit_to_disk(each) for each in files])
    if as_json:
        print_json(reports.check_json(played, on_disk or played))
    else:
        for line in reports.check_lines(played, on_disk):
            say(line)
    if any(each.problems for each in on_disk or played):
        raise click.exceptions.Exit(1)


@quest_command.command()
@click.argument("out", metavar="OUT.d64", type=PATH)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=PATH)
@click.option("--skip-bad", is_flag=True, help="Leave out what cannot be stored.")
@click.option("--spread", is_flag=True, help="Write as many new disks as it takes: OUT-2.d64...")
@click.option(
    "--replace",
    is_flag=True,
    help="Write over files of the same name on the disk; with --spread, over whole question disks.",
)
@_reading_options
@json_option
def build(
    read: Reader,
    out: Path,
    sources: list[Path],
    skip_bad: bool,
    spread: bool,
    replace: bool,
    as_json: bool,
) -> None:
    """Make a question disk, or add to one. Each SOURCE becomes a file: pub.csv is QUEST.PUB.

    No SOURCE: the built-in questions.
    """
    from disk.quest import fit_to_disk
    from disk.quest.folders import SUFFIXES
    from retrodice.quest import reports
    from retrodice.quest.build import plan, require_storable
    from retrodice.quest.built_in import built_in_sources
    from retrodice.quest.writing import write_disk, write_spread

    ending = out.suffix.lower()
    if ending in SUFFIXES or (ending != ".d64" and not out.exists()):
        raise click.UsageError(f"the disk comes first, and its name ends in .d64, unlike {out}")
    files = [fit_to_disk(each) for each in read(sources or built_in_sources())]
    require_storable(files, skip_bad)
    written = (write_spread if spread else write_disk)(out, plan(files), replace)
    if as_json:
        print_json(reports.build_json(files, written))
    else:
        for line in reports.build_lines(files, written):
            say(line)


@quest_command.command()
@click.argument(
    "paths", metavar="[SOURCE]... OUT", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "tsv", "json", "xlsx"]),
    help="Default: by OUT's ending, .txt, .csv, .tsv, .json or .xlsx.",
)
@click.option("--replace", is_flag=True, help="Write over OUT if it exists.")
@_file_option
@_reading_options
@json_option
def export(
    read: Reader,
    paths: list[str],
    form: str | None,
    replace: bool,
    wanted: str | None,
    as_json: bool,
) -> None:
    """Write questions as a workbook, CSV, TSV, JSON or 1987 text. No SOURCE: the built-in disk.

    Only text is cut down, as for a disk. OUT is a file, - for standard output, or a folder/ to
    get a file for each question file.
    """
    from disk.quest import fit_to_disk, formats
    from disk.quest.records.manual import LENIENT, STRICT
    from disk.quest.sources import require_questions
    from retrodice.quest import reports
    from retrodice.quest.names import Names, stem_of

    *sources, out = paths
    is_folder = out.endswith(("/", "\\")) or Path(out).is_dir()
    by_ending = {ending: name for name, (ending, _) in formats.WRITERS.items()}
    form = form or by_ending.get(
        Path(out).suffix.lower(), "text" if is_folder or out == "-" else ""
    )
    if not form:
        raise click.UsageError(f"end with a file to write ({', '.join(by_ending)}), not with {out}")
    if as_json and out == "-":
        raise click.UsageError("--json reports on files written; for JSON here, say --format json")
    found = _only(read([Path(source) for source in sources]), wanted)
    if form == "text":
        lenient = click.get_current_context().params["lenient"]
        found = [fit_to_disk(each, LENIENT if lenient else STRICT) for each in found]
    files = [file for file in found if (file.questions if form == "text" else file.rows)]
    if not files:
        require_questions(found)
    for line in reports.export_lines(found, keeps_rows=form != "text"):
        warn(line)
    sort = DATA if form == "xlsx" else TEXT
    if out == "-":
        write_output(out, formats.write(files, form), sort)
        return

    targets = {Path(out): files}
    if is_folder:
        # Named so that `quest build` gives each file its name again.
        names, ending = Names(), formats.WRITERS[form][0]
        targets = {Path(out, names.claim(stem_of(file)) + ending): [file] for file in files}
        Path(out).mkdir(parents=True, exist_ok=True)
    for path in targets:
        if path.is_file() and any(path.samefile(source) for source in sources):
            raise InputError(f"{path}: this is the source itself; export to another name")
        check_output(path, sort, replace)
    if not is_folder and form == "text" and len(files) > 1:
        warn(f"{out}: {len(files)} files are joined; export to a folder/ to keep them apart")
    for path, group in targets.items():
        write_output(path, formats.write(group, form), sort, replace)
    counts = {str(path): sum(len(f.questions) for f in group) for path, group in targets.items()}
    if as_json:
        print_json({"written": [{"path": path, "questions": n} for path, n in counts.items()]})
    else:
        for name, count in counts.items():
            say(f"{name}: {counted(count, 'question')}")


@quest_command.command()
@click.argument("paths", metavar="[SOURCE]... OUT.png", nargs=-1, required=True, type=PATH)
@click.option(
    "--page",
    default=1,
    type=click.IntRange(min=1),
    help=f"Which sheet, where there are more than {_SHEET} questions.",
)
@replace_option
@_file_option
@_reading_options
@json_option
def preview(
    read: Reader,
    paths: list[Path],
    page: int,
    replace: bool,
    wanted: str | None,
    as_json: bool,
) -> None:
    """Draw a sheet of questions as the game shows them. No SOURCE: the built-in disk."""
    from disk.quest.sources import require_questions
    from retrodice.quest.check import for_play
    from retrodice.quest.preview import captioned, sheet

    *sources, out = paths
    if out.suffix.lower() != ".png":
        raise click.UsageError(f"end with a .png file to write, not with {out}")
    check_output(out, PNG, replace)
    files = [for_play(each) for each in _only(read(sources), wanted)]
    require_questions(files)
    _warn_of_skipped(files)
    everything = captioned(files)
    pages = -(-len(everything) // _SHEET)
    if page > pages:
        raise InputError(f"there is no page {page}: the questions fill {counted(pages, 'page')}")
    shown = everything[(page - 1) * _SHEET : page * _SHEET]
    with open_output(out, PNG, replace) as stream:
        sheet(shown).save(stream, "PNG")
    if as_json:
        print_json({"path": str(out), "questions": len(shown), "page": page, "pages": pages})
    else:
        more = f" (page {page} of {pages}; --page gives the others)" if pages > 1 else ""
        say(f"{out}: {counted(len(shown), 'question')}{more}")


def _only(files: list["QuestionFile"], wanted: str | None) -> list["QuestionFile"]:
    from disk.quest.records.manual import PREFIX

    if wanted is None:
        return files
    names = (wanted.upper(), PREFIX + wanted.upper())
    if chosen := [file for file in files if file.name.upper() in names]:
        return chosen
    raise InputError(
        f"{files[0].disk or files[0].name}: no question file is called {wanted}; "
        f"there are {', '.join(file.name for file in files)}"
    )


def _warn_of_skipped(files: list["QuestionFile"]) -> None:
    from disk.quest import problem_lines

    for line in problem_lines(files):
        warn(line)
