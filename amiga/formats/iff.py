"""The IFF container: a FORM of chunks, each an identifier, a length and data padded to even.

Facts are from "EA IFF 85". Real files misstate the FORM's length and leave out pad bytes, so
chunks are followed for as long as they look like chunks.
"""

import re
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from amiga.errors import AmigaError
from disk.limits import MAX_BYTES

PICTURE_FORMS = (b"ILBM", b"PBM ")
SOUND_FORM = b"8SVX"
MAX_CHUNKS = 100_000

_HEADER = struct.Struct(">4sI")
_IDENTIFIER = re.compile(rb"[!-~][ -~]{3}")
_LOOK_ALIKES = {
    b"\x89PNG": "a PNG picture; `retrodice convert` makes an IFF file of it",
    b"RIFF": "a WAV or other RIFF file; `retrodice convert` makes an IFF file of a WAV",
    b"PP20": "crunched with PowerPacker; unpack it first",
    b"XPKF": "packed with XPK; unpack it first",
    b"LIST": "an IFF LIST of several files; save one of them alone",
    b"CAT ": "an IFF CAT of several files; save one of them alone",
}


class Chunk(NamedTuple):
    """`data` is shorter than `declared` where the file ends early."""

    kind: bytes
    data: bytes
    declared: int


def form_of(data: bytes) -> bytes | None:
    return data[8:12] if data.startswith(b"FORM") and len(data) >= 12 else None


def read_chunks(data: bytes, name: str, forms: tuple[bytes, ...], wanted: str) -> list[Chunk]:
    """The chunks of a file that must be one of `forms`. `wanted` describes those in messages."""
    if len(data) > MAX_BYTES:
        raise AmigaError(f"{name}: larger than the limit of {MAX_BYTES >> 20} MB")
    form = form_of(data)
    if form is None and b"FORM".startswith(data[:4]):
        raise cut_off(name, f"it has only {len(data)} bytes")
    if form is None:
        seems = _LOOK_ALIKES.get(data[:4], "not an IFF file, as it does not start with FORM")
        raise AmigaError(f"{name}: {wanted} is needed, but this is {seems}")
    if form not in forms:
        raise AmigaError(f"{name}: {wanted} is needed, but this is an IFF {spelled(form)} file")
    chunks = []
    for chunk in _walk(data):
        chunks.append(chunk)
        if len(chunks) > MAX_CHUNKS:
            raise AmigaError(f"{name}: more than the limit of {MAX_CHUNKS:,} chunks")
    return chunks


def _walk(data: bytes) -> Iterator[Chunk]:
    at = 12
    while at + _HEADER.size <= len(data) and _IDENTIFIER.match(data, at):
        kind, length = _HEADER.unpack_from(data, at)
        at += _HEADER.size
        yield Chunk(kind, data[at : at + length], length)
        at += length
        # With no pad byte, the fifth byte is the top of a length; with one, part of a name.
        if length % 2 and not (_IDENTIFIER.match(data, at) and data[at + 4 : at + 5] < b" "):
            at += 1


def find(chunks: Iterable[Chunk], kind: bytes) -> Chunk | None:
    """The last such chunk up to BODY, as the standard has it, or else the first after."""
    found, past_body = None, False
    for chunk in chunks:
        if chunk.kind == kind and not (past_body and found):
            found = chunk
        past_body |= chunk.kind == b"BODY"
    return found


def require(chunks: Iterable[Chunk], kind: bytes, name: str, least: int = 0) -> Chunk:
    chunk = find(chunks, kind)
    if chunk is None:
        raise cut_off(name, f"it has no {spelled(kind)} chunk")
    if len(chunk.data) < least:
        raise cut_off(name, f"its {spelled(kind)} chunk has {len(chunk.data)} bytes of {least}")
    return chunk


def cut_off(name: str, evidence: str) -> AmigaError:
    return AmigaError(f"{name}: the file is cut off or damaged: {evidence}; find a whole copy")


def spelled(identifier: bytes) -> str:
    return ascii(identifier.decode("latin-1").strip())[1:-1]


def write_form(form: bytes, chunks: Iterable[tuple[bytes, bytes]]) -> bytes:
    content = form + b"".join(
        _HEADER.pack(kind, len(data)) + data + bytes(len(data) % 2) for kind, data in chunks
    )
    return _HEADER.pack(b"FORM", len(content)) + content
