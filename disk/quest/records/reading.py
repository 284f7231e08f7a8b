"""The manual's own format: `bWhich is a fruit?:Leek:Plum:Kale`, one record to a line."""

import itertools
import re
from collections import Counter
from dataclasses import replace

from disk.limits import MAX_QUESTIONS
from disk.quest.characters import (
    describe_character,
    first_outside,
    make_plain,
    plain_punctuation,
    without_controls,
)
from disk.quest.encoding import PETSCII, decode_with_notes, detect, without_padding
from disk.quest.gathering import bad_character
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import LETTERS, MAX_LENGTH, Question
from disk.quest.question_file import QuestionFile, check_count
from disk.quest.records.manual import LENIENT, LONG_ANSWER, LONG_QUESTION, STRICT, Limits, fault
from disk.quest.records.wording import merged_answers, stand_in_notes
from disk.text import numbered_lines

_ENDLESS = NoteKind(
    "endless-record", Level.PROBLEM, "it has {length:,} characters; end each record with Return"
)
_BAD_START = NoteKind("bad-start", Level.PROBLEM, "it starts with {character}")
_CAPITAL_KEY = NoteKind(
    "capital-key",
    Level.PROBLEM,
    "{letter} may be a word's start or the right answer's letter; make that one small",
)
_NO_LETTER = NoteKind(
    "no-letter", Level.PROBLEM, "it does not start with the right answer's letter (a, b or c)"
)
_NO_COLONS = NoteKind(
    "no-colons",
    Level.PROBLEM,
    "it has no answers; put two or three on the question's line, each after a colon",
)
_EARLY_COLON = NoteKind(
    "early-colon", Level.PROBLEM, "a colon follows the right answer's letter; take it out"
)
_CONTROLS = NoteKind("controls", Level.CHANGE, "control characters were dropped")
_ADDRESS = NoteKind(
    "load-address",
    Level.PROBLEM,
    "it starts with a load address or control codes (${start})",
    real_c64=True,
)
_PADDING = NoteKind(
    "padding-bytes",
    Level.WARNING,
    "it ends in padding bytes, which a real C64 may take for a question",
    real_c64=True,
)
_NOT_PETSCII = NoteKind(
    "not-petscii",
    Level.WARNING,
    "it is not in PETSCII, so a real C64 would garble it",
    flags="quest build mends that",
    real_c64=True,
)

# Modems and CP/M fill a file's last block with these.
PADDING = "\x00\x1a"
_QUOTED_RECORD = r'"[A-Da-d](?:[^"]|"")*+"'
_SAMPLE_LINES = 200
_ALWAYS_WORD = "(?i:are|could|after|before|does|did) "
_FIRST_WORDS = r"(?:Can|Could|Are|An?|At|As|After|By|Before|Do|Does|Did) [a-z]"
# After a capital, these start a question and do not go on with a word.
_ASKING = r"(?:wh\w+|how|name|the|is|does)\b"
_NO_WORD = (
    rf"{_ASKING}|(?:an?|at|in|on|of|if|are|for|to|do|can|after|about)\b"
    r"|[a-z][A-Z]|(?<=[BCD])[bcdfgkmnpqstvx]|(?<=[BC])w"
)
# These are words too, unless what follows shows that the capital stands alone.
_ALSO_WORD = r"(?:[BC](?:at|on|are)|Bin|Ban|Ado) (?!\d|wh|the |an? )"
# An address has a byte below a space, and is followed by the first record's key.
_LOAD_ADDRESS = re.compile(
    rb"(?:[\x00-\x08\x0b\x0c\x0e-\x1f].|[^\r\n][\x01-\x08\x0b\x0c\x0e-\x1f])(?=[A-Ca-c][^\0])", re.S
)


def read_records(
    data: bytes, name: str, options: ReadOptions, on_disk: bool = False
) -> QuestionFile:
    address = _LOAD_ADDRESS.match(data)
    body = without_padding(data[2:] if address else data)
    encoding = options.encoding or detect(body, is_loose=not on_disk)
    whole, decoding_notes = decode_with_notes(body, encoding)
    text = whole.rstrip(PADDING + "\n ")
    lines = list(itertools.islice(numbered_lines(text), MAX_QUESTIONS + 1))
    check_count(len(lines), name)
    if encoding != PETSCII:
        lines = _out_of_cells(lines, has_columns=name.lower().endswith(".csv"))

    key = _key_pattern([line for _, line in lines[:_SAMPLE_LINES]])
    questions, notes = [], list(decoding_notes)
    for number, line in lines:
        question = _question(number, line, key, options.lenient, notes)
        questions += [question] if question else []

    if address:
        notes.append(_ADDRESS.at(start=data[:2].hex(" ")))
    if whole[len(text) :].strip("\n ") or not data.endswith(body):
        notes.append(_PADDING.at())
    if on_disk and encoding != PETSCII:
        notes.append(_NOT_PETSCII.at())
    size = len(data) if on_disk or encoding == PETSCII else len(whole)
    return QuestionFile(name, tuple(questions), tuple(notes), size, has_disk_name=on_disk)


def _out_of_cells(lines: list[tuple[int, str]], has_columns: bool) -> list[tuple[int, str]]:
    """Records typed down one column of a spreadsheet, without what saving it has put round them."""
    if has_columns and all(line.endswith((",", ";")) for _, line in lines):
        lines = [(number, bare) for number, line in lines if (bare := line.rstrip(",;"))]
    return [
        (number, line[1:-1].replace('""', '"') if re.fullmatch(_QUOTED_RECORD, line) else line)
        for number, line in lines
    ]


def _question(
    number: int, line: str, key: re.Pattern[str], lenient: bool, notes: list[Note]
) -> Question | None:
    """The question in `line`, if there is one. What there is to say goes in `notes`."""
    if len(line) > MAX_LENGTH:
        notes.append(_ENDLESS.of(Question(line[:MAX_LENGTH], record=number), length=len(line)))
        return None
    typed = line.replace("：", ":")
    clean = typed if typed.isprintable() else without_controls(typed.replace("\t", " "))
    bare = clean.strip(" ")
    replaced: dict[str, str] = {}
    result = _read(
        number, bare if lenient else typed, key, LENIENT if lenient else STRICT, replaced
    )
    if isinstance(result, Question):
        notes += stand_in_notes(number, replaced) if replaced else []
        notes += [_CONTROLS.at(number)] if len(clean) < len(typed) else []
        return result
    facts = {**result.facts, "typed": line}
    if isinstance(_read(number, bare, key, LENIENT, {}), Question):
        facts["lenient_helps"] = True
    # Any other fault may be a stray colon, after which the key points at the wrong answer.
    is_sound = result.kind in (LONG_ANSWER, LONG_QUESTION)
    row = result.question if is_sound else Question(bare, record=number)
    notes.append(Note(result.kind, number, facts, row))
    return None


def _read(
    number: int, line: str, key: re.Pattern[str], limits: Limits, replaced: dict[str, str]
) -> Question | Note:
    typed = _parse(number, line, key)
    if isinstance(typed, Note):
        return typed
    if not first_outside(line):
        return fault(typed, limits) or typed
    text, *answers = (plain_punctuation(each, replaced) for each in (typed.text, *typed.answers))
    plain = replace(typed, text=text.rstrip(" "), answers=tuple(a.strip(" ") for a in answers))
    return fault(plain, limits) or bad_character(plain) or merged_answers(typed, plain) or plain


def _parse(number: int, line: str, key: re.Pattern[str]) -> Question | Note:
    text, *answers = line.rstrip(" :").split(":")
    if not key.match(start := make_plain(text[:24], {})) or text[0] != start[0]:
        if first := first_outside(start[:1]):
            return _BAD_START.at(character=describe_character(first))
        return _CAPITAL_KEY.at(letter=text[0]) if re.match("[A-C][a-z]", text) else _NO_LETTER.at()
    if not answers:
        return _NO_COLONS.at()
    if len(text.rstrip(" ")) == 1 and answers[0].endswith("?"):
        return _EARLY_COLON.at()
    return Question(
        text[1:].rstrip(" "),
        tuple([answer.strip(" ") for answer in answers]),
        LETTERS.index(text[0].lower()),
        is_record=True,
        record=number,
    )


def _key_pattern(lines: list[str]) -> re.Pattern[str]:
    """A first letter may be a key, or the start of "Can fish swim?" whose key was forgotten.

    It is believed if what follows shows it to stand alone, or else if most lines have such keys.
    """
    lines = [line for line in lines if ":" in line]
    keyed = [line for line in lines if line[0] in "abcdABCD"]
    text = "".join(line[1:MAX_LENGTH] for line in lines)
    if len(keyed) * 2 < len(lines):
        return re.compile(rf"(?!{_ALWAYS_WORD})[a-dA-D](?:[A-Z](?![A-Z])|\W|\d|(?i:{_ASKING}))")
    if sum(line[0] in "ABC" for line in lines) <= sum(line[0] in "abc" for line in lines):
        return re.compile(rf"""(?!{_ALWAYS_WORD})[a-d]|[A-D](?:[A-Z](?![A-Z])|["'(])""")
    if sum(map(str.isupper, text)) >= sum(map(str.islower, text)):
        return re.compile(f"(?!{_ALWAYS_WORD})[a-dA-D]")
    # In any language, the same word after two different letters shows both to be keys.
    starts = [(line[0], word) for line in keyed for word in line[1:40].split()[:1]]
    letters = Counter(word for _, word in set(starts))
    plain = sum(letters[word] > 1 or bool(re.match(_NO_WORD, word)) for _, word in starts)
    # Nor by chance do many different words all start with one of three letters.
    is_no_chance = len(keyed) == len(lines) and len(letters) > (3 if text.islower() else 11)
    after = "" if is_no_chance or plain * 2 >= len(lines) else f"(?! *[a-z])|{_NO_WORD}"
    return re.compile(f"[a-d]|(?!{_FIRST_WORDS}|{_ALSO_WORD})[A-D](?:{after})")
