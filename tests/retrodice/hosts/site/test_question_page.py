"""A teacher's messy sheet of 200 rows, from the drop to the disk."""

from pathlib import Path

import numpy as np

from c64.highrollers.preview import question_pixels
from disk.quest import Question, load
from tests.browser import PHONE, TABLET, assert_accessible, canvas_pixels, wait_for_text
from tests.retrodice.hosts.site.playing import download, drop, loaded, notice, start_match

MESSY = Path(__file__).with_name("messy.xlsx")


def summary(page, text):
    page.locator("#summary").get_by_text(text, exact=True).wait_for()


def click(page, name):
    page.get_by_text(name, exact=True).click()


def test_a_messy_sheet_is_mended_kept_and_put_on_a_disk(visit, address):
    page = visit(f"{address}questions.html")
    drop(loaded(page), "Year 7.xlsx", MESSY.read_bytes())
    assert 'the wrong answer "Eel" was left out' in notice(page, "Added 200 questions")
    click(page, "Close")
    summary(page, "195 questions ready, 5 to mend")

    click(page, "Only those to mend")
    rows = page.locator("#list li")
    assert rows.count() == 5
    assert "no right answer" in rows.first.text_content()
    for size in (PHONE, TABLET):
        page.set_viewport_size(size["viewport"])
        assert_accessible(page)
    page.get_by_label("A is right in question 4", exact=True).check()
    page.get_by_role("img", name="Capital of France?").wait_for()
    mended = Question("Capital of France?", ("Paris", "Lyon", "Nice"), 0)
    assert np.array_equal(canvas_pixels(page), question_pixels(mended))
    page.get_by_label("Answer A of question 6", exact=True).fill("Food from light")
    summary(page, "197 questions ready, 3 to mend")

    page.reload()
    summary(page, "197 questions ready, 3 to mend")
    (file,) = load(download(page, "Download .d64"))
    assert (file.name, len(file.questions), file.problems) == ("QUEST.YEAR 7", 197, ())
    assert mended in file.questions
    assert "without the 3 questions" in notice(page, "Saved")
    (table,) = load(download(page, "Download CSV"), name="Year 7.csv")
    assert (len(table.questions), len(table.problems)) == (197, 3)

    click(page, "Start empty")
    page.get_by_label("Question 1", exact=True).fill("Is this <i>ours</i>?")
    for letter, answer in ("AY", "BN"):
        page.get_by_label(f"Answer {letter} of question 1").fill(answer)
    click(page, "Play them")
    notice(page, "No question is ready yet")
    page.get_by_label("A is right in question 1").check()
    assert page.get_by_text("Bring back 200 questions").is_visible()
    click(page, "Play them")
    page.wait_for_url("**/?game=highrollers")
    start_match(page)
    wait_for_text(page, "Is this <i>ours</i>?")
