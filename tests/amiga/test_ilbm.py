import hashlib
import io
import subprocess
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from amiga import AmigaError
from amiga.chips.denise import Mode, to_rgb
from amiga.cycling import Cycle
from amiga.formats import byterun
from amiga.formats.ilbm import read_picture, write_picture
from amiga.picture import Picture
from tests.amiga.iff_files import bmhd, chunk, form, ilbm, planar_body, real_files
from tests.support import need_program

CMAP = chunk("CMAP", [1, 2, 3, 4, 5, 6])
BODY = planar_body([[1, 0]], 1)


def camg(bits):
    return chunk("CAMG", bits.to_bytes(4))


def noise(planes, mode=Mode.INDEXED, width=37, **rest):
    random = np.random.default_rng(planes)
    indices = random.integers(0, 1 << planes, (11, width), np.uint8)
    indices[3:6, 2:] = 1
    palette = to_rgb(random.integers(0, 4096, 1 << planes))
    palette[0] = 0  # ilbmtoppm starts HAM lines from black, whatever colour 0 is
    return Picture(indices, palette, planes, mode, **rest)


def test_real_pictures_give_their_hashes_and_survive_being_written():
    for path, expected in real_files("pictures"):
        picture = read_picture(path.read_bytes())
        shape = picture.width, picture.height, picture.planes
        assert shape == (expected["width"], expected["height"], expected["planes"]), path
        assert hashlib.sha256((picture.rgb() & 0xF0).tobytes()).hexdigest() == expected["sha256"]
        again = read_picture(write_picture(picture))
        assert np.array_equal(again.rgb(), picture.rgb()), path
        assert np.array_equal(again.opaque, picture.opaque), path
        assert (again.grab, again.cycles) == (picture.grab, picture.cycles), path


@pytest.mark.parametrize("planes", range(1, 9))
@pytest.mark.parametrize("width", [1, 16, 17, 33])
def test_any_depth_and_width_with_rows_padded_to_16_bits(planes, width):
    lines = noise(planes, width=width).indices.tolist()
    assert read_picture(ilbm(lines, planes)).indices.tolist() == lines


def test_a_mask_plane_follows_the_colour_planes():
    picture = read_picture(ilbm([[0b101, 0b011, 0b100]], 2, masking=1))
    assert picture.indices.tolist() == [[1, 3, 0]]
    assert picture.opaque.tolist() == [[True, False, True]]


@pytest.mark.parametrize(
    "masking, colour, opaque", [(2, 1, [[True, False]]), (0, 1, None), (2, 255, None)]
)
def test_a_transparent_colour_counts_only_when_asked_for(masking, colour, opaque):
    picture = read_picture(ilbm([[0, 1]], 1, masking=masking, transparent=colour))
    assert np.array_equal(picture.opaque, opaque)


@pytest.mark.parametrize("body", [[1, 2, 3, 0, 4, 5, 200, 0], [1, 2, 3, 4, 5, 200]])
def test_pbm_is_chunky_with_or_without_padding(body):
    picture = read_picture(form("PBM ", bmhd(3, 2, 8), chunk("BODY", body)))
    assert picture.indices.tolist() == [[1, 2, 3], [4, 5, 200]]


@pytest.mark.parametrize(
    "stored, flags, white", [(0xF0, 0, 0xFF), (0xF0, 0x80, 0xF0), (0xF1, 0, 0xF1)]
)
def test_old_palettes_store_a_colour_as_x0(stored, flags, white):
    picture = read_picture(ilbm([[1]], 1, chunk("CMAP", [0, 0, 0, *[stored] * 3]), flags=flags))
    assert picture.rgb().tolist() == [[[white] * 3]]


def test_no_palette_is_grey_and_a_short_one_ends_in_black():
    assert read_picture(ilbm([[0, 1, 3]], 2)).rgb()[0, :, 0].tolist() == [0, 85, 255]
    assert read_picture(ilbm([[1, 3]], 2, CMAP)).rgb().tolist() == [[[4, 5, 6], [0, 0, 0]]]


@pytest.mark.parametrize(
    "planes, colours, bits, mode",
    [
        (6, 16, None, Mode.HAM),
        (6, 32, None, Mode.HALF_BRITE),
        (6, 64, None, Mode.INDEXED),
        (6, 16, 0, Mode.INDEXED),
        (6, 64, 0x4080, Mode.HALF_BRITE),
        (6, 64, 0x21800, Mode.HAM),
        (8, 64, 0x800, Mode.HAM),
        (4, 16, 0x880, Mode.INDEXED),
        (5, 32, 0x80, Mode.INDEXED),
        (5, 32, 0xC0DE0880, Mode.INDEXED),
        (6, 32, 0xC0DE0880, Mode.HALF_BRITE),
        (6, 16, 0xC0DE0000, Mode.HAM),
        (8, 256, 0xC0DE0800, Mode.INDEXED),
    ],
)
def test_camg_may_be_absent_or_junk(planes, colours, bits, mode):
    view = b"" if bits is None else camg(bits)
    assert read_picture(ilbm([[0]], planes, chunk("CMAP", bytes(3 * colours)), view)).mode is mode


def test_half_brite_halves_the_first_32_even_where_64_are_stored():
    cmap = chunk("CMAP", [0xF0, 0x70, 0x10] * 32 + [0x99] * 96)
    picture = read_picture(ilbm([[0, 32]], 6, cmap, camg(0x80)))
    assert picture.rgb().tolist() == [[[0xFF, 0x77, 0x11], [0x77, 0x33, 0]]]


@pytest.mark.parametrize("planes, full_blue, full_red", [(6, 0x1F, 0x2F), (8, 0x7F, 0xBF)])
def test_each_ham_line_starts_from_colour_0(planes, full_blue, full_red):
    picture = read_picture(ilbm([[full_blue, full_red], [full_red, 1]], planes, CMAP, camg(0x800)))
    assert picture.rgb().tolist() == [[[1, 2, 255], [255, 2, 255]], [[255, 2, 3], [4, 5, 6]]]


@pytest.mark.parametrize(
    "data",
    [
        form("ILBM", CMAP, bmhd(2, 1, 1), BODY),
        form("ILBM", bmhd(2, 1, 1), BODY, CMAP),
        form("ILBM", bmhd(2, 1, 1), chunk("CMAP", bytes(6)), CMAP, BODY, chunk("CMAP", bytes(6))),
        form("ILBM", chunk("ANNO", b"odd"), bmhd(2, 1, 1), CMAP, BODY),
        form("ILBM", chunk("ANNO", b"odd", pad=False), bmhd(2, 1, 1), CMAP, BODY),
        form("ILBM", chunk("(c) ", b"odd", pad=False), b"x", bmhd(2, 1, 1), CMAP, BODY),
        form("ILBM", bmhd(2, 1, 1), CMAP, BODY) + b"\x1a" * 99,
        form("ILBM") + bmhd(2, 1, 1) + CMAP + BODY,
        form("ILBM", bmhd(2, 1, 1), CMAP, chunk("BODY", [0x80, 0], declared=9)),
        form(
            "ILBM",
            bmhd(2, 1, 1, compression=1),
            CMAP,
            chunk("BODY", [128, 128, 0, 128, 128, 250, 0]),
        ),
    ],
)
def test_chunk_order_padding_and_lengths_as_real_files_have_them(data):
    assert read_picture(data).rgb().tolist() == [[[4, 5, 6], [1, 2, 3]]]


def test_only_ranges_that_move_are_cycles():
    ranges = ["0a00 0003 0103", "0024 0001 0103", "0a00 0000 0103", "0a00 0001 0109"]
    chunks = [chunk("CRNG", bytes.fromhex("0000" + each)) for each in ranges]
    assert read_picture(ilbm([[0]], 2, *chunks)).cycles == (Cycle(1, 3, 0xA00, reverse=True),)


@given(st.lists(st.tuples(st.binary(max_size=200), st.integers(0, 300)), max_size=4))
def test_byterun_round_trip(pieces):
    row = b"".join(literal + b"\n" * run for literal, run in pieces)
    assert byterun.unpack(bytes(byterun.pack(row)), len(row) + 1) == row


@pytest.mark.slow
@pytest.mark.parametrize(
    "picture",
    [
        *(noise(planes) for planes in (1, 3, 6, 8)),
        noise(5, width=320, cycles=(Cycle(1, 4, 8192),)),
        noise(6, Mode.HALF_BRITE),
        noise(6, Mode.HAM),
        noise(8, Mode.HAM),
        noise(4, transparent=1, grab=(3, -4)),
        noise(4, opaque=noise(1).indices > 0),
    ],
)
@pytest.mark.parametrize("program", ["ilbmtoppm", "ffmpeg"])
def test_other_programs_read_what_we_write(picture, program):
    options = {"ffmpeg": ["-i", "-", "-f", "image2pipe", "-c", "png", "-pix_fmt", "rgba", "-"]}
    command = [need_program(program), *options.get(program, [])]
    for compress in (True, False)[: 1 if program == "ffmpeg" else 2]:
        data = write_picture(picture, compress)
        result = subprocess.run(command, input=data, capture_output=True, check=True)
        theirs = np.array(Image.open(io.BytesIO(result.stdout)).convert("RGBA"))
        assert np.array_equal(theirs[..., :3] & 0xF0, picture.rgb() & 0xF0)
        if program == "ffmpeg" and picture.opaque is not None:
            assert np.array_equal(theirs[..., 3] > 0, picture.opaque)


@pytest.mark.parametrize("options", ["-aga", "-aga -nocompress", "-ham6", "-ham8"])
def test_we_read_what_netpbm_writes_as_it_does(options):
    def run(program, data, *options):
        command = [need_program(program), *options]
        return subprocess.run(command, input=data, capture_output=True, check=True).stdout

    rgb = noise(7).rgb()
    rgb[:, 0] = 0
    data = run("ppmtoilbm", b"P6 37 11 255\n" + rgb.tobytes(), *options.split())
    theirs = np.array(Image.open(io.BytesIO(run("ilbmtoppm", data))))
    assert np.array_equal(read_picture(data).rgb() & 0xF0, theirs & 0xF0)


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "cut off"),
        (b"FORM\0\0", "cut off"),
        (b"just some words", "not an IFF file"),
        (b"\x89PNG\r\n\x1a\n....", "a PNG picture"),
        (b"PP20" + bytes(20), "PowerPacker"),
        (form("8SVX"), "an IFF 8SVX file"),
        (form("\x1b[2J"), r"an IFF \\x1b"),
        (form("ILBM", BODY), "no BMHD"),
        (form("ILBM", bmhd(2, 1, 1)), "no BODY"),
        (form("ILBM", chunk("BMHD", bytes(7)), BODY), "7 bytes of 20"),
        (form("ILBM", bmhd(0, 1, 1), BODY), "0x1 is impossible"),
        (form("ILBM", bmhd(8193, 1, 1), BODY), "limit of 8192x8192"),
        (form("ILBM", bmhd(2, 1, 24), BODY), "24 planes"),
        (form("ILBM", bmhd(2, 1, 1, compression=2), BODY), "compression 2"),
        (form("ILBM", bmhd(8192, 8192, 8, compression=1), BODY), "2 bytes cannot hold"),
        (form("ILBM", bmhd(2, 9, 1, compression=1), chunk("BODY", [253, 0])), "line 3 of 9"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause_before_memory_is_taken(data, cause):
    tracemalloc.start()
    try:
        with pytest.raises(AmigaError, match=f"^MTITLE: .*{cause}"):
            read_picture(data, "MTITLE")
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_a_file_cut_anywhere_is_refused():
    data = write_picture(noise(3, transparent=0))
    for length in range(len(data) - 1):
        with pytest.raises(AmigaError, match="cut off"):
            read_picture(data[:length])


@pytest.mark.parametrize("seed", range(8))
def test_byterun_unpacks_any_bytes_as_pillow_does(seed):
    """Long enough for codes to straddle the blocks in which it works."""
    random = np.random.default_rng(seed)
    codes = [0, 1, 127, 128, 129, 254, 255] if seed % 2 else range(256)
    data = random.choice(codes, 70_000).astype(np.uint8).tobytes()
    ours = byterun.unpack(data, 10**8)
    size = len(ours) - byterun.LONGEST  # Pillow drops a last code that is cut short
    assert size > len(data) // 2
    assert ours[:size] == Image.frombytes("L", (size, 1), data, "packbits", "L").tobytes()
