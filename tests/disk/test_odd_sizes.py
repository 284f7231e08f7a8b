"""Images that are a little too long, or are cut off after their directories."""

from pathlib import Path

import pytest

from disk import DiskError, open_image, writer
from disk.check import check
from disk.errors import WriteError
from tests.disk import builders as make
from tests.disk.builders import at, chain_of, contents, patched, pattern

CASES = Path(__file__).parent / "cases"
FILES = {b"BELOW": pattern(357 * 254), b"ABOVE": pattern(300, 1)}  # ABOVE is on track 19
D64 = make.d64(FILES)
IMAGES = {
    "D64": D64,
    "D64 with error bytes": D64 + b"\1" * 683,
    "D64 of 40 tracks": make.d64(FILES, tracks=40),
    "X64": make.x64(D64),
    "D81": make.d81_with_partition(),
    "OFS": make.adf({"a/b": pattern(2000)}, mode=0),
    "FFS": make.adf({"a/b": pattern(2000)}),
    "HD": make.adf({"a/b": pattern(2000)}, blocks=3520),
}


@pytest.mark.parametrize("change", [1, 2, 128, 1000, 4000, -1, -256, -700, -20_000])
@pytest.mark.parametrize("name", IMAGES)
def test_it_opens_whole_with_a_warning(name, change):
    whole = IMAGES[name]
    odd = whole[:change] if change < 0 else whole + b"\n" * change
    image = open_image(odd, "odd")
    assert contents(odd) == contents(whole)
    (warning,) = image.warnings
    assert warning.startswith(f"odd: has {len(odd):,} bytes")
    assert not image.problems
    assert not open_image(whole).warnings
    new = {each.kind for each in check(image.volumes[0])}
    assert new - {each.kind for each in check(open_image(whole).volumes[0])} == {"size"}


def test_a_d64_loses_only_the_file_that_is_cut():
    end = at(*chain_of(D64, 1)[-1]) + 2 + 300 - 254
    assert contents(D64[:end]) == contents(D64)
    image = open_image(D64[: end - 1])
    below, above = image.files
    assert below.read() == FILES[b"BELOW"]
    with pytest.raises(DiskError, match=r'"ABOVE" cannot be read: .* cut off before track 19'):
        above.read()
    assert ("broken-chain", "ABOVE") in [(each.kind, each.file) for each in check(image.volumes[0])]


@pytest.mark.parametrize(("mode", "used"), [(0, 24 + 600 - 488), (1, 600 - 512)])
def test_an_adf_loses_only_the_file_that_is_cut(mode, used):
    whole = make.adf({"first": b"1", "second": pattern(600, 3)}, mode)
    end = 885 * 512 + used
    assert contents(whole[:end]) == contents(whole)
    files = {file.name: file for file in open_image(whole[: end - 1]).files}
    assert files["first"].read() == b"1"
    with pytest.raises(DiskError, match="cut off before the end of block 885"):
        files["second"].read()
    assert "cut off before block 883" in open_image(whole[: 883 * 512 + 9]).problems[0]


def test_error_bytes_still_count_with_more_after_them():
    odd = patched(D64 + b"\1" * 683, (len(D64), [5])) + b"more"
    assert [*open_image(odd).volumes[0].sectors.damage] == [(1, 0)]


@pytest.mark.parametrize("odd", [D64[:-1], D64 + b"x"], ids=["short", "long"])
def test_it_is_not_written_to(odd):
    assert not writer.is_d64(odd)
    with pytest.raises(WriteError, match=r"no D64 has 174,84. bytes"):
        writer.put(odd, b"NEW", b"new")


def test_the_adf_with_one_byte_more():
    image = open_image(CASES / "adf-one-byte-more.adz")
    assert [(file.name, len(file.read())) for file in image.files] == [("NOTE", 10)]
    assert "901,121 bytes" in image.warnings[0]
