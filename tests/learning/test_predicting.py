import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import bnwidgets as bn
from tests.oracle import full_joint, posterior, random_network, seeds


@given(seeds)
def test_each_row_gets_its_posterior_or_is_named_as_impossible(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, 6)
    data = pd.DataFrame({node.name: rng.choice(node.states, 12) for node in net.members})
    data = data.mask(rng.random(data.shape) < rng.choice([0, 0.3])).set_axis(range(100, 112))
    target = net.nodes[0]
    rows = [row.drop(target).dropna().to_dict() for _, row in data.iterrows()]
    possible = np.array([full_joint(net, row).any() for row in rows])
    if possible.any():
        answer = net.predict_proba(data[possible], target)
        wanted = [posterior(net, [target], rows[at]) for at in np.flatnonzero(possible)]
        assert np.allclose(answer, wanted, atol=1e-12)
        assert answer.index.equals(data.index[possible])
        assert tuple(answer.columns) == net[target].states
    for label in data.index[~possible][:3]:
        with pytest.raises(bn.ImpossibleEvidenceError, match=f"index {label} "):
            net.predict_proba(data[possible | (data.index == label)], target)


def test_an_impossible_row_names_its_conflict_however_far_from_the_target():
    data = pd.DataFrame({"lung": ["no", "yes"], "either": ["no", "no"], "bronc": ["no", "no"]})
    with pytest.raises(bn.ImpossibleEvidenceError, match="lung = yes and either = no"):
        bn.examples.asia().predict_proba(data, "smoke")


def test_the_column_of_the_target_is_ignored_whatever_it_holds():
    data = pd.DataFrame({"Burglary": ["perhaps"], "Alarm": ["yes"]})
    answer = bn.examples.burglary().predict_proba(data, "Burglary")
    assert answer.loc[0, "yes"] == pytest.approx(0.373551, abs=1e-6)


def test_a_misspelt_column_is_refused_rather_than_left_unobserved():
    data = pd.DataFrame({"JohnCalls": ["yes"], "MaryCall": ["yes"]})
    with pytest.raises(bn.DataError, match="Did you mean 'MaryCalls'"):
        bn.examples.burglary().predict_proba(data, "Burglary")


@pytest.mark.parametrize("blank", [False, True])
def test_hundreds_of_findings_do_not_underflow(blank):
    rows = [[0.01, 0.99], [0.02, 0.98]]
    children = [bn.Node(n, ["yes", "no"], ["C"], rows[:: 1 if n < 200 else -1]) for n in range(400)]
    spare = bn.Node("Spare", ["yes", "no"], ["C"])
    net = bn.Network([bn.Node("C", ["a", "b"], cpt=[0.3, 0.7]), spare, *children])
    row = {str(n): "yes" for n in range(400)} | {"Spare": None if blank else "yes"}
    assert net.predict_proba(pd.DataFrame([row]), "C").loc[0, "a"] == pytest.approx(0.3)
