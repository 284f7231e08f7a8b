"""Between WAV and Amiga sounds. A loop is kept in the `smpl` chunk, as samplers expect.

The standard library's `wave` reads neither floating-point samples nor that chunk.
"""

import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amiga.formats import iff
from amiga.formats.svx import MAX_RATE, Sound, check_shortfall
from engine.errors import InputError

_CHUNK = struct.Struct("<4sI")
_FORMAT = struct.Struct("<HHIIHH")
_SAMPLER = struct.Struct("<8xII12xI4x")
_LOOP = struct.Struct("<8xII8x")
_PCM, _FLOAT, _EXTENSIBLE = 1, 3, 0xFFFE
_SUBFORMAT = slice(24, 26)
_MIDDLE_C = 60
# What a program that writes to a pipe leaves in place of a length.
_UNKNOWN_LENGTH = 0x7FFF0000
_BATCH = 1 << 18


def write_wav(sound: Sound) -> bytes:
    """8-bit PCM with exactly the sound's samples."""
    channels = sound.channels
    chunks = [
        (b"fmt ", _FORMAT.pack(_PCM, channels, sound.rate, sound.rate * channels, channels, 8)),
        (b"data", (sound.samples.view(np.uint8) ^ 0x80).tobytes()),
    ]
    if sound.repeat_from is not None:
        sampler = _SAMPLER.pack(round(1e9 / sound.rate), _MIDDLE_C, 1)
        chunks.append((b"smpl", sampler + _LOOP.pack(sound.repeat_from, sound.played_length - 1)))
    content = b"WAVE" + b"".join(
        _CHUNK.pack(kind, len(data)) + data + bytes(len(data) % 2) for kind, data in chunks
    )
    return _CHUNK.pack(b"RIFF", len(content)) + content


def read_wav(data: bytes, name: str = "the sound") -> Sound:
    """The sound as 8SVX can hold it. Its notes tell what was changed."""
    if not (b"RIFF".startswith(data[:4]) and b"WAVE".startswith(data[8:12])):
        raise InputError(f"{name}: not a WAV sound; save it again as WAV")
    chunks = _chunks(data)
    header = iff.require(chunks, b"fmt ", name, _FORMAT.size).data
    coding, channels, rate, _, _, bits = _FORMAT.unpack_from(header)
    if coding == _EXTENSIBLE:
        coding = int.from_bytes(header[_SUBFORMAT], "little")
    if not (coding == _PCM and 0 < bits <= 32) and not (coding == _FLOAT and bits in (32, 64)):
        raise InputError(
            f"{name}: its samples are compressed or unusual (format {coding}, {bits} bits); "
            "save it as a PCM WAV"
        )
    if not channels or not rate:
        raise iff.cut_off(name, f"it gives {channels} channels at {rate} samples a second")
    body = iff.require(chunks, b"data", name)
    notes = check_shortfall(body, name) if body.declared < _UNKNOWN_LENGTH else []
    thinning = math.ceil(rate / MAX_RATE)
    samples = _to_8_bit(body.data, coding, (bits + 7) // 8, channels, thinning)
    if not len(samples):
        raise iff.cut_off(name, "it holds no samples")

    if bits > 8:
        kind = "floating-point" if coding == _FLOAT else f"{bits}-bit"
        notes.append(f"its {kind} samples were rounded to 8 bits")
    if channels == 2:
        notes.append("it is stereo, and so is the result; Dicey! plays it as mono")
    if channels > 2:
        notes.append(f"its {channels} channels were mixed into one")
    if thinning > 1:
        notes.append(f"its rate of {rate:,} is too high for 8SVX and became {rate // thinning:,}")
    start, stop = (place // thinning for place in _loop(iff.find(chunks, b"smpl")))
    stop = min(stop, len(samples))
    if start >= stop:
        return Sound(samples, rate // thinning, notes=tuple(notes))
    return Sound(samples, rate // thinning, start, repeat_to=stop, notes=tuple(notes))


def _chunks(data: bytes) -> list[iff.Chunk]:
    found: dict[bytes, iff.Chunk] = {}
    at = 12
    for _ in range(iff.MAX_CHUNKS):
        if at + _CHUNK.size > len(data):
            break
        kind, length = _CHUNK.unpack_from(data, at)
        at += _CHUNK.size
        if kind in (b"fmt ", b"data", b"smpl"):
            found.setdefault(kind, iff.Chunk(kind, data[at : at + length], length))
        at += length
        if length % 2 and data[at : at + 4] not in (b"data", b"smpl"):
            at += 1
    return list(found.values())


def _loop(sampler: iff.Chunk | None) -> tuple[int, int]:
    """The first loop's first sample, and the one after its last."""
    if not sampler or len(sampler.data) < _SAMPLER.size + _LOOP.size:
        return 0, 0
    first, last = _LOOP.unpack_from(sampler.data, _SAMPLER.size)
    return (first, last + 1) if _SAMPLER.unpack_from(sampler.data)[2] else (0, 0)


def _to_8_bit(
    data: bytes, coding: int, width: int, channels: int, thinning: int
) -> NDArray[np.int8]:
    frames = len(data) // (width * channels * thinning)
    raw = np.frombuffer(data, np.uint8, frames * thinning * channels * width)
    raw = raw.reshape(frames, thinning, channels, width)
    samples = np.empty((frames, 2) if channels == 2 else frames, np.int8)
    for start in range(0, frames, _BATCH):
        levels = _levels(raw[start : start + _BATCH], coding)
        mixed = levels.mean(axis=1 if channels == 2 else (1, 2))
        samples[start : start + _BATCH] = np.floor(mixed + 0.5).clip(-128, 127)
    return samples


def _levels(raw: NDArray[np.uint8], coding: int) -> NDArray[Any]:
    """Samples, each as its bytes along the last axis, on a scale of -128 to 128."""
    width = raw.shape[-1]
    levels: NDArray[Any]
    if coding == _FLOAT:
        levels = np.nan_to_num(raw.view(f"<f{width}")[..., 0]).clip(-1, 1) * 128
    elif width == 1:
        levels = raw[..., 0].astype(np.int16) - 128
    else:
        levels = raw[..., -1].view(np.int8) + raw[..., -2] / np.float32(256)
    return levels
