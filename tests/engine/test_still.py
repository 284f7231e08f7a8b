from dataclasses import dataclass, field

from engine.still import still


@dataclass
class Slate:
    marks: list = field(default_factory=list)

    def copy(self):
        return Slate(list(self.marks))


def test_a_drawing_is_made_again_only_for_another_surface_or_state():
    made = []

    @still
    def draw(slate, state):
        made.append(state)
        slate.marks.append(state)

    def drawn(state, *under):
        draw(slate := Slate(list(under)), state)
        slate.marks.append("die")  # which must not reach the kept drawing
        return slate.marks

    assert drawn("a") == drawn("a") == drawn("a") == ["a", "die"]
    assert drawn("b") == ["b", "die"]
    assert drawn("b", "felt") == ["felt", "b", "die"]
    assert made == ["a", "b", "b"]
