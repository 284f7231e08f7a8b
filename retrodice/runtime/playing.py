"""From the options of a play command to a finished run with its files written."""

import contextlib
import dataclasses
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from retrodice.api import Game
from retrodice.errors import REPORTED, InputError, describe
from retrodice.export.look import Look
from retrodice.games.recipe import TITLES, Recipe
from retrodice.hosts.interrupts import stop_requests
from retrodice.runtime.messages import Messages
from retrodice.runtime.session import Session

if TYPE_CHECKING:
    from retrodice.runtime.scripts.reader import Script
    from retrodice.storage.settings import Settings


@dataclass(frozen=True)
class Options:
    """What the three play commands have in common."""

    look: Look = dataclasses.field(default_factory=Look)
    seed: int | None = None
    terminal: bool = False
    headless: bool = False
    script: Path | None = None
    record: Path | None = None
    frames: int | None = None
    screenshot: Path | None = None
    dump: Path | None = None
    video: Path | None = None
    mute: bool = False
    write: bool = False


def play(recipe: Recipe, options: Options) -> None:
    messages = Messages()
    look = options.look
    if recipe.game == "dicey":
        look = dataclasses.replace(look, palette=Look().palette)  # the palettes are the C64's
    script, settings, keeper = None, None, None
    if options.script:
        from retrodice.runtime.scripts.reader import read_script

        script = read_script(options.script)
    if not options.headless:
        from retrodice.storage.settings import load_settings

        settings = load_settings(recipe.game, messages.tell)
        settings.volume = 0 if options.mute else settings.volume

    if script:
        recipe = _as_scripted(recipe, script, options.seed)
    else:
        seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
        recipe = dataclasses.replace(recipe, seed=seed)
    if settings and not script and recipe.game != "run":
        recipe = dataclasses.replace(recipe, settings=settings.for_games)
        if not recipe.demo:
            from retrodice.storage.autosave import Keeper

            keeper = Keeper(recipe.game, messages.tell)
            recipe = keeper.hand_in(recipe, unseen_first=options.seed is None)

    _check_outputs(recipe, options)
    game = Game(recipe, messages.tell, options.write)
    session = Session(game, messages, last_frame=options.frames, keeper=keeper)
    if script:
        from retrodice.runtime.scripts import playback, used_files

        used_files.check_recorded_files(recipe, script, messages.tell)
        session.script = playback.play(script, game, look)
    with stop_requests() as stop, contextlib.ExitStack() as ending:
        if keeper:
            ending.callback(keeper.close)
        try:
            with _host(session, options, settings, look) as run:
                # Not before the host is open: a run that never began must replace no file.
                _prepare_outputs(session, options, look, ending)
                run(stop)
        except REPORTED:
            # The last frame and the film show what went wrong, so keep them.
            try:
                ending.close()
            except REPORTED as second:
                messages.tell(describe(second))
            raise


def _as_scripted(recipe: Recipe, script: "Script", seed: int | None) -> Recipe:
    """The command line counts first, then the script's header."""
    from retrodice.runtime.scripts.used_files import with_recorded_files

    if script.game not in (None, recipe.game):
        raise InputError(f"{script.path}: is a script for `retrodice {script.game}`.")
    plain = Recipe(recipe.game)
    unset = {
        name: value
        for name, value in script.options.items()
        if getattr(recipe, name) == getattr(plain, name)
    }
    seed = (script.seed or 0) if seed is None else seed
    return with_recorded_files(dataclasses.replace(recipe, seed=seed, **unset), script)


@contextlib.contextmanager
def _host(
    session: Session, options: Options, settings: "Settings | None", look: Look
) -> Iterator[Callable[[threading.Event], None]]:
    if settings is None:
        from retrodice.hosts import headless

        yield lambda stop: headless.run(session, stop)
        return
    from retrodice.hosts.choice import needs_terminal, open_console
    from retrodice.hosts.live import LivePlay

    terminal = options.terminal or needs_terminal()
    title = TITLES[session.game.recipe.game]
    with open_console(
        terminal, title, session.machine, settings, look, session.messages
    ) as console:
        yield LivePlay(session, console, settings, look).run


def _check_outputs(recipe: Recipe, options: Options) -> None:
    """Find out now, and not after an hour's play, that a file cannot be written."""
    inputs = (*recipe.disks, recipe.arts, recipe.program, options.script)
    taken = {path.resolve() for path in inputs if path}
    for name in ("record", "screenshot", "dump", "video"):
        path: Path | None = getattr(options, name)
        if path is None or (path.exists() and not path.is_file() and not path.is_dir()):
            continue
        if path.resolve() in taken:
            problem = "is also used by another argument"
        elif path.is_dir():
            problem = "is a folder"
        elif not path.parent.is_dir():
            problem = "is in a folder that does not exist"
        elif not os.access(path.parent, os.W_OK):
            problem = "is in a folder that cannot be written"
        elif name == "screenshot" and path.suffix.lower() != ".png":
            problem = "does not end in .png"
        else:
            taken.add(path.resolve())
            continue
        raise InputError(f"{path}: {problem}. Give --{name} another file name.")


def _prepare_outputs(
    session: Session, options: Options, look: Look, ending: contextlib.ExitStack
) -> None:
    game, machine = session.game, session.machine
    if options.video:
        from retrodice.export.video import open_video

        film = open_video(options.video, machine.frame_rate, look, machine.pixel_aspect)
        session.film = ending.enter_context(film).add
    if options.screenshot:
        ending.callback(game.save_picture, options.screenshot, look)
    if options.dump:
        ending.callback(game.dump, options.dump)
    if options.record:
        from retrodice.runtime.scripts.recorder import Recorder

        session.recorder = Recorder(options.record, game.recipe)
        ending.callback(session.recorder.save)
