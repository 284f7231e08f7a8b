"""Names for question files on a disk."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from disk.quest import QuestionFile
from disk.quest.characters import make_plain
from disk.quest.folders import SUFFIXES
from disk.quest.records.manual import MAX_STEM, PREFIX
from disk.quest.topics import groups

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


def short_name(category: str) -> str:
    """VIDEOGAMES for "Entertainment: Video Games", and GENERAL for "General Knowledge"."""
    plain = make_plain(category.rpartition(":")[2].strip() or category, {}).upper()
    name = _UNSAFE.sub("-", plain).strip(" -").removeprefix("THE ")
    first = name.split(" ")[0]
    choices = (name, name.replace(" ", ""), first if len(first) > 2 else name)
    return next((each for each in choices if len(each) <= MAX_STEM), name[:MAX_STEM]) or "QUIZ"


def by_category(files: Iterable[QuestionFile]) -> list[QuestionFile]:
    """A file for each category, named after it. Files that came from a disk stay whole."""
    result = []
    for file in files:
        if file.has_disk_name or not any(row.category for row in file.rows):
            result.append(file)
            continue
        for category, part in groups(file, lambda topic: topic.category.casefold()).items():
            name = PREFIX + short_name(str(category))
            named = replace(part, name=name, disk=file.place(), has_disk_name=True)
            result.append(named if category else part)
    return result


class Names:
    """Hands out QUEST.STEM within the manual's length, or QUEST.STEM-2 and so on if it is taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._tries: Counter[str] = Counter()

    def claim(self, stem: str) -> str:
        stem = stem[:MAX_STEM]
        while True:
            self._tries[stem] += 1
            end = f"-{self._tries[stem]}" if self._tries[stem] > 1 else ""
            name = f"{PREFIX}{stem[: MAX_STEM - len(end)].rstrip(' -')}{end}"
            if name not in self._taken:
                self._taken.add(name)
                return name
