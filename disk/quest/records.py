"""The manual's own format: `bWhich is a fruit?:Leek:Plum:Kale`, one record to a line."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace

from disk import petscii
from disk.limits import MAX_QUESTIONS
from disk.quest.characters import describe_character, first_outside, make_plain, without_controls
from disk.quest.collector import MAX_RECORD, Collector, ReadOptions, check_count
from disk.quest.encoding import PETSCII, decode_with_doubts, detect, without_padding
from disk.quest.manual import LENIENT, Limits, fault
from disk.quest.question import LETTERS, Question
from disk.quest.question_file import Draft, Problem, QuestionFile
from disk.quest.wording import Style, merged_answers, reworded

# Modems and CP/M fill a file's last block with these.
PADDING = "\x00\x1a"
_LINE = re.compile("[^\n \t\xa0\ufeff\u200b-\u200f][^\n]*")
_QUOTED_RECORD = r'"[A-Da-d](?:[^"]|"")*+"'
_SAMPLE_LINES = 200
_FIRST_WORDS = r"(?:Can|Could|Are|An?|At|As|After|By|Before|Do|Does|Did) [a-z]"
# After a capital, these start a question and do not go on with a word.
_NO_WORD = (
    r"(?:wh\w+|how|name|the|an?|at|in|on|of|if|is|are|for|to|does|do|can|after|about)\b"
    r"|[a-z][A-Z]|(?<=[BCD])[bcdfgkmnpqstvx]|(?<=[BC])w"
)
# These are words too, unless what follows shows that the capital stands alone.
_ALSO_WORD = r"(?:[BC](?:at|on|are)|Bin|Ban|Ado) (?!\d|wh|the |an? )"
# An address has a byte below a space, and is followed by the first record's key.
_LOAD_ADDRESS = re.compile(
    rb"(?:[\x00-\x08\x0b\x0c\x0e-\x1f].|[^\r\n][\x01-\x08\x0b\x0c\x0e-\x1f])(?=[A-Ca-c][^\0])", re.S
)


def record(question: Question) -> str:
    return ":".join((LETTERS[question.correct] + question.text, *question.answers))


def size_of(questions: Iterable[Question]) -> int:
    """The bytes that they take on a disk."""
    return sum(len(record(question)) + 1 for question in questions)


def to_seq(questions: Iterable[Question]) -> bytes:
    """The SEQ file that holds `questions`."""
    return b"".join(petscii.encode(record(question)) + b"\r" for question in questions)


def read_records(
    data: bytes, name: str, options: ReadOptions, on_disk: bool = False
) -> QuestionFile:
    address = _LOAD_ADDRESS.match(data)
    body = without_padding(data[2:] if address else data)
    encoding = options.encoding or detect(body)
    whole, doubts = decode_with_doubts(body, encoding)
    text = whole.rstrip(PADDING + "\n ")
    lines = list(itertools.islice(numbered_lines(text), MAX_QUESTIONS + 1))
    check_count(len(lines), name)
    if encoding != PETSCII:
        lines = _out_of_cells(lines, has_columns=name.lower().endswith(".csv"))

    key = _key_pattern([line for _, line in lines[:_SAMPLE_LINES]])
    collector = Collector()
    for number, line in lines:
        _collect(collector, number, line, key, options)

    breaches, oddities = [], []
    if address:
        breaches.append(f"it starts with a load address or control codes (${data[:2].hex(' ')})")
    if whole[len(text) :].strip("\n ") or not data.endswith(body):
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
        doubts=doubts,
    )


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    number, counted = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        yield number, found[0].rstrip(" \t\xa0")


def _out_of_cells(lines: list[tuple[int, str]], has_columns: bool) -> list[tuple[int, str]]:
    """Records typed down one column of a spreadsheet, without what saving it has put round them."""
    if has_columns and all(line.endswith((",", ";")) for _, line in lines):
        lines = [(number, bare) for number, line in lines if (bare := line.rstrip(",;"))]
    return [
        (number, line[1:-1].replace('""', '"') if re.fullmatch(_QUOTED_RECORD, line) else line)
        for number, line in lines
    ]


def _collect(
    collector: Collector, number: int, line: str, key: re.Pattern[str], options: ReadOptions
) -> None:
    if len(line) > MAX_RECORD:
        cause = f"it has {len(line):,} characters; end each record with Return"
        collector.skip(number, cause, line, Draft(line[:MAX_RECORD]))
        return
    typed = line.replace("：", ":")
    clean = without_controls(typed.replace("\t", " "))
    bare = clean.strip(" ")
    replaced: dict[str, str] = {}
    result = _read(bare if options.lenient else typed, key, options.limits, options, replaced)
    if isinstance(result, str):
        lenient_helps = isinstance(_read(bare, key, LENIENT, options, {}), Question)
        found = _parse(bare, key)
        draft = Draft(bare) if isinstance(found, str) else Draft(*astuple(found)[:3])
        collector.skip(number, result, line, draft, lenient_helps)
        return
    collector.keep(number, result, replaced)
    if len(clean) < len(typed):
        collector.note_change(number, "control characters were dropped")


def _read(
    line: str, key: re.Pattern[str], limits: Limits, options: ReadOptions, replaced: dict[str, str]
) -> Question | str:
    """The question in `line`, or why there is none."""
    typed = _parse(line, key)
    if isinstance(typed, str):
        return typed
    if not first_outside(line):
        return fault(typed, limits) or typed
    style = Style.STORED if options.for_disk else Style.AS_WRITTEN
    question = reworded(typed, style, replaced)
    return fault(question, limits, options.for_disk) or merged_answers(typed, question) or question


def _parse(line: str, key: re.Pattern[str]) -> Question | str:
    text, *answers = line.rstrip(" :").split(":")
    if not key.match(start := make_plain(text[:24], {})) or text[0] != start[0]:
        if first := first_outside(start[:1]):
            return f"it starts with {describe_character(first)}"
        if re.match("[A-C][a-z]", text):
            return (
                f"{text[0]} may be a word's start or the right answer's letter; make that one small"
            )
        return "it does not start with the right answer's letter (a, b or c)"
    if not answers:
        return "it has no answers; put two or three on the question's line, each after a colon"
    if len(text.rstrip(" ")) == 1 and answers[0].endswith("?"):
        return "a colon follows the right answer's letter; take it out"
    return Question(
        text[1:].rstrip(" "),
        tuple(answer.strip(" ") for answer in answers),
        LETTERS.index(text[0].lower()),
        is_record=True,
    )


def _key_pattern(lines: list[str]) -> re.Pattern[str]:
    """A capital may be a key, or the start of "Can fish swim?" whose key was forgotten.

    The more usual capital keys are in the file, the more readily one is believed.
    """
    if sum(line[0] in "ABC" for line in lines) <= sum(line[0] in "abc" for line in lines):
        return re.compile(r"""[a-d]|[A-D](?:[A-Z](?![A-Z])|["'(])""")
    text = "".join(line[1:MAX_RECORD] for line in lines)
    if 0 < sum(map(str.isupper, text)) < sum(map(str.islower, text)):
        small = [line for line in lines if line[1:2].islower()]
        usual = sum(bool(re.match(f".(?:{_NO_WORD})", line)) for line in small) * 2 >= len(lines)
        after = "" if usual else f"(?! *[a-z])|{_NO_WORD}"
        return re.compile(f"[a-d]|(?!{_FIRST_WORDS}|{_ALSO_WORD})[A-D](?:{after})")
    return re.compile("[a-dA-D]")
