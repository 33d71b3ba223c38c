"""A column of numbers that is read all at once gives what its cells give one by one."""

import numpy as np
import pytest

from course_utils.tables.numbers import quick_numbers
from course_utils.tables.values import plain_number


@pytest.mark.parametrize(
    ("cells", "decimal", "expected", "units"),
    [
        (["$1,200.50", "-$7", "N.A.", "$-0.25"], ".", [1200.5, -7, np.nan, -0.25], {"$"}),
        (["1.200,50 €", "-", "3 €"], ",", [1200.5, np.nan, 3], {"€"}),
        (["12.5%", "−3 %", "."], ".", [0.125, -0.03, np.nan], {"%"}),
        (["12,34,567", "1'000"], ".", [1234567, 1000], set()),
    ],
)
def test_ornaments_are_left_off(cells, decimal, expected, units):
    numbers, found = quick_numbers(cells, decimal)
    np.testing.assert_array_equal(numbers, expected)
    assert found == units


@pytest.mark.parametrize("odd", ["€5", "$0,123", "$1,23", "$1\n2", "$5 6", "$", "1_000", "five"])
def test_one_odd_cell_turns_the_column_down(odd):
    assert quick_numbers(["$1,200.50", odd], ".") is None


@pytest.mark.parametrize("decimal", ".,")
def test_random_cells_read_as_they_do_alone(decimal):
    rng, accepted = np.random.default_rng(0), 0
    pieces = [*"007$%.,., '-+−e", "12", "345", "908"]
    for _ in range(4000):
        cell = "".join(rng.choice(pieces, rng.integers(1, 6))).strip()
        alone = plain_number(cell, decimal)
        found = quick_numbers([f"1{decimal}5", cell], decimal)
        if found and not np.isnan(found[0][1]):
            accepted += 1
            assert found[0][1] == float(alone), cell
        else:
            assert alone is None or ("$" in cell and "%" in cell), cell
    assert accepted > 500
