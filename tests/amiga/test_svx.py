import hashlib
import subprocess

import numpy as np
import pytest

from amiga import AmigaError
from amiga.formats.svx import Sound, read_sound, write_sound
from tests.amiga.iff_files import chunk, form, real_files, vhdr
from tests.support import need_program

STEREO = chunk("CHAN", [0, 0, 0, 6])
WAVE = (127 * np.sin(np.arange(1001) / 30)).astype(np.int8)


def svx(header, body, *chunks, declared=None):
    return form("8SVX", header, *chunks, chunk("BODY", body, declared, pad=not declared))


def test_real_sounds_give_their_hashes_and_survive_being_written():
    for path, expected in real_files("sounds"):
        sound = read_sound(path.read_bytes())
        again = read_sound(write_sound(sound))
        for each in (sound, again):
            assert (each.rate, len(each.samples)) == (expected["rate"], expected["frames"]), path
            assert hashlib.sha256(each.samples.tobytes()).hexdigest() == expected["sha256"], path
        assert (again.repeat_from, again.repeat_to) == (sound.repeat_from, sound.repeat_to), path


def test_a_file_that_ends_a_few_bytes_early_plays_what_is_there():
    sound = read_sound(svx(vhdr(4, 12), range(10), declared=16))
    assert sound.samples.tolist() == list(range(10))
    assert (sound.repeat_from, sound.repeat_to) == (4, 10)
    assert "6 bytes early" in sound.notes[0]


def test_a_long_sound_may_lack_a_tenth_and_no_more():
    assert len(read_sound(svx(vhdr(20_000), bytes(18_000), declared=20_000)).samples) == 18_000
    with pytest.raises(AmigaError, match="17,999 bytes of 20,000"):
        read_sound(svx(vhdr(20_000), bytes(17_999), declared=20_000))


def test_one_shot_and_repeat_parts_are_kept_with_what_follows_them():
    sound = read_sound(svx(vhdr(2, 4), range(8)))
    assert (sound.repeat_from, sound.repeat_to, len(sound.samples)) == (2, 6, 8)


def test_fibonacci_delta_reads_the_high_nibble_first_and_wraps():
    sound = read_sound(svx(vhdr(4, compression=1), [0, 120, 0x9F, 0x08]))
    assert sound.samples.tolist() == [121, -114, 108, 108]


@pytest.mark.parametrize(
    "compression, body",
    [(0, [1, 2, 255, 254]), (1, [0, 0, 0x99, 0, 0, 0x77]), (2, [0, 0, 0x99, 0, 0, 0x77])],
)
def test_stereo_is_all_the_left_and_then_all_the_right(compression, body):
    sound = read_sound(svx(vhdr(2, compression=compression), body, STEREO))
    assert sound.samples.tolist() == [[1, -1], [2, -2]]


def test_each_octave_is_twice_as_long_as_the_one_before():
    sound = read_sound(write_sound(read_sound(svx(vhdr(1, 2, octaves=3), range(21)))))
    assert (sound.octaves, len(sound.samples)) == (3, 21)
    assert sound.octave(0).samples.tolist() == [0, 1, 2]
    assert sound.octave(2).samples.tolist() == list(range(9, 21))
    assert sound.octave(2).repeat_from == 4


@pytest.mark.parametrize("octaves", [0, 3, 255])
def test_a_false_count_of_octaves_is_ignored(octaves):
    assert len(read_sound(svx(vhdr(8, octaves=octaves), range(8))).octave(0).samples) == 8


@pytest.mark.parametrize("stored, volume", [(0x8000, 0.5), (32, 0.5), (0, 1), (0x7FFFFFFF, 1)])
def test_volumes_as_programs_stored_them(stored, volume):
    assert read_sound(svx(vhdr(2, volume=stored), [1, 2])).volume == volume


def test_fibonacci_follows_a_smooth_wave_and_never_wraps_on_a_harsh_one():
    data = write_sound(Sound(WAVE, 8000), compress=True)
    assert len(data) < 560
    assert np.abs(read_sound(data).samples[:1001] - WAVE.astype(int)).max() <= 1
    harsh = np.repeat([0, 127, -128, 126, -127], 30).astype(np.int8)
    levels = read_sound(write_sound(Sound(harsh, 8000), compress=True)).samples.astype(int)
    assert np.abs(np.diff(levels)).max() <= 34


@pytest.mark.parametrize("samples", [WAVE, np.column_stack([WAVE, WAVE[::-1]])])
@pytest.mark.parametrize(
    "command", ["ffmpeg -i {} -f s8 -", "sox -t 8svx {} -t s8 -"], ids=["ffmpeg", "sox"]
)
def test_other_programs_read_what_we_write(tmp_path, samples, command):
    path = tmp_path / "a.8svx"
    path.write_bytes(write_sound(Sound(samples, 11025, repeat_from=100)))
    program, *options = (word.format(path) for word in command.split())
    result = subprocess.run([need_program(program), *options], capture_output=True, check=True)
    # sox counts the pad byte after a BODY of odd length as a sample.
    assert result.stdout in (samples.tobytes(), samples.tobytes() + b"\0")


@pytest.mark.parametrize(
    "data, cause",
    [
        (form("ILBM"), "an IFF ILBM file"),
        (form("8SVX", chunk("BODY", [1, 2])), "no VHDR"),
        (form("8SVX", vhdr(2)), "no BODY"),
        (svx(vhdr(0), []), "no samples"),
        (svx(vhdr(2, compression=9), [1, 2]), "compression 9"),
        (svx(vhdr(9000), bytes(4000), declared=9000), "cut off .* 4,000 bytes of 9,000"),
        (svx(vhdr(2), [1, 2], declared=0xFFFFFFFF), "cut off"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause(data, cause):
    with pytest.raises(AmigaError, match=f"^TICK: .*{cause}"):
        read_sound(data, "TICK")
