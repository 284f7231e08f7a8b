"""Finding what is wrong with a volume."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from disk.cbm.bam import Bam
from disk.cbm.directory import Entry, is_separator
from disk.cbm.sectors import Sectors, spell
from disk.cbm.usage import Claim, Usage, all_entries
from disk.errors import DiskError, LimitError
from disk.model import Volume


@dataclass(frozen=True)
class Finding:
    source: str
    kind: str
    message: str
    file: str | None = None
    track: int | None = None
    sectors: tuple[int, ...] = ()

    @property
    def is_problem(self) -> bool:
        """The rest are notes, on things that are ordinary on old disks."""
        return self.kind not in ("unclosed", "unused-damage", "size")


def check(volume: Volume) -> list[Finding]:
    findings = [Finding(volume.source, "size", warning) for warning in volume.warnings]
    if volume.sectors:
        return [*findings, *_SectorCheck(volume.sectors, volume.source).findings()]
    findings += [Finding(volume.source, "unreadable", problem) for problem in volume.problems]
    for file in volume.files:
        try:
            file.read()
        except LimitError:
            raise
        except DiskError as error:
            findings.append(Finding(volume.source, "unreadable", str(error), file.name))
    return findings


def _art(sectors: Sectors, entries: list[Entry]) -> set[Entry]:
    """Entries that are there for the look of the listing. Some load the same file as another."""
    art = set()
    starts = {entry.start for entry in entries if entry.blocks}
    for entry in entries:
        is_idle = not entry.blocks or entry.track in (0, sectors.layout.directory[0])
        is_alias = not entry.blocks and entry.start in starts
        if (entry.kind == "DEL" and is_idle) or is_alias or is_separator(sectors, entry):
            art.add(entry)
        else:
            starts.add(entry.start)
    return art


def _spell_all(track: int, sectors: list[int]) -> str:
    """Such as "track 5, sectors 0-3, 10"."""
    firsts = [sector for sector in sectors if sector - 1 not in sectors]
    lasts = [sector for sector in sectors if sector + 1 not in sectors]
    runs = [f"{a}-{b}" if b > a else str(a) for a, b in zip(firsts, lasts, strict=True)]
    return f"track {track}, sector{'s' if len(sectors) > 1 else ''} {', '.join(runs)}"


class _SectorCheck:
    def __init__(self, sectors: Sectors, source: str) -> None:
        self._sectors, self._source = sectors, source
        entries = all_entries(sectors)
        art = _art(sectors, entries)
        self._files = [entry for entry in entries if entry not in art]
        usage = Usage(sectors)
        usage.add_system()
        usage.add_files(self._files)
        self._claims, self._owners = list(usage.claims), dict(usage.owners)
        usage.add_files(entry for entry in entries if entry in art)
        self._reached = usage.owners.keys()

    def findings(self) -> Iterator[Finding]:
        yield from self._chains()
        bam = Bam(self._sectors)
        if not self._sectors.lost.intersection(self._sectors.layout.bam):
            for track in bam.rows:
                yield from self._bam_row(bam, track)
        yield from self._damage()
        for entry in self._files:
            if not entry.closed:
                message = f'{self._source}: "{entry.name}" was never closed, and may be incomplete.'
                yield Finding(self._source, "unclosed", message, entry.name)

    def _finding(
        self, kind: str, message: str, claim: Claim | None, track: int, *sectors: int
    ) -> Finding:
        file = claim.entry.name if claim and claim.entry else None
        return Finding(self._source, kind, f"{self._source}: {message}.", file, track, sectors)

    def _chains(self) -> Iterator[Finding]:
        for claim in self._claims:
            if fault := claim.fault:
                message = f"broken chain in {claim}: {fault}"
                yield self._finding("broken-chain", message, claim, fault.track, fault.sector)
            if claim.crossing:
                place, other = claim.crossing
                message = f"{claim} is cross-linked with {other} at {spell(place)}"
                yield self._finding("cross-link", message, claim, *place)

    def _bam_row(self, bam: Bam, track: int) -> Iterator[Finding]:
        free, layout = bam.marked_free(track), self._sectors.layout
        if bam.count(track) != len(free):
            message = (
                f"the BAM's count of free sectors on track {track} is {bam.count(track)}, "
                f"but it marks {len(free)}"
            )
            yield self._finding("bam-count", message, None, track)
        exposed = defaultdict(list)
        for place in sorted(self._owners.keys() & product([track], free)):
            exposed[self._owners[place]].append(place[1])
        for claim, sectors in exposed.items():
            message = f"the BAM marks {_spell_all(track, sectors)} free, but {claim} is there"
            yield self._finding("bam-free", message, claim, track, *sectors)
        used = sorted(set(range(layout.sectors_on[track])) - free)
        unowned = [sector for sector in used if (track, sector) not in self._reached]
        # A 1571 keeps the whole track of its second BAM sector to itself.
        if unowned and (layout.format, track) != ("D71", layout.bam[-1][0]):
            message = f"the BAM marks {_spell_all(track, unowned)} used, but no file is there"
            yield self._finding("bam-used", message, None, track, *unowned)

    def _damage(self) -> Iterator[Finding]:
        unused = defaultdict(list)
        named = {(c.fault.track, c.fault.sector) for c in self._claims if c.fault}
        for place in self._sectors.damage:
            if not (claim := self._owners.get(place)):
                if place not in self._sectors.cut_off:
                    unused[place[0]].append(place[1])
            elif place not in named:
                message = f"in {claim}, {self._sectors.damage_at(place)}"
                yield self._finding("damage", message, claim, *place)
        for track, sectors in unused.items():
            message = f"damage that no file meets, at {_spell_all(track, sectors)}"
            yield self._finding("unused-damage", message, None, track, *sectors)
