import pytest

from engine.input import Key
from tests.c64.computer.bench import lines, peek, press, program, run, start, tick

RECORDER = """
    {}
    loop: jsr $FFE4 | beq loop
    ldx $C0FF | sta $C000,x | inc $C0FF
    {}
    jmp loop
"""
PORTS = "sei | lda #$FF | sta $DC00 | : lda $DC00 | sta $C000 | lda $DC01 | sta $C001 | jmp :-"


def recorder(first="lda #14 | jsr $FFD2", after_each="nop", **options):
    return run(RECORDER.format(first, after_each), frames=10, **options)


def recorded(computer):
    return bytes(peek(tick(computer, 10), count=peek(computer, 0xC0FF)[0]))


@pytest.mark.parametrize("ntsc", [False, True])
def test_a_key_every_two_frames_loses_none_and_falls_no_further_behind(roms, ntsc):
    computer = recorder(roms=roms, ntsc=ntsc)
    press(computer, *"aaAAaA  11!!1:;[]" * 4)
    assert peek(computer, 0xC0FF)[0] >= 17 * 4 - 1
    received = recorded(computer).replace(b"a", b"\xc1")  # Open ROMs uses a capital's other code
    assert received == b"AA\xc1\xc1A\xc1  11!!1:;[]" * 4


def test_named_keys():
    computer = recorder()
    codes = {"up": 145, "down": 17, "left": 157, "right": 29, "home": 19, "end": 147, "escape": 3}
    codes |= {"insert": 148, "backspace": 20, "delete": 20, "return": 13, "£": 92, "^": 94, "`": 95}
    codes |= {"←": 95, "_": 164, "|": 221}
    codes |= {f"f{n}": code for n, code in enumerate((133, 137, 134, 138, 135, 139, 136, 140), 1)}
    press(computer, *codes, "é", "{")
    assert recorded(computer) == bytes(codes.values())


@pytest.mark.parametrize(
    ("modifier", "key", "code"),
    [("shift", ":", 58), ("shift", "return", 141), ("ctrl", "2", 5), ("alt", "a", 176)],
)
def test_modifiers(modifier, key, code):
    computer = recorder()
    computer.give(Key.at(modifier, modifier, down=True))
    press(computer, key)
    assert recorded(computer) == bytes([code])


def test_alt_gr_is_left_to_the_hosts_layout():
    computer = recorder()
    computer.give(Key.at("alt", "ralt", down=True))
    press(computer, "@")
    assert recorded(computer) == b"@"


def test_a_capital_is_a_capital_in_the_set_that_has_no_small_letters():
    computer = recorder(first="nop")
    press(computer, "A", "a")
    computer.give(Key.at("shift", "lshift", down=True))
    press(computer, "A")
    received = recorded(computer).replace(b"a", b"\xc1")  # Open ROMs uses a capital's other code
    assert received == b"AA\xc1"


def test_keys_given_all_at_once_arrive_in_order():
    computer = recorder()
    for key in "hello":
        computer.give(Key.at(key, key, down=True))
        computer.give(Key.at(key, key, down=False))
    assert recorded(computer) == b"HELLO"


def test_keys_typed_ahead_of_a_slow_reader_outlast_the_buffer():
    computer = recorder(after_each="lda $A2 | clc | adc #8 | : cmp $A2 | bne :-")
    press(computer, *"abcdefghijklmnopqrstuvwxyz")
    assert recorded(tick(computer, 140)) == b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def test_keys_typed_before_the_program_starts_reach_it(roms):
    computer = start(program(RECORDER.format("nop", "nop")), roms=roms)
    press(computer, *"early")
    assert recorded(tick(computer, 10)) == b"EARLY"


def test_a_program_that_scans_without_pause_gets_each_key_once():
    computer = recorder(first="lda #14 | jsr $FFD2 | sei | : jsr $FF9F | lda $C6 | beq :-")
    press(computer, "Q")
    assert recorded(computer) == b"\xd1"


def test_only_some_keys_repeat_when_held():
    computer = recorder()
    for key in ("a", "space"):
        for _ in range(40):
            computer.give(Key.at(key, key, down=True))
            computer.tick()
        computer.give(Key.at(key, key, down=False))
    assert recorded(computer).rstrip() == b"A"
    assert 6 <= recorded(computer).count(b" ") <= 10


def test_the_matrix_can_be_scanned_backwards():
    computer = run("""
        sei | lda #0 | sta $DC02 | lda #$FF | sta $DC03 | lda #%11111011 | sta $DC01
        : lda $DC00 | sta $C000 | jmp :-
    """)
    for key in "ads":
        computer.give(Key.at(key, key, down=True))
    assert peek(tick(computer, 5)) == [0b11111001]  # A and D share line 2 of port B


def test_three_keys_make_a_ghost():
    computer = run("sei | lda #%11111011 | sta $DC00 | : lda $DC01 | sta $C000 | jmp :-")
    for key in "daw":
        computer.give(Key.at(key, key, down=True))
    assert peek(tick(computer, 5)) == [0b11111001]  # D, and R where W's line crosses D's


@pytest.mark.parametrize(
    ("key", "position", "ports"),
    [
        ("8", "kp8", [0xFE, 0xFF]),
        ("3", "kp3", [0xF5, 0xFF]),
        ("0", "kp0", [0xEF, 0xFF]),
        ("return", "pad1-fire", [0xEF, 0xFF]),
        ("left", "pad2-left", [0xFF, 0xFB]),
    ],
)
def test_joysticks(key, position, ports):
    computer = run(PORTS)
    computer.give(Key.at(key, position, down=True))
    computer.give(Key.at(key, position, down=False))
    assert peek(tick(computer, 1), count=2) == ports
    assert peek(tick(computer, 1), count=2) == [0xFF, 0xFF]
    press(computer, "pagedown")
    computer.give(Key.at(key, position, down=True))
    assert peek(tick(computer, 3), count=2) == ports[::-1]


def test_run_stop_is_seen_by_the_kernal(roms):
    computer = run(": jsr $FFE1 | bne :- | inc $C000", frames=10, roms=roms)
    assert peek(computer) == [0]
    press(computer, "escape")
    assert peek(computer) == [1]


def test_restore_is_an_nmi():
    computer = run("""
        lda #<nmi | sta $0318 | lda #>nmi | sta $0319 | sei | jmp done
        nmi: inc $C000 | rti
    """)
    press(computer, "pageup", "pageup")
    assert peek(computer) == [2]


def test_restore_ends_a_program_only_with_run_stop():
    computer = run("lda #'x' | jsr $FFD2")
    press(computer, "pageup")
    assert (lines(tick(computer, 5)), computer.finished) == (["X"], False)
    computer.give(Key.at("escape", "escape", down=True))
    press(computer, "pageup")
    assert (lines(tick(computer, 5)), computer.finished) == ([""], True)
