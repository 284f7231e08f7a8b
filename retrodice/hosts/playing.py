"""From the options of a play command to a finished run with its files written."""

import contextlib
import dataclasses
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InputError
from engine.events import Share
from engine.settings import PLAIN
from retrodice.console import say, warn
from retrodice.errors import REPORTED, describe
from retrodice.export.look import Look, c64_signal
from retrodice.files import DUMP, RECORDING, STANDARD_OUTPUT, Sort, check_output
from retrodice.games import Recipe, settings_for
from retrodice.hosts import headless
from retrodice.hosts.choice import has_display, is_dumb_terminal, needs_terminal, open_console
from retrodice.hosts.interrupts import stop_requests
from retrodice.hosts.messages import Messages
from retrodice.hosts.opening import open_game
from retrodice.runtime.runner import Runner, shares_to, volume_to
from retrodice.storage.settings import Settings, kept_look

_OUTPUTS = ("record", "screenshot", "dump", "video")


@dataclass(frozen=True)
class HostOptions:
    """What every game's command has in common."""

    look: Look = dataclasses.field(default_factory=Look)
    seed: int | None = None
    terminal: bool = False
    plain: bool = False
    headless: bool = False
    script: Path | None = None
    record: Path | None = None
    frames: int | None = None
    screenshot: Path | None = None
    dump: Path | None = None
    video: Path | None = None
    mute: bool = False
    replace: bool = False


def play(recipe: Recipe, options: HostOptions) -> bool:
    """True if the game came to its own end, as after Quit, and was not closed from outside."""
    messages, spec = Messages(), recipe.spec
    script = None
    if options.script:
        from retrodice.runtime.scripts import playback, reader, used_files

        script = reader.read_script(options.script)
    settings = None if options.headless else settings_for(spec, messages.tell)
    autosave, seed = None, options.seed
    if script:
        recipe = used_files.as_scripted(recipe, script, seed)
        seed = recipe.options.seed
    else:
        recipe = recipe.with_options(run_by="person")
    if settings and not (script or spec.emulator or recipe.demo):
        from retrodice.storage.autosave import Autosave

        autosave = Autosave(spec.name, messages.tell)
    if not (script or options.headless or options.terminal or options.plain):
        if has_display():
            recipe = recipe.with_options(drawn_only=True)
        elif is_dumb_terminal() and not spec.emulator:
            options = dataclasses.replace(options, plain=True)
    if settings and options.plain:
        settings.for_games[PLAIN] = True

    _check_outputs(recipe, options)
    runner = open_game(recipe, seed, None if script else settings, autosave, messages.tell)
    signal = c64_signal(runner.machine.frame_rate) if spec.c64_colours else "rgb"
    asked = dataclasses.replace(options.look, signal=signal)
    look = asked.over(settings.look if settings else kept_look(messages.tell))
    # A script's pictures are the same for everyone, and an Amiga dump needs its very pixels.
    is_a_pair = (
        options.dump and options.screenshot == options.dump.parent / f"{options.dump.stem}.png"
    )
    shot_look = asked if is_a_pair and not spec.c64_colours else look
    runner.last_frame = options.frames
    if script:
        used_files.check_recorded_files(recipe, script, messages.tell)
        runner.script = playback.Playback(script, runner, asked, options.replace).steps()
    shared: list[Share] = []
    runner.listeners.append(shares_to(shared.append))
    with stop_requests() as stop, contextlib.ExitStack() as ending:
        if autosave:
            ending.callback(autosave.close)
        try:
            with _host(runner, messages, options, settings, look) as run:
                # Not before the host is open: a run that never began must replace no file.
                _prepare_outputs(runner, options, look, shot_look, ending)
                run(stop)
        except REPORTED:
            # The last frame and the film show what went wrong, so keep them.
            try:
                ending.close()
            except REPORTED as second:
                messages.tell(describe(second))
            raise
    for line in shared[-1].text.splitlines() if shared else ():
        (warn if STANDARD_OUTPUT in (options.record, options.dump) else say)(line)
    if runner.exit_code:
        raise SystemExit(runner.exit_code)
    return runner.machine.finished


@contextlib.contextmanager
def _host(
    runner: Runner, messages: Messages, options: HostOptions, settings: Settings | None, look: Look
) -> Iterator[Callable[[threading.Event], None]]:
    if settings is None:
        yield lambda stop: headless.run(runner, messages.tell, stop)
        return
    if options.plain:
        from retrodice.hosts.plain import PlainPlay

        yield PlainPlay(runner).run
        return
    # These load pygame, which a headless run would spend a tenth of its time on.
    from retrodice.hosts.audio.speaker import Speaker
    from retrodice.hosts.live import LivePlay

    terminal, title = options.terminal or needs_terminal(), runner.recipe.spec.title
    with open_console(terminal, title, runner.machine, settings, look, messages) as console:
        audible = console.audible and not options.mute
        speaker = Speaker(settings.volume if audible else 0, messages.tell)
        if audible:
            runner.listeners.append(volume_to(speaker.set_volume))
        yield LivePlay(runner, console, speaker, messages, settings, look).run


def _check_outputs(recipe: Recipe, options: HostOptions) -> None:
    """Find out now, and not after an hour's play, that a file cannot be written."""
    inputs = (*(path for _, path in recipe.files()), options.script)
    taken = {os.path.realpath(path) for path in inputs if path}
    for name in _OUTPUTS:
        path: Path | None = getattr(options, name)
        if path == STANDARD_OUTPUT:
            check_output(
                path, _sort(name, path) if name in ("record", "dump") else Sort(f"a {name}")
            )
        if path is None or (path.exists() and not path.is_file() and not path.is_dir()):
            continue
        if os.path.realpath(path) in taken:
            problem = "is also used by another argument"
        elif path.is_dir():
            problem = "is a folder"
        elif not path.parent.is_dir():
            problem = "is in a folder that does not exist"
        else:
            check_output(path, _sort(name, path), options.replace)
            taken.add(os.path.realpath(path))
            continue
        raise InputError(f"{path}: {problem}. Give --{name} another file name.")


def _sort(output: str, path: Path) -> Sort:
    # Pillow is slow to import, so only a picture or a video loads it.
    if output == "screenshot":
        from retrodice.export.picture import picture_sort

        return picture_sort(path)
    if output == "video":
        from retrodice.export.video import video_sort

        return video_sort(path)
    return RECORDING if output == "record" else DUMP


def _prepare_outputs(
    runner: Runner, options: HostOptions, look: Look, shot_look: Look, ending: contextlib.ExitStack
) -> None:
    if options.video:
        from retrodice.hosts.filming import filming

        film = filming(runner, options.video, look, options.replace)
        runner.listeners.append(ending.enter_context(film))
    if options.screenshot:
        ending.callback(runner.save_picture, options.screenshot, shot_look, options.replace)
    if options.dump:
        ending.callback(runner.save_dump, options.dump, options.replace)
    if options.record:
        from retrodice.runtime.scripts.recorder import Recorder

        runner.recorder = recorder = Recorder(options.record, runner.recipe, options.replace)
        ending.callback(recorder.save)
