"""Drive 8, through the KERNAL's calls."""

import gzip
import subprocess

import pytest

import disk
from c64 import C64Error
from c64.computer import Computer
from disk import writer
from engine.events import DiskChanged, Notice
from tests.c64.computer import bench
from tests.c64.computer.bench import Kernal, disk_with, program, run, tick
from tests.support import need_program


def status(kernal):
    if 15 not in kernal.ram[0x0259 : 0x0259 + kernal.ram[0x98]]:
        kernal.open(b"", 15)
    return kernal.read(15).decode().rstrip("\r")


def command(kernal, text):
    status(kernal)
    kernal.write(text, 15)
    return status(kernal)


def files(kernal):
    listed = disk.open_image(kernal.computer.disk_bytes()).files[1:]
    return {file.name: file.read() for file in listed}


def put(kernal, name, content):
    kernal.open(name)
    kernal.write(content)
    kernal.call(bench.CLOSE, 2)
    return status(kernal)[:2]


def load(kernal, name, secondary=0, verify=0):
    kernal.name(name, secondary=secondary)
    return kernal.call(bench.LOAD, verify, 0x00, 0x40)


def listing(kernal, name=b"$"):
    end = load(kernal, name)
    rest, shown = bytes(kernal.ram[0x4000 : end.x | end.y << 8]), []
    while rest != b"\0\0":
        text = rest[4:].partition(b"\0")[0]
        shown.append(f"{int.from_bytes(rest[2:4], 'little')} {text.decode('latin-1')}".rstrip())
        rest = rest[5 + len(text) :]
    return shown


@pytest.mark.parametrize("by", [bench.CHRIN, bench.GETIN])
def test_reading_marks_the_last_byte(roms, by):
    kernal = Kernal(roms, notes=b"A\0B")
    assert kernal.open(b"0:NOTES,S,R") is None
    assert kernal.read(by=by) == b"A\0B"
    assert kernal.call(bench.READST).a == 0x40
    assert (kernal.read(), kernal.call(bench.READST).a) == (b"\r", 0x42)


def test_writing_replacing_and_appending(roms):
    kernal = Kernal(roms)
    assert put(kernal, b"0:NEW,S,W", b"ONE") == "00"
    assert put(kernal, b"NEW,W", b"TWO") == "63"
    assert files(kernal) == {"NEW": b"ONE"}
    assert put(kernal, b"@0:NEW,SEQ,WRITE", b"THREE") == "00"
    assert put(kernal, b"NEW,A", b"!") == "00"
    assert files(kernal) == {"NEW": b"THREE!"}


def test_save_load_and_verify(roms):
    kernal = Kernal(roms)
    kernal.ram[0x5000:0x5003], kernal.ram[0xFB:0xFD] = b"abc", b"\x00\x50"
    kernal.name(b"PART")
    assert kernal.error(bench.SAVE, 0xFB, 0x03, 0x50) is None
    assert files(kernal) == {"PART": b"\x00\x50abc"}
    assert load(kernal, b"P?R*")[1:4] == (0x03, 0x40, False)
    assert kernal.ram[0x4000:0x4003] == b"abc"
    kernal.ram[0x5001] = 0
    load(kernal, b"PART", secondary=1, verify=1)
    assert (kernal.ram[0x90], kernal.ram[0x5001]) == (0x50, 0)
    assert load(kernal, b"PART", secondary=1)[1:4] == (0x03, 0x50, False)
    load(kernal, b"PART", secondary=1, verify=1)
    assert kernal.ram[0x90] == 0x40


def test_the_kernals_error_numbers(roms):
    kernal = Kernal(roms, notes=b"TEXT")
    assert [load(kernal, name).a for name in (b"ABSENT", b"NOTES", b"")] == [4, 4, 8]
    assert [kernal.open(b"X", n, device=n) for n in (1, 2, 4, 9)] == [5] * 4
    kernal.call(bench.CLALL)
    assert kernal.error(bench.CHKIN, x=9) == 3
    assert kernal.open(b"", 9, device=9) is None
    assert (kernal.error(bench.CHKOUT, x=9), kernal.ram[0x90]) == (5, 0x80)
    assert kernal.open(b"", 9) == 2
    assert kernal.open(b"", 1, device=0) is None
    assert kernal.error(bench.CHKOUT, x=1) == 7
    assert [kernal.open(b"", n) for n in range(20, 29)] == [None] * 8 + [1]


def test_the_serial_bus_calls(roms):
    kernal = Kernal(roms, notes=b"HI")
    kernal.ram[0x90] = 0
    kernal.call(bench.LISTEN, 8), kernal.call(bench.SECOND, 0xF3)
    for byte in b"NO*":
        kernal.call(bench.CIOUT, byte)
    kernal.call(bench.UNLSN), kernal.call(bench.TALK, 8), kernal.call(bench.TKSA, 0x63)
    received = [(kernal.call(bench.ACPTR).a, kernal.ram[0x90]) for _ in range(2)]
    assert received == [(ord("H"), 0), (ord("I"), 0x40)]
    kernal.call(bench.UNTLK), kernal.call(bench.LISTEN, 9)
    assert kernal.ram[0x90] & 0x80


def test_the_inner_routines_that_directory_listers_call():
    kernal = Kernal()
    kernal.name(b"$", secondary=0x60)
    kernal.call(0xF3D5), kernal.call(bench.TALK, 8), kernal.call(bench.TKSA, 0x60)
    assert [kernal.call(bench.ACPTR).a for _ in range(2)] == [0x01, 0x04]
    kernal.call(0xF642), kernal.call(bench.TALK, 8), kernal.call(bench.TKSA, 0x60)
    assert (kernal.call(bench.ACPTR).a, kernal.ram[0x90]) == (13, 0x42)


def test_the_directory(roms):
    kernal = Kernal(roms, notes=bytes(3000), news=b"1")
    assert listing(kernal) == [
        '0 \x12"TEST DISK       " 42 2A',
        '1    "MAIN"             PRG',
        '12   "NOTES"            SEQ',
        '1    "NEWS"             SEQ',
        "650 BLOCKS FREE.",
    ]
    for pattern, count in {b"$0": 3, b"$:N*": 2, b"$0:NE??,M*": 2, b"$:*=P": 1, b"$:X": 0}.items():
        assert len(listing(kernal, pattern)) == count + 2


def test_the_directory_matches_cc1541s(tmp_path):
    image = Kernal.disk(notes=bytes(30_000), a=b"1")
    (tmp_path / "a.d64").write_bytes(image)
    shown = subprocess.run(
        [need_program("cc1541"), "-m", tmp_path / "a.d64"], capture_output=True, text=True
    ).stdout.upper()
    for line in listing(Kernal(image=image))[1:]:
        assert line in shown


def test_the_error_channel():
    kernal = Kernal(notes=b"TEXT")
    assert [command(kernal, b"UJ"), status(kernal)] == [
        "73,CBM DOS V2.6 1541,00,00",
        "00, OK,00,00",
    ]
    for name, said in {
        b"ABSENT": "62,FILE NOT FOUND,00,00",
        b"NOTES,P": "64,FILE TYPE MISMATCH,00,00",
        b"A*,S,W": "33,SYNTAX ERROR,00,00",
        b"0:": "34,SYNTAX ERROR,00,00",
        b"1:NOTES": "74,DRIVE NOT READY,00,00",
        b"\xce\xcfTES": "00, OK,00,00",
    }.items():
        assert kernal.open(name) is None
        assert status(kernal) == said
        kernal.call(bench.CLOSE, 2)


def test_commands():
    kernal = Kernal(a1=b"1", a2=b"2", b=b"3")
    for text, said in [
        (b"I0", "00, OK,00,00"),
        (b"R0:C=B\r", "00, OK,00,00"),
        (b"R:A1=C", "63,FILE EXISTS,00,00"),
        (b"R:D=B", "62,FILE NOT FOUND,00,00"),
        (b"C0:D=0:A1,0:A2", "00, OK,00,00"),
        (b"SCRATCH0:A?", "01, FILES SCRATCHED,02,00"),
        (b"S:A?", "01, FILES SCRATCHED,00,00"),
        (b"S", "34,SYNTAX ERROR,00,00"),
        (b"X", "31,SYNTAX ERROR,00,00"),
        (b"I" * 70, "32,SYNTAX ERROR,00,00"),
    ]:
        assert command(kernal, text) == said
    assert files(kernal) == {"C": b"3", "D": b"12"}
    command(kernal, b"N:FRESH,77")
    assert listing(kernal) == ['0 \x12"FRESH           " 77 2A', "664 BLOCKS FREE."]


def test_sectors_can_be_read():
    kernal = Kernal()
    kernal.open(b"#", 5)
    assert command(kernal, b"U1: 5  0  18  0") == command(kernal, b"B-P 5,144") == "00, OK,00,00"
    assert kernal.read(5).startswith(b"TEST DISK\xa0")
    assert command(kernal, b"U1 5 0 50 0") == "66,ILLEGAL TRACK OR SECTOR,50,00"
    assert command(kernal, b"U1 6 0 1 0")[:2] == "70"
    assert command(kernal, b"U2 5 0 1 0")[:2] == "26"


def test_a_full_disk_keeps_what_it_had():
    kernal = Kernal(big=bytes(662 * 254))
    before = kernal.computer.disk_bytes()
    assert put(kernal, b"MORE,S,W", bytes(255)) == "72"
    assert kernal.computer.disk_bytes() == before
    assert put(kernal, b"LESS,S,W", bytes(254)) == "00"


def test_a_broken_chain_is_a_drive_error():
    image = bytearray(Kernal.disk(notes=b"MARK" + bytes(300)))
    image[image.index(b"MARK") - 2] = 99
    kernal = Kernal(image=bytes(image))
    kernal.open(b"NOTES")
    assert status(kernal).startswith("66,ILLEGAL TRACK OR SECTOR,99,")


def test_a_lone_program_is_a_protected_disk_that_holds_it(tmp_path):
    path = tmp_path / "My Game.prg"
    path.write_bytes(disk.open_image(Kernal.disk()).files[0].read())
    kernal = Kernal(image=path)
    assert listing(kernal)[1] == '1    "MY GAME"          PRG'
    assert put(kernal, b"SCORE,S,W", b"1") == "26"
    assert kernal.computer.disk_bytes() is None


def test_disks_are_swapped_and_keep_their_changes_off_the_host(tmp_path):
    first, second = tmp_path / "a.d64", tmp_path / "b.d64.gz"
    first.write_bytes(Kernal.disk())
    second.write_bytes(gzip.compress(writer.put(writer.new(), b"OTHER", b"SIDE B")))
    kernal = Kernal(image=first)
    put(kernal, b"SCORE,S,W", b"99")
    assert kernal.computer.drain_events() == [DiskChanged(first)]
    with pytest.raises(disk.DiskError):
        kernal.computer.drive(tmp_path / "absent.d64")
    kernal.computer.drive(second)
    kernal.open(b"OTHER")
    assert kernal.read() == b"SIDE B"
    kernal.computer.drive(first)
    assert files(kernal) == {"SCORE": b"99"}
    assert first.read_bytes() == Kernal.disk()


def test_a_file_left_open_is_reported():
    source = """
        lda #5 | ldx #<name | ldy #>name | jsr $FFBD | lda #2 | ldx #8 | tay | jsr $FFBA
        jmp $FFC0 | name: .byte "log,w"
    """
    computer = tick(Computer(disk_with(program(source))), 6)
    notice = {"text": '"LOG" was never closed, so it is not on the disk'}
    assert computer.drain_events() == [Notice(**notice)]


@pytest.mark.parametrize("text", [b"M-W\x00\x05\x01\x60", b"M-E\x00\x05", b"B-E 2 0 1 0", b"U3"])
def test_code_for_the_drive_gets_a_message(text, roms):
    kernal = Kernal(roms)
    with pytest.raises(C64Error, match=r"MAIN.*sends code to the disk drive.*fast loader"):
        kernal.open(text, 15)
    assert kernal.computer.finished


def test_waiting_on_the_serial_wires_gets_a_message():
    with pytest.raises(C64Error, match=r"serial bus by itself, near \$08.*fast loader"):
        run("lda $DD00 | ora #8 | sta $DD00 | : bit $DD00 | bpl :-", frames=50)


def test_switching_video_banks_is_not_taken_for_a_fast_loader():
    assert not run(
        ": lda $DD00 | eor #1 | sta $DD00 | ldx #9 | w: dex | bne w | beq :-", 30
    ).finished
