"""What fuzz.py tries. Each target imports its parser late, so that the fuzzer can instrument it."""

import contextlib
import io
import json
import os
import re
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from environment import ROOT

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


def question_page():
    """A table goes through the site's question page, and comes out in each of its ways."""
    from retrodice.hosts.site.browser.questions import Page

    page, file = Page(), Path(os.environ["RETRODICE_HOME"], "a.csv")

    def parse(data):
        file.write_bytes(data)
        read = page.read(str(file), {})
        rows, sheet = read["rows"], {"rows": read["sheet"], "reading": {}}
        rows[0] |= {"answers": [*rows[0]["answers"], "more"], "explanation": "Why"}
        page.judge("a", rows)
        page.preview(rows[0])
        page.table("a", rows, "csv", sheet if read["sheet"] else None)
        page.to_play("a", rows)
        page.disks("a", rows)

    others = sorted(ROOT.glob("tests/disk/quest/*/*.csv"))
    return Target(parse, [*question_table().seeds, *(each.read_bytes()[:600] for each in others)])


def link():
    """Its text is varied too, since a changed link would fail its checksum."""
    import base64

    from disk import quest
    from retrodice.hosts.site.browser import sharing

    def parse(data):
        letters = base64.urlsafe_b64encode(zlib.compress(data)).decode()
        name, rows = sharing.unpack(data.decode("latin-1") if data[1:2] == b"." else f"1.{letters}")
        quest.load(sharing.handed_out([quest.QuestionFile(name, tuple(rows))]), name="a.json")

    packed = sharing.pack("Quiz", quest.load(question_table().seeds[0], name="a.csv")[0].questions)
    text = zlib.decompress(base64.urlsafe_b64decode(packed.split(".")[1] + "=="))
    return Target(parse, [text, packed.encode()])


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


def boot_disk():
    from amiga.boot_disk import boot_disk
    from amiga.formats.ilbm import read_picture
    from tests.amiga.test_line_palettes import KINDS, example

    return Target(lambda data: boot_disk(read_picture(data)), [*ilbm().seeds, *map(example, KINDS)])


def deep_ilbm():
    from amiga.formats.ilbm import is_deep, read_deep
    from tests.amiga.iff_files import ilbm

    return Target(
        lambda data: is_deep(data) and read_deep(data, "a"),
        [ilbm([[0, 0x123456, 0xFFFFFF]] * 2, planes) for planes in (24, 32)],
    )


def koala():
    from c64.koala import read_koala

    packed = b"\0\x60" + b"\xfe\x1b\xfa" * 40 + b"\1"
    return Target(lambda data: read_koala(data, "a.gg").dump(), [packed])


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


def screenshot():
    """For `diff`. The bytes choose a real screen's margins, scale, colours and stray pixels."""
    import numpy as np
    from PIL import Image

    from retrodice.diff.pairs import compare_paths
    from retrodice.runtime.shot import Shot

    dumps = sorted(ROOT.glob("tests/released/1.1/*-dump.txt"))
    screens = [Image.fromarray(Shot.read(each).pixels()).quantize(64) for each in dumps]
    file = Path(os.environ["RETRODICE_HOME"], "a.png")

    def parse(data):
        which, other, scale, left, top, right, bottom, clear = data[:8].ljust(8, b"\0")
        screen = screens[which % 2]
        edges = np.array([left, top, right, bottom], np.uint8).view(np.int8) // 2
        image = screen.crop(tuple(edges + np.array([0, 0, *screen.size])))
        palette = bytearray(image.getpalette()).ljust(768, b"\0")
        for at, change in enumerate(data[8:104]):
            palette[at] ^= change
        image.putpalette(palette)
        for x, y, colour in zip(data[104::3], data[105::3], data[106::3], strict=False):
            image.putpixel((x % image.width, y % image.height), colour)
        image = image.resize((image.width << (scale & 1), image.height << (scale >> 1 & 1)))
        image.save(file, compress_level=0, **({"transparency": clear - 1} if clear else {}))
        list(compare_paths([dumps[which % 2], file, *dumps][other % 4], file, False, None))

    return Target(
        parse, [bytes([which, other]).ljust(110, b"\0") for which in (0, 1) for other in (0, 1)]
    )


def wav():
    from amiga.formats.svx import read_sound
    from retrodice.convert.wav import read_wav, write_wav

    return Target(read_wav, [write_wav(read_sound(seed)) for seed in svx().seeds])


def screen_dump():
    from c64.dump import read_dump
    from c64.editor.seq import to_seq
    from c64.screen_program import program_for
    from c64.vic.frame import Frame
    from tests.c64.frames import Still

    screen = Still().put(1, 2, "Hello").put(3, 0, "there", reverse=True)
    top = screen.band()
    split = Frame([top, screen.sprite(1, 300, 120, bytes(range(63))).band(line=100)])
    seeds = [frame.dump().encode() for frame in (split, Frame([top], ntsc=True))]

    def parse(data):
        dump = read_dump(data)
        return dump.pixels(), to_seq(dump.spans(None), dump.text, None), program_for(dump)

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


def palette():
    from c64.vic.palette import PEPTO, read_vpl
    from disk.text import decode

    text = "# VICE\n" + "".join(f"{bytes(colour).hex(' ')} 0\n" for colour in PEPTO)
    return Target(lambda data: read_vpl(decode(data), "a.vpl"), [text.encode()])


def labels():
    from c64.computer.labels import Labels
    from disk.text import decode

    def parse(data):
        place, _, text = decode(data).partition("\n")
        Labels(text, "a.lbl").addresses(place, 1)

    return Target(parse, [b"board+$1+2\nal C:0801 .start\nal 00C000 ._board\nadd_label $2 .a\n"])


def _of_json(take, documents):
    """A changed byte seldom leaves JSON, so most inputs swap a document's values for odd ones."""
    odd = [None, True, -1, 0, 1, 2, 9, 10**30, 0.5, float("nan"), "", "x", "\ud800", [], [0], {}]
    odd += ["rival", "2027-01-02", "漢" * 99]

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    def parse(data):
        if data.startswith(b"{"):
            try:
                document = json.loads(data)
            except (ValueError, RecursionError):
                return
        else:
            document = json.loads(texts[sum(data[:1]) % len(texts)])
            found = list(places(document))
            for high, low, choice in zip(data[1::3], data[2::3], data[3::3], strict=False):
                holder, key = found[(high << 8 | low) % len(found)]
                holder[key] = odd[choice % len(odd)]
        take(document)

    texts = [json.dumps(each).encode() for each in documents]
    return Target(parse, [*texts, *(bytes([at, 0, 9, 4]) for at in range(len(texts)))])


def _saved_games():
    """Those of a release, and a daily game and a rival's of each kind."""
    from engine.events import Progress
    from retrodice.games import Recipe
    from retrodice.runtime.runner import Runner

    games = [
        json.loads(each.read_bytes()) for each in ROOT.glob("tests/released/*/*-unfinished.json")
    ]
    for name in ("highrollers", "dicey"):
        runner, events = Runner(Recipe.of(name, daily="2027-01-02"), print), []
        runner.listeners.append(events.extend)
        _type_into(runner, "ANNA\n" + "1\n" * 12)
        daily = [each.record for each in events if isinstance(each, Progress)][-1]
        rival = {"name": "RIVAL", "level": "rival"}
        games += [
            daily,
            daily | {"daily": None, "players": [daily["players"][0], rival], "moves": []},
        ]
    return games


def saved_game():
    from retrodice.review.saved import replay

    return _of_json(lambda record: replay(record, "the game"), _saved_games())


def _type_into(runner, text):
    from retrodice.hosts.plain import PlainPlay

    runner.last_frame = 5000
    with mock.patch("sys.stdin", io.StringIO(text)), contextlib.redirect_stdout(io.StringIO()):
        PlainPlay(runner).run(threading.Event())


def plain():
    from engine.settings import IN_PLAIN_MODE, PLAIN
    from retrodice.games import Recipe
    from retrodice.runtime.runner import Runner

    def parse(data):
        kind, settings = sum(data[:1]), IN_PLAIN_MODE | {PLAIN: True, "pace": "quick"}
        options = {"coach": bool(kind & 2), "daily": "2027-01-02" if kind & 4 else ""}
        recipe = Recipe.of(("highrollers", "dicey")[kind & 1], settings=settings, **options)
        _type_into(Runner(recipe, print), data[1:].decode(errors="replace"))

    typed = "1\n1\nZoë\n1\n1\n1\n1\nhelp\nboard\ncard\nscore\nquestion\nkeep 1 2\nb\n2\nmenu\n"
    return Target(parse, [bytes([kind]) + typed.encode() for kind in range(8)])


def resumed():
    from retrodice.games import Recipe
    from retrodice.runtime.runner import Runner

    def take(record):
        options = {"resume": record, "daily": record.get("daily") or ""}
        runner = Runner(Recipe.of(str(record.get("game")), **options), print)
        _type_into(runner, "1\nscore\n1\n1\n")
        runner.machine.frame().pixels()

    return _of_json(take, _saved_games())


def record():
    """`stats` and `review --list`, on a store that holds the game."""
    from engine.events import Ended
    from retrodice.storage.store import Store
    from tests.support import retrodice

    def take(game):
        if not (isinstance(game.get("id"), str) and game["id"].isprintable()):  # ids are ours
            return
        with tempfile.TemporaryDirectory() as home:
            Path(home, "cache").symlink_to(Path(os.environ["RETRODICE_HOME"], "cache"))
            with mock.patch.dict(os.environ, RETRODICE_HOME=home):
                Store.open().keep("dicey", [Ended(game)])
                for command in (["stats"], ["review", "--list"]):
                    assert retrodice(*command).exit_code == 0

    Path(os.environ["RETRODICE_HOME"], "cache").mkdir(exist_ok=True)
    ended = [json.loads(each.read_bytes()) for each in ROOT.glob("tests/rules/saved/*.json")]
    return _of_json(take, [*ended, *_saved_games()])


def script():
    from retrodice.runtime.scripts.reader import parse_script

    text = (
        'retrodice script 1\ngame dicey\nseed 3\noption settings {"flashing": false}\n'
        f'file arts {"0" * 64} a.adf\npress a at q\ndown shift\nup shift\ntype "A\\n"\n'
        "move 1 2\nclick 3 4\ninsert a.d64\nwait 5\nuntil GO\ndump a.txt\nexpect a.txt\n"
        "until-match G.\nuntil-gone GO\nuntil-still\nuntil-peek a+1 $2\npoke 53280 1\n"
        'ignore 1 2 3 4\nignore "a+"\nact keyboard 0 text "A" after 5\nbegin a\n'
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
    "question-page": question_page,
    "link": link,
    "number-format": number_format,
    "ilbm": ilbm,
    "deep-ilbm": deep_ilbm,
    "boot-disk": boot_disk,
    "koala": koala,
    "8svx": svx,
    "png": png,
    "screenshot": screenshot,
    "wav": wav,
    "screen-dump": screen_dump,
    "snapshot": snapshot,
    "printout": printout,
    "palette": palette,
    "labels": labels,
    "saved-game": saved_game,
    "resumed": resumed,
    "record": record,
    "plain": plain,
    "script": script,
    "settings": settings,
}
