import numpy as np
import pytest
from hypothesis import given

import bnwidgets as bn
from tests.inference.shapes import YES_NO, star
from tests.oracle import full_joint, posterior, random_evidence, random_network, seeds


def covered(found, truth):
    table = found.table
    return ((table.low - 1e-12 <= truth) & (truth <= table.high + 1e-12)).to_numpy()


@pytest.mark.parametrize(("n", "most"), [(20, 1), (200, 0.995), (40_000, 0.98)])
def test_intervals_hold_at_the_stated_rate(n, most):
    hits = []
    for seed in range(200):
        rng = np.random.default_rng(seed)
        net = random_network(rng, 6)
        given = random_evidence(rng, net)
        if not full_joint(net, given).any():
            continue
        try:
            found = net.approximate_marginals(given, n=n, seed=seed)
        except bn.NetworkError:
            assert n < 1000
            continue
        truth = np.concatenate([posterior(net, [name], given) for name in net.nodes])
        inside, uncertain = covered(found, truth), (truth > 0) & (truth < 1 - 1e-12)
        assert inside[~uncertain].all()
        hits += inside[uncertain].tolist()
    assert 0.935 <= np.mean(hits) <= most


@pytest.mark.parametrize("n", [100, 1000, 10_000])
def test_intervals_hold_when_a_rare_cause_explains_the_evidence(n):
    net, given = bn.examples.burglary(), {"JohnCalls": "yes", "MaryCalls": "yes"}
    truth = net.marginals(given)
    hits = [covered(net.approximate_marginals(given, n=n, seed=s), truth) for s in range(100)]
    assert np.mean(hits, axis=0).min() >= 0.92


def test_a_state_that_never_came_up_is_not_called_impossible():
    net = bn.Network([bn.Node("A", YES_NO, cpt=[1e-6, 1 - 1e-6])])
    row = net.approximate_marginals(n=1000, seed=0)["A", "yes"]
    assert row.estimate == 0
    assert 0.003 < row.high < 0.01


def test_interventions_cut_arcs():
    net, do = bn.examples.sprinkler(), {"Sprinkler": "yes"}
    found = net.approximate_marginals({"WetGrass": "yes"}, do, seed=0)
    exact = net.marginals({"WetGrass": "yes"}, do)
    assert found.table.estimate.to_numpy() == pytest.approx(exact.to_numpy(), abs=0.01)
    assert found["Sprinkler", "yes"].tolist() == [1, 1, 1, 0]


def test_hundreds_of_findings_do_not_underflow():
    net = star([(0.01, 0.02), (0.02, 0.01)] * 200)
    found = net.approximate_marginals(dict.fromkeys(net.nodes[1:], "yes"), n=5000, seed=0)
    assert found["Class", "yes"].estimate == pytest.approx(0.3, abs=0.02)
    assert found.effective_size == pytest.approx(5000)


def test_no_weight_at_all_is_not_called_impossible():
    cause = bn.Node("A", YES_NO, cpt=[1e-9, 1 - 1e-9])
    net = bn.Network([cause, bn.Node("B", YES_NO, ["A"], np.eye(2))])
    with pytest.raises(bn.NetworkError, match="None of the 100 samples") as caught:
        net.approximate_marginals({"B": "yes"}, n=100, seed=0)
    assert not isinstance(caught.value, bn.ImpossibleEvidenceError)


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 2.5}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(bn.NetworkError, match="whole number"):
        bn.examples.asia().approximate_marginals(**options)


@given(seeds)
def test_samples_follow_the_joint_and_never_leave_it(seed):
    net = random_network(np.random.default_rng(seed), 3, max_states=6)
    data, joint = net.sample(40_000, seed), full_joint(net)
    shares = data.groupby(list(net.nodes), observed=False).size().to_numpy() / len(data)
    assert np.abs(shares - joint.ravel()).max() < 0.0125
    assert not shares[joint.ravel() == 0].any()


def test_samples_are_categorical_and_repeat_with_their_seed():
    net = bn.examples.dentist()
    data = net.sample(30, seed=1)
    assert tuple(data["Weather"].cat.categories) == net["Weather"].states
    assert data.equals(net.sample(30, seed=1))
    assert not data.equals(net.sample(30, seed=2))
    assert net.sample(0).shape == (0, 4)


@pytest.mark.parametrize("n", [-1, 2.5, "3", 10**12])
def test_a_bad_number_of_rows_is_refused(n):
    with pytest.raises(bn.NetworkError, match="rows"):
        bn.examples.asia().sample(n)
