import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.drawing.colour import Colour

colours = st.integers(0, 2**24 - 1).map(lambda value: Colour.parse(f"#{value:06x}"))


@settings(derandomize=True)
@given(colours, st.floats(0.05, 0.99))
def test_any_colour_can_be_given_any_grey_value(colour, grey):
    toned = colour.with_grey(grey)
    assert toned.grey == pytest.approx(grey)
    assert all(0 <= channel <= 1 + 1e-9 for channel in toned)


def test_limits_leave_a_colour_alone_that_meets_them():
    teal = Colour.parse("#208080")
    assert teal.at_least(0.2) == teal.at_most(0.8) == teal
    assert teal.at_least(0.8).grey == pytest.approx(0.8)
