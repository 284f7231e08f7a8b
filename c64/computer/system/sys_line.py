"""Just enough BASIC to follow the SYS line that starts a machine-code program."""

import operator
import re
from typing import NamedTuple

_END, _REM, _STOP, _SYS, _NEW, _PEEK, _PI = 0x80, 0x8F, 0x90, 0x9E, 0xA2, 0xC2, 0xFF
_SUMS = {0xAA: operator.add, 0xAB: operator.sub}
_PRODUCTS = {0xAC: operator.mul, 0xAD: operator.truediv}
_NUMBER = re.compile(rb"\d[\d ]*")


class NeedsBasic(Exception):
    """The listing has more in it than SYS and REM."""


class Call(NamedTuple):
    address: int
    text_end: int


def next_call(memory: bytes | bytearray, position: int) -> Call | None:
    """The next SYS from the separator at `position` on, or None if the listing ends first."""
    try:
        while True:
            code = memory[position]
            if code == 0 and memory[position + 2]:
                position += 5  # past the link and the line's number
            elif code in b": ":
                position += 1
            elif code == _REM:
                position = memory.index(0, position)
            elif code in (0, _END, _STOP, _NEW):
                return None
            elif code == _SYS:
                expression = _Expression(memory, position + 1)
                if not 0 <= (address := int(expression.sum())) <= 0xFFFF:
                    raise NeedsBasic
                return Call(address, expression.position)
            else:
                raise NeedsBasic
    except (LookupError, ValueError, ArithmeticError, RecursionError) as error:
        raise NeedsBasic from error


def goes_on(memory: bytes | bytearray, call: Call) -> bool:
    """Whether there are statements after this one."""
    end = re.compile(rb"[\0:]|$").search(memory, call.text_end)
    try:
        return end is not None and next_call(memory, end.start()) is not None
    except NeedsBasic:
        return True


class _Expression:
    """Whole numbers, pi, PEEK, brackets and the four operations."""

    def __init__(self, memory: bytes | bytearray, position: int) -> None:
        self._memory = memory
        self.position = position

    def sum(self) -> float:
        value = self._product()
        while self._look() in _SUMS:
            value = _SUMS[self._take()](value, self._product())
        return value

    def _product(self) -> float:
        value = self._factor()
        while self._look() in _PRODUCTS:
            value = _PRODUCTS[self._take()](value, self._factor())
        return value

    def _factor(self) -> float:
        self._look()
        if number := _NUMBER.match(self._memory, self.position):
            self.position = number.end()
            return int(number[0].replace(b" ", b""))
        code = self._take()
        if code == _PI:
            return 3.14159265
        if code == _PEEK:
            return self._memory[int(self._factor())]
        if code == ord("("):
            value = self.sum()
            if self._take() == ord(")"):
                return value
        raise NeedsBasic

    def _look(self) -> int:
        while self._memory[self.position] == ord(" "):
            self.position += 1
        return self._memory[self.position]

    def _take(self) -> int:
        code = self._look()
        self.position += 1
        return code
