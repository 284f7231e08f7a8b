"""What people's turns and computers' share: the roll, and the verdict on a box."""

from collections.abc import Iterator

from amiga.dicey.context import DiceyContext, Scene, Speed
from amiga.dicey.views.motion import Flight
from amiga.dicey.views.page import View
from amiga.dicey.views.table import CHEER_FRAMES, Table
from amiga.dicey.views.wording import box_name
from engine.scene import animate
from rules.dicey import UPPER, Game, Session, is_dicey

_QUIET_FRAME = 2
"""Little else changes in it, and nobody has yet cut the roll short."""


def roll(
    context: DiceyContext,
    session: Session,
    keep: tuple[bool, ...],
    hint: str = "",
    hurried: bool = False,
) -> Scene[bool]:
    """True if the player cut the show short. The dice are saved first, so none is rolled twice."""
    first = not session.game.dice
    session.roll(keep)
    context.save(session)
    context.focus = None
    frames = max(0 if hurried else context.speed.value // context.haste, Speed.FAST.value // 2)
    flights = tuple(
        None if kept else Flight.thrown(context.animation, frames, first) for kept in keep
    )
    table = Table(session.players, session.game, keep, hint, context.coach, watching=True)
    cut_short = yield from animate(_tumbling(context, session, table._replace(flights=flights)))
    if is_dicey(session.game.dice):
        context.play_sound("ELBELL")
        moments = range(0, CHEER_FRAMES, context.haste)
        cheers = (table._replace(cheering=True, frame=at).view for at in moments)
        cut_short |= yield from animate(cheers)
    return cut_short


def _tumbling(context: DiceyContext, session: Session, table: Table) -> Iterator[View]:
    flights = [flight for flight in table.flights if flight]
    frames = max(flight.frames for flight in flights)
    for frame in range(frames):
        if frame == _QUIET_FRAME:
            context.think_ahead(session)
        knock, pose = max((flight.knocks_at(frame), flight.first_pose) for flight in flights)
        if knock:
            context.play_sound("TICK", volume=16 + 16 * knock, pitch=88 + pose)
        yield table._replace(frame=frame).view


def verdict(game: Game) -> str:
    """What this turn's entry brought."""
    assert game.entry is not None
    points, name = game.card[game.entry] or 0, box_name(game.entry)
    words = f"{points} in {name}" if points else f"{name} forfeited: 0"
    without = game.card.with_box(game.entry, None)
    if game.entry in UPPER and (bonus := game.card.upper_bonus - without.upper_bonus):
        words += f", {bonus} bonus"
    return words + ", 100 extra" * game.earns_extra
