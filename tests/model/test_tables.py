import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import bnwidgets as bn

ROWS = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6], [0.5, 0.5], [0.6, 0.4]]
KEYS = [(a, b) for a in "xy" for b in (1, 2, 3)]


def network(cpt):
    child = bn.Node("C", ["yes", "no"], ["A", "B"], cpt)
    return bn.Network([child, bn.Node("A", ["x", "y"]), bn.Node("B", [1, 2, 3])])


@pytest.mark.parametrize(
    "cpt",
    [
        np.reshape(ROWS, (2, 3, 2)),
        dict(reversed(list(zip(KEYS, ROWS, strict=True)))),
        {key: {"no": no, "yes": yes} for key, (yes, no) in zip(KEYS, ROWS, strict=True)},
        network(ROWS).cpt("C").iloc[::-1, ::-1],
        network(ROWS).cpt("C").swaplevel().sort_index(),
    ],
)
def test_rows_and_columns_are_matched_by_label(cpt):
    assert network(cpt) == network(ROWS)


def test_a_table_left_out_is_uniform_and_marked():
    node = network(None)["C"]
    assert (node.cpt == 0.5).all()
    assert node.unfilled.all()


@pytest.mark.parametrize("row", [[1.2, -0.2], [0, 0], [np.nan, 1], [0.5, 0.6], [np.inf, 0], [1]])
def test_a_bad_row_is_refused_by_node_and_row(row):
    with pytest.raises(bn.NetworkError, match="the row of 'C' for A = y, B = 1"):
        network([*ROWS[:3], row, *ROWS[4:]])


@pytest.mark.parametrize("third", [0.3333, 0.333, 0.33])
def test_a_rounded_row_is_rescaled(third):
    assert_allclose(network(ROWS).with_cpt("B", [third] * 3)["B"].cpt, 1 / 3, rtol=1e-15)


@pytest.mark.parametrize(
    ("row", "rounded"),
    [
        ([0.1] * 6 + [0.09] * 4, False),
        ([0.05] * 11 + [0.04] * 9, False),
        ([0.1] * 7 + [0.11] * 3, False),
        ([0.096] * 10, False),
        ([0.5, 0.49], False),
        ([0.1] * 8 + [0.09] * 2, True),
        ([0.08] * 12, True),
        ([0.13] * 8, True),
    ],
)
def test_rounding_explains_a_gap_of_two_hundredths_or_equal_cells(row, rounded):
    node = bn.Node("A", range(len(row)), cpt=row)
    if rounded:
        assert_allclose(bn.Network([node])["A"].cpt, np.divide(row, sum(row)))
    else:
        with pytest.raises(bn.NetworkError, match="make them sum to 1"):
            bn.Network([node])


@pytest.mark.parametrize(
    ("cpt", "message"),
    [
        (dict(zip(KEYS[1:], ROWS, strict=False)), "lacks the row of 'C' for A = x, B = 1"),
        (ROWS[1:], "has shape"),
        (pd.DataFrame(ROWS, pd.MultiIndex.from_tuples(KEYS), ["yes", "No"]), "Did you mean 'no'"),
    ],
)
def test_a_table_that_does_not_fit_is_explained(cpt, message):
    with pytest.raises(bn.NetworkError, match=message):
        network(cpt)


def test_a_huge_table_is_refused_by_node_and_size():
    parents = [bn.Node(at, ["a", "b"]) for at in range(40)]
    with pytest.raises(bn.TooLargeError, match=r"'Hub'.*2,199,023,255,552 cells"):
        bn.Network([*parents, bn.Node("Hub", ["a", "b"], range(40))])
