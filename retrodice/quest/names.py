"""Names for question files on a disk."""

import itertools
import re
from collections.abc import Collection

from disk.quest import QuestionFile
from disk.quest.characters import make_plain
from disk.quest.manual import MAX_STEM, PREFIX
from disk.quest.sources import SUFFIXES

_ENDING = re.compile(rf"(?<=.)({'|'.join(map(re.escape, SUFFIXES))})?(\.gz)?$", re.IGNORECASE)
# A drive gives some signs a meaning, and a PC refuses others once the file is copied back.
_UNSAFE = re.compile(r"[^A-Z0-9 .+!&'()-]+")


def stem_of(file: QuestionFile) -> str:
    """What is to follow QUEST. in the name of `file`, at any length."""
    name = file.name
    if not file.has_disk_name:
        bare = _ENDING.sub("", name, count=1)
        has_other_ending = bare == name and not name.upper().startswith(PREFIX)
        name = (name.rpartition(".")[0] or name) if has_other_ending else bare
    plain = make_plain(name, {}).upper().removeprefix(PREFIX)
    return _UNSAFE.sub("-", plain).strip(" -") or "QUIZ"


def unused_name(stem: str, taken: Collection[str]) -> str:
    """QUEST.STEM within the manual's length, or QUEST.STEM-2 and so on if that is taken."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (f"{PREFIX}{stem[: MAX_STEM - len(end)].rstrip(' -')}{end}" for end in endings)
    return next(name for name in names if name not in taken)
