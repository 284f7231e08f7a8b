"""Everything that is handed to a machine. The same recipe and input give the same frames."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrodice.errors import InputError

if TYPE_CHECKING:
    from retrodice.machine import Machine

TITLES = {"highrollers": "High Rollers", "dicey": "Dicey!", "run": "Commodore 64"}

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Recipe:
    game: str
    seed: int = 0
    demo: bool = False
    coach: bool = False
    disks: tuple[Path, ...] = ()
    lenient: bool = False
    encoding: str | None = None
    arts: Path | None = None
    joker: str = "free"
    program: Path | None = None
    name: str | None = None
    roms: Path | None = None
    ntsc: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)
    scores: Sequence[Mapping[str, Any]] = ()
    resume: Mapping[str, Any] | None = None
    seen: Sequence[str] = ()
    sitting: str = ""

    def build(self, tell: Tell) -> "Machine":
        """Load the files and switch the machine on. `tell` hears of what was skipped."""
        if self.game == "highrollers":
            return self._high_rollers(tell)
        return self._dicey() if self.game == "dicey" else self._computer()

    def built_in_disk(self) -> Path | None:
        """Our own questions or Arts, if this recipe falls back on them."""
        if self.game == "highrollers" and not self.disks:
            from c64.highrollers import BUILT_IN_DISK

            return BUILT_IN_DISK
        if self.game == "dicey" and not self.arts:
            from amiga.dicey import BUILT_IN_ARTS

            return BUILT_IN_ARTS
        return None

    def _for_either_game(self) -> dict[str, Any]:
        names = ("seed", "demo", "coach", "settings", "scores", "resume", "sitting")
        return {name: getattr(self, name) for name in names}

    def _high_rollers(self, tell: Tell) -> "Machine":
        from c64.highrollers import BUILT_IN_DISK, HighRollers
        from disk.quest import load_playable, problem_lines

        files = [
            file
            for path in self.disks or (BUILT_IN_DISK,)
            for file in load_playable(path, self.lenient, self.encoding)
        ]
        if problems := problem_lines(files):
            tell("\n".join(problems))
        chargen = None
        if self.roms:
            from c64.roms import load_chargen

            chargen = load_chargen(self.roms)
        return HighRollers(
            files=files,
            lenient=self.lenient,
            chargen=chargen,
            seen=self.seen,
            **self._for_either_game(),
        )

    def _dicey(self) -> "Machine":
        from amiga.dicey import Dicey

        return Dicey(arts=self.arts, joker=self.joker, **self._for_either_game())

    def _computer(self) -> "Machine":
        from c64.computer import Computer

        if self.program is None:
            raise InputError("There is nothing to run. Give program= a disk image or a PRG file.")
        return Computer(self.program, self.name, roms=self.roms, ntsc=self.ntsc, seed=self.seed)
