"""Reading a script. Every line is checked before the first is played."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.input import Act, Begin, Guest, Seating, Unplugged
from engine.keys import key_named, position_named
from engine.prompts import Action
from retrodice.files import STANDARD_OUTPUT, read_text
from retrodice.games.catalogue import GAMES, every_option
from retrodice.runtime.scripts.steps import (
    BUILT_IN,
    INSERTED,
    MOUSE,
    VERSION,
    Step,
    UsedFile,
    unquoted,
)


@dataclass
class Script:
    path: Path
    game: str | None = None
    seed: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    files: list[UsedFile] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def beside(self, name: str) -> Path:
        return STANDARD_OUTPUT if Path(name) == STANDARD_OUTPUT else self.path.parent / name

    def find(self, name: str) -> Path:
        """A file to read: beside the script, or else in the current folder."""
        here = Path(name)
        return here if here.exists() and not self.beside(name).exists() else self.beside(name)


def read_script(path: Path) -> Script:
    return parse_script(read_text(path), path)


def parse_script(text: str, path: Path) -> Script:
    script = Script(path)
    for number, line in enumerate(text.split("\n"), start=1):
        words = line.split(maxsplit=1)
        if words and not words[0].startswith("#"):
            try:
                _take_line(script, number, words[0].lower(), "".join(words[1:]).strip())
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    return script


def _take_line(script: Script, number: int, verb: str, rest: str) -> None:
    if verb in _STEPS:
        script.steps.append(Step(number, verb, _STEPS[verb](verb, rest)))
    elif verb not in _HEADER:
        raise InputError(f"{verb[:40]!r} is not a step. The steps are {', '.join(_STEPS)}.")
    elif script.steps:
        raise InputError(f"`{verb}` belongs to the header. Move it above the first step.")
    else:
        _HEADER[verb](script, rest)


def _matched(pattern: str, rest: str, form: str) -> tuple[str, ...]:
    """The groups of `pattern`, which a comment may follow."""
    found = re.fullmatch(rf"{pattern}(?:\s+#.*)?", rest, re.IGNORECASE | re.ASCII)
    if not found:
        raise InputError(f"write this as `{form}`.")
    return found.groups()


def _key(verb: str, rest: str) -> tuple[Any, ...]:
    key, position = _matched(
        r"""("\s"|'\s'|\S+)(?:\s+at\s+(\S+))?""", rest, f"{verb} KEY [at POSITION]"
    )
    if key.lower() == MOUSE and verb != "press":
        return MOUSE, None
    return key_named(unquoted(key)), position and position_named(position)


def _point(verb: str, rest: str) -> tuple[Any, ...]:
    return tuple(map(int, _matched(r"(-?\d{1,6})[\s,]+(-?\d{1,6})", rest, f"{verb} X Y")))


def _frames(verb: str, rest: str) -> tuple[Any, ...]:
    return tuple(map(int, _matched(r"(\d{1,9})", rest, f"{verb} FRAMES")))


def _text(verb: str, rest: str) -> tuple[Any, ...]:
    text = unquoted(rest)
    if not (text if verb == "type" else text.strip()):
        raise InputError(f"write this as `{verb} TEXT`.")
    if verb == "type":
        for character in text:
            key_named(character)
    return (text,)


def _file(verb: str, rest: str) -> tuple[Any, ...]:
    name = unquoted(rest)
    if not name or "\0" in name:
        raise InputError(f"write this as `{verb} FILE`.")
    return (name,)


def _expectation(verb: str, rest: str) -> tuple[Any, ...]:
    if unquoted(rest).lower().endswith((".txt", ".dump")):
        return "file", *_file(verb, rest)
    return "text", *_text(verb, rest)


def _pattern(verb: str, rest: str) -> tuple[Any, ...]:
    from retrodice.runtime.ignoring import pattern_of

    # In double quotes, JSON has taken \b for a backspace.
    return (pattern_of(_text(verb, rest)[0].replace("\b", r"\b")),)


def _ignored(verb: str, rest: str) -> tuple[Any, ...]:
    from retrodice.runtime.ignoring import part_of

    if not rest or rest.startswith("# "):
        return (None,)
    if region := re.fullmatch(r"((?:-?\d{1,9}[\s,]+){3}-?\d{1,9})(?:\s+#.*)?", rest):
        return (part_of([int(each) for each in region[1].replace(",", " ").split()]),)
    return _pattern(verb, rest)


def _nothing(verb: str, rest: str) -> tuple[Any, ...]:
    return _matched("", rest and f" {rest}", verb)


def _memory(verb: str, rest: str) -> tuple[Any, ...]:
    from c64.computer.labels import number_in

    place, words = _matched(r"([^\s,]+)((?:[\s,]+[$\w]+)+)", rest, f"{verb} ADDRESS BYTE...")
    try:
        return place, bytes(map(number_in, words.replace(",", " ").split()))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise InputError("a byte is 0 to 255, or $00 to $FF.") from None


def _json(text: str, what: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"{what} is not JSON.") from None


def _act(verb: str, rest: str) -> tuple[Any, ...]:
    pattern = r'(\S+)\s+(\d{1,3}|-)\s+(\S+(?: [a-z]+)*)(?:\s+(-?\d{1,9}|".*"))?'
    pattern += r"(?:\s+after\s+(\d{1,9}))?"
    usage = "act DEVICE SEAT ACTION [VALUE [after MILLISECONDS]]"
    device, seat, name, value, after = _matched(pattern, rest, usage)
    action = Action(name, _json(value or "0", "the action's value"))
    return (Act(None if seat == "-" else int(seat), action, device, int(after) if after else None),)


def _seating(verb: str, rest: str) -> tuple[Any, ...]:
    guests = _json(rest, "the seating")
    if not isinstance(guests, list):
        raise InputError('write this as `seating [{"name": "Ann", "device": "phone1"}, ...]`.')
    return (Seating(tuple(map(Guest.from_record, guests))),)


def _begin(verb: str, rest: str) -> tuple[Any, ...]:
    return (Begin(*_matched(r"(\S+)", rest, "begin MODE")),)


def _unplug(verb: str, rest: str) -> tuple[Any, ...]:
    return (Unplugged(_matched(r"(pad[1-9]\d*)", rest, "unplug pad1")[0].lower()),)


_STEPS: dict[str, Callable[[str, str], tuple[Any, ...]]] = {
    "press": _key,
    "down": _key,
    "up": _key,
    "type": _text,
    "move": _point,
    "click": _point,
    "insert": _file,
    "wait": _frames,
    "until": _text,
    "until-match": _pattern,
    "until-gone": _text,
    "until-still": _nothing,
    "until-peek": _memory,
    "patience": _frames,
    "poke": _memory,
    "screenshot": _file,
    "dump": _file,
    "expect": _expectation,
    "expect-text": _file,
    "expect-peek": _memory,
    "ignore": _ignored,
    "act": _act,
    "seating": _seating,
    "begin": _begin,
    "unplug": _unplug,
}


def _version(script: Script, rest: str) -> None:
    (version,) = _matched(r"script\s+(\d{1,9})", rest, f"retrodice script {VERSION}")
    if int(version) > VERSION:
        raise InputError(f"this is a version {version} script. Upgrade retrodice to play it.")


def _game(script: Script, rest: str) -> None:
    names = "|".join(GAMES)
    script.game = _matched(f"({names})", rest, f"game {names}")[0].lower()


def _seed(script: Script, rest: str) -> None:
    script.seed = int(_matched(r"(-?\d{1,400})", rest, "seed NUMBER")[0])


def _option(script: Script, rest: str) -> None:
    name, value = _matched(r"(\S+)\s+(.+)", rest, "option NAME JSON")
    known = {name: option for name, option in every_option().items() if option.recorded}
    if name not in known:
        raise InputError(f"there is no option {name[:40]!r}. The options are {', '.join(known)}.")
    script.options[name] = known[name].checked(name, _json(value, f"the value of option {name}"))


def _used_file(script: Script, rest: str) -> None:
    roles = {INSERTED, BUILT_IN, *(each.role for each in every_option().values() if each.role)}
    pattern = rf"({'|'.join(roles)})\s+([0-9a-f]{{64}}\s+|)(.+)"
    role, digest, name = _matched(pattern, rest, "file ROLE [SHA256] PATH")
    script.files.append(UsedFile(role.lower(), digest.strip().lower(), Path(*_file("file", name))))


_HEADER: dict[str, Callable[[Script, str], None]] = {
    "retrodice": _version,
    "game": _game,
    "seed": _seed,
    "option": _option,
    "file": _used_file,
}
