"""The bonus round: the champion alone against all nine numbers."""

from dataclasses import dataclass

from rules.highrollers.board import ALL_NUMBERS, ONLY_THE_ONE, Numbers, choices
from rules.highrollers.moves import ALL_THROWS, Move, Phase, Take, Throw, out_of_turn
from rules.highrollers.rolling import Reason, Verdict, judge, left_after

JACKPOT = 10_000
PER_NUMBER = 100


def payout(numbers: Numbers) -> int:
    """What a round pays that ends with `numbers` on the board."""
    return PER_NUMBER * len(ALL_NUMBERS - numbers) if numbers else JACKPOT


@dataclass(frozen=True, slots=True)
class BonusOutcome:
    reason: Reason
    money: int


@dataclass(frozen=True, slots=True)
class Bonus:
    numbers: Numbers = ALL_NUMBERS
    markers: int = 0
    phase: Phase = Phase.THROW
    dice: tuple[int, ...] = ()
    verdict: Verdict | None = None
    """Of the last throw."""

    @property
    def money(self) -> int:
        return payout(self.numbers)

    @property
    def outcome(self) -> BonusOutcome | None:
        if self.phase is not Phase.OVER:
            return None
        if self.verdict is Verdict.BUST:
            return BonusOutcome(Reason.BAD_ROLL, self.money)
        return BonusOutcome(Reason.ONLY_ONE_LEFT if self.numbers else Reason.CLEARED, self.money)

    def choices(self) -> tuple[Numbers, ...]:
        return choices(self.numbers, sum(self.dice)) if self.phase is Phase.TAKE else ()

    def legal_moves(self) -> tuple[Move, ...]:
        return ALL_THROWS if self.phase is Phase.THROW else tuple(map(Take, self.choices()))

    def play(self, move: Move) -> "Bonus":
        match self.phase, move:
            case Phase.THROW, Throw() as throw:
                verdict, markers = judge(throw, self.numbers, self.markers)
                return Bonus(self.numbers, markers, _PHASE_AFTER[verdict], throw.dice, verdict)
            case Phase.TAKE, Take() as take:
                numbers = left_after(take, self.numbers, sum(self.dice))
                phase = Phase.OVER if numbers <= ONLY_THE_ONE else Phase.THROW
                return Bonus(numbers, self.markers, phase, self.dice, self.verdict)
        raise out_of_turn(move, self.phase)


_PHASE_AFTER = {Verdict.GOOD: Phase.TAKE, Verdict.INSURED: Phase.THROW, Verdict.BUST: Phase.OVER}
