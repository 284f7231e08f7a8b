"""High Rollers by ear: the menu, the players, the results and the other pages."""

import re
from collections.abc import Callable, Iterator

from c64.highrollers.context import RollersContext
from c64.highrollers.controls import BACK, GO, NEXT_PAGE, OPTION, PREVIOUS_PAGE, Screen, View
from c64.highrollers.scenes.naming import TYPE_A_NAME
from c64.highrollers.scenes.players import ABOUT_COMPUTERS
from c64.highrollers.views.career import CareerScreen, DailyScreen
from c64.highrollers.views.evening import EveningScreen, RosterScreen
from c64.highrollers.views.pages import (
    SCORES_ON_A_PAGE,
    FilesScreen,
    MenuScreen,
    ResumeScreen,
    ScoresScreen,
    SetupScreen,
    TextScreen,
)
from c64.highrollers.views.players import DONE, NameScreen, PlayersScreen
from c64.highrollers.views.poll import HOW_IT_GOES, TeamsScreen
from c64.highrollers.views.recap import RecapScreen
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.title import TitleScreen
from c64.highrollers.views.wording import dollars, ordinal
from engine.career import MORE
from engine.input import Act
from engine.names import whole
from engine.prompts import TEXT, TYPE, Action, Panel, Prompt
from engine.speech import Choice, Speech, ask_for_name, choices_of, sentences
from engine.wording import counted, one_line, series
from rules.daily import first_try

_ORNAMENTS = re.compile(r" ?[◆✓]|[♨►◄✗]")
_PLUS = re.compile(r"\d(\+\d)+")
_ONLY_ON_A_SCREEN = ("Time to", "Head start", "Flashing", "Volume", "Questions")
_ENTER = Act(None, Action(TYPE, DONE))


def spoken(*texts: str) -> tuple[str, ...]:
    """The game's own words, without what only the eye has a use for."""
    bare = (_ORNAMENTS.sub("", whole(text)) for text in texts)
    plain = (_PLUS.sub(lambda found: series(found[0].split("+")), text) for text in bare)
    return sentences(*(re.sub("^and ", "And ", text) for text in plain))


def page_speech(context: RollersContext, view: View, panel: Panel) -> Speech:
    screen = view.screen
    lines = spoken(*_lines(context, screen, panel))
    busy = isinstance(screen, CareerScreen) and (not screen.career or screen.career.left)
    if busy or view.interlude or context.demo or isinstance(screen, TitleScreen):
        return Speech(lines)
    if isinstance(screen, NameScreen):
        name = next(whole(each.name) for each in screen.contestants if each.lit)
        label = "Go back to the name that was offered" if screen.typed else f"Play as {name}"
        usual = Choice(label, (Act(None, Action(TEXT, "")), _ENTER))
        back = Choice("Cancel", (Act(None, BACK),))
        return Speech(lines, (usual, back), after_name=(_ENTER,))
    first = _first(context, screen)
    prompts = (each._replace(label=_label(context, screen, each)) for each in panel.buttons())
    named = Panel(prompts=tuple(each for each in prompts if each.label))
    return Speech(lines, choices_of(named, lambda each: each.action == GO or first(each)))


def _first(context: RollersContext, screen: Screen) -> Callable[[Prompt], bool]:
    """What moves the game on. After a match that is the way out."""
    match screen:
        case FilesScreen(rows, first, _, cursor):
            playable = (at for at in (cursor - first, *range(len(rows))) if rows[at].questions)
            action = next((Action(OPTION, at) for at in playable), NEXT_PAGE)
            return lambda each: each.action == action
        case RosterScreen():
            return lambda each: each.label == "Start"
        case EveningScreen() if (session := context.session) and (evening := session.evening):
            over = session.finished and evening.after(session.match).all_have_played
            return lambda each: over and each.label == "Finish"
        case MenuScreen() if "Return to Play" in screen.options:
            return lambda each: each.label == "Return to Play"
        case MenuScreen() if context.frames_played:
            return lambda each: each.label == "Quit"
    return lambda each: each.label in ("Stop", "Done")


def _label(context: RollersContext, screen: Screen, prompt: Prompt) -> str:
    """Empty for what is not worth offering."""
    label, place = one_line(whole(prompt.label)), prompt.action.value
    if prompt.action == BACK and isinstance(screen, ResumeScreen | SetupScreen):
        return ""  # one of the options does the same
    if prompt.action == MORE or (context.plain and label == "Copy"):
        return ""  # every topic has been said, and plain mode prints the lines to copy
    if prompt.action == PREVIOUS_PAGE and isinstance(screen, TextScreen):
        return "Previous page" * ("page 1 " not in screen.message)
    if prompt.action.name == OPTION and isinstance(place, int):
        match screen:
            case MenuScreen() if label.startswith("("):
                return ""
            case MenuScreen() if label == "New Match" and "Return to Play" in screen.options:
                return f"{label}, which ends the one in play"
            case SetupScreen() if context.plain and label.startswith(_ONLY_ON_A_SCREEN):
                return ""
            case SetupScreen() if value := screen.rows[place][1]:
                return f"{label}: {whole(value)}"
            case PlayersScreen() if label in ABOUT_COMPUTERS:
                return f"{label}. {ABOUT_COMPUTERS[label]}"
            case FilesScreen():
                file = screen.rows[place]
                skipped = f", {file.skipped} skipped" * bool(file.skipped)
                loaded = ", loaded" * file.loaded
                return f"{label}, {counted(file.questions, 'question')}{skipped}{loaded}"
            case RosterScreen() if place < screen.people:
                regular, in_teams = context.regulars.at(place), context.regulars.in_teams
                team = f"Move {regular.name} from the {label.split()[-1]} team"
                return team if in_teams else f"Rename {regular.name}"
    return label.capitalize() if label.isupper() else label


def _lines(context: RollersContext, screen: Screen, panel: Panel) -> Iterator[str]:
    match screen:
        case TitleScreen() if context.daily:
            yield from (panel.message, first_try(context.daily))
        case MenuScreen():
            yield from ("The menu", screen.message * screen.is_news)
            if not (context.setting("take_turns") or context.guests):
                yield "To play with no buzzer or clock, choose Set-up"
        case ResumeScreen():
            yield from (screen.heading, screen.message)
        case TextScreen():
            yield f"{screen.title.capitalize()}. {screen.message}"
            yield from _paragraphs(screen.text, context.plain)
        case SetupScreen():
            yield from ("Set-up. Choose a line to change it", screen.message * bool(screen.cursor))
        case FilesScreen():
            yield "Which questions?"
            yield "" if screen.rows[screen.cursor - screen.first].questions else screen.message
        case ScoresScreen():
            yield from _high_scores(screen)
        case CareerScreen():
            yield screen.in_words.replace(": -", ": none yet")
        case DailyScreen():
            yield screen.in_words * bool(screen.lines)
        case PlayersScreen():
            yield "Who is playing?"
        case NameScreen():
            yield ask_for_name(screen.seat)
            typed = next(whole(each.name) for each in screen.contestants if each.lit)
            yield from (typed, screen.message.replace(TYPE_A_NAME, "")) if screen.typed else ()
        case RosterScreen():
            yield f"Game night, for {screen.people} people"
        case ResultsScreen():
            yield screen.title
            yield ", ".join(f"{what}: {dollars(money)}" for what, money in screen.lines)
            yield from (f"Winnings: {dollars(screen.champion.winnings)}", screen.message)
        case RecapScreen():
            yield from _recap(screen)
        case EveningScreen():
            yield from _standings(screen)
        case TeamsScreen():
            for each, size in zip(screen.contestants, screen.sizes, strict=True):
                yield f"{whole(each.name)}: {counted(size, 'player')}"
            yield from (" ".join(HOW_IT_GOES), screen.message)
        case _:
            yield panel.message


def _paragraphs(text: str, plain: bool) -> Iterator[str]:
    """An indented block runs on from the words that lead to it."""
    for paragraph in re.split(r"(?<=[.*\d])\n\n", text):
        words = re.sub(r"\* +\*", "; ", paragraph).replace("*", "").replace("+", " plus ")
        words = re.sub(r"(?<!\n)\n  (?=\w)", ". ", words).replace("★", "star").replace("►", "")
        if plain and "buzzer" in words:
            yield "A question comes before every roll. Here you take turns to answer"
        elif not (plain and "buzzes" in words):
            yield one_line(words)


def _high_scores(screen: ScoresScreen) -> Iterator[str]:
    yield "High scores" if screen.rows else f"No high scores yet. {screen.message}"
    first = SCORES_ON_A_PAGE * screen.page
    for place, row in enumerate(screen.rows[first : first + SCORES_ON_A_PAGE], first + 1):
        marks = ", with the coach" * row.coached + ", new" * row.new
        yield f"{ordinal(place)}: {whole(row.name)}, {dollars(row.points)}{marks}"


def _recap(screen: RecapScreen) -> Iterator[str]:
    for each in screen.recap.players:
        luck = f"luck worth {round(each.luck, 1) + 0:+.1f} games"
        name = whole(screen.contestants[each.seat].name)
        yield f"{name}: {luck}, and {counted(each.mistakes, 'mistake')}"
    yield from screen.account(screen.recap.costliest) if screen.recap.costliest else ()
    yield screen.message


def _standings(screen: EveningScreen) -> Iterator[str]:
    if in_teams := len(screen.tables) > 1:
        yield "Matches won: {} to {}".format(*screen.team_wins)
    for side, table in enumerate(screen.tables):
        for place, name, standing, _ in table:
            if in_teams:
                team = whole(screen.contestants[side].name)
                yield f"{whole(name)}, of {team}: {standing.tally} right"
            elif standing.matches:
                won = f"{standing.wins} of {standing.matches} won"
                yield f"{ordinal(place)}: {whole(name)}, {won}, {dollars(standing.winnings)}"
    pair = " against ".join(whole(each.name) for each in screen.contestants)
    yield pair * (pair not in whole(screen.message))
    yield f"Waiting: {series(map(whole, screen.queue))}" * bool(screen.queue)
    yield screen.message
