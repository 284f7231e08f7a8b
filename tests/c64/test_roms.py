import shutil

import pytest

from c64 import C64Error
from c64.computer import Computer
from c64.dump import read_dump
from c64.roms import load_chargen, load_roms
from tests.c64.computer.bench import disk_with, open_roms, press, program, tick, wait_for

SIZES = (8192, 8192, 4096)


def fill(folder, *names):
    folder.mkdir(exist_ok=True)
    for number, name in enumerate(names):
        (folder / name).write_bytes(bytes([number]) * SIZES[number % 3])
    return folder


@pytest.mark.parametrize(
    "names",
    [
        "kernal basic chargen kernal-901227-03.bin",
        "KERNAL.ROM Basic.bin CHARGEN",
        "kernal-901227-03.bin basic-901226-01.bin chargen-901225-01.bin"
        " kernal-251104-04.bin basic.txt chargen-906143-02.bin kernal-901227-01.bin",
        "kernal_generic.rom basic_generic.rom chargen_openroms.rom"
        " kernal_custom.rom basic_custom.rom chargen_pxlfont_2.3.rom kernal_generic_crt.rom",
        "kernal.901227-03.bin basic.901226-01.bin characters.901225-01.bin",
    ],
)
@pytest.mark.parametrize("below", ["", "C64"])
def test_the_usual_roms_are_found_among_others(tmp_path, names, below):
    fill(tmp_path / below, *names.split())
    assert [rom[0] for rom in load_roms(tmp_path)] == [0, 1, 2]


def test_what_is_wrong_with_a_folder_is_named(tmp_path):
    with pytest.raises(C64Error, match="absent: no such folder"):
        load_roms(tmp_path / "absent")
    with pytest.raises(C64Error, match="holds no chargen ROM"):
        load_chargen(fill(tmp_path, "kernal", "basic"))
    with pytest.raises(C64Error, match="kernal: is not a folder"):
        load_roms(tmp_path / "kernal")
    with pytest.raises(C64Error, match=r"chargen: .* has 4096 bytes and this has 8192"):
        load_roms(fill(tmp_path, "chargen"))


@pytest.mark.parametrize("byte", [0x00, 0x02])
def test_roms_that_never_get_ready_are_refused(tmp_path, byte, monkeypatch):
    monkeypatch.setattr("c64.computer.machine._LONGEST_BOOT", 20)
    shutil.copytree(open_roms(), tmp_path, dirs_exist_ok=True)
    (tmp_path / "kernal").write_bytes(bytes([byte]) * 8192)
    with pytest.raises(C64Error, match="do not start up to READY"):
        Computer(program("rts"), roms=tmp_path)


def test_a_basic_program_is_loaded_and_run_and_the_prompt_stays():
    listing = b'\x01\x08\x0e\x08\x0a\x00\x99"HELLO"\0\0\0'
    computer = Computer(disk_with(listing), roms=open_roms())
    assert "READY." in computer.frame().text()
    assert 'LOAD"MAIN",8,1' in wait_for(computer, "HELLO").frame().text()
    press(computer, *'LOAD"$",8\nlist\n')
    wait_for(computer, "663 BLOCKS FREE.")
    assert not computer.finished


def test_a_dump_names_the_users_characters_and_gives_the_pixels_back():
    computer = tick(Computer(program("rts"), roms=open_roms()), 10)
    dump = read_dump(computer.frame().dump())
    assert dump.font_hash
    assert (dump.pixels(load_chargen(open_roms())) == computer.frame().pixels()).all()


def fill_with(folder, byte):
    folder.mkdir(parents=True)
    for name, size in zip(("kernal", "basic", "chargen"), SIZES, strict=True):
        (folder / f"{name}-1.bin").write_bytes(byte * size)


def test_the_word_vice_finds_the_first_usual_folder_with_all_three(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("c64.roms._vice_folders", lambda: [tmp_path / "bare", tmp_path / "mine"])
    fill_with(tmp_path / "bare" / "C64", b"b")
    (tmp_path / "bare" / "C64" / "kernal-1.bin").unlink()
    with pytest.raises(C64Error, match="none of VICE's usual folders"):
        load_roms("vice")
    fill_with(tmp_path / "mine" / "C64", b"m")
    assert load_roms("vice").chargen == load_chargen("vice") == b"m" * 4096
    fill_with(tmp_path / "vice", b"v")
    assert load_chargen("vice") == b"v" * 4096


@pytest.mark.parametrize("folder", [".local/share/vice", "Downloads/GTK3VICE-3.9-win64"])
def test_vices_folders_in_the_home_folder(folder, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    fill_with(tmp_path / folder / "C64", b"h")
    assert load_chargen("vice") == b"h" * 4096
