"""The daily game and the record, on the site."""

import datetime
import json

from retrodice.hosts.site.browser import play
from tests.browser import wait_for_text
from tests.retrodice.career.sitting import DAY, Sitting
from tests.retrodice.hosts.site.playing import QUIZ, drop, loaded, notice, press


def test_the_button_plays_the_visitor_s_date_on_everyone_s_questions(visit, address, home):
    """On Kiritimati, that evening in Greenwich is already the next day."""
    lines = Sitting("highrollers", daily=DAY).keys("space return").finish_daily()
    page = visit("about:blank", timezone_id="Pacific/Kiritimati")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address)
    loaded(page).locator("#import").set_input_files(home / "store.sqlite3")
    notice(page, "Imported")
    drop(page, "llamas.csv", QUIZ.encode())
    wait_for_text(page, "RETURN Start")
    page.get_by_role("link", name="Games").click()
    evening = datetime.datetime.fromisoformat(f"{DAY}T12:00Z") - datetime.timedelta(hours=16)
    page.workers[0].evaluate("now => { Date.now = () => now }", 1000 * evening.timestamp())
    page.get_by_role("link", name="Daily game of High Rollers").click()
    press(page, ("RETURN Start", "Enter"), ("choices perfect", "c"))
    notice(page, "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == lines
    press(page, ("choices perfect", "Enter"), ("Records", "r"))
    wait_for_text(page, "Record 1 of 1")


def test_a_link_s_quiz_shows_the_record_too(monkeypatch, home):
    Sitting("highrollers", daily=DAY).keys("space return").answer()
    monkeypatch.setattr(play, "STORE", home / "store.sqlite3")
    page, said = play.Page(), []
    page.open(
        {"game": "highrollers"},
        {"lent": {"match": None}, "disks": [], "reading": {}, "calm": False},
    )
    for key in ("escape", "4", "r", "f", "f"):
        for down in (True, False):
            page.give({"type": "key", "key": key, "place": key, "down": down})
            said += page.advance(3)["messages"]
            page.save()
    assert "Right answers: 100%" in json.dumps([each for each in said if isinstance(each, str)])
