import pytest

from engine.context import Advisers, Context, Stored
from engine.errors import Error
from engine.events import Notice, Remember, Score, Volume


def context(demo=False, settings=None, **stored):
    return Context(seed=1, demo=demo, coach=False, settings=settings or {}, stored=Stored(**stored))


def kept(value, version=1):
    return {"version": version, "value": value}


def test_scores_are_ranked_and_one_with_the_same_id_is_replaced():
    shared = context(scores=[{"name": "A", "points": 5}, {"id": "b", "name": "B", "points": 9}])
    for points in (7, 7, 5):
        shared.enter_score(Score("c", "C", points, False))
    assert [(each.name, each.points) for each in shared.scores] == [("B", 9), ("A", 5), ("C", 5)]
    assert [each.points for each in shared.events] == [7, 5]


def test_a_demo_leaves_nothing_behind_and_resumes_nothing():
    shared = context(demo=True, resume={"id": "x"})
    shared.enter_score(Score("c", "C", 7, False))
    shared.remember("players", ["A"])
    assert (shared.events, shared.scores, shared.saved_game(dict)) == ([], [], None)


def test_only_a_change_is_remembered():
    shared = context(remembered={"speed": kept(1)})
    for speed in (1, 2, 2):
        shared.remember("speed", speed)
    assert shared.events == [Remember("speed", kept(2))]
    assert (shared.recall("speed", str), shared.recall("other", str)) == ("2", None)


@pytest.mark.parametrize(("record", "cause"), [(kept(1, 2), "another version"), (1, "be read")])
def test_a_remembered_value_without_our_version_is_reported_and_ignored(record, cause):
    shared = context(remembered={"speed": record})
    assert shared.recall("speed", int) is None
    assert cause in shared.events[0].text


def test_a_saved_game_that_cannot_be_read_gives_its_reason():
    def refuse(_):
        raise Error("move 3 is missing")

    shared = context(resume={})
    assert shared.saved_game(refuse, "match") is None
    assert shared.events == [Notice("The saved match cannot be resumed: move 3 is missing")]


@pytest.mark.parametrize(("in_file", "expected"), [(80, 20), (50, 50)])
def test_a_setting_chosen_in_the_game_holds_until_the_settings_file_changes(in_file, expected):
    first = context(settings={"volume": 80})
    first.change_setting("volume", 20)
    assert Volume(20) in first.events
    second = context(settings={"volume": in_file}, remembered=first.remembered)
    assert second.settings == {"volume": expected}
    assert second.events == [Volume(20)] * (expected == 20)


@pytest.mark.parametrize(
    "damaged",
    [7, {"volume": 3}, *({"volume": {"chosen": bad, "over": None}} for bad in ("x", 900))],
)
def test_remembered_settings_that_make_no_sense_are_reported_and_ignored(damaged):
    shared = context(remembered={"settings": kept(damaged)})
    assert (shared.settings, [type(each) for each in shared.events]) == ({}, [Notice])


def test_an_id_is_not_one_that_is_taken():
    assert context().next_id("7", taken=["7-1"]) == "7-2"
    assert context(sitting="run").next_id("7") == "run-1"


def test_a_table_is_wanted_until_it_is_supplied():
    advisers = Advisers(lambda name, table: (name, table))
    assert (advisers.ask_for("a"), advisers.wanted_table) == (None, "a")
    advisers.supply_table("b", 2)
    assert advisers.wanted_table == "a"
    advisers.supply_table("a", 1)
    assert (advisers.ask_for("a"), advisers.wanted_table) == (("a", 1), None)
