"""Telling a player what was left out."""

from collections.abc import Sequence

from disk.quest.question_file import QuestionFile

_SHOWN = 10


def problem_lines(files: Sequence[QuestionFile], most: int | None = _SHOWN) -> list[str]:
    """A line for each problem, up to `most` of them, and what can be done about them."""
    found = [(file, problem) for file in files for problem in file.problems]
    lines = [
        f"{file.place(problem.record)}{' is skipped' if problem.record else ''}: {problem.message}"
        for file, problem in found[:most]
    ]
    if len(found) > len(lines):
        lines.append(f"... and {len(found) - len(lines):,} more; retrodice quest check lists them.")
    if helped := sum(problem.lenient_helps for _, problem in found):
        lines.append(f"--lenient would play {helped:,} of the skipped questions.")
    elif any(problem.record for _, problem in found):
        lines.append("Mend what is skipped to play it; --lenient does not help here.")
    return lines + [f"{file.place()}: {each.message}" for file in files for each in file.doubts]
