"""Listing and reading the sample disks beside the `d64` package, and how cost grows with input."""

import gzip
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import d64
from timing import best_times, report

import disk

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.disk import builders  # noqa: E402

SAMPLES = ROOT.parent / "shared" / "samples" / "cbm"


def ours(paths):
    return [
        [file.read() for file in disk.open_image(path).files if file.kind != "DEL"]
        for path in paths
    ]


def theirs(paths):
    contents = []
    for path in paths:
        with d64.DiskImage(path) as image:
            contents.append([each.open().read() for each in image.iterdir()])
    return contents


def both_read(path):
    """We go first, as `d64` never returns from a chain that loops."""
    try:
        return not disk.open_image(path).problems and ours([path]) and theirs([path])
    except Exception:
        return False


def against_d64(folder):
    for packed in SAMPLES.glob("*.gz"):
        (folder / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    paths = [path for path in sorted(folder.iterdir()) if both_read(path)]
    files = sum(map(len, ours(paths)))
    our_time, their_time = best_times(partial(ours, paths), partial(theirs, paths), rounds=25)
    report(f"List and read {len(paths)} disks, {files} files", f"{our_time * 1000:.1f} ms")
    report("The same with d64", f"{their_time * 1000:.1f} ms")
    ratio = their_time / our_time
    report("Times as fast as d64", f"{ratio:.1f}", "at least 5", ratio >= 5)


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth():
    data = builders.pattern(2000)
    side = builders.d64({b"%d" % number: data for number in range(60)})
    member = partial(builders.lha_member, data=data, method=b"-lh5-")
    inputs = {
        "zip of disks": lambda n: builders.zipped({f"{i}.d64": side for i in range(n // 10)}),
        "gzipped text": lambda n: builders.gzipped(b"Some text.\n" * 10_000 * n),
        "T64": lambda n: builders.t64({b"%d" % i: data for i in range(10 * n)}),
        "ADF": lambda n: builders.adf({f"f{i}": data for i in range(n)}, blocks=3520),
        "LHA": lambda n: b"".join(member(b"f%d" % i) for i in range(n)),
    }
    for name, build in inputs.items():
        usual, large = (partial(ours, [build(count)]) for count in (50, 500))
        times = best_times(usual, large, rounds=3)
        time, memory = times[1] / times[0], peak_memory(large) / peak_memory(usual)
        figure = f"{time:.1f}x, {memory:.1f}x"
        report(f"Time, memory at ten times the {name}", figure, "under 20", max(time, memory) < 20)


if __name__ == "__main__":
    if SAMPLES.is_dir():
        with tempfile.TemporaryDirectory() as folder:
            against_d64(Path(folder))
    else:
        print(f"The comparison with d64 needs the sample disks in {SAMPLES}.")
    growth()
