"""Independence by the numbers, where their products are too small for a float."""

import numpy as np
import pytest

import bnwidgets as bn


def pair(first, second):
    rare = bn.Node("A", [0, 1], cpt=[1e-200, 1])
    return bn.Network([rare, bn.Node("B", [0, 1], "A", [[first, 1], [second, 1]])])


@pytest.mark.parametrize("tiny", [1e-120, 1e-200, 1e-300])
def test_identical_rows_are_independent_and_others_are_not(tiny):
    assert pair(tiny, tiny).independent("A", "B")
    assert pair(tiny, tiny).independent("B", "A")
    assert not pair(2 * tiny, tiny).independent("A", "B")
    assert not pair(0, tiny).independent("B", "A")


def test_the_table_keeps_conditionals_that_are_in_range():
    table = pair(1e-200, 1e-200).independence_table("B", "A")
    np.testing.assert_allclose(table["P(X | Y, Z)"], [1e-200, 1, 1e-200, 1], rtol=1e-9)


def test_reordering_adds_no_arc_and_loses_none():
    assert pair(1e-200, 1e-200).reordered(["B", "A"]).edges == ()
    turned = pair(2e-200, 1e-200).reordered(["B", "A"])
    np.testing.assert_allclose(turned["A"].cpt[:, 0], [2e-200, 1e-200], rtol=1e-9)
