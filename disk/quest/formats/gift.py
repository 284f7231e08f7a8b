"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from dataclasses import replace

from disk.quest.characters import plain_spaces
from disk.quest.choices import pointers, shuffled
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import Question, one_line
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.records.reading import numbered_lines
from disk.quest.table.reading import without_entities

_UNCLOSED = NoteKind("unclosed-answers", Level.PROBLEM, "its answers have no closing }}")
_PICTURE = NoteKind("picture", Level.PROBLEM, "it has a picture, which cannot be shown")
_OTHER_KIND = NoteKind(
    "other-kind", Level.PROBLEM, "it is {kind}; only multiple choice and true/false play"
)

# An escaped sign hides in the Private Use Area while the question is taken apart.
_ESCAPE = re.compile(r"\\([~=#{}:\\n])")
_HIDDEN = 0xF700
_REVEALED = {_HIDDEN + ord(sign): sign for sign in "~=#{}:\\"} | {_HIDDEN + ord("n"): " "}
_GIFT_ANSWERS = re.compile(r"(?<!\\)\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.IGNORECASE)
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_TAG = re.compile(
    r"</?(?:(p|br|div|li|ul|ol|h\d)|b|i|u|em|strong|span|font|a|sub|code)\b[^<>]*>", re.IGNORECASE
)
_CHOICE = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~]*)")
# Where each answer has a line, an = further along it is text whose backslash was forgotten.
_LINE_CHOICE = re.compile(r"^([=~])\s*(?:%(-?[\d.]+)%)?(.*(?:\n(?![=~]).*)*)", re.MULTILINE)
_BLANK = "_____"


def looks_like_gift(start: str) -> bool:
    blocks = [block for _, block in _blocks(start) if not block.startswith("$CATEGORY")]
    return sum(bool(_GIFT_ANSWERS.search(block)) for block in blocks) * 2 >= max(len(blocks), 1)


def read_gift(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    rows: list[Question | Note] = []
    category = ""
    for number, block in _blocks(text):
        if block.startswith("$CATEGORY"):
            category = block.partition(":")[2].rpartition("/")[2].strip()
        else:
            rows.append(
                _question(Question("", category=category, record=number), block, options.seed)
            )
            check_count(len(rows), name)
    if not rows:
        raise QuestionError(f"{name}: the GIFT file holds no questions")
    return gather(rows, name, "line", options.seed)


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question with its first line's number. A blank line ends one, and is often forgotten."""
    lines: list[str] = []
    first = last = depth = 0
    closed = False
    for number, raw in numbered_lines(plain_spaces(text)):
        after_gap, last = number > last + 1, number
        line = _ESCAPE.sub(lambda found: chr(_HIDDEN + ord(found[1])), raw)
        is_comment, is_category = line.startswith("//"), line.startswith("$CATEGORY")
        goes_on = depth > 0 and line[0] in "=~}#"
        is_next = is_category or (closed and (line.startswith("::") or "{" in line))
        if lines and ((after_gap and not goes_on) or is_next or lines[0].startswith("$CATEGORY")):
            yield first, "\n".join(lines)
            lines, depth, closed = [], 0, False
        if not is_comment:
            first = first if lines else number
            lines.append(line)
            depth += line.count("{") - line.count("}")
            closed = depth == 0 and (closed or "}" in line)
    if lines:
        yield first, "\n".join(lines)


def _question(row: Question, block: str, seed: int) -> Question | Note:
    title = _TITLE.match(block)
    before, brace, rest = block[title.end() if title else 0 :].partition("{")
    inside, closed, after = rest.partition("}")
    markup = found[1] if (found := _MARKUP.match(before)) else "moodle"
    text = _shown(before + _BLANK + after if _shown(after, markup) else before, markup)
    row = replace(row, text=text or _shown(title[1] if title else block, markup))
    inside = inside.partition("####")[0].strip()
    verdict = inside.partition("#")[0].strip().upper()
    choices = _LINE_CHOICE.findall(inside[:20_000])
    if len(choices) < 2 or any("~" in choice for _, _, choice in choices):
        choices = _CHOICE.findall(inside[:20_000])
    rights = [
        at
        for at, (sign, weight, _) in enumerate(choices)
        if (weight.partition(".")[0] == "100" if weight else sign == "=")
    ]
    if brace and not closed:
        return _UNCLOSED.of(row)
    if "<img" in block.lower():
        return _PICTURE.of(row)
    if verdict in ("T", "TRUE", "F", "FALSE") and "{" not in after:
        return replace(row, answers=("True", "False"), correct=int(verdict[0] == "F"))
    other_kinds = {
        "a description": not brace,
        "an embedded-answers question": "{" in after,
        "an essay question": not inside,
        "a numerical question": inside.startswith("#"),
        "a matching question": "~" not in inside and "->" in inside,
        "a short-answer question": "~" not in inside,
        "a question with several right answers": len(rights) > 1 or (not rights and "%" in inside),
    }
    if kind := next((kind for kind, fits in other_kinds.items() if fits), None):
        return _OTHER_KIND.of(row, kind=kind)
    answers = [_shown(choice.partition("#")[0], markup) for _, _, choice in choices]
    row = replace(row, answers=tuple(answers), correct=rights[0] if rights else row.correct)
    # Authors put the right answer first, as Moodle shuffles them.
    return shuffled(row, seed) if rights and not pointers(answers) else row


def _shown(text: str, markup: str) -> str:
    """Without escapes and HTML."""
    if own := _MARKUP.match(text):
        text, markup = text[own.end() :], own[1]
    text = text.translate(_REVEALED)
    if markup == "markdown":
        text = re.sub(r"(\*\*|`)(.+?)\1", r"\2", text)
    if markup != "plain":
        text = re.sub(r"<sup>([^<]*)</sup>", r"^\1", text)
        text = without_entities(_TAG.sub(lambda tag: " " if tag[1] else "", text))
    return one_line(text)
