"""A computer's turn, slow enough to follow until somebody hurries it."""

from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.scenes.throwing import roll, verdict
from amiga.dicey.views.card import Purpose, Sheet
from amiga.dicey.views.page import GO_ON, View, names_of
from amiga.dicey.views.table import ROLL, SCORE, Table
from amiga.dicey.views.wording import HURRY
from engine.names import worded
from engine.prompts import Action
from engine.scene import pause
from rules.dicey import Category, Decision, Keep, Session, Write
from rules.players import Level

# Pauses, as shares of the time that a roll takes.
_BEFORE_ROLLING, _THINKING, _PER_DIE, _PRESSING = 0.35, 0.55, 0.14, 0.12
_CHOOSING_A_BOX, _READING_THE_CARD = 0.7, 1.3
_HURRIED = 6


def computer_turn(context: DiceyContext, session: Session) -> Scene[None]:
    return _Turn(context, session).play()


class _Turn:
    def __init__(self, context: DiceyContext, session: Session) -> None:
        self._context, self._session = context, session
        self._keep = session.game.kept
        self._hurried = False
        self._hint = "" if context.demo else HURRY

    def play(self) -> Scene[None]:
        session = self._session
        self._context.focus = None
        if not session.game.dice:
            yield from self._pause(self._table(), _BEFORE_ROLLING)
            yield from self._roll()
        while session.game.entry is None:
            move = yield from self._decide()
            if isinstance(move, Keep):
                yield from self._pick(move.keep)
                yield from self._roll()
            else:
                yield from self._score(move.category)
        if not self._context.holds_verdicts:
            yield from self._pause(self._card(verdict(session.game)), _READING_THE_CARD)
        held = Sheet(session.players, session.game, Purpose.HELD, verdict(session.game)).view
        while self._context.holds_verdicts:
            if (act := (yield held)) and act.action == GO_ON:
                return

    def _decide(self) -> Scene[Decision]:
        session, adviser = self._session, None
        if session.players[session.game.player].level is not Level.NOVICE:
            while (adviser := self._context.adviser(session)) is None:
                yield self._table()
        yield from self._pause(self._table(), _THINKING)
        return session.computer_move(adviser)

    def _pick(self, keep: tuple[bool, ...]) -> Scene[None]:
        for number, kept in enumerate(keep):
            if kept != self._keep[number]:
                self._keep = (*keep[: number + 1], *self._keep[number + 1 :])
                self._context.play_sound("CLICK")
                yield from self._pause(self._table(), _PER_DIE)
        yield from self._pause(self._table(), _BEFORE_ROLLING)

    def _roll(self) -> Scene[None]:
        yield from self._press(ROLL)
        rolling = roll(self._context, self._session, self._keep, self._hint, self._hurried)
        self._hurried |= yield from rolling

    def _score(self, box: Category) -> Scene[None]:
        yield from self._press(SCORE)
        name = names_of(self._session.players)[self._session.game.player]
        status = worded("{} is choosing a box", name)
        yield from self._pause(self._card(status, box), _CHOOSING_A_BOX)
        self._context.play_sound("CLICK")
        self._context.play(self._session, Write(box))

    def _press(self, icon: Action) -> Scene[None]:
        self._context.play_sound("CLICK")
        yield from self._pause(self._table(icon), _PRESSING)

    def _pause(self, view: View, share: float) -> Scene[None]:
        haste = _HURRIED if self._hurried else self._context.haste
        frames = round(self._context.speed.value * share / haste)
        self._hurried |= yield from pause(view, max(frames, 1))

    def _table(self, reaching_for: Action | None = None) -> View:
        context, session = self._context, self._session
        advice = context.advice(session) if context.demo else None
        table = Table(session.players, session.game, self._keep, self._hint, context.coach, advice)
        return table._replace(watching=True, reaching_for=reaching_for).view

    def _card(self, status: str, box: Category | None = None) -> View:
        players, game = self._session.players, self._session.game
        return Sheet(players, game, Purpose.WATCHING, status, pencil_over=box or game.entry).view
