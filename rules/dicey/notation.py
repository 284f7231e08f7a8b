"""Moves as they stand in a saved game."""

from rules.dicey.moves import Done, Erase, Move, Stand, Throw, Write
from rules.dicey.scoring import Category
from rules.records import Fields, Record

_BARE: dict[str, Move] = {"stand": Stand(), "erase": Erase(), "done": Done()}


def write_move(move: Move) -> Record:
    match move:
        case Throw(dice, keep):
            return {"move": "throw", "kept": list(keep), "dice": list(dice)}
        case Write(category):
            return {"move": "write", "box": str(category)}
    return {"move": next(name for name, bare in _BARE.items() if bare == move)}


def read_move(fields: Fields) -> Move:
    match name := fields.one_of("move", ["throw", "write", *_BARE]):
        case "throw":
            return Throw(fields.each("dice", int), fields.each("kept", bool))
        case "write":
            return Write(fields.member("box", Category))
    return _BARE[name]
