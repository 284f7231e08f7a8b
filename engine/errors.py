"""Errors that are the input's fault."""


class Error(Exception):
    """Bad input. The message names the file, the place and the way out."""


class InputError(Error):
    """Bad input to a command, a script or `launch`."""
