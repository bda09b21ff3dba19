import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import bnwidgets as bn
from tests.oracle import random_network, seeds

DATA = pd.DataFrame({"A": [1, 2, 2, 1], "B": [1, 2, 2, 1], "C": [2, 2, 2, 2]})


def collider():
    return bn.Network(
        [bn.Node("A", [1, 2]), bn.Node("B", [1, 2], ["A", "C"]), bn.Node("C", [1, 2])]
    )


def test_the_textbook_counts_hold():
    net = collider()
    assert net.counts("A", DATA).to_numpy().tolist() == [[2, 2]]
    assert net.counts("C", DATA).to_numpy().tolist() == [[0, 4]]
    counts = net.counts("B", DATA)
    assert counts.to_numpy().tolist() == [[0, 0], [2, 0], [0, 0], [0, 2]]
    assert counts.index.equals(net.cpt("B").index)
    assert counts.columns.equals(net.cpt("B").columns)


@pytest.mark.parametrize(("pseudocount", "seen"), [(0, 1), (1, 0.75), (0.5, 2.5 / 3)])
def test_unobserved_rows_are_uniform_and_marked(pseudocount, seen):
    node = collider().fit(DATA, pseudocount)["B"]
    assert node.cpt[..., 0] == pytest.approx(np.array([[0.5, seen], [0.5, 1 - seen]]))
    assert node.unfilled.tolist() == [[True, False], [True, False]]


@given(seeds)
def test_counts_are_those_of_a_group_by(seed):
    net = random_network(np.random.default_rng(seed))
    data = net.sample(60, seed)
    fitted = net.fit(data.astype(str), 1)
    for node in net.members:
        sizes = data.groupby([*node.parents, node.name], observed=False).size().to_numpy()
        assert np.array_equal(net.counts(node.name, data).to_numpy().ravel(), sizes)
        cells = sizes.reshape(node.cpt.shape) + 1
        reached = (cells > 1).any(-1, keepdims=True)
        expected = np.where(reached, cells / cells.sum(-1, keepdims=True), node.cpt)
        assert np.allclose(fitted[node.name].cpt, expected)


def test_fitting_keeps_everything_but_the_numbers():
    net = bn.examples.sprinkler()
    fitted = net.fit(net.sample(50, 0))
    assert [n.replace(cpt=None) for n in fitted.members] == [
        n.replace(cpt=None) for n in net.members
    ]
    assert (fitted.fit_report.n_rows, fitted.fit_report.iterations) == (50, 0)
    assert fitted == bn.Network(fitted.members)
    assert fitted.with_cpt("Cloudy", [1, 0]).fit_report is None


def test_counts_need_only_the_columns_of_the_family():
    assert collider().counts("A", DATA[["A"]]).to_numpy().tolist() == [[2, 2]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: net.fit(DATA[["A", "B"]]), "'C'"),
        (lambda net: net.fit(DATA[["A"]], hidden="C"), "'B'"),
        (lambda net: net.counts("B", DATA[["A", "B"]]), "'C'"),
        (lambda net: net.fit(DATA.assign(C=[2, 2, 7, 2])), "'7'"),
        (lambda net: net.fit(DATA.iloc[:0]), "no rows"),
        (lambda net: net.fit(DATA.assign(C=None)), "no value at all for 'C'"),
        (lambda net: net.fit([]), "no chunks"),
        (lambda net: net.fit([[1, 2, 2]]), "DataFrame"),
        (lambda net: net.fit(None), "DataFrame"),
        (lambda net: net.fit(DATA, -1), "pseudocount"),
        (lambda net: net.fit(DATA, float("nan")), "pseudocount"),
        (lambda net: net.fit(DATA, hidden="D"), "no node 'D'"),
        (lambda _: bn.learn(DATA, [("A", "Z")]), "no column 'Z'"),
        (lambda _: bn.learn(DATA, ("A", "B")), "pair"),
        (lambda _: bn.learn(DATA, [("A", "B"), ("B", "A")]), "cycle"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(bn.NetworkError, match=message):
        call(collider())


def test_learn_takes_states_from_the_data_and_keeps_lone_columns():
    net = bn.learn(bn.examples.play_tennis(), [("PlayTennis", "Outlook")])
    assert len(net) == 5
    assert net.cpt("Outlook").loc["No", "Sunny"] == pytest.approx(3 / 5)
    assert net.fit_report.n_rows == 14


def test_a_huge_table_is_refused_before_counting():
    data = pd.DataFrame({f"X{n}": ["a", "b", "a"] for n in range(41)})
    with pytest.raises(bn.TooLargeError, match="'X40'"):
        bn.learn(data, [(f"X{n}", "X40") for n in range(40)])


@pytest.mark.parametrize("blanked", [0, 0.2])
def test_data_sampled_from_alarm_recovers_its_well_observed_rows(corpus, blanked):
    net = bn.load(corpus / "networks/alarm.bif.gz")
    data = net.sample(3000, 0)
    fitted = net.fit(data.mask(np.random.default_rng(0).random(data.shape) < blanked))
    assert fitted.fit_report.converged
    assert np.diff(fitted.fit_report.log_likelihoods).min(initial=0) > -1e-7
    for name in net.nodes:
        well = net.counts(name, data).sum(axis=1) >= 800
        assert ((fitted.cpt(name) - net.cpt(name))[well].abs() < 0.07).all(axis=None)
