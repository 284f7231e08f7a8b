"""OpenTriviaQA's text: `#Q` and a question, `^` and its right answer, then lettered answers."""

from dataclasses import replace

from disk.quest.characters import plain_spaces
from disk.quest.choices import UNKNOWN_KEY
from disk.quest.gathering import gather
from disk.quest.notes import Note
from disk.quest.options import ReadOptions
from disk.quest.question import Question, letter_of, squeezed
from disk.quest.question_file import QuestionFile, check_count
from disk.text import numbered_lines
from engine.wording import one_line

_MOST_LINES = 100


def looks_like_open_trivia_qa(start: str) -> bool:
    marks = [line.split()[0] for line in start.split("\n") if line.strip()]
    return "^" in marks and marks.count("#Q") * 20 > len(marks)


def read_open_trivia_qa(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    blocks: list[tuple[int, list[str]]] = []
    for number, line in numbered_lines(plain_spaces(text)):
        if line.startswith("#Q"):
            blocks.append((number, [line[2:]]))
            check_count(len(blocks), name)
        elif blocks and len(blocks[-1][1]) < _MOST_LINES:
            blocks[-1][1].append(one_line(line))
    return gather((_question(*each) for each in blocks), name, "line", options.seed)


def _question(number: int, lines: list[str]) -> Question | Note:
    """The question may go on for lines, of which one may well start with "A "."""
    end = next((at for at, line in enumerate(lines) if at and line.startswith("^")), len(lines))
    key, *rest = lines[end:] or [""]
    key = key[1:].strip()
    answers: list[str] = []
    for line in rest:
        letter, _, answer = line.partition(" ")
        if letter.lower() == letter_of(len(answers)):
            answers.append(answer)
        elif answers:
            answers[-1] += f" {line}"
        else:
            key += f" {line}"
    row = Question(one_line(" ".join(lines[:end])), tuple(answers or [key]), record=number)
    places = [at for at, each in enumerate(row.answers) if each == key] or [
        at for at, each in enumerate(row.answers) if squeezed(each) == squeezed(key)
    ]
    if not places:
        return UNKNOWN_KEY.of(replace(row, key_cell=key), key=key, forms="text")
    return replace(row, correct=places[0], also_correct=tuple(places[1:]))
