"""The question files at hand, and the one from which questions are being asked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from disk.quest import Question, QuestionFile
from rules.highrollers import QuestionDeck
from rules.streams import Stream

BUILT_IN_DISK = Path(__file__).parent / "questions" / "questions.d64"
ALL_FILES = "All files"


class Library:
    """Where several files can be played, one more comes last and mixes them all."""

    def __init__(self, files: Sequence[QuestionFile], seed: int, seen: Iterable[str]) -> None:
        self._own = list(files)
        self.files = _with_mixture(files)
        self.loaded: int | None = None
        self._seed = seed
        self._loads = 0
        self._keys: dict[int, list[str]] = {}
        self._seen = dict.fromkeys(seen)
        self._deck: QuestionDeck | None = None
        self._dropped: dict[Path, Sequence[QuestionFile]] = {}

    @property
    def left(self) -> int:
        """How many questions the loaded file has yet to give."""
        return len(self._deck or ())

    def names(self) -> list[str]:
        """The files' names, with a number after any that has come before."""
        counts: Counter[str] = Counter()
        names = []
        for file in self.files:
            counts[file.name] += 1
            names.append(
                f"{file.name} #{counts[file.name]}" if counts[file.name] > 1 else file.name
            )
        return names

    def next_playable(self) -> int:
        """The first file with questions after the loaded one, which comes last itself."""
        first = 0 if self.loaded is None else self.loaded + 1
        order: list[int] = [*range(first, len(self.files)), *range(first)]
        return next(index for index in order if self.files[index].questions)

    def load(self, index: int, asked: Iterable[str] = ()) -> None:
        """Shuffle a file. Questions in `asked` are left out, unless that leaves none."""
        self._deck = self._shuffled(index, asked, self._loads)
        self._loads += 1
        self.loaded = index

    def find(self, name: object) -> int | None:
        """The playable file of that name."""
        names = enumerate(self.names())
        return next((at for at, each in names if each == name and self.files[at].questions), None)

    def reload(self, asked: Sequence[str], likeliest: int | None) -> None:
        """Load the file that a saved match was using, if it can be told and has more to give.

        The latest of its questions that any file holds tells it. Before the first, the last one
        seen does, or there being no other.
        """
        order = sorted(range(len(self.files)), key=lambda each: each != likeliest)
        clues = reversed(asked or list(self._seen)[-1:])
        holders = (index for clue in clues for index in order if clue in self._keys_of(index))
        found = next(holders, 0 if len(self.files) == 1 else likeliest)
        if found is not None and set(self._keys_of(found)).difference(asked):
            self.load(found, asked)

    def insert(self, path: Path, files: Sequence[QuestionFile], asked: Iterable[str]) -> None:
        """Put a disk's files first, in place of any earlier copy, and load the first of them."""
        replaced = [*self._dropped.get(path, ()), *files]
        self._dropped[path] = files
        self._own = [*files, *(file for file in self._own if file not in replaced)]
        self.files, self._keys = _with_mixture(self._own), {}
        self.loaded = None
        self.load(self.next_playable(), asked)

    def draw(self, asked: Sequence[str], file: int | None = None) -> Question:
        """The next question of `file`, or of the loaded one while some are `left`."""
        deck = self._deck if file is None else self._shuffled(file, asked, "own", len(self._seen))
        file = self.loaded if file is None else file
        assert deck and file is not None
        keys = self._keys_of(file)
        # A player's own file may have given one that the loaded file holds too.
        while keys[index := deck.draw() or 0] in asked and deck:
            pass
        self._seen.pop(keys[index], None)
        self._seen[keys[index]] = None
        return self.files[file].questions[index]

    def _keys_of(self, index: int) -> list[str]:
        if index not in self._keys:
            self._keys[index] = [question.key for question in self.files[index].questions]
        return self._keys[index]

    def _shuffled(self, index: int, asked: Iterable[str], *purpose: str | int) -> QuestionDeck:
        keys, stream = self._keys_of(index), Stream(self._seed, "questions", *purpose)
        fresh = QuestionDeck(keys, stream, self._seen, asked)
        return fresh or QuestionDeck(keys, stream, self._seen)


def _with_mixture(files: Sequence[QuestionFile]) -> list[QuestionFile]:
    mixture = QuestionFile(ALL_FILES, tuple(each for file in files for each in file.questions))
    return [*files, mixture] if sum(bool(file.questions) for file in files) > 1 else list(files)
