"""The question page's work. Its rows are `Draft`s as JSON."""

from pathlib import Path
from typing import Any

import numpy as np

from c64.highrollers.preview import question_pixels
from disk.limits import read_limited
from disk.quest import QuestionFile, load
from disk.quest.entries import PADDED
from engine.errors import InputError
from retrodice.quest import drafts
from retrodice.quest.build import disk_images
from retrodice.quest.export import export

Rows = list[dict[str, Any]]

_MOST_REMARKS = 50


class Page:
    def read(self, file: str) -> dict[str, Any]:
        """Its rows, and what they cannot show: damage to the file, and how they were changed."""
        content = read_limited(Path(file))
        said: dict[str, list[str]] = {}
        for found in load(content, name=file):
            for each in (*found.problems, *found.changes):
                if not each.draft and each.message != PADDED:
                    said.setdefault(found.place(each.record), []).append(each.message)
        remarks = [f"{place}: {'; '.join(messages)}" for place, messages in said.items()]
        if len(remarks) > _MOST_REMARKS:
            remarks[_MOST_REMARKS:] = [f"... and {len(remarks) - _MOST_REMARKS:,} more."]
        return {"rows": [row._asdict() for row in drafts.drafts(content, file)], "remarks": remarks}

    def judge(self, rows: Rows) -> list[dict[str, list[str]]]:
        return [
            {"problems": each.problems, "warnings": each.warnings, "changes": each.changes}
            for each in drafts.judge(_drafts(rows))
        ]

    def preview(self, row: dict[str, Any]) -> dict[str, Any] | None:
        (verdict,) = drafts.judge(_drafts([row]))
        if verdict.question is None:
            return None
        pixels = question_pixels(verdict.question)
        return {"width": pixels.shape[1], "rgba": np.insert(pixels, 3, 255, axis=2).tobytes()}

    def to_play(self, rows: Rows) -> bytes:
        return export(_playable(rows, for_disk=False), "csv")

    def disks(self, rows: Rows) -> list[bytes]:
        return disk_images(_playable(rows, for_disk=True))

    def table(self, rows: Rows) -> bytes:
        return drafts.as_csv(_drafts(rows))


def _drafts(rows: Rows) -> list[drafts.Draft]:
    return [drafts.Draft(**row)._replace(answers=tuple(row["answers"])) for row in rows]


def _playable(rows: Rows, for_disk: bool) -> list[QuestionFile]:
    files = [file for file in drafts.files_of(_drafts(rows), for_disk) if file.questions]
    if not files:
        raise InputError("No question is ready yet. Each needs answers, with the right one marked.")
    return files
