"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from dataclasses import replace

from disk.quest.characters import plain_spaces
from disk.quest.formats.markup import PICTURE, Rendered
from disk.quest.formats.moodle import KINDS, OTHER_KIND, category_of, credit, rendered, with_answers
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.text import numbered_lines

_UNCLOSED = NoteKind(
    "unclosed-answers", Level.PROBLEM, "its answers have no closing }}, or no opening {{"
)

# An escaped sign, or the # of an entity, hides in the Private Use Area while a question is split.
_ESCAPE = re.compile(r"\\([~=#{}:\\n])|(?<=&)(#)(?=\w+;)")
_HIDDEN = 0xF700
_REVEALED = {_HIDDEN + ord(sign): sign for sign in "~=#{}:\\"} | {_HIDDEN + ord("n"): " "}
_GIFT_ANSWERS = re.compile(r"(?<!\\)\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.IGNORECASE)
_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_FORM = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?[\d.,]+)%)?([^=~]*)")
# Where each answer has a line, an = further along it is text whose backslash was forgotten.
_LINE_CHOICE = re.compile(r"^([=~])\s*(?:%(-?[\d.,]+)%)?(.*(?:\n(?![=~]).*)*)", re.MULTILINE)
# So it is where a space comes before each answer's sign.
_SPACED_CHOICE = re.compile(r"(?<!\S)([=~])\s*(?:%(-?[\d.,]+)%)?((?:[^=~]|(?<=\S)=)*)")
_NEXT_CHOICE = re.compile(r"~|^[^#]* =\S")
_BLANK = "_____"


def looks_like_gift(start: str) -> bool:
    blocks = [block for _, block in _blocks(start) if not block.startswith("$CATEGORY")]
    return sum(bool(_GIFT_ANSWERS.search(block)) for block in blocks) * 2 >= max(len(blocks), 1)


def read_gift(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    rows: list[Question | Note] = []
    category = ""
    for number, block in _blocks(text):
        if block.startswith("$CATEGORY"):
            category = category_of(block.partition(":")[2])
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
        line = _ESCAPE.sub(lambda found: chr(_HIDDEN + ord(found[0][-1])), raw)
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
    form = found[1] if (found := _FORM.match(before)) else "moodle"
    asked = _rendered(before + (_BLANK if _rendered(after, form).text else "") + after, form)
    inside, _, feedback = inside.strip().partition("####")
    text = asked.text or _rendered(title[1] if title else block, form).text
    row = replace(row, text=text, explanation=_rendered(feedback, form).text)
    verdict = inside.partition("#")[0].strip().upper()
    if not closed and (brace or "}" in before):
        return _UNCLOSED.of(row)
    if asked.has_picture:
        return PICTURE.of(row)
    if verdict in ("T", "TRUE", "F", "FALSE") and "{" not in after:
        return replace(row, answers=("True", "False"), correct=int(verdict[0] == "F"))
    other_kinds = {
        "description": not brace,
        "cloze": "{" in after or inside.partition(":")[0].isdigit(),
        "essay": not inside,
        "numerical": inside.startswith("#"),
        "matching": "~" not in inside and "->" in inside,
        "shortanswer": "~" not in inside,
    }
    if kind := next((kind for kind, fits in other_kinds.items() if fits), None):
        return OTHER_KIND.of(row, kind=KINDS[kind])
    choices = _LINE_CHOICE.findall(inside[:20_000])
    has_right = any(sign == "=" or weight for sign, weight, _ in choices)
    if len(choices) < 2 or not has_right or any(_NEXT_CHOICE.search(each[2]) for each in choices):
        choices = _SPACED_CHOICE.findall(inside[:20_000])
        if len(choices) <= inside.count("~"):
            choices = _CHOICE.findall(inside[:20_000])
    answers = [
        (
            _rendered(choice.partition("#")[0], form),
            credit(weight) if weight else 100 * (sign == "="),
        )
        for sign, weight, choice in choices
    ]
    return with_answers(row, answers, seed)


def _rendered(text: str, form: str) -> Rendered:
    if own := _FORM.match(text):
        text, form = text[own.end() :], own[1]
    return rendered(text.translate(_REVEALED), form)
