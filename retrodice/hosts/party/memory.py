"""What a party keeps on disk, so that it can go on after a restart."""

import contextlib
import dataclasses
import hashlib
import json
import shutil
import time
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import filelock

from disk.hostnames import safe_name
from engine.events import Tell
from engine.input import Guest
from retrodice.atomic import write_file
from retrodice.errors import REPORTED, describe
from retrodice.hosts.party.roster import Member
from retrodice.storage.folders import store_path

VERSION = 1
_FORGOTTEN_AFTER = 24 * 3600
_UPLOADS_KEPT = 8


@dataclass
class Evening:
    """The game in play: enough to hand it the same questions. The store has its moves."""

    game: str
    mode: str
    options: dict[str, Any]


@dataclass
class Saved:
    port: int = 0
    invitation: str = ""
    secret: str = ""
    members: list[Member] = field(default_factory=list)
    evening: Evening | None = None


class Memory:
    """A folder that only this user can read. A second party at the same time gets its own."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._written = ""
        self._complained = False
        for number in count(1):
            self._folder = store_path().with_name(f"party-{number}".removesuffix("-1"))
            self._lock = filelock.FileLock(self._folder / "lock", blocking=False)
            with contextlib.suppress(filelock.Timeout):
                try:
                    self._folder.mkdir(0o700, parents=True, exist_ok=True)
                    self._lock.acquire()
                except (FileNotFoundError, FileExistsError, NotADirectoryError, PermissionError):
                    pass  # saving will say why
                break
        self._path = self._folder / "party.json"

    def load(self) -> Saved:
        try:
            record = json.loads(self._path.read_bytes())
            if record.pop("version") != VERSION:
                raise ValueError("it is from a newer retrodice")
            if time.time() - self._path.stat().st_mtime > _FORGOTTEN_AFTER:
                return Saved(int(record["port"]))
            members = [Member(**each) for each in record["members"]]
            for member in members:
                Guest.from_record(member.as_guest()._asdict())
                member.token, member.expected = str(member.token), not member.has_phone
            evening = record["evening"] and Evening(**record["evening"])
            secrets = str(record["invitation"]), str(record["secret"])
            return Saved(int(record["port"]) % 65536, *secrets, members, evening)
        except (FileNotFoundError, NotADirectoryError):
            return Saved()
        except (*REPORTED, ValueError, TypeError, LookupError, AttributeError) as error:
            self._tell(f"{self._path} cannot be read ({error}), so guests must join again.")
            return Saved()

    def save(self, saved: Saved) -> None:
        text = json.dumps({"version": VERSION, **dataclasses.asdict(saved)}, default=str)
        if text == self._written:
            return
        try:
            self._written = text
            write_file(self._path, text)
        except OSError as error:
            if not self._complained:
                self._tell(f"This party will not survive a restart: {describe(error)}.")
            self._complained = True

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._path.touch()  # the party is a day old a day after its end
        self._lock.release()

    def keep_upload(self, name: str, content: bytes) -> Path:
        """A resumed evening and a recording both need the file again."""
        uploads = self._folder / "questions"
        folder = uploads / hashlib.sha256(content).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
        write_file(path := folder / safe_name(name), content)
        return path

    def tidy_uploads(self, rejected: Path | None = None) -> None:
        by_age = sorted(self._folder.glob("questions/*"), key=lambda each: each.stat().st_mtime)
        if rejected:
            rejected.unlink(missing_ok=True)
        for folder in by_age:
            if not any(folder.iterdir()) or (not rejected and folder in by_age[:-_UPLOADS_KEPT]):
                shutil.rmtree(folder, ignore_errors=True)
