"""Finding a saved game, in a file or among the player's own."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from disk.text import decode
from retrodice.errors import InputError
from retrodice.storage.store import Store
from rules import SavedGameError, dicey, highrollers
from rules.records import game_of

Session = highrollers.Session | dicey.Session

_LARGEST_FILE = 4_000_000
_SEE_THE_LIST = "`retrodice review --list` shows the saved games"


def find_session(name: str | None) -> Session:
    """The game in the file `name`, or the stored one whose id starts so. None: the last played."""
    if name and Path(name).exists():
        return replay(_read_file(Path(name)), name)
    records = [record for *_, record in Store.open().saved_games() if record]
    if name is None and not records:
        raise InputError("there is no saved game yet. Play one, or name a saved game's file")
    record = records[0] if name is None else _with_id(name, records)
    return replay(record, f"saved game {record.get('id')}")


def replay(record: object, source: str) -> Session:
    try:
        kind = dicey.Session if game_of(record) == "dicey" else highrollers.Session
        return kind.from_record(record)
    except SavedGameError as error:
        raise SavedGameError(f"{source}: {error}") from error


def as_text(session: Session) -> str:
    """JSON with a line to each move, so that it reads well."""
    record = session.record()
    moves = ",".join(f"\n    {json.dumps(move)}" for move in record.pop("moves"))
    fields = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in record.items())
    return f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'


def _with_id(name: str, records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    found = [each for each in records if each.get("id") == name] or [
        each for each in records if str(each.get("id")).startswith(name)
    ]
    if not found:
        raise InputError(f"{name}: no such file, and no saved game has that id. {_SEE_THE_LIST}")
    if len(found) > 1:
        raise InputError(f"{name}: {len(found)} saved games' ids start so. {_SEE_THE_LIST}")
    return found[0]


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
