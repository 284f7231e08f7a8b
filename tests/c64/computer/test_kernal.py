"""Our own KERNAL: its entry points, and how it starts and ends a program."""

import io
import re
import zipfile

import pytest

from c64 import C64Error
from c64.computer.memory import JAM
from disk import writer
from roms_free import kernal as shipped
from scripts.assemble import assemble
from tests.c64.computer import bench
from tests.c64.computer.bench import (
    Kernal,
    disk_with,
    lines,
    machine_code,
    peek,
    press,
    program,
    run,
    start,
    tick,
)
from tests.support import ROOT, need_program

MARK = "inc $C000 | rts"


def listing(*statements, address=0x0801):
    text = bytearray()
    for number, statement in enumerate(statements, 1):
        link = address + len(text) + len(statement) + 5
        text += link.to_bytes(2, "little") + bytes([number, 0]) + statement + b"\0"
    return address.to_bytes(2, "little") + text + b"\0\0"


def test_the_shipped_bytes_come_from_the_source():
    need_program("ca65")
    kernal, basic = shipped.roms()
    assert assemble("kernal") == basic + kernal


def test_every_address_in_the_manual_holds_code():
    page = (ROOT / "roms_free/kernal/kernal.s").read_text(encoding="utf-8")
    table = page.split("these addresses:")[1].split("\n; Programs")[0]
    kernal, basic = shipped.roms()
    addresses = [int(each, 16) for each in re.findall(r"\$(\w{4})", table)]
    assert len(addresses) > 50
    for address in addresses:
        assert (kernal if address >= 0xE000 else basic)[address & 0x1FFF] != JAM, hex(address)


def test_a_program_finds_the_usual_state(roms):
    computer = run("nop", frames=10, roms=roms)
    vectors = "31ea 66fe 47fe 4af3 91f2 0ef2 50f2 33f3 57f1 caf1 edf6 3ef1 2ff3 66fe a5f4 edf5"
    assert bytes(peek(computer, 0x0314, 32)) == bytes.fromhex(vectors)
    for address, value in {
        0: 0x2F,
        1: 0x37,
        0x2C: 8,
        0x9A: 3,
        0xBA: 8,
        0x288: 4,
        0x289: 10,
    }.items():
        assert peek(computer, address) == [value], hex(address)


def test_a_program_that_returns_leaves_its_screen_up():
    computer = run("lda #'x' | jmp $FFD2", frames=3)
    assert computer.finished
    assert lines(tick(computer, 5)) == ["X"]


def test_an_interrupt_routine_that_is_left_behind_goes_on():
    computer = run("""
        sei | lda #<irq | sta $0314 | lda #>irq | sta $0315 | cli | rts
        irq: inc $C000 | jmp $EA31
    """)
    assert peek(tick(computer, 20))[0] > 25
    assert not computer.finished


@pytest.mark.parametrize("way_out", ["$EA31", "$EA34", "$EA7B", "$EA7E", "$EA81", "$FEBC"])
def test_ways_out_of_an_interrupt(way_out):
    acknowledge = "bit $DC0D" if way_out in ("$EA81", "$FEBC") else "nop"
    computer = run(
        f"""
        sei | lda #<irq | sta $0314 | lda #>irq | sta $0315 | lda #1 | ldx #2 | ldy #3 | cli
        jmp done
        irq: inc $C000 | {acknowledge} | lda #0 | tax | tay | jmp {way_out}
        """,
        frames=10,
    )
    cpu = computer.board.cpu
    assert (cpu.a, cpu.x, cpu.y, cpu.sp) == (1, 2, 3, 0xF6)
    assert peek(computer)[0] in (11, 12)


def test_printing_routines():
    kernal = Kernal()
    kernal.ram[0xC100:0xC104] = b"HI \0"
    kernal.call(0xAB1E, a=0x00, y=0xC1)
    for number in (0, 10, 65535):
        kernal.call(0xBDCD, a=number >> 8, x=number & 0xFF), kernal.call(0xAB3F)
    kernal.call(0xAAD7)
    assert kernal.call(0xE716, ord("A"), 7, 8, carry=True)[:4] == (ord("A"), 7, 8, False)
    kernal.call(bench.PLOT, x=2, y=4), kernal.call(bench.CHROUT, ord("B"))
    assert kernal.call(bench.PLOT, carry=True)[1:3] == (2, 5)
    kernal.ram[0xD6], kernal.ram[0xD3] = 3, 1
    kernal.call(0xE56C), kernal.call(0xEA13, a=3, x=1)
    kernal.call(0xE566), kernal.call(bench.CHROUT, ord("O"))
    assert lines(kernal.computer) == ["OI 0 10 65535", "A", "    B", " C"]
    kernal.call(0xE9FF, x=1), kernal.call(0xE8EA)
    assert lines(kernal.computer) == ["", "    B", " C"]
    kernal.call(0xE544)
    assert lines(kernal.computer) == [""]


@pytest.mark.parametrize("page", [0xCC, 0xE0])
def test_printing_follows_the_screen_to_another_page(page):
    computer = run(f"""
        lda #{page} | sta $0288 | jsr $E544 | lda #'x' | jsr $FFD2
        sei | lda #$35 | sta $01 | lda {page << 8} | sta $C000
    """)
    assert peek(computer) == [24]


def test_the_setting_up_routines_undo_a_programs_changes():
    computer = run(
        """
        sei | lda #0 | sta $D020 | sta $D011 | sta $DD00 | sta $DC0E | sta $0315 | inc $0400
        jsr $FD15 | jsr $FDA3 | jsr $FF5B | cli | lda #'x' | jsr $FFD2
        : jsr $FFE4 | beq :- | jsr $FFD2
        """,
        frames=8,
    )
    press(computer, "y")
    assert (lines(computer), computer.frame().indices()[0, 0]) == (["XY"], 14)


def test_the_clock_wraps_at_midnight():
    kernal = Kernal()
    kernal.call(bench.SETTIM, *(24 * 60 * 60 * 60 - 2).to_bytes(3, "little"))
    tick(kernal.computer, 5)
    assert 3 <= int.from_bytes(kernal.call(bench.RDTIM)[:3], "little") <= 7


def test_the_cursor_blinks_while_a_line_is_awaited_and_leaves_no_trace():
    computer = run("jsr $FFCF | rts")
    assert {tick(computer, 1).frame().text()[0] for _ in range(40)} == {" ", "█"}
    press(computer, "a", "return")
    assert lines(tick(computer, 3)) == ["A"]


@pytest.mark.parametrize(
    "statements",
    [
        [b"\x9e 2304"],
        [b"\x9e(2304) BY ME"],
        [b"\x8f TITLE: NOT \x99", b": \x9e2304:\x8f"],
        [b"\x9e\xc2(43)\xaa256\xac\xc2(44)\xaa255"],
    ],
)
def test_sys_lines(statements):
    computer = start(listing(*statements).ljust(2 + 2304 - 0x0801, b"\0") + machine_code(MARK))
    assert (peek(tick(computer, 4)), computer.finished, computer.drain_events()) == ([1], True, [])


@pytest.mark.parametrize("address", [0x0801, 0x0401, 0x1C01])
@pytest.mark.parametrize("statement", [b'\x99"HI"', b"\x9e", b"\x9e99999", b"\x9e1\xad0", b"\x8f"])
def test_basic_is_pointed_to_roms(statement, address):
    with pytest.raises(C64Error, match=r"needs BASIC.*--roms"):
        start(listing(statement, address=address))


def test_basic_after_the_sys_line_is_mentioned():
    code = listing(b"\x9e2304", b'\x99"HI"').ljust(2 + 2304 - 0x0801, b"\0") + machine_code(MARK)
    [notice] = tick(start(code), 4).drain_events()
    assert "--roms" in notice.text


def test_an_unpacker_can_run_what_it_unpacked():
    computer = run("""
        inc $C000 | lda $C000 | cmp #2 | beq done | jsr $A659 | jsr $A533 | jmp $A7AE
    """)
    assert peek(computer) == [2]


def test_code_with_no_sys_line_is_started_at_its_first_byte(roms):
    computer = start(disk_with(b"\x00\xc1" + machine_code(MARK, 0xC100)), roms=roms)
    assert peek(tick(computer, 12)) == [1]


@pytest.mark.parametrize("vector", [0x0302, 0x0326, 0x0328])
def test_a_program_may_start_itself_through_a_vector(vector):
    usual = bytes(peek(run("nop"), 0x0300, 0x34))
    vectors = usual[: vector - 0x0300] + b"\xa7\x02"
    code = machine_code("inc $C000", 0x02A7).ljust(0x0300 - 0x02A7, b"\0")
    assert peek(tick(start(disk_with(b"\xa7\x02" + code + vectors)), 3)) == [1]


def test_a_program_may_start_itself_through_the_stack():
    code = b"\x00\x01" + b"\x02" * 0x103 + machine_code("inc $C000", 0x0203)
    assert peek(tick(start(disk_with(code)), 3)) == [1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("jsr $B79E", r"calls \$B79E, a part of BASIC .*--roms"),
        ("jmp $E097", r"calls \$E097, a part of the KERNAL .*--roms"),
        ("nop | brk", r"BRK .* at \$0813.*--roms"),
        ("nop | .byte $12", r"stopped at \$0813 on opcode \$12"),
        (".byte $12, 0", r"stopped at \$0812 on opcode \$12"),
        ("jmp $D020", r"halted at \$D023"),
    ],
)
def test_what_cannot_run_stops_with_a_message_and_its_screen(source, message):
    computer = start(program(f"lda #'x' | jsr $FFD2 | {source}"))
    with pytest.raises(C64Error, match=message):
        tick(computer, 3)
    assert computer.finished
    assert lines(tick(computer, 2)) == ["X"]


def test_the_program_is_chosen_by_name(roms):
    image = writer.put(disk_with(program(MARK), notes=b"1"), b"TWO", program("dec $C000"), "PRG")
    image = writer.put(image, b"\x12\xd3", program("lda #7 | sta $C000"), "PRG")
    for name, result in ((None, 1), ("two", 255), ("T*", 255), ("??", 7)):
        assert peek(tick(start(image, name, roms=roms), 10)) == [result]


def test_a_program_in_an_archive_is_found():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("data.d64", writer.new())
        archive.writestr("games/hello.prg", program(MARK))
    assert peek(tick(start(packed.getvalue(), "hello"), 3)) == [1]


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (writer.new(), None, "holds no program"),
        (disk_with(b"\x01\x08\x60"), "notes", 'no program called "notes"; it has "MAIN"'),
        (disk_with(b"\x01\x08"), None, '"MAIN": is empty'),
        (disk_with(b"\xff\xff12"), None, "past the end of memory"),
    ],
    ids=["blank", "name", "empty", "long"],
)
def test_nothing_to_run(source, name, message):
    with pytest.raises(C64Error, match=message):
        start(source, name)
