"""Questions that no 1987 file could hold."""

from disk.quest import Question

ICE = Question(
    "Why does ice float on water?",
    (
        "It is less dense than the liquid that it freezes from",
        "It is colder than the water and cold things always rise",
        "It traps warm air in bubbles as it slowly freezes over",
        "It is pushed up by the salt that it leaves in the water",
    ),
    0,
    explanation="Its crystals hold the molecules further apart than they are in the liquid.",
)
CIRCLE = Question(
    "A circle’s radius is r. Which of these is its area, if r ≥ 10⁻²?",
    ("2πr", "πd", "½πr", "√r", "πr²", "π × r^2"),
    4,
    also_correct=(5,),
)
CITIES = Question(
    "Which city lies in Poland? Какой город находится в Польше? Ποια πόλη είναι στην Πολωνία;",
    ("Łódź", "Győr", "Košice", "İzmir", "Київ", "Αθήνα"),
    0,
)
TRAIN = Question(
    "A train leaves the coast at nine and climbs towards the mountains at a steady 60 km/h. "
    "An hour later a second train leaves the same station, on the next track, at 90 km/h. "
    "Neither stops on the way. What happens?",
    (
        "The second train draws level at noon, 180 km from the coast",
        "The second train draws level at eleven, 120 km from the coast",
        "The first train stays ahead all day",
        "They pass each other at ten",
    ),
    0,
)
FULL = Question(
    " ".join(f"Line {row} of the question fills its row." for row in range(1, 9)),
    tuple(f"Answer {letter} is far too long for one row, so it takes two" for letter in "UVWXYZ"),
    2,
)
TOKYO = Question("日本の首都は?", ("大阪", "京都", "東京"), 2, explanation="一八六八年からです。")
BORROWED = Question("Name a fruit.", ("Apple", "Pear", "Oslo"), 0, borrowed=(1, 2))
