"""The file name of a screen: fit for every file system, and never shared by accident."""

import hashlib
import re

_LONGEST = 100  # bytes
_UNFIT = re.compile(r"[^\w.-]+")


def stem_for_name(name: str) -> str:
    name = name.removesuffix(".txt")
    return _stem(name, unique=len(name.encode(errors="replace")) <= _LONGEST)


def stem_for_test(test: str, number: int) -> str:
    """For the `number`th unnamed check in `test`, such as "TestMenu::test_keys[up]"."""
    function, _, parameters = test.removesuffix("]").partition("[")
    name = ".".join(function.split("::")) + (f"-{parameters}" if parameters else "")
    # Where "a b" and "a-b", or "a" and "A", would be one file, a hash tells them apart.
    unique = parameters == _fitted(parameters).lower() and len(name.encode()) <= _LONGEST
    return _stem(name, unique) + (f"+{number}" if number > 1 else "")


def _stem(name: str, unique: bool) -> str:
    stem = _fitted(name).encode()[:_LONGEST].decode(errors="ignore") or "screen"
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()
    return stem if unique else f"{stem}-{digest[:6]}"


def _fitted(name: str) -> str:
    return _UNFIT.sub("-", name).strip("-.")
