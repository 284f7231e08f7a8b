"""Gathering three to eight people for an evening."""

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BACK, ERASE, MENU, MOVE, View, command
from c64.highrollers.regulars import FEWEST_PEOPLE, MOST_PEOPLE
from c64.highrollers.scenes.choice import Choice
from c64.highrollers.scenes.naming import take_name
from c64.highrollers.views.evening import RosterScreen
from c64.highrollers.views.stage import Contestant
from engine.prompts import Action
from engine.scene import show_until
from rules.highrollers import Session
from rules.highrollers.evening import Mode, Person

_ADD, _MODE, _START = "add", "mode", "start"
_TEAMS = ("Blue", "Green")
_DROP = command(ERASE, "backspace delete second", ("DEL", "Drop"))


def gather_people(context: RollersContext) -> Scene[Session | None]:
    """The last evening's people are offered again. None for the back arrow."""
    regulars = context.regulars
    while regulars.count < FEWEST_PEOPLE:
        if not (yield from _name(context, regulars.count)):
            return None
    on: int | str = _START
    while True:
        rows = _rows(context)
        keys = list(rows)
        choice = Choice(
            context,
            list(rows.values()),
            cursor=keys.index(on if on in keys else _START),
            hints=(None, ("▲▼", "Move"), ("RETURN", "OK")),
        )
        on = keys[choice.cursor or 0]
        droppable = isinstance(on, int) and regulars.count > FEWEST_PEOPLE
        screen = RosterScreen(
            tuple(rows.values()),
            regulars.count,
            choice.cursor,
            _shown(context, on),
            _advice(context, on),
        )
        prompts = (*choice.prompts, *[_DROP] * droppable, MENU)
        act = yield from show_until(View(screen, prompts))
        sideways = act.action in (Action(MOVE, "left"), Action(MOVE, "right"))
        chosen = None if sideways else choice.take(act)
        on = keys[choice.cursor or 0 if chosen is None else chosen]
        if act.action == BACK:
            return None
        if on == _MODE and (sideways or chosen is not None):
            regulars.in_teams = not regulars.in_teams
            regulars.save()
        elif isinstance(on, int) and act.action == ERASE:
            regulars.leave(on)
        elif isinstance(on, int) and regulars.in_teams and (sideways or chosen is not None):
            _change_team(context, on)
        elif chosen is not None and on == _START:
            people = [regulars.at(seat) for seat in range(regulars.count)]
            mode = Mode.TEAMS if regulars.in_teams else Mode.WINNER_STAYS_ON
            context.sound.play(music.CHOSEN)
            return context.begin_evening(
                mode, [Person(each.name, None, each.face, each.team) for each in people]
            )
        elif chosen is not None:
            yield from _name(context, on if isinstance(on, int) else regulars.count)


def _rows(context: RollersContext) -> dict[int | str, str]:
    regulars = context.regulars
    rows: dict[int | str, str] = {}
    for seat in range(regulars.count):
        team = _TEAMS[regulars.at(seat).team] * regulars.in_teams
        rows[seat] = f"{regulars.shown(seat):12}{team}"
    if regulars.count < MOST_PEOPLE:
        rows[_ADD] = "Add a person"
    mode = "two teams" if regulars.in_teams else "winner stays on"
    return rows | {_MODE: f"Game: {mode}", _START: "Start"}


def _shown(context: RollersContext, on: int | str) -> Contestant:
    regulars = context.regulars
    seat = on if isinstance(on, int) else regulars.count if on == _ADD else 0
    _, face, team, _ = regulars.at(seat)
    side = team if regulars.in_teams else 0
    return Contestant(side, regulars.shown(seat), face, lit=isinstance(on, int))


def _advice(context: RollersContext, on: int | str) -> str:
    in_teams = context.regulars.in_teams
    if isinstance(on, int):
        return (
            "Choose a name to change its team"
            if in_teams
            else "Choose a name to change it or its face"
        )
    how = "Any member's buzzer counts" if in_teams else "The loser goes to the back of the queue"
    return {_ADD: "Up to eight can play", _MODE: how}.get(on, "Most matches won takes the evening")


def _change_team(context: RollersContext, seat: int) -> None:
    """A team keeps at least one member."""
    regulars, regular = context.regulars, context.regulars.at(seat)
    size = sum(regulars.at(each).team == regular.team for each in range(regulars.count))
    context.sound.play(music.STEP if size > 1 else music.REFUSED)
    if size > 1:
        regulars.put(seat, regular._replace(team=1 - regular.team))


def _name(context: RollersContext, seat: int) -> Scene[bool]:
    regulars = context.regulars
    taken = [regulars.at(each).name for each in range(regulars.count) if each != seat]
    beside = [Contestant(1, regulars.shown(at), regulars.at(at).face) for at in range(seat)[-1:]]
    if not (yield from take_name(context, seat, 0, beside, taken)):
        return False
    regulars.count = max(regulars.count, seat + 1)
    regulars.save()
    return True
