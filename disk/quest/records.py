"""The manual's own format: `bWhich is a fruit?:Leek:Plum:Kale`, one record to a line."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from disk import petscii
from disk.limits import MAX_QUESTIONS
from disk.quest.characters import make_plain, without_controls
from disk.quest.collector import MAX_RECORD, Collector, Options, check_count
from disk.quest.encoding import PETSCII, decode, detect
from disk.quest.manual import LENIENT, Limits, fault
from disk.quest.question import LETTERS, Question
from disk.quest.question_file import Problem, QuestionFile

# Modems and CP/M fill a file's last block with these.
PADDING = "\x00\x1a"
_LINE = re.compile("[^\n \t\xa0\ufeff][^\n]*")
_NEW_SENTENCE = re.compile(r"[A-Z](?![A-Z])|[\"'(]")
# An address has a byte below a space, and is followed by the first record's key.
_LOAD_ADDRESS = re.compile(
    rb"(?:[\x00-\x08\x0b\x0c\x0e-\x1f].|[^\r\n][\x01-\x08\x0b\x0c\x0e-\x1f])(?=[A-Ca-c][^\0])", re.S
)


def record(question: Question) -> str:
    return ":".join((LETTERS[question.correct] + question.text, *question.answers))


def to_seq(questions: Iterable[Question]) -> bytes:
    """The SEQ file that holds `questions`."""
    return b"".join(petscii.encode(record(question)) + b"\r" for question in questions)


def read_records(data: bytes, name: str, options: Options, on_disk: bool = False) -> QuestionFile:
    address = _LOAD_ADDRESS.match(data)
    body = data[2:] if address else data
    encoding = options.encoding or detect(body)
    whole = decode(body, encoding)
    text = whole.rstrip(PADDING + "\n ")
    lines = list(itertools.islice(_numbered_lines(text), MAX_QUESTIONS + 1))
    check_count(len(lines), name)

    capital_keys = sum(line[0] in "ABC" for _, line in lines) > sum(
        line[0] in "abc" for _, line in lines
    )
    collector = Collector()
    for number, line in lines:
        _collect(collector, number, line, capital_keys, options)

    breaches, oddities = [], []
    if address:
        breaches.append(f"it starts with a load address or control codes (${data[:2].hex(' ')})")
    if whole[len(text) :].strip("\n "):
        oddities.append("it ends in padding bytes, which a real C64 may take for a question")
    if on_disk and encoding != PETSCII:
        oddities.append(
            "it is not in PETSCII, so a real C64 would garble it; quest build mends that"
        )
    return replace(
        collector.file(name, len(data) if on_disk or encoding == PETSCII else len(whole)),
        has_disk_name=on_disk,
        breaches=tuple(Problem(None, message) for message in breaches),
        oddities=tuple(Problem(None, message) for message in oddities),
    )


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    number, counted = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        yield number, found[0].rstrip(" \t\xa0")


def _collect(
    collector: Collector, number: int, line: str, capital_keys: bool, options: Options
) -> None:
    if len(line) > MAX_RECORD:
        collector.skip(
            number, f"it has {len(line):,} characters; end each record with Return", line
        )
        return
    replaced: dict[str, str] = {}
    plain = make_plain(line, replaced)
    bare = without_controls(plain).strip(" ")
    result = _parse(bare if options.lenient else plain, capital_keys, options.limits)
    if isinstance(result, str):
        lenient_helps = isinstance(_parse(bare, capital_keys, LENIENT), Question)
        collector.skip(number, result, line, lenient_helps)
        return
    collector.keep(number, result, replaced)
    if without_controls(plain) != plain:
        collector.note_change(number, "control characters were dropped")


def _parse(line: str, capital_keys: bool, limits: Limits) -> Question | str:
    """The question in `line`, or why there is none."""
    text, *answers = line.rstrip(" :").split(":")
    if not _starts_with_key(text, capital_keys):
        return "it does not start with the right answer's letter (a, b or c)"
    question = Question(
        text[1:].rstrip(" "),
        tuple(answer.strip(" ") for answer in answers),
        LETTERS.index(text[0].lower()),
    )
    return fault(question, limits) or question


def _starts_with_key(text: str, capital_keys: bool) -> bool:
    """A capital may be a key, or the start of "Can fish swim?" whose key was forgotten."""
    if not text or text[0] not in LETTERS + LETTERS.upper():
        return False
    if text[0].islower():
        return True
    if capital_keys:
        return not text[1:].lstrip(" ")[:1].islower()
    return bool(_NEW_SENTENCE.match(text, 1))
