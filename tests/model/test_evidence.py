import numpy as np
import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.model.evidence import canonical, read_findings

NET = bn.Network([bn.Node("Die", [3, 2, 1]), bn.Node(7, [True, False])])


@pytest.mark.parametrize(
    ("value", "finding", "weights"),
    [
        (1, "1", [0, 0, 1]),
        (1.0, "1", [0, 0, 1]),
        (np.array(2), "2", [0, 1, 0]),
        ([1, 1], "1", [0, 0, 1]),
        ({1, 3}, ("3", "1"), [1, 0, 1]),
        ({1: 0.5, 2: 0, 3: 4}, {"3": 4, "2": 0, "1": 0.5}, [4, 0, 0.5]),
        (pd.Series([1, 2, 3], [1, 2, 3]), {"3": 3, "2": 2, "1": 1}, [3, 2, 1]),
    ],
)
def test_values_are_labels_and_never_positions(value, finding, weights):
    assert canonical(NET, {"Die": value}) == {"Die": finding}
    assert read_findings(NET, {"Die": value})[0].tolist() == weights


def test_a_row_of_a_table_is_evidence():
    assert canonical(NET, pd.Series({"Die": 2, 7: True})) == {"Die": "2", "7": "True"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"die": 1}, "Did you mean 'Die'"),
        ({"Die": 0}, "'Die' has no state '0'"),
        ({"Die": None}, "'Die' has no state 'None'"),
        ({"Die": []}, "rules out every state"),
        ({"Die": {1: 0, 2: 0, 3: 0}}, "rules out every state"),
        ({"Die": {1: 0.5}}, "leave out '3' and '2'"),
        ({"Die": {1: 1, "1": 1, 2: 1, 3: 1}}, "'1' twice"),
        *(({"Die": {1: x, 2: 1, 3: 1}}, "Die = 1 must be") for x in (-1, np.nan, np.inf, "x")),
        ({7: True, "7": False}, "'7' twice"),
        (["Die"], "Evidence is a dict"),
    ],
)
def test_bad_evidence_is_explained(given, message):
    with pytest.raises(bn.NetworkError, match=message):
        NET.marginals(given)


AGES = bn.Network(
    [bn.Node("Age", ["≤ 30", "(30, 50]", "> 50"], cpt=[0.2, 0.5, 0.3], bins=[30, 50])]
)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: AGES.probability({"Age": 33}),
        lambda: AGES.probability({"Age": "33"}),
        lambda: AGES.log_probability({"Age": ["> 50", 33.0]}),
        lambda: AGES.factorisation({"Age": 33}),
        lambda: AGES.sensitivity("Age", 33),
    ],
)
def test_a_number_has_not_the_probability_of_its_interval(ask):
    with pytest.raises(bn.NetworkError, match=r"Age = 33 has no probability.*'\(30, 50\]'"):
        ask()
    assert AGES.probability({"Age": "(30, 50]"}, given={"Age": 33}) == 1


def test_a_node_of_many_states_finds_them_as_one_of_few_does():
    net = bn.Network([bn.Node("N", range(100), cpt=[0.01] * 100)])
    assert net["N"].states == tuple(map(str, range(100)))
    assert net.probability({"N": [7, 99]}) == pytest.approx(0.02)
    with pytest.raises(bn.NetworkError, match="has no state '100'"):
        net.query("N", {"N": 100})


def test_what_is_no_number_for_a_binned_node_is_told_how_to_write_one():
    net = bn.Network([bn.Node("Age", ["young", "old"], cpt=[0.5, 0.5], bins=[30])])
    with pytest.raises(bn.NetworkError, match=r"'25,5'\. Give a plain number"):
        net.query("Age", {"Age": "25,5"})
