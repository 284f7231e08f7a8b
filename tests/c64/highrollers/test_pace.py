"""Quick and Wait, taking turns, unlimited time, and the rival as a player meets it."""

import pytest

from engine.input import Act, Begin, Guest, Seating
from engine.prompts import Kind
from rules.highrollers import Answer, Roll, Session
from rules.players import Level, Player
from tests.c64.highrollers.playing import (
    DEAL,
    EXPERT,
    PEOPLE,
    answer,
    at_menu,
    at_question,
    control,
    pad,
    resumed,
    shows,
    turns,
)
from tests.c64.highrollers.test_party import Console
from tests.support import events

MINUTE = 3000
RIVAL = (Player("ANNA"), Player("RIVAL", Level.RIVAL))
TURNS = {"take_turns": True}


def frames_showing(game, text):
    count = 0
    while shows(game, text):
        game.tick(5)
        count += 5
    return count


def answered_wrongly(pace):
    game = at_question(settings={"pace": pace})
    game.press("z")
    answer(game, right=False)
    return game


def test_wait_holds_a_verdict_for_a_key_a_pad_or_a_button():
    def tap(game):
        button = game.machine.panel().buttons()[0]
        game.machine.give(Act(button.seat, button.action))
        game.tick()

    for go_on in (lambda game: game.press("space"), lambda game: pad(game, "fire"), tap):
        game = answered_wrongly("wait")
        game.tick(MINUTE)
        assert shows(game, "ANNA was wrong")
        go_on(game)
        assert shows(game, "BOB, roll or pass?")


def test_wait_holds_a_bad_roll_and_the_games_end():
    moves = DEAL, *turns(0, (2,)), *turns(1, (1, 3)), *control(1), Roll()
    game = resumed(*moves, next_dice=(1, 2), settings={"pace": "wait"})
    for verdict in ("A bad roll! Nothing makes 3", "ANNA wins game 1!"):
        game.tick(MINUTE)
        assert shows(game, verdict)
        game.press("return")


def test_at_a_party_those_at_the_podiums_go_on_from_a_held_verdict():
    party = Console(3, settings={"pace": "wait"})
    party.give(frames=MINUTE)
    assert "Nobody buzzed" in party.panel.message
    assert [seat for seat, note in party.panel.notes if note.startswith("It was: ")] == [0, 1, 2]
    buttons = [each for each in party.panel.prompts if each.kind is Kind.BUTTON]
    assert [each.seat for each in buttons] == [0, 1]
    party.give(Act(1, buttons[1].action))
    assert "Nobody buzzed" not in party.panel.message


def test_quick_shortens_the_pauses_and_not_the_clock():
    verdict, clock = {}, {}
    for pace in ("quick", "normal"):
        verdict[pace] = frames_showing(answered_wrongly(pace), "was wrong")
        clock[pace] = frames_showing(at_question(settings={"pace": pace}), "Buzz if you know")
    assert verdict == {"quick": 70, "normal": 140}
    assert clock == {"quick": 750, "normal": 750}


def test_the_set_up_remembers_both():
    game = at_menu()
    game.type("s89")
    chosen = events(game, "remember")[-1]["value"]["value"]
    assert (chosen["pace"]["chosen"], chosen["take_turns"]["chosen"]) == ("wait", True)


@pytest.mark.parametrize("players", [PEOPLE, EXPERT])
def test_questions_alternate_with_no_buzzer(players):
    game = resumed(DEAL, players=players, settings=TURNS | {"pace": "quick"})
    for _ in range(2000):
        panel = game.machine.panel()
        assert not panel.racing and Kind.BUZZER not in {each.kind for each in panel.prompts}
        game.tick(9)
        asked = [each["asking"] for each in events(game, "progress") if "asking" in each]
        if len({each["text"] for each in asked}) == 4:
            break
        if shows(game, "take numbers"):
            session = Session.from_record(events(game, "progress")[-1])
            game.type("".join(map(str, session.match.choices()[0])))
        game.press("return")
    session = Session.from_record(events(game, "progress")[-1])
    assert [each.player for each in session.moves if isinstance(each, Answer)] == [0, 1, 0]


def test_a_turn_lasts_twenty_seconds_and_a_second_return_answers_nothing():
    game = at_question(EXPERT, settings=TURNS)
    game.press("return")
    assert 990 <= frames_showing(game, "ANNA, your answer?") <= 1000
    assert shows(game, "ANNA was too late")


def test_with_unlimited_time_the_computer_has_only_what_is_passed_to_it():
    game = at_question(EXPERT, settings={"answer_time": "unlimited"})
    game.tick(MINUTE)
    assert shows(game, "Buzz if you know")
    game.press("p")
    assert shows(game, "EXPERT buzzes")


def test_with_unlimited_time_the_rival_takes_turns():
    game = at_question(RIVAL, settings={"answer_time": "unlimited"})
    game.tick(MINUTE)
    assert shows(game, "ANNA, your answer?")


def against_the_rival(name, **options):
    game = at_menu(**options)
    game.type(f"1\n5{name}\n")
    game.wait_for("Buzz if you know")
    return game


def test_the_rival_remembers_each_person_by_name():
    game = against_the_rival("Anna")
    game.press("z")
    answer(game)
    kept = {each["key"]: each["value"] for each in events(game, "remember")}
    learnt = {"speed": 1, "knowledge": 69, "slack": 0}
    assert kept["rival"]["value"] == [{"name": "ANNA", **learnt}]
    for name, known in (("anna", True), ("Bob", False)):
        begun = events(against_the_rival(name, remembered=kept), "progress")[-1]
        assert (begun["rival"] == learnt) is known


def party_of(*guests, mode="teams", **options):
    party = Console(0, "no mode yet", **options)
    party.give(Seating(guests), Begin(mode))
    return party


def until(party, condition):
    for _ in range(MINUTE):
        if found := condition():
            return found
        party.give()
    raise AssertionError(party.panel)


def test_a_rival_in_a_team_keeps_the_teams_level():
    guests = Guest("Ann", "phone0"), Guest("Bob", "phone1", team=1), Guest("R", None, "rival", 0, 1)
    party = party_of(*guests)
    until(party, lambda: "control" in party.panel.message)
    saved = Session.from_record(party.record)
    assert party.record["version"] == 2
    assert saved.rival.speed == saved.rival_at_start.speed - 1


def test_a_turn_passes_over_a_member_who_is_away():
    guests = Guest("Ann", "phone0", away=True), Guest("Bob", "phone1"), Guest("Cy", team=1)
    party = party_of(*guests, settings=TURNS)
    until(party, lambda: party.panel.asking)
    assert party.panel.waiting_for == (1,)


def test_with_unlimited_time_a_lone_guest_passes_by_phone():
    guests = Guest("Ann", "phone0"), Guest("Hal", None, "expert", team=1)
    party = party_of(*guests, settings={"answer_time": "unlimited"})
    party.give(frames=MINUTE)
    (leave,) = (each for each in party.panel.for_seat(0) if each.label == "Pass")
    party.give(Act(0, leave.action))
    assert "Buzz if" not in party.panel.message
