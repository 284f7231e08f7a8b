"""A page with each failed screen, and beside it the dumps and pictures that the tests met."""

import base64
import contextlib
import hashlib
import io
import re
from html import escape
from pathlib import Path
from typing import Any

from PIL import Image

from engine.machine import Pixels
from retrodice.files import (
    DATA,
    Sort,
    advising,
    check_folder,
    check_output,
    read_text,
    write_output,
)
from retrodice.runtime.comparison import Comparison
from retrodice.runtime.shot import Shot
from retrodice.testing.naming import stem_for_name

_START = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>retrodice: screens that differ</title>
"""
_HEAD = """<meta name="viewport" content="width=device-width">
<style>
body { background: #16161e; color: #e8e8f0; font: 15px/1.5 system-ui, sans-serif; margin: 2em }
section { border-top: 1px solid #444458; margin-top: 2em }
h2 { margin-bottom: 0 }
a { color: #9cc4ff }
.test, figcaption { color: #a8a8c0 }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: 1em }
figure { margin: 0 }
img { display: block; width: 100%; image-rendering: pixelated }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
code { background: #2a2a3a; padding: .3em .5em; user-select: all; overflow-wrap: anywhere }
.slider { --at: 50%; max-width: 768px; margin-top: 1em }
.slider input[type=range] { width: 100%; margin: .5em 0 }
.both { display: grid }
.both div { grid-area: 1 / 1; background-size: 100% 100%; image-rendering: pixelated }
.both div + div { clip-path: inset(0 0 0 var(--at)) }
.slider:has(:checked) .both div + div { clip-path: none; animation: blink 1s step-end infinite }
@keyframes blink { 50% { opacity: 0 } }
</style>
"""
_REPORT = Sort("a screen report", re.escape(_START.encode()) + rb".*</section>\n</html>\n\Z", True)
_FILES = "actual"
_LINK = re.compile(rf'<a href="({_FILES}/\w[^"/\\]*)" data-sha256="(\w+)"')
_CAPTIONS = "Expected", "Actual", "Difference"


def entry(name: str, found: Comparison, actual: Shot, can_accept: bool = True) -> dict[str, Any]:
    """A failure as plain data."""
    pixels = actual.pixels()
    assert pixels is not None
    picture = _encoded(pixels)
    pictures = dict(zip(_CAPTIONS, map(_encoded, found.pictures()), strict=False))
    return {
        "name": name,
        "can_accept": can_accept,
        "found": found.lines,
        "dump": actual.dump,
        "picture": picture,
        "shape": f"{pixels.shape[1]} / {pixels.shape[0]}",
        "pictures": pictures or {"Actual": picture},
    }


def _encoded(pixels: Pixels) -> str:
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def write_report(folder: Path, failures: list[dict[str, Any]]) -> Path:
    page = folder / "index.html"
    check_folder(folder / _FILES)
    folder.mkdir(parents=True, exist_ok=True)
    with advising("Give --screen-report another folder."):
        check_output(page, _REPORT)
    _remove_files_of(page)
    (folder / _FILES).mkdir(exist_ok=True)
    count = "1 screen differs" if len(failures) == 1 else f"{len(failures)} screens differ"
    sections = "".join(_section(each, _write_files(folder, each)) for each in failures)
    write_output(page, f"{_START}{_HEAD}<h1>{count}</h1>\n{sections}</html>\n", _REPORT)
    return page


def remove_report(folder: Path) -> None:
    """A page left from an earlier run would show failures that are mended."""
    page = folder / "index.html"
    if page.is_file() and _REPORT.fits(page):
        check_output(page, _REPORT)
        _remove_files_of(page)
        page.unlink()
        for each in (folder / _FILES, folder):
            with contextlib.suppress(OSError):  # it holds something else
                each.rmdir()


def _remove_files_of(page: Path) -> None:
    """Only those that it lists, and that are still as they were written."""
    for name, digest in _LINK.findall(read_text(page) if page.is_file() else ""):
        file = page.parent / name
        if file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == digest:
            file.unlink()


def _write_files(folder: Path, failure: dict[str, Any]) -> list[str]:
    """Under a name that is free. Gives a link to each."""
    contents = {"txt": failure["dump"].encode(), "png": base64.b64decode(failure["picture"])}
    stem = first = f"{_FILES}/{stem_for_name(failure['name'])}"
    number, links = 1, []
    while any((folder / f"{stem}.{suffix}").exists() for suffix in contents):
        number += 1
        stem = f"{first}-{number}"
    for suffix, content in contents.items():
        name, digest = f"{stem}.{suffix}", hashlib.sha256(content).hexdigest()
        write_output(folder / name, content, DATA)
        links.append(f'<a href="{name}" data-sha256="{digest}">{name}</a>')
    return links


def _section(failure: dict[str, Any], links: list[str]) -> str:
    sources = {name: f"data:image/png;base64,{png}" for name, png in failure["pictures"].items()}
    figures = "".join(
        f'<figure><figcaption>{caption}</figcaption><img alt="{caption}" src="{source}"></figure>'
        for caption, source in sources.items()
    )
    found, command = escape("\n".join(failure["found"])), escape(failure["command"])
    return (
        f'<section><h2>{escape(failure["name"])}</h2><p class="test">{escape(failure["test"])}</p>'
        f'<div class="pictures">{figures}</div>{_slider(sources, failure["shape"])}'
        f"<pre>{found}</pre><p>As the test met it: {' and '.join(links)}</p>"
        + (f"<p>To accept it: <code>{command}</code></p>" if failure["can_accept"] else "")
        + "</section>\n"
    )


def _slider(sources: dict[str, str], shape: str) -> str:
    if "Expected" not in sources:
        return ""
    layers = "".join(
        f'<div style="background-image: url({sources[caption]})"></div>'
        for caption in _CAPTIONS[:2]
    )
    return (
        '<figure class="slider"><figcaption>Expected on the left, actual on the right '
        '<label><input type="checkbox"> Blink</label></figcaption>'
        f'<div class="both" style="aspect-ratio: {shape}">{layers}</div>'
        '<input type="range" aria-label="Where the pictures meet" '
        """oninput="this.parentNode.style.setProperty('--at', this.value + '%')"></figure>"""
    )
