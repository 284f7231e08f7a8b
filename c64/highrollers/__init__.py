"""High Rollers (Box Office, 1987). `scenes` decide what happens and `views` draw it."""

from c64.highrollers.library import BUILT_IN_DISK
from c64.highrollers.machine import HighRollers

__all__ = ["BUILT_IN_DISK", "HighRollers"]
