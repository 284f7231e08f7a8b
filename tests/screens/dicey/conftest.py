import numpy as np
import pytest

from amiga.boot_disk import boot_disk
from amiga.formats.ilbm import read_picture


@pytest.fixture
def screens(screens, tmp_path):
    """A screen that no A500 could show fails too. scripts/amiga_screens.py boots what is saved."""
    check = screens.check

    def check_on_an_amiga(game, name, **options):
        check(game, name, **options)
        game.screenshot(path := tmp_path / f"{name}.iff")
        picture = read_picture(path.read_bytes())
        assert np.array_equal(picture.rgb(), game.pixels())
        assert boot_disk(picture, name).notes == ()

    screens.check = check_on_an_amiga
    return screens
