import numpy as np
import pytest

from retrodice.storage.tables import load_table


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", str(tmp_path))
    return tmp_path / "cache"


def load():
    """The bonus round's table, and whether it had to be built."""
    reports = []
    return load_table("bonus", reports.append), bool(reports)


def test_a_table_is_built_once(cache):
    (first, built), (second, built_again) = load(), load()
    assert (built, built_again) == (True, False)
    assert np.array_equal(first, second)
    assert load()[0] is second


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
    ],
    ids=["empty", "cut", "one-bit"],
)
def test_a_damaged_cache_costs_one_rebuild(cache, damage):
    right, _ = load()
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    table, built = load()
    assert built
    assert np.array_equal(table, right)
    assert not load()[1]


def test_an_unwritable_cache_costs_a_rebuild(cache):
    cache.write_text("a file where the folder should be")
    assert load()[1]
    assert load()[1]


def test_a_table_is_built_with_no_standard_error(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", str(tmp_path))
    monkeypatch.setattr("sys.stderr", None)  # as after 2>&-
    assert load_table("bonus").any()
