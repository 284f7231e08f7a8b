"""The question files at hand, and the one from which questions are being asked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from c64.errors import C64Error
from c64.highrollers import card
from rules.highrollers import QuestionDeck
from rules.highrollers.questions import Asking
from rules.streams import Stream

if TYPE_CHECKING:  # the title needs no question reader
    from disk.quest import Question, QuestionFile

BUILT_IN_DISK = Path(__file__).parent / "questions" / "questions.d64"
ALL_FILES = "All files"

_TOO_LONG = f"too long for the card's {card.ROWS} rows"
_UNDRAWN = (
    "for letters that the C64 lacks. Such questions play with --terminal, at a party or on the site"
)


def asking_of(question: Question) -> Asking:
    """All of a question that a saved game needs."""
    return Asking(**_saved_parts(question), wraps=not question.is_record)


def question_of(asking: Asking) -> Question:
    from disk.quest import Question

    return Question(**_saved_parts(asking), is_record=not asking.wraps)


def _saved_parts(holder: Question | Asking) -> dict[str, Any]:
    names = ("text", "answers", "correct", "also_correct", "borrowed", "explanation")
    return {name: getattr(holder, name) for name in names}


def can_show(question: Question, drawn_only: bool) -> bool:
    """`drawn_only` is for a host that shows nothing but the picture."""
    beyond = drawn_only and (card.undrawn(question) or card.explanation_undrawn(question))
    return card.fits(question) and not beyond


def showable(
    files: Sequence[QuestionFile], drawn_only: bool = False
) -> tuple[list[QuestionFile], list[str]]:
    """The files without the questions that cannot be shown, and lines that say so."""
    kept, lines = [], []
    for file in files:
        shown, causes = [], defaultdict(list)
        for place, question in enumerate(file.questions, 1):
            if can_show(question, drawn_only):
                shown.append(question)
            else:
                cause = _UNDRAWN if card.fits(question) else _TOO_LONG
                causes[cause].append(question.record or place)
        kept.append(replace(file, questions=tuple(shown)) if causes else file)
        for cause, (first, *others) in causes.items():
            which = f"{file.unit} {first}" + f" and {len(others)} more" * bool(others)
            lines.append(f"{file.name}: left out {which}, {cause}.")
    if not any(file.questions for file in kept):
        advice = "High Rollers needs a question file with at least one question"
        raise C64Error("\n".join(lines) or advice)
    return kept, lines


def daily_file(files: Sequence[QuestionFile], seed: int) -> QuestionFile:
    """All the questions in the day's order, each with its topic."""
    every = (
        replace(each, category=_topic(file, each)) for file in files for each in file.questions
    )
    return _made_up("Daily", Stream(seed, "questions").shuffled(every))


def _made_up(name: str, questions: Iterable[Question]) -> QuestionFile:
    from disk.quest import QuestionFile

    return QuestionFile(name, tuple(questions))


def _topic(file: QuestionFile, question: Question) -> str:
    from disk.quest.records.manual import PREFIX

    return question.category or file.name.removeprefix(PREFIX)


class Library:
    """Where several files can be played, one more mixes them all. People's missed ones follow."""

    def __init__(
        self,
        read: Callable[[], Sequence[QuestionFile]],
        seed: int,
        seen: Iterable[str],
        in_order: bool = False,
    ) -> None:
        self._in_order = in_order
        self._read = read
        self.missed: dict[str, int] = {}
        """The place of each person's missed questions, by their folded name."""
        self.loaded: int | None = None
        self._seed = seed
        self._loads = 0
        self._keys: dict[int, list[str]] = {}
        self._seen = dict.fromkeys(seen)
        self._deck: QuestionDeck | None = None
        self._again: set[str] = set()
        """What the match had asked when the loaded file was last shuffled."""
        self._untouched = False
        """Whether the loaded file has yet to give this match a question."""
        self._dropped: dict[Path, Sequence[QuestionFile]] = {}

    @cached_property
    def files(self) -> list[QuestionFile]:
        return _with_mixture(self._own)

    @cached_property
    def _own(self) -> list[QuestionFile]:
        return list(self._read())

    @property
    def left(self) -> int:
        """How many questions the loaded file has yet to give."""
        return len(self._deck or ())

    @property
    def questions(self) -> Sequence[Question]:
        """All that the loaded file holds."""
        return () if self.loaded is None else self.files[self.loaded].questions

    @property
    def newly_borrows(self) -> bool:
        """Whether the loaded file borrows answers, and this match has yet to be told so."""
        return self._untouched and any(each.borrowed for each in self.questions)

    def unasked(self, asked: Iterable[str]) -> int:
        """How many of the loaded file's questions are not among `asked`."""
        return len(set(self._keys_of(self.loaded or 0)).difference(asked))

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

    def topic_of(self, question: Question) -> str:
        """Its category, or else the name of its file."""
        loaded = [file for file in self._own if file.questions is self.questions]
        found = (
            _topic(file, each) if any(file is own for own in self._own) else each.category
            for file in (*loaded, *self._own, *self.files)
            for each in file.questions
            if each.text == question.text and each.answers == question.answers
        )
        return next(found, "")

    def offer(self, missed: Mapping[str, QuestionFile], asked: Iterable[str]) -> None:
        """Replace the files of missed questions. One that was loaded stays so, if any is left."""
        first = min(self.missed.values(), default=len(self.files))
        whose = next((name for name, at in self.missed.items() if at == self.loaded), None)
        before = self.questions
        self.files[first:] = missed.values()
        self.missed = {name: at for at, name in enumerate(missed, first)}
        self._keys = {at: keys for at, keys in self._keys.items() if at < first}
        if whose is not None:
            self.loaded = self.missed.get(whose)
            if self.loaded is None:
                self._deck = None
            elif self.questions != before:
                self.load(self.loaded, asked)

    def next_playable(self) -> int:
        """The first file with questions after the loaded one, which comes last itself."""
        first = 0 if self.loaded is None else self.loaded + 1
        order: list[int] = [*range(first, len(self.files)), *range(first)]
        missed = self.missed.values()
        return next(at for at in order if self.files[at].questions and at not in missed)

    def load(self, index: int, asked: Iterable[str] = ()) -> None:
        """Shuffle a file. Questions in `asked` are left out, unless that leaves none."""
        self._again = set(asked)
        self._untouched |= index != self.loaded or not self._again
        self._deck = self._shuffled(index, self._again, self._loads)
        self._loads += 1
        self.loaded = index

    def load_all(self, asked: Iterable[str]) -> None:
        mixture = self.find(ALL_FILES)
        self.load(self.next_playable() if mixture is None else mixture, asked)

    def find(self, name: object) -> int | None:
        """The playable file of that name."""
        names = enumerate(self.names())
        return next((at for at, each in names if each == name and self.files[at].questions), None)

    def reload(self, asked: Sequence[str], likeliest: int | None) -> None:
        """Load the file that a saved match was using, if it can be told and has more to give.

        The latest of its questions that any file holds tells it. Before the first, the last one
        seen does, or there being no other.
        """
        count = len(self.files) - len(self.missed)
        order = sorted(range(count), key=lambda each: each != likeliest)
        clues = reversed(asked or list(self._seen)[-1:])
        holders = (index for clue in clues for index in order if clue in self._keys_of(index))
        found = next(holders, 0 if count == 1 else likeliest)
        if found is not None and set(self._keys_of(found)).difference(asked):
            self.load(found, asked)

    def insert(self, path: Path, files: Sequence[QuestionFile], asked: Iterable[str]) -> None:
        """Put a disk's files first, in place of any earlier copy, and load the first of them."""
        replaced = [*self._dropped.get(path, ()), *files]
        self._dropped[path] = files
        self._own = [*files, *(file for file in self._own if file not in replaced)]
        self.files, self._keys, self.missed = _with_mixture(self._own), {}, {}
        self.loaded = None
        self.load(self.next_playable(), asked)

    def draw(self, asked: Sequence[str], file: int | None = None) -> Question:
        """The next question of `file`, or of the loaded one while some are `left`."""
        deck = self._deck if file is None else self._shuffled(file, asked, "own", len(self._seen))
        stale = set(asked) - self._again if file is None else set(asked)
        self._untouched &= file is not None
        file = self.loaded if file is None else file
        assert deck and file is not None
        keys = self._keys_of(file)
        # A player's own file may have given one that the loaded file holds too.
        while keys[index := deck.draw() or 0] in stale and deck:
            pass
        self._seen.pop(keys[index], None)
        self._seen[keys[index]] = None
        return self.files[file].questions[index]

    def _keys_of(self, index: int) -> list[str]:
        if index not in self._keys:
            self._keys[index] = [question.key for question in self.files[index].questions]
        return self._keys[index]

    def _shuffled(self, index: int, asked: Iterable[str], *purpose: str | int) -> QuestionDeck:
        keys = self._keys_of(index)
        stream = None if self._in_order else Stream(self._seed, "questions", *purpose)
        fresh = QuestionDeck(keys, stream, self._seen, asked)
        return fresh or QuestionDeck(keys, stream, self._seen)


def _with_mixture(files: Sequence[QuestionFile]) -> list[QuestionFile]:
    mixture = _made_up(ALL_FILES, (each for file in files for each in file.questions))
    return [*files, mixture] if sum(bool(file.questions) for file in files) > 1 else list(files)
