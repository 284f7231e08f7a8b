"""Between the questions of Everyone answers: the two teams, and the best five."""

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import GO, View
from c64.highrollers.scenes.waits import frames
from c64.highrollers.sides import contestant, evening_of, names_at
from c64.highrollers.views.poll import BestScreen, Placed, TeamsScreen
from c64.highrollers.views.stage import Contestant
from engine.names import worded
from engine.prompts import Action, Kind, Prompt
from engine.scene import pause
from rules.highrollers import Session
from rules.highrollers.evening import Evening
from rules.highrollers.moves import SEATS

_GO_ON = Prompt(GO, "Go on", kind=Kind.HOST, keys=("return", "space"), hint=("RETURN", "Go on"))
_FINISH = Prompt(
    Action("finish"), "Finish the evening", kind=Kind.HOST, keys=("f",), hint=("F", "Finish")
)
_TITLES = ("THE BEST", "THE BEST", "BEST TWO", "BEST THREE", "BEST FOUR", "BEST FIVE")


def introduce_the_teams(evening: Evening) -> Scene[object]:
    contestants = tuple(contestant(evening, side) for side in SEATS)
    sizes = tuple(len(evening.side(side)) for side in SEATS)
    screen = TeamsScreen(contestants, sizes, "Your phone says which team is yours")
    return pause(View(screen, (_GO_ON,)), frames(5), (GO,))


def best_screen(evening: Evening, final: bool = False) -> BestScreen:
    names, places, blue = names_at(evening), evening.places(), evening.side(0)
    best = []
    for seat in list(places)[: len(_TITLES) - 1]:
        person = evening.people[seat]
        face = None if person.level else person.face
        who = Contestant(int(seat not in blue), names[seat], face)
        best.append(Placed(places[seat], who, evening.standings[seat].points))
    leaders = list(places.values()).count(1)
    if not (best and best[0].points):
        message = "Nobody has scored"
    elif leaders > 1:
        message = f"{leaders} share first place"
    else:
        template = "{} is the best of {}!" if final else "{} leads a field of {}"
        message = worded(template, best[0].who.name, len(places))
    return BestScreen(_TITLES[len(best)], tuple(best), message, final)


def show_the_best(context: RollersContext, session: Session) -> Scene[None]:
    """Play goes on by itself, unless the host finishes the evening here."""
    context.sound.play(music.COLUMN)
    view = View(best_screen(evening_of(session)), (_GO_ON, _FINISH))
    for _ in range(frames(10)):
        while act := (yield view):
            if act.action in (GO, _FINISH.action):
                context.called_off = act.action != GO
                return
