"""A teacher's work, from the drop to the download and to a pupil's phone."""

import base64
import io
import random
from pathlib import Path

import numpy as np
import segno
from PIL import Image

from c64.highrollers.preview import question_pixels
from disk.quest import Question, load
from tests.browser import DESKTOP, PHONE, assert_accessible, canvas_pixels, wait_for_text
from tests.retrodice.hosts.site.playing import (
    QUIZ,
    UNCLEAR,
    button,
    cells,
    download,
    drop,
    drop_folder,
    loaded,
    notice,
    press,
    say_columns,
    start_match,
)

MESSY = Path(__file__).with_name("messy.xlsx")
SHEET = [
    ["Question", "Option A", "Option B", "Option C", "Option D", "Key", "Explanation", "Set by"],
    ["Half of one?", "1/2", "007", "=1+1", "πr²", "a", "Two make a whole.", "Ms Öz"],
    ["日本の首都は?", "東京", "大阪", "", "", "a", "", ""],
    ["Which key is lost?", "This", "That", "", "", "see p. 4", "", "Mr Li"],
    ["Which are even?", "2", "3", "4", "", "a, c", "", ""],
]
PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const given = {clipboardData, bubbles: true, cancelable: true};
    field.dispatchEvent(new ClipboardEvent("paste", given));
}"""
KEPT = """async () => {
    const { src } = document.querySelector("[type=module]");
    const { recall } = await import(new URL("kept.js", src));
    return [await recall("questions"), await recall("file for highrollers")];
}"""


def summary(page, text):
    page.locator("#summary").get_by_text(text, exact=True).wait_for()


def click(page, *names):
    for name in names:
        button(page, name).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def texts(page):
    return page.get_by_placeholder("Question").evaluate_all("all => all.map(each => each.value)")


def as_csv(table):
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in table).encode()


def test_a_sheet_survives_drop_edit_download_and_drop_and_every_step_can_be_undone(
    visit, address, tmp_path
):
    page = visit(f"{address}questions.html")
    drop(loaded(page), "Year 7.csv", as_csv(SHEET))
    assert cells(download(page, "Download .xlsx")) == SHEET  # asked for while it is being read
    summary(page, "3 questions ready, 1 to mend")
    assert page.locator("#list .faulty").count() == 1
    assert "left out" in page.locator("#list .disk").first.text_content()

    click(page, "Remove answer A from question 1", "Undo", "Add an answer to question 2")
    field(page, "Answer C of question 2").press_sequentially("京都")
    field(page, "C is right in question 2").check()
    field(page, "Explanation of question 2").fill("Both have been.")
    click(page, "Remove answer B from question 4")
    field(page, "Answer B of question 4").evaluate(PASTE, "4\t5\r\n")
    edited = [
        *SHEET[:2],
        ["日本の首都は?", "東京", "大阪", "京都", "", "a, c", "Both have been.", ""],
        SHEET[3],
        ["Which are even?", "2", "4", "5", "", "a, b", "", ""],
    ]
    workbook = download(page, "Download .xlsx")
    assert cells(workbook) == edited
    drop(page, "Again.xlsx", workbook)
    click(page, "Replace")
    notice(page, "Added 4 questions")
    assert field(page, "Name").input_value() == "Again"
    assert cells(download(page, "Download .xlsx")) == edited

    whole = texts(page)
    button(page, "Remove question 1").dblclick()
    assert texts(page) == whole[1:]
    field(page, "Question 1").evaluate(PASTE, "Sky?\tBlue\tRed\tA\r\nSnow?\tBlack\tWhite\tB\r\n")
    notice(page, "Added 2 questions")
    drop(page, "odd.csv", UNCLEAR.encode())
    say_columns(page)
    click(page, "Add")
    summary(page, "6 questions ready, 1 to mend")
    assert page.locator(".answer:has(:checked) textarea").last.input_value() == "Dog"
    assert texts(page)[:4] == [whole[1], "Sky?", "Snow?", whole[2]]
    click(page, "Start empty")
    summary(page, "0 questions ready")

    page.reload()
    click(page, *["Undo"] * 10)
    assert field(page, "Name").input_value() == "Year 7"
    click(page, "Undo")
    assert cells(download(page, "Download .xlsx")) == SHEET
    click(page, *["Redo"] * 6)
    assert cells(download(page, "Download .xlsx")) == edited

    (tmp_path / "term" / "week 2").mkdir(parents=True)
    for name in ("Maps.csv", "week 2/Music.csv"):
        (tmp_path / "term" / name).write_text(QUIZ)
    drop_folder(page, tmp_path / "term")
    click(page, "Add")
    page.get_by_text("These rows belong to 3 question files").wait_for()
    assert page.locator("#list h2").all_text_contents() == ["Year 7", "Maps.csv", "Music.csv"]
    click(page, "Make them one")
    assert page.locator("#list h2").count() == 0

    noise = random.Random(1)
    big = [
        [f"Is it {noise.randbytes(90).hex(' ', 3)}?", "Yes", "No", "a", "Secret"]
        for _ in range(300)
    ]
    drop(page, "big.csv", as_csv([["question", "a", "b", "correct", "marks"], *big]))
    click(page, "Replace", "Share")
    page.get_by_text("Send the file instead").wait_for()
    with page.expect_download() as started:
        click(page.get_by_role("dialog"), "Download .xlsx")
    for_pupils = cells(Path(started.value.path()).read_bytes())
    assert for_pupils[1:] == [[text, "Yes", "No", "", "a"] for text, *_ in big]
    click(page, "Play them")
    page.wait_for_url("**#trial=*")
    wait_for_text(page, "Who is playing?")


def test_a_messy_sheet_is_mended_put_on_a_disk_and_shared(visit, address):
    page = visit(f"{address}questions.html")
    drop(loaded(page), "Year 7.xlsx", MESSY.read_bytes())
    summary(page, "197 questions ready, 3 to mend")
    page.get_by_text("Only those to mend").click()
    rows = page.locator("#list li")
    assert rows.count() == 3
    assert "no right answer" in rows.first.text_content()
    page.set_viewport_size(PHONE["viewport"])
    assert_accessible(page)
    page.set_viewport_size(DESKTOP["viewport"])
    field(page, "A is right in question 4").check()
    page.get_by_role("img", name="Capital of France?").wait_for()
    mended = Question("Capital of France?", ("Paris", "Lyon", "Nice"), 0)
    assert np.array_equal(canvas_pixels(page), question_pixels(mended))
    (file,) = load(download(page, "Download .d64"))
    assert (file.name, len(file.questions), file.problems) == ("QUEST.YEAR 7", 197, ())
    assert mended in file.questions
    assert "without the 3 questions" in notice(page, "Saved")

    click(page, "Start empty", "Share")
    notice(page, "No question is ready yet")
    field(page, "Question 1").fill("Is this <i>ours</i>?")
    field(page, "Answer A of question 1").evaluate(PASTE, "Yes\tNo")
    field(page, "A is right in question 1").check()
    click(page, "Share")
    link = field(page, "Link").input_value()
    assert "shorter than a match" in page.get_by_role("dialog").text_content()
    picture = page.get_by_alt_text("QR code").get_attribute("src").partition(",")[2]
    dark = ~np.array(Image.open(io.BytesIO(base64.b64decode(picture))))[16:-16:4, 16:-16:4]
    assert np.array_equal(dark, segno.make_qr(link, error="l", mask=0).matrix)
    assert_accessible(page)
    click(page.get_by_role("dialog"), "Close")

    # The same browser is now a pupil's, with a list, a disk and a match of its own.
    page.get_by_role("link", name="Games").click()
    drop(loaded(page), "mine.csv", QUIZ.encode())
    start_match(page)
    wait_for_text(page, "Which llama is ours?")
    kept = page.evaluate(KEPT)
    page.evaluate("link => location.assign(link)", link)
    wait_for_text(page, "Who is playing?")
    assert not page.get_by_text("Load questions").is_visible()
    press(page, ("Two players", "Enter"))
    field(page, "Name").fill("Zoë")  # as an input method does, with no keys
    press(page, ("Zoë", "Enter"))
    wait_for_text(page, "Is this <i>ours</i>?")
    page.go_back()
    press(page, ("RETURN Start", "Enter"))
    wait_for_text(page, "PLAYER 1 against")
    assert page.evaluate(KEPT) == kept
    page.go_forward()
    wait_for_text(page, "Zoë against")

    for fragment, said in (
        (link[:-12], "cut short"),
        (f"{address}?game=highrollers#trial=x", "does not hold"),
        (link.partition("#")[0], "lost its quiz"),
    ):
        page.evaluate("link => location.assign(link)", fragment)
        notice(page, said)
