"""The review of a game of Dicey!: each player's card, in points."""

from retrodice.review.model import Cause, Choice, Part, Position, Review, Step
from retrodice.review.wording import Unit, dicey_move
from retrodice.storage.tables import load_table
from rules.dicey import Card, Decision, Done, Game, Keep, Session, Throw, Write
from rules.dicey.advice import Adviser


def review_dicey(session: Session) -> Review:
    adviser = Adviser(load_table(session.table_name), session.game.joker)
    steps: list[list[Step]] = [[] for _ in session.players]
    rolled: Game | None = None
    for before, move, after in session.history():
        name, own_steps = session.players[before.player].name, steps[before.player]
        if isinstance(move, Throw):
            if rolled:
                own_steps.append(_decision(rolled, Keep(move.keep), name, adviser))
            rolled = after
            value = after.card.total + adviser.options(after)[0].expected
            own_steps.append(Step(after.round, Cause.DICE, value))
        elif isinstance(move, Done) and rolled and before.entry:
            # Only the entry that stands is judged, and against the rolls that were given up.
            own_steps.append(_decision(rolled, Write(before.entry), name, adviser))
            rolled = None
    start = adviser.expected(Card())
    parts = [_card(session, seat, start, own_steps) for seat, own_steps in enumerate(steps)]
    title = f"Dicey! ({session.game.joker} joker)"
    return Review(
        session.id, "dicey", title, session.players, session.finished, session.coached, parts
    )


def _decision(game: Game, move: Decision, name: str, adviser: Adviser) -> Step:
    values = {dicey_move(each.move, game): each.expected for each in adviser.options(game)}
    played = dicey_move(move, game)
    position: Position = {"dice": game.dice, "rolls_left": game.rolls_left}
    choice = Choice.among(values, played, name, position) if len(values) > 1 else None
    return Step(game.round, Cause.OWN_PLAY, game.card.total + values[played], choice)


def _card(session: Session, seat: int, start: float, steps: list[Step]) -> Part:
    name, game = session.players[seat].name, session.game
    finished = not game.cards[seat].open and not (game.entry and game.player == seat)
    title = f"{name}: {game.cards[seat].total} points{'' if finished else ' so far'}"
    causes = (Cause.DICE, Cause.OWN_PLAY)
    return Part(title, name, Unit.POINTS, "Round", causes, start, steps, finished)
