import subprocess

import pytest

from disk import DiskError, open_image
from tests.disk import builders as make
from tests.disk.builders import contents, pattern
from tests.support import need_program

DISK = make.d64({b"ONE": pattern(600), b"TWO": b"two"})
PLACES = [(18, 0), (18, 1), *make.chain_of(DISK, 0), *make.chain_of(DISK, 1)]


def test_every_sector_of_an_image_made_by_cc1541(tmp_path):
    size = 168_000
    (tmp_path / "big").write_bytes(pattern(size))
    command = [need_program("cc1541"), "-q", "-w", "big", "-g", "a.g64", "a.d64"]
    subprocess.run(command, cwd=tmp_path, check=True)
    image = open_image(tmp_path / "a.g64")
    assert image.format == "G64"
    assert image.files[0].read() == pattern(size)
    assert image.volumes[0].sectors.data == (tmp_path / "a.d64").read_bytes()


@pytest.mark.parametrize("turn", [*range(9), *range(30, 46), 77, 200, 233, 1501, -3])
def test_a_track_may_start_at_any_bit(turn):
    assert contents(make.g64(DISK, PLACES, turn)) == contents(DISK)


@pytest.mark.parametrize(("fault", "code"), [({"data_error": 1}, 23), ({"mark": 9}, 22)])
def test_a_damaged_sector_is_named_on_reading(fault, code):
    one, two = open_image(make.g64(DISK, PLACES, faults={(17, 10): fault})).files
    with pytest.raises(DiskError, match=rf"track 17, sector 10 is damaged \(error {code}"):
        one.read()
    assert two.read() == b"two"


def test_tracks_past_35():
    longer = make.patched(
        DISK + bytes(85 * 256), (make.entry(1, 3), [40, 16]), (make.at(40, 16), b"\0\4far")
    )
    assert contents(make.g64(longer, [*PLACES, (40, 16)]))["TWO"] == b"far"


def test_missing_sectors_and_tracks():
    image = open_image(make.g64(DISK, [place for place in PLACES if place != (17, 10)]))
    with pytest.raises(DiskError, match="error 20"):
        image.files[0].read()
    with pytest.raises(DiskError, match="error 21"):
        image.volumes[0].sectors.read(1, 0)


def test_sound_data_behind_a_wrong_header_checksum_is_read():
    image = make.g64(DISK, PLACES, faults={(17, 10): {"header_error": 1}})
    assert contents(image) == contents(DISK)
    assert open_image(image).volumes[0].sectors.damage[17, 10] == 27


def test_an_image_with_no_standard_sector_says_so():
    with pytest.raises(DiskError, match="no standard sectors"):
        open_image(make.g64(DISK, []))
