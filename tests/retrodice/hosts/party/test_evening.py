"""An evening through the party's sockets: buzzing, dropping out, restarting and recording."""

import asyncio
import json

import pytest

from tests.retrodice.hosts.party.running import HASTE, party, room
from tests.retrodice.hosts.party.stepping import quiz
from tests.support import retrodice

pytestmark = pytest.mark.slow

QUIZ = quiz(39)


def evening(running, scene, names=("Ann", "Bob")):
    async def play():
        async with room(running) as here:
            screen, phones = await here.screen(), [await here.phone(name) for name in names]
            return await scene(here, screen, *phones)

    return asyncio.run(play())


async def race(screen, *phones):
    await screen.send("start", anew=True)
    for phone in phones:
        await phone.until(lambda phone=phone: phone.panel["racing"] and phone.pings >= 3)


async def winner(*phones):
    await phones[0].until(lambda: not phones[0].panel["racing"])
    return next(each for each in phones if each.state["seat"] in phones[0].panel["waitingFor"])


def test_a_phone_that_stalls_its_pings_and_lies_gains_no_more_than_200_ms():
    async def scene(here, screen, ann, bob):
        bob.stall = 2.0
        await screen.until(lambda: ((screen.guest("Bob") or {}).get("delay") or 0) > 900)
        await race(screen, ann, bob)
        await asyncio.sleep(1)
        (buzz,) = bob.prompts("buzzer")
        await ann.act(ann.prompts("buzzer")[0])
        await asyncio.sleep(0.25)
        await bob.act(buzz, at=1)
        assert await winner(ann, bob) is ann

    with party("highrollers", speed=HASTE) as running:
        evening(running, scene)


def test_the_right_answer_is_sent_to_nobody_before_it_is_shown(tmp_path):
    """Two disks that differ only in their keys give every page the same messages."""

    async def scene(here, screen, ann, bob, cy):
        await race(screen, ann, bob, cy)
        await ann.act(ann.prompts("buzzer")[0])
        await ann.until(lambda: ann.prompts("answer"))
        await cy.until(lambda: not cy.panel["racing"])
        await screen.until(lambda: "your answer" in screen.text)
        kinds = {each["type"] for page in (ann, cy) for each in page.received}
        return ann.panel, cy.panel, kinds, screen.text.split("\n")[12:]

    seen = []
    for key in "ac":
        (path := tmp_path / key / "quiz.txt").parent.mkdir()
        path.write_text(f"{key}Which is it?:This:That:The other\n")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("RETRODICE_HOME", str(path.parent))
            with party("highrollers", path, "--seed", 1, speed=HASTE) as running:
                seen.append(evening(running, scene, ["Ann", "Bob", "Cy"]))
    assert seen[0] == seen[1]
    assert seen[0][2] == {"party", "ping"}


def test_the_game_waits_for_a_dropped_phone_or_lets_the_computer_play():
    async def scene(here, screen, ann, bob):
        await screen.send("start")
        await ann.until(lambda: ann.prompts(label="Roll"))
        await ann.socket.close()
        await bob.until(lambda: bob.state["heldUp"] == "Waiting for Ann to come back.")
        await screen.until(lambda: screen.state["awaited"])
        ann = await here.page(ann.token)
        await ann.until(lambda: ann.prompts(label="Roll") and not ann.state["heldUp"])
        await screen.until(lambda: not screen.state["awaited"])
        await ann.socket.close()
        (number,) = await screen.until(lambda: screen.state["awaited"])
        await screen.send("stand-in", guest=number)
        await bob.until(lambda: bob.prompts(label="Roll"))
        ann = await here.page(ann.token)
        playing = asyncio.create_task(bob.play_on())
        await ann.until(lambda: ann.prompts(label="Roll"))
        playing.cancel()
        await screen.socket.close()
        await ann.until(lambda: "page is closed" in ann.state["heldUp"])

    with party("dicey", speed=HASTE) as running:
        evening(running, scene)


def test_a_phone_that_falls_silent_is_waited_for_long_before_it_is_cut_off():
    async def scene(here, screen, ann, bob):
        await screen.send("start")
        (roll,) = await ann.until(lambda: ann.prompts(label="Roll"))
        ann.stall = 600
        await bob.until(lambda: bob.state["heldUp"] == "Waiting for Ann to come back.")
        ann.stall = 0
        await bob.until(lambda: not bob.state["heldUp"])
        await ann.act(roll)
        await ann.until(lambda: ann.prompts("die"))

    with party("dicey", speed=HASTE) as running:
        evening(running, scene)


def test_a_guest_with_a_new_phone_gets_their_seat_only_by_the_host_s_leave():
    async def scene(here, screen, ann, bob):
        await screen.send("start")
        await ann.until(lambda: ann.prompts(label="Roll"))
        await ann.socket.close()
        assert (await here.ask_to_join("Ann"))[0] == 409
        await screen.send("new-phone", guest=screen.guest("Ann")["number"])
        await screen.until(lambda: screen.guest("Ann")["free"])
        again = await here.phone("ann")
        await again.until(lambda: again.prompts(label="Roll"))
        assert await (await here.page(ann.token)).closed() == 4001

    with party("dicey") as running:
        evening(running, scene)


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_after_a_kill_the_evening_is_offered_again_and_guests_get_their_seats(game):
    def turn(phone):
        return phone.panel["question"], phone.prompts("answer") + phone.prompts("die")

    async def before(here, screen, ann, bob):
        await screen.send("start")
        await ann.act((await ann.until(ann.simple_moves))[0])
        await ann.until(lambda: turn(ann)[1])
        return ann.token, bob.token, turn(ann)

    async def after(here, screen):
        bob, ann = await here.page(bob_token), await here.page(ann_token)
        assert screen.state["unfinished"]
        await screen.send("resume")
        await ann.until(lambda: turn(ann) == ann_had)
        assert (bob.state["name"], bob.state["seat"]) == ("Bob", 1)

    with party(game, speed=HASTE) as first:
        ann_token, bob_token, ann_had = evening(first, before)
    with party(speed=HASTE) as second:
        assert (second.screen, second.join) == (first.screen, first.join)
        evening(second, after, names=())


def test_the_host_loads_questions_and_changes_game_without_anyone_joining_again():
    async def scene(here, screen, ann, bob):
        async def upload(name, content):
            host = {"Authorization": f"Bearer {here.running.secret}"}
            return await here.post("/questions", headers=host, params={"name": name}, data=content)

        await screen.send("start")
        await ann.until(lambda: ann.prompts(label="Roll"))
        status, answer = await upload("../holiday.d64", b"\0\1\2" * 99)
        assert status == 422
        assert answer["problem"].startswith("../holiday.d64")
        assert not screen.state["inLobby"]
        status, answer = await upload("sums.csv", QUIZ + "No answers,,,\n")
        assert status == 200
        await screen.until(lambda: screen.state["topics"])
        assert "sums.csv, row 41 is skipped" in screen.state["remarks"][0]
        assert screen.state["topics"] == [{"name": "sums.csv", "count": 39, "on": True}]
        await screen.send("mode", name="teams")
        await race(screen, ann, bob)
        assert "plus" in bob.panel["question"]
        late = await here.phone("Cy")
        await late.until(lambda: late.prompts("buzzer"))

    with party("dicey", speed=HASTE) as running:
        evening(running, scene)


def test_only_the_ticked_files_are_asked_from(tmp_path):
    (tmp_path / "sums.csv").write_text(QUIZ)
    (tmp_path / "one.txt").write_text("aWhich is it?:This:That\n")

    async def scene(here, screen, ann, bob):
        for index in (0, 1):
            await screen.send("topic", index=index, on=False)
        await screen.until(lambda: "Tick at least one" in screen.state["obstacle"])
        await screen.send("topic", index=1, on=True)
        await race(screen, ann)
        assert ann.panel["question"] == "Which is it?"

    with party(tmp_path / "sums.csv", tmp_path / "one.txt", speed=HASTE) as running:
        evening(running, scene)


def test_a_recording_names_each_device_and_replays_headless(tmp_path):
    async def scene(here, screen, ann, bob, cy):
        await screen.send("start")
        playing = [asyncio.create_task(each.play_on()) for each in (ann, bob, cy)]
        await cy.until(lambda: any(each["chosen"] for each in cy.panel["prompts"]))
        await screen.until(lambda: "Sum so far" in json.dumps([ann.panel, bob.panel]))
        await screen.send("pause", on=True)
        await screen.until(lambda: screen.state["paused"])
        for each in playing:
            each.cancel()
        return screen.text

    script, dump = tmp_path / "evening.txt", tmp_path / "last.txt"
    with party("highrollers", "--record", script, speed=HASTE) as running:
        shown = evening(running, scene, ["Ann", "Bob", "Cy"])
        assert running.end() == ""
    assert "\nact phone3 2 " in script.read_text()
    assert retrodice("highrollers", "--headless", "--script", script, "--dump", dump).exit_code == 0
    assert dump.read_text("utf-8").split()[: len(shown.split())] == shown.split()


def test_thirty_guests_play_a_quiz_once_through_and_only_the_host_gets_the_results(tmp_path):
    async def pupil(phone, number):
        """Knows the sums up to their own number."""

        async def tap(prompt):
            if prompt["kind"] == "answer":
                n = int(phone.panel["question"].split()[2])
                (prompt,) = phone.prompts(label=str(2 * n + (n > number))) or [prompt]
            await phone.act(prompt)

        phone.tap = tap
        await phone.play_on()

    async def scene(here, screen, *phones):
        await screen.send("mode", name="everyone")
        await screen.send("choice", option="length", value="quiz")
        await screen.send("start")
        playing = [asyncio.create_task(pupil(each, n % 10)) for n, each in enumerate(phones)]
        await screen.until(lambda: "New evening" in json.dumps(screen.state["prompts"]), 300)
        for each in playing:
            assert each.cancel()
        for token in ("", phones[0].token, here.running.invitation):
            assert (await here.get_results(token))[0] == 403
        return await here.results(), phones[0].panel["notes"]

    (path := tmp_path / "sums.csv").write_text(quiz(8))
    with party(path, "--seed", 1, speed=HASTE) as running:
        sheets, notes = evening(running, scene, [f"Pupil {n}" for n in range(30)])
    right = {row["Name"]: (row["Right"], row["Answered"]) for row in sheets["Guests"]}
    assert right == {f"Pupil {n}": (min(n % 10, 8), 8) for n in range(30)}
    hardest_first = [row["Question"] for row in sheets["Questions"]]
    assert hardest_first == [f"What is {n} plus {n}?" for n in range(8, 0, -1)]
    assert "28th of 30" in " ".join(notes)
