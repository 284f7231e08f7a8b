"""What `convert` may write over, and the programs that it makes of dumps."""

from pathlib import Path

import numpy as np
import pytest

from amiga.formats.svx import Sound, write_sound
from c64.computer import Computer
from c64.dump import read_dump
from disk import writer
from tests.c64.computer.bench import SYS_LINE, tick
from tests.c64.frames import Still, demo_frame
from tests.c64.test_screen_program import eight_sprites, split
from tests.retrodice.convert.running import convert, refusal
from tests.retrodice.convert.test_command import BRUSH, LETTER

SOUND = write_sound(Sound(np.zeros((8, 1), np.int8), 8000))
DUMP = Still().frame().dump().encode()
CONVERSIONS = [
    (BRUSH, "out.png"),
    (BRUSH, "out.iff"),
    (BRUSH, "OUT"),
    (SOUND, "out.wav"),
    (SOUND, "OUT"),
    (DUMP, "out.png"),
    (DUMP, "out.prg"),
    (LETTER, "out.txt"),
    (LETTER, "out.png"),
]
PRECIOUS = [writer.new(b"QUIZ"), SYS_LINE + b"\x60", DUMP, b"retrodice script 1\nwait 5\n"]


@pytest.mark.parametrize(("source", "target"), CONVERSIONS, ids=range(len(CONVERSIONS)))
def test_only_an_empty_file_or_one_of_its_kind_is_replaced_unasked(source, target):
    Path("in.seq").write_bytes(source)
    Path(target).touch()
    convert("in.seq", target)
    made = Path(target).read_bytes()
    if target == "out.txt":  # nothing tells it from a text that someone wrote
        assert "--replace" in refusal("in.seq", target)
    else:
        convert("in.seq", target)
    for precious in PRECIOUS:
        Path(target).write_bytes(precious)
        assert "--replace" in refusal("in.seq", target)
        assert Path(target).read_bytes() == precious
        convert("in.seq", target, "--replace")
        assert Path(target).read_bytes() == made


def test_replace_does_not_extend_to_the_input():
    Path("a.iff").write_bytes(BRUSH)
    assert "never overwritten" in refusal("a.iff", "a.iff", "--replace")


def test_a_dump_becomes_a_program():
    Path("a.txt").write_text(dump := demo_frame(2).dump(), encoding="utf-8")
    report = convert("a.txt", "a.prg")
    assert (report["bytes"], report["video"]) == (Path("a.prg").stat().st_size, "pal")
    assert (tick(Computer("a.prg"), 15).frame().indices() == read_dump(dump).indices()).all()


def test_no_program_is_written_for_a_screen_that_cannot_be_shown():
    Path("a.txt").write_text(split(eight_sprites(100), 107, [0x20, 0x21]), encoding="utf-8")
    assert "a.txt: cannot be shown on a C64: raster line 107" in refusal("a.txt", "a.prg")
    assert not Path("a.prg").exists()
