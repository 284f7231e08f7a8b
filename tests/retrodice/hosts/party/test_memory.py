"""What a party finds again after a restart, and what it must leave alone."""

import errno
import json
import threading
from pathlib import Path

import pytest

from engine.events import Progress
from retrodice.hosts.party import limits, memory, party
from retrodice.hosts.party.choices import Questions
from retrodice.hosts.party.recording import Recordings
from retrodice.runtime.scripts.recorder import Recorder
from retrodice.storage.store import Store
from tests.retrodice.hosts.party.stepping import quiz


def roll(here, *names):
    """Start Dicey!, and give the first dice."""
    first, *_ = [here.join(name) for name in names]
    here.order("start")
    here.tap(first, *here.until(lambda: here.prompts(first, "button")))
    return dice(here, first)


def dice(here, member):
    return [each["detail"] for each in here.until(lambda: here.prompts(member, "die"))]


def resume(here):
    members = here.come_back()
    here.order("resume")
    return members


def drop(here, content):
    path, choices = here.party.memory.keep_upload("sums.csv", content.encode()), here.party.choices
    choices.use(Questions.read(choices.source_for(path)))


def test_a_restart_keeps_the_dropped_file_the_mode_and_the_closed_door(begin):
    here = begin(None)
    drop(here, quiz(12))
    here.order("mode", name="teams")
    here.order("door", closed=True)
    lobby = begin(None).lobby
    assert (lobby["mode"], lobby["doorClosed"]) == ("teams", True)
    assert lobby["topics"] == [{"name": "sums.csv", "count": 12, "on": True}]


@pytest.mark.slow
@pytest.mark.parametrize("restart", [False, True])
def test_resume_asks_from_the_questions_that_the_lobby_shows(begin, restart):
    here = begin("highrollers")
    ann, _ = here.join("Ann"), here.join("Bob")
    here.order("start")
    first = here.until(lambda: here.panel.question)
    here.order("lobby")
    drop(here, quiz(12))
    ann, bob = resume(here := begin("highrollers") if restart else here)
    assert here.until(lambda: here.panel.question) == first
    here.until(lambda: here.play_on(ann, bob) or here.panel.question not in ("", first))
    assert " plus " in here.panel.question


def test_resume_takes_the_party_s_own_game_and_spares_a_later_one(begin):
    rolled = roll(begin("dicey"), "Ann")
    here, store = begin("dicey"), Store.open()
    other = store.unfinished_game("dicey") | {"id": "in-the-terminal"}
    store.keep("dicey", [Progress(json.loads(json.dumps(other).replace("Ann", "Eve")))])
    (ann,) = resume(here)
    assert dice(here, ann) == rolled
    here.until(lambda: here.play_on(ann) or here.prompts(ann, "button"))
    assert here.party.evening.record["id"] != "in-the-terminal"
    assert "Eve" not in json.dumps(here.party.evening.record)
    begin("dicey")
    assert "in-the-terminal" in Store.open().saved_ids()


@pytest.mark.parametrize("told_apart_by", ["port", "game"])
def test_two_parties_in_one_home_each_find_their_own_game_and_code(begin, told_apart_by):
    def both(order):
        parties = {}
        for name in order:
            game = "dicey" if told_apart_by == "port" or name == "Ann" else None
            port = {"Ann": 7001, "Bob": 7002}[name] if told_apart_by == "port" else None
            parties[name] = begin(game, None, len(name + order[0]), port, beside=bool(parties))
        return parties

    before = both(["Ann", "Bob"])
    for name, here in before.items():
        here.order("game", name="dicey")
        roll(here, name)
    for order in (["Bob", "Ann"], ["Ann", "Bob"]):
        for name, here in both(order).items():
            assert here.party.door.code == before[name].party.door.code
            assert [each.name for each in here.party.roster] == [name]
            assert here.party.evening.record == before[name].party.evening.record


def test_after_a_day_the_codes_lapse_but_the_evening_does_not(begin, monkeypatch):
    rolled = roll(first := begin("dicey"), "Ann", "Bob")
    token = first.party.roster.seats[0].token
    monkeypatch.setattr(memory, "_LOCKS_CHANGE_AFTER", -60)
    here = begin("dicey")
    assert here.party.door.secret != first.party.door.secret
    assert not here.party.roster.holder_of(token)
    ann = here.join("ann")
    here.order("resume")
    assert dice(here, ann) == rolled


def test_seats_are_saved_once_a_full_disk_has_room(begin, monkeypatch, home):
    def full(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    here = begin("dicey")
    with monkeypatch.context() as patch:
        patch.setattr(memory, "write_file", full)
        for name in ("Ann", "Bob"):
            here.join(name)
            here.wait()
    assert sum("will not survive" in line for line in here.told) == 1
    here.party.save()
    assert "Bob" in (home / "party" / "party.json").read_text()


def test_a_party_plays_a_dropped_file_with_its_home_on_a_read_only_mount(begin, monkeypatch, home):
    def mkdir(path, *arguments, real=Path.mkdir, **options):
        if path.is_relative_to(home):
            raise OSError(errno.EROFS, "Read-only file system")
        real(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", mkdir)
    here = begin("highrollers")
    here.join("Ann"), here.join("Bob")
    drop(here, quiz(12))
    here.order("start")
    assert " plus " in here.until(lambda: here.panel.question)
    assert any("read-only" in line.lower() for line in here.told)


@pytest.mark.parametrize(
    ("content", "kept_as", "said"),
    [('{"version": 99}', "party.json", "newer"), ('{"vers', "damaged.json", "cannot be read")],
)
def test_a_file_that_cannot_be_used_is_not_overwritten(begin, home, content, kept_as, said):
    (home / "party").mkdir(parents=True)
    (home / "party" / "party.json").write_text(content)
    (here := begin("dicey")).join("Ann")
    assert said in here.told[0]
    assert [each.name for each in begin("dicey").party.roster] == ["Ann"]
    assert (home / "party" / kept_as).read_text() == content


@pytest.mark.parametrize("name", ["Bob", "Bob {}"])
def test_coming_and_going_never_fills_the_party(begin, name):
    roll(here := begin("dicey"), "Ann")
    for number in range(3 * limits.GUESTS):
        here.party.see_off(here.join(name.format(number)))
    cy = here.join("Cy")
    here.wait(0.1)
    assert here.state(cy)["panel"]
    assert len(here.party.roster.seats) <= (3 if name == "Bob" else 2 * limits.GUESTS)


@pytest.mark.slow
@pytest.mark.parametrize("restart", [False, True])
def test_nothing_unfinished_is_ended_unasked_and_return_plays_what_is_picked(begin, restart):
    rolled = roll(here := begin("dicey"), "Ann", "Bob")
    here.order("lobby")
    ann, _ = (here := begin(None) if restart else here).come_back()
    here.order("game", name="highrollers")
    here.order("return"), here.order("start")
    assert here.party.in_lobby
    assert here.screen.sent.count("unfinished") == 2
    here.order("game", name="dicey")
    here.order("return")
    assert dice(here, ann) == rolled
    here.order("lobby"), here.order("game", name="highrollers"), here.order("start", anew=True)
    here.until(lambda: here.panel.racing)


def test_the_party_goes_on_while_questions_are_read(begin, monkeypatch):
    def slowly(*arguments, real=party.PartyGame):
        assert read.wait(60)
        return real(*arguments)

    here, read = begin("highrollers"), threading.Event()
    ann, _ = here.join("Ann"), here.join("Bob")
    monkeypatch.setattr(party, "PartyGame", slowly)
    here.party.start()
    here.wait(1)
    assert here.state(ann)["heldUp"] == "Getting ready..."
    read.set()
    here.order("resume")
    here.until(lambda: here.panel.racing)


def test_the_party_goes_on_while_a_recording_is_saved(begin, monkeypatch, tmp_path):
    def slowly(recorder, real=Recorder.save):
        assert saved.wait(10)
        real(recorder)

    here, saved, script = begin("dicey"), threading.Event(), tmp_path / "play.txt"
    monkeypatch.setattr(Recorder, "save", slowly)
    here.party.recordings = Recordings(script, False, here.told.append)
    roll(here, "Ann")
    here.party.recordings.save_so_far()
    here.order("lobby"), here.order("start", anew=True)
    here.until(lambda: here.panel.prompts)
    assert not script.read_text()
    saved.set()
    begin("dicey")
    assert "act phone1 0 " in script.read_text()
    assert "seed 2" in script.with_stem("play-2").read_text()


def test_a_dropped_folder_stays_in_its_place_and_outlasts_a_restart(begin, home):
    files = {"../../a.csv": quiz(3), "Year 5/b/c.csv": quiz(4), "Year 5/b/C.csv": quiz(5)}
    here = begin(None)
    path = here.party.memory.keep_upload("Year 5", {n: each.encode() for n, each in files.items()})
    here.party.choices.use(Questions.read(here.party.choices.source_for(path)))
    assert [path in each.parents for each in home.rglob("*.csv")] == [True] * 3
    assert sorted(each["count"] for each in begin(None).lobby["topics"]) == [3, 4, 5]


def test_another_day_s_class_is_neither_shown_nor_in_the_way(begin, monkeypatch):
    roll(begin("dicey"), *(f"Pupil {number}" for number in range(limits.GUESTS)))
    monkeypatch.setattr(memory, "_LOCKS_CHANGE_AFTER", -60)
    here, names = begin("highrollers", "everyone"), ["Pupil 0", "Pupil 2", "Pupil 4", "New"]
    for name in names:
        here.join(name)
    assert [each["name"] for each in here.lobby["guests"]] == names
    here.party.use_built_in_questions()
    here.order("start", anew=True)  # which waits for that reading
    assert not here.party.in_lobby
    assert sorted(each.team for each in here.party.roster.seats) == [0, 0, 1, 1]
