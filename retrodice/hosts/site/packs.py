"""Python for the browser, trimmed, compiled and packed.

A pack is a zip that is stored and then gzipped whole. That is smaller than a deflated one, the
browser inflates it natively, and it stays small on a host that compresses nothing.
"""

import gzip
import hashlib
import io
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from engine.events import Tell
from retrodice.atomic import write_file
from retrodice.hosts.site import parts
from retrodice.storage.tables import load_table

Files = dict[str, bytes]

_ROOT = Path(__file__).parents[3]
_COMPILER = Path(__file__).with_name("compile.mjs")
_PACKAGES = ("amiga", "c64", "disk", "engine", "retrodice", "roms_free", "rules")
_DESKTOP_ONLY = re.compile(
    r"c64/(computer|screen_program|snapshot)/|retrodice/(cli|convert|diff|review|testing)/"
    r"|retrodice/hosts/(party|terminal|window)/|retrodice/hosts/site/(?!browser/|__init__)"
    r"|.*/(static|__pycache__)/|.*\.(s|inc|cfg|md|typed)$"
)
_NEVER_RUN = re.compile(r".*(/tests/|_tests\.|\.dist-info/|\.(pyi|pxd|h|c|a|ini|pc|yaml)$)")
_SPARE_NUMPY = "f2py fft polynomial random testing _pyinstaller conftest linalg/lapack_lite"
_SPARE_LIBRARY = (
    "_pydecimal _pydatetime _pyio _pyrepl argparse doctest email ftplib http imaplib mailbox "
    "importlib/metadata multiprocessing optparse pdb pickletools pydoc smtplib tarfile unittest "
    "wsgiref xmlrpc bdb compileall logging/config logging/handlers modulefinder plistlib poplib "
    "profile pstats pyclbr socketserver tabnanny timeit trace xml/dom"
)


def python_packs(tell: Tell) -> tuple[Files, Files]:
    """The packs by name, and the files that are served as they are."""
    with tarfile.open(fileobj=io.BytesIO(parts.fetch(parts.PYODIDE, tell))) as archive:
        streams = {Path(each.name).name: archive.extractfile(each) for each in archive}
        runtime = {name: stream.read() for name, stream in streams.items() if stream}
    wheels = {part.name: _unzipped(parts.fetch(part, tell)) for part in parts.WHEELS}
    licences = _licences(wheels)
    ours = _our_files()
    source = b"".join(content for name, content in ours.items() if name.endswith(".py")).decode()
    spare = [f"numpy/{name}" for name in _SPARE_NUMPY.split() if f"np.{name}" not in source]
    spare += set(_SPARE_LIBRARY.split()) - set(re.findall(r"(?m)^ *(?:import|from) (\w+)", source))
    unused = re.compile(rf"{_NEVER_RUN.pattern}|({'|'.join(spare)})[/.]")
    library = _unzipped(runtime["python_stdlib.zip"])
    sources = {
        name: {path: content for path, content in files.items() if not unused.match(path)}
        for name, files in (wheels | {"library": library}).items()
    }
    # segno's imports reach these, and nothing else that a page runs does.
    sources["segno"] |= {name: library[name] for name in library if re.match("email/|http/", name)}
    sources["retrodice"] = ours | sources.pop("platformdirs")
    packs = _compiled({name: _zipped(files) for name, files in sources.items()}, runtime, tell)
    packs |= {kind: _compressed(runtime[f"pyodide.asm.{kind}"]) for kind in ("wasm", "mjs")}
    # Not every host knows that .mjs is JavaScript.
    return packs, {"pyodide.js": runtime["pyodide.mjs"], "licences.txt": licences}


def table_pack(name: str) -> bytes:
    saved = io.BytesIO()
    np.save(saved, load_table(name))
    return pack({f"tables/{name}.npy": saved.getvalue()})


def pack(files: Files) -> bytes:
    return _compressed(_zipped(files))


def _zipped(files: Files) -> bytes:
    """The same files always give the same bytes, so that a rebuild costs visitors nothing."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return stream.getvalue()


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _our_files() -> Files:
    found = (path for package in _PACKAGES for path in (_ROOT / package).rglob("*"))
    named = {path.relative_to(_ROOT).as_posix(): path for path in found if path.is_file()}
    return {
        name: path.read_bytes() for name, path in named.items() if not _DESKTOP_ONLY.match(name)
    }


def _compiled(zips: Files, runtime: Files, tell: Tell) -> Files:
    """Compiling is most of what Python does at its start, so Pyodide does it now, under Node."""
    maker = parts.PYODIDE.sha256.encode() + _COMPILER.read_bytes()
    kept = {
        name: parts.cached(f"{name}-{fingerprint(maker + content)}.zip")
        for name, content in zips.items()
    }
    if stale := [name for name, path in kept.items() if not zipfile.is_zipfile(path)]:
        tell("Compiling Python for the browser (needed once) ...")
        with tempfile.TemporaryDirectory() as folder:
            for name, content in (runtime | {name: zips[name] for name in stale}).items():
                Path(folder, name).write_bytes(content)
            parts.run(["node", _COMPILER, folder, *stale], "run Pyodide, which needs Node.js 20")
            for name in stale:
                write_file(kept[name], Path(folder, name).read_bytes())
    return {name: _compressed(path.read_bytes()) for name, path in kept.items()}


def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _licences(wheels: Mapping[str, Files]) -> bytes:
    notices = [
        b"retrodice is under the MIT licence. It runs on Pyodide (Mozilla Public License 2.0; "
        b"source at https://github.com/pyodide/pyodide) and Python (PSF License)."
    ]
    for files in wheels.values():
        named = (name for name in files if re.search(r"(?i)\.dist-info/.*licen[cs]e", name))
        notices += (f"==== {name}\n".encode() + files[name] for name in named)
    return b"\n\n".join(notices)
