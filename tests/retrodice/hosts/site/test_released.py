"""What release 1.1's site exported, and what it kept in a browser, open whole."""

import base64
import contextlib
import json
import re
import sqlite3

from retrodice.hosts.site.browser.merging import merge_stores
from tests.retrodice.hosts.site.playing import download, loaded, notice, press
from tests.support import ROOT

RELEASED = ROOT / "tests/released/1.1"
KEPT = (RELEASED / "site-kept.json").read_text("utf-8")
RESTORE = """async text => {
    const { version, table, entries } = JSON.parse(text, (_, value) =>
        value?.Uint8Array ? Uint8Array.fromBase64(value.Uint8Array) : value);
    const request = indexedDB.open(`retrodice ${new URL(".", location).pathname}`, version);
    request.onupgradeneeded = () => {
        const kept = request.result.createObjectStore(table);
        for (const [key, value] of Object.entries(entries)) kept.put(value, key);
    };
    await new Promise(resolve => (request.onsuccess = resolve));
    request.result.close();
}"""


def rows(path):
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        tables = ("scores", "saved_games", "seen", "remembered")
        return {table: set(db.execute(f"SELECT * FROM {table}")) for table in tables}


def test_an_export_is_imported_whole(tmp_path):
    exported = tmp_path / "export"
    exported.write_bytes((RELEASED / "site-export.sqlite3").read_bytes())
    merge_stores(exported, tmp_path / "store")
    assert rows(tmp_path / "store") == rows(RELEASED / "site-export.sqlite3")
    assert all(rows(tmp_path / "store").values())


def test_the_browser_s_scores_files_choices_and_question_list_are_all_there(
    visit, address, tmp_path
):
    entries = json.loads(KEPT)["entries"]
    page = visit(f"{address}manifest.json")  # the site's address, with none of its code
    page.evaluate(RESTORE, KEPT)

    page.goto(f"{address}questions.html")
    listed = entries["questions"]["rows"]
    for number, row in enumerate(listed, 1):
        assert page.get_by_label(f"Question {number}", exact=True).input_value() == row["text"]
        for place, answer in enumerate(filter(None, row["answers"])):
            letter = "ABC"[place]
            field = page.get_by_label(f"Answer {letter} of question {number}", exact=True)
            key = page.get_by_label(f"{letter} is right in question {number}", exact=True)
            assert (field.input_value(), key.is_checked()) == (answer, place == row.get("correct"))
    assert page.get_by_label("Name", exact=True).input_value() == "Year 7"
    page.get_by_role("button", name=re.compile("Bring back|Undo")).click()
    brought_back = page.get_by_label("Question 4", exact=True)
    assert brought_back.input_value() == entries["questions"]["removed"]["rows"][0]["text"]

    page.goto(address)
    (tmp_path / "now").write_bytes(download(loaded(page), "Export"))
    (tmp_path / "then").write_bytes(base64.b64decode(entries["store"]["bytes"]["Uint8Array"]))
    assert rows(tmp_path / "now") == rows(tmp_path / "then")
    for switch in ("sound", "buttons"):
        assert page.locator(f"#{switch}").get_attribute("aria-pressed") == json.dumps(
            entries[switch]
        )

    page.goto(f"{address}?game=highrollers")
    press(page, ("RETURN Start", "Enter"), ("Resume", "Enter"))
    page.locator("#screen-text", has_text=re.compile("llama|café")).wait_for(state="attached")
    page.goto(f"{address}?game=dicey")
    assert notice(page, "lacks").startswith("arts.lha lacks")
