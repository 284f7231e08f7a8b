"""What the `quest` commands print, as lines and as JSON."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from disk.quest import Level, Note, NoteKind, QuestionFile, problem_lines
from disk.quest.formats.json_own import question_json
from disk.quest.question import LETTERS
from disk.quest.records.fitting import PADDED
from disk.quest.records.manual import PREFIX
from disk.quest.records.wording import STAND_IN
from disk.quest.table.body import TITLE
from engine.wording import counted, first_few, one_line
from retrodice.quest.build import FilePart, naming_changes
from retrodice.quest.check import Findings, check
from retrodice.quest.writing import Written

_PLACES_LISTED = 8
_LISTED_BY_CHECK = 3
_LISTED_BY_BUILD = 20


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
        for question in file.questions:
            lines = question.text_lines if question.is_record else question.text.split("\n")
            for row, line in enumerate(lines):
                yield f"{'' if row else question.record:>5}  {line}".rstrip()
            for place, answer in enumerate(question.answers):
                label = "" if question.self_labelled else f"{LETTERS[place]}) "
                note = " (borrowed)" * (place in question.borrowed)
                yield f"{'*' * question.is_right(place):>8} {label}{one_line(answer)}{note}"
            if question.explanation:
                yield f"{'':>7}{one_line(question.explanation)}"
            yield ""


def check_json(played: Sequence[Findings], judged: Sequence[Findings]) -> dict[str, object]:
    return {
        "ok": not any(each.problems for each in judged),
        "files": [
            {
                "name": each.file.name,
                "source": each.file.disk or each.file.name,
                "playable": len(in_play.file.questions),
                "questions": len(each.file.questions),
                "bytes": each.file.size,
                "problems": _json(each.problems),
                "warnings": _json(each.warnings),
                "changes": _json(_changes(each.file)),
            }
            for in_play, each in zip(played, judged, strict=True)
        ],
    }


def check_lines(played: Sequence[Findings], on_disk: Sequence[Findings] = ()) -> Iterator[str]:
    """For each file: how many questions play and why others do not, then what a disk would do."""
    for each, stored in itertools.zip_longest(played, on_disk):
        file = each.file
        count, rows = len(file.questions), len(file.rows)
        share = (
            f"{count:,} of {counted(rows, 'question')}"
            if count < rows
            else counted(count, "question")
        )
        verdict = _counts(each) or ("" if stored else "; all is well")
        yield f"{file.place()}: {share} {'plays' if count == 1 else 'play'}{verdict}"
        yield from _labelled(file, "problem", each.problems)
        yield from _grouped(file, "warning", each.warnings, _LISTED_BY_CHECK)
        yield from _grouped(file, "note", file.noted(Level.REMARK), _LISTED_BY_CHECK)
        yield from _disk_lines(each, stored) if stored else ()
    if helped := sum("lenient_helps" in note.facts for each in played for note in each.problems):
        yield f"--lenient would play {helped:,} of the questions with problems."


def _disk_lines(played: Findings, stored: Findings) -> Iterator[str]:
    file = stored.file
    told = {(each.kind, each.record) for each in (*played.problems, *played.warnings)}
    for label, notes in (("problem", stored.problems), ("warning", stored.warnings)):
        further = [each for each in notes if (each.kind, each.record) not in told]
        yield from _grouped(file, f"{label} on a disk", further, _LISTED_BY_CHECK)
    changes = file.noted(Level.CHANGE)
    yield from _grouped(file, "changed", changes, 1)
    changed = len({each.record for each in changes if each.kind is not PADDED})
    size = f"{counted(len(file.questions), 'question')}, {counted(file.size, 'byte')}"
    verdict = _counts(stored) + f"; {changed:,} changed" * bool(changed) or "; all is well"
    yield f"{file.place()}: on a disk, {size}{verdict}"


def _counts(findings: Findings) -> str:
    counts = {"problem": len(findings.problems), "warning": len(findings.warnings)}
    words = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return words and f"; {words}"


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
        yield from _grouped(each.file, "warning", _question_warnings(each), _LISTED_BY_CHECK)
        yield from _grouped(
            each.file, "changed", _build_changes(each.file, parts), _LISTED_BY_BUILD
        )
    for path, held in written.disks.items():
        for part in held:
            size = f"{counted(len(part.questions), 'question')}, {counted(part.size, 'byte')}"
            yield f"{path}: wrote {part.name}, {size}"
    for name in written.leftovers:
        way_out = "; retrodice disk rm removes it" * name.startswith(PREFIX)
        yield f"{next(iter(written.disks))}: {name} may be left from an earlier build{way_out}"


def export_lines(files: Sequence[QuestionFile], keeps_rows: bool) -> Iterator[str]:
    """Whatever the export does not hold as it was written, and the rows that would not play."""
    if not keeps_rows:
        yield from problem_lines(files)
    for file in files:
        if keeps_rows:
            kept = [each for each in file.problems if each.question]
            yield from _grouped(file, "kept, but does not play", kept, _LISTED_BY_CHECK)
            yield from _labelled(file, "skipped", (n for n in file.problems if not n.question))
        remarks = (n for n in file.noted(Level.REMARK) if not (keeps_rows and n.kind is TITLE))
        yield from _grouped(file, "note", remarks, 1)
        yield from _grouped(file, "changed", file.noted(Level.CHANGE), 1)


def _by_origin(written: Written) -> dict[int, list[FilePart]]:
    parts = defaultdict(list)
    for part in itertools.chain(*written.disks.values()):
        parts[id(part.origin)].append(part)
    return parts


def _question_warnings(findings: Findings) -> list[Note]:
    """Building mends whatever a real C64 would mind."""
    return [each for each in findings.warnings if not each.kind.real_c64]


def _changes(file: QuestionFile) -> list[Note]:
    return file.noted(Level.REMARK) + file.noted(Level.CHANGE)


def _build_changes(file: QuestionFile, parts: dict[int, list[FilePart]]) -> list[Note]:
    return [*_changes(file), *naming_changes(file, parts[id(file)])]


def _grouped(file: QuestionFile, label: str, notes: Iterable[Note], most: int) -> Iterator[str]:
    """A kind of which there are more than `most` gets one line, as padding always does."""
    kinds: dict[NoteKind, list[Note]] = defaultdict(list)
    for note in notes:
        kinds[note.kind].append(note)
    for kind, found in kinds.items():
        if len(found) <= (1 if kind is PADDED else most) or not found[0].record:
            yield from _labelled(file, label, found)
            continue
        records = list(dict.fromkeys(each.record for each in found))
        places = first_few(records, _PLACES_LISTED)
        distinct = {repr(each.facts): each for each in found}  # wording them all would be slow
        messages = list(dict.fromkeys(each.plain for each in distinct.values()))
        shown = messages[: max(most, _PLACES_LISTED) if kind is STAND_IN else 1]
        rest = f", and {len(messages) - len(shown):,} more like it that quest check --json lists"
        words = ", ".join(shown) + rest * (len(messages) > len(shown))
        yield f"{file.place()}, {file.unit}{'s' * (len(records) > 1)} {places}: {label}: {words}"


def _labelled(file: QuestionFile, label: str, found: Iterable[Note]) -> Iterator[str]:
    return (f"{file.place(each.record)}: {label}: {each.message}" for each in found)


def _json(found: Iterable[Note]) -> list[dict[str, object]]:
    return [{"record": each.record, "message": each.message} for each in found]
