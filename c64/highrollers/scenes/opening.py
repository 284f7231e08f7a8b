"""The title, and the show that follows it."""

from c64.highrollers import music
from c64.highrollers.scenes.flow import WATCHING_A_DEMO, Scene, frames
from c64.highrollers.studio import Studio
from c64.highrollers.views.title import TitleScreen


def opening(studio: Studio) -> Scene[None]:
    screen = TitleScreen(WATCHING_A_DEMO if studio.demo else (("RETURN", "Start"),))
    key = yield screen
    # The other scenes load only once the first frame is up.
    from c64.highrollers.scenes.programme import Programme, demonstration

    studio.sound.play_music(music.THEME)
    for _ in range(frames(3.2 if studio.demo else 6.4)):
        if key:
            break
        key = yield screen
    if not studio.demo:
        yield from Programme(studio).run()
    elif not (key and key.is_back):
        yield from demonstration(studio)
    studio.sound.stop()
