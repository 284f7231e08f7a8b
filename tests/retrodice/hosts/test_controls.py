import pytest

from engine.input import Key, Unplugged
from retrodice.hosts.sdl import pygame
from retrodice.hosts.window.gamepads import Gamepads
from retrodice.hosts.window.keyboard import Keyboard


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield Keyboard()
    pygame.quit()


def down(place, cap=None, mod=0, kind=pygame.KEYDOWN):
    """`unicode` is filled in as pygame does on Windows and macOS, whatever was typed."""
    code = getattr(pygame, f"K_{place}", 1 << 30) if cap is None else ord(cap)
    scancode = getattr(pygame, f"KSCAN_{place}")
    return pygame.event.Event(kind, scancode=scancode, key=code, unicode=cap or "", mod=mod)


def up(place):
    return down(place, kind=pygame.KEYUP)


def text(typed):
    return pygame.event.Event(pygame.TEXTINPUT, text=typed)


def changes(keyboard, *events):
    return [*(key for event in events for key in keyboard.translate(event)), *keyboard.settle()]


@pytest.mark.parametrize(
    ("event", "key", "position"),
    [
        (down("Z", "y"), "y", "z"),  # QWERTZ
        (down("SLASH", "!"), "!", "/"),  # AZERTY
        (down("S", "ы"), "ы", "s"),
        (down("A", "a", pygame.KMOD_LSHIFT), "A", "a"),
        (down("MINUS", "ß", pygame.KMOD_LSHIFT), "ß", "-"),
        (down("GRAVE"), "`", "`"),  # a dead key left of 1
        (down("KP_8"), "8", "kp8"),
        (down("KP_ENTER"), "return", "kpenter"),
        (down("SPACE"), "space", "space"),
        (down("UP"), "up", "up"),
        (down("RSHIFT"), "shift", "rshift"),
        (down("F12"), "f12", "f12"),
        (down("PAUSE"), "pause", "pause"),
        (down("RETURN", mod=pygame.KMOD_LALT), "f11", "return"),
    ],
)
def test_a_key_has_its_cap_and_where_it_lies(keyboard, event, key, position):
    assert changes(keyboard, event) == [Key(key, position, True)]


@pytest.mark.parametrize(
    ("events", "typed"),
    [
        ([down("LEFTBRACKET", "^"), up("LEFTBRACKET"), down("O", "o"), text("ô")], ["ô"]),
        ([down("LEFTBRACKET", "^"), down("SPACE"), text("^")], ["^"]),
        ([down("LEFTBRACKET", "^"), down("X", "x"), text("^"), text("x")], ["^", "x"]),
        ([down("C", "c", pygame.KMOD_LGUI)], []),
        ([down("C", "c", pygame.KMOD_LCTRL)], []),
        ([down("Q", "q", pygame.KMOD_RALT), text("@")], ["@"]),
        ([down("SPACE"), text(" "), down("BACKSPACE")], ["space", "backspace"]),
        ([down("N", "n"), up("N"), text("にほ")], ["に", "ほ"]),
        ([down("A", "a"), text("a"), text("a"), up("A"), down("A", "a"), text("a")], ["a", "a"]),
    ],
)
def test_text_comes_from_text_input_alone(keyboard, events, typed):
    keyboard.want_text(True)
    assert [change.key for change in changes(keyboard, *events) if change.down] == typed


def test_cmd_c_is_no_command_either(keyboard):
    assert changes(keyboard, down("C", "c", pygame.KMOD_LGUI), up("C")) == []


def test_a_program_gets_keys_with_ctrl_or_the_commodore_key_and_its_joystick(keyboard):
    keyboard.want_text(True, chords=True)
    events = down("1", "1", pygame.KMOD_LCTRL), down("A", "a", pygame.KMOD_LALT), down("KP_8")
    assert [change.key for change in changes(keyboard, *events)] == ["1", "a", "8"]


def test_a_release_matches_its_press_though_text_is_no_longer_wanted(keyboard):
    keyboard.want_text(True)
    assert changes(keyboard, down("E", "e"), text("É")) == [Key("É", "e", True)]
    keyboard.want_text(False)
    assert changes(keyboard, up("E")) == [Key("É", "e", False)]


def pad(pads, kind, instance, **details):
    return pads.translate(pygame.event.Event(kind, instance_id=instance, **details))


def test_each_pad_is_its_own_buzzer():
    pads, fire = Gamepads(), {"button": pygame.CONTROLLER_BUTTON_A}
    assert pad(pads, pygame.CONTROLLERBUTTONDOWN, 7, **fire) == [
        Key.at("return", "pad1-fire", True)
    ]
    assert pad(pads, pygame.JOYBUTTONDOWN, 3, button=0) == [Key.at("return", "pad2-fire", True)]


def test_a_stick_near_its_threshold_does_not_chatter():
    pads = Gamepads()
    leans = (0.2, 0.7, 0.55, 0.65, 0.1, -0.9)
    moves = [
        key for lean in leans for key in pad(pads, pygame.JOYAXISMOTION, 0, axis=1, value=lean)
    ]
    assert [(key.key, key.down) for key in moves] == [("down", True), ("down", False), ("up", True)]


def test_a_pad_pulled_out_lets_go_and_its_number_is_free_again():
    pads = Gamepads()
    assert pad(pads, pygame.JOYHATMOTION, 0, value=(0, 1)) == [Key.at("up", "pad1-up", True)]
    assert pad(pads, pygame.JOYDEVICEREMOVED, 0) == [
        Key.at("up", "pad1-up", False),
        Unplugged("pad1"),
    ]
    assert pad(pads, pygame.JOYBUTTONDOWN, 5, button=2) == [Key.at("escape", "pad1-back", True)]


def test_a_held_direction_repeats_until_it_is_let_go():
    pads = Gamepads()
    (held,) = pad(pads, pygame.JOYHATMOTION, 0, value=(0, 1))
    assert [pads.repeats(now) for now in (0, 0.3, 0.45, 0.5, 0.6)] == [[], [], [held], [], [held]]
    pad(pads, pygame.JOYHATMOTION, 0, value=(0, 0))
    pad(pads, pygame.JOYBUTTONDOWN, 0, button=0)
    assert pads.repeats(1) == pads.repeats(2) == []


def test_a_pad_pulled_out_leaves_the_others_held_and_numbered_as_they_were():
    pads = Gamepads()
    pad(pads, pygame.JOYHATMOTION, 0, value=(0, 1))
    (held,) = pad(pads, pygame.JOYHATMOTION, 1, value=(1, 0))
    assert held == Key("right", "right", True, "pad2")
    pads.repeats(0)
    assert len(pads.repeats(1)) == 2
    assert pad(pads, pygame.JOYDEVICEREMOVED, 0) == [
        Key("up", "up", False, "pad1"),
        Unplugged("pad1"),
    ]
    assert pads.repeats(2) == [held]
    assert pad(pads, pygame.JOYHATMOTION, 1, value=(0, 0)) == [held._replace(down=False)]
