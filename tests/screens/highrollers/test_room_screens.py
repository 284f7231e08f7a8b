"""The screens of Everyone answers, with 30 guests."""

from c64.dump import read_dump
from tests.c64.highrollers.room import Room

SUMS = "question,a,b,c,d,correct\nWhat is twice 1?,3,2,4,5,b\nWhat is twice 2?,5,6,4,7,c\n"


def test_a_short_evening(screens, tmp_path):
    def check(name, once_it_says):
        room.wait_for(lambda panel: once_it_says in panel.message)
        screens.check(game, name)
        assert (read_dump(game.dump()).pixels() == game.pixels()).all()

    (tmp_path / "sums.csv").write_text(SUMS)
    game = screens.launch("highrollers", disks=[tmp_path / "sums.csv"], order="file", length="quiz")
    room = Room(30, machine=game.machine)
    check("teams", "which team")
    room.question()
    for seat in range(17):
        room.say([seat], after=400 * seat)
    check("count", "Everyone answers")
    room.say(range(17, 30), right=False)
    check("bars", "knew it")
    check("control", "has control")
    room.play_to_the_end()
    check("best-five", "is the best of")
