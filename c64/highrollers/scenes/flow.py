"""From the title to the menu and whatever it leads to, or to the demonstration."""

from dataclasses import replace
from enum import IntEnum

from c64.drawing.wording import shorten
from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import BACK, GO, GO_ON, MENU, NEW_DISK, View, keyed
from c64.highrollers.scenes.choice import Choice, choose
from c64.highrollers.scenes.match import final_results, play_match, play_run
from c64.highrollers.scenes.pages import high_scores, instructions, pick_file
from c64.highrollers.scenes.players import choose_players
from c64.highrollers.scenes.waits import frames, under, wait
from c64.highrollers.views.pages import MenuScreen, ResumeScreen
from c64.highrollers.views.stage import NAME_LENGTH
from c64.highrollers.views.title import TitleScreen
from engine.scene import Running, pause, show_until
from rules.highrollers import Session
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


_END_DEMO = keyed(BACK, "escape", ("ESC", "End the demo"))


def flow(context: RollersContext) -> Scene[None]:
    context.sound.play_music(music.THEME)
    if context.demo:
        yield from under(_END_DEMO, Running(_demo(context)))
    else:
        yield from pause(View(TitleScreen(), (keyed(GO, "any", ("RETURN", "Start")),)), frames(6.4))
        yield from _Menu(context).run()
    context.sound.stop()


class _Menu:
    """`context.session`, if there is one at the start, is a match to resume."""

    def __init__(self, context: RollersContext) -> None:
        self._context = context
        self._match: Running[View] | None = None
        self._cursor = Option.NEW_MATCH
        self._news = ""

    def run(self) -> Scene[None]:
        context = self._context
        if session := context.session:
            if context.library.loaded is None:
                context.library.reload(session.questions)
            self._cursor = Option.RETURN
            if session.finished:
                champion = context.stage(session).name(session.match.player)
                self._news = f"{champion} may play on as champion"
            elif (yield from _offer_to_resume(context, session)):
                yield from self._return_to_play()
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
            act = yield from show_until(View(MenuScreen(options, cursor, message), choice.prompts))
            self._news = ""
            if act.action == NEW_DISK:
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
            "This ends the match in play" if playing else "Against the computer or a friend",
            "How to play",
            "Choose the questions",
            "The biggest winners so far",
            "Go on where you stopped" if playing else "No match is in play",
            "The match and the scores are saved" if playing else "The high scores are saved",
        )[option]

    def _announce_file(self) -> None:
        library = self._context.library
        self._news = f"{shorten(library.names()[library.loaded or 0], 28)} is loaded"
        self._cursor = Option.RETURN if self._in_play else Option.NEW_MATCH

    def _new_match(self) -> Scene[None]:
        context = self._context
        if not (yield from pick_file(context, [])):
            return
        if players := (yield from choose_players(context)):
            self._match = Running(play_run(context, context.begin(players)))
            yield from self._return_to_play()
        elif self._in_play:
            context.library.load(context.library.loaded or 0, context.asked)

    def _return_to_play(self) -> Scene[None]:
        """Run the match until the back arrow, the end of the questions or its own end."""
        context = self._context
        assert context.session
        self._cursor = Option.RETURN
        library = context.library
        needs_file = library.loaded is None or (context.out_of_questions and not library.left)
        if needs_file and not (yield from pick_file(context, context.asked)):
            return
        context.out_of_questions = False
        if self._match is None:
            context.sound.stop()
            self._match = Running(play_run(context, context.session))
        if (yield from under(MENU, self._match, lambda: context.out_of_questions)):
            context.sound.stop()
        elif self._match.over:
            self._match, self._cursor = None, Option.NEW_MATCH
            yield from high_scores(context)
        else:
            self._cursor, self._news = Option.LOAD, "The questions are used up. Load more"


def _demo(context: RollersContext) -> Scene[None]:
    """The computer plays both seats."""
    yield from pause(View(TitleScreen(), (keyed(GO, "any", GO_ON.hint),)), frames(3.2))
    session = context.begin(_DEMO_PLAYERS)
    yield from play_match(context, session)
    context.sound.play(music.WIN)
    results = replace(final_results(context, session), message="Final results")
    yield from wait(results, frames(4))


def _offer_to_resume(context: RollersContext, session: Session) -> Scene[bool]:
    match = session.match
    names = " against ".join(shorten(player.name, NAME_LENGTH) for player in session.players)
    score = "{} to {} in games".format(*match.games_won)
    options = ("Resume the match", "Go to the menu")
    message = f"Left unfinished at {score if match.champion is None else 'the bonus round'}"
    chosen = yield from choose(
        context,
        Choice(context, options),
        lambda cursor: ResumeScreen(names, options, cursor, message),
    )
    return chosen == 0
