"""The manual: each page's examples, run in order in one empty folder, and what it must cover."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from PIL import Image

from retrodice.cli import main
from retrodice.runtime.scripts import reader
from tests.support import ROOT, need_program, retrodice

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MAINTAINERS_PAGES = [ROOT / "tests" / "README.md", ROOT / "scripts" / "README.md"]
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
PLAY_COMMANDS = ("highrollers", "dicey", "run")
# Of the pytest plugin and click.
OTHER_FLAGS = {
    "--accept-screens",
    "--accept-screen",
    "--prune-screens",
    "--screen-scripts",
    "--screen-report",
    "--help",
}


def text_of(page):
    return page.read_text(encoding="utf-8")


def has_examples(page):
    return any(language in ("sh", "python") for language, _, _ in BLOCK.findall(text_of(page)))


def run_line(line):
    words = shlex.split(line, comments=True)
    if words in ([], ["retrodice"]):  # the chooser needs a screen; the hosts' tests open it
        return
    if words[0] == "retrodice":
        if words[1] == "party":  # it would wait for guests, so only its flags are checked
            words.append("--help")
        if words[1] in PLAY_COMMANDS and "--headless" not in words:
            words = [word for word in words if word != "--terminal"] + ["--headless"]
            words += [] if {"--frames", "--script"} & set(words) else ["--frames", "5"]
        result = retrodice(*words[1:])
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return
    program = [sys.executable, "-m", "pytest"] if words[0] == "pytest" else [need_program(words[0])]
    result = subprocess.run([*program, *words[1:]], capture_output=True, text=True, check=False)
    assert result.returncode == 0, f"{line}\n{result.stdout}{result.stderr}"


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, file, body in BLOCK.findall(text_of(page)):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(compile(body, page.name, "exec"), namespace)
        elif language == "sh":
            for line in body.replace("\\\n", " ").splitlines():
                run_line(line)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", BLOCK.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", PAGES + MAINTAINERS_PAGES, ids=lambda page: str(page.relative_to(ROOT))
)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", text_of(page))):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), target


def test_the_readme_lists_every_page():
    readme = text_of(ROOT / "README.md")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def flags_of(command):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags_of(command.get_command(context, name))
    yield from (
        {*each.opts, *each.secondary_opts}
        for each in command.params
        if isinstance(each, click.Option)
    )


def test_the_manual_names_every_flag_and_no_other():
    named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", "".join(map(text_of, PAGES))))
    flags = list(flags_of(main))
    assert [spellings for spellings in flags if not spellings & named] == []
    assert named - set().union(*flags) == OTHER_FLAGS


def test_every_step_and_benchmark_has_its_line():
    steps, figures = (text_of(ROOT / "docs" / name) for name in ("scripts.md", "performance.md"))
    assert [verb for verb in reader._STEPS if not re.search(f"`{verb}[ `]", steps)] == []
    scripts = {path.name for path in (ROOT / "benchmarks").glob("*.py")}
    assert {name for name in scripts if f"`{name}`" not in figures} == {"run_all.py", "timing.py"}


def test_the_developers_pages_name_real_paths():
    pages = [ROOT / "docs" / "architecture.md", ROOT / "docs" / "api.md", *MAINTAINERS_PAGES]
    text = "".join(map(text_of, pages))
    tops = "|".join(path.name for path in ROOT.glob("[a-z]*/"))
    paths = re.findall(rf"[` ]((?:{tops})/[\w./]*)", text)
    assert paths
    assert [path for path in paths if "NAME" not in path and not (ROOT / path).exists()] == []


@pytest.mark.parametrize("limit", ["64 MB", "16,000 bytes", "30,000 frames", "8192x8192", "16 MB"])
def test_a_limit_stands_on_one_page(limit):
    assert len([page.name for page in PAGES if limit in text_of(page)]) == 1


@pytest.mark.parametrize(("name", "game"), [("high-rollers", "highrollers"), ("dicey", "dicey")])
def test_the_readme_s_film_ends_where_its_script_does(name, game, tmp_path):
    film = ROOT / "docs" / "images" / f"{name}.gif"
    options = ["--script", film.with_suffix(".script"), "--screenshot", tmp_path / "last.png"]
    assert retrodice(game, "--headless", "--scale", 2, *options).exit_code == 0
    with Image.open(film) as frames, Image.open(tmp_path / "last.png") as last:
        frames.seek(frames.n_frames - 1)
        same = frames.convert("RGB").tobytes() == last.convert("RGB").tobytes()
    assert same, "run scripts/draw_pictures.py"
