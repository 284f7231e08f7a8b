import pytest

from tests.c64.computer.bench import open_roms


@pytest.fixture(params=["our KERNAL", "Open ROMs"])
def roms(request):
    return open_roms() if request.param == "Open ROMs" else None
