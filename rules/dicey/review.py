"""The review of a game of Dicey!: each player's card, in points."""

from collections.abc import Iterable, Iterator

from rules.dice import spaced
from rules.dicey import Card, Decision, Done, Game, Keep, Session, Throw, Write
from rules.dicey.advice import Adviser
from rules.dicey.scoring import EXTRA_DICEY_BONUS
from rules.recap import Recap
from rules.results import Result
from rules.review import Cause, Choice, Part, Position, Review, Step, Tables, Unit

Judged = tuple[int, Step]
"""A step and its seat."""


def review(record: object, table: Tables) -> Review:
    session = Session.from_record(record)
    joker = session.game.joker
    return Review(
        session.id,
        "dicey",
        f"Dicey! ({joker} joker)",
        session.players,
        session.finished,
        session.coached,
        [card.total for card in session.game.cards],
        bool(session.moves),
        lambda: _cards(session, Adviser(table(session.table_name), joker)),
        _results(session),
    )


def _results(session: Session) -> list[Result]:
    totals = [card.total for card in session.game.cards]
    results = []
    for seat, player in enumerate(session.players):
        best_other = max(totals[:seat] + totals[seat + 1 :], default=totals[seat])
        won = totals[seat] > best_other if session.finished and totals[seat] != best_other else None
        if not player.is_computer:
            results.append(Result(player.name, seat, won, totals[seat]))
    return results


def recap(session: Session, adviser: Adviser, judged: Iterable[Judged] = ()) -> Recap:
    """Judging a game takes several frames, so a scene may gather `judge`'s steps beforehand."""
    cards = _cards(session, adviser, judged)
    return Recap.of(session.players, Unit.POINTS, cards, lambda _, turn: f"Round {turn}")


def in_words(move: Decision, game: Game) -> str:
    if isinstance(move, Write):
        extra = f"+{EXTRA_DICEY_BONUS}" if game.earns_extra else ""
        return f"{move.category} ({game.boxes()[move.category]}{extra})"
    return f"keep {spaced(move.faces(game.dice)) or 'none'}"


def judge(session: Session, adviser: Adviser) -> Iterator[Judged]:
    rolled: Game | None = None
    for before, move, after in session.history():
        seat, name = before.player, session.players[before.player].name
        if isinstance(move, Throw):
            if rolled:
                yield seat, _decision(rolled, Keep(move.keep), name, adviser)
            rolled = after
            value = after.card.total + adviser.options(after)[0].expected
            yield seat, Step(after.round, Cause.DICE, value)
        elif isinstance(move, Done) and rolled and before.entry:
            # Only the entry that stands is judged, and against the rolls that were given up.
            yield seat, _decision(rolled, Write(before.entry), name, adviser)
            rolled = None


def _cards(session: Session, adviser: Adviser, judged: Iterable[Judged] = ()) -> list[Part]:
    steps: list[list[Step]] = [[] for _ in session.players]
    for seat, step in judged or judge(session, adviser):
        steps[seat].append(step)
    start = adviser.expected(Card())
    return [_card(session, seat, start, own_steps) for seat, own_steps in enumerate(steps)]


def _decision(game: Game, move: Decision, name: str, adviser: Adviser) -> Step:
    values = {in_words(each.move, game): each.expected for each in adviser.options(game)}
    played = in_words(move, game)
    position: Position = {"dice": game.dice, "rolls_left": game.rolls_left}
    choice = Choice.among(values, played, game.player, name, position) if len(values) > 1 else None
    return Step(game.round, Cause.OWN_PLAY, game.card.total + values[played], choice)


def _card(session: Session, seat: int, start: float, steps: list[Step]) -> Part:
    name, game = session.players[seat].name, session.game
    finished = not game.cards[seat].open and not (game.entry and game.player == seat)
    title = f"{name}: {game.cards[seat].total} points{'' if finished else ' so far'}"
    causes = (Cause.DICE, Cause.OWN_PLAY)
    return Part(title, seat, name, Unit.POINTS, "Round", causes, start, steps, finished)
