"""Moodle XML, and what it shares with GIFT: the formats of text, and credit for answers."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, tostring

from disk.quest.choices import pointers, shuffled
from disk.quest.formats.markup import PICTURE, Rendered, elements, from_html
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.table.reading import without_entities
from engine.wording import one_line

OTHER_KIND = NoteKind(
    "other-kind", Level.PROBLEM, "it is {kind}; only multiple choice and true/false play"
)
KINDS = {
    "description": "a description",
    "cloze": "an embedded-answers question",
    "essay": "an essay question",
    "numerical": "a numerical question",
    "matching": "a matching question",
    "shortanswer": "a short-answer question",
}
_CHOOSING = ("multichoice", "multichoiceset", "oumultiresponse", "truefalse")
_MARKDOWN = re.compile(r"(\*\*|`)(.{1,200}?)\1")
_MOST_ANSWERS = 100


def rendered(text: str, form: str) -> Rendered:
    """Moodle's own format, which is the usual one, is HTML only where it closes a tag."""
    if form.startswith("plain"):
        return Rendered(one_line(text))
    if form == "html" or "src=" in text:
        return from_html(text)
    if "</" in text and not text.startswith("</") and (page := from_html(text)).text:
        text = page.text
    else:
        text = one_line(without_entities(text))
    if form == "markdown":
        return Rendered(_MARKDOWN.sub(r"\2", text), "![" in text and "](" in text)
    return Rendered(text)


def credit(percent: str) -> float:
    try:
        return value if math.isfinite(value := float(percent.replace(",", "."))) else 0
    except ValueError:
        return 0


def with_answers(
    row: Question, answers: Sequence[tuple[Rendered, float]], seed: int | None
) -> Question | Note:
    """Every answer that earns any credit is right. With no `seed` they keep their order."""
    answers = answers[:_MOST_ANSWERS]
    earning = (at for at, (_, earned) in enumerate(answers) if earned > 0)
    best, *others = sorted(earning, key=lambda at: -answers[at][1]) or [row.correct]
    texts = tuple(each.text for each, _ in answers)
    row = replace(row, answers=texts, correct=best, also_correct=tuple(sorted(others)))
    if any(each.has_picture for each, _ in answers):
        return PICTURE.of(row)
    # Authors put the right answer first, as Moodle shuffles them.
    return row if seed is None or pointers(texts) else shuffled(row, seed)


def category_of(path: str) -> str:
    """The last name in `$course$/top/Science`, where // stands for a slash."""
    last = path.replace("//", "\0").rpartition("/")[2].replace("\0", "/").strip()
    return "" if last == "top" else last


def looks_like_moodle_xml(start: str) -> bool:
    return start.lstrip().startswith("<") and "<quiz" in start


def read_moodle_xml(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    rows: list[Question | Note] = []
    category = ""
    try:
        for each in elements(text.lstrip(), name, "question"):
            if each.get("type") == "category":
                category = category_of(each.findtext("category/text", ""))
            elif each.get("type"):
                row = Question("", category=category, record=len(rows) + 1)
                rows.append(_question(row, each, options.seed))
                check_count(len(rows), name)
    except (ParseError, RecursionError) as error:
        cause = error if isinstance(error, ParseError) else "it nests too deeply"
        raise QuestionError(f"{name}: not valid XML ({cause}); export it again") from None
    if not rows:
        raise QuestionError(f"{name}: the XML holds no questions as Moodle exports them")
    return gather(rows, name, "question", options.seed)


def _question(row: Question, element: Element, seed: int) -> Question | Note:
    kind, asked = element.get("type", ""), element.find("questiontext")
    form = "" if asked is None else asked.get("format", "")
    text = _text(asked, form)
    row = replace(
        row,
        text=text.text or _text(element.find("name"), "plain").text,
        explanation=_text(element.find("generalfeedback"), form).text,
    )
    if kind not in _CHOOSING:
        return OTHER_KIND.of(row, kind=KINDS.get(kind, "another kind of question"))
    if text.has_picture or element.findtext("image", "").strip():
        return PICTURE.of(row)
    answers = [
        (_text(each, form), credit(each.get("fraction") or each.findtext("fraction", "")))
        for each in element.findall("answer")
    ]
    if kind == "truefalse":
        return with_answers(row, [(Rendered(a.text.capitalize()), c) for a, c in answers], None)
    in_order = element.findtext("shuffleanswers", "").strip().lower() in ("0", "false")
    return with_answers(row, answers, None if in_order else seed)


def _text(holder: Element | None, form: str) -> Rendered:
    if holder is None or (text := holder.find("text")) is None:
        return Rendered("")
    # Typed by hand, HTML may stand there as elements.
    source = (text.text or "") + "".join(tostring(each, "unicode") for each in text)
    return rendered(source, "html" if len(text) else holder.get("format", form))
