import pytest

from engine.input import KEYBOARD, HeldKeys, Key, is_remote


@pytest.mark.parametrize(
    ("place", "device", "position"),
    [
        ("z", KEYBOARD, "z"),
        ("-", KEYBOARD, "-"),
        ("kp-", KEYBOARD, "kp-"),
        ("pad10-fire", "pad10", "fire"),
    ],
)
def test_a_place_names_its_device(place, device, position):
    key = Key.at("x", place, down=True)
    assert (key.device, key.position, key.place) == (device, position, place)


def test_any_other_device_is_remote():
    devices = [KEYBOARD, "pad1", "pad12", "paddy", "pad0", "phone"]
    assert list(filter(is_remote, devices)) == ["paddy", "pad0", "phone"]


def test_only_keys_that_move_or_erase_repeat():
    held = HeldKeys()
    for name, repeats in (("left", True), ("backspace", True), ("return", False), ("z", False)):
        acts = [held.acts(Key(name, name, down)) for down in (True, True, False, True)]
        assert acts == [True, repeats, False, True]


def test_one_device_neither_holds_nor_releases_the_keys_of_another():
    held, fire = HeldKeys(), Key("return", "fire", True, "pad1")
    assert held.acts(fire)
    assert held.acts(fire._replace(device="pad2"))
    held.acts(fire._replace(device="pad2", down=False))
    assert not held.acts(fire)
