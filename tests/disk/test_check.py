import pytest

from disk import open_image
from disk.check import check
from tests.disk import builders as make
from tests.disk.builders import BAM, DIRECTORY, at, entry, patched, pattern
from tests.support import samples

DISK = make.d64({b"ONE": pattern(700), b"TWO": b"two"})  # 17/0, 17/10, 17/20, and 17/1


def found(image):
    findings = check(open_image(image).volumes[0])
    return [(each.kind, each.file, each.track, each.sectors) for each in findings]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([], []),
        ([(at(17, 20), [17, 10])], [("broken-chain", "ONE", 17, (10,))]),
        ([(at(17, 20), [77, 3])], [("broken-chain", "ONE", 77, (3,))]),
        ([(DIRECTORY, [18, 1])], [("broken-chain", None, 18, (1,))]),
        ([(at(17, 1), [17, 10])], [("cross-link", "TWO", 17, (10,))]),
        (
            [(at(17, 1), [17, 10]), (at(17, 20), [77, 3])],
            [
                ("broken-chain", "ONE", 77, (3,)),
                ("broken-chain", "TWO", 77, (3,)),
                ("cross-link", "TWO", 17, (10,)),
            ],
        ),
        (
            [(BAM + 4 * 17, [21, 0xFF, 0xFF, 0x1F])],
            [("bam-free", "ONE", 17, (0, 10, 20)), ("bam-free", "TWO", 17, (1,))],
        ),
        ([(BAM + 4 * 3, [19, 0xFC])], [("bam-used", None, 3, (0, 1))]),
        ([(BAM + 4 * 3, [7])], [("bam-count", None, 3, ())]),
        ([(entry(1), [0x01])], [("unclosed", "TWO", None, ())]),
        ([(entry(2), [0x80, 0, 0]), (entry(3), [0xC0, 18, 0]), (entry(4), [0x80, 17, 0])], []),
    ],
)
def test_each_fault_is_found_and_nothing_else(changes, expected):
    assert found(patched(DISK, *changes)) == expected


def test_error_bytes_are_a_problem_only_where_a_file_meets_them():
    codes = patched(b"\1" * 683, (0, [3, 3]), (at(17, 10) // 256, [5]))
    findings = check(open_image(DISK + codes, "a.d64").volumes[0])
    assert [(each.is_problem, each.message) for each in findings] == [
        (True, 'a.d64: in "ONE", track 17, sector 10 is damaged (error 23, wrong data checksum).'),
        (False, "a.d64: damage that no file meets, at track 1, sectors 0-1."),
    ]


def test_side_sectors_and_geos_blocks_count_as_used():
    findings = found(make.with_geos(make.with_rel(DISK, 1)))
    assert {kind for kind, *_ in findings} == {"bam-free"}
    assert sum(len(sectors) for *_, sectors in findings) == 10


@pytest.mark.parametrize(
    "name", ["c64studio-simons_basic.d64", "fvcbm-test1.d71", "petmate-blankfull.d64"]
)
def test_sound_sample_disks_raise_no_alarm(name):
    assert found(samples("cbm") / f"{name}.gz") == []


def test_other_volumes_are_checked_by_reading_every_file():
    image = patched(make.adf({"a": b"data", "b": b"more"}, mode=0), (882 * 512 + 30, b"rot"))
    assert found(image) == [("unreadable", "a", None, ())]
