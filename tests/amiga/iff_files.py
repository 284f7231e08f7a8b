"""IFF files put together by hand, so that the readers are not judged by our own writers."""

import json
import struct

from tests.support import samples


def chunk(kind, data, declared=None, pad=True):
    length = len(data) if declared is None else declared
    return kind.encode() + struct.pack(">I", length) + bytes(data) + bytes(pad and len(data) % 2)


def form(kind, *chunks):
    return chunk("FORM", kind.encode() + b"".join(chunks), pad=False)


def bmhd(width, height, planes, masking=0, compression=0, flags=0, transparent=0):
    fields = width, height, planes, masking, compression, flags, transparent
    return chunk("BMHD", struct.pack(">HH4xBBBBH6x", *fields))


def planar_body(lines, planes):
    rows = []
    for line in lines:
        for plane in range(planes):
            bits = "".join(str(pixel >> plane & 1) for pixel in line)
            bits += "1" * (-len(bits) % 16)
            rows.append(int(bits, 2).to_bytes(len(bits) // 8))
    return chunk("BODY", b"".join(rows))


def ilbm(lines, planes, *chunks, **header):
    stored = planes + (header.get("masking") == 1)
    head = bmhd(len(lines[0]), len(lines), planes, **header)
    return form("ILBM", head, *chunks, planar_body(lines, stored))


def vhdr(one_shot, repeat=0, rate=8000, octaves=1, compression=0, volume=0x10000):
    fields = one_shot, repeat, rate, octaves, compression, volume
    return chunk("VHDR", struct.pack(">II4xHBBI", *fields))


def real_files(kind):
    """(path, what is expected of it) for each sample of "pictures" or "sounds"."""
    folder = samples("amiga")
    listed = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[kind]
    assert listed
    return [(folder / name, expected) for name, expected in listed.items()]
