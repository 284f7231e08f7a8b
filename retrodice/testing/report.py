"""One HTML page with the expected, actual and difference pictures of each failed screen."""

import base64
import io
import re
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from engine.machine import Pixels
from retrodice.files import Sort, advising, check_folder, check_output, write_output
from retrodice.runtime.comparison import Shot

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>retrodice: screens that differ</title>
<meta name="viewport" content="width=device-width">
<style>
body { background: #16161e; color: #e8e8f0; font: 15px/1.5 system-ui, sans-serif; margin: 2em }
section { border-top: 1px solid #444458; margin-top: 2em }
h2 { margin-bottom: 0 }
.test, figcaption { color: #a8a8c0 }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em; max-width: 2400px }
figure { margin: 0 }
img { width: 100%; image-rendering: pixelated }
pre { white-space: pre-wrap }
</style>
"""
_REPORT = Sort("a screen report", re.escape(_HEAD.encode()) + rb".*</section>\n</html>\n\Z", True)
_MARK = (255, 0, 200)


def entry(name: str, found: list[str], expected: Shot | None, actual: Shot) -> dict[str, Any]:
    """A failure as plain data."""
    before = expected.pixels() if expected else None
    after = actual.pixels()
    pictures = {"Expected": before, "Actual": after, "Difference": _difference(before, after)}
    encoded = {caption: _encoded(pixels) for caption, pixels in pictures.items()}
    return {"name": name, "found": found, "pictures": encoded}


def _difference(before: Pixels | None, after: Pixels | None) -> Pixels | None:
    if before is None or after is None or before.shape != after.shape:
        return None
    picture = np.repeat(after.mean(axis=2, keepdims=True) / 3, 3, axis=2).astype(np.uint8)
    picture[(before != after).any(axis=2)] = _MARK
    return picture


def _encoded(pixels: Pixels | None) -> str | None:
    if pixels is None:
        return None
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def write_report(folder: Path, failures: list[dict[str, Any]]) -> Path:
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    count = "1 screen differs" if len(failures) == 1 else f"{len(failures)} screens differ"
    page = folder / "index.html"
    text = f"{_HEAD}<h1>{count}</h1>\n{''.join(map(_section, failures))}</html>\n"
    with advising("Give --screen-report another folder."):
        write_output(page, text, _REPORT)
    return page


def remove_report(folder: Path) -> None:
    """A page left from an earlier run would show failures that are mended."""
    page = folder / "index.html"
    if page.is_file() and _REPORT.fits(page):
        check_output(page, _REPORT)
        page.unlink()
        if not any(folder.iterdir()):
            folder.rmdir()


def _section(failure: dict[str, Any]) -> str:
    figures = "".join(
        f"<figure><figcaption>{caption}</figcaption>"
        + (
            f'<img alt="{caption}" src="data:image/png;base64,{png}">'
            if png
            else "<p>No picture</p>"
        )
        + "</figure>"
        for caption, png in failure["pictures"].items()
    )
    found = escape("\n".join(failure["found"]))
    return (
        f'<section><h2>{escape(failure["name"])}</h2><p class="test">{escape(failure["test"])}</p>'
        f'<div class="pictures">{figures}</div><pre>{found}</pre></section>\n'
    )
