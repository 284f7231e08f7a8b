"""The review of a match: each game in chances to win it, and the bonus round in dollars."""

from collections.abc import Sequence

from rules.dice import spaced
from rules.highrollers import (
    Answer,
    Bonus,
    Deal,
    Decision,
    Game,
    Move,
    Reason,
    Roll,
    Session,
    StartBonus,
    Take,
    Throw,
)
from rules.highrollers.advice import BonusOdds, GameOdds
from rules.players import Player
from rules.recap import Recap
from rules.results import Result
from rules.review import Cause, Choice, Part, Position, Review, Step, Tables, Unit

_ENDINGS = {
    Reason.CLEARED: "by clearing the board",
    Reason.BAD_ROLL: "after {} bad roll",
    Reason.LAST_QUESTION: "on the last question",
    Reason.ONLY_ONE_LEFT: "with only the 1 left",
}


def review(record: object, table: Tables) -> Review:
    session = Session.from_record(record)

    def parts() -> list[Part]:
        games = _games(session, GameOdds.from_table(table("highrollers")))
        if StartBonus() not in session.moves:
            return games
        return [*games, _bonus_round(session, BonusOdds.from_table(table("bonus")))]

    return Review(
        session.id,
        "highrollers",
        "High Rollers",
        session.players,
        session.finished,
        session.coached,
        [session.total(seat) for seat in range(len(session.players))],
        bool(session.questions),
        parts,
        _results(session),
    )


def _results(session: Session) -> list[Result]:
    """A team's members share its wins, and each has the answers that they gave."""
    match, evening, results = session.match, session.evening, []
    in_team = bool(evening and evening.in_teams)
    for side, player in enumerate(session.players):
        team = [evening.people[at] for at in evening.side(side)] if evening and in_team else []
        people = [Player(each.name, each.level) for each in team] or [player]
        for name in [each.name for each in people if not each.is_computer]:
            answers = tuple(
                (move.topic, move.right, move.after)
                for move in session.moves
                if isinstance(move, Answer) and move.player == side
                if move.name == name or not (in_team or move.name)
            )
            won = None if match.champion is None else match.champion == side
            results.append(Result(name, side, won, match.total(side), answers, in_team))
    return results


def recap(session: Session, odds: GameOdds) -> Recap:
    """Of the match's games. The bonus round is one player's, and is counted in dollars."""
    games = _games(session, odds)
    return Recap.of(session.players, Unit.CHANCE, games, lambda number, _: f"Game {number}")


def in_words(move: Decision) -> str:
    if isinstance(move, Take):
        return f"take {spaced(move.numbers)}"
    return "roll" if isinstance(move, Roll) else "pass"


def _games(session: Session, odds: GameOdds) -> list[Part]:
    names = [player.name for player in session.players]
    # Games are followed from the first person's seat.
    seat = int(session.players[0].is_computer and not session.players[1].is_computer)
    games: list[tuple[Game, list[Move]]] = []
    for move in session.moves:
        if isinstance(move, StartBonus):
            break
        if isinstance(move, Deal):
            games.append((Game(move.board), []))
        else:
            games[-1][1].append(move)
    return [_game(number, *game, odds, names, seat) for number, game in enumerate(games, 1)]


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
                {in_words(each.move): each.chance for each in options},
                in_words(move),
                chooser,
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
        seat,
        names[seat],
        Unit.CHANCE,
        "Question",
        tuple(Cause),
        start,
        steps,
        finished=outcome is not None,
        opponent_seat=1 - seat,
        opponent=names[1 - seat],
    )


def _bonus_round(session: Session, odds: BonusOdds) -> Part:
    seat, moves = session.match.player, session.moves[session.moves.index(StartBonus()) + 1 :]
    name = session.players[seat].name
    bonus, turn, steps = Bonus(), 0, []
    for move in moves:
        before, bonus = bonus, bonus.play(move)
        if isinstance(move, Throw):
            turn += 1
            steps.append(Step(turn, Cause.DICE, odds.money(bonus)))
        elif isinstance(move, Decision) and len(options := odds.options(before)) > 1:
            choice = Choice.among(
                {in_words(each.move): each.money or 0 for each in options},
                in_words(move),
                seat,
                name,
                _position(before, [before.markers]),
            )
            steps.append(Step(turn, Cause.OWN_PLAY, odds.money(bonus), choice))
    title = "Bonus round"
    if outcome := bonus.outcome:
        title += f": {name} won ${outcome.money:,} {_ENDINGS[outcome.reason].format('a')}"
    causes = (Cause.DICE, Cause.OWN_PLAY)
    start = odds.money(Bonus())
    return Part(title, seat, name, Unit.DOLLARS, "Throw", causes, start, steps, outcome is not None)


def _position(position: Game | Bonus, markers: list[int]) -> Position:
    dice = position.dice if position.choices() else ()
    return {"board": sorted(position.numbers), "markers": markers, "dice": dice}
