"""A room full of guests, who see nothing but the panel."""

from itertools import combinations

from c64.highrollers import HighRollers
from disk.quest import Question, QuestionFile
from engine.events import Answered
from engine.input import Act, Begin, Guest, Seating
from engine.prompts import Kind
from tests.c64.highrollers.test_party import Console

NAMES = ("Zoë", "Αλέξανδρος", "Наташа", "Łukasz Wiśniewski", "さくら", "Wilhelmina", "محمد")


def quiz(count=20):
    """The right answer to each is its number doubled."""

    def question(n):
        answers = [f"{2 * n + off}" for off in (1, 2, 3)]
        answers.insert(n % 4, str(2 * n))
        return Question(f"What is twice {n}?", tuple(answers), n % 4, explanation=f"{n} and {n}.")

    return [QuestionFile("sums", tuple(map(question, range(1, count + 1))))]


class Room(Console):
    """Even seats are the blue team."""

    def __init__(self, count=4, mode="everyone", guests=(), machine=None, **options):
        self.machine = machine or HighRollers(**{"files": quiz(), "order": "file"} | options)
        self.guests, self.events = list(guests or map(guest, range(count))), []
        self.give(Seating(tuple(self.guests)), Begin(mode))

    @property
    def answered(self):
        return [each for each in self.events if isinstance(each, Answered)]

    @property
    def text(self):
        return self.machine.frame().text()

    def question(self):
        self.wait_for(lambda panel: panel.asking)

    def say(self, seats, right=True, after=None):
        """All within one frame."""
        twice = 2 * int(self.panel.question.split()[-1].rstrip("?"))
        place = self.panel.answers.index(str(twice + (not right)))
        for seat in seats:
            action = self.panel.for_seat(seat)[place].action
            self.machine.give(Act(seat, action, f"phone{seat}", after))
        self.give()

    def host(self, label):
        (prompt,) = [p for p in self.panel.prompts if p.kind is Kind.HOST and p.label == label]
        self.give(Act(None, prompt.action))

    def offered(self):
        return [each.label for each in self.panel.prompts if each.kind is Kind.HOST]

    def roller(self):
        self.wait_for(lambda panel: panel.waiting_for and not panel.question)
        (seat,) = self.panel.waiting_for
        return seat

    def move(self):
        """Whatever comes next. Who knows an answer changes from question to question."""
        waiting, turn = self.panel.waiting_for, len(self.answered)
        if self.panel.racing:
            self.tap(waiting[turn % len(waiting)], "Buzz")
        elif self.panel.asking and waiting:
            self.say([seat for seat in waiting if (seat + turn) % 3], after=1000 + turn)
            self.say([seat for seat in waiting if not (seat + turn) % 3], right=False)
        elif not waiting or self.labels(waiting[0]) == ["Buzz"]:
            self.hurry()
        elif numbers := [int(each) for each in self.labels(waiting[0]) if each.isdigit()]:
            total = int(self.panel.message.split("make ")[1].split(".")[0])
            ways = (way for size in range(1, 5) for way in combinations(numbers, size))
            for label in (*next(way for way in ways if sum(way) == total), "Take"):
                self.tap(waiting[0], str(label))
        else:
            self.tap(waiting[0], self.labels(waiting[0])[0])

    def hurry(self):
        go = [each for each in self.panel.prompts if each.action.name == "go"]
        self.give(*(Act(None, each.action) for each in go[:1]), frames=1 if go else 10)

    def play_until(self, goal):
        for _ in range(5000):
            if goal():
                return
            self.move()
        raise AssertionError(self.text)

    def play_to_the_end(self):
        self.play_until(lambda: self.panel.screen.startswith("WinnerScreen"))


def guest(seat):
    name = NAMES[seat] if seat < len(NAMES) else f"Guest {seat + 1}"
    return Guest(name, f"phone{seat}", face=seat % 8, team=seat % 2)
