"""The review of a match: each game in chances to win it, and the bonus round in dollars."""

from collections.abc import Sequence

from retrodice.review.model import Cause, Choice, Part, Position, Review, Step
from retrodice.review.wording import Unit, highrollers_move
from retrodice.storage.tables import load_table
from rules.highrollers import (
    Answer,
    Bonus,
    Deal,
    Decision,
    Game,
    Move,
    Reason,
    Session,
    StartBonus,
    Throw,
)
from rules.highrollers.advice import BonusOdds, GameOdds

_ENDINGS = {
    Reason.CLEARED: "by clearing the board",
    Reason.BAD_ROLL: "after {} bad roll",
    Reason.LAST_QUESTION: "on the last question",
    Reason.ONLY_ONE_LEFT: "with only the 1 left",
}


def review_highrollers(session: Session) -> Review:
    names = [player.name for player in session.players]
    # Games are followed from the first person's seat.
    seat = int(session.players[0].is_computer and not session.players[1].is_computer)
    games: list[tuple[Game, list[Move]]] = []
    bonus_moves: list[Move] | None = None
    for move in session.moves:
        if isinstance(move, Deal):
            games.append((Game(move.board), []))
        elif isinstance(move, StartBonus):
            bonus_moves = []
        else:
            (games[-1][1] if bonus_moves is None else bonus_moves).append(move)
    odds = GameOdds.from_table(load_table("highrollers"))
    parts = [_game(number, *game, odds, names, seat) for number, game in enumerate(games, 1)]
    if bonus_moves is not None:
        parts.append(_bonus_round(bonus_moves, names[session.match.player]))
    return Review(
        session.id,
        "highrollers",
        "High Rollers",
        session.players,
        session.finished,
        session.coached,
        parts,
    )


def _game(
    number: int, game: Game, moves: Sequence[Move], odds: GameOdds, names: Sequence[str], seat: int
) -> Part:
    start, turn, steps = odds.chance(game, seat), 0, []
    for move in moves:
        before, game = game, game.play(move)
        value = odds.chance(game, seat)
        if isinstance(move, Answer):
            turn += 1
            steps.append(Step(turn, Cause.QUESTIONS, value))
        elif isinstance(move, Throw):
            steps.append(Step(turn, Cause.DICE, value))
        elif isinstance(move, Decision) and len(options := odds.options(before)) > 1:
            chooser = before.player
            choice = Choice.among(
                {highrollers_move(each.move): each.chance for each in options},
                highrollers_move(move),
                names[chooser],
                _position(before, [before.markers[chooser], before.markers[1 - chooser]]),
            )
            cause = Cause.OWN_PLAY if chooser == seat else Cause.OTHERS_PLAY
            steps.append(Step(turn, cause, value, choice))
    title = f"Game {number}"
    if outcome := game.outcome:
        ending = _ENDINGS[outcome.reason].format(f"{names[1 - outcome.winner]}'s")
        title += f": {names[outcome.winner]} won ${outcome.money:,} {ending}"
    return Part(
        title,
        names[seat],
        Unit.CHANCE,
        "Question",
        tuple(Cause),
        start,
        steps,
        finished=outcome is not None,
        opponent=names[1 - seat],
    )


def _bonus_round(moves: Sequence[Move], name: str) -> Part:
    odds = BonusOdds.from_table(load_table("bonus"))
    bonus, turn, steps = Bonus(), 0, []
    for move in moves:
        before, bonus = bonus, bonus.play(move)
        if isinstance(move, Throw):
            turn += 1
            steps.append(Step(turn, Cause.DICE, odds.money(bonus)))
        elif isinstance(move, Decision) and len(options := odds.options(before)) > 1:
            choice = Choice.among(
                {highrollers_move(each.move): each.money or 0 for each in options},
                highrollers_move(move),
                name,
                _position(before, [before.markers]),
            )
            steps.append(Step(turn, Cause.OWN_PLAY, odds.money(bonus), choice))
    title = "Bonus round"
    if outcome := bonus.outcome:
        title += f": {name} won ${outcome.money:,} {_ENDINGS[outcome.reason].format('a')}"
    causes = (Cause.DICE, Cause.OWN_PLAY)
    start = odds.money(Bonus())
    return Part(title, name, Unit.DOLLARS, "Throw", causes, start, steps, outcome is not None)


def _position(position: Game | Bonus, markers: list[int]) -> Position:
    dice = position.dice if position.choices() else ()
    return {"board": sorted(position.numbers), "markers": markers, "dice": dice}
