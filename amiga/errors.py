"""The error that this package raises."""


class AmigaError(Exception):
    """A file that cannot be used, or a request that the hardware cannot meet."""
