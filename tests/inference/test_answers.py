import gzip
import json
import math

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.inference import elimination
from tests.inference.shapes import YES_NO, chain
from tests.oracle import full_joint, posterior, random_evidence, random_network, seeds


def possible_case(seed):
    rng = np.random.default_rng(seed)
    while True:
        net = random_network(rng)
        evidence = random_evidence(rng, net)
        if full_joint(net, evidence).any():
            return rng, net, evidence


@given(seeds)
def test_marginals_match_brute_force_and_zeros_and_ones_are_exact(every_marginals_route, seed):
    _, net, evidence = possible_case(seed)
    expected = np.concatenate([posterior(net, [name], evidence) for name in net.nodes])
    found = net.marginals(evidence).to_numpy()
    assert_allclose(found, expected, rtol=1e-11, atol=0)
    assert np.array_equal(found == 1, expected == 1)


@given(seeds)
def test_queries_match_brute_force(every_query_route, seed):
    rng, net, evidence = possible_case(seed)
    for size in 1, 2, 4:
        targets = [str(name) for name in rng.permutation(net.nodes)[:size]]
        expected = posterior(net, targets, evidence).ravel()
        assert_allclose(net.query(targets, evidence), expected, rtol=1e-11, atol=0)


def test_other_states_and_numbers_are_answered_rightly_by_the_same_plan(monkeypatch):
    net = chain(12, keep=0.7).with_cpt("X0", [0.3, 0.7])
    net.query("X4", {"X0": "yes", "X11": "yes"})
    monkeypatch.setattr(elimination, "_buckets", None)
    for each in net, net.with_cpt("X7", [[0.1, 0.9], [0.6, 0.4]]):
        for evidence in {"X0": "no", "X11": "yes"}, {"X0": "yes", "X11": "no"}:
            assert_allclose(each.query("X4", evidence), posterior(each, ["X4"], evidence))


@given(seeds)
def test_probabilities_match_brute_force(every_query_route, seed):
    rng, net, evidence = possible_case(seed)
    event = random_evidence(rng, net)
    prior, known, wanted = full_joint(net), full_joint(net, evidence), full_joint(net, event)
    both = (known * wanted)[prior > 0] / prior[prior > 0]
    assert_allclose(net.probability(event), wanted.sum(), rtol=1e-11)
    assert_allclose(net.probability(event, evidence), both.sum() / known.sum(), rtol=1e-11)


@given(seeds)
def test_a_certain_event_has_probability_exactly_one(every_query_route, seed):
    _, net, evidence = possible_case(seed)
    assert net.probability({name: net[name].states for name in net.nodes}, evidence) == 1


def test_a_certain_event_on_many_nodes_has_probability_exactly_one():
    net = chain(300, keep=0.7)
    assert net.probability({**dict.fromkeys(net.nodes, YES_NO), "X0": "yes"}) == 1


def test_the_textbook_burglary_figures():
    net, calls = bn.examples.burglary(), {"JohnCalls": "yes", "MaryCalls": "yes"}
    assert net.query("Burglary", calls)["yes"] == pytest.approx(0.284171835, abs=1e-9)
    assert net.probability(calls) == pytest.approx(0.002084100239, abs=1e-12)
    assert net.log_probability({"Alarm": "yes"}) == pytest.approx(math.log(0.002516442))


def test_loops_are_exact():
    copy, both = np.eye(2), [[1, 0], [0, 1], [0, 1], [0, 1]]
    net = bn.Network(
        [
            bn.Node("Coin", YES_NO),
            bn.Node("A", YES_NO, ["Coin"], copy),
            bn.Node("B", YES_NO, ["Coin"], copy),
            bn.Node("And", YES_NO, ["A", "B"], both),
        ]
    )
    assert net.query("And")["yes"] == 0.5


@pytest.mark.parametrize("length", [100, 5000])
def test_long_chains_meet_no_array_or_recursion_limit(length):
    net, last = chain(length), f"X{length - 1}"
    expected = pytest.approx(0.5 + 0.5 * 0.98 ** (length - 1), abs=1e-12)
    assert net.query(last)["yes"] == expected
    assert net.marginals()[last, "yes"] == expected


def test_many_parents_with_one_state_meet_no_axis_limit():
    parents = [bn.Node(f"P{at}", ["only"]) for at in range(110)]
    names = [parent.name for parent in parents]
    children = [bn.Node(at, YES_NO, names[at::2], [[0.2, 0.8]]) for at in (0, 1)]
    assert_allclose(bn.Network(parents + children).query([0, 1]), [0.04, 0.16, 0.16, 0.64])


def test_an_empty_network_and_an_empty_event():
    assert bn.Network().marginals().empty
    assert bn.Network().probability({}) == 1


@pytest.mark.parametrize(
    "name",
    "alarm andes asia barley cancer child diabetes earthquake hepar2 insurance link mildew "  # noqa: SIM905
    "munin munin1 munin2 sachs water".split(),
)
def test_published_networks_match_their_answers(corpus, name):
    net = bn.load(corpus / "networks" / f"{name}.bif.gz")
    cases = json.loads(gzip.decompress((corpus / f"networks/{name}.answers.json.gz").read_bytes()))
    for case in cases:
        evidence, answers = case["given"], case["marginals"]
        expected = np.concatenate([answers[node] for node in net.nodes])
        assert_allclose(net.marginals(evidence), expected, rtol=0, atol=1e-9)
        assert_allclose(net.probability(evidence), case["probability"], rtol=1e-9)
        for target in net.nodes[:: len(net) // 3]:
            assert_allclose(net.query(target, evidence), answers[target], rtol=0, atol=1e-9)
