"""Peek, poke, labels and the debug cartridge, from Python and from scripts."""

import subprocess

import pytest

from retrodice import Error, launch
from tests.c64.computer.bench import open_roms, program
from tests.retrodice.testing.programs import CLEAR, CLOCK, SPRITE, running, started
from tests.support import need_program, retrodice

ACME = """*=$0801
!byte 11,8,10,0,$9e,"2","0","6","1",0,0,0
  lda status
  sta $d7ff
  inc status
stay jmp stay
status !byte 7
"""


@pytest.mark.parametrize("own_roms", [True, False])
def test_acme_s_labels_and_a_poke_before_the_program_has_loaded(tmp_path, own_roms):
    (tmp_path / "a.a").write_text(ACME)
    command = [need_program("acme"), "-f", "cbm", "-o", "a.prg", "--vicelabels", "a.lbl", "a.a"]
    subprocess.run(command, cwd=tmp_path, check=True)
    files = {"program": tmp_path / "a.prg", "labels": tmp_path / "a.lbl"}
    game = launch("run", debug_cart=True, roms=None if own_roms else open_roms(), **files)
    assert (game.peek("status"), game.peek("stay+3"), game.exit_code) == (b"\7", b"\7", None)
    game.poke("status", b"\x2a")
    game.wait_for(lambda game: game.finished)
    game.tick()
    assert (game.exit_code, game.peek(".status")) == (42, b"\x2a")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: game.peek("scor"), "has no label 'scor'; did you mean '_score'"),
        (lambda game: game.peek("loop"), r"at \$0900 and \$0A00"),
        (lambda game: game.peek(0xFFFF, 2), "do not lie within"),
        (lambda game: game.peek(-1), "do not lie within"),
        (lambda game: game.poke("score", [256]), "each 0 to 255"),
        (lambda game: game.poke("score", "a"), "takes bytes"),
        (lambda game: launch("dicey").peek(0), "no 6502 program"),
    ],
)
def test_refusals(tmp_path, call, cause):
    labels = "al 00C000 ._score\r\nal 000900 .loop\r\nal 000A00 .loop\r\n"
    (tmp_path / "a.lbl").write_bytes(labels.encode("utf-16"))
    with pytest.raises(Error, match=cause):
        call(started(tmp_path, "", labels=tmp_path / "a.lbl"))


def test_a_peek_clears_no_register(tmp_path):
    twins = "lda #13 | sta $7f9 | lda #100 | sta $d002 | sta $d003 | lda #3 | sta $d015"
    game = running(tmp_path, f"sei | {SPRITE} | {twins}")
    first = game.peek(0xD000, 0x1000)
    assert (first[0x1E], first[0xC0D] & 1) == (3, 1)
    assert game.peek(0xD000, 0x1000) == first


def test_a_poke_wakes_a_program_that_waits_for_it(tmp_path):
    source = f"lda #0 | sta 2 | {CLEAR}\nw: lda 2 | beq w | lda #65 | jsr $ffd2 | sta $d7ff"
    game = running(tmp_path, source, debug_cart=True)
    game.tick(50)
    game.poke(2, 1)
    game.tick()
    assert (game.exit_code, game.text()[0]) == (65, "A")


@pytest.mark.parametrize(
    ("source", "flag", "status"),
    [
        ("lda #0 | sta $d7ff", "--debug-cart", 0),
        ("lda #255 | sta $d7ff", "--debug-cart", 255),
        ("lda #255 | sta $d7ff", "--mute", 0),
        ("lda #0 | sta $d7df", "--debug-cart", 1),
    ],
)
def test_the_debug_cartridge_sets_the_status(tmp_path, source, flag, status):
    (tmp_path / "a.prg").write_bytes(program(source))
    shot = tmp_path / "a.png"
    result = retrodice("run", tmp_path / "a.prg", "--headless", flag, "--screenshot", shot)
    assert (result.exit_code, shot.exists()) == (status, True)


def test_a_script_has_the_same_steps(tmp_path):
    (tmp_path / "a.prg").write_bytes(program(CLOCK))
    (tmp_path / "a.lbl").write_text("al C:0401 .seconds\n")
    script = tmp_path / "a.script"
    steps = r"""file program a.prg
        file labels a.lbl
        until-match ^00$
        dump a.txt
        until-gone 00
        until-peek seconds $32
        poke seconds 55
        expect-peek $0400 48, $37
        ignore 0 0 2 1  # the clock
        until-still  # but for the clock
        expect a.txt
        ignore
        ignore "\b\d+"
        poke $d020 0
        wait 2
        expect-text a.txt
        """
    script.write_text(steps)
    result = retrodice("run", "--headless", "--script", script)
    assert result.exit_code == 0, result.output
    for more, said in [
        ("expect a.txt", "line 17: the screen differs"),
        ("ignore\nexpect-text a.txt", "row 0, column 1"),
        ("expect-peek $0400 1", "expected $01, got $3"),
        ("poke 2 256", "a byte is 0 to 255"),
    ]:
        script.write_text(steps + more)
        result = retrodice("run", "--headless", "--script", script)
        assert (result.exit_code, said in result.stderr) == (1, True), result.stderr
