import pytest
from hypothesis import given
from hypothesis import strategies as st

from bnwidgets.drawing.numbers import percent, probability_text

SMALL = st.floats(-323, -0.01).map(lambda exponent: 10**exponent)
BETWEEN = (st.floats(0, 1) | SMALL | SMALL.map(lambda p: 1 - p)).filter(lambda p: 0 < p < 1)


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.5, "50.0%"),
        (0.001, "0.1%"),
        (0.002516, "0.25%"),
        (0.997484, "99.75%"),
        (0.009999, "1.0%"),
        (0.000001, "0.0001%"),
        (0.999999, "99.9999%"),
        (1 - 2**-53, ">99.9999%"),
        (1.23e-200, "1.2e-198%"),
        (float("nan"), "–"),
    ],
)
def test_percentages_keep_their_significant_digits(p, text):
    assert percent(p) == text


@given(BETWEEN)
def test_a_percentage_is_short_and_never_falsely_certain(p):
    text = percent(p)
    assert len(text) <= 9
    shown = float(text.strip(">%"))
    assert 0 < shown < 100
    assert shown == pytest.approx(100 * p, rel=0.051, abs=0)


@given(BETWEEN, st.integers(1, 12))
def test_a_probability_is_close_and_never_falsely_certain(p, digits):
    shown = float(probability_text(p, digits))
    assert 0 < shown < 1
    assert shown == pytest.approx(p, rel=5.1 * 10**-digits, abs=0)


@pytest.mark.parametrize(
    ("p", "text"), [(0.0, "0"), (1.0, "1"), (0.1 + 0.2, "0.3"), (1e-10, "1e-10"), (1200, "1200")]
)
def test_a_probability_has_no_needless_digits(p, text):
    assert probability_text(p) == text
