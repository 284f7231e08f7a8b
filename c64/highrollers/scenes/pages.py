"""The pages that the menu leads to: instructions, question files and high scores."""

from math import ceil
from pathlib import Path

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import (
    BACK,
    CONFIRM,
    GO,
    MENU,
    MOVE,
    NEW_DISK,
    NEXT_PAGE,
    OPTION,
    PAGE,
    POINT,
    PREVIOUS_PAGE,
    View,
    command,
    keyed,
    moves,
)
from c64.highrollers.library import ALL_FILES
from c64.highrollers.missed import MISSED, offer_missed
from c64.highrollers.views.career import TOPIC_ROWS, CareerScreen
from c64.highrollers.views.pages import (
    FILES_IN_A_COLUMN,
    FILES_ON_A_PAGE,
    SCORES_ON_A_PAGE,
    FileRow,
    FilesScreen,
    ScoreRow,
    ScoresScreen,
    TextScreen,
)
from c64.highrollers.views.wording import LETTERING
from engine.career import MORE, Career, browse
from engine.keys import DIRECTIONS
from engine.prompts import Action, Prompt
from engine.scene import show_until

_INSTRUCTIONS = Path(__file__).parent.parent / "instructions.txt"
_FILE_KEYS = "1234567890ABCD"
_PAGE_BUTTONS = Prompt(PREVIOUS_PAGE, "Earlier files"), Prompt(NEXT_PAGE, "More files")
_RECORDS = command(Action("records"), "r second", ("R", "Records"))
_FIRST, _LAST = Action(PAGE, -(10**9)), Action(PAGE, 10**9)


def instructions(context: RollersContext) -> Scene[None]:
    pages = _INSTRUCTIONS.read_text(encoding="utf-8").split("== ")[1:]
    prompts = (
        command(GO, "return space right down pagedown", ("RETURN", "Next")),
        command(PREVIOUS_PAGE, "left up pageup", ("◄", "Back")),
        MENU,
    )
    page = 0
    while page < len(pages):
        title, _, text = pages[page].partition("\n")
        message = f"Instructions, page {page + 1} of {len(pages)}"
        view = View(TextScreen(title, text, message), prompts)
        act = yield from show_until(view, GO, PREVIOUS_PAGE, BACK)
        if act.action == BACK:
            return
        page = max(page + (1 if act.action == GO else -1), 0)
        context.sound.play(music.STEP)


def pick_file(context: RollersContext, asked: list[str]) -> Scene[bool]:
    """Load a question file without the questions `asked`. Returns whether one was loaded."""
    library = context.library
    offer_missed(context)
    cursor = library.loaded if library.left else None
    if library.loaded is None:
        cursor = library.find(context.recall("file", str))
    cursor = library.next_playable() if cursor is None else cursor
    while True:
        screen = _files_screen(context, cursor)
        prompts = (
            *(
                Prompt(Action(OPTION, row), file.name, keys=(file.key.lower(),))
                for row, file in enumerate(screen.rows)
            ),
            *_PAGE_BUTTONS * (screen.count > FILES_ON_A_PAGE),
            *moves(("▲▼" + "◄►" * (screen.count > FILES_IN_A_COLUMN), "Move")),
            keyed(CONFIRM, "return", ("RETURN", "Load")),
            *(keyed(PREVIOUS_PAGE, "pageup"), keyed(NEXT_PAGE, "pagedown")),
            *(keyed(_FIRST, "home"), keyed(_LAST, "end"), MENU),
        )
        action = (yield from show_until(View(screen, prompts))).action
        if action.name in (OPTION, POINT):
            cursor = screen.first + int(action.value)
        if action == BACK:
            return False
        if action == NEW_DISK:
            offer_missed(context)
            cursor = library.loaded or 0
        elif action == CONFIRM or action.name == OPTION:
            if library.files[cursor].questions:
                library.load(cursor, asked)
                is_missed = cursor in library.missed.values()
                context.remember("file", MISSED if is_missed else library.names()[cursor])
                context.sound.play(music.CHOSEN)
                return True
            context.sound.play(music.REFUSED)
        elif action.name in (PAGE, MOVE):
            across, down = DIRECTIONS.get(str(action.value)) or (2 * int(action.value), 0)
            cursor = min(max(cursor + FILES_IN_A_COLUMN * across, 0), screen.count - 1)
            cursor = (cursor + down) % screen.count
            context.sound.play(music.STEP)


def _files_screen(context: RollersContext, cursor: int) -> FilesScreen:
    library = context.library
    first = cursor - cursor % FILES_ON_A_PAGE
    page = list(enumerate(zip(library.names(), library.files, strict=True)))[first:]
    rows = tuple(
        FileRow(name, len(file.questions), len(file.problems), index == library.loaded, key)
        for key, (index, (name, file)) in zip(_FILE_KEYS, page, strict=False)
    )
    file = library.files[cursor]
    message = "Choose a file" if context.in_browser else "Drop a disk on the window to add files"
    if not file.questions:
        message = "This file has no question to play"
    elif file.problems and not context.in_browser:
        message = "To see why, run retrodice quest check"
    elif library.loaded is None and context.resumable:
        message = "Choose the questions to go on with"
    elif cursor in library.missed.values():
        message = "Each stays here until you get it right"
    elif file.name == ALL_FILES and cursor != library.loaded:
        message = "Every file, mixed together"
    elif cursor == library.loaded:
        message = "Loaded" if library.left else "Used up. Loading starts it again"
    return FilesScreen(rows, first, len(library.files), cursor, message, not context.in_browser)


def high_scores(context: RollersContext, way_out: str = "Menu") -> Scene[None]:
    """Opens at the page with the newest score."""
    session = context.session
    playing = (session.evening.people if session.evening else session.players) if session else ()
    # Those who are playing come first, to keep the names that they have on the podiums.
    names = LETTERING.by_name([each.name for group in (playing, context.scores) for each in group])
    rows = tuple(
        ScoreRow(names[each.name], each.points, each.coached, each.id == context.newest_score)
        for each in context.scores
    )
    face = context.regulars.face_of(context.scores[0].name, 0) if rows else 0
    pages = max(ceil(len(rows) / SCORES_ON_A_PAGE), 1)
    page = next((place for place, row in enumerate(rows) if row.new), 0) // SCORES_ON_A_PAGE
    prompts = (
        *[command(NEXT_PAGE, "right down pagedown", ("◄►", "More"))] * (pages > 1),
        keyed(PREVIOUS_PAGE, "left up pageup"),
        command(GO, "return space escape", ("RETURN", way_out)),
        _RECORDS,
    )
    while True:
        view = View(ScoresScreen(rows, page, face), prompts)
        act = yield from show_until(view, GO, NEXT_PAGE, PREVIOUS_PAGE, _RECORDS.action)
        if act.action == GO:
            return
        if act.action == _RECORDS.action:
            yield from _records(context)
        else:
            page = (page + int(act.action.value)) % pages


def _records(context: RollersContext) -> Scene[None]:
    def view_of(career: Career | None, more: int) -> View:
        prompts = (
            *[command(NEXT_PAGE, "right pagedown", ("◄►", "Next name"))]
            * bool(career and career.pages > 1),
            *[command(MORE, "down up", ("▼", "More"))]
            * bool(career and career.topics[len(TOPIC_ROWS) :]),
            keyed(PREVIOUS_PAGE, "left pageup"),
            command(GO, "return space escape", ("RETURN", "Back")),
        )
        face = context.regulars.face_of(career.name, 0) if career else 0
        return View(CareerScreen(career, face, more), prompts)

    return browse(context, view_of, {GO: 0, NEXT_PAGE: 1, PREVIOUS_PAGE: -1})
