"""Taking numbers that add up to the roll."""

from dataclasses import replace

from c64.highrollers import music
from c64.highrollers.keys import Key
from c64.highrollers.scenes.coach import COACH, advice, computer_move, toggle_coach
from c64.highrollers.scenes.dice import resting_dice
from c64.highrollers.scenes.flow import MENU, Scene, frames, pause
from c64.highrollers.studio import Studio
from c64.highrollers.views.board import TURN_FRAMES, BoardScreen
from c64.highrollers.views.decor import Hints
from c64.highrollers.views.stage import Mood, Stage
from c64.highrollers.views.wording import dollars, summed
from rules.highrollers import Session, Take
from rules.highrollers.board import MOST_TAKEN

_HINTS = (("1-9", "Pick"), ("RETURN", "OK"), COACH, MENU)


def take(studio: Studio, session: Session, waiting: Hints) -> Scene[None]:
    seat, total = session.match.player, sum(session.match.dice)
    before = Stage.of(session).spotlight(seat)
    name, dice = before.name(seat), resting_dice(session)
    if session.players[seat].is_computer:
        screen = BoardScreen(before, f"{name} rolls {total}", waiting, dice=dice)
        move = yield from _computer_picks(studio, session, screen)
    else:
        screen = BoardScreen(before, f"{name}, take numbers that make {total}", _HINTS, dice=dice)
        move = yield from _person_picks(studio, session, screen)
    studio.play(session, move)
    message = f"{name} takes {summed(sorted(move.numbers, reverse=True))}"
    studio.sound.play(music.TAKEN)
    leaving = BoardScreen(before, message, waiting, dice=dice, picked=move.numbers)
    for turn in (0, 1):
        if (yield from pause(replace(leaving, turning=move.numbers, turn=turn), TURN_FRAMES)):
            return

    after = Stage.of(session)
    columns = zip(before.columns, after.columns, strict=True)
    cleared = [now.amount for then, now in columns if now.holder != then.holder]
    # The podiums stay as they were until the game's end has been announced.
    stage = replace(after, contestants=before.contestants)
    screen = BoardScreen(stage, message, waiting, dice=dice)
    if cleared:
        studio.sound.play(music.COLUMN)
        what = "a column" if len(cleared) == 1 else f"{len(cleared)} columns"
        detail = f"and holds {what} worth {dollars(sum(cleared))}"
        screen = replace(screen, stage=stage.spotlight(seat, Mood.GLAD), detail=detail)
    yield from pause(screen, frames(2 if cleared else 0.7))


def _computer_picks(studio: Studio, session: Session, screen: BoardScreen) -> Scene[Take]:
    move = yield from computer_move(studio, session, screen)
    assert isinstance(move, Take)
    screen = replace(screen, advice=advice(studio, session))
    numbers = sorted(move.numbers, reverse=True)
    for count in range(len(numbers) + 1):
        picked = numbers[:count]
        if picked:
            studio.sound.play(music.STEP)
        shown = replace(screen, picked=frozenset(picked), detail=summed(picked))
        if (yield from pause(shown, frames(0.45 if picked else 0.8))):
            break
    return move


def _person_picks(studio: Studio, session: Session, screen: BoardScreen) -> Scene[Take]:
    picking = _Picking(studio, screen.stage, sum(session.match.dice))
    while not picking.confirmed:
        shown = replace(
            screen,
            picked=frozenset(picking.picked),
            cursor=picking.cursor,
            detail=picking.status,
            tip="Move to each one and pick it"
            if picking.cursor
            else "Type them, then press RETURN",
            hints=picking.hints,
            advice=advice(studio, session),
        )
        key = yield shown
        while key is None and (shown.advice or not studio.coach):
            key = yield shown
        if key and studio.may_act(session, session.match.player, key):
            toggle_coach(studio, key)
            picking.take(key)
    return Take(picking.picked)


class _Picking:
    """The numbers picked so far. With the cursor off the board, Return confirms them."""

    def __init__(self, studio: Studio, stage: Stage, total: int) -> None:
        self.picked: list[int] = []
        self.confirmed = False
        self._sound = studio.sound
        self._total = total
        self._refusal = ""
        self._tiles = {
            (across, down): number
            for across, column in enumerate(stage.columns)
            for down, number in enumerate(column.numbers)
            if number in stage.numbers
        }
        self._last_cursor = min(self._tiles)
        self.cursor = self._last_cursor if studio.gamepad else None

    @property
    def hints(self) -> Hints:
        if self.cursor:
            return (("◄►", "Move"), ("RETURN", "Pick"), COACH, MENU)
        return _HINTS

    @property
    def status(self) -> str:
        if self._refusal or not self.picked:
            return self._refusal
        short = self._total - sum(self.picked)
        so_far = summed(self.picked)
        if short == 0:
            return f"{so_far} makes {self._total} ✓"
        if short < 0:
            way_out = "" if self.cursor else ". DEL drops one"
            return f"{so_far} is {-short} too many{way_out}"
        return f"You have {so_far} and need {short} more"

    def take(self, key: Key) -> None:
        self._refusal = ""
        if key.digit:
            self.cursor = None
            self._toggle(key.digit)
        elif key.step:
            self._move(*key.step)
        elif key.name in ("backspace", "delete") and self.picked:
            self._toggle(self.picked[-1])
        elif self.cursor and key.name in ("return", "space") and not key.is_second_button:
            self._toggle(self._tiles[self.cursor])
        elif key.is_return:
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
