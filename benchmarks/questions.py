"""Reading 20,000 questions beside each format's own parser, and how much of Open Trivia plays."""

import csv
import gzip
import io
import json
import random
from pathlib import Path

from python_calamine import CalamineWorkbook
from timing import best_times, report

from disk.quest import formats, load
from retrodice.quest.built_in import built_in_sources
from retrodice.quest.check import for_play

ROWS = 20_000
TRIVIA = Path(__file__).resolve().parents[2] / "shared" / "samples" / "trivia" / "opentdb.json.gz"


def questions():
    """The built-in ones, numbered to differ, each with a fourth answer."""
    own = [each for path in built_in_sources() for each in load(path)[0].questions]
    draw = random.Random(0)
    for number in range(ROWS):
        each = own[number % len(own)]
        answers = (*each.answers, f"Not {draw.choice(own).answers[0]}", "Other")[:4]
        yield f"{each.text[:-1]} ({number})?", answers, each.correct


def table(header, row):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *(row(*each) for each in questions())])
    return text.getvalue().encode()


def apart(text, answers, right):
    return text, answers[right], *answers[:right], *answers[right + 1 :]


def compare(what, data, peer, parse, target=None):
    assert len(load(data)[0].questions) == ROWS
    ours, theirs = best_times(lambda: load(data), lambda: parse(data), rounds=5)
    report(
        f"{ROWS:,} questions, {what}",
        f"{ours * 1000:.0f} ms",
        f"{ours / theirs:.1f} times {peer}" + (f"; at most {target}" if target else ""),
        target and ours / theirs <= target,
    )


def dict_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode())))


def sheet_rows(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def main():
    header = "question a b c d correct"
    tables = {
        "letters": table(header, lambda text, answers, at: (text, *answers, "abcd"[at])),
        "numbers": table(header, lambda text, answers, at: (text, *answers, at + 1)),
        "texts": table(header, lambda text, answers, at: (text, *answers, answers[at])),
        "right and wrong": table("question correct wrong wrong wrong", apart),
    }
    for keys, data in tables.items():
        compare(f"CSV with {keys}", data, "csv.DictReader", dict_rows, 15)
    listed = [
        {"question": text, "options": answers, "answer": answers[at]}
        for text, answers, at in questions()
    ]
    compare("JSON", json.dumps(listed).encode(), "json.loads", json.loads)
    compare(".xlsx", formats.write(load(tables["letters"]), "xlsx"), "python-calamine", sheet_rows)

    if not TRIVIA.exists():
        return print(f"Skipped Open Trivia: there is no {TRIVIA.name}.")
    results = json.loads(gzip.decompress(TRIVIA.read_bytes()))["results"]
    whole = sum(
        len(each.answers) == 1 + len(results[each.record - 1]["incorrect_answers"])
        for each in for_play(load(TRIVIA)[0]).questions
    )
    share = whole / len(results)
    figure = f"{whole:,} of {len(results):,}"
    return report("Open Trivia, with all answers", figure, "at least 99.5%", share >= 0.995)


if __name__ == "__main__":
    main()
