import random
import subprocess

import pytest

from disk import open_image, writer
from disk.check import check
from disk.errors import WriteError
from tests.disk import builders as make
from tests.disk.builders import (
    BAM,
    DIRECTORY,
    at,
    chain,
    chain_of,
    contents,
    entry,
    marked_free,
    patched,
    pattern,
)
from tests.support import need_module, need_program

DISK = make.d64({b"ONE": pattern(1000), b"TWO": pattern(300, 1)})


def free(image):
    return open_image(image).volumes[0].blocks_free


def filled(image):
    """With one more file, as large as can be."""
    for blocks in range(free(image), 0, -1):
        try:
            return writer.put(image, b"FILL", b"\xee" * 254 * blocks)
        except WriteError as error:
            assert error.code == 72
    raise AssertionError("nothing fits")


def unchanged(before, after, places):
    return all(before[at(*place) :][:256] == after[at(*place) :][:256] for place in places)


@pytest.mark.parametrize(
    ("size", "blocks"), [(1, 1), (254, 1), (255, 2), (16_000, 63), (168_656, 664)]
)
def test_blocks_taken(size, blocks):
    image = make.d64({b"A": pattern(size)})
    assert contents(image) == {"A": pattern(size)}
    assert (
        open_image(image).files[0].blocks == len(chain_of(image, 0)) == 664 - free(image) == blocks
    )


def test_an_empty_file_is_one_return():
    assert contents(make.d64({b"A": b""})) == {"A": b"\r"}


def test_files_are_laid_out_as_by_a_1541():
    image = make.d64({b"A": pattern(254 * 22), b"B": b"b"})
    order = [0, 10, 20, 8, 18, 6, 16, 4, 14, 2, 12, 1, 11, 3, 13, 5, 15, 7, 17, 9, 19]
    assert chain_of(image, 0) == [*((17, sector) for sector in order), (16, 7)]
    assert chain_of(image, 1) == [(19, 0)]


def test_the_directory_grows_by_threes_to_144_entries():
    image = make.d64({b"%d" % number: b"x" for number in range(144)})
    order = [1, 4, 7, 10, 13, 16, 2, 5, 8, 11, 14, 17, 3, 6, 9, 12, 15, 18]
    assert chain(image, 18, 1) == [(18, sector) for sector in order]
    assert len(open_image(image).files) == 144
    with pytest.raises(WriteError, match="directory is full"):
        writer.put(image, b"MORE", b"x")
    assert open_image(writer.put(writer.remove(image, b"8"), b"NEW", b"x")).files[8].name == "NEW"


def test_peers_read_back_what_we_write(tmp_path):
    rng, image, files = random.Random(4), writer.new(b"PEERS"), {}
    for number in range(60):
        if number % 4 == 3:
            name = rng.choice(sorted(files))
            image = writer.remove(image, name.encode())
            del files[name]
        else:
            files[f"F{number}"] = rng.randbytes(rng.choice([1, 253, 254, 255, 508, 16_000]))
            image = writer.put(image, b"F%d" % number, files[f"F{number}"])
    image = filled(image)
    files["FILL"] = contents(image)["FILL"]
    path = tmp_path / "ours.d64"
    path.write_bytes(image)
    assert contents(image) == files
    assert free(image) == 0 and not check(open_image(image).volumes[0])

    with need_module("d64").DiskImage(path) as peer:
        assert {each.name.decode(): each.open().read() for each in peer.iterdir()} == files
    command = [need_program("cbmconvert"), "-N", "-d", path]
    assert not subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stderr
    assert {each.stem.upper(): each.read_bytes() for each in tmp_path.glob("*.seq")} == files
    subprocess.run([need_program("cc1541"), "-q", "-m", "-V", path], check=True)


@pytest.mark.parametrize(("tracks", "blocks"), [(35, 683), (40, 768), (41, 785), (42, 802)])
def test_size_and_error_bytes_are_kept_and_bad_sectors_avoided(tracks, blocks):
    codes = patched(b"\1" * blocks, (at(17, 0) // 256, [5]), (3, [0]))
    image = writer.put(writer.new(tracks=tracks) + codes, b"A", pattern(9000))
    assert image[blocks * 256 :] == codes
    assert (17, 0) not in chain_of(image, 0)


def test_a_lying_bam_costs_no_file_its_sectors():
    image = filled(make.all_marked_free(DISK))
    assert contents(image).items() > contents(DISK).items()
    assert not check(open_image(image).volumes[0])


def test_side_sectors_geos_records_info_and_border_blocks_are_kept():
    before = make.all_marked_free(make.with_geos(make.with_rel(DISK, 1)))
    hidden = [(16, 0), (16, 1), *((19, sector) for sector in (0, 1, 2, 3, 4, 8, 9, 10))]
    after = filled(before)
    assert unchanged(before, after, hidden)
    assert len(contents(after)["FILL"]) == 254 * (658 - len(hidden))
    emptied = writer.remove(after, b"TWO", b"Letter")
    assert [place for place in hidden if not marked_free(emptied, *place)] == hidden[-3:]


def test_what_only_the_bam_guards_is_kept():
    """A loader's own tracks are marked used, or given a count of 0; a C128 boots from 1/0."""
    before = patched(DISK, (BAM + 4 * 5, bytes(4)), (BAM + 4 * 6, [0]), (0, b"CBM"))
    guarded = [(1, 0), *((track, sector) for track in (5, 6) for sector in range(21))]
    assert unchanged(before, filled(before), guarded)


@pytest.mark.parametrize("variant", ["speed", "dolphin", "prologic"])
def test_each_40_track_bam(variant):
    image = writer.new(b"FORTY", tracks=40)
    rows, label = image[BAM + 0xC0 : BAM + 0xD4], image[BAM + 0x90 : BAM + 0xAB]
    start = {"speed": 0xC0, "dolphin": 0xAC, "prologic": 0x90}[variant]
    image = patched(image, (BAM + 0xC0, bytes(20)), (BAM + start, rows))
    if variant == "prologic":
        image = patched(image, (BAM + 2, b"P"), (BAM + 0xA4, label.replace(b"2A", b"2P")))
    assert free(image) == 749
    assert max(chain_of(writer.put(image, b"A", bytes(254 * 664)), 0))[0] == 35
    full = writer.put(image, b"A", bytes(254 * 748))
    assert (free(full), open_image(full).volumes[0].name) == (1, "FORTY")
    assert writer.remove(full, b"A")[BAM:DIRECTORY] == image[BAM:DIRECTORY]


def test_tracks_that_no_bam_covers_are_left_alone():
    before = patched(DISK, (BAM + 0xAC, b"A HIDDEN MESSAGE FROM THE CRACKER, HELLO")) + b"x" * 21760
    after = filled(before)
    assert after[174_848:] == before[174_848:]
    assert after[BAM + 0x90 : DIRECTORY] == before[BAM + 0x90 : DIRECTORY]


def test_removing_a_cross_linked_file_frees_only_its_own_sectors():
    own = chain_of(DISK, 1)[0]
    crossed = patched(DISK, (at(*own), [17, 10]))
    image = writer.remove(crossed, b"TWO")
    assert marked_free(image, *own)
    assert not any(marked_free(image, *place) for place in chain_of(DISK, 0))
    assert contents(filled(image))["ONE"] == pattern(1000)


def test_an_unclosed_file_frees_its_sectors_unless_its_chain_strays():
    unclosed = patched(DISK, (entry(1), [0x01]))
    assert free(writer.remove(unclosed, b"TWO")) == free(DISK) + 2
    last = chain_of(DISK, 1)[-1]
    strayed = patched(unclosed, (at(*last), [5, 0]), (at(5, 0), b"LOADER"), (BAM + 4 * 5, bytes(4)))
    assert not marked_free(writer.remove(strayed, b"TWO"), 5, 0)


def test_del_art_that_points_at_the_directory_stops_nothing_and_frees_nothing():
    art = patched(DISK, (entry(2), b"\x80\x12\x01" + b"-" * 16), (entry(2, 30), [9]))
    assert contents(writer.put(art, b"NEW", b"x"))["NEW"] == b"x"
    assert writer.remove(art, b"-" * 16)[BAM:DIRECTORY] == DISK[BAM:DIRECTORY]


def test_replacing_keeps_the_place_and_reuses_the_room():
    image = writer.put(filled(DISK), b"\xcfNE", b"n" * 1000, "PRG", replace=True)
    assert [(file.name, file.kind) for file in open_image(image).files][:2] == [
        ("One", "PRG"),
        ("TWO", "SEQ"),
    ]


@pytest.mark.parametrize(
    ("image", "name", "code", "message"),
    [
        (DISK, b"one", 63, "already on the disk"),
        (DISK, b"", 33, "needs a name"),
        (DISK, b"A" * 17, 33, "17 characters"),
        (DISK, b"A*", 33, r"without \*"),
        (patched(DISK, (DIRECTORY, [18, 1])), b"A", 71, "directory is broken"),
        (patched(DISK, (at(17, 10), [18, 1])), b"A", 71, '"ONE" runs through track 18, sector 1'),
        (patched(DISK, (BAM + 2, b"B")), b"A", 73, "DOS version"),
        (patched(DISK + bytes(683), (len(DISK) + 357, [5])), b"A", 71, "sector 0 is damaged"),
        (bytes(174_848), b"A", 74, "not formatted"),
        (make.d81_with_partition(), b"A", 26, "only D64"),
    ],
    ids=range(10),
)
def test_refusals(image, name, code, message):
    with pytest.raises(WriteError, match=message) as caught:
        writer.put(image, name, b"x")
    assert caught.value.code == code


def test_locked_and_absent_files_are_not_removed():
    locked = patched(DISK, (entry(0), [0xC1]))
    with pytest.raises(WriteError, match="locked"):
        writer.remove(locked, b"TWO", b"ONE")
    with pytest.raises(WriteError, match="locked"):
        writer.put(locked, b"ONE", b"x", replace=True)
    with pytest.raises(WriteError, match="not on the disk"):
        writer.remove(DISK, b"THREE")


@pytest.mark.parametrize("sector", [0, 1])
def test_a_separator_of_any_type_stops_nothing_unless_it_claims_blocks(sector):
    ruled = patched(DISK, (entry(2), [0x83, 18, sector, *b"-" * 16]))
    image = writer.remove(writer.put(ruled, b"NEW", b"x"), b"ONE")
    assert (contents(image)["NEW"], contents(image)["TWO"]) == (b"x", pattern(300, 1))
    assert image[entry(2) : entry(3, 0)] == ruled[entry(2) : entry(3, 0)]
    with pytest.raises(WriteError, match="runs through track 18"):
        writer.put(patched(ruled, (entry(2, 30), [2])), b"NEW", b"x")
