"""Simulated people against the rival, and the length of a match at each pace.

They play the machines themselves, frame by frame, so the clocks are the games' own. Each match is
a fresh start that is handed what the last one remembered. Every figure is a count, and repeats.
`matches.md` has the results.
"""

import sys
from functools import cache
from typing import NamedTuple

from timing import report

from amiga.dicey import Dicey
from c64.highrollers import BUILT_IN_DISK, HighRollers
from disk.quest import load_playable
from engine.events import Ended, Progress, Remember
from engine.input import Key
from engine.prompts import Kind
from retrodice.storage.tables import load_table
from rules import dicey, highrollers
from rules.dicey import rival
from rules.dicey.advice import Adviser
from rules.highrollers import Phase, Roll, Take
from rules.highrollers.advice import GameOdds
from rules.players import Level, Player
from rules.streams import Stream

MATCHES = int(sys.argv[1]) if sys.argv[1:] else 100
WARM_UP = 5
"""Matches that are not counted, in which the rival gets to know them."""
SECOND = 50


class Person(NamedTuple):
    seconds: float
    """To buzz, give or take a third."""
    knows: float
    guesses: bool
    """Whether they buzz when they do not know."""
    dice: str
    settings: tuple = ()


PEOPLE = {
    "Quick and strong": Person(1.5, 0.95, True, "best"),
    "Quick and weak": Person(1.5, 0.2, True, "always rolls"),
    "Slow and strong": Person(11, 0.95, True, "best"),
    "Slow and weak": Person(11, 0.3, False, "by feel"),
    "Slow and weak, good at dice": Person(11, 0.1, True, "best"),
    "Middling": Person(5, 0.6, False, "by feel"),
    "Needs 20 s, long time": Person(20, 0.6, True, "by feel", (("answer_time", "long"),)),
    "Middling, taking turns": Person(5, 0.6, True, "by feel", (("take_turns", True),)),
}
table, questions = cache(load_table), cache(lambda: load_playable(BUILT_IN_DISK))
odds = cache(lambda: GameOdds.from_table(table("highrollers")))


class Sitting:
    """A machine, with the least that a host must do for it."""

    def __init__(self, machine, remembered):
        self.machine, self.remembered, self.frames, self.record = machine, remembered, 0, None

    def run(self, frames=1):
        for _ in range(frames):
            if name := self.machine.solver.wanted_table:
                self.machine.solver.supply_table(name, table(name))
            self.machine.tick()
        self.frames += frames
        for event in self.machine.drain_events():
            if isinstance(event, Progress | Ended):
                self.record = event.record
            elif isinstance(event, Remember):
                self.remembered[event.key] = event.value

    def press(self, key, after=0):
        self.run(round(after * SECOND))
        for down in (True, False):
            self.machine.give(Key(key, key, down=down))
        self.run()


def high_rollers(person, level, seed, remembered, pace=None):
    """The finished match and its frames. With no `pace` they skip every pause and the bonus."""
    settings = dict(person.settings, pace=pace or "normal")
    options = {"settings": settings, "remembered": remembered, "straight_in": True}
    game = Sitting(HighRollers(seed=seed, files=questions(), **options), remembered)
    for key in ({Level.NOVICE: "1", Level.EXPERT: "2", Level.RIVAL: "5"}[level], "return"):
        game.press(key)
    while not game.record["finished"]:
        panel = game.machine.panel()
        stream = Stream(seed, "person", len(game.record["moves"]))
        knows = stream.random() < person.knows
        if panel.racing:
            due = person.seconds * stream.between(0.67, 1.33) if knows or person.guesses else 99
            began = game.frames
            while "asking" in game.record and game.record["asking"]["buzzed"] is None:
                if game.frames - began >= due * SECOND:
                    game.press("z")
                game.run()
        elif not panel.waiting_for:
            game.run() if pace else game.press("space")
        elif panel.prompts[0].kind is Kind.ANSWER:
            right = game.record["asking"]["correct"]
            game.press("abc"[right if knows else stream.below(len(panel.answers))], after=1)
        else:
            session = highrollers.Session.from_record(game.record)
            if session.match.champion is not None and not pace:
                break
            for key in keys_for(session, person.dice):
                game.press(key, after=0.6 if pace else 0)
    return highrollers.Session.from_record(game.record).match, game.frames


def keys_for(session, style):
    match = session.match
    if match.phase not in (Phase.CONTROL, Phase.TAKE):
        return ["return"]
    move = session.computer_move(None, Level.NOVICE)
    if style == "best" and not match.bonus:
        move = odds().options(match)[0].move
    if isinstance(move, Take):
        return [*map(str, sorted(move.numbers)), "return"]
    return ["r" if move == Roll() or style == "always rolls" else "p"]


def dicey_against_the_rival(move_of):
    """Dicey! has no clocks, so this needs only its rules."""
    adviser, form, won = Adviser(table("dicey-free"), dicey.Joker.FREE), rival.Form(), 0
    for seed in range(WARM_UP + MATCHES):
        session = dicey.Session("", [Player("A"), Player("B", Level.RIVAL)], seed)
        session.aim, stream = rival.aim_among([form]), Stream(seed, "person")
        while not session.finished:
            game = session.game
            if game.entry:
                session.play(dicey.Done())
            elif not game.dice:
                session.roll()
            else:
                mine = game.player == 0
                session.play(
                    move_of(game, adviser, stream) if mine else session.computer_move(adviser)
                )
        own, other = (card.total for card in session.game.cards)
        form, won = form.after_game(own), won + (seed >= WARM_UP and own > other)
    return won


def greedy(game, adviser, stream):
    """Keeps the commonest face, and takes the most points that are on offer."""
    face, boxes = max(game.dice, key=game.dice.count), game.boxes()
    keep = tuple(die == face for die in game.dice)
    return (
        dicey.Keep(keep)
        if game.rolls_left and not all(keep)
        else dicey.Write(max(boxes, key=boxes.get))
    )


DICEY_PEOPLE = {
    "Perfect": lambda game, adviser, stream: adviser.options(game)[0].move,
    "Rules of thumb": lambda game, adviser, stream: dicey.computer.novice_move(game, stream),
    "Greedy": greedy,
    "Never rolls again": lambda game, *_: dicey.Write(max(game.boxes(), key=game.boxes().get)),
}


def report_wins(what, won):
    report(what, f"{won / MATCHES:.0%} of {MATCHES}", "40 to 60%", 0.4 <= won / MATCHES <= 0.6)


def report_saving(what, frames_at):
    saved = 1 - frames_at("quick") / frames_at("normal")
    report(f"Quick saves: {what}", f"{saved:.0%}", "at least a third", saved >= 1 / 3)


def demo_frames(machine, pace):
    game = Sitting(machine(demo=True, seed=1, settings={"pace": pace}), {})
    while not game.machine.finished:
        game.run()
    return game.frames


def lengths():
    pairs = [("Middling", level) for level in Level]
    pairs += [(name, Level.RIVAL) for name in ("Quick and strong", "Slow and strong")]
    for name, level in pairs:

        def frames_at(pace, person=PEOPLE[name], level=level):
            return sum(high_rollers(person, level, n, {}, pace)[1] for n in range(10))

        report_saving(f"{name}, against the {level}", frames_at)
    report_saving("High Rollers' demo", lambda pace: demo_frames(HighRollers, pace))
    report_saving("Dicey!'s demo", lambda pace: demo_frames(Dicey, pace))


def wins():
    for name, person in PEOPLE.items():
        remembered = {}
        matches = [
            high_rollers(person, Level.RIVAL, n, remembered)[0] for n in range(WARM_UP + MATCHES)
        ]
        report_wins(f"High Rollers: {name}", sum(each.champion == 0 for each in matches[WARM_UP:]))
    for name, move_of in DICEY_PEOPLE.items():
        report_wins(f"Dicey!: {name}", dicey_against_the_rival(move_of))


if __name__ == "__main__":
    lengths()
    wins()
