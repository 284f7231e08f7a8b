"""Run a coverage-guided fuzzer over the project's parsers. It needs `pip install atheris`.

    python scripts/fuzz.py [--seconds 45] [--keep FOLDER] [TARGET ...]

A parser passes if all it ever gives is data or the project's own error, within ten seconds and
two gigabytes. An input that breaks one is kept, and `--replay TARGET FILE` shows its traceback.
"""

import argparse
import contextlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

PACKAGES = ["amiga", "c64", "disk", "retrodice", "rules", "zipfile"]
BLOCK = 256


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    seeds: list[bytes]


def disk_image(format):
    """Most of an image is empty, and its size must be exact. So only blocks in use are varied."""
    from tests.disk.builders import exercise, one_of_each, patched

    valid = one_of_each()[format]
    if len(valid) < 100_000:
        return Target(exercise, [valid])
    used = [at for at in range(0, len(valid), BLOCK) if any(valid[at : at + BLOCK])]

    def parse(data):
        blocks = (data[at : at + BLOCK] for at in range(0, len(data), BLOCK))
        exercise(patched(valid, *zip(used, blocks, strict=False)))

    return Target(parse, [b"".join(valid[at : at + BLOCK] for at in used)])


def questions(name, *seeds):
    from disk import quest

    def parse(data):
        for lenient in (False, True):
            quest.load(data, lenient=lenient, name=name)

    saved = sorted((ROOT / "tests/disk/quest/saved").glob("*.seq"))
    return Target(parse, list(seeds) or [path.read_bytes()[:600] for path in saved])


def question_table():
    rows = 'Quiz\n\nQuestion,A,B,C,Correct\n"Two, and two?",3,4,5,b\nCafé?,yes,no,,yes\n'
    return questions("a.csv", rows.encode(), rows.replace(",", "\t").encode("utf-16"))


def question_json():
    trivia = {"question": "A &amp; B?", "correct_answer": "x", "incorrect_answers": ["y", "z", "w"]}
    ours = {"name": "QUEST.A", "questions": [{"text": "Q?", "answers": ["x", "y"], "correct": 0}]}
    documents = [{"response_code": 0, "results": [trivia]}, {"files": [ours]}]
    return questions("a.json", *(json.dumps(each).encode() for each in documents))


def question_cases(*names):
    paths = (next(ROOT.glob(f"tests/disk/quest/*/{name}")) for name in names)
    return questions(names[0], *(path.read_bytes() for path in paths))


def zipped_workbook(name, part):
    """One part is varied, since a changed zip would fail its checksum."""
    from disk import quest

    with zipfile.ZipFile(ROOT / "tests/disk/quest/cases" / name) as book:
        parts = {each: book.read(each) for each in book.namelist()}

    def parse(data):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as copy:
            for each, content in (parts | {part: data}).items():
                copy.writestr(each, content)
        quest.load(stream.getvalue(), name=name)

    return Target(parse, [parts[part]])


def number_format():
    from disk.quest.formats.sheet_values import BUILT_IN, formatted

    def parse(data):
        for value in (0, -2.5, 25404.75, 1e-300, 1e300):
            formatted(value, data.decode(errors="replace"))

    return Target(parse, [each.encode() for each in BUILT_IN.values()])


def ilbm():
    from amiga.formats.ilbm import read_picture, write_picture
    from tests.amiga.iff_files import bmhd, chunk, form, ilbm

    lines, palette = [[0, 1, 2, 3] * 5] * 3, chunk("CMAP", range(48))
    plain = ilbm(lines, 2, palette, chunk("CRNG", b"\0\0\x10\0\0\1\1\3"), masking=1)
    ham = ilbm(lines, 6, palette, chunk("CAMG", b"\0\0\x08\0"))
    chunky = form("PBM ", bmhd(4, 2, 8), palette, chunk("BODY", range(8)))
    seeds = [plain, ham, chunky, write_picture(read_picture(plain))]
    return Target(lambda data: read_picture(data).rgb(), seeds)


def svx():
    from amiga.formats.svx import read_sound
    from tests.amiga.iff_files import chunk, form, vhdr

    body, stereo = chunk("BODY", range(24)), chunk("CHAN", b"\0\0\0\6")
    heads = [vhdr(20, 4), vhdr(44, compression=1), vhdr(4, 4, octaves=2), vhdr(12) + stereo]
    return Target(read_sound, [form("8SVX", head, body) for head in heads])


def png():
    from amiga.formats.ilbm import read_picture
    from retrodice.convert.png import read_png, write_png

    def parse(data):
        read_png(_with_true_crcs(data)).rgb()

    return Target(parse, [write_png(read_picture(seed)) for seed in ilbm().seeds])


def _with_true_crcs(png):
    """Without this, nearly every changed PNG would be refused at its first chunk."""
    data, at = bytearray(png), 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        data[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(data)


def wav():
    from amiga.formats.svx import read_sound
    from retrodice.convert.wav import read_wav, write_wav

    return Target(read_wav, [write_wav(read_sound(seed)) for seed in svx().seeds])


def screen_dump():
    from c64.dump import read_dump
    from c64.screen_program import program_for
    from c64.vic.frame import Frame
    from tests.c64.frames import Still

    screen = Still().put(1, 2, "Hello").put(3, 0, "there", reverse=True)
    top = screen.band()
    split = Frame([top, screen.sprite(1, 300, 120, bytes(range(63))).band(line=100)])
    seeds = [frame.dump().encode() for frame in (split, Frame([top], ntsc=True))]

    def parse(data):
        dump = read_dump(data)
        return dump.pixels(), program_for(dump)

    return Target(parse, seeds)


def snapshot():
    """Memory and the picture are most of a snapshot, so only the bytes between them are varied."""
    from c64.computer.snapshot_screen import opening_frame
    from c64.computer.system.own import own_roms
    from c64.snapshot import read_snapshot
    from tests.c64.computer.snapshots import recorded

    files = [recorded(name) for name in ("raster_splits", "still-x64", "counter-ntsc")]

    def varied(file):
        memory, chips, video = (file.index(name) for name in (b"C64MEM", b"C64CART", b"VIC-II"))
        return [range(memory + 26), range(chips, chips + 230), range(video, video + 2100)]

    def parse(data):
        file = bytearray(files[sum(data[:1]) % len(files)])
        places = [place for part in varied(file) for place in part]
        for place, byte in zip(places, data[1:], strict=False):
            file[place] = byte
        read = read_snapshot(data if data.startswith(b"VICE") else bytes(file))
        opening_frame(read, own_roms())

    seeds = [
        bytes([number]) + b"".join(file[part.start : part.stop] for part in varied(file))
        for number, file in enumerate(files)
    ]
    return Target(parse, [*seeds, files[0][:300]])


def printout():
    from c64.editor.printout import to_pixels, to_text

    seeds = [b"\x93\x0e\x05\xc8ELLO\r\x12\xb0\xc0\x92\x11\x9d\x14\x94", b"Plain text\r\n"]
    return Target(lambda data: (to_text(data), to_pixels(data)), seeds)


def saved_game():
    from retrodice.review.saved import replay
    from rules import dicey, highrollers
    from rules.players import Player

    players = (Player("ANNA"), Player("BEN"))
    match, game = highrollers.Session("a", players, 1), dicey.Session("b", players, 1)
    match.deal()
    match.play(highrollers.Answer("key", 0, True))
    match.play(highrollers.Roll())
    match.throw()
    match.play(highrollers.Take(match.match.choices()[0]))
    game.roll()
    game.play(dicey.Write(dicey.Category.CHANCE))
    game.play(dicey.Done())

    def parse(data):
        try:
            record = json.loads(data)
        except (ValueError, RecursionError):
            return
        replay(record, "the game")

    return Target(parse, [json.dumps(each.record()).encode() for each in (match, game)])


def script():
    from retrodice.runtime.scripts.reader import parse_script

    text = (
        'retrodice script 1\ngame dicey\nseed 3\noption settings {"flashing": false}\n'
        f'file arts {"0" * 64} a.adf\npress a at q\ndown shift\nup shift\ntype "A\\n"\n'
        "move 1 2\nclick 3 4\ninsert a.d64\nwait 5\nuntil GO\ndump a.txt\nexpect a.txt\n"
    )
    return Target(
        lambda data: parse_script(data.decode(errors="replace"), Path("a")), [text.encode()]
    )


def settings():
    from retrodice.storage.settings import load_settings, settings_path

    def parse(data):
        settings_path().write_bytes(data)
        load_settings(["dicey"], "dicey", lambda message: None)

    # With its examples switched on, the file that a player is given tries every setting.
    given = (ROOT / "retrodice/storage/settings.toml").read_bytes()
    examples = re.findall(rb"(?m)^#? ?([\w.\"]+ = .*\n|\[.*\]\n)", given)
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    return Target(parse, [b"".join(examples)])


DISK_FORMATS = [
    *("d64", "d64-40-errors", "d71", "d81", "x64", "g64", "t64", "p00", "text"),
    *("gzip", "zip", "zip-deflated", "zip-bzip2", "zip-lzma"),
    *("adf-ofs", "adf-ffs", "lha"),
]
TARGETS = {format: partial(disk_image, format) for format in DISK_FORMATS} | {
    "question-text": partial(questions, "QUEST.A"),
    "question-table": question_table,
    "question-json": question_json,
    "aiken": partial(question_cases, "aiken.txt"),
    "gift": partial(question_cases, "gift.txt", "html-left-over.gift", "partial-credit.gift"),
    "moodle-xml": partial(question_cases, "moodle.xml"),
    "anki": partial(question_cases, "anki-tags-column.txt"),
    "opentriviaqa": partial(question_cases, "opentriviaqa.txt"),
    "own-separator": partial(question_cases, "quizlet-own-separator.txt"),
    "xlsx": partial(zipped_workbook, "sheet.xlsx", "xl/worksheets/sheet1.xml"),
    "xls": partial(question_cases, "values.xls"),
    "ods": partial(zipped_workbook, "values.ods", "content.xml"),
    "number-format": number_format,
    "ilbm": ilbm,
    "8svx": svx,
    "png": png,
    "wav": wav,
    "screen-dump": screen_dump,
    "snapshot": snapshot,
    "printout": printout,
    "saved-game": saved_game,
    "script": script,
    "settings": settings,
}


def fuzz(name, seconds, keep):
    """Never returns: the fuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=PACKAGES):
        from retrodice.errors import REPORTED

        target = TARGETS[name]()
        # A seed that is refused would leave most of the parser untried.
        target.parse(target.seeds[0])
    ours = tuple(kind for kind in REPORTED if kind is not OSError)

    def attempt(data):
        with contextlib.suppress(*ours):
            target.parse(data)

    corpus = keep / f"{name}-corpus"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={keep / name}-"]
    atheris.Setup([sys.argv[0], str(corpus), "-print_final_stats=1", *options], attempt)
    atheris.Fuzz()


def fuzz_each(names, seconds, keep):
    """Each in a process of its own. Returns how many failed."""
    failures = 0
    for name in names:
        command = [
            sys.executable,
            __file__,
            "--here",
            f"--seconds={seconds}",
            f"--keep={keep}",
            name,
        ]
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        log = keep / f"{name}.log"
        log.write_bytes(run.stdout)
        runs = re.search(rb"number_of_executed_units: (\d+)", run.stdout)
        verdict = f"FAILED, see {log}" if run.returncode else "nothing found"
        print(f"{name:<16}{int(runs[1]) if runs else 0:>10,} runs  {verdict}", flush=True)
        failures += bool(run.returncode)
    return failures


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=45, help="for each target")
    parser.add_argument("--keep", type=Path, help="the folder for logs and inputs")
    parser.add_argument("--replay", nargs=2, metavar=("TARGET", "FILE"))
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    keep = arguments.keep or Path(tempfile.mkdtemp(prefix="retrodice-fuzz-"))
    keep.mkdir(parents=True, exist_ok=True)
    os.environ["RETRODICE_HOME"] = str(keep / "home")
    if arguments.replay:
        name, file = arguments.replay
        TARGETS[name]().parse(Path(file).read_bytes())
        return 0
    if arguments.here:
        fuzz(arguments.targets[0], arguments.seconds, keep)
    return 1 if fuzz_each(arguments.targets or TARGETS, arguments.seconds, keep) else 0


if __name__ == "__main__":
    sys.exit(main())
