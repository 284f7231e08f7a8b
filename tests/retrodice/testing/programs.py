"""Small 6502 programs to test the kit on."""

from retrodice import launch
from tests.c64.computer.bench import program

CLEAR = "lda #147 | jsr $ffd2"
# A digit at the top left goes up once a second, with a letter beside it that carries.
CLOCK = f"""{CLEAR} | lda #48 | sta $0400 | sta $0401
tick: lda $a2 | cmp #60 | bcc tick | lda #0 | sta $a2 | inc $0401 | lda $0401 | cmp #58 | bne tick
lda #48 | sta $0401 | inc $0400 | jmp tick"""
CURSOR = f"{CLEAR} | lda #0 | sta $cc"
SPRITE = """ldx #62 | lda #255
fill: sta $340,x | dex | bpl fill | lda #13 | sta $7f8 | lda #1 | sta $d015 | lda #100 | sta $d000
sta $d001"""


def started(folder, source, **options):
    (folder / "a.prg").write_bytes(program(source))
    return launch("run", program=folder / "a.prg", **options)


def running(folder, source, **options):
    game = started(folder, source, **options)
    game.tick(5)
    return game
