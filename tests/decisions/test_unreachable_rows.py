import warnings

import pytest

import bnwidgets as bn


def gamble(unfilled):
    """With no test, the result is always "none"."""
    rows = [[0.6, 0.4, 0], [0, 0, 1]]
    return bn.Network(
        [
            bn.Decision("Test", ["yes", "no"]),
            bn.Node("Result", ["good", "bad", "none"], ["Test"], rows),
            bn.Node("Win", ["y", "n"], ["Test", "Result"], [[0.5, 0.5]] * 6, unfilled=unfilled),
            bn.Utility("Prize", ["Win"], [10, 0]),
        ]
    )


def test_solving_warns_only_of_placeholder_rows_that_some_decision_leads_to():
    with warnings.catch_warnings(action="error"):
        assert gamble([[0, 0, 1], [1, 1, 0]]).solve().expected_utility == 5
    with pytest.warns(bn.NetworkWarning, match=r"rows: P\(Win \| Test = no, Result = none\)\. "):
        gamble([[0, 0, 1], [1, 1, 1]]).solve()
