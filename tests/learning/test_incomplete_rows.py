import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import bnwidgets as bn
from bnwidgets.model.errors import NetworkWarning
from tests.oracle import full_joint, random_network, seeds


def by_brute_force(net, data):
    """The expected count of every full assignment, and the log-likelihood."""
    joints = [full_joint(net, row.dropna().to_dict()) for _, row in data.iterrows()]
    return sum(joint / joint.sum() for joint in joints), sum(np.log(j.sum()) for j in joints)


@settings(max_examples=25)
@given(seeds)
@pytest.mark.filterwarnings("ignore::bnwidgets.model.errors.NetworkWarning")
def test_em_climbs_to_tables_that_their_own_expected_counts_give_back(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, 5)
    data = net.sample(40, seed)
    data = data.mask(rng.random(data.shape) < rng.choice([0, 0.3], len(net)))
    data = data.dropna(how="all")
    pseudocount = seed % 2
    fitted = net.replacing(node.replace(cpt=None) for node in net.members).fit(data, pseudocount)
    expected, likelihood = by_brute_force(fitted, data)
    trace = fitted.fit_report.log_likelihoods
    assert np.diff(trace).min(initial=0) > -1e-9
    if not pseudocount:
        assert trace[-1] == pytest.approx(likelihood, abs=1e-4)
    for node in fitted.members:
        axes = [net.nodes.index(name) for name in (*node.parents, node.name)]
        counts = np.einsum(expected, range(len(net)), axes) + pseudocount
        assert np.allclose(node.cpt * counts.sum(-1, keepdims=True), counts, atol=2e-3)


def test_blank_features_leave_the_class_as_it_is_and_need_no_em():
    data = bn.examples.play_tennis()
    data.loc[[0, 1, 5], "Outlook"] = None
    net = bn.learn(data, [("PlayTennis", "Outlook")])
    assert net.query("PlayTennis")["No"] == pytest.approx(5 / 14)
    assert net.cpt("Outlook").loc["No", "Sunny"] == 0.5
    assert (net.fit_report.n_incomplete, net.fit_report.iterations) == (3, 0)
    with pytest.warns(NetworkWarning, match="3 of 14 rows have a blank"):
        assert net.counts("Outlook", data).to_numpy().sum() == pytest.approx(14)
    assert net.counts("PlayTennis", data).to_numpy().sum() == 14


def test_a_blank_parent_is_inferred_from_its_child():
    data = pd.DataFrame({"A": [*"xxxyyy", None, None, None], "B": [*"uuvvvu", *"uuu"]})
    net = bn.learn(data, [("A", "B")])
    assert net.query("A")["x"] == pytest.approx(6 / 9 * 2 / 3 + 3 / 9 * 1 / 3, abs=1e-6)


def test_a_row_seen_only_with_a_blank_child_is_unobserved():
    net = bn.Network(
        [
            bn.Node("A", [*"xy"]),
            bn.Node("B", [*"uv"], ["A"]),
            bn.Node("C", [*"st"], ["A"]),
            bn.Node("D", [*"pq"], ["C"]),
        ]
    )
    data = pd.DataFrame(
        {"A": [*"xxyy"], "B": ["u", "u", None, None], "C": ["s", "t", "s", None], "D": [*"pqpq"]}
    )
    assert net.fit(data)["B"].unfilled.tolist() == [False, True]


def test_what_never_happens_gets_exactly_zero():
    data = pd.DataFrame({"A": [*"xxyy", None], "B": [*"uuvvu"], "C": [*"sstts"]})
    assert bn.learn(data, [("A", "B"), ("A", "C")])["B"].cpt.tolist() == [[1, 0], [0, 1]]


def latent_classes(cpt=None):
    children = [bn.Node(name, [0, 1], ["H"], cpt) for name in "WXYZ"]
    return bn.Network([bn.Node("H", ["a", "b"]), *children])


def test_a_hidden_node_is_learned_from_a_uniform_start_and_always_alike():
    data = latent_classes([[0.9, 0.1], [0.2, 0.8]]).sample(4000, 0).drop(columns="H")
    fitted = latent_classes().fit(data, hidden="H")
    assert sorted(fitted["X"].cpt[:, 0]) == pytest.approx([0.2, 0.9], abs=0.03)
    assert fitted == latent_classes().fit(data, hidden=["H"])


@pytest.mark.parametrize("guess", [[[0.7, 0.3], [0.3, 0.7]], [[0, 1], [1, 0]]])
def test_hidden_states_keep_the_meaning_that_the_tables_gave_them(guess):
    data = latent_classes([[0.9, 0.1], [0.2, 0.8]]).sample(1000, 0).drop(columns="H")
    table = latent_classes(guess).fit(data, hidden="H")["X"].cpt
    assert table[:, 0].argmax() == np.array(guess)[:, 0].argmax()


def test_em_says_when_it_has_not_converged_and_is_quiet_when_quick(capsys):
    data = latent_classes([[0.9, 0.1], [0.2, 0.8]]).sample(500, 0).drop(columns="H")
    with pytest.warns(NetworkWarning, match="not converged"):
        report = latent_classes().fit(data, hidden="H", max_iterations=1).fit_report
    assert (report.converged, report.iterations, len(report.log_likelihoods)) == (False, 1, 2)
    assert capsys.readouterr().err == ""
