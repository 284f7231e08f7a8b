import pytest

from engine.input import Guest
from engine.seating import Seats, match_guests
from rules.players import Level, Player


@pytest.mark.parametrize(
    ("before", "after", "pad", "seats"),
    [
        ([], ["pad1"], "pad1", [0, 1]),
        (["pad2"], [], "pad2", [0, 1]),
        ([], ["pad2"], "pad2", [1]),
        (["pad1", "pad2"], [], "pad1", [0]),
        (["pad1", "pad3"], [], "pad3", []),
        ([], ["pad10"], "pad10", []),
    ],
)
def test_which_seats_a_pad_acts_for(before, after, pad, seats):
    given = Seats()
    for each in before:
        given.note(each)
    given.assign_pads([True, True, False])
    for each in after:
        given.note(each)
    assert [seat for seat in range(3) if given.allows(pad, seat)] == seats


def test_any_pad_stands_in_for_an_unplugged_one_until_it_is_back():
    seats = Seats()
    seats.assign_pads([True, True])
    for pad in ("pad1", "pad2", "pad3"):
        seats.note(pad)
    seats.unplug("pad1")
    assert seats.allows("pad2", 0) and seats.allows("pad3", 0) and not seats.allows("pad3", 1)
    seats.note("pad1")
    assert not seats.allows("pad2", 0)


def test_a_phone_acts_for_its_own_seat_alone_and_the_keyboard_for_all():
    seats = Seats()
    seats.assign(["a", "b"])
    everywhere = (None, 0, 1, 2)
    assert [seat for seat in everywhere if seats.allows("b", seat)] == [1]
    assert [seat for seat in everywhere if seats.allows("pad1", seat)] == [None]
    assert all(seats.allows("keyboard", seat) for seat in everywhere)


def test_guests_find_their_players_by_name_and_stand_in_for_people_only():
    players = [Player("ANNA"), Player("NOVICE", Level.NOVICE), Player("GONE"), Player("ZOË")]
    guests = [Guest("Onlooker", playing=False), Guest("zoë"), Guest("New"), Guest("anna")]
    assert match_guests(players, guests) == {0: 3, 2: 2, 3: 1}
