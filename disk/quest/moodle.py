"""Moodle's two text formats, Aiken and GIFT."""

import re
from collections.abc import Iterator
from dataclasses import replace

from disk.quest.choices import pointers
from disk.quest.collector import MAX_ANSWERS, ReadOptions, check_count, excerpt
from disk.quest.entries import Entry, read_entries, without_entities
from disk.quest.lists import split_options
from disk.quest.pairs import without_numbering
from disk.quest.question_file import Problem, QuestionError, QuestionFile, Topic
from disk.quest.records import numbered_lines

_UNIT = "line"
_LETTERS = "abcdefgh"

_AIKEN_KEY = re.compile(
    r"(?i)(?:(?:correct |right |richtige |bonne )?(?:answer|ans|antwort|réponse)"
    r"|respuesta(?: correcta)?|correct|richtig|lösung|solution) *: *(.*)"
)
_AIKEN_OPTION = re.compile(r"\(?([A-Ha-h])[.):]\s*(.*)")
_AIKEN_REMARK = re.compile(r"(?i)(?:explanation|feedback|rationale|points?|note|source) *:")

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


def looks_like_aiken(lines: list[str]) -> bool:
    lines = [part for line in lines for part in split_options(line.strip())]
    keys = sum(bool(_AIKEN_KEY.match(line)) for line in lines)
    letters = [found[1].lower() for line in lines if (found := _AIKEN_OPTION.match(line))]
    return keys > 0 and "b" in letters and len(letters) >= max(2, len(lines) / 4)


def read_aiken(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    entries: list[Entry] = []
    changes = []
    asked: list[str] = []
    answers: list[str] = []
    first = last = 0

    def finish(key: str) -> None:
        flaw = None if key else "no line such as ANSWER: B follows its answers"
        entries.append(Entry(first, " ".join(asked), tuple(answers), key, flaw=flaw))
        check_count(len(entries), name)
        asked.clear()
        answers.clear()

    for number, line in (
        (at, part) for at, whole in numbered_lines(text) for part in split_options(whole)
    ):
        option, after_gap, last = _AIKEN_OPTION.match(line), number > last + 1, number
        if key := _AIKEN_KEY.match(line):
            first = first if asked else number
            finish(key[1])
        elif entries and not (asked or after_gap) and _AIKEN_REMARK.match(line):
            changes.append(Problem(number, f"{excerpt(line)} was taken for a remark"))
        elif asked and option and option[1].lower() == _LETTERS[len(answers) : len(answers) + 1]:
            answers.append(option[2])
        elif answers and option:
            # A letter out of turn would leave the key pointing at a neighbour.
            answers += [""] * (_LETTERS.index(option[1].lower()) - len(answers))
            answers.append(option[2])
            if _LETTERS.index(option[1].lower()) != len(answers) - 1:
                answers += ["?"] * MAX_ANSWERS
        elif answers and not after_gap and "?" not in line:
            answers[-1] = f"{answers[-1]} {line}"[:2000]
        else:
            if answers:
                finish("")
            elif asked and after_gap and not asked[-1].endswith((".", "?", ":")):
                changes.append(Problem(first, f"{excerpt(' '.join(asked))} was taken for a title"))
                asked.clear()
            first = first if asked else number
            asked.append(line)
    if asked:
        finish("")
    entries = [
        replace(each, flaw="its answers are not lettered A, B, C in turn")
        if len(each.answers) > MAX_ANSWERS
        else each
        for each in without_numbering(entries)
    ]
    return read_entries(entries, name, _UNIT, replace(options, correct="letter"), changes=changes)


def looks_like_gift(start: str) -> bool:
    blocks = [block for _, block in _blocks(start) if not block.startswith("$CATEGORY")]
    return sum(bool(_GIFT_ANSWERS.search(block)) for block in blocks) * 2 >= max(len(blocks), 1)


def read_gift(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    entries: list[Entry] = []
    topic = Topic()
    for number, block in _blocks(text):
        if block.startswith("$CATEGORY"):
            topic = Topic(block.partition(":")[2].rpartition("/")[2].strip())
        else:
            entries.append(replace(_gift_entry(number, block), topic=topic))
            check_count(len(entries), name)
    if not entries:
        raise QuestionError(f"{name}: the GIFT file holds no questions")
    return read_entries(entries, name, _UNIT, replace(options, correct="letter"))


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question with its first line's number. A blank line ends one, and is often forgotten."""
    lines: list[str] = []
    first = last = depth = 0
    closed = False
    for number, raw in numbered_lines(text):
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


def _gift_entry(number: int, block: str) -> Entry:
    title = _TITLE.match(block)
    before, brace, rest = block[title.end() if title else 0 :].partition("{")
    inside, closed, after = rest.partition("}")
    markup = found[1] if (found := _MARKUP.match(before)) else "moodle"
    text = _shown(before + _BLANK + after if _shown(after, markup) else before, markup)
    text = text or _shown(title[1] if title else block, markup)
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
        return Entry(number, text, flaw="its answers have no closing }")
    if "<img" in block.lower():
        return Entry(number, text, flaw="it has a picture, which cannot be shown")
    if verdict in ("T", "TRUE", "F", "FALSE") and "{" not in after:
        return Entry(number, text, ("True", "False"), "a" if verdict[0] == "T" else "b")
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
        return Entry(number, text, flaw=f"it is {kind}; only multiple choice and true/false play")
    answers = [_shown(choice.partition("#")[0], markup) for _, _, choice in choices]
    if not rights or not answers[rights[0]]:
        return Entry(number, text, tuple(answers), "")
    if pointers(answers) and rights[0] < len(_LETTERS):
        return Entry(number, text, tuple(answers), _LETTERS[rights[0]])
    # Authors put the right answer first, as Moodle shuffles them.
    return Entry(number, text, (answers.pop(rights[0]), *answers))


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
    return text.strip()
