"""Telling whether a loose file is a workbook, records, a table, Moodle's or JSON."""

import re
from dataclasses import replace

from disk.identify import IMAGE_SUFFIXES, is_text, is_workbook
from disk.quest.collector import ReadOptions
from disk.quest.encoding import TEXT, decode_with_doubts, without_padding
from disk.quest.json_source import read_json
from disk.quest.moodle import looks_like_aiken, looks_like_gift, read_aiken, read_gift
from disk.quest.question_file import QuestionError, QuestionFile
from disk.quest.records import PADDING, read_records
from disk.quest.tables import looks_like_table, read_table
from disk.quest.workbooks import read_workbook

_SAMPLE = 1 << 16
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_ENDS_IN_BRACE = re.compile(r"\}[ \t]*$", re.MULTILINE)
# Quizlet offers a semicolon between its cards.
_CARDS_IN_ONE_LINE = re.compile(r"(?:[^;,\t\n:{]++[,\t][^;\n]++;){2,}[^;\n]*+\s*")
_RECORD = re.compile(r"\s*\"?[a-d][^:\t]+:[^:\t]+:", re.IGNORECASE)


def read_loose(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    """The content decides. The name's ending only settles what the content leaves open."""
    if is_workbook(data):
        return read_workbook(data, name, options)
    # No C64 wrote a table or JSON, so capitals here are no sign of PETSCII.
    text, doubts = decode_with_doubts(without_padding(data), options.encoding or TEXT)
    # A download or a paste may have left padding, a Markdown fence or no-break spaces.
    text = _FENCE.sub("", text.rstrip(PADDING)).replace("\xa0", " ").replace("\u202f", " ")
    first, *others = _read_text(data, text, name, options)
    # Records may be PETSCII, and have their own doubts.
    return [first if first.unit == "record" else replace(first, doubts=doubts), *others]


def _read_text(data: bytes, text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    if len(text) < _SAMPLE and _CARDS_IN_ONE_LINE.fullmatch(text):
        text = text.replace(";", "\n")
    start = text[:_SAMPLE]
    ending = name.lower().removesuffix(".gz").rpartition(".")[2]
    lines = [line for line in start.split("\n") if line.strip()]
    has_records = sum(bool(_RECORD.match(line)) for line in lines) * 2 > len(lines)

    if _JSON_START.match(start) or (ending == "json" and not has_records):
        return read_json(text, name, options)
    named_table = ending in ("csv", "tsv")
    if not has_records and looks_like_aiken(lines):
        return read_aiken(text, name, options)
    # A table or records may hold a {T}, but hardly end their lines in one.
    if ending == "gift" or (
        looks_like_gift(start)
        and (_ENDS_IN_BRACE.search(start) or not (has_records or looks_like_table(start, False)))
    ):
        return read_gift(text, name, options)
    if (
        looks_like_table(start, is_text(data) and not has_records)
        if named_table == has_records
        else named_table
    ):
        return read_table(text, name, options)
    if not start.strip(PADDING + "\n\t ") and len(data) <= _SAMPLE:
        raise QuestionError(f"{name}: the file is empty")
    file = read_records(data, name, options)
    meant = is_text(data) and sum(":" in line for line in lines) * 2 >= max(len(lines), 1)
    if not file.questions and (not meant or f".{ending}" in IMAGE_SUFFIXES):
        raise QuestionError(
            f"{name}: not a disk image, a table of questions or a question file, "
            "whose lines look like bWhich is a fruit?:Leek:Plum:Kale"
        )
    return [file]
