"""A program that follows a released manual keeps working.

Each release's surface.json has the names that its manual shows, with their parameters, and each
command with its flags.
"""

import inspect
import json
import pkgutil
from pathlib import Path

import click
import pytest

from retrodice.cli import main

SURFACE = [
    pytest.param(name, words, id=f"{path.parent.name}-{name}")
    for path in sorted(Path(__file__).parent.glob("*/surface.json"))
    for name, words in json.loads(path.read_bytes()).items()
]
NAMES = [each for each in SURFACE if "." in each.values[0]]
COMMANDS = [each for each in SURFACE if "." not in each.values[0]]


@pytest.mark.parametrize(("name", "parameters"), NAMES)
def test_a_name_is_there_with_its_parameters(name, parameters):
    owner, _, member = name.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    if not parameters:
        declared = hasattr(owner, member) or member in inspect.get_annotations(owner)
        assert declared or hasattr(owner(), member)
        return
    found = inspect.signature(getattr(owner, member)).parameters
    assert found.keys() >= set(parameters)
    by_position = [key for key, each in found.items() if each.kind != each.KEYWORD_ONLY]
    by_position = [key for key in by_position if key != "self"][: len(parameters)]
    assert by_position == parameters[: len(by_position)]
    required = {key for key, each in found.items() if each.default is each.empty}
    assert required <= {"self", *parameters}


@pytest.mark.parametrize(("line", "released"), COMMANDS)
def test_a_command_is_there_with_its_flags(line, released):
    command, context = main, main.make_context("retrodice", [], resilient_parsing=True)
    for word in line.split()[1:]:
        command = command.get_command(context, word)
        context = click.Context(command, context)
    flags = {flag for each in command.get_params(context) for flag in each.opts}
    assert flags >= set(released)


def test_errors_are_caught_as_they_were():
    def error(name):
        return pkgutil.resolve_name(name)

    assert issubclass(error("retrodice.ScreenError"), AssertionError)
    assert issubclass(error("disk.LimitError"), error("disk.DiskError"))
    assert issubclass(error("rules.RulesError"), ValueError)
    for name in ("IllegalMoveError", "MalformedMoveError", "SavedGameError"):
        assert issubclass(error(f"rules.{name}"), error("rules.RulesError"))
