"""Anki's notes in plain text, known by header lines such as `#separator:tab`."""

import itertools
import re

from disk.quest.choices import split_options
from disk.quest.formats.delimited import split_rows
from disk.quest.formats.markup import PICTURE, Rendered, from_html
from disk.quest.gathering import gather
from disk.quest.notes import Note
from disk.quest.options import ReadOptions
from disk.quest.question import Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.table.reading import read_rows
from disk.quest.table.rows import Row, trimmed

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_NOT_FIELDS = ("guid column", "notetype column", "deck column", "tags column")
_KEYS = ("separator", "html", "columns", "deck", "notetype", "tags", "if matches", *_NOT_FIELDS)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c(\d+)::([^{}]*)\}\}")
_BLANK = "_____"
_MOST_HEADER_LINES = 50


def looks_like_anki(start: str) -> bool:
    return any(key in _header(start)[0] for key in ("separator", "html", *_NOT_FIELDS))


def read_anki(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    """A note of two fields is a question and its answer. Notes with choices are a table."""
    header, length = _header(text)
    body = "".join(text.split("\n", length)[length:])
    separator = _separator(header.get("separator", ""), body)
    said = {key: value.strip('\t ,;"') for key, value in header.items()}
    places = {key: int(said[key][:4]) - 1 for key in _NOT_FIELDS if said.get(key, "").isdecimal()}
    render = from_html if said.get("html", "").lower() == "true" else Rendered

    def fields(cells: tuple[str, ...]) -> list[str]:
        return [each for at, each in enumerate(cells) if at not in places.values()]

    table: list[Row] = []
    cards: list[Question | Note] = []
    for row in split_rows("\n" * length + body, separator):
        if row.filled == 1 and row.cells[0].startswith("#"):
            continue
        sides = [render(_SOUND.sub("", each).strip()) for each in fields(row.cells)] or [
            Rendered("")
        ]
        # A picture beside the answer's words does no harm.
        lost = [at for at, each in enumerate(sides) if each.has_picture and not (at and each.text)]
        texts = [each.text for each in sides]
        deck = row.cell(places.get("deck column")) or said.get("deck", "")
        card = _card(texts, deck.rpartition("::")[2], row.number)
        cards.append(PICTURE.of(card) if lost and lost[0] < 2 else card)
        cells = (card.text, *card.answers) if card.explanation else trimmed(texts)
        table.append(Row(row.number, cells, flaws=tuple((at, PICTURE.at()) for at in lost)))
        check_count(len(cards), name)
    if not cards:
        raise QuestionError(f"{name}: the Anki file holds no notes")
    choosing = sum(row.filled > 2 or len(split_options(row.cell(0))) > 2 for row in table)
    if not options.columns and choosing * 2 <= len(table):
        return gather(cards, name, "row", options.seed)
    if headings := trimmed(fields(tuple(header.get("columns", "").split(separator)))):
        table.insert(0, Row(length, headings))
    return read_rows(table, name, options)


def _header(text: str) -> tuple[dict[str, str], int]:
    """What the first lines say, and how many they are."""
    lines = (line.lstrip(' "') for line in text.split("\n", _MOST_HEADER_LINES)[:-1])
    top = list(itertools.takewhile(lambda line: line[:1] == "#" or not line.strip(",;\t"), lines))
    said = enumerate((line[1:].partition(":") for line in top), 1)
    known = [(at, key.lower(), value) for at, (key, _, value) in said if key.lower() in _KEYS]
    return {key: value for _, key, value in known}, known[-1][0] if known else 0


def _separator(said: str, body: str) -> str:
    """A spreadsheet that saves the file again changes the separator, and not its name."""
    named = _SEPARATORS.get(said.strip('\t ,;"').lower(), said.strip(" ")[:1])
    lines = body.split("\n", _MOST_HEADER_LINES)[:_MOST_HEADER_LINES]
    if named and named in body:
        return named
    return max("\t|;,", key=lambda each: sum(each in line for line in lines))


def _card(fields: list[str], deck: str, number: int) -> Question:
    """Of a cloze note, the first gap is asked, and the second field explains."""
    front, back, *_ = *fields, ""
    if not (first := _CLOZE.search(front)):
        return Question(front, (back,), 0, category=deck, record=number)
    hidden = []

    def filled(gap: re.Match[str]) -> str:
        answer, _, hint = gap[2].partition("::")
        if gap[1] != first[1]:
            return answer
        hidden.append(answer)
        return f"{_BLANK} ({hint})" if hint else _BLANK

    text = _CLOZE.sub(filled, front)
    return Question(text, (", ".join(hidden),), 0, (), back, deck, record=number)
