"""Setting Python up for the pages, and the one way in which they call it."""

import gzip
import importlib
import io
import json
import os
import re
import sys
import zipfile
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import Any

from disk.errors import UnknownFormatError
from disk.quest import QuestionError
from engine.errors import InputError
from retrodice.errors import REPORTED, describe

HOME = Path(__file__).parents[4]
"""Where packs are unpacked."""


class _PackFinder:
    """Fetches a library's pack at its first import: a reader of files that may never come."""

    def __init__(self, packs: Container[str], fetch: Callable[[str], Any]) -> None:
        self._packs, self._fetch = packs, fetch

    def find_spec(self, name: str, *_: Any) -> None:
        if name in self._packs and not (HOME / name).exists():
            if not (content := self._fetch(name)):
                raise InputError("A part of this site could not be fetched. Go online and retry.")
            zipfile.ZipFile(io.BytesIO(gzip.decompress(content.to_bytes()))).extractall(HOME)
            sys.path_importer_cache.pop(str(HOME), None)


def start(module: str, packs: str, fetch: Callable[[str], Any]) -> Callable[[str, str], Any]:
    """A caller of the methods of `module`'s `Page`."""
    sys.meta_path.insert(0, _PackFinder(json.loads(packs), fetch))
    os.chdir("/files")  # so that messages name a player's file as the command line does
    page = importlib.import_module(f"{__package__}.{module}").Page()
    return lambda method, arguments: answer(page, method, json.loads(arguments))


def answer(page: object, method: str, arguments: Sequence[object]) -> dict[str, Any]:
    """Bad input comes back as {"error": why}, in words for someone with no command line."""
    try:
        return {"value": getattr(page, method)(*arguments)}
    except QuestionError as error:
        sample = error.sample and error.sample._asdict()
        return {"error": describe(InputError(error.plain)), "sample": sample}
    except UnknownFormatError:  # questions' readers have words of their own, so this is from Arts
        return {"error": "That file holds no Arts. They come in a zip, an ADF or an LHA archive."}
    except REPORTED as error:
        return {"error": without_commands(describe(error))}


def without_commands(message: str) -> str:
    """Pictures' and disks' readers quote a command in a clause of its own."""
    return re.sub(r"[;:.] [^;:.\n]*`retrodice [^;.\n]*", "", message)
