"""Keys in a real Windows console."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")

PRESS = """
import ctypes, msvcrt, sys
from jinxed import win32
from retrodice.hosts.terminal.opening import open_terminal

terminal = open_terminal()
keys = open("CONIN$", "r+b", buffering=0)
terminal._keyboard_fd = keys.fileno()
for code, character in ((0x10, "\\0"), (0x5A, "Z")):
    record = win32.INPUT_RECORD(EventType=win32.KEY_EVENT)
    key = record.Event.KeyEvent
    key.bKeyDown, key.wRepeatCount, key.wVirtualKeyCode, key.uChar = True, 1, code, character
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(keys.fileno()))
    written = ctypes.byref(ctypes.c_ulong())
    assert ctypes.windll.kernel32.WriteConsoleInputW(handle, ctypes.byref(record), 1, written)
    print(terminal.kbhit(0))
"""


def test_a_lone_shift_is_not_a_key_to_wait_for():
    done = subprocess.run(
        [sys.executable, "-c", PRESS],
        creationflags=subprocess.CREATE_NO_WINDOW,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
    )
    assert done.stdout.split() == [b"False", b"True"], done.stderr
