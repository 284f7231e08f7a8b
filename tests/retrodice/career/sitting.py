"""One run of a game on the player's store, played through its panel."""

from engine.events import Progress, Share
from engine.input import Act
from engine.prompts import Kind
from retrodice import api
from retrodice.games import Recipe
from retrodice.hosts.opening import open_game
from retrodice.runtime.scripts.recorder import Recorder
from retrodice.storage.autosave import Autosave
from retrodice.storage.settings import Settings
from rules.highrollers import Session

DAY = "2027-03-04"


class Sitting(api.Game):
    def __init__(self, game, settings=None, script=None, **options):
        self.told, self.happened = [], []
        autosave, recipe = Autosave(game, self.told.append), Recipe.of(game, **options)
        chosen = Settings(for_games=settings or {})
        self.runner = open_game(recipe, options.get("seed"), chosen, autosave, self.told.append)
        self.runner.listeners.append(self.happened.extend)
        if script:
            self.runner.recorder = Recorder(script, self.runner.recipe)
        super().__init__(self.runner)
        self.tick()

    def keys(self, keys):
        for key in keys.split():
            self.press(key)
            self.tick(2)
        return self

    def last(self, kind):
        return next((each for each in reversed(self.happened) if isinstance(each, kind)), None)

    @property
    def saved(self):
        return self.last(Progress).record

    @property
    def words(self):
        return self.runner.machine.panel()

    def answer(self, right=True, after=0):
        """Buzz at the next question, and give its text."""
        while not self.words.racing:
            self.step()
        self.tick(after)
        asking = self.saved["asking"]
        self.keys(f"z {'abcdef'[(asking['correct'] + (not right)) % len(asking['answers'])]}")
        return asking["text"]

    def step(self, keep=""):
        """Make the first move that is offered, after keeping the dice at `keep`."""
        offered = {each.label: each for each in self.words.buttons() if each.enabled}
        boxes = [each for each in offered.values() if each.kind is Kind.BOX]
        if any(each.kind is Kind.NUMBER for each in offered.values()):
            choice = Session.from_record(self.saved).match.choices()[0]
            self.type("".join(map(str, choice)) + "\n")
        elif self.runner.recipe.spec.name == "highrollers":
            self.press("return")
        elif boxes and self.words.screen.startswith("card"):
            done = [each for each in offered.values() if each.action.name == "done"]
            chosen = (done or boxes)[0]
            self.runner.give(Act(chosen.seat, chosen.action))
            self.tick()
        elif boxes:
            self.keys(f"{keep} r s" if keep else "s")
        else:
            self.press("space")

    def finish_daily(self, keep=""):
        for _ in range(5000):
            if self.last(Share):
                return self.last(Share).text
            self.answer() if self.words.racing else self.step(keep)
        raise AssertionError(self.text())
