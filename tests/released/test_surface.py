"""A program written against release 1.0 keeps working.

surface.json has each public name with its parameters, and each command with its flags.
calls.json adds how many parameters could be given by position, and which had no default.
"""

import enum
import inspect
import json
import pkgutil
from pathlib import Path

import click
import pytest

from retrodice.cli import main

RELEASED = Path(__file__).parent / "1.0"
SURFACE = json.loads((RELEASED / "surface.json").read_bytes())
CALLS = json.loads((RELEASED / "calls.json").read_bytes())
NAMES = [name for name in SURFACE if "." in name]
COMMANDS = [name for name in SURFACE if "." not in name]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_there_and_takes_the_calls_that_it_took(name):
    owner, _, member = name.rpartition(".")
    owner, parameters = pkgutil.resolve_name(owner), SURFACE[name]
    if inspect.isdatadescriptor(inspect.getattr_static(owner, member, None)):
        assert not parameters
        return
    found = getattr(owner, member)
    if isinstance(found, enum.EnumType) or not callable(found):
        assert name not in CALLS
        return
    if not parameters and not inspect.isroutine(found):
        return
    call = CALLS.get(name, {"by position": 0, "required": []})
    signature = inspect.signature(found)
    instance = ["self"] if "self" in signature.parameters else []
    for given in (parameters, call["required"]):
        signature.bind(*instance, **dict.fromkeys(given))
    by_position = parameters[: call["by position"]]
    bound = signature.bind_partial(*instance, *by_position).arguments
    assert list(bound) == instance + by_position


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_is_there_with_its_flags(line):
    command, context = main, main.make_context("retrodice", [], resilient_parsing=True)
    for word in line.split()[1:]:
        command = command.get_command(context, word)
        context = click.Context(command, context)
    flags = {flag for each in command.get_params(context) for flag in each.opts}
    assert flags >= set(SURFACE[line])


def test_errors_are_caught_as_they_were():
    def error(name):
        return pkgutil.resolve_name(name)

    assert issubclass(error("retrodice.ScreenError"), AssertionError)
    assert issubclass(error("disk.LimitError"), error("disk.DiskError"))
    assert issubclass(error("disk.quest.QuestionError"), error("disk.DiskError"))
    assert issubclass(error("rules.RulesError"), ValueError)
    for name in ("IllegalMoveError", "MalformedMoveError", "SavedGameError"):
        assert issubclass(error(f"rules.{name}"), error("rules.RulesError"))
