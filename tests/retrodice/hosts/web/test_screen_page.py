"""The shared modules in chromium, on a bare page that is no secure context."""

import base64
import shutil

import numpy as np
import pytest

from amiga.dicey import Dicey
from c64.highrollers import HighRollers
from engine.input import Key, Move, Unplugged
from engine.machine import Indexed
from engine.prompts import Action, Kind, Panel, Prompt
from retrodice.hosts.web import STATIC
from retrodice.hosts.web.feed import Feed, panel_json
from retrodice.hosts.web.inputs import read_input
from retrodice.hosts.web.picture import PictureEncoder
from tests.browser import (
    HELD_MOMENT,
    MADE_UP_HOST,
    PHONE,
    assert_accessible,
    canvas_pixels,
    in_sight,
    serving,
)

PAGE = """<!doctype html><html lang="en"><title>Bare</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="games.css">
<main><h1>Bare</h1><div id="screen"></div><div id="prompts"></div></main>
<script type="module" src="bare.js"></script>"""
SCRIPT = """import { Screen } from "./screen.js"; import { Prompts } from "./prompts.js";
const [holder, below] = document.querySelectorAll("div");
holder.style.height = "270px"; below.style.height = "280px";
window.sent = [];
window.view = new Screen(holder, (message) => sent.push(message));
window.prompts = new Prompts(below, ({ label }) => { sent.push(label); window.then?.(); });"""
PAD = """window.pad = {index: 1, mapping: "standard", axes: [0, 0], buttons: [{pressed: false}]};
navigator.getGamepads = () => [null, pad];"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = shutil.copytree(STATIC, tmp_path_factory.mktemp("bare") / "page")
    (folder / "index.html").write_text(PAGE)
    (folder / "bare.js").write_text(SCRIPT)
    with serving(folder) as url:
        yield url.replace("127.0.0.1", MADE_UP_HOST)


def deliver(page, messages):
    page.evaluate(
        """messages => { for (const each of messages) view.receive(
            each[0] === "{" ? JSON.parse(each) : Uint8Array.fromBase64(each).buffer);
            return view.drawn() }""",
        [each if isinstance(each, str) else base64.b64encode(each).decode() for each in messages],
    )


def sent(page):
    return page.evaluate("sent.splice(0)")


def test_the_canvas_has_the_games_pixels_for_early_and_late_viewers(visit, address):
    early, late, feed = visit(address), visit(address), Feed()
    assert not early.evaluate("isSecureContext")
    for machine in (HighRollers(seed=1), Dicey(seed=1)):
        messages = []
        for _ in range(40):
            machine.tick()
            messages += feed.changes(machine, Panel(), ["Ann's turn"])
        deliver(early, messages)
        deliver(late, feed.whole())
        for page in (early, late):
            assert np.array_equal(canvas_pixels(page), machine.frame().pixels())
            assert page.locator("#screen-text").text_content() == machine.frame().text()
            assert page.locator("[aria-live]").all_text_contents() == ["Ann's turn"]
        box, (height, width, _) = early.locator("canvas").bounding_box(), canvas_pixels(early).shape
        shape = width * machine.pixel_aspect / height
        assert box["width"] / box["height"] == pytest.approx(shape, 0.01)


@pytest.mark.parametrize("compress", [True, False])
def test_pictures_of_any_size_and_any_number_of_colours(visit, address, compress):
    page, encoder, random = visit(address), PictureEncoder(compress), np.random.default_rng(1)
    for shape, colours in [((7, 9), 4096), ((7, 9), 300), ((7, 9), 5), ((9, 7), 5)]:
        indices = random.integers(colours, size=shape, dtype=np.min_scalar_type(colours))
        for _ in range(2):
            palette = random.integers(256, size=(colours, 3), dtype=np.uint8)
            deliver(page, [encoder.change(Indexed(indices, palette))])
            assert np.array_equal(canvas_pixels(page), palette[indices])


def test_keys_go_by_position_and_are_let_go_with_the_focus(visit, address):
    page = visit(address)
    page.locator("canvas").focus()
    for key in ("Space", "ArrowLeft", "NumpadEnter", "Slash", "F1", "Digit7", "Escape"):
        page.keyboard.press(key)
    page.locator("canvas").dispatch_event("keydown", {"key": "я", "code": "KeyZ"})
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Tab")
    keys = [read_input(each) for each in sent(page)]
    assert [each[:2] for each in keys if each.down] == [
        *[("space", "space"), ("left", "left"), ("return", "kpenter"), ("/", "/")],
        *[("f1", "f1"), ("7", "7"), ("escape", "escape"), ("я", "z")],
        *[("tab", "tab"), ("shift", "lshift")],
    ]
    assert Key("я", "z", down=False) in keys


def test_the_mouse_and_a_gamepad(visit, address):
    page = visit(address, before=PAD)
    page.locator("canvas").click(position={"x": 0.2, "y": 100})
    assert [read_input(each) for each in sent(page)][-2:] == [Move(0, 100), (False,)]
    page.evaluate("pad.buttons[0].pressed = true; pad.axes[1] = -1; view.drawn()")
    assert [read_input(each) for each in sent(page)][:2] == [
        Key("return", "fire", True, "pad2"),
        Key("up", "up", True, "pad2"),
    ]
    page.evaluate("pad = null; view.drawn()")
    assert [read_input(each) for each in sent(page)][-3:] == [
        Key("return", "fire", False, "pad2"),
        Key("up", "up", False, "pad2"),
        Unplugged("pad2"),
    ]


def show(page, *prompts):
    page.evaluate("all => prompts.show(all)", panel_json(Panel(prompts=prompts))["prompts"])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answers(*texts):
    return [
        Prompt(Action("answer", n), text, 0, Kind.ANSWER, "ABCDEF"[n])
        for n, text in enumerate(texts)
    ]


ROLL = Prompt(Action("roll"), "Roll", 0)
GO_ON = Prompt(Action("go"), "Go on", 0)


@pytest.mark.parametrize(
    ("first", "following"),
    [
        (Prompt(Action("buzz"), "Buzz", 0, Kind.BUZZER), answers("<b>0", "<b>1", "<b>2")),
        (GO_ON, [ROLL]),
        (GO_ON, [GO_ON]),
        (GO_ON, [GO_ON._replace(label="Quit")]),
    ],
    ids=["buzz", "new button", "next screen", "new label"],
)
def test_a_double_tap_works_only_what_was_there_at_first(visit, address, first, following):
    page = visit(address, before=HELD_MOMENT, **PHONE)
    show(page, first)
    page.evaluate("passMoment()")
    screen = "next" if following == [first] else ""
    shown = panel_json(Panel(prompts=tuple(following)))["prompts"]
    page.evaluate("given => { window.then = () => prompts.show(...given) }", [shown, screen])
    box = button(page, first.label).bounding_box()
    spot = box["x"] + 100, box["y"] + 30
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(*spot)
    assert sent(page) == [first.label]

    page.mouse.click(*spot)
    page.keyboard.press("Enter")
    page.evaluate("passMoment()")
    page.touchscreen.tap(*spot)
    assert sent(page) == [following[0].label] * 3
    assert_accessible(page)


def test_a_button_that_moves_under_a_finger_or_comes_while_it_rests_is_not_worked(visit, address):
    page = visit(address, before=HELD_MOMENT, **PHONE)
    show(page, *answers("A bird"), ROLL)
    page.evaluate("passMoment()")
    box = button(page, "A bird").bounding_box()
    show(page, ROLL)
    page.touchscreen.tap(box["x"] + 100, box["y"] + 30)
    page.evaluate("passMoment()")

    page.locator("h1").dispatch_event("pointerdown", {"pointerType": "touch"})
    show(page, GO_ON)
    page.evaluate("passMoment()")
    button(page, "Go on").dispatch_event("click", {"detail": 1})
    assert sent(page) == []


def test_a_double_tap_does_not_work_an_old_button_that_the_first_tap_uncovers(visit, address):
    page = visit(address, before=HELD_MOMENT, **PHONE)
    show(page, ROLL)
    page.evaluate(
        """() => { const close = document.createElement("button");
            close.style.cssText = "position: fixed; inset: 0; width: 100%";
            close.onclick = () => close.remove();
            document.body.append(close);
            passMoment(); }"""
    )
    box = button(page, "Roll").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 100, box["y"] + 30)
    assert sent(page) == []
    page.evaluate("passMoment()")
    for _ in range(2):
        button(page, "Roll").tap()
    assert sent(page) == ["Roll"] * 2


def test_six_long_answers_are_whole_and_run_in_their_own_direction(visit, address):
    page = visit(address, **PHONE)
    texts = ["שלום עולם, " * 9 + "!", "日本の首都" * 16, "W" * 70, "Žluťoučký kůň " * 6, "1", "πr²"]
    show(page, *answers(*texts))
    labels = page.locator(".answer-prompt .label")
    assert labels.evaluate_all("all => all.map(each => getComputedStyle(each).direction)") == [
        "rtl",
        *["ltr"] * 5,
    ]
    assert page.locator(".answer-prompt").evaluate_all(
        "all => all.every(each => each.scrollHeight <= each.clientHeight)"
    )
    assert_accessible(page)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (360, 420)])
def test_a_question_that_the_machine_cannot_draw_is_beside_the_picture(
    visit, address, width, height
):
    page = visit(address, viewport={"width": width, "height": height + 400})
    page.locator("#screen").evaluate("(each, height) => each.style.height = `${height}px`", height)
    machine, feed = HighRollers(seed=1), Feed()
    machine.tick()
    panel = Panel(question="ما هي عاصمة مصر؟", answers=("القاهرة", "<b>1", "أسوان", "الأقصر"))
    words = page.get_by_role("group", name="The question")
    deliver(page, feed.changes(machine, panel))
    assert not words.is_visible()
    deliver(page, feed.changes(machine, panel._replace(undrawn=True, explanation="على النيل.")))
    assert words.locator("p, li").all_inner_texts() == [
        panel.question,
        *panel.answers,
        "على النيل.",
    ]
    assert words.locator("ol").get_attribute("dir") == "rtl"
    assert all(map(in_sight, [page.locator("canvas"), *words.locator("p, li").all()]))
    verdict = panel._replace(question="مصر؟ " * 150, right=(2,), explanation="نعم.", undrawn=True)
    deliver(page, feed.changes(machine, verdict))
    assert words.locator(".right").all_inner_texts() == ["أسوان"]
    assert in_sight(words.locator(".explanation"))
    assert_accessible(page)


@pytest.mark.parametrize("just_now", [False, True])
def test_a_filled_box_of_the_card_can_be_read(visit, address, just_now):
    page = visit(address, **PHONE)
    show(page, Prompt(Action("box", 1), "Aces", 0, Kind.BOX, "30", chosen=just_now, enabled=False))
    # axe passes over the contrast of what is disabled, so it is shown the same look on a button.
    page.locator(".box-prompt").evaluate(
        """each => { const { backgroundColor, color, opacity } = getComputedStyle(each);
            const points = each.lastChild;
            points.style.color = getComputedStyle(points).color;
            Object.assign(each.style, { backgroundColor, color, opacity });
            each.ariaDisabled = null; }"""
    )
    assert_accessible(page)


def test_sound_is_of_the_kind_that_an_iphone_on_silent_plays(visit, address):
    page = visit(address, before="navigator.audioSession = {type: 'auto'}", **PHONE)
    for muted, kind in ((False, "playback"), (True, "auto")):
        page.evaluate("muted => view.speaker.muted = muted", muted)
        page.locator("h1").tap()
        assert page.evaluate("navigator.audioSession.type") == kind


def test_a_button_keeps_the_focus_and_does_nothing_while_disabled(visit, address):
    page = visit(address, **PHONE)
    die = Prompt(Action("die", 1), "Die 1", 0, Kind.DIE, "6")
    show(page, die)
    page.get_by_role("button", name="Die 1 6").focus()
    for prompt in (die._replace(enabled=False), die._replace(chosen=True)):
        show(page, Prompt(Action("roll"), "Roll", 0), prompt)
        page.keyboard.press("Space")
    assert sent(page) == ["Die 1"]
    assert page.get_by_role("button", pressed=True).count() == 1
    assert_accessible(page)
