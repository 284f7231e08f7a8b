"""High Rollers questions: read whole however they were saved, and cut down only for a disk."""

from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import NO_KEY, Question
from disk.quest.question_file import QuestionError, QuestionFile, problem_lines
from disk.quest.records.fitting import fit_to_disk
from disk.quest.sources import load, load_all, load_playable

__all__ = [
    "NO_KEY",
    "Level",
    "Note",
    "NoteKind",
    "Question",
    "QuestionError",
    "QuestionFile",
    "ReadOptions",
    "fit_to_disk",
    "gather",
    "load",
    "load_all",
    "load_playable",
    "problem_lines",
]
