"""A match looked back on: who was lucky, who played well, and the costliest choice."""

from dataclasses import dataclass, replace

from c64.drawing.canvas import Canvas
from c64.highrollers.views import decor
from c64.highrollers.views.players import contestants_under
from c64.highrollers.views.stage import Contestant, Mood
from c64.vic.palette import Colour
from engine.names import worded
from rules.recap import Mistake, Recap


@dataclass(frozen=True)
class RecapScreen:
    contestants: tuple[Contestant, ...]
    recap: Recap

    @property
    def message(self) -> str:
        if not (worst := self.recap.costliest):
            return "Not one mistake!"
        cost = f"{worst.cost:.0%}" if worst.cost >= 0.005 else "under 1%"
        return f"It took {cost} off the chance to win"

    def draw(self, canvas: Canvas) -> None:
        lucky, best, worst = self.recap.luckiest, self.recap.best_played, self.recap.costliest
        praised = [each.seat for each in (lucky, best) if each]
        shown = (
            replace(each, mood=Mood.GLAD if each.seat in praised else Mood.CALM)
            for each in self.contestants
        )
        contestants_under(canvas, "RECAP", tuple(shown))
        decor.lights(canvas, 5, 12, 14, 27)
        for row, heading in ((7, "LUCK (GAMES)"), (11, "MISTAKES")):
            canvas.centre(row, (heading, Colour.YELLOW))
        for each in self.recap.players:
            left, luck = 13 + 7 * each.seat, f"{round(each.luck, 1) + 0:+.1f}"
            for row, figure in ((8, luck), (12, str(each.mistakes))):
                canvas.centre(row, (figure, Colour.WHITE), left=left, width=7)
        idle = [
            self.contestants[each.seat].name for each in self.recap.players if not each.decisions
        ]
        even = (
            f"{idle[0]} never had a choice to make"
            if idle
            else "Neither chose better than the other"
        )
        for row, leader, praise, tie in (
            (16, lucky, " had the luck of the dice", "The dice favoured nobody"),
            (17, best, " made the better choices", even),
        ):
            name = self.contestants[leader.seat].name if leader else ""
            canvas.centre(row, (name, Colour.WHITE), (praise if leader else tie, Colour.CYAN))
        for row, line in enumerate(self.account(worst) if worst else [], 19):
            canvas.centre(row, (line, Colour.YELLOW))
        decor.caption(canvas, self.message)

    def account(self, mistake: Mistake) -> list[str]:
        name = self.contestants[mistake.seat].name
        played, best = (
            move.removeprefix("take ").replace(" ", "+") for move in (mistake.played, mistake.best)
        )
        deed = {"roll": "Rolled", "pass": "Passed"}.get(played, f"Took {played}")
        better = {"roll": "rolling", "pass": "passing"}.get(best, best)
        when = mistake.when.lower()
        return [
            worded("Costliest choice: {} in {}", name, when),
            f"{deed}, when {better} was better",
        ]
