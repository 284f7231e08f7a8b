"""The built site in chromium, served from a subfolder. Each start of Python takes seconds."""

import gzip
import io
import re
import shutil

import numpy as np
import pytest
from PIL import Image

import retrodice as api
from engine.events import Score
from retrodice.hosts.site.browser.play import Page
from retrodice.hosts.site.browser.start import answer
from retrodice.storage.store import Store
from tests.browser import (
    PHONE,
    TABLET,
    assert_accessible,
    canvas_pixels,
    in_sight,
    serving,
    wait_for_text,
)
from tests.retrodice.hosts.site.playing import (
    QUIZ,
    UNCLEAR,
    button,
    download,
    drop,
    hurry,
    loaded,
    notice,
    press,
    say_columns,
    start_handed_over,
    start_match,
    tap,
)
from tests.support import ROOT, retrodice

TO_FIRST_ROLL = (("Play", "Space"), ("WHO PLAYS", "Space"), ("round 1", "r"))
NO_STORAGE = "indexedDB.open = () => { throw new DOMException('Refused', 'SecurityError') }"
NO_POPOVER = """delete HTMLElement.prototype.hidePopover;
    const { matches } = Element.prototype;
    Element.prototype.matches = function (wanted) {
        return matches.call(this, wanted.replace("popover-open", "unknown")); };"""


@pytest.mark.parametrize("name", ["highrollers", "dicey"])
def test_a_demo_ends_on_the_desktops_pixels(visit, address, name):
    page = visit("about:blank")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}?game={name}&seed=6&demo=1")
    hurry(loaded(page))
    game = api.launch(name, seed=6, demo=True)
    while not game.finished:
        game.tick()
    page.get_by_text("The demo is over").wait_for(timeout=400_000)
    page.wait_for_function(
        "text => document.querySelector('#screen-text').textContent === text", arg=game.text()
    )
    assert np.array_equal(canvas_pixels(page), game.pixels())
    saved = Image.open(io.BytesIO(download(page, "Screenshot")))
    assert np.array_equal(saved.convert("RGB"), game.pixels())
    assert download(page, "Screen dump").decode() == game.machine.frame().dump()
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []
    assert any("/table-" in url for url in asked)
    assert_accessible(page)


def test_dropped_files_play_and_a_bad_one_gets_its_message(visit, address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text(QUIZ)
    retrodice("quest", "build", "pets.d64", "pets.csv")
    disk = (tmp_path / "pets.d64").read_bytes()
    page = loaded(visit(address))
    assert_accessible(page)

    for name, content in [("cut.d64", disk[:5000]), ("<b>.csv", b"\0\1\2"), ("none.zip", b"")]:
        (tmp_path / name).write_bytes(content)
        page.get_by_label("Load questions").set_input_files(name)
        assert (
            notice(page, f"{name}:")
            == answer(Page(), "game_for", [name, {}, "highrollers"])["error"]
        )

    drop(page, "pets.d64", disk)
    start_match(page)
    wait_for_text(page, "Which llama is ours?")
    page.keyboard.press("F1")
    assert "Player 1 buzzes" in page.get_by_role("dialog").text_content()
    assert_accessible(page)
    page.keyboard.press("F1")

    page.evaluate("""history.pushState(null, "", "?game=highrollers&seed=x");
        dispatchEvent(new Event("popstate"))""")
    assert notice(page, "seed").startswith("seed must be a whole number")
    page.get_by_text("Questions: pets.d64").wait_for()

    drop(page, "arts.lha", (ROOT / "tests/disk/arts.lha").read_bytes())
    assert notice(page, "lacks").startswith("arts.lha lacks MTITLE")
    assert page.title() == "Dicey!"
    shutil.make_archive("zipped", "zip", base_dir="pets.csv")
    drop(page, "zipped.zip", (tmp_path / "zipped.zip").read_bytes())
    page.wait_for_url("**/?game=highrollers")

    drop(page, "odd.csv", UNCLEAR.encode())
    say_columns(page)
    notice(page, "Loaded odd.csv")
    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Play High Rollers").click()
    wait_for_text(page, "RETURN Start")  # the answer is kept with the file


def test_a_reload_resumes_offline_and_a_newer_build_takes_over(visit, own_site, tmp_path):
    with serving(own_site) as url:
        page = loaded(visit(f"{url}?game=dicey&seed=1"))
        press(page, *TO_FIRST_ROLL)
        wait_for_text(page, "roll 1 of 3")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        first_cache = page.evaluate("caches.keys()")

        marked = QUIZ.replace("correct", "correct,marks").replace("Lara,b", "Lara,b,Ann failed")
        (tmp_path / "pets.csv").write_text(marked)
        built = retrodice("site", own_site, tmp_path / "pets.csv")
        assert "shorter than a match" in built.stderr
        (published,) = own_site.glob("packs/disks-*")
        assert b"Lulu" in (content := gzip.decompress(published.read_bytes()))
        assert b"Ann failed" not in content
        page.goto(url)
        page.get_by_text("Questions: pets").wait_for()
        loaded(page)
        while first_cache[0] in page.evaluate("caches.keys()"):
            page.wait_for_timeout(100)

    page.goto(f"{url}?game=dicey&coach=1")  # the coach's table is worked out in the browser
    press(page, ("Resume", "Enter"))
    wait_for_text(page, "roll 1 of 3")
    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Play High Rollers").click()
    start_handed_over(page)
    wait_for_text(page, "Which llama is ours?")
    drop(page, "mine.csv", QUIZ.replace("llama", "alpaca").encode())
    notice(page, "Loaded")
    page.get_by_role("link", name="Games").click()
    page.get_by_text("Questions: mine.csv, in place of pets").wait_for()
    page.get_by_role("button", name="Eject").click()
    page.get_by_text("Questions: pets", exact=True).wait_for()


def test_storage_that_fails_or_is_cut_off_is_tried_again(visit, address, site):
    (module,) = (path.relative_to(site).as_posix() for path in site.glob("app/*/kept.js"))
    page = visit(f"{address}manifest.json")
    assert page.evaluate(
        """async (module) => {
            const { keep, recall } = await import(`./${module}`);
            const [open, said] = [indexedDB.open.bind(indexedDB), []];
            navigator.storage.persist = async () => said.push("asked to last");
            indexedDB.open = () => { throw new DOMException("Lost", "UnknownError"); };
            said.push(await keep("x", 1));
            let request;
            indexedDB.open = (...given) => (request = open(...given));
            said.push(await keep("x", 2));
            request.result.close();
            return [...said, await recall("x")];
        }""",
        module,
    ) == ["asked to last", False, True, 2]


def test_a_browser_that_lacks_something_says_so(browser, address):
    with browser.new_context() as context:
        context.add_init_script("delete window.Worker")
        page = context.new_page()
        page.goto(f"{address}?game=dicey")
        page.get_by_text("It needs a browser from 2025 or later").wait_for()


def test_two_tabs_lose_nothing_and_scores_travel_in_a_file(visit, address, tmp_path):
    first = visit(address)
    second = first.context.new_page()
    second.goto(address)
    for page, name in ((loaded(first), "Ann"), (loaded(second), "Bo")):
        Store(tmp_path / name, print).keep("dicey", [Score(name, name, 200, False)])
        page.get_by_label("Import").set_input_files(tmp_path / name)
        assert "Scores: 1." in notice(page, "Imported")
    for page in (first, second):
        page.get_by_role("link", name="Play Dicey!").click()
    for page in (first, second):
        press(page, *TO_FIRST_ROLL)
        wait_for_text(page, "roll 1 of 3")
    first.get_by_role("link", name="Games").click()
    first.get_by_label("Import").set_input_files(__file__)
    assert "holds no scores" in notice(first, "test_play.py")

    (tmp_path / "both").write_bytes(download(first, "Export"))
    store = Store(tmp_path / "both", print)
    assert {each["name"] for each in store.scores("dicey")} == {"Ann", "Bo"}
    assert len(store.saved_ids()) == 2


def test_two_people_play_by_touch_in_a_browser_that_stores_nothing(visit, address):
    page = visit("about:blank", before=f"{NO_STORAGE};{NO_POPOVER}", **PHONE)
    page.context.route(
        "**/kept.js",
        lambda route: route.fulfill(
            response=(real := route.fetch()), body=f"{NO_STORAGE};{real.text()}"
        ),
    )
    page.goto(address)
    assert_accessible(loaded(page))
    drop(page, "pets.csv", QUIZ.encode())
    assert "last only until" in notice(page, "not letting")
    for name in ("Close", "Start", "New Match", "pets.csv", "Two players"):
        tap(page, name)
    for seat, name in enumerate(("Олена Петрівна Коваль", "Bo"), 1):
        wait_for_text(page, f"PLAYER {seat}")
        page.get_by_label("Name", exact=True).fill("Oops")
        page.get_by_label("Name", exact=True).fill(name)
        tap(page, "OK")
        if seat == 1:  # a double tap does not also name the second
            button(page, "OK").dispatch_event("click", {"detail": 2})
    wait_for_text(page, "Which llama is ours?")
    assert page.locator(".buzzer-prompt", has_text="Олена Петрівна Коваль").count() == 1
    far, near = page.get_by_role("button", name="Buzz", exact=True).all()
    assert far.bounding_box()["y"] < 100 < 400 < near.bounding_box()["y"]
    slower = near.bounding_box()
    far.tap()
    page.locator("#far").get_by_role("button", name="Lulu").wait_for()
    page.touchscreen.tap(slower["x"] + 100, slower["y"] + slower["height"] / 2)
    tap(page, "Lulu")
    page.locator("#screen-text", has_text=re.compile("Bo, roll or pass", re.I)).wait_for(
        state="attached"
    )
    assert_accessible(page)
    page.set_viewport_size({"width": 320, "height": 500})
    tap(page, "Roll")
    page.locator(".number-prompt").first.wait_for()
    assert all(map(in_sight, page.locator("#controls button:visible").all()))
    page.get_by_role("link", name="Games").click()
    assert page.locator("#bar h1").bounding_box()["width"] < 320

    page.set_viewport_size({"width": 375, "height": 553})
    page.get_by_role("link", name="Play Dicey!").click()
    press(page, *TO_FIRST_ROLL)
    page.locator(".box-prompt:not([aria-disabled])").first.wait_for()
    assert [in_sight(each) for each in page.locator(".box-prompt").all()] == [True] * 13
    page.set_viewport_size(TABLET["viewport"])
    assert_accessible(page)


def test_opened_from_a_folder_it_says_how_to_serve_it(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    assert page.get_by_text("retrodice site FOLDER --serve").is_visible()
    page.close()
