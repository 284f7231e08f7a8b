"""`retrodice quest`: show, check, build, export and preview question files."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.errors import InputError
from retrodice.console import counted, json_option, print_json, replace_option, say, warn
from retrodice.files import PNG, TEXT, check_output, open_output, write_output

if TYPE_CHECKING:
    from disk.quest import QuestionFile

Reader = Callable[..., list["QuestionFile"]]

# Five across and thirty down: a usual file on one sheet, and near 8,192 pixels no more.
_SHEET = 150

# An unreadable file is bad input and not wrong usage, so click is not to check it.
_path = click.Path(path_type=Path, readable=False)
_lenient_option = click.option(
    "--lenient", is_flag=True, help="Accept up to four answers and eight lines."
)
_file_option = click.option(
    "--file", "wanted", metavar="NAME", help="Only this question file of a disk."
)


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say how sources are read, and hands the command `read` for them."""

    @click.option(
        "--encoding",
        metavar="NAME",
        callback=_known_encoding,
        help="petscii, ascii, utf-8, cp1252... Default: detected.",
    )
    @click.option(
        "--correct",
        type=click.Choice(["letter", "number", "index", "text"]),
        help="How a table gives its right answers (index counts from 0). Default: detected.",
    )
    @click.option(
        "--category",
        "categories",
        metavar="NAME",
        multiple=True,
        help="Only this category, as a file of its own. May be repeated.",
    )
    @click.option(
        "--difficulty",
        "difficulties",
        metavar="LEVEL",
        multiple=True,
        help="Only this difficulty, such as easy. May be repeated.",
    )
    @click.option(
        "--by-category/--by-source",
        default=None,
        help="Make a file of each category (the default with --category or --spread), or source.",
    )
    @click.option("--seed", default=0, help="Varies how wrong answers are picked and shuffled.")
    @wraps(command)
    def with_reader(
        encoding: str | None,
        correct: str | None,
        categories: Sequence[str],
        difficulties: Sequence[str],
        by_category: bool | None,
        seed: int,
        **others: Any,
    ) -> None:
        def read(
            sources: Sequence[Path], lenient: bool = False, for_disk: bool = False
        ) -> list["QuestionFile"]:
            from disk.quest import load
            from retrodice.quest import topics
            from retrodice.quest.built_in import built_in_disk

            files = [
                file
                for source in sources
                for file in load(
                    source, lenient, encoding, seed=seed, correct=correct, for_disk=for_disk
                )
            ] or load(built_in_disk().read_bytes(), name="built-in disk")
            files = topics.chosen(files, categories, difficulties)
            apart = categories or others.get("spread") if by_category is None else by_category
            return topics.by_category(files) if apart else files

        command(read=read, **others)

    return with_reader


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    from disk.quest import QuestionError
    from disk.quest.encoding import codec_name

    try:
        return name and codec_name(name)
    except QuestionError as error:
        raise click.BadParameter(str(error)) from None


@click.group("quest", short_help="Show, check and build High Rollers question disks.")
def quest_command() -> None:
    """Show, check, build, export and preview High Rollers questions.

    A SOURCE is a disk image, an archive, a question file, a workbook (.xlsx, .xls, .ods), a CSV
    or TSV table, Moodle's Aiken or GIFT, or JSON.
    """


@quest_command.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_path)
@_file_option
@_lenient_option
@_reading_options
@json_option
def show(
    read: Reader, sources: list[Path], wanted: str | None, lenient: bool, as_json: bool
) -> None:
    """List questions with their answers. No SOURCE: the built-in disk."""
    from disk.quest.sources import require_questions
    from retrodice.quest import reports

    files = _only(read(sources, lenient), wanted)
    if as_json:
        print_json(reports.show_json(files))
    require_questions(files)
    if not as_json:
        for line in reports.show_lines(files):
            say(line)
        _warn_of_skipped(files)


@quest_command.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_path)
@_reading_options
@json_option
def check(read: Reader, sources: list[Path], as_json: bool) -> None:
    """Check that questions fit a C64 disk.

    Exits with 1 on a problem. No SOURCE: the built-in disk.
    """
    from retrodice.quest import reports
    from retrodice.quest.check import check as check_files

    findings = check_files(read(sources, for_disk=True))
    if as_json:
        print_json(reports.check_json(findings))
    else:
        for line in reports.check_lines(findings):
            say(line)
    if any(each.problems for each in findings):
        raise click.exceptions.Exit(1)


@quest_command.command()
@click.argument("out", metavar="OUT.d64", type=_path)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=_path)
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
    from disk.quest.sources import SUFFIXES
    from retrodice.quest import reports
    from retrodice.quest.build import plan, require_storable
    from retrodice.quest.built_in import built_in_sources
    from retrodice.quest.writing import write_disk, write_spread

    ending = out.suffix.lower()
    if ending in SUFFIXES or (ending != ".d64" and not out.exists()):
        raise click.UsageError(f"the disk comes first, and its name ends in .d64, unlike {out}")
    files = read(sources or built_in_sources(), for_disk=True)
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
    type=click.Choice(["text", "csv", "tsv", "json"]),
    help="Default: by OUT's ending, .txt, .csv, .tsv or .json.",
)
@click.option("--replace", is_flag=True, help="Write over OUT if it exists.")
@_file_option
@_lenient_option
@_reading_options
@json_option
def export(
    read: Reader,
    paths: list[str],
    form: str | None,
    replace: bool,
    wanted: str | None,
    lenient: bool,
    as_json: bool,
) -> None:
    """Write questions as text, CSV, TSV or JSON. No SOURCE: the built-in disk.

    OUT is a file, - for standard output, or a folder/ to get a file for each question file.
    """
    from disk.quest.sources import require_questions
    from retrodice.quest.export import FORMATS, destinations
    from retrodice.quest.export import export as export_files

    *sources, out = paths
    is_folder = out.endswith(("/", "\\")) or Path(out).is_dir()
    form = form or FORMATS.get(
        Path(out).suffix.lower(), "text" if is_folder or out == "-" else None
    )
    if form is None:
        raise click.UsageError(
            f"end with a .txt, .csv, .tsv or .json file to write, not with {out}"
        )
    if as_json and out == "-":
        raise click.UsageError("--json reports on files written; for JSON here, say --format json")
    found = _only(read([Path(source) for source in sources], lenient, form == "text"), wanted)
    require_questions(found)
    _warn_of_skipped(found)
    files = [file for file in found if file.questions]
    if out == "-":
        click.echo(export_files(files, form), nl=False)
        return

    targets = destinations(files, Path(out), form) if is_folder else {Path(out): files}
    if is_folder:
        Path(out).mkdir(parents=True, exist_ok=True)
    for path in targets:
        if path.is_file() and any(path.samefile(source) for source in sources):
            raise InputError(f"{path}: this is the source itself; export to another name")
        check_output(path, TEXT, replace)
    if not is_folder and form == "text" and len(files) > 1:
        warn(f"{out}: {len(files)} files are joined; export to a folder/ to keep them apart")
    for path, group in targets.items():
        write_output(path, export_files(group, form), TEXT, replace)
    counts = {str(path): sum(len(f.questions) for f in group) for path, group in targets.items()}
    if as_json:
        print_json({"written": [{"path": path, "questions": n} for path, n in counts.items()]})
    else:
        for name, count in counts.items():
            say(f"{name}: {counted(count, 'question')}")


@quest_command.command()
@click.argument("paths", metavar="[SOURCE]... OUT.png", nargs=-1, required=True, type=_path)
@click.option(
    "--page",
    default=1,
    type=click.IntRange(min=1),
    help=f"Which sheet, where there are more than {_SHEET} questions.",
)
@replace_option
@_file_option
@_lenient_option
@_reading_options
@json_option
def preview(
    read: Reader,
    paths: list[Path],
    page: int,
    replace: bool,
    wanted: str | None,
    lenient: bool,
    as_json: bool,
) -> None:
    """Draw a sheet of questions as the game shows them. No SOURCE: the built-in disk."""
    from disk.quest.sources import require_questions
    from retrodice.quest.preview import captioned, sheet

    *sources, out = paths
    if out.suffix.lower() != ".png":
        raise click.UsageError(f"end with a .png file to write, not with {out}")
    check_output(out, PNG, replace)
    files = _only(read(sources, lenient), wanted)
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
    from disk.quest.manual import PREFIX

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
