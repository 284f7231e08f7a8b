import numpy as np
import pytest

from rules import RulesError, tables
from tests.rules.players import table


@pytest.mark.parametrize("name", tables.NAMES)
def test_only_a_table_of_the_right_form_fits(name):
    built = table(name)
    assert tables.fits(name, built)
    assert not tables.fits(name, built[1:])
    assert not tables.fits(name, built.astype(np.float32))
    assert not tables.fits(name, np.full_like(built, np.nan))
    assert not tables.fits("chess", built)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bonus", "dicey-free"])
def test_progress_rises_from_0_to_1(name):
    heard = []
    assert np.array_equal(tables.build(name, heard.append), table(name))
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == (0, 1)


def test_an_unknown_table_is_refused():
    with pytest.raises(RulesError, match="highrollers, bonus"):
        tables.build("chess")
