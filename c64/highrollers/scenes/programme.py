"""The menu and whatever it leads to, and the demonstration."""

from dataclasses import replace
from enum import IntEnum

from c64.highrollers import music
from c64.highrollers.keys import NEW_DISK
from c64.highrollers.scenes.flow import (
    CHOOSING,
    Choice,
    Running,
    Scene,
    choose,
    frames,
    going_on,
    next_key,
    pause,
)
from c64.highrollers.scenes.match import final_results, play_match, play_run
from c64.highrollers.scenes.pages import high_scores, instructions, pick_file
from c64.highrollers.scenes.players import choose_players
from c64.highrollers.studio import Studio
from c64.highrollers.views.pages import MenuScreen, ResumeScreen
from c64.highrollers.views.stage import NAME_LENGTH, Stage
from c64.highrollers.views.wording import shorten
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


class Programme:
    """`studio.session`, if there is one at the start, is a match to resume."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._match: Running[None] | None = None
        self._cursor = Option.NEW_MATCH
        self._news = ""

    def run(self) -> Scene[None]:
        studio = self._studio
        if session := studio.session:
            if studio.library.loaded is None:
                studio.library.reload(session.questions)
            self._cursor = Option.RETURN
            if session.finished:
                champion = Stage.of(session).name(session.match.player)
                self._news = f"{champion} may play on as champion"
            elif (yield from _offer_to_resume(studio, session)):
                yield from self._return_to_play()
        while (option := (yield from self._menu())) is not Option.QUIT:
            if option is Option.NEW_MATCH:
                yield from self._new_match()
            elif option is Option.INSTRUCTIONS:
                yield from instructions(studio)
            elif option is Option.LOAD:
                if (yield from pick_file(studio, studio.asked)):
                    self._announce_file()
            elif option is Option.SCORES:
                yield from high_scores(studio)
            else:
                yield from self._return_to_play()

    @property
    def _in_play(self) -> bool:
        return self._match is not None or self._studio.resumable

    def _menu(self) -> Scene[Option]:
        choice = Choice(self._studio, len(Option), self._cursor)
        hints = (("▲▼", "Move"), ("RETURN", "Choose"))
        options = _OPTIONS if self._in_play else _OPTIONS_WITH_NO_MATCH
        while True:
            cursor = Option(choice.cursor or 0)
            message = self._news or self._describe(cursor)
            key = yield from next_key(MenuScreen(options, cursor, message, hints))
            self._news = ""
            if key is NEW_DISK:
                self._announce_file()
                choice.cursor = self._cursor
            elif (chosen := choice.take(key)) == Option.RETURN and not self._in_play:
                self._studio.sound.play(music.REFUSED)
                self._news = self._describe(Option.RETURN)
            elif chosen is not None:
                self._studio.sound.play(music.CHOSEN)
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
        library = self._studio.library
        self._news = f"{shorten(library.names()[library.loaded or 0], 28)} is loaded"
        self._cursor = Option.RETURN if self._in_play else Option.NEW_MATCH

    def _new_match(self) -> Scene[None]:
        studio = self._studio
        if not (yield from pick_file(studio, [])):
            return
        if players := (yield from choose_players(studio)):
            self._match = Running(play_run(studio, studio.begin(players)))
            yield from self._return_to_play()
        elif self._in_play:
            studio.library.load(studio.library.loaded or 0, studio.asked)

    def _return_to_play(self) -> Scene[None]:
        """Run the match until the back arrow, the end of the questions or its own end."""
        studio = self._studio
        assert studio.session
        self._cursor = Option.RETURN
        library = studio.library
        needs_file = library.loaded is None or (studio.out_of_questions and not library.left)
        if needs_file and not (yield from pick_file(studio, studio.asked)):
            return
        studio.out_of_questions = False
        if self._match is None:
            studio.sound.stop()
            self._match = Running(play_run(studio, studio.session))
        match = self._match
        while not (match.over or studio.out_of_questions):
            key = yield match.screen
            if key and key.is_back:
                studio.sound.stop()
                return
            match.send(key)
        if match.over:
            self._match, self._cursor = None, Option.NEW_MATCH
            yield from high_scores(studio)
        else:
            self._cursor, self._news = Option.LOAD, "The questions are used up. Load more"


def demonstration(studio: Studio) -> Scene[None]:
    """The computer plays both seats. The back arrow ends it early."""
    shown = Running(_demo_match(studio))
    while not shown.over:
        key = yield shown.screen
        if key and key.is_back:
            break
        shown.send(key)


def _demo_match(studio: Studio) -> Scene[None]:
    session = studio.begin(_DEMO_PLAYERS)
    yield from play_match(studio, session)
    studio.sound.play(music.WIN)
    results = replace(final_results(session), message="Final results", hints=going_on(studio))
    yield from pause(results, frames(4))


def _offer_to_resume(studio: Studio, session: Session) -> Scene[bool]:
    match = session.match
    names = " against ".join(shorten(player.name, NAME_LENGTH) for player in session.players)
    score = "{} to {} in games".format(*match.games_won)
    options = ("Resume the match", "Go to the menu")
    message = f"Left unfinished at {score if match.champion is None else 'the bonus round'}"
    chosen = yield from choose(
        studio,
        Choice(studio, len(options)),
        lambda cursor: ResumeScreen(names, options, cursor, message, CHOOSING),
    )
    return chosen == 0
