"""A party that release 1.1 left in mid-question goes on."""

import asyncio
import json
import shutil

import pytest

from tests.retrodice.hosts.party.running import HASTE, party, room
from tests.support import ROOT

RELEASED = ROOT / "tests/released/1.1"
HOME_THEN = "/tmp/retrodice-home"


@pytest.mark.slow
def test_guests_seats_questions_and_the_match_come_back(home):
    shutil.copytree(RELEASED / "party", home / "party")
    shutil.copy(RELEASED / "party-store.sqlite3", home / "store.sqlite3")
    text = (RELEASED / "party/party.json").read_text("utf-8")
    (home / "party/party.json").write_text(text.replace(HOME_THEN, home.as_posix()), "utf-8")
    saved, shown = json.loads(text), json.loads((RELEASED / "party-shown.json").read_bytes())

    async def scene(running):
        async with room(running) as here:
            screen = await here.screen()
            phones = [await here.page(each["token"]) for each in saved["members"] if each["token"]]
            assert [each.state["name"] for each in phones] == ["Ann", "Zoë", "Олена"]
            guests = [(each["name"], each["face"], each["team"]) for each in screen.state["guests"]]
            assert guests == [(m["name"], m["face"], m["team"]) for m in saved["members"]]
            await screen.send("resume")
            answers = await (ann := phones[0]).until(lambda: ann.prompts("answer"))
            assert ann.panel["question"] == shown["question"]
            assert [each["label"] for each in answers] == shown["answers"]
            await screen.until(lambda: shown["question"] in screen.text)
            assert screen.text.split("\n")[1:9] == shown["screen"][1:9]  # the board and the teams
            for phone in phones:
                playing.append(asyncio.create_task(phone.play_on()))
            await ann.until(lambda: ann.panel["racing"])
            assert " plus " in ann.panel["question"]  # still from the file that was dropped
            assert ann.panel["question"] != shown["question"]
            for each in playing:
                each.cancel()

    playing = []
    with party(speed=HASTE) as running:
        assert (running.secret, running.invitation) == (saved["secret"], saved["invitation"])
        asyncio.run(scene(running))
