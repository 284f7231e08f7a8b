"""What a visitor does on the site."""

import base64
from pathlib import Path

from tests import browser
from tests.browser import wait_for_text

QUIZ = "question,a,b,c,correct\nWhich llama is ours?,Lola,Lulu,Lara,b\n"


def loaded(page):
    page.locator("#loading-what", has_text="Loading").wait_for(state="attached")
    page.locator("#loading").wait_for(state="hidden")
    return page


def notice(page, text):
    return page.locator("#notice-text", has_text=text).text_content()


def press(page, *steps):
    """Wait for each text, and press its key."""
    for text, key in steps:
        wait_for_text(page, text)
        page.keyboard.press(key)


def start_match(page):
    steps = ("RETURN Start", "New Match", "RETURN Load", "Two players", "Type a name")
    press(page, *((text, "Enter") for text in steps))


def tap(page, name):
    browser.tap(page.get_by_role("button", name=name, exact=True))


def drop(page, name, content):
    page.evaluate(
        """([name, content]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.fromBase64(content)], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, base64.b64encode(content).decode()],
    )


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return Path(started.value.path()).read_bytes()


def hurry(page):
    """Make Python's clock run so fast that it is always many frames behind."""
    page.workers[0].evaluate(
        """() => {
            let now = performance.now();
            performance.now = () => (now += 110);
        }"""
    )
