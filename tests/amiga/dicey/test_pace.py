"""Quick and Wait, and the rival as a player meets it."""

from engine.input import Act, Guest
from engine.prompts import Kind
from rules.dicey import Category
from rules.players import Level, Player
from tests.amiga.dicey.playing import all_but_the_last_box, resumed, started
from tests.amiga.dicey.test_party import ANNA, Console
from tests.support import events

PLAYERS = ["ANNA", Player("HAL", Level.NOVICE)]


def at_the_computers_turn(pace):
    options = {"settings": {"pace": pace}}
    return resumed([("11236", Category.ACES)], players=PLAYERS, options=options)


def test_wait_holds_a_computers_entry_for_a_key_or_a_pad():
    for key in (("space",), ("return", "pad1-fire")):
        game = at_the_computers_turn("wait")
        game.tick(1500)
        assert "Space OK" in game.text()
        game.press(*key)
        assert "ANNA to roll, round 2" in game.text()


def test_a_guest_goes_on_from_it_by_phone():
    party = Console(Guest("Hal", None, "novice"), ANNA, settings={"pace": "wait"})
    party.give(frames=1500)
    (button,) = (each for each in party.panel.for_seat(1) if each.kind is Kind.BUTTON)
    party.give(Act(1, button.action))
    assert party.panel.message.startswith("Anna's turn")


def test_quick_shortens_a_computers_turn_and_leaves_its_play():
    frames, moves = {}, {}
    for pace in ("quick", "normal"):
        game, frames[pace] = at_the_computers_turn(pace), 0
        while "ANNA to roll" not in game.text():
            game.tick(10)
            frames[pace] += 10
        moves[pace] = events(game, "progress")[-1]["moves"]
    assert frames["quick"] < frames["normal"] / 2
    assert moves["quick"] == moves["normal"]


def test_the_set_up_remembers_the_pace():
    kept = {each["key"]: each["value"] for each in events(started("00"), "remember")}
    assert kept["settings"]["value"]["pace"]["chosen"] == "quick"


def test_the_rival_aims_at_what_its_player_scores():
    game = resumed(all_but_the_last_box(1), dice="11236", players=["Anna"])
    game.type("scd")
    kept = {"rival": events(game, "remember")[-1]["value"]}
    assert kept["rival"]["value"] == [{"name": "Anna", "average": (200 + 40) // 2, "games": 1}]
    for name, aim in (("ANNA", 120), ("Bob", 200)):
        game = started(f"{name}\n666", remembered=kept)
        game.press("r")
        assert events(game, "progress")[-1]["aim"] == aim
