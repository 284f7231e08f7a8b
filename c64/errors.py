"""The error that this package raises for bad input."""


class C64Error(Exception):
    """A program, ROM or screen dump cannot be used. The message says why, and the way out."""
