import json
import random
import unicodedata
from itertools import pairwise

import numpy as np
import pytest

import retrodice
from amiga.dicey import Dicey
from engine.input import Key
from engine.keys import KEY_NAMES
from rules.dicey import Session
from rules.players import Level, Player
from tests.amiga.dicey.playing import (
    all_but_the_last_box,
    click_on,
    dice_shown,
    events,
    line_with,
    position,
    resumed,
    roll,
    started,
)

NOVICE, EXPERT = Player("NED", Level.NOVICE), Player("EVE", Level.EXPERT)
DICEY_SEED = 737
"""Its first roll is five alike."""


def frames_until(game, words):
    for frames in range(3000):
        if words in game.text():
            return frames
        game.tick()
    pytest.fail(f"no {words!r} in\n{game.text()}")


def loudness(game, frames):
    peaks = []
    for _ in range(frames):
        game.tick()
        peaks.append(int(np.abs(game.machine.audio().stereo).max()))
    return peaks


def test_a_demo_plays_one_game_the_same_each_time_and_keeps_nothing():
    last_frames = []
    for watched in (False, True):
        game, frames = retrodice.launch("dicey", demo=True, seed=7), 0
        while not game.finished:
            game.tick()
            frames += 1
            if watched and frames % 97 == 0:
                assert not (game.pixels() % 0x11).any()
        last_frames.append(game.pixels())
        assert "RESULTS" in game.text()
        assert game.events == []
    assert np.array_equal(*last_frames)


def test_fire_alone_plays_a_whole_game_and_only_people_get_scores():
    game = started("379", seed=4)
    while "RESULTS" not in game.text():
        for _ in range(4):
            if not events(game, "ended"):
                game.press("return", "pad1-fire")
    (record,) = events(game, "ended")
    session = Session.from_record(json.loads(json.dumps(record)))
    saved = events(game, "progress")
    assert [len(each["moves"]) for each in saved] == list(range(1, len(session.moves)))
    assert {each["id"] for each in saved} == {record["id"]}
    scores = events(game, "score")
    totals = [card.total for card in session.game.cards]
    assert [(each["name"], each["points"], each["coached"]) for each in scores] == [
        ("Player 1", totals[0], False),
        ("Player 2", totals[1], False),
    ]
    assert scores[0]["id"] != scores[1]["id"]
    game.tick(60)
    game.press("return")
    assert "Player 2" in game.text()
    assert "Novice 3" not in game.text()


def test_the_next_game_has_other_dice_and_another_id():
    game = started(seed=1)
    roll(game)
    game.press("escape")
    game.type("n ")
    roll(game)
    first, second = events(game, "progress")
    assert first["id"] != second["id"]
    assert first["moves"] != second["moves"]


def test_a_computers_turn_can_be_followed_or_hurried_to_the_same_end():
    lengths, records = [], []
    for hurry in (False, True):
        game = resumed(players=[NOVICE, "ANNA"])
        if hurry:
            game.click(160, 60)
        lengths.append(frames_until(game, "ANNA to roll"))
        records.append(events(game, "progress"))
        assert "NED scored" in game.text()
    assert lengths[0] > 200
    assert lengths[1] < lengths[0] / 3
    assert records[0] == records[1]


@pytest.mark.parametrize(
    ("player", "coach", "wanted"),
    [
        (NOVICE, False, None),
        ("ANNA", False, None),
        (EXPERT, False, "dicey-forced"),
        ("ANNA", True, "dicey-forced"),
    ],
)
def test_the_solvers_table_is_asked_for_only_when_needed(player, coach, wanted):
    machine = Dicey(resume=position(dice="11666", players=[player], joker="forced"), coach=coach)
    machine.tick()
    assert machine.solver.wanted_table is None
    machine.give(Key.at("r", "r", down=True))
    for _ in range(100):
        machine.tick()
    assert machine.solver.wanted_table == wanted


def test_the_coach_gives_the_best_move_and_the_score_to_expect():
    game = resumed(dice="11666")
    assert "Coach:" not in game.text()
    game.press("k")
    game.wait_for("Coach: keep 6 6 6, expect 265.1")
    assert events(game, "progress")[-1]["coached"]
    game.press("s")
    game.wait_for("Coach: Full House")
    game.press("k")
    assert "Coach:" not in game.text()


def test_a_coached_score_is_marked_among_the_old_ones():
    old = [
        {"id": str(n), "name": f"OLD{n}", "points": 100 - 10 * n, "coached": False}
        for n in range(10)
    ]
    game = resumed(all_but_the_last_box(1), "66666", options={"coach": True, "scores": old})
    game.type("scd ")
    assert events(game, "score") == [
        {"id": "saved-1", "name": "ANNA", "points": 57, "coached": True}
    ]
    assert line_with(game, "ANNA").split() == ["6.", "ANNA", "57*"]
    assert "OLD8" in game.text()
    assert "OLD9" not in game.text()


def test_a_game_resumes_from_every_save_and_goes_on_the_same():
    game = started("2", seed=9)
    for _ in range(30):
        game.press("return")
    saves = events(game, "progress")
    assert len(saves) > 8
    for save, following in pairwise(saves):
        again = retrodice.launch("dicey", seed=77, resume=save)
        assert "Player 1, Player 2" in again.text()
        again.press("return")
        assert dice_shown(again) == list(Session.from_record(save).game.dice)
        while not events(again, "progress"):
            again.press("return")
        assert events(again, "progress")[0] == following


@pytest.mark.parametrize(
    "damage", [{"version": 99}, {"moves": [7]}, {"players": []}, {"game": "highrollers"}]
)
def test_a_saved_game_that_cannot_be_read_gives_a_notice(damage):
    with pytest.warns(UserWarning, match="cannot be resumed"):
        game = retrodice.launch("dicey", resume=position(dice="12345") | damage)
    game.tick()
    (notice,) = events(game, "notice")
    assert "cannot be resumed" in notice["text"]
    assert "Resume" not in game.text()


def test_names_from_outside_cannot_upset_the_screen():
    name = "\x1b[2J漢\n" + "W" * 50
    score = {"id": "odd", "name": name, "points": 10**12, "coached": False}
    game = resumed(players=[name], options={"scores": [score]})
    assert "WWWWWWWW to roll" in game.text()
    game.press("escape")
    game.press("s")
    assert [len(line) for line in game.text().split("\n")] == [40] * 25
    assert game.pixels().shape == (200, 320, 3)


def test_the_menu_stops_the_game_and_continue_goes_on():
    game = resumed(players=[NOVICE])
    game.press("escape")
    game.tick(500)
    assert not events(game, "progress")
    click_on(game, "Continue")
    game.tick(100)
    assert events(game, "progress")


def test_a_game_left_for_a_new_one_can_be_taken_up_until_that_starts():
    game = resumed(dice="12346")
    for key in ("escape", "n", "escape", "r"):
        game.press(key)
    assert dice_shown(game) == [1, 2, 3, 4, 6]


def test_help_returns_to_where_it_was_opened_and_quit_finishes():
    game = resumed(dice="12346")
    game.press("2")
    before = game.text()
    game.type("hmm ")
    assert game.text() == before
    game.press("escape")
    assert not game.finished
    game.press("q")
    assert game.finished


def test_buttons_click_dice_tick_and_a_dicey_rings():
    game = started()
    game.tick(10)
    assert not any(loudness(game, 5))
    game.down("v")
    assert loudness(game, 1)[0]
    game.type(" r")
    game.tick(5)
    assert sum(map(bool, loudness(game, 55))) > 10
    assert not any(loudness(game, 10))

    game = resumed(dice=None, seed=DICEY_SEED)
    roll(game)
    assert "DICEY!" in game.text()
    assert all(loudness(game, 60))


def colours_move(game, where):
    before = game.pixels()[where]
    game.tick(7)
    return bool((game.pixels()[where] != before).any())


@pytest.mark.parametrize("flashing", [True, False])
def test_the_flashing_setting_stops_cycling_and_glitter(flashing):
    settings = {"settings": {"flashing": flashing}}
    assert colours_move(retrodice.launch("dicey", **settings), np.s_[:]) == flashing
    game = resumed(seed=DICEY_SEED, options=settings)
    roll(game)
    assert colours_move(game, np.s_[3:26]) == flashing


def test_the_title_has_a_copper_gradient():
    assert len(np.unique(retrodice.launch("dicey").pixels().reshape(-1, 3), axis=0)) > 40


def test_the_pointer_is_a_sprite_with_its_tip_on_the_pixel():
    game = started()
    game.tick(10)
    before = game.pixels()
    game.move(100, 60)
    game.tick()
    rows, columns = np.nonzero((game.pixels() != before).any(axis=2))
    assert (columns.min(), rows.min()) == (100, 60)


def test_key_help_fits():
    rows = Dicey().keys
    assert len(rows) <= 14
    assert all(len(keys) <= 12 and len(meaning) <= 24 for keys, meaning in rows)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_keys_and_clicks_meet_no_dead_end(seed):
    """A twin that is seldom looked at, and so draws in larger steps, must show the same."""
    chance = random.Random(seed)
    record = position(all_but_the_last_box(3)[: 18 + 8 * seed], players=["ANNA", NOVICE, "Zoë"])
    game, twin = (retrodice.launch("dicey", seed=seed, resume=record) for _ in range(2))
    keys = [*KEY_NAMES, *"0123456789rsvdehtflycmpé漢", *["return"] * 12, *["space"] * 4]
    for step in range(1000):
        key, place = chance.choice(keys), (chance.randint(-9, 329), chance.randint(-9, 209))
        clicks, wait = chance.random() < 0.3, chance.choice([0, 0, 0, 9])
        for each in (game, twin):
            each.click(*place) if clicks else each.press(key)
            each.tick(wait)
        if step % 3 == 0:
            game.pixels()
        if step % 40 == 0:
            text = game.text()
            assert [len(line) for line in text.split("\n")] == [40] * 25
            assert not any(unicodedata.east_asian_width(each) in "WF" for each in text)
            assert np.array_equal(game.pixels(), twin.pixels())
            for each in (game, twin):
                if "Quit" not in each.text():
                    each.press("escape")
                assert "MENU" in each.text()
                each.press("escape")


def test_hurrying_the_last_computer_does_not_skip_the_results():
    game = resumed([*all_but_the_last_box(2), ("12345", "chance")], players=["ANNA", NOVICE])
    while not events(game, "ended"):
        game.press("space")
    game.type("     ")
    assert "RESULTS" in game.text()
    game.tick(60)
    game.press("space")
    assert "HIGH SCORES" in game.text()


@pytest.mark.slow
def test_a_frame_is_new_only_when_it_differs_and_its_indices_give_its_pixels():
    game = retrodice.launch("dicey", resume=position(seed=DICEY_SEED))
    game.move(100, 60)
    last = shown = None
    for step in range(260):
        game.press("r") if step in (30, 50) else game.tick()
        frame = game.machine.frame()
        indices, palette = frame.indexed()
        assert indices.dtype == np.uint8
        assert np.array_equal(palette[indices], game.pixels())
        assert frame is not last or np.array_equal(shown, palette[indices])
        last, shown = frame, palette[indices]
    game.tick(30)
    assert game.machine.frame() is last
