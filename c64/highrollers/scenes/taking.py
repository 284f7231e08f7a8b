"""Taking numbers that add up to the roll."""

from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import CONFIRM, ERASE, MOVE, NUMBER, View, keyed, moves
from c64.highrollers.scenes.coach import advice, coach_prompt, coached, computer_move, toggle_coach
from c64.highrollers.scenes.dice import in_turn, resting_dice
from c64.highrollers.scenes.waits import frames, wait
from c64.highrollers.sides import Member
from c64.highrollers.views.board import TURN_FRAMES, BoardScreen
from c64.highrollers.views.stage import Mood, Stage
from c64.highrollers.views.wording import dollars, summed
from engine.keys import DIRECTIONS
from engine.names import worded
from engine.prompts import Action, Kind, Prompt
from rules.highrollers import Session, Take
from rules.highrollers.board import MOST_TAKEN, NUMBER_RANGE


def take(context: RollersContext, session: Session) -> Scene[None]:
    move = yield from in_turn(context, session, _pick)
    seat = session.match.player
    before = context.stage(session).spotlight(seat)
    name, dice = context.turn(session, seat).name, resting_dice(session)
    context.play(session, move)
    message = worded("{} takes {}", name, summed(sorted(move.numbers, reverse=True)))
    context.sound.play(music.TAKEN)
    leaving = BoardScreen(before, message, dice=dice, picked=move.numbers)
    for turn in (0, 1):
        if (yield from wait(replace(leaving, turning=move.numbers, turn=turn), TURN_FRAMES)):
            return

    after = context.stage(session)
    columns = zip(before.columns, after.columns, strict=True)
    cleared = [now.amount for then, now in columns if now.holder != then.holder]
    # The podiums stay as they were until the game's end has been announced.
    stage = replace(after, contestants=before.contestants)
    screen = BoardScreen(stage, message, dice=dice)
    if cleared:
        context.sound.play(music.COLUMN)
        what = "a column" if len(cleared) == 1 else f"{len(cleared)} columns"
        detail = f"and holds {what} worth {dollars(sum(cleared))}"
        screen = replace(screen, stage=stage.spotlight(seat, Mood.GLAD), detail=detail)
    yield from wait(screen, frames(2 if cleared else 0.7))


def _pick(context: RollersContext, session: Session, who: Member) -> Scene[Take]:
    total, stage = sum(session.match.dice), context.stage(session).spotlight(session.match.player)
    message = (
        worded("{} rolls {}", who.name, total)
        if who.level
        else worded("{}, take numbers that make {}", who.name, total)
    )
    screen = BoardScreen(stage, message, dice=resting_dice(session))
    if who.level:
        return _computer_picks(context, session, screen)
    return _person_picks(context, session, screen, who.seat or 0)


def _computer_picks(context: RollersContext, session: Session, screen: BoardScreen) -> Scene[Take]:
    move = yield from computer_move(context, session, screen)
    assert isinstance(move, Take)
    screen = replace(screen, advice=advice(context, session))
    numbers = sorted(move.numbers, reverse=True)
    for count in range(len(numbers) + 1):
        picked = numbers[:count]
        if picked:
            context.sound.play(music.STEP)
        shown = replace(screen, picked=frozenset(picked), detail=summed(picked))
        if (yield from wait(shown, frames(0.45 if picked else 0.8))):
            break
    return move


def _person_picks(
    context: RollersContext, session: Session, screen: BoardScreen, seat: int
) -> Scene[Take]:
    picking = _Picking(context, screen.stage, sum(session.match.dice), seat)
    while not picking.confirmed:
        shown = replace(
            screen,
            picked=frozenset(picking.picked),
            cursor=picking.cursor,
            detail=picking.status,
            tip="Move to each one and pick it"
            if picking.cursor
            else "Type or click them, then RETURN",
        )
        note = f"Sum so far: {sum(picking.picked)} of {sum(session.match.dice)}"
        shown = coached(context, session, shown)
        view = View(shown, picking.prompts, notes=((seat, note),))
        act = yield view
        while act is None and (shown.advice or not context.coach):
            act = yield view
        if act:
            toggle_coach(context, session, act)
            picking.take(act.action)
    return Take(picking.picked)


class _Picking:
    """The numbers picked so far. With the cursor off the board, Return confirms them."""

    def __init__(self, context: RollersContext, stage: Stage, total: int, seat: int | None) -> None:
        self._seat = seat
        self.picked: list[int] = []
        self.confirmed = False
        self._sound = context.sound
        self._total = total
        self._refusal = ""
        self._tiles = {
            (across, down): number
            for across, column in enumerate(stage.columns)
            for down, number in enumerate(column.numbers)
            if number in stage.numbers
        }
        self._last_cursor = min(self._tiles)
        self.cursor = self._last_cursor if context.gamepad else None

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        seat, cursor = self._seat, self.cursor
        numbers = (
            Prompt(
                Action(NUMBER, number),
                str(number),
                seat,
                Kind.NUMBER,
                chosen=number in self.picked,
                enabled=number in self._tiles.values(),
                keys=(str(number),),
                hint=None if cursor else ("1-9", "Pick"),
            )
            for number in NUMBER_RANGE
        )
        confirm = Prompt(CONFIRM, "Take", seat, enabled=sum(self.picked) == self._total)
        if cursor:
            under_cursor = Action(NUMBER, self._tiles[cursor])
            by_return = keyed(under_cursor, "return space", ("RETURN", "Pick"), seat)
        else:
            by_return = keyed(CONFIRM, "return", ("RETURN", "OK"), seat)
        steps = moves(("◄►", "Move") if cursor else None, seat)
        erase = keyed(ERASE, "backspace delete", seat=seat)
        return (*numbers, confirm, *steps, by_return, erase, coach_prompt(seat))

    @property
    def status(self) -> str:
        if self._refusal or not self.picked:
            return self._refusal
        short = self._total - sum(self.picked)
        so_far = summed(self.picked)
        if short == 0:
            return f"{so_far} makes {self._total} ✓  ►TAKE◄"
        if short < 0:
            way_out = "" if self.cursor else ". DEL drops one"
            return f"{so_far} is {-short} too many{way_out}"
        return f"You have {so_far} and need {short} more"

    def take(self, action: Action) -> None:
        self._refusal = ""
        if action.name == NUMBER:
            if not self.cursor or self._tiles[self.cursor] != action.value:
                self.cursor = None
            self._toggle(int(action.value))
        elif action.name == MOVE:
            self._move(*DIRECTIONS[str(action.value)])
        elif action == ERASE and self.picked:
            self._toggle(self.picked[-1])
        elif action == CONFIRM:
            self._confirm()

    def _toggle(self, number: int) -> None:
        self._sound.play(music.STEP)
        if number in self.picked:
            self.picked.remove(number)
        elif number not in self._tiles.values():
            self._refuse(f"The {number} is no longer on the board")
        elif len(self.picked) == MOST_TAKEN:
            self._refuse("Four numbers at most. Drop one first")
        else:
            self.picked.append(number)
        if sum(self.picked) == self._total:
            self.cursor = None

    def _confirm(self) -> None:
        made = sum(self.picked)
        if made == self._total:
            self.confirmed = True
        elif self.picked:
            self._refuse(f"✗ That makes {made}, not {self._total}. Change it")
        else:
            self._refuse("Pick numbers by digit or cursor first")

    def _refuse(self, why: str) -> None:
        self._refusal = why
        self._sound.play(music.REFUSED)

    def _move(self, across: int, down: int) -> None:
        """To the next tile that way, and from the end of a line to the start of the next.

        Past the last tile a finished sum can be confirmed again.
        """
        if self.cursor:
            order = sorted(self._tiles, key=lambda tile: tile[::-1] if across else tile)
            place = order.index(self.cursor) + across + down
            if place == len(order) and sum(self.picked) == self._total:
                self.cursor = None
                return
            self._last_cursor = order[place % len(order)]
        self.cursor = self._last_cursor
        self._sound.play(music.STEP)
