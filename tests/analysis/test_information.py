import numpy as np
import pytest
from hypothesis import assume, given

import bnwidgets as bn
from tests.oracle import full_joint, posterior, random_evidence, random_network, seeds


def random_case(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, int(rng.integers(2, 7)))
    evidence = random_evidence(rng, net)
    assume(full_joint(net, evidence).any())
    return rng, net, evidence, str(rng.choice(net.nodes))


@given(seeds)
def test_doing_matches_the_truncated_product(seed):
    rng, net, evidence, target = random_case(seed)
    do = {str(name): net[name].states[-1] for name in rng.permutation(net.nodes)[:2]}
    flat = bn.Network(n.replace(cpt=None) if n.name in do else n for n in net.members)
    evidence = {name: value for name, value in evidence.items() if name not in do}
    assume(full_joint(flat, evidence | do).any())
    expected = posterior(flat, [target], evidence | do)
    assert np.allclose(net.query(target, evidence, do), expected, atol=1e-12)
    assert np.allclose(net.marginals(evidence, do)[target], expected, atol=1e-12)


def test_seeing_the_sprinkler_is_not_turning_it_on():
    net, on = bn.examples.sprinkler(), {"Sprinkler": "yes"}
    assert net.query("Rain", given=on)["yes"] == pytest.approx(0.3)
    assert net.query("Rain", do=on)["yes"] == pytest.approx(0.5)
    assert net.probability({"WetGrass": "yes"}, do=on) == pytest.approx(0.945)
    with pytest.raises(bn.ImpossibleEvidenceError):
        net.query("Rain", {"Sprinkler": "no"}, on)
    with pytest.raises(bn.NetworkError, match="one state"):
        net.marginals(do={"Rain": ["yes", "no"]})


@given(seeds)
def test_value_of_information_is_the_mutual_information(seed):
    _, net, evidence, target = random_case(seed)
    bits = net.value_of_information(target, evidence)
    assert bits.is_monotonic_decreasing
    assert set(bits.index) >= set(net.nodes) - set(evidence) - {target}
    for name, value in bits.items():
        p = posterior(net, [target, name], evidence)
        ratios = p[p > 0] / np.outer(p.sum(1), p.sum(0))[p > 0]
        assert value == pytest.approx((p[p > 0] * np.log2(ratios)).sum(), abs=1e-12)


def test_what_is_d_separated_is_worth_exactly_nothing():
    bits = bn.examples.burglary().value_of_information("JohnCalls", {"Alarm": "no"})
    assert bits.to_dict() == {"Burglary": 0, "Earthquake": 0, "MaryCalls": 0}


@given(seeds)
def test_impact_is_the_change_from_leaving_a_finding_out(seed):
    _, net, evidence, target = random_case(seed)
    impact = net.evidence_impact(target, evidence)
    assert set(impact.index) == set(evidence)
    for name in evidence:
        rest = {other: value for other, value in evidence.items() if other != name}
        change = posterior(net, [target], evidence) - posterior(net, [target], rest)
        assert np.allclose(impact.loc[name], change, atol=1e-12)


@given(seeds)
def test_arc_strength_is_the_expected_largest_shift(seed):
    _, net, evidence, _ = random_case(seed)
    for (parent, child), strength in net.arc_strengths(evidence).items():
        node = net[child]
        rows = np.moveaxis(node.cpt, node.parents.index(parent), 0)
        shifts = (abs(rows[:, None] - rows[None]).sum(-1) / 2).max(axis=(0, 1))
        weights = posterior(net, [other for other in node.parents if other != parent], evidence)
        assert strength == pytest.approx((shifts * weights).sum(), abs=1e-12)


def test_interventions_follow_edits_are_undone_and_are_saved(tmp_path):
    workspace = bn.Workspace(bn.examples.sprinkler())
    workspace.interventions = {"Sprinkler": "yes"}
    workspace.network = workspace.network.renamed("Sprinkler", "Hose")
    workspace.save(tmp_path / "lawn.bn.json")
    assert bn.explore(tmp_path / "lawn.bn.json").workspace.interventions == {"Hose": "yes"}
    workspace.undo()
    workspace.undo()
    assert workspace.world is workspace.network


def test_a_node_that_only_rounding_moves_is_worth_nothing():
    ui = bn.explore(bn.examples.asia(), tabs=["Next"])
    ui.workspace.update(evidence={"xray": "yes"}, interventions={"smoke": "yes"}, selection="lung")
    page = ui.screen.parts()["panel"]
    assert "1 other node would tell nothing" in page and "e-17" not in page
