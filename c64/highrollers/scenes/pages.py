"""The pages that the menu leads to: instructions, question files and high scores."""

from math import ceil
from pathlib import Path

from c64.highrollers import music
from c64.highrollers.keys import NEW_DISK, Key
from c64.highrollers.scenes.flow import MENU, Scene, next_key
from c64.highrollers.studio import Studio
from c64.highrollers.views.pages import (
    FILES_ON_A_PAGE,
    SCORES_ON_A_PAGE,
    FileRow,
    FilesScreen,
    ScoreRow,
    ScoresScreen,
    TextScreen,
)

_INSTRUCTIONS = Path(__file__).parent.parent / "instructions.txt"
_PAGE_TURNS = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}


def instructions(studio: Studio) -> Scene[None]:
    pages = _INSTRUCTIONS.read_text(encoding="utf-8").split("== ")[1:]
    hints = (("RETURN", "Next"), ("◄", "Back"), MENU)
    page = 0
    while page < len(pages):
        title, _, text = pages[page].partition("\n")
        message = f"Instructions, page {page + 1} of {len(pages)}"
        key = yield from next_key(TextScreen(title, text, message, hints))
        if key.is_back:
            return
        if turn := _page_turn(key) or key.goes_on:
            page = max(page + turn, 0)
            studio.sound.play(music.STEP)


def pick_file(studio: Studio, asked: list[str]) -> Scene[bool]:
    """Load a question file without the questions `asked`. Returns whether one was loaded."""
    library = studio.library
    cursor = (
        library.loaded if library.left and library.loaded is not None else library.next_playable()
    )
    while True:
        screen = _files_screen(studio, cursor)
        key = yield from next_key(screen)
        last = len(library.files) - 1
        if key.is_back:
            return False
        if key is NEW_DISK:
            cursor = library.loaded or 0
        elif key.is_return or (key.digit and key.digit <= len(screen.rows)):
            cursor = screen.first + key.digit - 1 if key.digit else cursor
            if library.files[cursor].questions:
                library.load(cursor, asked)
                studio.sound.play(music.CHOSEN)
                return True
            studio.sound.play(music.REFUSED)
        elif key.name in _PAGE_TURNS:
            cursor = min(max(cursor + FILES_ON_A_PAGE * _PAGE_TURNS[key.name], 0), last)
        elif key.name in ("home", "end"):
            cursor = 0 if key.name == "home" else last
        elif key.step:
            cursor = (cursor + key.step[1]) % len(library.files)
            studio.sound.play(music.STEP)


def _files_screen(studio: Studio, cursor: int) -> FilesScreen:
    library = studio.library
    first = cursor - cursor % FILES_ON_A_PAGE
    page = list(enumerate(zip(library.names(), library.files, strict=True)))[first:]
    rows = tuple(
        FileRow(name, len(file.questions), len(file.problems), index == library.loaded)
        for index, (name, file) in page[:FILES_ON_A_PAGE]
    )
    file = library.files[cursor]
    message = "Drop a disk on the window to add files"
    if not file.questions:
        message = "This file has no question to play"
    elif file.problems:
        message = "To see why, run retrodice quest check"
    elif library.loaded is None and studio.resumable:
        message = "Choose the questions to go on with"
    elif cursor == library.loaded:
        message = "Loaded" if library.left else "Used up. Loading starts it again"
    hints = (("▲▼", "Move"), ("RETURN", "Load"), MENU)
    return FilesScreen(rows, first, len(library.files), cursor, message, hints)


def high_scores(studio: Studio) -> Scene[None]:
    """Opens at the page with the newest score."""
    rows = tuple(
        ScoreRow(
            each["name"],
            each["points"],
            bool(each.get("coached")),
            each["id"] == studio.newest_score,
        )
        for each in studio.scores
    )
    pages = max(ceil(len(rows) / SCORES_ON_A_PAGE), 1)
    page = next((place for place, row in enumerate(rows) if row.new), 0) // SCORES_ON_A_PAGE
    hints = (("◄►", "More"),) * (pages > 1) + (("RETURN", "Menu"),)
    while True:
        key = yield from next_key(ScoresScreen(rows, page, hints))
        if key.goes_on or key.is_back:
            return
        page = (page + _page_turn(key)) % pages


def _page_turn(key: Key) -> int:
    return sum(key.step or ()) or _PAGE_TURNS.get(key.name, 0)
