"""The theme and the sound effects. `c64.sid.Part` describes the notation."""

from c64.sid import NOISE, PULSE, SAWTOOTH, TRIANGLE, Part, Patch, Tune

_BRASS = Patch(PULSE, 0x18, 0x78, pulse_width=0x300, sweep=0x30)
_CHORDS = Patch(PULSE, 0x08, 0x36, pulse_width=0x600)
_BASS = Patch(SAWTOOTH, 0x08, 0x86)
_BELL = Patch(TRIANGLE, 0x09, 0x69)
_BLIP = Patch(TRIANGLE, 0x04, 0x44)
_HORN = Patch(SAWTOOTH, 0x00, 0xB5)
_BUZZ = Patch(PULSE, 0x00, 0xA5, pulse_width=0x400)
_GROAN = Patch(SAWTOOTH, 0x19, 0x98, slide=-0.06)
_CLACK = Patch(NOISE, 0x04, 0x00, slide=-3)
_SWOOP = Patch(PULSE, 0x07, 0x45, slide=1.2)

_MELODY = """
    G4:2 C5:2 E5:2 G5:3 - E5:2 G5:4           | A5:3 G5:3 E5:2 C5:4 -:4
    F4:2 A4:2 C5:2 F5:3 - E5:2 F5:2 F#5:2     | G5:3 D5:3 B4:2 G4:4 -:4
    G4:2 C5:2 E5:2 G5:3 - E5:2 G5:4           | A5:3 A#5:3 A5:2 G5:2 E5:2 C#5:4
    D5:2 F5:2 A5:4 G5:2 F5:2 D5:2 B4:2        | C5:3 G5:3 E5:2 C6:8
"""
_HARMONY = """
    -:2 C4+4+7:4 C4+4+7:4 C4+4+7:4 C4+4+7:2   | -:2 C4+4+9:4 C4+4+9:4 C5+4+9:2 C5+4+9:4
    -:2 C4+5+9:4 C4+5+9:4 C4+5+9:4 C4+6+9:2   | -:2 B3+3+8:4 B3+3+8:4 B4+3+8:2 B4+3+6:4
    -:2 C4+4+7:4 C4+4+7:4 C4+4+7:4 C4+4+7:2   | -:2 C#4+3+6:4 C#4+3+6:4 C#4+3+8:6
    -:2 D4+3+7:4 D4+3+7:4 B3+3+6:4 B3+3+8:2   | C4+4+7:3 C4+4+7:3 C4+4+7:2 E4+3+8:8
"""
_RHYTHM = """
    C2:2 C3:2 x:2 G2:2 C2:2 C3:2 x:2 B2:2     | A2:2 A3:2 x:2 E2:2 A2:2 A3:2 x:2 G2:2
    F2:2 F3:2 x:2 C3:2 F2:2 F3:2 x:2 F#2:2    | G2:2 G3:2 x:2 D3:2 G2:2 x:2 x x B2:2
    C2:2 C3:2 x:2 G2:2 C2:2 C3:2 x:2 A#2:2    | A2:2 A3:2 x:2 E2:2 A2:2 A3:2 x:2 C#3:2
    D2:2 D3:2 x:2 F2:2 G2:2 G3:2 x:2 G2:2     | C3:3 G2:3 x:2 C2:8
"""
THEME = Tune(5, (Part(0, _BRASS, _MELODY), Part(1, _CHORDS, _HARMONY), Part(2, _BASS, _RHYTHM)))


def _solo(step: int, patch: Patch, notes: str) -> Tune:
    """On the chords' voice, which the theme can best spare."""
    return Tune(step, (Part(1, patch, notes),))


BUZZERS = (
    Tune(4, (Part(0, _HORN, "A3:5"), Part(2, _HORN, "E4:5"))),
    Tune(3, (Part(0, _BUZZ, "D5:2 A5:2 D5:2 A5:2"),)),
)
RIGHT = Tune(4, (Part(0, _BELL, "C6:2 G6:6"), Part(1, _BELL, "- E6:2 C7:5")))
WRONG = Tune(6, (Part(0, _GROAN, "D#3:2 C3:5"), Part(1, _GROAN, "A2:2 F#2:5")))
TIME_UP = Tune(5, (Part(0, _BUZZ, "G3:2 G3:4"), Part(1, _BUZZ, "C#3:2 C#3:4")))
TICK = _solo(4, _BLIP, "B6")
QUESTION = _solo(4, _BELL, "G5 D6:2")

DICE = Tune(
    1, (Part(0, _CLACK, "-:6 C7:12 A6:12 E7:6 C7:4"), Part(2, _CLACK, "-:9 F6:12 D7:12 G6:5 A6:4"))
)
MARKER = _solo(3, _BELL, "C6 E6 G6 C7 G6 C7:4")
SAVED = _solo(8, _SWOOP, "C4:2 G4:2")
BUST = Tune(7, (Part(0, _GROAN, "G3:2 F#3:2 F3:2 E3:6"), Part(2, _GROAN, "G2:2 F#2:2 F2:2 E2:6")))
TAKEN = _solo(10, _SWOOP, "G4")
COLUMN = Tune(3, (Part(0, _BELL, "G5 C6 E6 G6:2 E6 G6:5"), Part(2, _CHORDS, "C5+4+7:11")))
WIN = Tune(
    4,
    (
        Part(0, _BRASS, "G4 C5 E5 G5:3 E5 G5:3 A5:2 B5:2 C6:10"),
        Part(1, _CHORDS, "C4+4+7:10 C4+5+9:2 D4+5+9:2 E4+3+8:10"),
        Part(2, _BASS, "C2:3 x:3 C3:4 F2:2 G2:2 C2:10"),
    ),
)

STEP = _solo(3, _BLIP, "E6")
CHOSEN = _solo(3, _BLIP, "G5 D6")
REFUSED = _solo(4, _BUZZ, "C3 C3:2")
