"""Moodle's Aiken format: a question, its lettered answers, and a line such as ANSWER: B."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from disk.quest.characters import plain_spaces
from disk.quest.choices import UNKNOWN_KEY, split_options, without_numbering
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import MAX_LENGTH, Question, letter_of
from disk.quest.question_file import QuestionFile, check_count
from disk.quest.table.body import TITLE
from disk.quest.table.headings import heading
from disk.quest.table.keys import keys_in
from disk.quest.table.rows import starred
from disk.text import numbered_lines

_NO_KEY_LINE = NoteKind(
    "no-key-line", Level.PROBLEM, "no line such as ANSWER: B follows its answers"
)
_OUT_OF_TURN = NoteKind(
    "out-of-turn", Level.PROBLEM, "its answers are not lettered A, B, C in turn"
)

_AIKEN_KEY = re.compile(
    r"(?i)(?:(?:correct |right |richtige |bonne )?(?:answer|ans|antwort|réponse)"
    r"|respuesta(?: correcta)?|correct|richtig|lösung|solution) *: *(.*)"
)
_OTHER_KEY = re.compile(r"^ *([^\W\d][^\W\d][\w ]{1,24}?) *: *[A-Ha-h] *$", re.MULTILINE)
_AIKEN_OPTION = re.compile(r"\*? ?\(?([A-Za-z])[.):]\s*(.*)")
_AIKEN_REMARK = re.compile(
    r"(?i)(?:(explanation|feedback|rationale)|points?|note|source|level|difficulty|category|topic)"
    r" *: *"
)
_LISTED_KEY = re.compile(r"\b(\d{1,4})[-.): ]{0,3}([A-Ha-h])\b[,;.)\s]*+")
_KEY_LIST = re.compile(rf"(?m)(?:^|(?<=:)) ?(?:{_LISTED_KEY.pattern}){{2,}}+")
_CYRILLIC_LABEL = re.compile(r"(?im)^[ *]*+[а-е](?=[.)])|: *+[а-еb] *+$")
# Among these, a Latin B may stand for the second letter or the third, so it names neither.
_IN_LATIN = str.maketrans("АБВГДЕабвгдеB", "ABCDEFabcdefВ")
_NO_KEYS = ("skip", "category", "difficulty")
# Further on, a letter out of turn is more likely an initial, or the Q of the next question.
_USUAL_LETTERS = 8
_SAMPLE = 1 << 16


def looks_like_aiken(start: str) -> bool:
    start, listed = _listed_keys(_in_latin(start))
    lines = [line for _, line in _lines(start)]
    is_starred = any("*" in (each[0], each[-1]) and _place(each) >= 0 for each in lines)
    is_keyed = listed or is_starred or _key_line(start)
    places = [place for place in map(_place, lines) if 0 <= place < _USUAL_LETTERS]
    return bool(is_keyed) and 1 in places and len(places) >= max(2, len(lines) / 4)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((at, part) for at, line in numbered_lines(text) for part in split_options(line))


def _in_latin(text: str) -> str:
    """With plain spaces, and the answers' letters and the keys as A, B and C."""
    text = plain_spaces(text)
    if not re.search(r"(?m)^[ *]*+[Бб][.)]", text[:_SAMPLE]):
        return text
    return _CYRILLIC_LABEL.sub(lambda found: found[0].translate(_IN_LATIN), text)


def _listed_keys(text: str) -> tuple[str, list[str]]:
    """The text without a closing list such as 1. B 2. A, and its keys, if each question has one."""
    for found in _KEY_LIST.finditer(text, max(len(text) - _SAMPLE, 0)):
        numbers, keys = zip(*_LISTED_KEY.findall(found[0]), strict=True)
        if found.end() == len(text) and [*map(int, numbers)] == [*range(1, len(keys) + 1)]:
            above = text[: found.start()].rstrip()
            rest, _, title = above.rpartition("\n")
            if sum(_place(line) == 0 for _, line in _lines(above)) == len(keys):
                return rest if _place(title.strip()) < 0 else above, list(keys)
    return text, []


def _keys_lead(text: str, key_line: re.Pattern[str]) -> bool:
    """Whether a key comes before the first answers, and none after the last."""

    def are_keys(part: str) -> list[bool]:
        found = ((key_line.match(line), _place(line)) for _, line in _lines(part))
        return [bool(key) for key, at in found if at == 0 or (key and len(key[1]) < 3)]

    return are_keys(text[:_SAMPLE])[:1] == [True] and not any(are_keys(text[-_SAMPLE:])[-1:])


def _key_line(text: str) -> re.Pattern[str] | None:
    """In another language, it is the only kind of line that has a lone letter after its colon."""
    start = text[:_SAMPLE]
    if any(_AIKEN_KEY.match(line) for _, line in numbered_lines(start)):
        return _AIKEN_KEY
    words = {each for each in _OTHER_KEY.findall(start) if heading(each).kind not in _NO_KEYS}
    return re.compile(rf"{re.escape(words.pop())} *: *(.*)") if len(words) == 1 else None


def _place(line: str) -> int:
    """The place that an answer's letter gives it, or -1 for any other line."""
    option = _AIKEN_OPTION.match(line)
    return ascii_lowercase.index(option[1].lower()) if option else -1


def read_aiken(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    rows: list[Question | Note] = []
    asked: list[str] = []
    answers: list[str] = []
    first = last = 0
    explanation = held = ""
    text, listed = _listed_keys(_in_latin(text))
    in_turn, key_line, keys = True, _key_line(text), iter(listed)
    keys_lead = key_line and _keys_lead(text, key_line)

    def finish(key: str) -> None:
        nonlocal in_turn, explanation, held
        text, key = " ".join(asked), key or (next(keys, "") if answers else "")
        row = Question(text, tuple(answers), explanation=explanation, record=first, key_cell=key)
        if not (key_line or listed):
            bare, right = starred(row.answers)
            row = replace(row, answers=bare, key_cell=",".join(map(letter_of, right)))
        rows.append(_keyed(row) if in_turn else _OUT_OF_TURN.of(row))
        check_count(len(rows), name)
        asked.clear()
        answers.clear()
        in_turn, explanation, held = True, "", ""

    for (number, line), (_, below) in itertools.pairwise(itertools.chain(_lines(text), [(0, "")])):
        if key_line and keys_lead and (key := key_line.match(line)):
            if answers:
                finish(held)
            held = key[1]
            continue
        option, place = _AIKEN_OPTION.match(line), _place(line)
        after_gap, last = number > last + 1, number
        # As in Moodle, the line above answer A is a question, however it starts.
        is_question = not answers and _place(below) == 0
        is_below = (answers and not after_gap) if asked else rows and not is_question
        remark = _AIKEN_REMARK.match(line) if is_below else None
        if key_line and not is_question and (key := key_line.match(line)):
            first = first if asked else number
            finish(key[1])
        elif remark and remark[1] and answers:
            explanation = line[remark.end() :]
        elif remark and remark[1] and isinstance(rows[-1], Question):
            rows[-1] = replace(rows[-1], explanation=line[remark.end() :])
        elif remark and not after_gap:
            rows.append(TITLE.at(number, title=line))
        elif asked and option and place == len(answers):
            answers.append("*" * (line[0] == "*" and not key_line) + option[2])
        elif answers and option and place < max(_USUAL_LETTERS, len(answers) + 2):
            # A letter out of turn would leave the key pointing at a neighbour.
            answers += [""] * (place - len(answers))
            answers.append(option[2])
            in_turn &= place == len(answers) - 1
        elif answers and not after_gap and "?" not in line and _place(below) != 0:
            answers[-1] = f"{answers[-1]} {line}"[:MAX_LENGTH]
        else:
            if answers:
                finish(held)
            elif asked and after_gap and not asked[-1].endswith((".", "?", ":")):
                rows.append(TITLE.at(first, title=" ".join(asked)))
                asked.clear()
            first = first if asked else number
            asked.append(line)
    if asked:
        finish(held)
    return gather(without_numbering(rows), name, "line", options.seed)


def _keyed(row: Question) -> Question | Note:
    if not row.key_cell:
        return _NO_KEY_LINE.of(row)
    places = [_place(f"{row.key_cell})") if len(row.key_cell) == 1 else -1]
    if not (0 <= places[0] < len(row.answers) and row.answers[places[0]]):
        found = (key.readings for key in keys_in(row.key_cell, row.answers))
        places = [each.get("letter", each.get("text", -1)) for each in found]
    if -1 in places:
        return UNKNOWN_KEY.of(row, key=row.key_cell, forms="letter")
    return replace(row, correct=places[0], also_correct=tuple(places[1:]), key_cell="")
