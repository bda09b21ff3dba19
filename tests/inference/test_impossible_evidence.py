import math
import pickle

import numpy as np
import pytest
from hypothesis import given

import bnwidgets as bn
from tests.inference.routes import forced
from tests.inference.shapes import chain, star
from tests.oracle import full_joint, random_evidence, random_network, seeds

CLASH = {"asia": "yes", "lung": "yes", "xray": "no", "either": "no"}


@pytest.mark.parametrize("route", ["waves", "products", "logs"])
def test_marginals_name_the_findings_that_conflict(route):
    with forced(route), pytest.raises(bn.ImpossibleEvidenceError, match="lung = yes and either"):
        bn.examples.asia().marginals(CLASH)


@pytest.mark.parametrize(
    "ask",
    [
        lambda net: net.query("smoke", CLASH),
        lambda net: net.query("lung", CLASH),
        lambda net: net.query(["smoke", "bronc"], CLASH),
        lambda net: net.probability({"smoke": "yes"}, CLASH),
        lambda net: net.log_probability({}, CLASH),
    ],
)
def test_every_kind_of_query_names_the_findings_that_conflict(every_query_route, ask):
    with pytest.raises(bn.ImpossibleEvidenceError, match="lung = yes and either = no") as caught:
        ask(bn.examples.asia())
    assert pickle.loads(pickle.dumps(caught.value)).conflict == ("lung", "either")


def test_an_impossible_event_has_probability_zero(every_query_route):
    net = bn.examples.asia()
    assert net.log_probability(CLASH) == -math.inf
    assert net.probability({"lung": "yes"}, {"lung": "no"}) == 0


@given(seeds)
def test_the_conflict_is_impossible_and_needs_all_its_findings(every_query_route, seed):
    rng = np.random.default_rng(seed)
    while full_joint(
        net := random_network(rng, zeros=0.6), e := random_evidence(rng, net, 0.8)
    ).any():
        pass
    with pytest.raises(bn.ImpossibleEvidenceError) as caught:
        net.query(net.nodes[:2], e)
    conflict = caught.value.conflict
    assert not full_joint(net, {name: e[name] for name in conflict}).any()
    for spared in conflict:
        assert full_joint(net, {name: e[name] for name in conflict if name != spared}).any()


def test_a_conflict_far_from_the_target_is_found():
    net = chain(600, keep=1).with_node(bn.Node("Lone", ["a", "b"]))
    with pytest.raises(bn.ImpossibleEvidenceError, match="X9 = no is impossible"):
        net.query("Lone", {"X3": "yes", "X9": "no"})


def test_a_conflict_is_found_among_hundreds_of_unlikely_findings():
    net = star([(0.01, 0.02)] * 200 + [(0, 0.5)] + [(0.02, 0.01)] * 200 + [(0.5, 0)])
    with pytest.raises(bn.ImpossibleEvidenceError) as caught:
        net.marginals(dict.fromkeys(net.nodes[1:], "yes"))
    assert caught.value.conflict == ("F200", "F401")
