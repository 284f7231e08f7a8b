"""Ctrl-C and its kin, turned into a request so that a run ends between two frames."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")


@contextlib.contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """The event is set by the first signal. A second Ctrl-C does not wait for the frame's end."""
    stop = threading.Event()

    def ask(number: int, _: object) -> None:
        if stop.is_set() and number == signal.SIGINT:
            raise KeyboardInterrupt
        stop.set()

    with _handled_by(ask):
        yield stop


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """For a wait between two frames, which any of the signals ends at once."""
    with contextlib.suppress(KeyboardInterrupt), _handled_by(signal.default_int_handler):
        yield


@contextlib.contextmanager
def _handled_by(handler: Callable[[int, Any], object]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
                before = signal.getsignal(number) or signal.SIG_DFL
                if (number.name, before) != ("SIGHUP", signal.SIG_IGN):  # as under nohup
                    signal.signal(number, handler)
                    stack.callback(signal.signal, number, before)
        yield
