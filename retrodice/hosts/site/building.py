"""Writing the site's folder.

Only the pages, the service worker and the manifest keep their names from build to build. All
else is named by its content, so no cache can mix two builds.
"""

import contextlib
import html
import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from PIL import Image

from disk.limits import MAX_BYTES
from disk.quest import ReadOptions, load_all, problem_lines
from disk.quest.sources import require_questions
from engine.events import Tell
from engine.machine import Pixels
from engine.names import LONGEST_NAME
from retrodice.files import Sort, advising, check_folder, check_output, write_output
from retrodice.games import GameSpec, playable
from retrodice.hosts import web
from retrodice.hosts.site.browser.sharing import handed_out, shortness
from retrodice.hosts.site.packs import Files, fingerprint, pack, python_packs, table_pack
from retrodice.hosts.titles import title_screen
from retrodice.hosts.window.overlay import icon
from retrodice.quest.check import for_play

_HERE = Path(__file__).parent
# Each file that keeps its name has this mark, so that a build knows which it may replace.
_PAGE = Sort("a page of this site", rb".*retrodice site 1", is_text=True)
_NAMED_BY_CONTENT = re.compile(r"(app|packs)/[\w.-]*[0-9a-f]{12}(\.bin$|\.pack$|/)")
"""Release 1.1 named its packs .pack, which IIS and Neocities refuse to serve."""
_ICON_SIZES = (192, 512)


def build_site(folder: Path, disks: Sequence[Path], reading: ReadOptions, tell: Tell) -> int:
    """Files in `folder` that are not the site's are left alone. Gives the site's size in bytes."""
    check_folder(folder)
    built_in = _own_quiz(disks, reading, tell)
    pages = {path.name: path.read_text("utf-8") for path in (_HERE / "pages").iterdir()}
    with advising("Name another folder."):
        for path in filter(Path.exists, map(folder.joinpath, pages)):
            check_output(path, _PAGE)
    folder.mkdir(parents=True, exist_ok=True)

    packs, app = python_packs(tell)
    packs["disks"] = pack({f"disks/{name}": content for name, content in built_in.items()})
    tables = {name: table_pack(name) for spec in playable() for name in spec.tables}
    packs |= {f"table-{name}": content for name, content in tables.items()}
    app |= _static_files() | _pictures()
    app_folder = f"app/{fingerprint(b''.join(app[name] for name in sorted(app)))}"
    places = {name: f"packs/{name}-{fingerprint(each)}.bin" for name, each in packs.items()}
    files = {f"{app_folder}/{name}": content for name, content in app.items()}
    files |= {places[name]: content for name, content in packs.items()}

    build = {
        "packs": {name: {"path": places[name], "size": len(each)} for name, each in packs.items()},
        "disks": list(built_in),
        "quiz": next(spec.name for spec in playable() if spec.asks_questions),
        "quizName": ", ".join(path.resolve().stem for path in disks),
        "largestFile": MAX_BYTES,
    }
    offline = [*pages, *(name for name in files if not name.startswith("packs/table-"))]
    fields = {
        "app": app_folder,
        "build": html.escape(json.dumps(build)),
        "offline": " ".join(sorted(offline)),
        "longest_name": str(LONGEST_NAME),
        "head": _fragment("head", app=app_folder),
        "status": _fragment("status"),
        "games": "".join(_card(spec, app_folder) for spec in playable()),
        "pickers": "".join(map(_picker, playable())),
    }
    fields["version"] = fingerprint(json.dumps([fields, sorted(pages.items())]).encode())
    for name, text in pages.items():
        files[name] = Template(text).safe_substitute(fields).encode(errors="replace")
    _write(folder, files)
    return sum(map(len, files.values()))


def _own_quiz(disks: Sequence[Path], reading: ReadOptions, tell: Tell) -> Files:
    """Not the sources themselves, which may hold marks, hidden sheets and other files."""
    if not disks:
        return {}
    files = [for_play(each) for each in load_all(disks, reading, playable=True)]
    require_questions(files)
    for line in problem_lines(files) + shortness(sum(len(each.questions) for each in files)):
        tell(line)
    return {f"{disks[0].resolve().stem}.json": handed_out(files)}


def _static_files() -> Files:
    paths = [*web.STATIC.iterdir(), *(_HERE / "static").iterdir()]
    return {path.name: path.read_bytes() for path in paths}


def _pictures() -> Files:
    pictures = {f"icon-{size}.png": _png(icon(), (size, size)) for size in _ICON_SIZES}
    for spec in playable():
        pictures[f"{spec.name}.png"] = _png(title_screen(spec).frame().pixels())
    return pictures


def _png(pixels: Pixels, size: tuple[int, int] | None = None) -> bytes:
    image, stream = Image.fromarray(pixels), io.BytesIO()
    image.resize(size or image.size, Image.Resampling.NEAREST).save(stream, "PNG", optimize=True)
    return stream.getvalue()


def _fragment(name: str, /, **fields: str) -> str:
    text = (_HERE / "fragments" / f"{name}.html").read_text("utf-8")
    return Template(text.rstrip()).substitute({key: html.escape(fields[key]) for key in fields})


def _card(spec: GameSpec, app: str) -> str:
    words = {name: getattr(spec, name) for name in ("name", "title", "about", "made_for", "loads")}
    no_daily = "" if "daily" in spec.options.declared() else "hidden"
    return _fragment("game", app=app, no_daily=no_daily, **words)


def _picker(spec: GameSpec) -> str:
    field = f'<input type="file" class="unseen" data-game="{spec.name}">'
    return f'<label class="button">Load {spec.loads}{field}</label>'


def _write(folder: Path, files: Files) -> None:
    """The pages come last, so that a build that is cut short leaves the last one working."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_output(folder / name, content, _PAGE, replace=bool(_NAMED_BY_CONTENT.match(name)))
    for path in [*folder.glob("packs/*"), *folder.glob("app/*/*")]:
        name = path.relative_to(folder).as_posix()
        if name not in files and _NAMED_BY_CONTENT.match(name):
            path.unlink()
            with contextlib.suppress(OSError):
                path.parent.rmdir()
