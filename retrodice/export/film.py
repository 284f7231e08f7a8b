"""Frames and their sound as MP4 or WebM, encoded by PyAV as they come.

Every frame of the machine is a frame of the film, at the machine's own rate.
"""

import contextlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter
from numpy.typing import NDArray

from engine.machine import SAMPLE_RATE, Pixels


class Codecs(NamedTuple):
    container: dict[str, str]
    picture: str
    picture_options: dict[str, str]
    sound: str


CODECS = {
    "mp4": Codecs(
        {"movflags": "+faststart"}, "libx264", {"crf": "12", "preset": "superfast"}, "aac"
    ),
    "webm": Codecs(
        {},
        "libvpx-vp9",
        {"crf": "10", "b": "0", "deadline": "realtime", "cpu-used": "8", "row-mt": "1"}
        | {"tune-content": "screen", "lag-in-frames": "0"},
        "libopus",
    ),
}
# Players guess the colours of a film that does not name them. These are those of a PNG.
COLOURS = {
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "color_range": "tv",
}
SOUND_BITS_A_SECOND = 128_000
KEY_FRAME_SECONDS = 5


class Film:
    """It is written to `draft`, in the format of `path`. `draw` gives a frame its look.

    Without `full_colour` four pixels share one hue, which is all that phones can play.
    """

    def __init__(
        self,
        path: Path,
        draft: str,
        frame_rate: float,
        draw: Callable[[Pixels], Pixels],
        sound: Callable[[], NDArray[np.int16]],
        full_colour: bool,
    ) -> None:
        self.frames = self._samples = 0
        self._draw, self._reformatter = draw, VideoReformatter()
        self._last: tuple[Pixels, av.VideoFrame] | None = None
        self._rate = Fraction(frame_rate).limit_denominator(1001)
        self._path, self._hear = path, sound
        codecs = CODECS[kind := path.suffix[1:].lower()]
        self._file = av.open(f"file:{draft}", "w", kind, container_options=codecs.container)
        options = codecs.picture_options | COLOURS
        options["g"] = str(round(KEY_FRAME_SECONDS * frame_rate))
        self._picture = cast(
            av.VideoStream, self._file.add_stream(codecs.picture, self._rate, options)
        )
        self._picture.pix_fmt = "yuv444p" if full_colour else "yuv420p"
        self._picture.thread_type = "AUTO"
        self._sound = cast(av.AudioStream, self._file.add_stream(codecs.sound, SAMPLE_RATE))
        self._sound.bit_rate = SOUND_BITS_A_SECOND

    def add(self, pixels: Pixels) -> None:
        with self._naming_the_file():
            self._add_picture(pixels)
            self._add_sound(self._hear())

    def finish(self) -> None:
        with self._naming_the_file():
            for stream in (self._picture, self._sound):
                self._file.mux(stream.encode(None))
            self._file.close()

    def close(self) -> None:
        """Let go of a file that was not finished."""
        with contextlib.suppress(av.FFmpegError):
            self._file.close()

    @contextlib.contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except av.FFmpegError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from error

    def _add_picture(self, pixels: Pixels) -> None:
        if self._last is None or not np.array_equal(pixels, self._last[0]):
            self._last = pixels.copy(), self._converted(self._draw(pixels))
        picture = self._last[1]
        if not self.frames:
            self._picture.width, self._picture.height = picture.width, picture.height
        picture.pts, picture.time_base = self.frames, 1 / self._rate
        self._file.mux(self._picture.encode(picture))
        self.frames += 1

    def _add_sound(self, sound: NDArray[np.int16]) -> None:
        stereo = self._in_step(sound).reshape(1, -1)
        samples = av.AudioFrame.from_ndarray(stereo, "s16", "stereo")
        samples.sample_rate, samples.pts = SAMPLE_RATE, self._samples
        self._file.mux(self._sound.encode(samples))
        self._samples += samples.samples

    def _converted(self, pixels: Pixels) -> av.VideoFrame:
        height, width, _ = pixels.shape
        if self._picture.pix_fmt == "yuv420p" and (height % 2 or width % 2):
            pixels = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
        return self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(pixels), "rgb24"),
            format=self._picture.pix_fmt,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range="MPEG",
            interpolation="AREA",
        )

    def _in_step(self, sound: NDArray[np.int16]) -> NDArray[np.int16]:
        """A sound chip's rate is never quite the picture's, so its frames are stretched to fit."""
        wanted = round(self.frames * SAMPLE_RATE / self._rate) - self._samples
        if not len(sound):
            return np.zeros((wanted, 2), np.int16)
        times = np.linspace(0, len(sound), wanted, endpoint=False)
        sides = [np.interp(times, np.arange(len(sound)), side) for side in sound.T]
        return np.column_stack(sides).astype(np.int16)
