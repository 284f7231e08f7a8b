"""What a visitor does on the site."""

import base64
from pathlib import Path

from tests import browser
from tests.browser import wait_for_text
from tests.support import sheets_in

QUIZ = "question,a,b,c,correct\nWhich llama is ours?,Lola,Lulu,Lara,b\n"
UNCLEAR = "Red;Name the colour of grass;Green;Blue\nCat;Name an animal that barks;Dog;Cow\n"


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


def say_columns(page):
    """Those of UNCLEAR."""
    for number, role in enumerate(("Wrong answer", "Question", "Right answer", "Wrong answer"), 1):
        page.get_by_label(f"Column {number}").select_option(label=role)
    browser.assert_accessible(page)
    button(page, "Read it").click()


def tap(page, name):
    browser.tap(button(page, name))


def drop(page, name, content):
    page.evaluate(
        """([name, content]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.fromBase64(content)], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, base64.b64encode(content).decode()],
    )


def drop_folder(page, path):
    """As the desktop does it: a script can make no folder to drop."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 9, "y": 9, "data": data})


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return Path(started.value.path()).read_bytes()


def cells(workbook):
    return next(iter(sheets_in(workbook).values()))


def hurry(page):
    """Make Python's clock run so fast that it is always many frames behind."""
    page.workers[0].evaluate(
        """() => {
            let now = performance.now();
            performance.now = () => (now += 110);
        }"""
    )


def start_handed_over(page):
    """A link's quiz, or a site's own, has no title and no file picker."""
    press(page, ("Two players", "Enter"), ("Type a name", "Enter"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
