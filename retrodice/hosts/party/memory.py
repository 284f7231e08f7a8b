"""What a party keeps on disk, so that it can go on after a restart."""

import contextlib
import hashlib
import json
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import filelock

from disk.hostnames import UniqueNames, safe_name
from engine.events import Record, Tell
from engine.input import Guest
from retrodice.atomic import write_file
from retrodice.errors import REPORTED, describe
from retrodice.hosts.party.choices import SOURCE, Picks, party_games
from retrodice.hosts.party.roster import Member
from retrodice.storage.folders import store_path
from retrodice.storage.store import Store

VERSION = 2
_FILE, _JOURNAL = "party.json", "latest.jsonl"
_LOCKS_CHANGE_AFTER = 24 * 3600
"""Then codes and tokens lapse. An unfinished evening keeps its seats, by name."""
_UPLOADS_KEPT = 8
_DAMAGE = (*REPORTED, ValueError, TypeError, LookupError, AttributeError, RecursionError)


class _NewerError(Exception):
    pass


@dataclass
class Evening:
    """What is being played. The store has its game too, but others may play on from that."""

    game: str
    mode: str
    options: dict[str, Any]
    """The command's, apart from the questions."""
    record: Record | None = None
    """The saved game, from its first move to its end."""
    ended: bool = False
    begun: float = field(default_factory=time.time)


@dataclass
class Saved:
    port: int = 0
    port_was_given: bool = False
    invitation: str = ""
    secret: str = ""
    door_closed: bool = False
    members: list[Member] = field(default_factory=list)
    evening: Evening | None = None
    picks: Picks = field(default_factory=Picks)


class Memory:
    """A folder that only this user can read. Each party has its own, and finds it again."""

    def __init__(self, named: list[str], port: int | None, tell: Tell) -> None:
        """`named` and `port` are what the command gave."""
        self._tell = tell
        self._written = self._all_but_the_game = ""
        self._in_journal: Record | None = None
        self._complained = False
        self._spare: Path | None = None
        for self.folder in _likeliest_folders(named, port, tell):
            self._lock = filelock.FileLock(self.folder / "lock", blocking=False)
            try:
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                self._lock.acquire()
            except filelock.Timeout:
                continue
            except OSError:
                pass  # saving will say why
            break
        self._path = self.folder / _FILE

    def load(self) -> Saved:
        try:
            return _read(self._path)
        except _DAMAGE as error:
            self._tell(f"{self._path} cannot be read ({error}), so guests must join again.")
            with contextlib.suppress(OSError):
                self._path.replace(self._path.with_stem("damaged"))
            return Saved()

    def save(self, saved: Saved) -> None:
        """It waits for the disk, unless all that is new is in the journal."""
        evening = saved.evening
        rest = _as_text(replace(saved, evening=evening and replace(evening, record=None)))
        is_kept = self._in_journal and evening and evening.record is self._in_journal
        if is_kept and rest == self._all_but_the_game:
            return
        try:
            if (text := _as_text(saved)) != self._written:
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                write_file(self._path, text)
        except OSError as error:
            if not self._complained:
                self._tell(f"This party will not survive a restart for now: {describe(error)}.")
            self._complained = True
        else:
            self._written, self._all_but_the_game = text, rest
            self._in_journal, self._complained = None, False
            with contextlib.suppress(OSError):
                (self.folder / _JOURNAL).unlink()

    def add_to_journal(self, record: Record) -> None:
        """The evening's game as it is now. Unlike a save this waits for no disk."""
        line = {"version": VERSION, "after": zlib.crc32(self._written.encode()), "record": record}
        if not self._complained:
            with contextlib.suppress(OSError):
                with (self.folder / _JOURNAL).open("ab") as file:
                    file.write(f"\n{json.dumps(line)}".encode())
                self._in_journal = record

    def close(self) -> None:
        with contextlib.suppress(OSError):
            if self._written:
                self._path.touch()  # the party is a day old a day after its end
        self._lock.release()
        if self._spare:
            shutil.rmtree(self._spare, ignore_errors=True)

    def keep_upload(self, name: str, content: bytes | Mapping[str, bytes]) -> Path:
        """A file, or a folder's files by their paths. A resumed evening needs them again."""
        top, names = PurePosixPath(safe_name(name)), UniqueNames()
        files = {top: content} if isinstance(content, bytes) else {}
        for path, each in () if isinstance(content, bytes) else content.items():
            parts = map(safe_name, path.removeprefix(f"{name}/").split("/"))
            files[names.take(top.joinpath(*parts))] = each
        sums = [(str(path), hashlib.sha256(each).hexdigest()) for path, each in files.items()]

        def keep_in(uploads: Path) -> Path:
            folder = uploads / hashlib.sha256(json.dumps(sorted(sums)).encode()).hexdigest()[:16]
            for path, each in files.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                write_file(folder / path, each)
            folder.touch()  # the oldest are tidied away
            return folder / top

        try:
            return keep_in(self.folder / "questions")
        except OSError:
            self._spare = self._spare or Path(tempfile.mkdtemp(prefix="retrodice-"))
            return keep_in(self._spare)

    def tidy_uploads(self, in_use: list[str], rejected: Path | None = None) -> None:
        with contextlib.suppress(OSError):
            if rejected and str(rejected.absolute()) not in in_use:
                shutil.rmtree(rejected.parent)
            by_age = sorted(self.folder.glob("questions/*"), key=lambda each: each.stat().st_mtime)
            for folder in () if rejected else by_age[:-_UPLOADS_KEPT]:
                shutil.rmtree(folder, ignore_errors=True)


def _as_text(saved: Saved) -> str:
    return json.dumps({"version": VERSION, **vars(saved)}, default=_as_json)


def _as_json(value: object) -> object:
    return str(value) if isinstance(value, Path) else vars(value)


def _likeliest_folders(named: list[str], port: int | None, tell: Tell) -> Iterator[Path]:
    """The party on this port, or begun by this command, or the latest. Then unused folders."""
    ranked = []
    for number in count(1):
        folder = store_path().with_name(f"party-{number}".removesuffix("-1"))
        try:
            changed = (folder / _FILE).stat().st_mtime
        except OSError:
            if not any(folder.parent.glob(f"party-{number + 1}")):
                break
            changed = 0
        try:
            saved = _read(folder / _FILE)
        except _NewerError:
            tell(f"{folder} is from a newer retrodice, and is left alone.")
            continue
        except _DAMAGE:
            saved = Saved()
        if not (port and saved.port_was_given and saved.port != port):
            same_port, in_use = bool(port) and saved.port == port, bool(saved.port)
            ranked.append((same_port, in_use, saved.picks.named == named, changed, folder))
    yield from (folder for *_, folder in sorted(ranked, reverse=True))
    yield folder
    yield from (folder.with_name(f"party-{later}") for later in count(number + 1))


def _read(path: Path) -> Saved:
    try:
        record = json.loads(content := path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Saved()
    if (version := record["version"]) > VERSION:
        raise _NewerError
    port = int(record["port"]) % 65536
    members = [Member(**each) for each in record["members"]]
    for member in members:
        Guest.from_record(member.as_guest()._asdict())
        member.token, member.expected = str(member.token), not member.has_phone
    evening = record["evening"] and Evening(**record["evening"])
    picks = _upgrade(evening, members) if version == 1 else Picks(**record["picks"])
    if not (evening and evening.record and evening.game in party_games()):
        evening = None
    else:
        evening.record = _last_in_journal(path.with_name(_JOURNAL), content) or evening.record
    door = str(record["invitation"]), str(record["secret"]), bool(record.get("door_closed"))
    if time.time() - path.stat().st_mtime > _LOCKS_CHANGE_AFTER:
        door, members = ("", "", False), members if evening else []
        for member in members:
            member.token = ""
    return Saved(port, bool(record.get("port_was_given")), *door, members, evening, picks)


def _last_in_journal(path: Path, saved: bytes) -> Record | None:
    """Only what came after that save counts, and a kill may have cut the last line short."""
    with contextlib.suppress(OSError):
        for line in reversed(path.read_bytes().split(b"\n")):
            with contextlib.suppress(*_DAMAGE):
                if (entry := json.loads(line))["after"] == zlib.crc32(saved):
                    return dict(entry["record"])
    return None


def _upgrade(evening: Evening | None, members: list[Member]) -> Picks:
    """Version 1 kept the questions with the evening, and its game only in the store."""
    if not evening:
        return Picks()
    with contextlib.suppress(*REPORTED):
        latest = Store.open().unfinished_game(evening.game)
        if any(json.dumps(member.name) in json.dumps(latest) for member in members):
            evening.record = latest
    source = {name: evening.options.pop(name) for name in SOURCE if name in evening.options}
    return Picks(evening.game, evening.mode, source, evening.options.pop("left_out", []))
