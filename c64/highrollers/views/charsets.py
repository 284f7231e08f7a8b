"""Which sheets of art share a character set."""

from pathlib import Path
from string import ascii_uppercase, digits

from c64.drawing.charsets import Contents

ART = Path(__file__).parent.parent / "art"
_UP_TO_CAPITAL_Z = 91
_WESTERN = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞŸŒ¿¡°€"


def _sheets(*names: str) -> tuple[Path, ...]:
    return tuple(ART / f"{name}.txt" for name in names)


TEXT = Contents(
    _sheets("signs", "bar", "disk", "lights"), rom_glyphs=128, multicolour=False, letters=_WESTERN
)
LOGO = Contents(_sheets("logo", "lights"))
HEADLINE = Contents(_sheets("lights"), headline=ascii_uppercase + digits + "!?.,-'$")
MONEY = Contents(_sheets("money", "lights"))
CHART = Contents(_sheets("chart"), _UP_TO_CAPITAL_Z, multicolour=False)
BOARD = Contents(_sheets("tiles", "curtains", "prizes", "lights"))
FLOOR = Contents(_sheets("podium", "table", "prizes", "signs", "lights"), _UP_TO_CAPITAL_Z)
BOOTHS = Contents(_sheets("booth", "podium", "small_tiles", "signs", "lights"), _UP_TO_CAPITAL_Z)
