"""Reading and writing memory from outside, between two frames."""

from collections.abc import Iterable
from numbers import Integral

from c64.computer.board import Board
from c64.computer.labels import Labels
from c64.computer.system.program import BASIC_START, Program, Start
from c64.errors import C64Error


class Monitor:
    """A program counts as in memory from the start, though the KERNAL has yet to load it."""

    def __init__(self, board: Board, labels: Labels, program: Program | None) -> None:
        self._board, self._labels = board, labels
        self._unloaded = program
        self._early_pokes: dict[int, int] = {}

    def peek(self, place: int | str, length: int = 1) -> bytes:
        if not isinstance(length, Integral) or length < 0:
            raise C64Error(f"length must be a whole number, 0 or more, not {length!r:.40}")
        return bytes(map(self._byte_at, self._labels.addresses(place, length)))

    def poke(self, place: int | str, content: Iterable[int] | int) -> None:
        try:
            values = bytes([content] if isinstance(content, int) else iter(content))
        except (TypeError, ValueError):
            raise C64Error(f"poke takes bytes, each 0 to 255, not {content!r:.40}") from None
        for address, value in zip(self._labels.addresses(place, len(values)), values, strict=True):
            self._board.poke(address, value)
            if self._is_to_be_loaded(address):
                self._early_pokes[address] = value

    def program_has_loaded(self) -> None:
        for address, value in self._early_pokes.items():
            self._board.memory[address] = value
        self._unloaded, self._early_pokes = None, {}

    def _byte_at(self, address: int) -> int:
        if self._unloaded and self._is_to_be_loaded(address):
            loaded = self._unloaded.content[address - _load_address(self._unloaded)]
            return self._early_pokes.get(address, loaded)
        return self._board.peek(address)

    def _is_to_be_loaded(self, address: int) -> bool:
        program = self._unloaded
        return program is not None and 0 <= address - _load_address(program) < len(program.content)


def _load_address(program: Program) -> int:
    return BASIC_START if program.start is Start.RUN_AFTER_MOVING else program.address
