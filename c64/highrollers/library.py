"""The question files at hand, and the one from which questions are being asked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from disk.quest import Question, QuestionFile
from rules.highrollers import QuestionDeck
from rules.streams import Stream

BUILT_IN_DISK = Path(__file__).parent / "questions" / "questions.d64"


class Library:
    def __init__(self, files: Sequence[QuestionFile], seed: int, seen: Iterable[str]) -> None:
        self.files = list(files)
        self.loaded: int | None = None
        self._seed = seed
        self._loads = 0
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
        keys = [question.key for question in self.files[index].questions]
        stream = Stream(self._seed, "questions", self._loads)
        self._deck = QuestionDeck(keys, stream, self._seen, asked) or QuestionDeck(
            keys, stream, self._seen
        )
        self._loads += 1
        self.loaded = index

    def reload(self, asked: Sequence[str]) -> None:
        """Load the file that a saved match was using, if it can be told and has more to give.

        Before the first answer, the last question seen tells it, or there being no other.
        """
        clues = asked[-1:] or list(self._seen)[-1:]
        for index, file in enumerate(self.files):
            keys = {question.key for question in file.questions}
            if (keys.intersection(clues) or len(self.files) == 1) and keys.difference(asked):
                self.load(index, asked)
                return

    def insert(self, path: Path, files: Sequence[QuestionFile], asked: Iterable[str]) -> None:
        """Put a disk's files first, in place of any earlier copy, and load the first of them."""
        replaced = [*self._dropped.get(path, ()), *files]
        self._dropped[path] = files
        self.files = [*files, *(file for file in self.files if file not in replaced)]
        self.loaded = None
        self.load(self.next_playable(), asked)

    def draw(self) -> Question:
        """The next question. Only for when some are `left`."""
        index = self._deck.draw() if self._deck else None
        assert self.loaded is not None and index is not None
        question = self.files[self.loaded].questions[index]
        self._seen.pop(question.key, None)
        self._seen[question.key] = None
        return question
