"""High Rollers question files: reading them however they were saved, and writing them."""

from disk.quest.messages import problem_lines
from disk.quest.question import Question
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.sources import load, load_playable

__all__ = [
    "Problem",
    "Question",
    "QuestionError",
    "QuestionFile",
    "load",
    "load_playable",
    "problem_lines",
]
