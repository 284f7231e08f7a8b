"""Every screen of High Rollers, each reached by a script. A slash here ends a script's line."""

import pytest

from c64.dump import read_dump
from disk import writer
from disk.petscii import encode
from rules.highrollers import Roll
from rules.players import Player
from tests.c64.highrollers.playing import (
    BONUS_OVER,
    DEAL,
    EXPERT,
    LONG_NAMES,
    QUIZ,
    bonus_round,
    control,
    evening,
    facing,
    game_won_by,
    saved,
    throw,
    turns,
)
from tests.c64.highrollers.whole_questions import BORROWED, CIRCLE, CITIES, FULL, ICE, TOKYO, TRAIN

SCORES = [
    {"id": name, "name": name, "points": points, "coached": name == "CY"}
    for name, points in [("WILHELMINA", 1_234_500), ("BOB", 15_400), ("CY", 9100), ("DEE", 100)]
]
MIDWAY = [*game_won_by(1), DEAL, *turns(0, (7, 4, 1), (9,))]
NINE_LEFT = [DEAL, *turns(0, (8, 3), (7, 4), (6, 5), (1, 2)), *control(1)]
NEARLY_CLEAR = bonus_round(0, (9,), (8,), (7,), (6, 4), (3, 2, 1))

WIDE = "b" + ":".join(
    [
        "Which of these three answers is the one that fills all forty columns of its line"
        "and so leaves no room for its letter?",
        "This one is quite short",
        "This one takes up forty columns exactly.",
        "This one falls just short of forty",
    ]
)
LABELLED = "aWhich comes first?:A) The first:B) The second:C) The third"
ACCENTS = {
    "text": "¿Qué? Öl à 20°C: schön für 5 €?",
    "answers": ["Île de Ré", "São Tomé", "Århus: Straße"],
    "correct": 0,
}
LENIENT = "d" + ":".join(
    [
        "A lenient question may have four lines  of text and four answers as well, which "
        "makes eight lines in all. Which answer  comes last?",
        *[f"Answer {place} is as wide as the whole screen" for place in "1234"],
    ]
)

MENU = "press return"
FILES = f"{MENU} / press 1"
NAME = f"{FILES} / press return / press 3 / type Anna"
ASKED = f"{NAME} / press return / type Bob / press return / until Buzz if you know"
RESUMED = "press return / press return"
RESULTS = f"{RESUMED} / press r / until take numbers / type 5 / press return / until PLAY ON"

ROSTER = f"{FILES} / press return / press 4 / " + " / ".join(
    f"type {name} / press return" for name in ("Anna", "Bob", "Cy")
)
STANDINGS = f"{RESUMED} / wait 50"


def between_matches(*moves, **how):
    return lambda: {"resume": evening(*moves, **how)}


def playing(*moves, players=LONG_NAMES, next_dice=None, **options):
    return lambda: {"resume": saved(*moves, players=players, next_dice=next_dice), **options}


def asking(question):
    return lambda: {"resume": facing(question, (Player("ŁUCJA"), Player("ЖЕНЯ")))}


def given(**options):
    return lambda: options


SCREENS = {
    "title": ("wait 1", given()),
    "menu": (MENU, given()),
    "menu-in-a-match": (f"{ASKED} / press escape", given()),
    "menu-file-used-up": (f"{ASKED} / wait 1000", given(text=LABELLED)),
    "resume": (MENU, playing(*MIDWAY)),
    **{
        f"instructions-{page + 1}": (f"{MENU} / press 2" + " / press return" * page, given())
        for page in range(4)
    },
    "files": (FILES, given()),
    "files-many": (f"{FILES} / press down", given(many_files=True)),
    "scores": (f"{MENU} / press 4", given(scores=SCORES)),
    "scores-empty": (f"{MENU} / press 4", given()),
    "players": (f"{FILES} / press return / press down", given()),
    "players-keep": (
        f"{RESULTS} / press escape / press 1 / press 2 / press return",
        playing(*NEARLY_CLEAR, next_dice=(2, 3)),
    ),
    "name": (NAME, given()),
    "name-gamepad": (f"{NAME} / press up at pad1-up", given()),
    "new-board": (f"{NAME} / press return / press return / wait 70", given()),
    "get-ready": (RESUMED, playing(*MIDWAY)),
    "question": (f"{ASKED} / wait 200", given()),
    "question-buzzed": (f"{ASKED} / press > / press down / wait 140", given()),
    "question-wrong": (f"{ASKED} / press z / press c", given(text=WIDE)),
    "question-right": (f"{ASKED} / press z / press a", given(text=LABELLED)),
    "question-lenient": (f"{ASKED} / press z / press up", given(text=LENIENT, lenient=True)),
    "question-nobody": (f"{ASKED} / wait 760", given()),
    "question-computer": (f"{RESUMED} / until EXPERT says", playing(*MIDWAY, players=EXPERT)),
    "roll-or-pass": (f"{RESUMED} / wait 30", playing(*MIDWAY, *control(0))),
    "roll-or-pass-coach": (
        f"{RESUMED} / press tab / press tab / press right",
        playing(*MIDWAY, *control(1)),
    ),
    "passed": (f"{RESUMED} / press p", playing(*MIDWAY, *control(0))),
    "dice-tumbling": (f"{RESUMED} / press r / wait 14", playing(*MIDWAY, *control(0))),
    "double": (
        f"{RESUMED} / press r / until insurance",
        playing(*MIDWAY, *control(0), next_dice=(4, 4)),
    ),
    "insured": (f"{RESUMED} / press r / until pays for it", playing(*NINE_LEFT, next_dice=(4, 4))),
    "bad-roll": (f"{RESUMED} / press r / until A bad roll", playing(*NINE_LEFT, next_dice=(1, 2))),
    "take": (
        f"{RESUMED} / press 4 / press down",
        playing(DEAL, *control(0), Roll(), throw(9), coach=True),
    ),
    "take-refused": (
        f"{RESUMED} / type 53 / press return",
        playing(*MIDWAY, *control(0), Roll(), throw(9)),
    ),
    "taken": (
        f"{RESUMED} / type 52 / press return",
        playing(*MIDWAY, *control(1), Roll(), throw(7)),
    ),
    "column-held": (
        f"{RESUMED} / type 52 / press return / until holds",
        playing(*MIDWAY, *control(1), Roll(), throw(7)),
    ),
    "game-won": (f"{RESUMED} / press r / until wins game", playing(*NINE_LEFT, next_dice=(1, 2))),
    "match-won": (RESUMED, playing(*game_won_by(0), *game_won_by(1), *game_won_by(1))),
    "bonus-round": (f"{RESUMED} / press 6", playing(*bonus_round(1, (9, 2)), throw(10))),
    "bonus-cleared": (
        f"{RESUMED} / press r / until take numbers / type 5 / press return / until is clear",
        playing(*NEARLY_CLEAR, next_dice=(2, 3)),
    ),
    "results": (f"{RESULTS} / wait 40", playing(*NEARLY_CLEAR, next_dice=(2, 3))),
    "results-computer": (f"{RESUMED} / press return", playing(*bonus_round(1), players=EXPERT)),
    "recap": (
        f"{RESULTS} / press r / until RECAP / wait 2",
        playing(*NEARLY_CLEAR, next_dice=(2, 3)),
    ),
    "ending-a-run": (
        f"{RESULTS} / press escape / press 1",
        playing(*NEARLY_CLEAR, next_dice=(2, 3)),
    ),
    "false-start": (f"{RESUMED} / press z / until Buzz if you know", playing(*MIDWAY)),
    "question-late": (f"{ASKED} / press z / until too late", given()),
    "question-accents": (
        f"{RESUMED} / press return / press z",
        given(resume=saved(DEAL) | {"asking": ACCENTS}),
    ),
    "card-wrapped": (f"{RESUMED} / press return / press z / press down", asking(ICE)),
    "card-explained": (f"{RESUMED} / press return / type zb / until Here is why", asking(ICE)),
    "card-mathematics": (f"{RESUMED} / press return / type zc", asking(CIRCLE)),
    "card-letters": (f"{RESUMED} / press return / press z", asking(CITIES)),
    "card-tall": (f"{RESUMED} / press return / press . / press down", asking(TRAIN)),
    "card-full": (f"{RESUMED} / press return / type zb", asking(FULL)),
    "card-undrawn": (f"{RESUMED} / press return", asking(TOKYO)),
    "card-borrowed": (f"{RESUMED} / press return / type zb", asking(BORROWED)),
    "coach-warning": (f"{RESUMED} / press tab", playing(*MIDWAY, *control(1))),
    "take-ready": (f"{RESUMED} / type 53", playing(*MIDWAY, *control(0), Roll(), throw(8))),
    "set-up": (f"{MENU} / press s / press down / press right / press right", given()),
    "set-up-four": (f"{ROSTER} / press 4 / press return / press escape / press s", given()),
    "name-face": (f"{NAME} / press tab / press tab / press tab / press tab", given()),
    "roster": (f"{ROSTER} / press up / press up / press up", given()),
    "roster-teams": (
        f"{ROSTER} / press 5"
        + " / press 4 / press return / press 5 / press return"
        + " / press up",
        given(),
    ),
    "standings": (STANDINGS, between_matches(*BONUS_OVER, people=4)),
    "standings-many": (STANDINGS, between_matches(*BONUS_OVER, people=12, tally=True)),
    "standings-teams": (STANDINGS, between_matches(*BONUS_OVER, people=7, mode="teams")),
    "evening-won": (f"{STANDINGS} / press f", between_matches(*BONUS_OVER, people=4)),
    "new-rival": (f"{RESULTS} / press n", playing(*NEARLY_CLEAR, next_dice=(2, 3))),
}


def disks(folder, text=None, many_files=False):
    if text:
        (folder / "card.seq").write_text(text, encoding="ascii")
        return [folder / "card.seq"]
    if not many_files:
        return [QUIZ]
    image = writer.new()
    for name in ("HISTORY", "SPORT", "ABCDEFGHIJ", "FOOD"):
        records = encode("aIs this whole?:Yes:No\n" + "zThis is not:Yes:No\n" * (name == "SPORT"))
        image = writer.put(image, f"QUEST.{name}".encode(), records)
    (folder / "pub.d64").write_bytes(image)
    long_name = folder / "the quiz for the office party, round 2.seq"
    long_name.write_bytes(QUIZ.read_bytes())
    return [folder / "pub.d64", long_name, folder / "pub.d64", QUIZ]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", SCREENS)
def test_screen(screens, tmp_path, name):
    steps, options = SCREENS[name][0], dict(SCREENS[name][1]())
    files = disks(tmp_path, options.pop("text", None), options.pop("many_files", False))
    script = tmp_path / "steps.txt"
    script.write_text(steps.replace(" / ", "\n"), "utf-8")
    game = screens.launch("highrollers", seed=1, disks=files, **options)
    game.run_script(script)
    screens.check(game, name)
    assert (read_dump(game.dump()).pixels() == game.pixels()).all()
