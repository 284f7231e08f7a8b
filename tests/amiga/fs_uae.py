"""What an A500 with 512 KB shows of a disk, on FS-UAE and its own free Kickstart."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from tests.support import need_program

OPTIONS = {
    "amiga_model": "A500",
    "kickstart_file": "internal",
    "chip_memory": 512,
    "slow_memory": 0,
    "floppy_drive_speed": 0,
    # Screenshots are of the Amiga's frame, so a small window only saves time.
    "window_width": 160,
    "window_height": 120,
    "automatic_input_grab": 0,
}
# The line and the pixel, as the beam counts them, at which a screenshot starts.
TOP, LEFT = 0x1A, 0x5C
SCREENSHOT_KEYS = "mousemove 80 60 keydown F12 sleep 0.3 key s sleep 0.3 keyup F12 sleep 1"


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate() if "Xvfb" in command[0] else process.kill()


def frames(disk, seconds):
    """Screenshots from switching on until `seconds` have passed, with two rows to a line."""
    server = [need_program("Xvfb"), "-displayfd", "1", "-screen", "0", "160x120x24"]
    with tempfile.TemporaryDirectory() as folder, running(*server, stdout=subprocess.PIPE) as x:
        display = f":{int(x.stdout.readline())}"
        env = os.environ | {"DISPLAY": display, "ALSOFT_DRIVERS": "null", "LP_NUM_THREADS": "0"}
        env.pop("SDL_VIDEODRIVER", None)
        options = OPTIONS | dict.fromkeys(("base_dir", "screenshots_output_dir"), folder)
        options["floppy_drive_0"] = Path(disk).resolve()
        flags = (f"--{name}={value}" for name, value in options.items())
        with running(need_program("fs-uae"), *flags, env=env, stdout=subprocess.DEVNULL):
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                subprocess.run([need_program("xdotool"), *SCREENSHOT_KEYS.split()], env=env)
                for path in sorted(Path(folder).glob("*full*.png")):
                    with contextlib.suppress(OSError):  # it may still be being written
                        with Image.open(path) as image:
                            frame = np.array(image.convert("RGB"))[:, ::2]
                        path.unlink()
                        yield frame


def shown(disk, expected, top=0x2C, left=0x81, laced=False, seconds=240):
    """The part of the screen where `expected` should be, once it is there or time is up."""
    height, width, _ = expected.shape
    part = None
    with contextlib.closing(frames(disk, seconds)) as screenshots:
        for frame in screenshots:
            part = frame[2 * (top - TOP) :: 1 if laced else 2, left - LEFT :][:height, :width]
            if np.array_equal(part, expected):
                break
    return part
