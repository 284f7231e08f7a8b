"""What a family meets: the fair buzzer, the evening, the set-up, the mouse and the gamepads."""

import pytest

from c64.highrollers import BUILT_IN_DISK, HighRollers
from disk.quest import load
from engine.events import Remember, Volume
from engine.input import Key
from rules import SavedGameError
from rules.highrollers import Roll, Session
from rules.streams import Stream
from tests.c64.highrollers.playing import (
    BONUS_OVER,
    DEAL,
    EXPERT,
    NOVICE,
    QUIZ,
    answer,
    at_menu,
    at_question,
    bonus_round,
    control,
    evening,
    events,
    line,
    match,
    on_screen,
    pad,
    play_until,
    resumed,
    saved,
    shows,
    throw,
)


def click(game, text, pause=30):
    """On the last place where the screen says `text`."""
    row, column = divmod(game.text().rindex(text), 41)
    game.click(36 + 8 * column, 39 + 8 * row)
    game.tick(pause)


def last_saved(game):
    return events(game, "progress")[-1]


def at_standings(**how):
    game = at_menu(resume=evening(*BONUS_OVER, **how))
    game.press("return")
    return game


class Visit:
    """The machine alone, so that what it remembers can be handed to the next."""

    def __init__(self, keys, before=None, files=None, **options):
        self.remembered = dict(before.remembered) if before else {}
        self.machine = HighRollers(files=files or load(QUIZ), remembered=self.remembered, **options)
        self.events = []
        self.press(keys)

    def press(self, keys):
        for key in keys.split():
            self.machine.give(Key(key, key, True))
            self.machine.give(Key(key, key, False))
            self.machine.tick()
        self.events += self.machine.drain_events()
        self.remembered |= {e.key: e.value for e in self.events if isinstance(e, Remember)}

    def text(self):
        return self.machine.frame().text()


@pytest.mark.parametrize("gap", [2, 7, 20])
def test_someone_who_taps_all_along_loses_to_a_press_after_a_third_of_a_second(gap):
    game, shown = resumed(DEAL), 0
    for frame in range(200):
        shown += shows(game, "Buzz if you know")
        keys = "z" * (frame % gap == 0) + "/" * (shown == 17)
        for change in game.down, game.up:
            for key in keys:
                change(key)
        game.tick()
    assert shows(game, "BOB, your answer?")


@pytest.mark.parametrize(
    ("presses", "buzzes"), [([26], True), ([25], False), ([25, 49], False), ([25, 50], True)]
)
def test_a_false_start_locks_for_half_a_second_from_the_last_press(presses, buzzes):
    game = resumed(DEAL)
    game.press("z")
    assert line(game, "TOO SOON!").index("TOO") < 12
    while not shows(game, "Buzz if you know"):
        game.tick()
    for frame in range(1, presses[-1] + 1):
        if frame in presses:
            game.down("z")
            game.up("z")
        game.tick()
    assert shows(game, "ANNA, your answer?") == buzzes


@pytest.mark.parametrize(("keys", "text"), [("", "Buzz if you know"), ("/", "BOB, your answer?")])
def test_quitting_dodges_neither_a_question_nor_a_buzz(keys, text):
    first = at_question()
    first.type(keys)
    game = at_menu(resume=last_saved(first), seed=99)
    game.type("\n\n")
    assert shows(game, text) and on_screen(game) == on_screen(first)
    game.press("/")
    answer(game)
    assert "asking" not in last_saved(game) and match(game).player == 1


def test_a_resumed_buzz_has_only_the_time_that_was_left():
    first = at_question()
    first.type("/")
    first.tick(4 * 50 + 10)
    game = at_menu(resume=last_saved(first))
    game.type("\n\n")
    game.tick(40)
    assert shows(game, "BOB, your answer?")
    game.tick(10)
    assert shows(game, "BOB was too late")


def test_a_script_unplugs_a_pad_and_the_other_takes_its_turn(tmp_path):
    game = resumed(DEAL, *control(0))
    presses = "press left at pad1-left\npress return at pad2-fire\n"
    for steps, rolled in ((presses, False), ("unplug pad1\npress return at pad2-fire", True)):
        (tmp_path / "steps").write_text(steps)
        game.run_script(tmp_path / "steps")
        assert shows(game, "ANNA rolls") == rolled


@pytest.mark.parametrize(
    "damage",
    [
        {"asking": {"text": "?", "answers": ["a", "b"], "correct": 2}},
        {"asking": {"text": "?", "answers": ["a" * 41, "b"], "correct": 0}},
        {"asking": {"text": "?", "answers": ["a", "b"], "correct": 0, "buzzed": 2}},
        *(
            {"evening": evening(people=3)["evening"] | change}
            for change in ({"queue": [3]}, {"queue": [0]}, {"podiums": [0]}, {"mode": "league"})
        ),
    ],
)
def test_a_damaged_question_or_evening_is_named(damage):
    with pytest.raises(SavedGameError, match=next(iter(damage))):
        Session.from_record(saved(DEAL) | damage)


def test_the_computer_is_named_when_it_is_wrong():
    game = at_menu(resume=saved(DEAL, players=NOVICE) | {"seed": 4})
    game.type("\n\n")
    game.wait_for("was wrong")
    assert [game.text().split("\n")[row].strip() for row in (10, 22)] == [
        "NOVICE was wrong",
        "ANNA has control",
    ]


@pytest.mark.slow
def test_an_evening_of_four_from_the_menu_to_its_winner():
    game = at_menu(disks=[BUILT_IN_DISK])
    game.type("1\n4Anna\nBob\nCy\n4Dee\n7")
    assert shows(game, "1 CY") and shows(game, "2 DEE")
    matches, seen = [], []
    for _ in range(3):
        play_until(game, "NEXT MATCH", seen)
        record = last_saved(game)
        matches.append(([each["name"] for each in record["players"]], match(game).champion))
        game.press("n" if len(matches) < 3 else "f")
    for (names, champion), (later, _), challenger in zip(
        matches, matches[1:], ["CY", "DEE"], strict=False
    ):
        assert later[champion] == names[champion] and later[1 - champion] == challenger
    winners = [names[champion] for names, champion in matches]
    assert shows(game, f" won {max(map(winners.count, winners))} ") and shows(
        game, "wins the evening"
    )
    assert len(events(game, "ended")) == 3 and not any("…" in text for text in seen)
    game.press("return")
    assert shows(game, "HIGH SCORES")


def test_the_loser_goes_to_the_back_and_the_champion_keeps_their_run():
    game = at_standings(people=4)
    assert shows(game, "Next: CY against BOB") and shows(game, "2 ANNA")
    assert line(game, "1 of 1").split() == ["1", "BOB", "1", "of", "1", "$17,400"]
    game.press("n")
    assert last_saved(game)["run"]["winnings"] == 17_400


@pytest.mark.parametrize(
    ("key", "place", "name"),
    [
        ("x", "x", "CY"),
        ("s", "s", "MAXIMILIAN"),
        ("/", "/", "WILHELMINA"),
        ("return", "pad3-fire", "CY"),
        ("return", "pad2-fire", "BOB"),
    ],
)
def test_any_members_buzzer_counts(key, place, name):
    game = at_menu(resume=evening(DEAL, people=5, mode="teams"))
    game.type("\n\n")
    game.press(key, place)
    assert shows(game, f"{name}, your answer?")


@pytest.mark.parametrize("number", [2, 3, 10])
def test_no_other_pad_answers_or_rolls_for_player_one(number):
    game = at_question()
    game.press("z")
    pad(game, "down", "fire", number=number)
    assert shows(game, "ANNA, your answer?")
    answer(game)
    game.wait_for("roll or pass")
    pad(game, "left", "fire", number=number)
    assert shows(game, "roll or pass")


def test_one_pad_passed_round_plays_both_sides():
    game = resumed(DEAL, *control(0), next_dice=(3, 4))
    pad(game, "right", "fire", "fire")
    game.wait_for("BOB, take numbers")
    pad(game, "fire")
    assert shows(game, "You have 8") or shows(game, "8 is 1 too many")


@pytest.mark.parametrize(
    ("record", "asked"),
    [
        (saved(*BONUS_OVER), "BOB is champion with $17,400"),
        (evening(DEAL, people=3), "An evening is in play"),
    ],
)
def test_new_match_asks_before_it_ends_a_run_or_an_evening(record, asked):
    game = at_menu(resume=record)
    game.type("`1")
    assert shows(game, asked)
    game.press("return")
    assert shows(game, "New Match") and not shows(game, "(Return") and not events(game, "ended")


def test_the_recap_names_the_costliest_choice():
    game = at_menu(resume=saved(*BONUS_OVER))
    game.type("\nr")
    game.wait_for("Costliest choice")
    assert shows(game, "BOB had the luck") and shows(game, "BOB in game 1")
    assert shows(game, "Rolled, when passing was better") and shows(game, "It took 73% off")
    game.press("return")
    assert shows(game, "PLAY ON")
    lost = resumed(*bonus_round(1), players=EXPERT)
    lost.type("\nr")
    lost.wait_for("MISTAKES")


def test_set_up_acts_at_once_and_is_remembered():
    first = Visit("space s left down right right down down return down left")
    assert Volume(70) in first.events
    second = Visit("space s", first)
    for text in ("Unlimited", "2 seconds", "Off", "70%"):
        assert shows(second, text)
    assert Volume(70) in second.events
    second.press("escape 1 return 3 return return return return")
    assert shows(second, "PLAYER 1 has a head start")


def test_a_newcomer_is_not_offered_a_face_that_is_taken():
    visit = Visit("return 1 return 3 a tab return b return")
    assert [each["face"] for each in visit.remembered["players"]["value"]["people"]] == [1, 2]


def test_names_and_faces_are_remembered_and_follow_a_person():
    first = Visit(
        "space 1 return 3 d a d tab tab return k i d return", settings={"flashing": False}
    )
    dad = first.machine.frame().pixels()[126:147, 68:92]
    again = Visit("space 1 return 3 return return", first)
    assert shows(again, "DAD") and (again.machine.frame().pixels()[126:147, 68:92] == dad).all()
    swapped = Visit("space 1 return 3 k i d return return", first)
    assert line(swapped, "KID").index("DAD") > 20
    assert (swapped.machine.frame().pixels()[126:147, 292:316] == dad).all()


def test_each_players_own_file_takes_its_turn(tmp_path):
    for name in ("main", "child", "parent"):
        lines = (f"aFor the {name}, number {number}?:Yes:No\n" for number in range(3))
        (tmp_path / f"{name}.seq").write_text("".join(lines), "ascii")
    files = [load(tmp_path / f"{name}.seq")[0] for name in ("main", "child", "parent")]
    chosen = Visit("space s 6 6 7 7 7", files=files)
    game, asked = Visit("space 1 return 3 a return b return return return", chosen, files), []
    for _ in range(6):
        asked.append(line(game, "For the"))
        for _ in range(750):
            game.machine.tick()
        game.press("return return")
    assert [each.split()[2] for each in asked] == ["child,", "parent,"] * 3
    assert len(set(asked)) == 6


def test_all_files_mixes_every_file(tmp_path):
    paths = [tmp_path / f"{number}.seq" for number in range(3)]
    for path in paths:
        path.write_text(f"aFile {path.stem}?:Yes:No\n", "ascii")
    game = at_menu(disks=paths)
    game.type("143\n\n\n\n")
    for _ in range(2):
        game.tick(750)
        game.type("\n\n")
    assert len({each["question"] for each in events(game, "asked")}) == 3


@pytest.mark.parametrize("players", [{}, {"people": [], "count": 5}, 7])
def test_remembered_players_that_make_no_sense_are_asked_for_again(players):
    machine = HighRollers(
        files=load(QUIZ), remembered={"players": {"version": 1, "value": players}}
    )
    assert "cannot be read" in machine.drain_events()[0].text


def test_the_mouse_alone_plays_from_the_title_to_a_take():
    game = at_menu(seed=1)
    for text in ("Set-up", "Done", "New Match", "quiz.seq", "novice computer", "Z", "OK", "Game 1"):
        click(game, text + " " * (text == "Z"))
    game.wait_for("Buzz if you know")
    click(game, on_screen(game).text[:10])
    question = on_screen(game)
    click(game, question.answers[question.correct])
    game.wait_for("Z, roll or pass")
    click(game, "ROLL")
    game.wait_for("take numbers")
    now = match(game)
    for across, column in enumerate(now.game.board.columns):
        for down, number in enumerate(column):
            if number in now.choices()[0]:
                game.click(136 + 56 * across, 59 + 32 * down)
    click(game, "TAKE")
    assert match(game).numbers == now.numbers - now.choices()[0]
    click(game, "ESC")
    click(game, "Quit")
    assert game.finished


def test_the_second_half_of_a_double_click_does_nothing_on_a_new_screen():
    game = at_question(NOVICE)
    for _ in range(2):
        game.click(190, 167)
    assert shows(game, "ANNA, your answer?")
    game.tick(30)
    game.click(190, 167)
    assert shows(game, "has control")


def test_a_frame_is_the_same_object_until_the_picture_changes():
    machine = resumed(DEAL, *control(0), Roll(), throw(9), settings={"flashing": False}).machine
    before = machine.frame()
    machine.tick()
    assert machine.frame() is before
    machine.give(Key.at("9", "9", down=True))
    machine.tick()
    assert machine.frame() is not before


@pytest.mark.slow
@pytest.mark.parametrize("start", ["1\n4A\nB\nC\n", "s"])
def test_random_clicks_and_keys_find_no_error(start):
    game, random = at_menu(), Stream(1, start)
    game.type(start)
    for _ in range(600):
        game.click(random.below(384), random.below(272))
        game.press(random.choice(["return", "up", "left", "delete", "tab", "z", "4", "r"]))
        if game.finished:
            game = at_menu()
    assert len(game.text()) == 25 * 41 - 1
