"""The buzzers: whose they are, and the lock that a false start earns."""

from collections.abc import Callable, Iterable, Sequence

from c64.highrollers import music
from c64.highrollers.context import RollersContext
from c64.highrollers.controls import (
    BUZZ,
    BUZZER_KEYS,
    CARD,
    Screen,
    View,
    buzzer_keys,
    key_caps,
    keyed,
)
from c64.highrollers.scenes.waits import frames
from c64.highrollers.sides import Member
from c64.highrollers.views.stage import Mood, Stage
from engine.input import Act
from engine.names import whole
from engine.prompts import FALSE_START, Action, Kind, Prompt
from engine.scene_machine import RESEATED
from rules.highrollers import Session
from rules.highrollers.evening import TEAM_NAMES
from rules.highrollers.moves import SEATS

_LOCK = frames(0.5)
_LOCKED = "Too soon! Your buzzer is locked for a moment"


class Buzzers:
    """Time counts in frames from when the question shows."""

    def __init__(self, context: RollersContext, session: Session) -> None:
        self._context, self._session = context, session
        self._locked_until: dict[int | None, int] = {}
        self.refresh()

    def refresh(self) -> None:
        """Look again at who is at the podiums."""
        context, session = self._context, self._session
        self._stage = context.stage(session)
        self.sides = [context.members(session, side) for side in SEATS]
        self._people = [[each for each in side if not each.level] for side in self.sides]
        self.people = [each for side in self._people for each in side]
        self._shown: dict[object, tuple[Stage, tuple[Prompt, ...]]] = {}

    def side_of(self, member: Member) -> int:
        return int(member not in self.sides[0])

    def pressed(self, act: Act, now: int, open_to: Sequence[Member]) -> Member | None:
        """Who has buzzed. Anybody who is too soon, or still locked, is locked from `now`."""
        if act.action == RESEATED:
            self.refresh()
        for member in self.people:
            if member.seat == act.seat and act.action.name in (BUZZ, FALSE_START.name):
                if (
                    act.action != FALSE_START
                    and member in open_to
                    and not self._locked(member, now)
                ):
                    return member
                self._locked_until[member.seat] = now + _LOCK
                self._context.sound.play(music.REFUSED)
        return None

    def view(
        self,
        now: int,
        open_to: Sequence[Member],
        screen_on: Callable[[Stage], Screen],
        other: Prompt,
    ) -> View:
        locked = tuple(each for each in self.people if self._locked(each, now))
        state = locked, tuple(open_to), self._context.gamepad
        if state not in self._shown:
            stage = self._stage
            for side in map(self.side_of, locked):
                stage = stage.changing(side, sign="TOO SOON!", locked=True, mood=Mood.GLUM)
            self._shown[state] = stage, tuple(self._each_prompt(*state))
        stage, prompts = self._shown[state]
        notes = tuple((each.seat or 0, _LOCKED) for each in locked)
        return View(screen_on(stage), (*prompts, other), notes=notes)

    def _locked(self, member: Member, now: int) -> bool:
        return now < self._locked_until.get(member.seat, 0)

    def _each_prompt(
        self, locked: Sequence[Member], open_to: Sequence[Member], gamepad: bool
    ) -> Iterable[Prompt]:
        """A buzzer is `chosen` while a press on it cannot win."""
        guests, alone = self._context.guests, len(self.people) == 1
        for side, people in enumerate(self._people):
            caps = key_caps(
                buzzer_keys(side, 0, 1) if guests else BUZZER_KEYS[side][: max(len(people), 2)]
            )
            name = self._stage.name(side)
            name = name.removesuffix(" TEAM") if name in TEAM_NAMES else name
            hint = ("FIRE", "Buzz") if gamepad else (caps, "Buzz" if alone else name)
            for place, member in enumerate(people):
                keys = buzzer_keys(side, place, min(len(people), 2) if guests else len(people))
                pad = guests[member.seat or 0].device if guests else f"pad{2 * place + side + 1}"
                places = (*(f"@{key}" for key in keys), "@fire" if alone else f"@{pad}-fire")
                yield Prompt(
                    Action(BUZZ, side),
                    "Buzz",
                    member.seat,
                    Kind.BUZZER,
                    "" if alone or guests else whole(name),
                    chosen=member in locked or member not in open_to,
                    keys=places,
                    hint=hint,
                )
                if guests and open_to:
                    yield keyed(FALSE_START, "", seat=member.seat)
                if alone:
                    yield keyed(CARD, "", seat=member.seat)
