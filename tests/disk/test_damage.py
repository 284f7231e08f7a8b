"""Damaged and hostile input gives data or a DiskError, and stays within the limits."""

import contextlib
import random
import struct
import subprocess
import sys
import zlib

import pytest

from disk import DiskError, LimitError, open_image
from disk.check import check
from disk.limits import MAX_BYTES
from tests.disk import builders as make
from tests.disk.builders import patched
from tests.support import ROOT

VALID = make.one_of_each()
MEGABYTE = bytes(1024 * 1024)


def damaged(data, rng, busy):
    """A few changed bytes where the file has structure, and now and then a new length."""
    result = bytearray(data)
    for _ in range(rng.choice([1, 2, 5, 30])):
        value = rng.choice([0, 1, 17, 18, 19, 0x80, 0xFF, rng.randrange(256)])
        result[min(rng.choice(busy) + rng.choice([0, 0, 1, 2]), len(data) - 1)] = value
    cut = rng.randrange(len(data))
    return bytes(rng.choice([result] * 8 + [result[:cut], result + result[cut:]]))


@pytest.mark.slow
@pytest.mark.parametrize("format", VALID)
def test_damage_gives_data_or_our_own_error(format):
    valid, rng = VALID[format], random.Random(format)
    make.exercise(valid)
    busy = [index for index, byte in enumerate(valid) if byte]
    for _ in range(80):
        with contextlib.suppress(DiskError):
            make.exercise(damaged(valid, rng, busy))


def deflated_zeros(megabytes):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + b"\3\0"


def zip_bomb(declared):
    archive = make.zipped({"a.d64": deflated_zeros(1000)}, method=0)
    listed = archive.rindex(b"PK\1\2")
    return patched(archive, (listed + 10, [8]), (listed + 24, struct.pack("<I", declared)))


HOSTILE = {
    "gzip": (lambda: make.gzipped(b"")[:10] + deflated_zeros(1000), "64 MB"),
    "gzips in a zip": (
        lambda: make.zipped(dict.fromkeys("abcdefghij", make.gzipped(MEGABYTE) * 30)),
        "64 MB",
    ),
    "zip": (lambda: zip_bomb(1000 << 20), "64 MB"),
    "zip with a false size": (lambda: zip_bomb(1000), "damaged"),
    "zip of endless members": (lambda: b"PK\3\4" + b"PK\1\2" * 200_000, "100,000 files"),
    "disks of endless entries": (
        lambda: make.zipped(dict.fromkeys("abcdefghij", make.crowded_d81())),
        "100,000 files",
    ),
    "entries sharing a chain": (make.crowded_d81, "64 MB"),
    "lha with a false size": (lambda: make.lha_member(b"a", b"x", size=2**32 - 1), "64 MB"),
    "lha of endless members": (lambda: make.lha_member(b"a", b"") * 900_000, "100,000 files"),
    "adf with a false size": (
        lambda: patched(make.adf({"a": b"x"}), (881 * 512 + 324, b"\x7f")),
        "more than the disk holds",
    ),
}

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
import disk
try:
    held = [file.read() for file in disk.open_image(sys.argv[1]).files]
except disk.DiskError as error:
    print(error)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")


def read_under_a_memory_cap(path):
    command = [sys.executable, "-c", CAPPED, path]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("case", HOSTILE)
def test_hostile_files_under_a_memory_cap(tmp_path, case):
    build, message = HOSTILE[case]
    (tmp_path / "input").write_bytes(build())
    assert message in read_under_a_memory_cap(tmp_path / "input")


@linux_only
def test_endless_and_huge_files_under_a_memory_cap(tmp_path):
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(1 << 32)
    assert "64 MB" in read_under_a_memory_cap(tmp_path / "huge")
    assert "64 MB" in read_under_a_memory_cap("/dev/zero")


def test_the_limit_itself_is_allowed():
    assert open_image(b"x" * MAX_BYTES).files[0].size == MAX_BYTES
    with pytest.raises(LimitError, match="64 MB"):
        open_image(b"x" * (MAX_BYTES + 1))


def test_reading_one_file_again_and_again_is_not_unpacking():
    file = open_image(make.crowded_d81()).files[0]
    assert sum(len(file.read()) for _ in range(200)) > MAX_BYTES


def test_every_entry_that_shares_a_chain_is_checked():
    findings = check(open_image(make.crowded_d81()).volumes[0])
    assert sum(finding.kind == "cross-link" for finding in findings) == 11_999
