"""A full room: its teams, its door, the timing of its answers, and the host's results."""

import errno
import json
import os
import zipfile
from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest

from engine.errors import InputError
from retrodice.hosts.party import states
from retrodice.hosts.party.results import workbook
from retrodice.storage.store import Store
from tests.retrodice.hosts.party.running import sheets_of

LESSON = "question,right answer,wrong 1,wrong 2\n=1+1 gives?,002,1/2,=3\nIs it hard?,Yes,No,Never\n"


@pytest.fixture
def lesson(begin, tmp_path):
    def at_the_first_question(*names, mode="everyone", content=LESSON, delay=0.0):
        (path := tmp_path / "lesson.csv").write_text(content)
        here = begin("highrollers", mode, disks=[path])
        guests = [here.join(name, delay) for name in names]
        here.order("choice", option="order", value="file")
        here.order("start")
        here.until(lambda: here.panel.asking)
        return here, *guests

    return at_the_first_question


def answer(here, member, text):
    here.tap(member, next(each for each in here.prompts(member, "answer") if each["label"] == text))
    here.wait()


def results(here):
    return sheets_of(workbook(here.party.answers.read()))


def columns(rows, *headings):
    return [tuple(row[heading] for heading in headings) for row in rows]


def press(here, label):
    def offered():
        return [each for each in here.lobby["prompts"] if each["label"] == label]

    here.order("act", **here.until(offered)[0])


def sizes(here):
    teams = Counter(each.team for each in here.party.roster if each.plays)
    return teams[0], teams[1]


def test_teams_stay_even_until_the_host_makes_them_by_hand(begin):
    here = begin("highrollers", "everyone")
    guests = [here.join(f"Guest {number}") for number in range(30)]
    assert sizes(here) == (15, 15)
    for each in guests[:8:2]:
        here.order("remove", guest=each.number)
    assert sizes(here) == (13, 13)
    dealt = [each.team for each in guests]
    here.order("shuffle"), here.order("shuffle")
    assert sizes(here) == (13, 13)
    assert [each.team for each in guests] != dealt
    for each in [each for each in here.party.roster if each.team][:3]:
        here.order("team", guest=each.number, team=0)
    here.order("playing", guest=next(each for each in guests[8:] if each.team).number, on=False)
    assert sizes(here) == (16, 9)
    here.order("start")
    assert {here.join(f"Late {number}").team for number in range(7)} == {1}


def test_the_last_class_is_removed_at_one_go_and_the_next_is_dealt_evenly(begin):
    here = begin("highrollers", "everyone")
    guests, code = [here.join(f"Guest {number}") for number in range(10)], here.party.door.code
    here.order("add-player", name="Kay")
    for each in guests[:5] + guests[6::2]:
        del here.party.phones[each]
    here.wait()
    here.order("remove-away")
    assert [each.name for each in here.party.roster] == ["Guest 5", "Guest 7", "Guest 9", "Kay"]
    assert (sizes(here), here.party.door.code) == ((2, 2), code)


def test_a_closed_door_keeps_out_newcomers_but_not_a_guest_s_new_phone(begin):
    ann = (here := begin("dicey")).join("Ann")
    here.order("door", closed=True)
    with pytest.raises(InputError, match="door is closed"):
        here.join("Bob")
    here.order("new-phone", guest=ann.number)
    assert here.join("Ann") is ann
    here.order("door", closed=False)
    here.join("Bob")
    here.order("rename", guest=ann.number, name="BOB")
    assert (ann.name, here.screen.notices) == ("Ann", ["BOB is here already. Pick another name."])


@pytest.mark.slow
def test_results_hold_each_answer_as_text_and_the_hardest_question_first(lesson, begin):
    here, ann, rude, cy = lesson("=Ann()", "Rude", "007")
    here.wait(2)
    answer(here, ann, "002"), answer(here, rude, "=3"), answer(here, cy, "002")
    here.until(lambda: not here.panel.asking)
    here.order("rename", guest=rude.number, name="Bob")
    here.until(lambda: here.panel.asking or here.play_on(ann, rude, cy))
    answer(here, ann, "Yes"), answer(here, rude, "No")
    press(here, "End the question")
    here.until(lambda: not here.panel.asking)
    here.order("rename", guest=ann.number, name="=A1")

    sheets = results(here := begin(None))
    assert columns(sheets["Answers"], "Question", "Name", "Answer", "Right") == [
        ("=1+1 gives?", "007", "002", "yes"),
        ("=1+1 gives?", "=A1", "002", "yes"),
        ("=1+1 gives?", "Bob", "=3", "no"),
        ("Is it hard?", "007", "", "no"),
        ("Is it hard?", "=A1", "Yes", "yes"),
        ("Is it hard?", "Bob", "No", "no"),
    ]
    assert sheets["Answers"][1]["Seconds"] == pytest.approx(2, abs=0.05)
    totals = columns(sheets["Guests"], "Name", "Right", "Answered", "Asked")
    assert totals == [("=A1", 2, 2, 2), ("007", 1, 1, 2), ("Bob", 0, 2, 2)]
    assert columns(sheets["Questions"], "Question", "Right answer", "Share right") == [
        ("Is it hard?", "Yes", pytest.approx(1 / 3)),
        ("=1+1 gives?", "002", pytest.approx(2 / 3)),
    ]
    with zipfile.ZipFile(BytesIO(workbook(here.party.answers.read()))) as parts:
        assert not any(b"<f>" in parts.read(name) for name in parts.namelist())


@pytest.mark.slow
def test_results_cover_those_who_answer_along_and_can_be_deleted(lesson, begin, home):
    here, ann, _, cy, _ = lesson("Ann", "Bob", "Cy", "Di", mode="winner-stays-on")
    assert here.lobby["hasAnswers"]
    answer(here, cy, "1/2")
    here.tap(ann, *here.prompts(ann, "buzzer"))
    here.until(lambda: here.prompts(ann, "answer"))
    answer(here, ann, "002")
    said = columns(results(here)["Answers"], "Name", "Answer")
    assert said == [("Ann", "002"), ("Cy", "1/2"), ("Di", "")]
    here.order("delete-answers")
    assert not begin(None).lobby["hasAnswers"]
    assert not (home / "party" / "answers.jsonl").exists()


@pytest.mark.slow
def test_answers_outlast_a_full_disk_and_a_line_cut_short_and_games_stay_apart(
    lesson, monkeypatch, home
):
    def full(path, mode="r", *arguments, real=Path.open, **options):
        if mode == "a":
            with real(path, mode) as file:
                file.write('\n{"version": 1, "beg')
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *arguments, **options)

    here, ann, bob = lesson("Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        answer(here, ann, "002"), answer(here, bob, "=3")
        here.until(lambda: not here.panel.asking)
        assert len(results(here)["Answers"]) == 2
    assert sum("Answers are not being saved" in line for line in here.told) == 1
    here.order("lobby"), here.order("start", anew=True)
    here.until(lambda: here.panel.asking)
    answer(here, ann, "=3"), answer(here, bob, "002")
    here.until(lambda: not here.panel.asking)
    totals = [(row["Game"][0], row["Name"], row["Right"]) for row in results(here)["Guests"]]
    assert totals == [("2", "Bob", 1), ("2", "Ann", 0), ("1", "Ann", 1), ("1", "Bob", 0)]


@pytest.mark.slow
def test_a_tie_goes_to_the_quicker_press_whatever_the_link_and_a_pause_is_not_counted(lesson):
    here, ann, bob = lesson("Ann", "Bob")
    slow = here.party.phones[bob] = type(here.screen)(0.16)
    here.party.changed()
    here.wait(1)
    here.order("pause", on=True)
    here.wait(30)
    here.order("pause", on=False)
    here.wait(0.5)
    answer(here, ann, "002")
    here.wait(slow.delay - 0.06)
    answer(here, bob, "002")
    here.until(lambda: "has control" in here.panel.message)
    assert "GREEN" in here.panel.message.upper()
    times = columns(results(here)["Answers"], "Seconds")
    assert times == [(pytest.approx(1.5, abs=0.021),), (pytest.approx(1.46, abs=0.021),)]


@pytest.mark.slow
def test_one_guest_s_answer_is_news_to_that_phone_alone(lesson, monkeypatch):
    here, ann, *others = lesson("Ann", "Bob", "Cy", "Di")
    built, before = [], [here.state(each) for each in others]
    monkeypatch.setattr(
        states, "panel_json", lambda panel, real=states.panel_json: built.append(1) or real(panel)
    )
    answer(here, ann, "002")
    for _ in range(50):
        here.wait()
        assert [here.state(each) for each in others] == before
    assert len(built) == 1
    assert [each["label"] for each in here.lobby["prompts"]] == ["End the question"]


@pytest.mark.slow
def test_a_reload_keeps_a_guest_s_turn_but_nobody_waits_long_for_one_who_is_gone(lesson):
    here, ann, bob, cy = lesson("Ann", "Bob", "Cy")
    here.wait(6)
    answer(here, ann, "002"), answer(here, bob, "002")
    del here.party.phones[cy]
    here.wait(1.5)
    assert here.panel.asking
    here.wait(1.5)
    assert not here.panel.asking
    assert not here.state(ann)["heldUp"]


@pytest.mark.slow
def test_the_host_alone_counts_a_borrowed_answer_as_right(lesson):
    pairs = "question,answer\n" + "".join(f"Name a colour ({n})?,Colour {n}\n" for n in range(9))
    here, ann, bob = lesson("Ann", "Bob", content=pairs)
    borrowed = next(each for each in here.panel.answers if each != "Colour 0")
    answer(here, ann, borrowed), answer(here, bob, borrowed)
    here.until(lambda: not here.prompts(ann, "answer"))
    here.wait(1)
    here.tap(ann, {"name": "count as right", "value": 0})
    here.wait(0.1)
    assert columns(results(here)["Answers"], "Right") == [("no",)] * 2
    press(here, "Count as right")
    here.wait(0.1)
    assert columns(results(here)["Answers"], "Answer", "Right") == [(borrowed, "yes")] * 2


@pytest.mark.slow
def test_the_lobby_shows_what_is_skipped_and_keeps_its_choices(lesson, begin):
    too_long = ",".join(["word " * 150] + [f"{n} {'long ' * 30}" for n in range(3)])
    here, *_ = lesson("Ann", "Bob", content=f"{LESSON}No answers,,,\n{too_long}\n")
    remarks = " ".join(here.lobby["remarks"])
    assert "row 4" in remarks
    assert "row 5" in remarks
    assert "--" not in remarks
    assert here.screen.notices == []
    here.order("choice", option="seconds", value="no such")
    chosen = {each["option"]: each["value"] for each in begin(None).lobby["choices"]}
    assert (chosen["order"], chosen["seconds"]) == ("file", "usual")


@pytest.mark.slow
def test_a_question_goes_on_after_a_restart_and_a_renamed_guest_keeps_her_answer(lesson, begin):
    here, ann, _ = lesson("Ann", "Bob")
    answer(here, ann, "002")
    here.wait(1.1)
    ann, bob = (here := begin(None)).come_back()
    here.order("rename", guest=ann.number, name="Anna")
    here.order("resume")
    here.until(lambda: here.panel.asking)
    assert not here.prompts(ann, "answer")
    answer(here, bob, "002")
    here.until(lambda: not here.panel.asking)
    first, second = results(here)["Answers"]
    assert (first["Name"], first["Answer"]) == ("Anna", "002")
    assert second["Seconds"] >= 1


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "answering"), [("everyone", 2), ("everyone", 4), (None, 2)])
def test_a_kill_loses_no_answer_that_a_phone_was_told_is_in(lesson, begin, home, mode, answering):
    here, *guests = lesson("Ann", "Bob", "Cy", "Di", mode=mode)
    here.wait(0.2)
    for each in guests[-answering:]:
        answer(here, each, "=3")
        assert not here.prompts(each, "answer")
    here.kill()
    with (home / "party" / "latest.jsonl").open("a") as file:
        file.write('\n{"version": 2, "af')
    guests = (here := begin(None)).come_back()
    here.order("resume")
    here.until(lambda: here.panel.asking)
    here.until(lambda: not here.panel.asking)
    given = columns(results(here)["Answers"], "Name", "Answer")[-answering:]
    assert given == [(each.name, "=3") for each in guests[-answering:]]


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "points"), [("everyone", 150), ("winner-stays-on", 1)])
def test_results_hold_the_answers_to_a_question_that_never_had_its_verdict(
    lesson, begin, mode, points
):
    here, _, _, cy, di = lesson("Ann", "Bob", "Cy", "Di", mode=mode)
    answer(here, cy, "002"), answer(here, di, "=3")
    here.kill()
    (here := begin(None)).come_back()
    here.order("start", anew=True)
    said = columns(results(here)["Answers"], "Name", "Answer", "Points")
    assert said == [("Cy", "002", points), ("Di", "=3", 0)]


@pytest.mark.slow
@pytest.mark.parametrize("restarts", [False, True])
def test_deleting_the_answers_takes_those_to_an_open_question_too(lesson, begin, home, restarts):
    here, ann, _ = lesson("Ann", "Bob")
    answer(here, ann, "002")
    late = here.join("Cy")  # which saves the game
    here.wait()
    answer(here, late, "=3")
    here.order("lobby"), here.order("delete-answers"), here.wait()
    assert not any(b'"said"' in each.read_bytes() for each in home.rglob("*") if each.is_file())
    if restarts:
        here.kill()
        ann, *_ = (here := begin(None)).come_back()
    here.order("resume")
    here.until(lambda: here.panel.asking)
    assert here.prompts(ann, "answer")


@pytest.mark.slow
def test_no_answer_waits_for_the_disk(lesson, monkeypatch):
    here, *guests = lesson("Ann", "Bob", "Cy")
    waits = []
    monkeypatch.setattr(os, "fsync", waits.append)
    monkeypatch.setattr(Store, "keep", lambda *change: waits.append(change))
    for each in guests:
        here.wait(1)
        here.party.arrive(each, type(here.screen)())  # the phone has just woken
        here.wait()
        answer(here, each, "002")
    assert not waits
    here.until(lambda: len(waits) == 2)  # the verdict goes to the store and to the party's file


@pytest.mark.slow
def test_a_journal_from_before_the_last_save_does_not_undo_it(lesson, begin, home):
    here, ann, bob = lesson("Ann", "Bob")
    answer(here, ann, "002")
    stale = (path := home / "party" / "latest.jsonl").read_bytes()
    answer(here, bob, "002")
    here.until(lambda: not here.panel.asking)
    here.kill()
    path.write_bytes(stale)
    assert begin(None).party.evening.record == json.loads(json.dumps(here.party.evening.record))


def test_sitting_out_of_dicey_takes_effect_at_once(begin):
    here = begin("dicey")
    ann, bob = here.join("Ann"), here.join("Bob")
    here.order("start")
    here.until(lambda: here.prompts(ann, "button"))
    here.order("playing", guest=ann.number, on=False)
    here.until(lambda: here.prompts(bob, "button"))
    assert not here.state(ann)["plays"]
