import hashlib
import json
import struct
import subprocess

import pytest

from disk import DiskError, open_image
from disk.archives.lha import crc16
from tests.disk import builders as make
from tests.disk.builders import adf, contents, lha_member, patched, pattern
from tests.support import need_module, need_program, samples

FILES = {"big": pattern(80_000), "Arts/Dés": b"dice", "Arts/Sub/empty": b""}
BIG = 881


def long(block, index, value):
    return (block * 512 + index * 4, struct.pack(">i", value))


def test_the_sample_volumes_give_exactly_the_expected_files():
    folder = samples("amiga")
    volumes = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["volumes"]
    for name, volume in volumes.items():
        found = {k: hashlib.sha256(data).hexdigest() for k, data in contents(folder / name).items()}
        assert found == {file["path"]: file["sha256"] for file in volume["files"]}
    assert len(volumes) == 4


@pytest.mark.parametrize(("mode", "suffix"), [*((mode, "adf") for mode in range(8)), (1, "hd.adf")])
def test_each_file_system_as_amitools_writes_it(tmp_path, mode, suffix):
    need_module("amitools")
    from amitools.fs.ADFSVolume import ADFSVolume
    from amitools.fs.blkdev.ADFBlockDevice import ADFBlockDevice
    from amitools.fs.FSString import FSString

    path = tmp_path / f"disk.{suffix}"
    device = ADFBlockDevice(str(path), hd=suffix != "adf")
    device.create()
    volume = ADFSVolume(device)
    volume.create(FSString("Work"), dos_type=0x444F5300 + mode)
    volume.create_dir(FSString("Arts"))
    volume.create_dir(FSString("Arts/Sub"))
    files = FILES | {f"Arts/f{number}": bytes([number]) for number in range(90)}
    for name, data in files.items():
        volume.write_file(data, FSString(name))
    free = volume.get_free_blocks()
    volume.close()
    device.close()
    assert contents(path) == files
    assert (open_image(path).volumes[0].name, open_image(path).volumes[0].blocks_free) == (
        "Work",
        free,
    )


@pytest.mark.parametrize("mode", [0, 1])
@pytest.mark.parametrize("boot", [(4, b"\xde\xad\xbe\xef"), (8, b"\0\0\0\x07"), (0, b"VIRUS")])
def test_a_wrong_boot_block_does_not_matter(mode, boot):
    assert contents(patched(adf(FILES, mode), boot)) == FILES


def test_high_density_gzipped_and_extra_cylinders():
    assert contents(make.gzipped(adf(FILES, blocks=3520))) == FILES
    assert contents(adf(FILES) + bytes(2 * 22 * 512)) == FILES


@pytest.mark.parametrize("target", [BIG, 880, 5000, 3])
def test_a_bad_hash_chain_lists_each_file_once(target):
    image = open_image(patched(adf(FILES), long(BIG, 124, target)))
    assert sorted(file.name for file in image.files) == sorted(FILES)
    assert f"block {target}" in image.problems[0]


@pytest.mark.parametrize(
    ("mode", "change", "message"),
    [
        (0, (882 * 512 + 99, b"rot"), "block 882 is damaged"),
        (1, long(BIG, 77, 9999), "block 9999 is not on the disk"),
        (1, long(BIG, 81, -1), "claims 4,294,967,295 bytes"),
        (1, long(BIG, 126, 0), "end after 36,864 of 80,000"),
        (1, long(BIG + 73, 126, BIG + 73), "loops back to block 954"),
    ],
)
def test_a_damaged_file_names_its_block_and_spares_the_rest(mode, change, message):
    files = {file.name: file for file in open_image(patched(adf(FILES, mode), change)).files}
    with pytest.raises(DiskError, match=message):
        files["big"].read()
    assert files["Arts/Dés"].read() == b"dice"


def test_a_hard_link_reads_as_its_target():
    image = patched(adf({"a": b"data", "b": b""}), long(883, 127, -4), long(883, 117, 881))
    assert contents(image) == {"a": b"data", "b": b"data"}


@pytest.mark.parametrize("boot", [b"DOS\0", b"GAME"])
def test_a_game_with_its_own_loader(boot):
    with pytest.raises(DiskError, match="not an AmigaDOS disk"):
        open_image(boot + (pattern(1024) * 880)[4:])


@pytest.mark.parametrize("size", [0, 1, 32_766, 32_767, 32_768, 70_000])
def test_crc16(size):
    assert crc16(b"123456789") == 0xBB3D
    assert crc16(pattern(size, 1)) == make.slow_crc16(pattern(size, 1))


def test_lh5_agrees_with_lhasa(tmp_path):
    path = tmp_path / "a.lha"
    path.write_bytes(lha_member(b"pic", pattern(5000), b"-lh5-") + b"\0")
    unpacked = subprocess.run([need_program("lhasa"), "pq", path], capture_output=True, check=True)
    assert contents(path) == {"pic": unpacked.stdout} == {"pic": pattern(5000)}


def test_lha_folders_comments_and_latin_1():
    archive = b"".join(
        lha_member(*member)
        for member in [
            (b"Arts", b""),
            (b"Other\\", b""),
            (b"Arts\\D\xe9s\0made 1/2/90", b"dice"),
            (b"Empty", b""),
        ]
    )
    assert contents(archive) == {"Arts/Dés": b"dice", "Empty": b""}


@pytest.mark.parametrize("method", [b"-lh0-", b"-lh5-"])
def test_lha_crcs_are_checked(method):
    archive = patched(lha_member(b"a", pattern(99), method), (60, b"rot")) + lha_member(b"b", b"ok")
    bad, good = open_image(archive).files
    with pytest.raises(DiskError, match="CRC is wrong"):
        bad.read()
    assert good.read() == b"ok"


def test_lha_cut_off():
    image = open_image((lha_member(b"a", b"ok") + lha_member(b"b", pattern(99)))[:-9])
    assert image.files[0].read() == b"ok"
    assert "cut off" in image.problems[0]
    with pytest.raises(DiskError, match="ends too soon"):
        image.files[1].read()


def test_a_long_lha_archive_loses_no_member():
    files = {f"f{number}": b"%d" % number * 9 for number in range(6000)}
    assert contents(b"".join(lha_member(name.encode(), files[name]) for name in files)) == files


def test_lha_odd_method():
    with pytest.raises(DiskError, match="method -lh2-"):
        contents(lha_member(b"a", b"data", b"-lh2-"))


def test_lha_folder_that_holds_only_a_folder():
    archive = lha_member(b"Arts", b"") + lha_member(b"Arts\\Dice\\one", b"1") + b"\0"
    assert contents(archive) == {"Arts/Dice/one": b"1"}
