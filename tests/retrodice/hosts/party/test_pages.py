"""The party's pages in chromium, under a name that is no secure context."""

import asyncio
import contextlib
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from retrodice import launch
from tests.browser import (
    MADE_UP_HOST,
    PHONE,
    TELEVISION,
    assert_accessible,
    canvas_pixels,
    in_sight,
    tap,
    wait_for_text,
)
from tests.retrodice.hosts.party.running import HASTE, party, room, sheets_of
from tests.retrodice.hosts.party.stepping import quiz
from tests.retrodice.hosts.waiting import eventually
from tests.support import ROOT, need_program, retrodice

PLAYER = Path(__file__).with_name("simple_player.js").read_text()
SMALL_SCREEN = {"viewport": {"width": 720, "height": 400}}  # a television is slow to paint here
WATCHED = """{ const send = WebSocket.prototype.send;
    window.pongs = 0;
    WebSocket.prototype.send = function (text) {
        pongs += text.includes("pong"); send.call(this, text); };
    if (window.WakeLock) WakeLock.prototype.request = async (kind) => (window.awake = kind); }"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def at_home(*arguments, speed=1):
    port = free_port()
    url = f"http://{MADE_UP_HOST}:{port}"
    return party(*arguments, "--public-url", url, port=port, speed=speed)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(visit, running, name, **device):
    phone = visit(running.join, **PHONE | device)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").tap()
    phone.get_by_role("heading", name=name).wait_for()
    return phone


@pytest.mark.parametrize(
    ("game", "last_button"), [("highrollers", "Next match"), ("dicey", "Rematch")]
)
def test_phones_alone_play_a_whole_game_and_its_score_is_kept(visit, game, last_button):
    with at_home(game, "--seed", 4, speed=HASTE) as running:
        screen = visit(running.screen, **SMALL_SCREEN)
        phones = [join(visit, running, name) for name in ("Ann", "Bob")]
        assert not phones[0].evaluate("isSecureContext")
        button(screen, "Start").click()
        for phone in phones:
            phone.evaluate(PLAYER)
        button(phones[0], last_button).wait_for(timeout=400_000)
        assert running.end() == ""
        phones[0].locator("#message", has_text="The party is over").wait_for()
    scores = json.loads(retrodice("scores", "--json").stdout)[game]
    assert {"Ann", "Bob"} & {score["name"] for score in scores}


def test_the_canvas_holds_the_machine_s_own_pixels_and_takes_keys(visit, tmp_path):
    with at_home("dicey", "--seed", 7, "--record", tmp_path / "play.txt") as running:
        screen, phone = visit(running.screen), join(visit, running, "Ann")
        button(screen, "Start").click()
        button(phone, "Picture").tap()
        wait_for_text(screen, "Ann")
        screen.keyboard.press("r")
        phone.locator(".die-prompt").first.wait_for()
        screen.keyboard.press("Pause")
        screen.get_by_text("Paused by the host").wait_for()
        running.end()
        replay = launch("dicey", seed=7)
        replay.run_script(tmp_path / "play.txt")
        for page in (screen, phone):
            eventually(lambda page=page: np.array_equal(canvas_pixels(page), replay.pixels()))


def test_every_page_passes_axe_and_names_stay_text(visit):
    name = "<img src=x>&amp;"
    with at_home("highrollers", speed=HASTE) as running:
        screen = visit(running.screen, WATCHED, **TELEVISION)
        screen.get_by_text("Built-in questions").wait_for(state="attached")
        assert "#" not in screen.url
        stranger = visit(running.join.partition("#")[0], **PHONE)
        stranger.get_by_label("Code on the screen").fill("AAAAAA")
        stranger.get_by_label("Your name").fill("Eve")
        button(stranger, "Join").tap()
        stranger.get_by_text("That code is wrong").wait_for()
        assert_accessible(stranger)
        assert in_sight(button(stranger, "Join"))
        stranger.goto(f"{running.join.partition('#')[0]}screen")
        stranger.get_by_text("This page is the host's").wait_for()
        phones = [join(visit, running, each) for each in (name, "Bob")]
        screen.get_by_text(name, exact=True).wait_for()
        assert screen.get_by_role("listitem").count() == 2
        for page in (screen, phones[0]):
            assert_accessible(page)
        screen.set_viewport_size(SMALL_SCREEN["viewport"])
        button(screen, "Start").click()
        phones[0].locator(".buzzer-prompt:not([aria-pressed])").tap()
        phones[0].locator(".answer-prompt").first.wait_for()
        for page in (phones[0], screen):
            assert_accessible(page)
        button(screen, "Change game").click()
        button(screen, "Dicey!").click()
        screen.locator("canvas").press("Enter")  # which must not resume the other game
        button(screen, "Cancel").click()
        assert button(screen, "Resume High Rollers").is_visible()
        button(screen, "Start").click()
        button(screen, "Start anew").click()
        phones[0].locator(".box-prompt").first.wait_for()
        assert_accessible(phones[0])
        assert screen.evaluate("window.awake") == "screen"
        button(screen, "Change game").click()
        button(screen, "End party").click()
        pongs = screen.evaluate("window.pongs")
        screen.wait_for_function(f"() => window.pongs > {pongs + 2}")  # it lives while it asks
        screen.get_by_role("dialog").get_by_role("button", name="End party").click()
        phones[0].locator("#message", has_text="The party is over").wait_for()


def test_a_phone_that_drops_or_reloads_keeps_its_seat(visit):
    with at_home("dicey") as running:
        screen, ann = visit(running.screen, **SMALL_SCREEN), join(visit, running, "Ann")
        button(screen, "Start").click()
        button(ann, "Roll").wait_for()
        ann.reload()
        button(ann, "Roll").wait_for()
        address = ann.url
        ann.goto("about:blank")
        button(screen, "Let the computer play for Ann").wait_for()
        ann.goto(address)
        tap(button(ann, "Roll"))
        ann.locator(".die-prompt").first.wait_for()
        screen.reload()
        wait_for_text(screen, "roll 1 of 3")


def test_a_small_phone_shows_the_whole_card(visit):
    with at_home("dicey") as running:
        screen = visit(running.screen, **SMALL_SCREEN)
        ann = join(visit, running, "Ann", viewport={"width": 320, "height": 500})
        button(screen, "Start").click()
        tap(button(ann, "Roll"))
        ann.locator(".box-prompt:not([aria-disabled])").first.wait_for()
        assert [in_sight(each) for each in ann.locator(".box-prompt").all()] == [True] * 13


def test_the_host_sees_sixteen_and_the_keys_stay_with_the_game(visit):
    with at_home("dicey") as running:
        screen = visit(running.screen, viewport={"width": 1280, "height": 720})
        rows, field = screen.get_by_role("listitem"), screen.get_by_label("A player with no phone")
        field.fill("Kay")
        field.press("Enter")
        button(screen, "Add a novice computer").click(click_count=15)
        assert in_sight(rows.nth(15))
        button(screen, "Remove: Novice").dblclick()
        screen.locator("canvas").press("Enter")
        button(screen, "Manage").click()
        assert rows.count() == 15
        screen.keyboard.press("r")
        wait_for_text(screen, "roll 1 of 3")


def test_a_teacher_loads_a_table_everyone_answers_and_she_takes_the_results(visit, tmp_path):
    words = ["一月", "二月", "三月", "四月", "五月"]
    rows = [f"zz;{';'.join(words)};何月{n};{words[n]}" for n in range(5)]
    (path := tmp_path / "months.csv").write_text("\n".join(rows), "utf-8")
    with at_home("highrollers", speed=HASTE) as running:
        screen = visit(running.screen, viewport={"width": 1280, "height": 720})
        phones = [join(visit, running, name) for name in ("Ann", "Bob", "Rude")]
        screen.get_by_label("Load questions").set_input_files(path)
        for place, role in enumerate(["skip", *["answer"] * 5, "question", "correct"], 1):
            screen.get_by_label(f"Column {place}").select_option(role)
        assert "--" not in screen.get_by_role("dialog").inner_text()
        button(screen, "Read it").click()
        screen.get_by_role("checkbox", name="months.csv").wait_for()
        button(screen, "Rude").click()
        screen.get_by_label("New name").fill("Cy")
        button(screen, "Rename").click()
        button(screen, "Everyone answers").click()
        screen.get_by_label("Order").select_option("file")
        screen.get_by_label("Time to answer").select_option("120")
        assert not button(screen, "Results").is_visible()
        button(screen, "Start").click()
        for phone, word in zip(phones[1:], words, strict=False):
            tap(button(phone, word))
            phone.locator(".answer-prompt[aria-pressed=true]").wait_for()
        assert all(in_sight(button(phones[0], word)) for word in words)
        assert "何月0" in screen.get_by_role("group", name="The question").inner_text()
        button(screen, "End the question").click()
        with screen.expect_download() as download:
            button(screen, "Results").click()
        assert download.value.suggested_filename.endswith(".xlsx")
        answers = sheets_of(download.value.path().read_bytes())["Answers"]
        said = [(row["Name"], row["Answer"]) for row in answers]
        assert said == [("Ann", ""), ("Bob", "一月"), ("Cy", "二月")]
        button(screen, "Change game").click()
        button(screen, "Delete the answers").click()
        button(screen, "Delete").click()
        button(screen, "Results").wait_for(state="hidden")


def test_a_dropped_folder_is_searched_and_no_refusal_names_a_flag(visit, tmp_path):
    def drop(*paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 9, "y": 9, "data": data})

    (term := tmp_path / "Año 5" / 'term "2"').mkdir(parents=True)
    (term.parent / "sums.csv").write_text(quiz(3) + "No answers,,,\n")
    (term / "more.csv").write_text(quiz(5))
    (film := term / "trip.mp4").write_bytes(bytes(17 << 20))
    (photo := tmp_path / "photo.png").write_bytes((ROOT / "docs/images/party.png").read_bytes())
    with at_home("highrollers") as running:
        screen = visit(running.screen, viewport={"width": 1280, "height": 720})
        devtools, ticks = screen.context.new_cdp_session(screen), screen.locator("#topics label")
        ticks.first.wait_for()
        for path, said in ((film, "past the limit of 16 MB"), (photo, "photo.png: holds no")):
            drop(path)
            assert "--" not in screen.locator("#notice", has_text=said).inner_text()
        drop(term.parent)
        screen.get_by_text("Loaded Año 5").wait_for()
        screen.get_by_role("checkbox", name="more.csv").wait_for()
        assert ticks.all_text_contents() == ["sums.csv3", "more.csv5"]
        assert in_sight(remark := screen.get_by_text("row 5 is skipped"))
        assert "questions/" not in remark.inner_text()
        screen.get_by_label("Load questions").set_input_files([term / "more.csv", photo])
        screen.get_by_role("checkbox", name="sums.csv").wait_for(state="detached")
        assert ticks.all_text_contents() == ["more.csv5"]


def test_the_lobby_and_manage_show_a_hundred_at_once_on_a_projector(visit):
    async def fill(running, numbers):
        async with room(running) as here:
            for number in numbers:
                await here.ask_to_join(f"Christopher {number}")

    with at_home("highrollers") as running, ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, fill(running, range(16))).result()
        screen = visit(running.screen, viewport={"width": 1280, "height": 720})
        button(screen, "Everyone answers").click()
        screen.get_by_label("Who answers").wait_for(state="detached")
        assert all(map(in_sight, [screen.locator(".name").nth(15), screen.locator("#code")]))
        thread.submit(asyncio.run, fill(running, range(16, 100))).result()
        screen.get_by_text("100 away").wait_for()
        ends = [screen.locator(".name b:last-child").nth(place) for place in (0, 99)]
        assert all(
            map(in_sight, [*ends, button(screen, "Start"), button(screen, "Close the door")])
        )
        button(screen, "Start").click()
        button(screen, "Manage").click()
        assert all(map(in_sight, ends))


@contextlib.contextmanager
def nginx(folder, port, party_port):
    """The manual's own configuration, with a certificate that is made on the spot."""
    manual = (ROOT / "docs" / "party.md").read_text("utf-8")
    location = manual.partition("```nginx\n")[2].partition("```")[0]
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=party -keyout key.pem -out cert.pem"
    subprocess.run(
        [need_program("openssl"), *certificate.split()], cwd=folder, check=True, capture_output=True
    )
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
        + "".join(f"{each}_temp_path {each}; " for each in temporary)
        + f"server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; "
        + f"ssl_certificate_key key.pem; {location.replace('6464', str(party_port))} }} }}"
    )
    command = [need_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            yield
        finally:
            process.terminate()


def test_a_far_friend_plays_and_watches_through_an_https_proxy(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/sbin", prepend=":")
    port, party_port = free_port(), free_port()
    url = f"https://{MADE_UP_HOST}:{port}/party/"
    with (
        nginx(tmp_path, port, party_port),
        party("dicey", "--public-url", url, port=party_port) as running,
    ):
        screen = visit(running.screen, **SMALL_SCREEN)
        friend = join(visit, running, "Far", ignore_https_errors=True)
        button(screen, "Start").click()
        button(friend, "Picture").tap()
        tap(button(friend, "Roll"))
        wait_for_text(friend, "roll 1 of 3")
