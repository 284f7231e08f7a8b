"""A quiz as players are given it: in a link, or built into a site.

Version 1 of a link's quiz is "1.", zlib's compression of UTF-8 text in base64url, and ".z". Record
separators part the quiz's name and its questions. Unit separators part a question's text, the
places of its right answers, an "r" if it is a 1987 record, its explanation, category and answers.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

from disk.quest import Question, QuestionFile
from disk.quest.formats import write
from engine.errors import InputError
from engine.wording import one_line
from rules.highrollers.questions import QUESTIONS_FOR_A_MATCH

LONGEST_LINK = 32_000
"""In characters, after the #."""
MOST_UNPACKED = 500_000
"""In bytes."""

_VERSION = "1"
_RECORD, _UNIT = "\x1e", "\x1f"
_LONGEST_NAME = 40
_DAMAGED = "This link is cut short or damaged. Ask for it again, and copy all of it."


def handed_out(files: Sequence[QuestionFile], form: str = "json") -> bytes:
    """A file of the questions that play, and of nothing else that their source held."""
    bare = [
        replace(file, questions=tuple(replace(each, cells=()) for each in file.questions), notes=())
        for file in files
        if file.questions
    ]
    return write(bare, form)


def shortness(count: int) -> list[str]:
    """What to say of a quiz of `count` questions: one line or none."""
    said = (
        f"This quiz is shorter than a match, which takes about {QUESTIONS_FOR_A_MATCH} questions. "
        f"After {count}, players are offered to go round again."
    )
    return [said] if count < QUESTIONS_FOR_A_MATCH else []


def pack(name: str, questions: Sequence[Question]) -> str:
    """For a link's fragment; "" if that could not hold it."""
    lines = [_file_name(name), *(_line(each.as_written()) for each in questions)]
    text = _RECORD.join(lines).encode(errors="replace")
    if len(text) > MOST_UNPACKED:
        return ""
    letters = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    # Mail and chat programs take a last "-" or "_" for the sentence's, and leave it off the link.
    packed = f"{_VERSION}.{letters}.z"
    return packed if len(packed) <= LONGEST_LINK else ""


def unpack(packed: str) -> tuple[str, list[Question]]:
    """The name and the rows of a link, which anyone may have made."""
    version, letters, *_ = *packed.split("."), ""
    if version != _VERSION and version.isdigit() and letters:
        raise InputError("This link was made by a newer version of the site. Go online and reload.")
    if len(packed) > LONGEST_LINK:
        raise InputError(f"This link is longer than the {LONGEST_LINK:,} characters allowed.")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(f"{letters}=="), MOST_UNPACKED + 1)
        if len(text) > MOST_UNPACKED:
            raise InputError(f"This link holds more than the {MOST_UNPACKED:,} bytes allowed.")
        name, *lines = text.decode().split(_RECORD)
        if inflater.eof and lines and version == _VERSION:
            return _file_name(name), [_question(*each) for each in enumerate(lines, 1)]
    except (ValueError, zlib.error):
        pass
    raise InputError(_DAMAGED)


def _line(question: Question) -> str:
    right = ",".join(map(str, question.right_places))
    about = "r" * question.is_record, question.explanation, one_line(question.category)
    return _UNIT.join([question.text, right, *about, *question.answers])


def _question(number: int, line: str) -> Question:
    text, right, kind, explanation, category, *answers = line.split(_UNIT)
    first, *others = places = sorted({int(each) for each in right.split(",")})
    if not all(0 <= each < len(answers) for each in places):
        raise ValueError(right)
    return Question(
        text,
        tuple(answers),
        first,
        tuple(others),
        explanation,
        category,
        is_record=kind == "r",
        record=number,
    )


def _file_name(name: str) -> str:
    shown = "".join(filter(str.isprintable, name))
    return re.sub(r"[\\/]", "-", shown)[:_LONGEST_NAME].strip() or "quiz"
