"""The formats of loose files, in one table: how each is recognized, read and written."""

import codecs
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from disk.identify import IMAGE_SUFFIXES, is_text, is_workbook
from disk.quest.encoding import PETSCII, TEXT, decode_with_notes, detect, without_padding
from disk.quest.formats.aiken import looks_like_aiken, read_aiken
from disk.quest.formats.anki import looks_like_anki, read_anki
from disk.quest.formats.delimited import delimited, looks_like_table, read_table
from disk.quest.formats.gift import looks_like_gift, read_gift
from disk.quest.formats.json_own import write_json
from disk.quest.formats.json_text import looks_like_json, read_json
from disk.quest.formats.moodle import looks_like_moodle_xml, read_moodle_xml
from disk.quest.formats.open_trivia_qa import looks_like_open_trivia_qa, read_open_trivia_qa
from disk.quest.formats.own_separator import read_separated, separator
from disk.quest.formats.workbook import read_workbook, workbook
from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionError, QuestionFile
from disk.quest.records.manual import record
from disk.quest.records.reading import PADDING, read_records
from disk.quest.table.writing import as_cells, own_cells

_SAMPLE = 1 << 16
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_ENDS_IN_BRACE = re.compile(r"\}[ \t]*$", re.MULTILINE)
_RECORD = re.compile(r"\s*\"?[a-d][^:\t]+:[^:\t]+:", re.IGNORECASE)


class Start(NamedTuple):
    """What a text file is recognized by. Its ending settles only what is left open."""

    text: str
    ending: str
    is_text: bool
    has_records: bool
    """Whether most lines could be 1987 records, which is what a file is if it is nothing else."""


def _is_json(start: Start) -> bool:
    return looks_like_json(start.text) or (start.ending == "json" and not start.has_records)


def _is_aiken(start: Start) -> bool:
    return not (start.has_records or _is_ours(start)) and looks_like_aiken(start.text)


def _is_gift(start: Start) -> bool:
    if start.ending == "gift" or _is_ours(start) or not looks_like_gift(start.text):
        return start.ending == "gift"
    # A table or records may hold a {T}, but hardly end their lines in one.
    is_other = start.has_records or looks_like_table(start.text, False)
    return bool(_ENDS_IN_BRACE.search(start.text)) or not is_other


def _is_table(start: Start) -> bool:
    is_named = start.ending in ("csv", "tsv")
    if is_named != start.has_records:
        return is_named
    return looks_like_table(start.text, start.is_text and not start.has_records)


def _is_separated(start: Start, surely: bool) -> bool:
    is_other = start.has_records or _is_ours(start) or not start.is_text
    if is_other or not separator(start.text, surely):
        return False
    # Every question of a table may have a gap such as ---- in it, or an arrow.
    return not (surely and looks_like_table(start.text, start.ending in ("csv", "tsv")))


def _is_ours(start: Start) -> bool:
    return start.text.startswith(("question,a,b,", "question\ta\tb\t"))


def _write_records(files: Sequence[QuestionFile]) -> bytes:
    data = "".join(f"{record(each)}\n" for file in files for each in file.questions).encode()
    # Text that is mostly capitals would be taken for PETSCII without the mark.
    return codecs.BOM_UTF8 + data if detect(data) == PETSCII else data


def _write_table(save: Callable[[list[list[str]]], bytes], files: Sequence[QuestionFile]) -> bytes:
    """The author's own table, cell for cell, if it gives just these questions with no options."""
    ours = as_cells(files)
    if files and (own := own_cells(files[0])):
        data = save(own)
        with suppress(QuestionError):
            if as_cells(read_loose(data, "table.csv", ReadOptions())) == ours:
                return data
    return save(ours)


Reader = Callable[[str, str, ReadOptions], list[QuestionFile]]

READERS: tuple[tuple[Callable[[Start], bool], Reader], ...] = (
    (_is_json, read_json),
    (lambda start: looks_like_moodle_xml(start.text), read_moodle_xml),
    (lambda start: looks_like_anki(start.text), read_anki),
    (lambda start: looks_like_open_trivia_qa(start.text), read_open_trivia_qa),
    (_is_aiken, read_aiken),
    (_is_gift, read_gift),
    (partial(_is_separated, surely=True), read_separated),
    (_is_table, read_table),
    (partial(_is_separated, surely=False), read_separated),
)
"""For text, in the order in which they are tried."""

WRITERS: dict[str, tuple[str, Callable[[Sequence[QuestionFile]], bytes]]] = {
    "text": (".txt", _write_records),
    "csv": (".csv", partial(_write_table, delimited)),
    "tsv": (".tsv", partial(_write_table, partial(delimited, delimiter="\t"))),
    "json": (".json", write_json),
    "xlsx": (".xlsx", partial(_write_table, workbook)),
}
"""By each format's name, its ending and its writer."""


def write(files: Sequence[QuestionFile], form: str) -> bytes:
    """Tables hold every row as written. "text" is the 1987 format, for files fitted to a disk."""
    return WRITERS[form][1](files)


def read_loose(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    if is_workbook(data):
        return read_workbook(data, name, options)
    # No C64 wrote a table or JSON, so capitals here are no sign of PETSCII.
    text, decoding_notes = decode_with_notes(without_padding(data), options.encoding or TEXT)
    # A download may have left padding, and a paste a Markdown fence outside any quoted cell.
    text = text.rstrip(PADDING)
    if "```" in text.partition('"')[0]:
        text = _FENCE.sub("", text)
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    start = Start(
        text[:_SAMPLE],
        name.lower().removesuffix(".gz").rpartition(".")[2],
        is_text(data),
        sum(bool(_RECORD.match(line)) for line in lines) * 2 > len(lines),
    )
    for recognizes, read in READERS:
        if recognizes(start) or (options.columns and read is read_table and not start.has_records):
            first, *others = read(text, name, options)
            return [first.with_notes(*decoding_notes), *others]

    if not start.text.strip(PADDING + "\n\t ") and len(data) <= _SAMPLE:
        raise QuestionError(f"{name}: the file is empty")
    file = read_records(data, name, options)
    meant = start.is_text and sum(":" in line for line in lines) * 2 >= max(len(lines), 1)
    if not file.questions and (not meant or f".{start.ending}" in IMAGE_SUFFIXES):
        raise QuestionError(
            f"{name}: no questions were recognized in it; give each a row of a spreadsheet, "
            "with its answers and the right one's letter",
            f"{name}: not a disk image, a table of questions or a question file, "
            "whose lines look like bWhich is a fruit?:Leek:Plum:Kale",
        )
    return [file]
