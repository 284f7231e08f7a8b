import gzip
import hashlib
import json
import subprocess

import pytest

from disk import DiskError, open_image
from disk.errors import SectorError
from tests.disk import builders as make
from tests.disk.builders import BAM, DIRECTORY, at, contents, entry, patched, pattern
from tests.support import need_program, samples

FILES = {b"ONE": pattern(1000), b"TWO": pattern(300, 1)}
EXPECTED = {"ONE": FILES[b"ONE"], "TWO": FILES[b"TWO"]}
DISK = make.d64(FILES)


def with_error(image, place, code):
    return patched(image + b"\x01" * 683, (len(image) + at(*place) // 256, [code]))


@pytest.mark.parametrize("error_byte", [b"", b"\0", b"\1"])
@pytest.mark.parametrize(("tracks", "blocks"), [(35, 683), (40, 768), (41, 785), (42, 802)])
def test_every_size_reads_to_its_last_sector(tracks, blocks, error_byte):
    image = patched(
        DISK.ljust(blocks * 256, b"\0"),
        (entry(1, 3), [tracks, 16]),
        ((blocks - 1) * 256, b"\0\x05last"),
    )
    assert contents(image + error_byte * blocks) == EXPECTED | {"TWO": b"last"}
    assert not open_image(image + error_byte * blocks).volumes[0].sectors.damage


def test_header_and_raw_sectors():
    volume = open_image(DISK).volumes[0]
    assert (volume.name, volume.raw_id, volume.blocks_free) == ("TEST", b"01\xa02A", 658)
    assert volume.sectors.read(18, 0) == DISK[BAM:DIRECTORY]
    for place in [(0, 0), (18, 19), (36, 0), (-1, 0), (300, 0)]:
        with pytest.raises(SectorError, match="not on the disk"):
            volume.sectors.read(*place)


def test_data_saved_from_a_bad_sector_is_given_though_a_drive_refuses_it():
    image = open_image(with_error(DISK, (17, 10), 5))
    assert image.files[0].read() == EXPECTED["ONE"]
    with pytest.raises(SectorError, match="error 23"):
        image.volumes[0].sectors.read(17, 10)


@pytest.mark.parametrize("filler", [bytes(256), b"\x4b" + b"\1" * 255])
def test_a_bad_sector_with_only_filler_does_not_end_a_file_silently(filler):
    image = open_image(with_error(patched(DISK, (at(17, 10), filler)), (17, 10), 2))
    with pytest.raises(DiskError, match=r"track 17, sector 10 is damaged \(error 20"):
        image.files[0].read()


@pytest.mark.parametrize("link", [[0, 0], [17, 0], [99, 99]])
def test_the_directory_starts_at_18_1_whatever_the_header_says(link):
    assert contents(patched(DISK, (BAM, link))) == EXPECTED


def test_length_comes_from_the_chain_not_the_block_count():
    image = patched(DISK, (entry(0, 30), [1, 0]), (entry(1, 30), [255, 255]))
    assert contents(image) == EXPECTED
    assert [file.blocks for file in open_image(image).files] == [1, 65535]


@pytest.mark.parametrize(("last", "size"), [(0, 0), (1, 0), (2, 1), (255, 254)])
def test_byte_1_of_the_last_sector_is_the_index_of_the_last_byte(last, size):
    assert contents(patched(DISK, (at(17, 0), [0, last])))["ONE"] == EXPECTED["ONE"][:size]


@pytest.mark.parametrize(
    ("change", "message", "kept"),
    [
        ((at(17, 10), [17, 0]), "sector 10 links to track 17, sector 0, so the chain loops", 508),
        ((at(17, 0), [17, 0]), "track 17, sector 0, so the chain loops", 254),
        ((at(17, 10), [36, 0]), "track 36, sector 0, which is not on the disk", 508),
        ((at(17, 10), [17, 21]), "track 17, sector 21, which is not on the disk", 508),
        ((entry(0, 3), [0, 0]), "starts at track 0, sector 0", 0),
    ],
)
def test_a_broken_chain_is_named_and_hides_no_other_file(change, message, kept):
    one, two = open_image(patched(DISK, change), "old.d64").files
    with pytest.raises(SectorError, match=f'old.d64: "ONE" .*{message}') as caught:
        one.read()
    assert caught.value.partial == EXPECTED["ONE"][:kept]
    assert two.read() == EXPECTED["TWO"]


def test_chains_may_cross_and_run_through_track_18():
    image = patched(DISK, (entry(1, 3), [18, 5]), (at(18, 5), [17, 10, *bytes(254)]))
    assert contents(image)["TWO"] == bytes(254) + EXPECTED["ONE"][254:]


@pytest.mark.parametrize("link", [[18, 1], [50, 0]])
def test_a_broken_directory_lists_what_it_can_once(link):
    image = open_image(patched(DISK, (DIRECTORY, link)))
    assert [file.name for file in image.files] == ["ONE", "TWO"]
    assert "directory is broken" in image.problems[0]


def test_unclosed_locked_scratched_and_del_entries_are_ordinary():
    image = make.d64(dict.fromkeys((b"A", b"B", b"C", b"D", b"E"), b"x"))
    types = [0x01, 0xC2, 0x00, 0x80, 0x87]
    files = open_image(patched(image, *((entry(n), [t]) for n, t in enumerate(types)))).files
    assert [(file.name, file.kind, file.closed, file.locked) for file in files] == [
        ("A", "SEQ", False, False),
        ("B", "PRG", True, True),
        ("D", "DEL", True, False),
        ("E", "???", True, False),
    ]


def test_odd_names_keep_their_bytes_and_are_safe_to_print():
    file = open_image(patched(DISK, (entry(0, 5), b"../\x1b\x93\r\xa0,8"))).files[0]
    assert file.raw_name == b"../\x1b\x93\r\xa0,8"
    assert file.name == "../\ufffd\ufffd\ufffd ,8"


@pytest.mark.parametrize("name", [b"QUEST.X", b"\xd1\xd5\xc5\xd3\xd4.X", b"quest.x", b"\xd1UEST.X"])
def test_names_match_in_any_case(name):
    file = open_image(make.d64({name: b"x"})).files[0]
    assert file.matches("quest.*") and file.matches("QUEST.?")
    assert not file.matches("QUEST") and not file.matches("[Q]UEST.X")


def test_a_partition_is_listed_and_read_as_its_sectors():
    image = open_image(make.d81_with_partition())
    assert [(file.name, file.kind, file.blocks) for file in image.files] == [("PART", "CBM", 3)]
    assert image.files[0].read() == pattern(768)
    too_long = patched(make.d81_with_partition(), (make.d81_at(40, 3) + 30, [255, 255]))
    with pytest.raises(DiskError, match="run off the disk"):
        contents(too_long)


def test_x64():
    assert contents(make.x64(DISK)) == EXPECTED
    assert contents(make.x64(DISK + bytes(683))) == EXPECTED
    with pytest.raises(DiskError, match="X64 image is cut off"):
        open_image(make.x64(DISK)[:50_000])


def test_padding_from_a_modem_transfer_is_ignored():
    assert contents((DISK + b"\1" * 683).ljust(175_616, b"\x1a")) == EXPECTED


@pytest.mark.parametrize(
    ("name", "options", "size", "free"),
    [
        ("a.d64", [], 100_000, 270),
        ("a.d64", ["-4"], 180_000, 40),
        ("a.d64", ["-5"], 180_000, 40),
        ("a.d71", [], 300_000, None),  # cc1541 4.0 leaves side two uncounted.
        ("a.d81", [], 700_000, 404),
    ],
)
def test_images_made_by_cc1541(tmp_path, name, options, size, free):
    (tmp_path / "big").write_bytes(pattern(size))
    command = [need_program("cc1541"), "-q", *options, "-w", "big", name]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert contents(tmp_path / name) == {"BIG": pattern(size)}
    assert free in (None, open_image(tmp_path / name).volumes[0].blocks_free)


def test_the_sample_disks_give_every_expected_file():
    folder, count = samples("cbm"), 0
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for name, disk in expected.items():
        files = open_image(folder / name).files
        for wanted in disk["files"]:
            same = [file for file in files if file.raw_name.hex() == wanted["name_hex"]]
            found = [(file.kind, hashlib.sha256(file.read()).hexdigest()) for file in same]
            assert (wanted["kind"], wanted["sha256"]) in found, name
            count += 1
    assert (len(expected), count) == (26, 313)


def test_changing_a_sample_disk_harms_no_file_or_is_refused():
    changed = 0
    for path in samples("cbm").glob("*.d64.gz"):
        try:
            make.exercise(gzip.decompress(path.read_bytes()))
        except DiskError:
            continue
        changed += 1
    assert changed >= 10
