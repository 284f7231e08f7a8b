import pytest

from rules.highrollers import Pass, Phase, Roll, Session, Throw
from rules.players import Player
from tests.c64.highrollers.playing import (
    DEAL,
    EXPERT,
    LONG_NAMES,
    NOVICE,
    at_menu,
    bonus_round,
    control,
    events,
    game_won_by,
    line,
    match,
    on_screen,
    pad,
    play_until,
    resumed,
    saved,
    shows,
    throw,
    turns,
)

LEAVING_THE_9 = turns(0, (8, 3), (7, 4), (6, 5), (1, 2))


def taking(total, **options):
    return resumed(DEAL, *control(0), Roll(), throw(total), **options)


def test_passing_makes_the_other_roll():
    game = resumed(DEAL, *control(0), next_dice=(3, 4))
    game.press("p")
    assert shows(game, "BOB must roll")
    game.press("p")
    game.press("return")
    game.wait_for("BOB, take numbers that make 7")
    assert shows(game, "│ 3 │  │ 4 │")


def test_a_return_meant_to_skip_a_wait_does_not_roll():
    game = resumed(DEAL, *control(0))
    game.press("return")
    assert shows(game, "roll or pass?")
    game.tick(20)
    game.press("right")
    game.press("return")
    assert shows(game, "ANNA passes. BOB must roll")


def test_a_roll_is_saved_before_the_dice_land_and_shows_nothing_early():
    game = resumed(DEAL, *LEAVING_THE_9, *control(1), next_dice=(1, 2))
    game.press("r")
    assert match(game).games_won == (1, 0)
    assert shows(game, "│ ? │") and not shows(game, "★")
    game.wait_for("A bad roll! Nothing makes 3")
    game.wait_for("ANNA wins game 1!")
    assert shows(game, "keeps $1,700")


def test_a_winner_with_no_column_gets_100():
    game = resumed(DEAL, *LEAVING_THE_9, *control(0), next_dice=(1, 2))
    game.press("r")
    game.wait_for("No column held, so the prize is $100")


def test_a_double_that_is_a_bad_roll_earns_a_marker_and_spends_it():
    game = resumed(DEAL, *LEAVING_THE_9, *control(0), next_dice=(2, 2))
    game.press("r")
    game.wait_for("earns an insurance marker")
    assert shows(game, "◆1")
    game.wait_for("pays for it")
    assert not shows(game, "◆1")
    game.wait_for("ANNA rolls again")


def test_a_wrong_sum_is_refused_and_can_be_changed():
    game = taking(9)
    game.type("53")
    assert shows(game, "You have 5+3 and need 1 more")
    game.press("return")
    assert shows(game, "That makes 8, not 9")
    game.type("36")
    assert shows(game, "5+6 is 2 too many. DEL drops one")
    game.press("backspace")
    game.type("4")
    assert not events(game, "progress")
    game.press("return")
    assert match(game).numbers == {1, 2, 3, 6, 7, 8, 9}


def test_four_numbers_at_most_and_only_those_on_the_board():
    game = resumed(DEAL, *turns(0, (9,)), *control(0), Roll(), throw(10))
    game.press("9")
    assert shows(game, "The 9 is no longer on the board")
    game.type("12345")
    assert shows(game, "Four numbers at most")
    game.press("return")
    assert match(game).numbers == {5, 6, 7, 8}


def test_the_cursor_picks_and_a_finished_sum_can_still_be_changed():
    game = taking(9)
    for key in ("down", "space", "right", "return"):
        game.press(key)
    assert shows(game, "8+1 makes 9 ✓")
    for key in ("left", "return", "left", "return", "down", "return", "down", "return", "return"):
        game.press(key)
    assert shows(game, "ANNA takes 6+3")


def test_the_last_number_of_a_column_holds_its_money():
    game = resumed(DEAL, *turns(0, (7,)), *control(1), Roll(), throw(5))
    game.type("14\n")
    game.tick(10)
    assert shows(game, "holds a column worth $500") and shows(game, "HELD►►")
    assert not events(game, "score")


def test_a_whole_match_with_the_longest_names_cuts_no_line_short():
    game = at_menu()
    game.type("1\n3" + "".join(f"{player.name}\n" for player in LONG_NAMES))
    seen = []
    play_until(game, "PLAY ON", seen)
    assert not any("…" in text for text in seen)
    game.press("s")
    (record,) = events(game, "ended")
    session = Session.from_record(record)
    assert events(game, "score")[-1] == session.score(session.match.player)
    assert {len(each["moves"]) for each in events(game, "progress")} == set(
        range(1, len(session.moves) + 1)
    )


@pytest.mark.parametrize(("small", "money"), [((3, 2, 1), 10_000), ((3, 2), 800)])
def test_the_bonus_round_pays(small, money):
    game = resumed(*bonus_round(0, (9,), (8,), (7,), (6, 4), small), next_dice=(2, 3))
    game.type("\n\n5\n")
    assert events(game, "score")[-1]["points"] == 7400 + money
    game.wait_for(f"ANNA wins ${money:,}")


def test_a_saved_match_may_bring_any_name():
    players = (Player("Großfürstin 李\x07 the Great"), Player(""))
    game = resumed(*game_won_by(0) * 2, players=players)
    seen = []
    play_until(game, "PLAY ON", seen)
    assert shows(game, "CHAMPION GROSS") and not {"李", "\x07"} & set("".join(seen))


def test_a_champion_plays_on_and_the_run_is_one_score():
    game = resumed(*bonus_round(0))
    play_until(game, "PLAY ON")
    (first,) = {each["id"] for each in events(game, "score")}
    won = events(game, "score")[-1]["points"]
    game.press("n")
    assert shows(game, "An expert computer") and shows(game, f"${won:,}")
    game.type("3CY\n")
    assert shows(game, f"${won:,}") and shows(game, "CY")
    play_until(game, "PLAY ON")
    annas = [each for each in events(game, "score") if each["name"] == "ANNA"]
    assert {each["id"] for each in annas} == {first} and annas[-1]["points"] > won
    game.press("s")
    assert shows(game, "HIGH SCORES") and game.text().count(" ANNA ") == 2


def test_a_champion_who_closes_the_game_between_matches_can_play_on():
    first = resumed(*bonus_round(0))
    play_until(first, "PLAY ON")
    score = events(first, "score")[-1]
    assert not events(first, "ended")

    game = at_menu(resume=events(first, "progress")[-1], scores=[score])
    assert shows(game, "ANNA may play on as champion")
    game.press("return")
    assert shows(game, "CHAMPION ANNA")
    game.press("p")
    assert [each["id"] for each in events(game, "ended")] == ["saved"]
    assert events(game, "progress")[-1]["run"]["winnings"] == score["points"]


@pytest.mark.parametrize("keys", ["s", "`12\n\n"])
def test_stopping_or_a_new_match_closes_a_champions_run(keys):
    game = resumed(*bonus_round(0))
    play_until(game, "PLAY ON")
    game.type(keys)
    assert [each["id"] for each in events(game, "ended")] == ["saved"]


def test_a_match_that_the_computer_won_is_not_offered_again():
    first = resumed(*bonus_round(1), players=EXPERT)
    first.press("space")
    first.tick(2)
    assert shows(at_menu(resume=events(first, "ended")[0]), "(Return to Play)")


@pytest.mark.parametrize(
    ("takes", "risk"),
    [
        ([], "Every roll is good"),
        ([(2,)], "Only 2 is a bad roll"),
        ([(7, 4, 1), (9,)], "Only 4 and 12 are bad"),
        ([(8, 3), (7, 4), (6, 1)], "Only 2, 5, 7, 9 and 11 are good"),
        ([(8, 3), (7, 4), (6, 5), (1, 2)], "Only 9 is a good roll"),
    ],
)
def test_the_risk_of_a_roll_is_named_before_it(takes, risk):
    game = resumed(DEAL, *turns(0, *takes), *control(0))
    assert shows(game, risk)
    game.press("p")
    assert shows(game, risk)


def test_the_space_bar_rolls_and_skips_waits():
    game = resumed(DEAL, *control(0), Pass(), next_dice=(3, 4))
    game.type("  ")
    assert shows(game, "BOB, take numbers that make 7")


def test_the_high_scores_open_at_a_new_score_and_turn_their_pages():
    scores = [{"id": f"{n}", "name": "RICH", "points": 10**6, "coached": False} for n in range(12)]
    game = resumed(*bonus_round(0), scores=scores)
    play_until(game, "PLAY ON")
    game.press("s")
    assert shows(game, "►13 ANNA") and not shows(game, " 1 RICH")
    game.press("right")
    assert shows(game, " 1 RICH") and not shows(game, "►13")


def test_skipping_the_computers_bonus_round_changes_nothing_and_enters_no_score():
    watched, skipped = (resumed(*bonus_round(1), players=EXPERT) for _ in range(2))
    watched.tick(6000)
    skipped.press("return")
    skipped.tick(2)
    assert shows(skipped, "CHAMPION EXPERT") and shows(watched, "CHAMPION EXPERT")
    assert events(watched, "ended") == events(skipped, "ended") != []
    assert not events(watched, "score")


def test_a_resumed_match_throws_the_dice_that_it_would_have():
    first = resumed(DEAL, *turns(0, (9,)), *control(1))
    first.press("p")
    second = at_menu(resume=events(first, "progress")[-1])
    second.press("return")
    for game in first, second:
        game.press("return")
    assert events(first, "progress")[-1] == events(second, "progress")[-1]
    assert match(first).dice


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ([], "Two games win the match"),
        ([DEAL], "QUESTION 1"),
        ([DEAL, *control(1)], "BOB, roll or pass?"),
        ([DEAL, *control(1), Roll()], "BOB rolls"),
        ([DEAL, *control(1), Pass()], "ANNA must roll"),
        ([DEAL, *control(1), Pass(), Throw((1, 1))], "ANNA, take numbers that make 2"),
        ([DEAL, *LEAVING_THE_9, *control(1), Roll(), Throw((1, 1))], "BOB rolls again"),
        (game_won_by(1), "BOB needs one more game"),
        (game_won_by(1) * 2, "The match is won, 2 games to 0"),
        (bonus_round(1), "$10,000 for all nine"),
        (bonus_round(1, (9,)), "BOB to roll"),
    ],
)
def test_a_match_resumes_wherever_it_stopped(moves, text):
    assert shows(resumed(*moves), text)


def test_the_coach_is_off_until_called_and_marks_the_score():
    game = resumed(*bonus_round(0), throw(9))
    assert not shows(game, "Coach:") and game.machine.solver.wanted_table is None
    game.press("tab")
    assert shows(game, "marks this run's score") and not events(game, "score")
    game.type("99\t")
    assert shows(game, "TAB again")
    game.press("tab")
    assert line(game, "Coach:").startswith("Coach: take 9 ")
    assert events(game, "score")[-1]["coached"]
    game.press("tab")
    assert not shows(game, "Coach:")
    play_until(game, "PLAY ON")
    game.press("s")
    assert line(game, "►1 ANNA").endswith("*")


def test_the_coach_says_when_every_choice_is_as_good():
    assert line(taking(9, coach=True), "Coach:").endswith("50% either way")


def test_the_coach_gives_the_solvers_odds():
    game = resumed(DEAL, *turns(0, (8, 3), (7, 4), (6, 1)), *control(0), coach=True)
    # With 2, 5 and 9 left, rolling wins 27.6% of the time.
    assert line(game, "Coach:").startswith("Coach: pass")
    assert line(game, "Coach:").endswith("72% to win")


@pytest.mark.parametrize("players", [NOVICE, EXPERT])
def test_the_computer_plays_its_own_turn(players):
    game = resumed(DEAL, *control(1), Roll(), throw(9), players=players, coach=True)
    game.type("9")
    game.wait_for("QUESTION 2")
    assert sum(match(game).numbers) == 45 - 9
    assert not events(game, "progress")[-1]["coached"]


@pytest.mark.parametrize(("players", "table"), [(NOVICE, None), (EXPERT, "highrollers")])
def test_only_an_expert_asks_for_a_table(players, table):
    game = at_menu(resume=saved(DEAL, *control(1), players=players))
    game.down("return")
    game.tick()
    assert game.machine.solver.wanted_table == table


def test_the_expert_passes_a_bad_board():
    game = resumed(DEAL, *LEAVING_THE_9, *control(1), players=EXPERT)
    game.wait_for("ANNA must roll")


@pytest.mark.slow
def test_a_gamepad_alone_plays_from_the_title_to_quit():
    game = at_menu()
    pad(game, "fire", "fire", "fire")
    pad(game, "right", "fire", "fire", "second", "down", "fire", "down", "left", "left", "fire")
    for _ in range(4000):
        text = game.text()
        if "PLAY ON" in text or "no high score" in text:
            break
        if "your answer?" in text:
            pad(game, *["down"] * (on_screen(game).correct + 1), "fire")
        elif "BM, take numbers" in text:
            _pick_by_pad(game)
        else:
            pad(game, "fire")
    assert events(game, "progress")[-1]["players"][0]["name"] == "BM"
    pad(game, "back", "down", "fire")
    assert game.finished


def _pick_by_pad(game):
    now = match(game)
    assert now.phase is Phase.TAKE
    columns = ((1, 4, 7), (2, 5, 8), (3, 6, 9)) if now.bonus else now.game.board.columns
    wanted = set(now.choices()[0])
    for number in (each for column in columns for each in column if each in now.numbers):
        if number in wanted:
            wanted.remove(number)
            pad(game, "fire")
        if wanted:
            pad(game, "down")
    pad(game, "fire")
