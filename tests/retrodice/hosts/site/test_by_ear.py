"""Each game begun on the site with keys alone, going by the accessibility tree."""

import re

import pytest

from tests.browser import assert_accessible
from tests.retrodice.hosts.site.playing import hurry, loaded
from tests.support import retrodice

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LISTEN = """() => {
    window.heard = [];
    new MutationObserver((changes) => {
        for (const each of changes) each.addedNodes.forEach((node) => heard.push(node.textContent));
    }).observe(document.querySelector("[role=log]"), { childList: true });
}"""


def listener(visit, address, game):
    page = visit(f"{address}?game={game}&seed=3")
    page.evaluate(LISTEN)
    return loaded(page)


def heard(page):
    return page.evaluate("heard")


def choices(page):
    group = page.get_by_role("group", name="Choices")
    group.get_by_role("button", name=re.compile("^(?!Say the)")).first.wait_for()
    return re.findall(r'button "(?!Say the)(.+)"', group.aria_snapshot())


def choose(page, label=None):
    """Tab along the choices to `label`, or else the first, and wait for what follows."""
    label = label or choices(page)[0]
    group, count = page.get_by_role("group", name="Choices"), len(heard(page))
    button = group.get_by_role("button", name=label).first
    button.wait_for()
    while not button.evaluate("button => button === document.activeElement"):
        ahead = button.evaluate("each => document.activeElement.compareDocumentPosition(each) & 4")
        page.keyboard.press("Tab" if ahead else "Shift+Tab")
    page.keyboard.press("Enter")
    page.wait_for_function("count => heard.length > count", arg=count)


def test_dicey_says_what_plain_mode_says(visit, address):
    page = listener(visit, address, "dicey")
    hurry(page)
    typed = []
    while not any("round 3" in each for each in heard(page)):
        offered = choices(page)
        typed.append("Fill a box" if "Fill a box" in offered else offered[0])
        choose(page, typed[-1])
        if len(typed) == 6:
            choose(page, "Say the card")
            assert heard(page)[-3].startswith("Player 1's card: ")
            assert_accessible(page)
    printed = retrodice("dicey", "--plain", "--seed", 3, typed="\n".join(typed)).stdout.splitlines()
    events = re.compile(r"Player 1('s turn|:)|Roll \d")
    said = list(filter(events.match, heard(page)))
    assert said[:7] == list(filter(events.match, printed))[:7]
    assert len(said) >= 7


def test_high_rollers_from_the_menu_to_the_dice(visit, address):
    page = listener(visit, address, "highrollers")
    page.get_by_role("log").get_by_text("High Rollers, after").wait_for()
    hurry(page)
    for label in ("Set-up", "Time to answer: Normal", "Time to answer: Long", "Done"):
        choose(page, label)
    for label in ("New Match", "QUEST.GENERAL", "Two players"):
        choose(page, label)
    for number, name in enumerate(("Ann", "Bob"), 1):
        page.get_by_role("log").get_by_text(f"Player {number}, type your name").wait_for()
        page.get_by_role("textbox", name="Your name").and_(page.locator(":focus")).wait_for()
        page.keyboard.type(f"{name}\n")
    page.get_by_role("log").get_by_text("Game 1.").wait_for()
    for text, key in (("Buzz if you know", "z"), ("ANN, your answer", "b")):
        page.get_by_role("log").get_by_text(text).wait_for()
        page.keyboard.press(key)
    page.get_by_role("log").get_by_text("has control").wait_for()
    lines = heard(page)
    assert {"Z: Buzz for ANN.", "Full stop: Buzz for BOB.", "Done."} <= set(lines)
    assert sum(each.startswith("B: ") for each in lines) == 1
    choose(page, "Roll")
    page.get_by_role("log").get_by_text(re.compile(r"(\d )+Return: Take ")).first.wait_for()
    assert heard(page).count("Tab: Coach.") == 1
