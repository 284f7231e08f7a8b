"""Telling a word that column 40 cuts from two words that meet there.

An author who spaced a record by hand typed no space after a word that fills its line.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from disk.quest import Level, Note, NoteKind, Question, QuestionFile, load
from disk.quest.question import COLUMNS
from retrodice.quest.built_in import built_in_disk

_ONE = NoteKind("cut-word", Level.WARNING, "the word {word} is cut at column 40")
_SEVERAL = NoteKind("cut-words", Level.WARNING, "{count:,} words are cut at column 40: {words}")

_WORD = re.compile(r"[^\W_]+")
_LISTED = 5


def cut_word_notes(files: Sequence[QuestionFile]) -> Iterator[list[Note]]:
    """For each file, one note at most."""

    @cache
    def known() -> set[str]:
        questions = (each for file in (*files, *load(built_in_disk())) for each in file.questions)
        return {word for each in questions for word in _whole_words(each)}

    for file in files:
        cut = _cut([each for each in file.questions if each.is_record], known)
        listed = [f"{word} ({file.unit} {each.record})" for each, word in cut[:_LISTED]]
        words = ", ".join(listed) + ", ..." * (len(cut) > _LISTED)
        if len(cut) > 1:
            yield [_SEVERAL.at(count=len(cut), words=words)]
        else:
            yield [_ONE.of(each, word=word) for each, word in cut]


def _cut(records: list[Question], known: Callable[[], set[str]]) -> list[tuple[Question, str]]:
    """In a file that was spaced by hand, only a word that is seen whole elsewhere counts."""
    ends = [(each, at) for each in records for at in range(COLUMNS, len(each.text), COLUMNS)]
    meeting = [(each, at) for each, at in ends if each.text[at - 1 : at + 1].isalnum()]
    is_spaced = sum(each.text[at - 1] == " " for each, at in ends) > len(meeting)
    cut = []
    for each, at in meeting:
        left, right = _WORD.findall(each.text[:at])[-1], _WORD.findall(each.text[at:])[0]
        if (left[-1].islower() and right[0].isupper()) or left[-1].isdigit() != right[0].isdigit():
            continue
        is_word = (left + right).casefold() in known()
        are_words = {left.casefold(), right.casefold()} <= known()
        if (is_word and not are_words) if is_spaced else (is_word or not are_words):
            cut.append((each, f"{each.text[:at].split()[-1]}|{each.text[at:].split()[0]}"))
    return cut


def _whole_words(question: Question) -> Iterator[str]:
    """Those that lie within one line."""
    for text in (question.text, *question.answers):
        for word in _WORD.finditer(text):
            if word.start() // COLUMNS == (word.end() - 1) // COLUMNS:
                yield word[0].casefold()
