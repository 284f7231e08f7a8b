import contextlib
import gzip
import random
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

import disk
import retrodice
from c64.computer import Computer
from c64.computer.snapshot_screen import screen_of
from c64.dump import read_dump
from c64.errors import C64Error
from c64.roms import load_chargen, load_roms
from c64.snapshot import read_snapshot
from c64.vic.palette import to_rgb
from engine.events import Notice
from tests import support
from tests.c64.computer.bench import disk_with, machine_code, open_roms, peek, program, tick
from tests.c64.computer.snapshots import NAMES, Parts, path_of, recorded, shown


def screen(parts, roms=None):
    return screen_of(read_snapshot(bytes(parts)), roms)


def running(source):
    parts = Parts("counter")
    parts.poke(0xC000, bytes(16) + machine_code(source, 0xC010))
    parts.jump(0xC010)
    return parts


def notices(computer):
    return " ".join(each.text for each in computer.drain_events() if isinstance(each, Notice))


@pytest.mark.parametrize("name", NAMES)
def test_convert_gives_the_frame_that_vice_showed(name, tmp_path):
    for target in ("screen.txt", "screen.png"):
        result = support.retrodice(
            "convert", path_of(name), tmp_path / target, "--roms", open_roms()
        )
        assert (result.exit_code, result.stderr) == (0, "")
    dump = read_dump((tmp_path / "screen.txt").read_bytes())
    assert np.array_equal(dump.indices(load_chargen(open_roms())), shown(name))
    assert np.array_equal(Image.open(tmp_path / "screen.png").convert("RGB"), to_rgb(shown(name)))


def test_without_roms_our_glyphs_stand_in(tmp_path):
    (tmp_path / "shot").write_bytes(recorded("counter"))
    result = support.retrodice("convert", tmp_path / "shot", tmp_path / "screen.txt")
    assert "our glyphs stand in" in result.stderr
    assert "could not be recovered" not in result.stderr
    assert "open roms generic build" in (tmp_path / "screen.txt").read_text(encoding="utf-8")


def test_splits_come_back_while_the_program_waits_in_a_rom_that_is_not_here():
    parts = running("""
        inc $D019 | lda $D012 | bmi lower | lda #2 | ldx #200 | bne set
        lower: lda #6 | ldx #100
        set: sta $D020 | stx $D012 | jmp $EA31
    """)
    parts.poke(0x0314, b"\x10\xc0")
    parts.jump(0xE5CD)
    parts.modules["CIA1 2.3"][13] = 0
    video = parts.rename("VIC-II 1.3", "VIC-II 1.2")
    video[1 + 0x12], video[1 + 0x1A], video[78] = 100, 1, 0
    assert screen(parts).picture[[50, 130, 230], 0].tolist() == [6, 2, 6]


def test_splits_that_cannot_be_recovered_are_told_and_the_picture_is_vices():
    parts = Parts("raster_splits")
    parts.poke(0xFFFE, b"\x02\x00")
    parts.poke(0x0002, b"\x02")
    found = screen(parts)
    assert "could not be recovered" in found.notes[-1]
    assert np.array_equal(found.picture, shown("raster_splits"))
    del parts.rename("VIC-II 1.3", "VIC-II 1.2")[2055:]
    assert "could not be recovered" in screen(parts).notes[-1]


def test_the_screen_is_the_snapshots_even_if_the_program_goes_on_to_change_it():
    parts = running("jsr $E544 | lda #2 | sta $D020")
    for roms in (open_roms(), None):
        assert "open roms" in screen(parts, roms).frame.text()
    assert np.array_equal(screen(parts, open_roms()).frame.indices(), shown("counter"))


@pytest.mark.parametrize("name", NAMES)
def test_a_snapshot_goes_on_showing_its_frame(name):
    computer = Computer(path_of(name), roms=open_roms())
    for _ in range(4):
        assert np.array_equal(computer.frame().indices(), shown(name))
        computer.tick()
    assert not notices(computer)


@pytest.mark.parametrize(("name", "rate"), [("counter", 50), ("counter-ntsc", 60)])
def test_launch_goes_on_from_a_snapshot(name, rate):
    game = retrodice.launch("run", program=path_of(name), roms=open_roms())
    assert "count 42" not in game.text()
    game.press("space")
    game.wait_for("count 42", 30)
    assert round(game.machine.frame_rate) == rate


def test_a_snapshot_runs_from_a_zip_and_with_the_roms_that_it_holds(tmp_path):
    parts = Parts("counter")
    parts.modules["C64ROM 0.0"] = b"".join(load_roms(open_roms()))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("shot.vsf", bytes(parts))
    assert np.array_equal(tick(Computer(tmp_path / "a.zip"), 3).frame().indices(), shown("counter"))


def test_the_drive_is_empty_until_a_disk_is_inserted(roms, tmp_path):
    parts = running("""
        load: lda #1 | ldx #8 | ldy #0 | jsr $FFBA | lda #4 | ldx #<name | ldy #>name | jsr $FFBD
        lda #0 | tax | ldy #$C0 | jsr $FFD5 | bcs load | jmp done
        name: .byte "data"
    """)
    computer = tick(Computer(bytes(parts), roms=roms), 3)
    assert "the drive is empty" in notices(computer)
    (tmp_path / "data.prg").write_bytes(b"\0\0\x2a")
    computer.drive(tmp_path / "data.prg")
    assert peek(tick(computer, 2)) == [42]


def test_a_recorded_run_on_vices_roms_saves_to_the_inserted_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    shutil.copytree(open_roms(), tmp_path / "data" / "vice" / "C64")
    parts = running("""
        lda #1 | ldx #8 | tay | jsr $FFBA | lda #4 | ldx #<name | ldy #>name | jsr $FFBD
        lda #$2B | ldx #9 | ldy #8 | jsr $FFD8 | jmp done
        name: .byte "kept"
    """)
    (tmp_path / "shot.vsf").write_bytes(bytes(parts))
    (tmp_path / "a.d64").write_bytes(disk_with(program("rts")))
    (tmp_path / "steps").write_text("insert a.d64\nwait 3\n", encoding="utf-8")
    run = ["run", "shot.vsf", "--headless", "--roms", "vice"]
    for more in (["--script", "steps", "--record", "again"], ["--script", "again", "--write"]):
        result = support.retrodice(*run, *more)
        assert result.exit_code == 0, result.stderr
    assert [file.name for file in disk.open_image("a.d64").files] == ["MAIN", "KEPT"]


def test_the_pytest_plugin_takes_a_snapshot(screens):
    game = screens.launch("run", program=path_of("still"))
    game.tick(2)
    assert np.array_equal(game.pixels(), to_rgb(shown("still")))


def test_the_chips_go_on_as_they_were():
    parts = running("lda $DC04 | sta $C000 | lda $D01E | sta $C001 | lda $DD09 | sta $C002")
    parts.modules["VIC-II 1.3"][694] = 0x81
    parts.modules["CIA2 2.3"][9] = 0x42
    parts.modules["SID 1.5"][4 + 24] = 15
    timer = parts.modules["CIA1 2.3"][4]
    computer = tick(Computer(bytes(parts)), 1)
    assert peek(computer, count=3) == [pytest.approx(timer - 3, abs=1), 0x81, 0x42]
    assert computer.audio().rows[-1, 1:].tolist() == [24, 15]


def test_what_will_not_go_on_well_is_told():
    with pytest.raises(C64Error, match=r"inside a ROM.*--roms"):
        Computer(path_of("counter"))
    with pytest.raises(C64Error, match="insert"):
        Computer(path_of("counter"), "game.d64")
    parts = running("nop")
    for address, value in ((0x98, 1), (0x263, 8), (0x26D, 0x62)):
        parts.poke(address, [value])
    told = notices(Computer(bytes(parts), ntsc=True))
    assert all(words in told for words in ("file open", "--ntsc has no effect", "our KERNAL"))


def test_other_roms_than_vices_are_noticed(tmp_path):
    shutil.copytree(open_roms(), tmp_path / "roms")
    (tmp_path / "roms" / "chargen").write_bytes(load_chargen(open_roms())[::-1])
    assert "may not be the ROMs" in notices(Computer(path_of("counter"), roms=tmp_path / "roms"))
    assert "other glyphs" in screen(Parts("counter"), tmp_path / "roms").notes[0]


def as_vice_3_5(parts):
    """Clocks had four bytes, and there was no picture."""
    parts.header[19:21] = 1, 1
    parts.rename("CIA1 2.3", "CIA1 2.2")
    cpu, video = (
        parts.rename("MAINCPU 1.2", "MAINCPU 1.1"),
        parts.rename("VIC-II 1.3", "VIC-II 1.1"),
    )
    if b"C64SC" in parts.header:
        del video[2055:], video[739:743], cpu[-4:], cpu[-8:-4]
    else:
        del video[1233:]
    del cpu[4:8]


def as_vice_after_3_10(parts):
    parts.rename("CIA1 2.3", "CIA1 2.5").extend(bytes(25))
    if b"C64SC" in parts.header:
        parts.rename("MAINCPU 1.2", "MAINC64CPU 1.5")[19:19] = bytes(12)
        parts.rename("VIC-II 1.3", "VIC-IISC 1.4")


@pytest.mark.parametrize("change", [as_vice_3_5, as_vice_after_3_10])
@pytest.mark.parametrize("name", ["raster_splits", "still-x64", "counter-ntsc"])
def test_other_versions_layouts(name, change):
    parts = Parts(name)
    change(parts)
    assert read_snapshot(bytes(parts)).processor == read_snapshot(recorded(name)).processor
    assert np.array_equal(screen(parts, open_roms()).frame.indices(), shown(name))


def test_x64s_clock_tells_ntsc():
    parts = Parts("still-x64")
    parts.modules["MAINCPU 1.2"][:8] = (1001 * 263 * 65 + 12 * 65 + 2).to_bytes(8, "little")
    parts.modules["VIC-II 1.3"][1116:1119] = 2, 12, 0
    assert screen(parts).picture.shape == (247, 384)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda parts: parts.header.__setitem__(slice(21, 26), b"VIC20"), '"VIC20".*only a C64'),
        (lambda parts: parts.header.__setitem__(19, 3), "format is version 3.0"),
        (lambda parts: parts.rename("VIC-II 1.3", "VIC-II 1.9"), "VIC-II module is version 1.9"),
        (lambda parts: parts.rename("MAINCPU 1.2", "MAINCPU 2.0"), "unknown version"),
        (lambda parts: parts.modules["C64CART 0.1"].__setitem__(0, 1), "cartridge"),
        (lambda parts: parts.modules["C64MEM 0.1"].__setitem__(2, 1), "cartridge"),
        (lambda parts: parts.modules["C64MEMHACKS 0.0"].__setitem__(0, 1), "memory expansion"),
        (lambda parts: parts.modules["VIC-II 1.3"].__setitem__(0, 6), "usual PAL"),
        (lambda parts: parts.modules["VIC-II 1.3"].__setitem__(74, 9), "its beam"),
        (lambda parts: parts.modules["CIA2 2.3"].clear(), "CIA2 module is too short"),
        (lambda parts: parts.modules.pop("C64MEM 0.1"), "no C64MEM module"),
    ],
)
def test_refusals(change, message):
    parts = Parts("counter")
    change(parts)
    with pytest.raises(C64Error, match=message):
        read_snapshot(bytes(parts))


@pytest.mark.parametrize("length", [0, 5, 12, 40, 70, 30_000, 100_000, -1])
@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
def test_a_cut_off_file_is_refused_by_both_commands(length, pack, tmp_path):
    path = tmp_path / "shot.vsf"
    whole = pack(recorded("counter"))
    path.write_bytes(whole[: min(length, len(whole) - 9)])
    for command in (["convert", path, tmp_path / "a.png"], ["run", path, "--headless"]):
        result = support.retrodice(*command)
        assert result.exit_code == 1
        assert "cut off" in result.stderr or "damaged" in result.stderr


@pytest.mark.slow
def test_any_state_of_the_chips_gives_a_screen_or_a_refusal():
    dice, screens = random.Random(64), 0
    for _ in range(25):
        parts = Parts("raster_splits")
        parts.rename("VIC-II 1.3", "VIC-II 1.2")[1:48] = dice.randbytes(47)
        for key in ("CIA1 2.3", "CIA2 2.3"):
            parts.modules[key][:] = dice.randbytes(52)
        with contextlib.suppress(C64Error):
            read_dump(screen(parts).frame.dump())
            screens += 1
    assert screens > 20
