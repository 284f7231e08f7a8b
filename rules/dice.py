"""What both games ask of dice."""

from collections.abc import Iterable

from rules.errors import MalformedMoveError

FACES = range(1, 7)


def whole_numbers(values: Iterable[int], allowed: range, what: str) -> tuple[int, ...]:
    """`values` as a tuple, if each is an int in `allowed`."""
    numbers = tuple(values)
    for number in numbers:
        if type(number) is not int or number not in allowed:
            raise MalformedMoveError(f"{what} is {allowed[0]} to {allowed[-1]}, not {number!r}")
    return numbers


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, sorted(numbers)))
