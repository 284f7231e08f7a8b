import json

from tests.support import retrodice


def convert(*arguments):
    """The report of a conversion that must succeed."""
    result = retrodice("convert", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments):
    """The one line from a conversion that must fail."""
    result = retrodice("convert", *arguments)
    assert result.exit_code == 1, result.output
    (line,) = result.stderr.splitlines()
    return line
