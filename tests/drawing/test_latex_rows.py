"""Where a formula that is too long for the page breaks."""

from bnwidgets.drawing.maths import latex
from bnwidgets.explain.formula import Number, Step, Words, joined

FACTOR = Number.of(0.125)


def rows(*formula):
    written = latex([Step("", (formula,))]).splitlines()
    return [row.strip(" &\\").removeprefix("qquad{} ") for row in written if "&" in row]


def product(n):
    return (FACTOR, *("×", FACTOR) * (n - 1))


def test_a_side_that_fits_a_row_stays_whole():
    assert rows(Words("x" * 50), "=", "α", *product(4))[1:] == [
        r"= \alpha 0.125 \times 0.125 \times 0.125 \times 0.125"
    ]


def test_a_long_sum_breaks_between_its_products():
    _, *later = rows(*joined("+", [product(4)] * 6, 6))
    assert later
    assert all(row.startswith("+") for row in later)


def test_a_long_product_breaks_before_a_sign_and_loses_nothing():
    first, *later = rows(*product(30))
    assert later
    assert all(row.startswith(r"\times") for row in later)
    assert "".join([first, *later]).count("0.125") == 30
