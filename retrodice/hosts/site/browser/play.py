"""A game in play. static/worker.js keeps its time, and keeps the store's file in the browser."""

import gc
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from disk.quest import QuestionFile
from engine.context import Stored
from engine.errors import InputError
from engine.events import Asked, CareerWanted, Ended, Event, Progress, Score, Share, Tell
from engine.input import Insert
from engine.prompts import Panel
from retrodice.games import GameSpec, Recipe, playable
from retrodice.games.catalogue import spec_named
from retrodice.games.options import TODAY
from retrodice.hosts.audio.synthesis import Synthesiser
from retrodice.hosts.opening import open_game
from retrodice.hosts.site.browser.by_ear import choices_json
from retrodice.hosts.site.browser.merging import merge_stores
from retrodice.hosts.site.browser.start import HOME, without_commands
from retrodice.hosts.site.browser.touch import touch_json
from retrodice.hosts.web.feed import Feed, Message
from retrodice.hosts.web.inputs import read_input
from retrodice.runtime.runner import Runner, shares_to, volume_to
from retrodice.storage.autosave import Autosave
from retrodice.storage.settings import Settings
from retrodice.storage.store import Change

STORE = Path("/store/store.sqlite3")
_FRAMES_A_TEXT = 25


class _HeldSave(Autosave):
    """Writes only when the worker has the browser's store to itself."""

    def __init__(self, game: str, tell: Tell) -> None:
        super().__init__(game, tell, STORE)
        self.held: list[Event] = []

    def keep(self, events: Sequence[Event]) -> None:
        self.held += (each for each in events if isinstance(each, Change | CareerWanted))

    def write(self) -> None:
        events, self.held = self.held, []
        super().keep(events)


class _LentSave(_HeldSave):
    """A link's quiz adds scores and replaces nothing. Its match is the page's to keep."""

    def __init__(self, game: str, tell: Tell, match: str | None, hand_over: Tell) -> None:
        super().__init__(game, tell)
        self._match, self._hand_over = match, hand_over

    def load(self, daily: str = "") -> Stored:
        return replace(super().load(), resume=json.loads(self._match or "null"))

    def keep(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Progress | Ended):
                self._hand_over(json.dumps(event.record if isinstance(event, Progress) else None))
        super().keep([each for each in events if isinstance(each, Score | Asked | CareerWanted)])


class Page:
    _runner: Runner

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._autosave: _HeldSave | None = None
        self._tables: dict[str, NDArray[Any] | None] = {}

    def open(self, query: dict[str, str], given: dict[str, Any]) -> Any:
        """Start the game that a link's `query` names, on the player's `file` or the site's disks.

        Those are in `given`, with the file's `reading`, and `lent` if a link held it. With `calm`,
        nothing flashes unless the player chooses so in the game.
        """
        gc.unfreeze()
        spec = spec_named(query["game"], playable())
        file, lent = given.get("file"), given["lent"]
        built_in = [HOME / "disks" / name for name in given["disks"] if spec.asks_questions]
        recipe = _recipe(spec, query, [Path(file)] if file else built_in, given["reading"])
        if lent or (built_in and not file):
            recipe = recipe.with_options(straight_in=True)
        settings = Settings(for_games={"flashing": False} if given["calm"] else {})
        autosave = _HeldSave(spec.name, self._tell)
        if lent:
            autosave = _LentSave(spec.name, self._tell, lent["match"], self._hand_over)
        self._autosave = None if recipe.demo else autosave
        # What a built-in disk lacks was told to whoever built the site.
        self._runner = open_game(
            recipe,
            _seed(query),
            settings,
            self._autosave,
            self._tell,
            self._table,
            tell_skipped=bool(file),
        )
        self._panel: Panel | None = None
        self._heard: object = None
        self._feed, self._synthesiser = Feed(compress=False), Synthesiser()
        self._runner.listeners.append(volume_to(partial(setattr, self._feed, "volume")))
        self._runner.listeners.append(shares_to(self._share))
        gc.freeze()  # or a full collection would cost a frame now and then
        machine = self._runner.machine
        needed = spec.tables_for(recipe.options) if recipe.demo else ()  # so that it never halts
        tables = [name for name in needed if self._tables.get(name) is None]
        return {"rate": machine.frame_rate, "keys": list(machine.keys), "tables": tables}

    def game_for(self, file: str, reading: dict[str, Any], otherwise: str) -> str:
        """The game whose own kind of file it is, or `otherwise`. A bad one raises."""
        own = (spec for spec in playable() if spec.claims(Path(file)))
        spec = next(own, None) or spec_named(otherwise, playable())
        _recipe(spec, {}, [Path(file)], reading).build(lambda line: None)
        return spec.name

    def unpack(self, packed: str) -> dict[str, Any]:
        """The quiz of a link, as a file."""
        from retrodice.hosts.site.browser import sharing  # other games start without the writers

        name, rows = sharing.unpack(packed)
        return {
            "name": f"{name}.json",
            "bytes": sharing.handed_out([QuestionFile(name, tuple(rows))]),
        }

    def insert(self, file: str) -> None:
        self._runner.give(Insert(Path(file)))

    def give(self, message: object) -> None:
        self._runner.give(read_input(message))

    def advance(self, frames: int) -> dict[str, Any]:
        """Let up to `frames` pass. Only the last is drawn, but all are heard."""
        runner, machine = self._runner, self._runner.machine
        for _ in range(frames):
            if machine.finished or not runner.advance():
                break
            self._messages += self._feed.sound(self._synthesiser.samples(machine.audio()))
        panel, speech = machine.panel(), machine.speech()
        # Mere animation is not worth reading as text in every frame.
        animating = (panel, speech[:2]) == (self._panel, self._heard) and not machine.finished
        busy = animating and runner.frames % _FRAMES_A_TEXT >= frames > 0
        messages = self._messages + self._feed.changes(machine, panel, speech.lines, busy)
        self._messages = []
        if (heard := speech[:2]) != self._heard:
            messages.append(json.dumps(choices_json(speech, panel)))
            self._heard = heard
        if panel != self._panel:
            messages.append(json.dumps(touch_json(panel)))
            self._panel = panel
        return {
            "messages": messages,
            "frame": runner.frames,
            "finished": machine.finished,
            "unsaved": bool(self._autosave and self._autosave.held),
            "table": next((name for name, table in self._tables.items() if table is None), None),
        }

    def take_table(self, name: str) -> None:
        """One that could not be fetched is worked out here, which takes some seconds."""
        from rules import tables  # the solvers are slow to import

        path = HOME / "tables" / f"{name}.npy"
        self._tables[name] = np.load(path) if path.exists() else tables.build(name)
        path.unlink(missing_ok=True)

    def save(self) -> None:
        if self._autosave:
            self._autosave.write()

    def exported(self) -> bytes:
        if not STORE.exists():
            raise InputError("There is nothing to export yet. Play a game first.")
        return STORE.read_bytes()

    def merge(self, file: str) -> str:
        return merge_stores(Path(file), STORE)

    def dump(self) -> str:
        return self._runner.machine.frame().dump()

    def _table(self, name: str) -> NDArray[Any] | None:
        return self._tables.setdefault(name)

    def _hand_over(self, match: str) -> None:
        self._messages.append(json.dumps({"type": "match", "match": match}))

    def _share(self, share: Share) -> None:
        if share.copy:
            self._messages.append(json.dumps({"type": "copy", "text": share.text}))

    def _tell(self, text: str) -> None:
        self._messages.append(json.dumps({"type": "notice", "text": without_commands(text)}))


def _recipe(
    spec: GameSpec, query: dict[str, str], files: Sequence[Path], reading: dict[str, Any]
) -> Recipe:
    """A link may set the switches and choices of the game's command."""
    declared = spec.options.declared()
    options: dict[str, Any] = {
        name: query[name] if option.choices else query[name] not in ("0", "false")
        for name, option in declared.items()
        if name in query and (option.choices or option.default is False)
    }
    if "daily" in query:
        options["daily"] = query["daily"] if "-" in query["daily"] else TODAY
    if spec.asks_questions:
        options |= reading | {"in_browser": True}
    if files:
        name, option = next(each for each in declared.items() if each[1].role)
        options[name] = files if option.many else files[0]
    return Recipe.of(spec.name, **options)


def _seed(query: dict[str, str]) -> int | None:
    try:
        return int(query["seed"]) if "seed" in query else None
    except ValueError:
        raise InputError(f"seed must be a whole number, not {query['seed']!r:.40}.") from None
