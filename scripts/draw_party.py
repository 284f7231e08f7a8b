"""Photograph a real party for the README: `python -m scripts.draw_party`. Needs chromium."""

import io
import os
import tempfile

from PIL import Image, ImageDraw

from tests.browser import chromium
from tests.retrodice.hosts.party.test_pages import at_home, button, join
from tests.support import ROOT

PICTURE = ROOT / "docs" / "images" / "party.png"
SCREEN = {"viewport": {"width": 1280, "height": 720}}
GUESTS = ("Ann", "Bob", "Cleo", "Dev", "Eli", "Fay")
BEZEL, GAP = 14, 40


def photograph(page):
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def lobby_and_phone():
    with at_home("highrollers", "--seed", 3) as running, chromium() as browser:

        def visit(url, **device):
            page = browser.new_page(**device)
            page.goto(url)
            return page

        screen = visit(running.screen, **SCREEN)
        phone, *_ = [join(visit, running, name) for name in GUESTS]
        screen.wait_for_timeout(10_000)  # for the phones' measured delays to settle
        lobby = photograph(screen)
        button(screen, "Start").click()
        phone.locator(".buzzer-prompt:not([aria-pressed])").wait_for()
        return lobby, photograph(phone)


def side_by_side(*pictures):
    """Each in a dark frame, standing on one line."""
    width = sum(each.width + 2 * BEZEL + GAP for each in pictures) - GAP
    sheet = Image.new("RGBA", (width, max(each.height for each in pictures) + 2 * BEZEL))
    left = 0
    for each in pictures:
        top, right = sheet.height - each.height - 2 * BEZEL, left + each.width + 2 * BEZEL
        frame = left, top, right - 1, sheet.height - 1
        ImageDraw.Draw(sheet).rounded_rectangle(frame, 2 * BEZEL, "#26262b")
        sheet.paste(each, (left + BEZEL, top + BEZEL))
        left = right + GAP
    return sheet


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["RETRODICE_HOME"]:
        side_by_side(*lobby_and_phone()).save(PICTURE, optimize=True)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size:,} bytes")
