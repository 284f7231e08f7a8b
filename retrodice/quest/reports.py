"""What the `quest` commands print, as lines and as JSON."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from disk.quest import Problem, QuestionFile
from disk.quest.entries import LEFT_OUT, PADDED
from disk.quest.manual import PREFIX
from disk.quest.question import LETTERS
from retrodice.console import counted
from retrodice.quest.build import Part, naming_changes
from retrodice.quest.check import Findings, check
from retrodice.quest.export import question_json
from retrodice.quest.writing import Written

_PLACES_LISTED = 8
_CUTS_LISTED = 20


def show_json(files: Sequence[QuestionFile]) -> dict[str, object]:
    return {
        "files": [
            {
                "name": file.name,
                "questions": [question_json(question) for question in file.questions],
                "problems": _json(file.problems),
            }
            for file in files
        ]
    }


def show_lines(files: Sequence[QuestionFile]) -> Iterator[str]:
    for file in files:
        yield f"{file.name}: {counted(len(file.questions), 'question')}; * marks the right answer"
        yield ""
        for record, question in zip(file.records, file.questions, strict=True):
            for row, line in enumerate(question.text_lines):
                yield f"{'' if row else record:>5}  {line}".rstrip()
            for place, answer in enumerate(question.answers):
                label = "" if question.self_labelled else f"{LETTERS[place]}) "
                yield f"{'*' if place == question.correct else '':>8} {label}{answer}"
            yield ""


def check_json(findings: Sequence[Findings]) -> dict[str, object]:
    return {
        "ok": not any(each.problems for each in findings),
        "files": [
            {
                "name": each.file.name,
                "source": each.file.disk or each.file.name,
                "questions": len(each.file.questions),
                "bytes": each.file.size,
                "problems": _json(each.problems),
                "warnings": _json(each.warnings),
                "changes": _json(each.file.changes),
            }
            for each in findings
        ],
    }


def check_lines(findings: Sequence[Findings]) -> Iterator[str]:
    for each in findings:
        file = each.file
        yield from _labelled(file, "problem", each.problems)
        yield from _labelled(file, "warning", each.warnings)
        yield from _change_lines(file, file.changes)
        counts = {"problem": len(each.problems), "warning": len(each.warnings)}
        verdict = ", ".join(counted(n, noun) for noun, n in counts.items() if n) or "all is well"
        size = f"{counted(len(file.questions), 'question')}, {counted(file.size, 'byte')}"
        yield f"{file.place()}: {size}; {verdict}"
    if helped := sum(problem.lenient_helps for each in findings for problem in each.problems):
        yield f"--lenient would play {helped:,} of the questions with problems."


def build_json(files: Sequence[QuestionFile], written: Written) -> dict[str, object]:
    parts = _by_origin(written)
    return {
        "disk": str(next(iter(written.disks))),
        "disks": [str(path) for path in written.disks],
        "files": [
            {"name": part.name, "questions": len(part.questions), "bytes": part.size}
            | ({"disk": str(path)} if len(written.disks) > 1 else {})
            for path, each in written.disks.items()
            for part in each
        ],
        "sources": [
            {
                "name": each.file.place(),
                "changes": _json(_build_changes(each.file, parts)),
                "skipped": _json(each.file.problems),
                "warnings": _json(_question_warnings(each)),
            }
            for each in check(files)
        ],
        "leftovers": written.leftovers,
    }


def build_lines(files: Sequence[QuestionFile], written: Written) -> Iterator[str]:
    parts = _by_origin(written)
    for each in check(files):
        yield from _labelled(each.file, "skipped", each.file.problems)
        yield from _labelled(each.file, "warning", _question_warnings(each))
        yield from _change_lines(each.file, _build_changes(each.file, parts))
    for path, held in written.disks.items():
        for part in held:
            size = f"{counted(len(part.questions), 'question')}, {counted(part.size, 'byte')}"
            yield f"{path}: wrote {part.name}, {size}"
    for name in written.leftovers:
        way_out = "; retrodice disk rm removes it" * name.startswith(PREFIX)
        yield f"{next(iter(written.disks))}: {name} may be left from an earlier build{way_out}"


def _by_origin(written: Written) -> dict[int, list[Part]]:
    parts = defaultdict(list)
    for part in itertools.chain(*written.disks.values()):
        parts[id(part.origin)].append(part)
    return parts


def _question_warnings(findings: Findings) -> list[Problem]:
    """Building mends whatever was odd about a file as a whole, but not a misreading."""
    return [warning for warning in findings.warnings if warning.record] + [*findings.file.doubts]


def _build_changes(file: QuestionFile, parts: dict[int, list[Part]]) -> list[Problem]:
    renamed = naming_changes(file, parts[id(file)])
    return [*file.changes, *(Problem(None, change) for change in renamed)]


def _change_lines(file: QuestionFile, changes: Sequence[Problem]) -> Iterator[str]:
    """Padding is routine, as is cutting many questions to three answers: each gets one line."""
    routine = {PADDED: [each for each in changes if each.message == PADDED]}
    if len(cut := [each for each in changes if each.message.endswith(LEFT_OUT)]) > _CUTS_LISTED:
        routine[f"a wrong answer {LEFT_OUT}; --json says which"] = cut
    summed = set(itertools.chain(*routine.values()))
    yield from _labelled(file, "changed", (each for each in changes if each not in summed))
    for message, found in routine.items():
        records = list(dict.fromkeys(each.record for each in found))
        places = ", ".join(map(str, records[:_PLACES_LISTED]))
        if len(records) > _PLACES_LISTED:
            places += f" and {len(records) - _PLACES_LISTED:,} more"
        if records:
            unit = file.unit + "s" * (len(records) > 1)
            yield f"{file.place()}, {unit} {places}: changed: {message}"


def _labelled(file: QuestionFile, label: str, found: Iterable[Problem]) -> Iterator[str]:
    return (f"{file.place(each.record)}: {label}: {each.message}" for each in found)


def _json(found: Iterable[Problem]) -> list[dict[str, object]]:
    return [{"record": each.record, "message": each.message} for each in found]
