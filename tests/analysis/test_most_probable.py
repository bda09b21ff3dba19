import math
import tracemalloc

import numpy as np
import pytest

import bnwidgets as bn
from tests.inference.shapes import chain, grid, star
from tests.oracle import full_joint, posterior, random_evidence, random_network

SPLIT_VOTE = bn.Network(
    [
        bn.Node("A", ["a", "b"], cpt=[0.4, 0.6]),
        bn.Node("B", ["x", "y"], ["A"], [[1, 0], [0.5, 0.5]]),
    ]
)


@pytest.mark.parametrize("ties", [False, True])
def test_no_assignment_of_the_targets_is_likelier(ties):
    for seed in range(300):
        rng = np.random.default_rng(seed)
        net = random_network(rng, zeros=0.4 if ties else 0.15)
        for name in net.nodes if ties else ():
            allowed = net[name].cpt > 0
            net = net.with_cpt(name, allowed / allowed.sum(axis=-1, keepdims=True))
        given = random_evidence(rng, net)
        targets = None if seed % 3 == 0 else [n for n in net.nodes[::-1] if rng.random() < 0.5]
        if not full_joint(net, given).any():
            with pytest.raises(bn.ImpossibleEvidenceError):
                net.most_probable(targets, given)
            continue
        best = net.most_probable(targets, given)
        assert targets is None or list(best.states) == targets
        table = posterior(net, best.states, given)
        cell = tuple(net[name].states.index(state) for name, state in best.states.items())
        assert best.probability == pytest.approx(table[cell]) == table.max()


def test_wet_grass_is_best_explained_by_rain():
    best = bn.examples.sprinkler().most_probable(given={"WetGrass": "yes"})
    assert best.states == {"Cloudy": "yes", "Sprinkler": "no", "Rain": "yes"}
    assert best.probability == pytest.approx(0.500695, abs=1e-6)


def test_other_nodes_are_summed_out_not_maximised():
    assert SPLIT_VOTE.most_probable().states == {"A": "a", "B": "x"}
    assert SPLIT_VOTE.most_probable("A").states == {"A": "b"}


def test_only_nodes_of_known_state_are_left_out():
    given = {"Rain": {"yes": 1, "no": 3}, "WetGrass": ["yes"]}
    best = bn.examples.sprinkler().most_probable(given=given, do={"Sprinkler": "yes"})
    assert best.states == {"Cloudy": "no", "Rain": "no"}
    assert best.probability == pytest.approx(0.4 * 3 * 0.9 / (0.5 * 3 * 0.9 + 0.5 * 0.99))


def test_nothing_to_explain_is_certain():
    assert bn.Network().most_probable().probability == 1
    assert SPLIT_VOTE.most_probable(given={"A": "b", "B": "y"}).states == {}


def test_thousands_of_nodes_do_not_underflow():
    best = chain(3000, keep=0.6).most_probable()
    assert set(best.states.values()) == {"yes"}
    assert best.log_probability == pytest.approx(2999 * math.log(0.6))
    net = star([(0.01, 0.02)] * 200 + [(0.02, 0.01)] * 200)
    best = net.most_probable(given=dict.fromkeys(net.nodes[1:], "yes"))
    assert (best.states, best.probability) == ({"Class": "no"}, pytest.approx(0.7))


def test_hundreds_of_targets_need_no_joint():
    net = chain(601, keep=0.9)
    best = net.most_probable(net.nodes[::2])
    assert best.log_probability == pytest.approx(300 * math.log(0.82))


def test_too_large_a_search_is_refused_before_allocating():
    hub = star([(0.2, 0.7)] * 32)
    tracemalloc.start()
    with pytest.raises(bn.TooLargeError, match="memory"):
        hub.most_probable(hub.nodes[1:])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24
    with pytest.raises(bn.TooLargeError):
        grid(40).most_probable()
