"""Pages in the chromium on the PATH. Every test can ask for the fixture `visit`."""

import base64
import contextlib
import functools
import http.server
import threading

import numpy as np
import pytest

from tests.support import ROOT, need_module, need_path, need_program

MADE_UP_HOST = "retrodice.test"
"""Leads to loopback, but is no secure context, like an address on a home network."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

HELD_MOMENT = """{ const [set, clear, held] = [setTimeout, clearTimeout, new Set()];
    setTimeout = (job, time) => time === 500 ? (held.add(job), job) : set(job, time);
    clearTimeout = (timer) => held.delete(timer) || clear(timer);
    window.passMoment = () => held.forEach((job) => { held.delete(job); job(); }); }"""
"""A script for `before`: new buttons stay new until `passMoment()`, however slow the machine."""


@contextlib.contextmanager
def chromium():
    program = need_program("chromium")
    with need_module("playwright.sync_api").sync_playwright() as playwright:
        rules = f"MAP {MADE_UP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [f"--host-resolver-rules={rules}, EXCLUDE localhost", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop while it runs
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """`visit(url, **PHONE)` is a page on a device of its own. An error in it fails the test."""
    contexts, errors = [], []

    def note_refusal(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(url, before="", **device):
        contexts.append(context := browser.new_context(**device or DESKTOP))
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_refusal)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def assert_accessible(page):
    """axe finds nothing, and nothing is wider than the device."""
    page.evaluate(need_path(ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    assert not [(each["help"], [node["html"] for node in each["nodes"]]) for each in found]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def canvas_pixels(page):
    """As `game.pixels()` gives them."""
    width, data = page.locator("canvas").evaluate(
        """canvas => [canvas.width, new Uint8Array(canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height).data).toBase64()]"""
    )
    return np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, width, 4)[..., :3]


def tap(button):
    """As someone who has seen it: a button takes no touch in its first moment."""
    button.and_(button.page.locator(":not([data-fresh])")).tap()


def in_sight(element):
    return element.evaluate(
        """each => { const { x, top, bottom } = each.getBoundingClientRect();
            return [top + 2, bottom - 2].every(
                (y) => each.contains(document.elementFromPoint(x + 9, y))); }"""
    )


def wait_for_text(page, text):
    page.locator("#screen-text", has_text=text).wait_for(state="attached")


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """The address of a plain static server on loopback."""
    handler = functools.partial(_QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
