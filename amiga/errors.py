"""The error that this package raises."""

from engine.errors import Error


class AmigaError(Error):
    """A file that cannot be used, or a request that the hardware cannot meet."""
