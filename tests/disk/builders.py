"""Small valid files of each format, made from the formats' descriptions and not by our reader."""

import gzip
import io
import struct
import zipfile
from functools import reduce
from operator import xor

from disk import DiskError, open_image, writer
from disk.cbm.directory import entries
from disk.check import check
from disk.extract import extract

BAM = 0x16500
DIRECTORY = BAM + 256


def pattern(size, seed=0):
    return bytes((index * 7 + index // 251 + seed) % 256 for index in range(size))


def sectors_on(track):
    return 21 if track < 18 else 19 if track < 25 else 18 if track < 31 else 17


def at(track, sector):
    """Where a sector starts in a D64."""
    return (sum(map(sectors_on, range(1, track))) + sector) * 256


def patched(data, *changes):
    """`changes` are pairs of an offset and the bytes to put there."""
    result = bytearray(data)
    for offset, new in changes:
        result[offset : offset + len(new)] = bytes(new)
    return bytes(result)


def entry(index, field=2):
    """Where a field of one of the first eight entries is."""
    return DIRECTORY + 32 * index + field


def chain(image, track, sector):
    places = []
    while track:
        places.append((track, sector))
        track, sector = image[at(track, sector) :][:2]
    return places


def chain_of(image, index):
    return chain(image, *image[entry(index, 3) : entry(index, 5)])


def marked_free(image, track, sector):
    return bool(image[BAM + 4 * track + 1 + sector // 8] >> sector % 8 & 1)


def all_marked_free(image):
    return patched(image, (BAM + 4, writer.new()[BAM + 4 : BAM + 0x90]))


def d64(files=None, tracks=35):
    image = writer.new(b"TEST", b"01", tracks)
    for name, data in (files or {}).items():
        image = writer.put(image, name, data)
    return image


def contents(image):
    """What each file holds, by name."""
    return {file.name: file.read() for file in open_image(image).files}


def with_rel(image, index):
    """Make the entry a REL file with side sectors at 16/0 and 16/1, which the BAM calls free."""
    return patched(
        image,
        (entry(index), [0x84]),
        (entry(index, 0x15), [16, 0, 30]),
        (at(16, 0), [16, 1, 0, 30]),
        (at(16, 1), [0, 17, 1, 30]),
    )


def with_geos(image):
    """Add a file of two records, and one on the border, all on track 19 and free in the BAM."""

    def fields(name, start, info, structure, blocks):
        return [
            0x83,
            19,
            start,
            *name.ljust(16, b"\xa0"),
            19,
            info,
            structure,
            6,
            *bytes(5),
            blocks,
        ]

    slot = next(index for index in range(8) if not image[entry(index)])
    info = [0, 255, 3, 21, 0xBF, *bytes(63), 0x83, 6]
    return patched(
        image,
        (BAM + 0xAB, [19, 8, *b"GEOS format V1.0"]),
        (entry(slot), fields(b"Letter", 0, 1, 1, 5)),
        (at(19, 0), [0, 255, 19, 2, 0, 255, 19, 4]),
        (at(19, 1), [*info, 1]),
        (at(19, 2), [19, 3, *pattern(254)]),
        (at(19, 3), [0, 4, *b"one"]),
        (at(19, 4), [0, 4, *b"two"]),
        (at(19, 8), [0, 255, *fields(b"Aside", 9, 10, 0, 2)]),
        (at(19, 9), [0, 6, *b"aside"]),
        (at(19, 10), [*info, 0]),
    )


def d81_at(track, sector):
    return ((track - 1) * 40 + sector) * 256


def d81_with_partition():
    return patched(
        bytes(819_200),
        (d81_at(40, 0), b"\x28\x03D\0" + b"BIG".ljust(18, b"\xa0") + b"81\xa03D"),
        (d81_at(40, 3), b"\0\xff\x85\x02\x00" + b"PART".ljust(16, b"\xa0") + bytes(9) + b"\x03"),
        (d81_at(2, 0), pattern(768)),
    )


def crowded_d81():
    """12,000 entries that all share one chain of 1,560 blocks."""
    image = bytearray(d81_with_partition())
    listed = [(track, sector) for track in range(40, 81) for sector in range(40)][3:1503]
    data = [(track, sector) for track in range(1, 40) for sector in range(40)]
    for places in (listed, data):
        for place, link in zip(places, [*places[1:], (0, 255)], strict=True):
            start = d81_at(*place)
            image[start : start + 256] = (bytes(link) + b"\x81\x01\0SAME".ljust(30, b"\xa0")) * 8
    return bytes(image)


def x64(image):
    return b"C\x15\x41\x64\x01\x02\x01\x23".ljust(64, b"\0") + image


def p00(name, data, padding=b"\0"):
    return b"C64File\0" + name.ljust(16, padding) + b"\0\0" + data


def t64(files, end=None, signature=b"C64S tape image file", used=None, type_byte=0x82):
    """Each file's first two bytes are its load address."""
    header = signature.ljust(32, b"\0")
    header += struct.pack("<HHH2x", 0x101, len(files) + 2, len(files) if used is None else used)
    header += b"TAPE".ljust(24)
    offset = 64 + 32 * (len(files) + 2)
    for name, data in files.items():
        start = int.from_bytes(data[:2], "little")
        stop = (start + len(data) - 2) % 65536 if end is None else end
        header += struct.pack("<BBHH2xI4x16s", 1, type_byte, start, stop, offset, name.ljust(16))
        offset += len(data) - 2
    return header + bytes(64) + b"".join(data[2:] for data in files.values())


GCR = bytes.fromhex("0A 0B 12 13 0E 0F 16 17 09 19 1A 1B 0D 1D 1E 15")


def gcr(data):
    return "".join(f"{GCR[byte >> 4]:05b}{GCR[byte & 15]:05b}" for byte in data)


def gcr_sector(track, sector, data, header_error=0, data_error=0, mark=7):
    header = [sector, track, 49, 48]
    return (
        "1" * 40
        + gcr([8, reduce(xor, header) ^ header_error, *header, 15, 15])
        + "01" * 36
        + "1" * 40
        + gcr([mark, *data, reduce(xor, data) ^ data_error, 0, 0])
        + "01" * 32
    )


def g64(image, places, turn=0, faults=None):
    """Only `places` are recorded. Each track is turned by `turn` bits."""
    table, body = [0] * 84, b""
    for track in sorted({track for track, _ in places}):
        bits = "".join(
            gcr_sector(*place, image[at(*place) :][:256], **(faults or {}).get(place, {}))
            for place in places
            if place[0] == track
        )
        bits = bits[turn % len(bits) :] + bits[: turn % len(bits)]
        table[2 * track - 2] = 12 + 84 * 8 + len(body)
        body += struct.pack("<H", len(bits) // 8) + int(bits, 2).to_bytes(len(bits) // 8)
    return b"GCR-1541\0\x54\xf8\x1e" + struct.pack("<84I", *table) + bytes(84 * 4) + body


def adf(files, mode=1, blocks=1760):
    """Each folder's entries are one hash chain. The first file's header is after the root."""
    root, old = blocks // 2, mode % 2 == 0
    image = bytearray(patched(bytes(blocks * 512), (0, b"DOS" + bytes([mode]))))
    unused = iter([*range(root + 1, blocks), *range(2, root)])

    def put(block, index, *values):
        struct.pack_into(f">{len(values)}i", image, block * 512 + index * 4, *values)

    def header(block, name, subtype, parent=None):
        put(block, 0, 2)
        put(block, 127, subtype)
        image[block * 512 + 432 : block * 512 + 433 + len(name)] = bytes([len(name)]) + name
        if parent:
            put(block, 124, *struct.unpack_from(">i", image, parent * 512 + 24))
            put(parent, 6, block)
        return block

    folders = {(): header(root, b"Work", 1)}
    for path, data in files.items():
        parts = tuple(path.encode("latin-1").split(b"/"))
        for depth in range(1, len(parts)):
            if parts[:depth] not in folders:
                parent = folders[parts[: depth - 1]]
                folders[parts[:depth]] = header(next(unused), parts[depth - 1], 2, parent)
        table = header(next(unused), parts[-1], -3, folders[parts[:-1]])
        put(table, 81, len(data))
        size = 488 if old else 512
        for index, start in enumerate(range(0, len(data), size)):
            if index and index % 72 == 0:
                put(table, 126, table := next(unused))
                put(table, 0, 16)
            block, part = next(unused), data[start : start + size]
            put(table, 2, index % 72 + 1)
            put(table, 77 - index % 72, block)
            image[(block + 1) * 512 - size : (block + 1) * 512] = part.ljust(size, b"\0")
            if old:
                put(block, 0, 8, 0, index + 1, len(part))
                total = sum(struct.unpack_from(">128i", image, block * 512))
                put(block, 5, (2**31 - total) % 2**32 - 2**31)
    return bytes(image)


def slow_crc16(data):
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc


def lha_member(name, data, method=b"-lh0-", size=None):
    """A level 0 header and its data. -lh5- is one block that gives every byte an 8-bit code."""
    packed = data
    if method == b"-lh5-":
        bits = f"{len(data):016b}{0:05b}{10:05b}{256:09b}{0:08b}"
        bits += "".join(f"{byte:08b}" for byte in data) + "00000"
        packed = int(bits, 2).to_bytes(len(bits) // 8)
    header = method + struct.pack("<III", len(packed), len(data) if size is None else size, 0)
    header += bytes([0x20, 0, len(name)]) + name + struct.pack("<H", slow_crc16(data))
    return bytes([len(header), sum(header) % 256]) + header + packed


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return stream.getvalue()


def gzipped(data):
    return gzip.compress(data, mtime=0)


def one_of_each():
    """A valid file of every format, for the tests that damage them and for the fuzzer."""
    plain = d64({b"QUEST.A": pattern(600), b"B": b"second"})
    busy = with_geos(with_rel(plain, 1))
    programs = {b"ONE": b"\x01\x08first", b"TWO": b"\x00\xc0" + pattern(90)}
    arts = {"a": pattern(700), "Arts/b": b"bee", "Arts/c": b""}
    return {
        "d64": busy,
        "d64-40-errors": d64({b"A": pattern(300)}, tracks=40) + b"\x01" * 767 + b"\x05",
        "d71": patched(plain, (BAM + 3, [0x80])) + bytes(len(plain)),
        "d81": d81_with_partition(),
        "x64": x64(plain),
        "g64": g64(plain, [(18, 0), (18, 1), *chain_of(plain, 0), *chain_of(plain, 1)], turn=5),
        "t64": t64(programs),
        "p00": p00(b"ONE", programs[b"ONE"]),
        "text": b"Two and two?:a4:b5:a\r\n",
        "gzip": gzipped(gzipped(t64(programs))),
        "zip": zipped({"a.p00": p00(b"A", b"a"), "b.zip": zipped({"b.txt": b"b"})}, 0),
        "zip-deflated": zipped({"a.d64": plain, "b.txt": b"text " * 9}),
        "zip-bzip2": zipped({"a.t64": t64(programs)}, zipfile.ZIP_BZIP2),
        "zip-lzma": zipped({"a.t64": t64(programs)}, zipfile.ZIP_LZMA),
        "adf-ofs": adf(arts, mode=0),
        "adf-ffs": adf(arts),
        "lha": lha_member(b"d\\a\0note", b"plain")
        + lha_member(b"b", pattern(99), b"-lh5-")
        + b"\0",
    }


def exercise(data):
    """Do all that can be done with some bytes. Only DiskError may come of it."""
    image = open_image(data)
    assert all(file.name.isprintable() for file in image.files)
    for volume in image.volumes:
        check(volume)
    for each in extract(image, set(image.files)):
        assert not each.path.is_absolute() and ".." not in each.path.parts
    if writer.is_d64(data):
        _change_harms_nothing(data, image)


def _readable(image):
    """Art is left out: it often points at the directory, which a change must alter."""
    (volume,), found = image.volumes, []
    for file, listed in zip(volume.files, entries(volume.sectors), strict=True):
        is_art = file.kind == "DEL" or (not file.blocks and listed.start in ((18, 0), (18, 1)))
        try:
            found += [] if is_art else [(file.raw_name, file.read())]
        except DiskError:
            continue
    return found


def _change_harms_nothing(data, image):
    files = image.files
    gone = files[0].raw_name if files else None
    changed = writer.put(writer.remove(data, gone) if files else data, b"ADDED", b"new" * 700)
    kept = [each for each in _readable(image) if each[0] != gone]
    assert len(changed) == len(data)
    assert {*kept, (b"ADDED", b"new" * 700)} <= set(_readable(open_image(changed)))
