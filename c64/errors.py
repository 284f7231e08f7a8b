"""The error that this package raises for bad input."""

from engine.errors import Error


class C64Error(Error):
    """A program, ROM or screen dump cannot be used. The message says why, and the way out."""
