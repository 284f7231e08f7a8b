import pytest

from engine.input import Key
from retrodice.hosts.sdl import pygame
from retrodice.hosts.window.gamepads import Gamepads
from retrodice.hosts.window.keyboard import Keyboard


def key_event(scancode, key, typed="", mod=0):
    return pygame.event.Event(pygame.KEYDOWN, scancode=scancode, key=key, unicode=typed, mod=mod)


@pytest.mark.parametrize(
    ("event", "key", "position"),
    [
        (key_event(pygame.KSCAN_Z, ord("y"), "y"), "y", "z"),  # QWERTZ
        (key_event(pygame.KSCAN_SLASH, ord("!"), "!"), "!", "/"),  # AZERTY
        (key_event(pygame.KSCAN_PERIOD, ord("."), ">"), ">", "."),
        (key_event(pygame.KSCAN_GRAVE, 1 << 30), "`", "`"),  # a dead key left of 1
        (key_event(pygame.KSCAN_EQUALS, 1 << 30), "shift", "="),  # the German acute accent
        (key_event(pygame.KSCAN_LEFTBRACKET, ord("^")), "shift", "["),  # the French circumflex
        (key_event(pygame.KSCAN_E, ord("e"), "é"), "é", "e"),  # the letter after it
        (key_event(pygame.KSCAN_SEMICOLON, ord("ö"), "Ö"), "Ö", ";"),
        (key_event(pygame.KSCAN_A, ord("a"), "\x01"), "a", "a"),  # with Ctrl
        (key_event(pygame.KSCAN_KP_8, pygame.K_KP_8), "8", "kp8"),
        (key_event(pygame.KSCAN_KP_ENTER, pygame.K_KP_ENTER, "\r"), "return", "kpenter"),
        (key_event(pygame.KSCAN_SPACE, ord(" "), " "), "space", "space"),
        (key_event(pygame.KSCAN_UP, pygame.K_UP), "up", "up"),
        (key_event(pygame.KSCAN_RSHIFT, pygame.K_RSHIFT), "shift", "rshift"),
        (key_event(pygame.KSCAN_F12, pygame.K_F12), "f12", "f12"),
        (key_event(pygame.KSCAN_RETURN, pygame.K_RETURN, "\r", pygame.KMOD_LALT), "f11", "return"),
    ],
)
def test_a_key_has_what_was_typed_and_where_it_lies(event, key, position):
    assert Keyboard().press(event) == Key(key, position, True)


def test_a_release_matches_its_press_though_shift_has_changed():
    keyboard = Keyboard()
    keyboard.press(key_event(pygame.KSCAN_A, ord("a"), "A"))
    assert keyboard.release(key_event(pygame.KSCAN_A, ord("a"), "a")) == Key("A", "a", False)


def pad(pads, kind, instance, **details):
    return pads.translate(pygame.event.Event(kind, instance_id=instance, **details))


def test_each_pad_is_its_own_buzzer():
    pads, fire = Gamepads(), {"button": pygame.CONTROLLER_BUTTON_A}
    assert pad(pads, pygame.CONTROLLERBUTTONDOWN, 7, **fire) == [Key("return", "pad1-fire", True)]
    assert pad(pads, pygame.JOYBUTTONDOWN, 3, button=0) == [Key("return", "pad2-fire", True)]


def test_a_stick_near_its_threshold_does_not_chatter():
    pads = Gamepads()
    leans = (0.2, 0.7, 0.55, 0.65, 0.1, -0.9)
    changes = [
        key for lean in leans for key in pad(pads, pygame.JOYAXISMOTION, 0, axis=1, value=lean)
    ]
    assert [(key.key, key.down) for key in changes] == [
        ("down", True),
        ("down", False),
        ("up", True),
    ]


def test_a_pad_pulled_out_lets_go_and_its_number_is_free_again():
    pads = Gamepads()
    assert pad(pads, pygame.JOYHATMOTION, 0, value=(0, 1)) == [Key("up", "pad1-up", True)]
    assert pad(pads, pygame.JOYDEVICEREMOVED, 0) == [Key("up", "pad1-up", False)]
    assert pad(pads, pygame.JOYBUTTONDOWN, 5, button=2) == [Key("escape", "pad1-back", True)]


def test_a_held_direction_repeats_until_it_is_let_go():
    pads = Gamepads()
    (up,) = pad(pads, pygame.JOYHATMOTION, 0, value=(0, 1))
    assert [pads.repeats(now) for now in (0, 0.3, 0.45, 0.5, 0.6)] == [[], [], [up], [], [up]]
    pad(pads, pygame.JOYHATMOTION, 0, value=(0, 0))
    pad(pads, pygame.JOYBUTTONDOWN, 0, button=0)
    assert pads.repeats(1) == pads.repeats(2) == []
