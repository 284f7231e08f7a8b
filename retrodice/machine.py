"""The names that release 1.0 had here. They are now in `engine`."""

from engine.machine import SAMPLE_RATE, Pixels
from engine.released import Pair as Event
from engine.released import Released as Machine

__all__ = ["SAMPLE_RATE", "Event", "Machine", "Pixels"]
