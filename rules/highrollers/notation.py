"""Moves as they stand in a saved game."""

from rules.highrollers.board import Board
from rules.highrollers.moves import Answer, Deal, Move, Pass, Roll, StartBonus, Take, Throw
from rules.records import Fields, Record

_BARE: dict[str, Move] = {"roll": Roll(), "pass": Pass(), "bonus": StartBonus()}


def write_move(move: Move) -> Record:
    match move:
        case Deal(board):
            columns = [list(column) for column in board.columns]
            return {"move": "deal", "columns": columns, "amounts": list(board.amounts)}
        case Answer(key, player, right, text):
            said = {"move": "question", "key": key, "text": text, "buzzed": player, "right": right}
            more = {"topic": move.topic, "after": move.after, "name": move.name}
            return said | {name: each for name, each in more.items() if each not in ("", None)}
        case Throw(dice):
            return {"move": "throw", "dice": list(dice)}
        case Take():
            return {"move": "take", "numbers": sorted(move.numbers)}
    return {"move": next(name for name, bare in _BARE.items() if bare == move)}


def read_move(fields: Fields) -> Move:
    match name := fields.one_of("move", ["deal", "question", "throw", "take", *_BARE]):
        case "deal":
            columns = tuple(map(tuple, fields.each("columns", list)))
            return Deal(Board(columns, fields.each("amounts", int)))
        case "question":
            return Answer(
                fields.get("key", str),
                fields.optional("buzzed", int),
                fields.get("right", bool),
                fields.optional("text", str) or "",
                fields.optional("topic", str) or "",
                fields.optional("after", int),
                fields.optional("name", str) or "",
            )
        case "throw":
            return Throw(fields.each("dice", int))
        case "take":
            return Take(fields.each("numbers", int))
    return _BARE[name]
