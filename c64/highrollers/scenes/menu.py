"""The menu and whatever it leads to, and the demonstration."""

from dataclasses import replace
from enum import IntEnum
from functools import partial

from c64.drawing.wording import shorten
from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import END_DEMO, MENU, NEW_DISK, View, command
from c64.highrollers.missed import MISSED, offer_missed
from c64.highrollers.scenes.choice import Choice
from c64.highrollers.scenes.evening import play_evening
from c64.highrollers.scenes.match import final_results, play_match, play_run
from c64.highrollers.scenes.pages import high_scores, instructions, pick_file
from c64.highrollers.scenes.players import new_match
from c64.highrollers.scenes.resuming import goes_round_again, may_end_the_run, offer_to_resume
from c64.highrollers.scenes.setup import set_up
from c64.highrollers.scenes.waits import frames, interruptible, wait
from c64.highrollers.views.pages import MenuScreen
from engine.input import RESUME, Act
from engine.names import folded, worded
from engine.prompts import Action
from engine.scene import Running, show_until
from engine.scene_machine import RESEATED
from rules.highrollers.evening import Mode
from rules.players import Level, Player


class Option(IntEnum):
    NEW_MATCH = 0
    INSTRUCTIONS = 1
    LOAD = 2
    SCORES = 3
    RETURN = 4
    QUIT = 5


_OPTIONS = (
    "New Match",
    "Instructions",
    "Load Question File",
    "See High Scores",
    "Return to Play",
    "Quit",
)
_OPTIONS_WITH_NO_MATCH = (*_OPTIONS[:4], f"({_OPTIONS[4]})", _OPTIONS[5])
_DEMO_PLAYERS = (Player("EXPERT", Level.EXPERT), Player("NOVICE", Level.NOVICE))


_SET_UP = command(Action("set-up"), "s second", ("S", "Set-up"))


class Menu:
    """`context.session`, if there is one at the start, is a match to resume."""

    def __init__(self, context: RollersContext) -> None:
        self._context = context
        self._match: Running[View, None] | None = None
        self._cursor = Option.NEW_MATCH
        self._news = ""

    def enter(self, party_mode: str | None) -> Scene[None]:
        yield from self._straight_to_play(party_mode) if party_mode else self._from_the_title()
        yield from self._run()

    def _straight_to_play(self, mode: str) -> Scene[None]:
        """With nothing to resume, the winner stays on. With no file chosen, all are mixed."""
        context, library = self._context, self._context.library
        if mode == RESUME and context.resumable:
            if not (context.session and context.session.evening and context.guests):
                self._find_the_file()
        else:
            chosen = Mode.WINNER_STAYS_ON if mode == RESUME else Mode(mode)
            context.begin_evening(chosen, context.people)
        if not library.left:
            library.load_all(context.asked)
        yield from self._return_to_play()

    def _from_the_title(self) -> Scene[None]:
        context = self._context
        if session := context.session:
            self._find_the_file()
            self._cursor = Option.RETURN
            if session.finished and not session.evening:
                champion = context.stage(session).name(session.match.player)
                self._news = worded("{} may play on as champion", champion)
            elif (yield from offer_to_resume(context, session)):
                yield from self._return_to_play()
        elif context.straight_in:
            yield from self._new_match()

    def _find_the_file(self) -> None:
        context, library = self._context, self._context.library
        if library.loaded is None and context.session:
            asked = context.asked or context.session.questions
            offer_missed(context)
            last_file = context.recall("file", str)
            names = [folded(each.name) for each in context.session.players]
            missed = [library.missed[name] for name in names if name in library.missed]
            if last_file == MISSED and missed:
                library.load(missed[0], asked)
            else:
                library.reload(asked, library.find(last_file))

    def _run(self) -> Scene[None]:
        context = self._context
        while (option := (yield from self._menu())) is not Option.QUIT:
            if option is Option.NEW_MATCH:
                yield from self._new_match()
            elif option is Option.INSTRUCTIONS:
                yield from instructions(context)
            elif option is Option.LOAD:
                if (yield from pick_file(context, context.asked)):
                    self._announce_file()
            elif option is Option.SCORES:
                yield from high_scores(context)
            else:
                yield from self._return_to_play()

    @property
    def _in_play(self) -> bool:
        return self._match is not None or self._context.resumable

    def _menu(self) -> Scene[Option]:
        options = _OPTIONS if self._in_play else _OPTIONS_WITH_NO_MATCH
        choice = Choice(self._context, options, cursor=self._cursor)
        while True:
            cursor = Option(choice.cursor or 0)
            message = self._news or self._describe(cursor)
            screen = MenuScreen(options, cursor, message, bool(self._news))
            act = yield from show_until(View(screen, (*choice.prompts, _SET_UP)))
            self._news = ""
            if act.action == _SET_UP.action:
                yield from set_up(self._context)
            elif act.action == NEW_DISK:
                self._announce_file()
                choice.cursor = self._cursor
            elif (chosen := choice.take(act)) == Option.RETURN and not self._in_play:
                self._context.sound.play(music.REFUSED)
                self._news = self._describe(Option.RETURN)
            elif chosen is not None:
                self._context.sound.play(music.CHOSEN)
                self._cursor = Option(chosen)
                return self._cursor

    def _describe(self, option: Option) -> str:
        playing = self._in_play
        return (
            "This ends the match in play" if playing else "Against the computer, or with friends",
            "How to play",
            "Choose the questions",
            "The biggest winners so far",
            "Go on where you stopped" if playing else "No match is in play",
            "The match and the scores are saved" if playing else "The high scores are saved",
        )[option]

    def _announce_file(self) -> None:
        library = self._context.library
        self._news = f"{shorten(library.names()[library.loaded or 0], 28)} is loaded"
        if library.loaded in library.missed.values():
            self._news = "The missed questions are loaded"
        self._cursor = Option.RETURN if self._in_play else Option.NEW_MATCH

    def _new_match(self) -> Scene[None]:
        context = self._context
        if not ((yield from may_end_the_run(context)) and (yield from self._load([]))):
            return
        if (yield from new_match(context)):
            self._match = None
            yield from self._return_to_play()
        elif self._in_play:
            context.library.load(context.library.loaded or 0, context.asked)

    def _load(self, asked: list[str]) -> Scene[bool]:
        """Returns whether there are questions to play."""
        context, library = self._context, self._context.library
        if not context.straight_in:
            return (yield from pick_file(context, asked))
        offer_missed(context)
        if library.loaded is None:
            library.load_all(asked)
        else:
            library.load(library.loaded, asked)
        return True

    def _return_to_play(self) -> Scene[None]:
        """Run the match until the back arrow, the end of the questions or its own end."""
        context = self._context
        assert context.session
        self._cursor = Option.RETURN
        library = context.library
        needs_file = library.loaded is None or (context.out_of_questions and not library.left)
        if needs_file and not (yield from self._load(context.asked)):
            return
        context.out_of_questions = False
        context.in_play = True
        if self._match is None or (context.guests and not context.session.evening):
            context.sound.stop()
            play = play_evening if context.guests or context.session.evening else play_run
            self._match = Running(play(context, context.session))
        self._match.send(Act(None, RESEATED))
        play_on = partial(interruptible, MENU, self._match, lambda: context.out_of_questions)
        while not (by_key := (yield from play_on())) and (yield from goes_round_again(context)):
            library.load(library.loaded or 0, context.asked)
            context.out_of_questions = False
            self._match.send(Act(None, RESEATED))
        context.in_play = False
        if by_key:
            context.sound.stop()
        elif self._match.over:
            self._match, self._cursor = None, Option.NEW_MATCH
            yield from high_scores(context)
        else:
            self._cursor, self._news = Option.LOAD, "The questions are used up. Load more"


def demo(context: RollersContext) -> Scene[object]:
    """The computer plays both seats."""
    return interruptible(END_DEMO, Running(_demo_match(context)))


def _demo_match(context: RollersContext) -> Scene[None]:
    session = context.begin(_DEMO_PLAYERS)
    yield from play_match(context, session)
    context.sound.play(music.WIN)
    results = replace(final_results(context, session), message="Final results")
    yield from wait(results, frames(4))
