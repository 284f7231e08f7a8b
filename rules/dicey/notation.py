"""Moves as they stand in a saved game."""

from rules.dicey.moves import Done, Erase, Move, Stand, Throw, Write
from rules.dicey.scoring import Category
from rules.records import Fields, Record

_BARE: dict[str, Move] = {"stand": Stand(), "erase": Erase(), "done": Done()}
_BARE_NAMES = {type(move): name for name, move in _BARE.items()}


def write_move(move: Move) -> Record:
    # Every move is written again at each save, and `match` is slow.
    if isinstance(move, Throw):
        return {"move": "throw", "kept": list(move.keep), "dice": list(move.dice)}
    if isinstance(move, Write):
        return {"move": "write", "box": str(move.category)}
    return {"move": _BARE_NAMES[type(move)]}


def read_move(fields: Fields) -> Move:
    match name := fields.one_of("move", ["throw", "write", *_BARE]):
        case "throw":
            return Throw(fields.each("dice", int), fields.each("kept", bool))
        case "write":
            return Write(fields.member("box", Category))
    return _BARE[name]
