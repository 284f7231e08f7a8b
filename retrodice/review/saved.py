"""Finding a saved game, in a file or among the player's own."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from disk.text import decode
from engine.errors import Error, InputError
from retrodice.career.summaries import has_no_review, review_of
from retrodice.storage.store import SavedGame, Store
from retrodice.storage.tables import load_table
from rules import SavedGameError
from rules.records import Record
from rules.review import Review

_LARGEST_FILE = 4_000_000
_SEE_THE_LIST = "`retrodice review --list` shows the saved games"


class Found(NamedTuple):
    record: Record
    review: Review


def find_named(store: Store, name: str) -> Found:
    """The game in the file `name`, or the stored one whose id starts so."""
    if os.path.lexists(name):
        return replay(_read_file(Path(name)), name)
    ids = store.saved_ids()
    fitting = [name] if name in ids else [each for each in ids if each.startswith(name)]
    if len(fitting) > 1:
        raise InputError(f"{name}: {len(fitting)} saved games' ids start so. {_SEE_THE_LIST}")
    for saved in store.saved_games(fitting):
        return _replay_stored(saved)
    by_number = f", and row {name} of it is `--number {name}`" if name.isdecimal() else ""
    raise InputError(
        f"{name}: no such file, and no saved game has that id. {_SEE_THE_LIST}{by_number}"
    )


def find_numbered(store: Store, number: int) -> Found:
    """By its row in the list, where 1 is the latest."""
    ids = store.saved_ids()
    for saved in store.saved_games(ids[number - 1 : number]):
        return _replay_stored(saved)
    raise InputError(
        f"there is no saved game {number}, as the list has {len(ids)}. {_SEE_THE_LIST}"
    )


def find_last(store: Store) -> Found:
    """The last game in which something was played, or failing that the last."""
    latest = None
    for saved in store.saved_games():
        if saved.record and not has_no_review(saved):
            found = _replay_stored(saved)
            if found.review.begun:
                return found
            latest = latest or found
    if latest is None:
        raise InputError("there is no saved game yet. Play one, or name a saved game's file")
    return latest


def replay(record: Any, source: str) -> Found:
    try:
        return Found(record, review_of(record, load_table))
    except Error as error:
        raise SavedGameError(f"{source}: {error}") from error


def as_text(record: Record) -> str:
    """JSON with a line to each move, so that it reads well."""
    moves = ",".join(f"\n    {json.dumps(move)}" for move in record["moves"])
    fields = "".join(
        f"  {json.dumps(name)}: {json.dumps(value)},\n"
        for name, value in record.items()
        if name != "moves"
    )
    return f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'


def _replay_stored(saved: SavedGame) -> Found:
    if has_no_review(saved):
        raise InputError(f"saved game {saved.id}: this kind of game has no review")
    return replay(saved.record, f"saved game {saved.id}")


def _read_file(path: Path) -> object:
    with path.open("rb") as stream:
        content = stream.read(_LARGEST_FILE + 1)
    way_out = "`retrodice review --export FILE` writes a saved game"
    if len(content) > _LARGEST_FILE:
        raise InputError(f"{path}: too large to be a saved game. {way_out}")
    try:
        return json.loads(decode(content))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path}: {place}: not valid JSON ({error.msg}). {way_out}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not the JSON of a saved game. {way_out}") from error
