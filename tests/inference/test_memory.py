import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.inference import pruning
from bnwidgets.inference.cache import Cache
from bnwidgets.inference.circuit import whole_circuit
from bnwidgets.workspace import situation
from tests.inference.shapes import YES_NO, chain, grid, star


@pytest.fixture(scope="module")
def intractable():
    return grid(40)


def test_an_intractable_question_is_refused_with_the_way_out(intractable):
    for ask in intractable.marginals, lambda: intractable.query("39,39"):
        with pytest.raises(bn.TooLargeError, match=r"more than .* 1 GiB.*bn\.limits\.memory"):
            ask()


def test_a_question_about_a_corner_of_an_intractable_network_is_answered(intractable):
    corner = bn.Network([intractable[name] for name in ("0,0", "0,1", "1,0", "1,1")])
    assert_allclose(intractable.query("0,0", {"1,1": 0}), corner.query("0,0", {"1,1": 0}))
    assert intractable.probability({"1,1": 0}) == pytest.approx(corner.probability({"1,1": 0}))


def test_an_observed_blanket_cuts_a_node_off_from_an_intractable_network(intractable):
    blanket = dict.fromkeys(["37,38", "38,37", "39,38", "38,39", "39,37", "37,39"], 0)
    own, below, beside = (intractable[name].cpt for name in ("38,38", "39,38", "38,39"))
    scores = own[0, 0] * below[:, 0, 0] * beside[0, :, 0]
    assert_allclose(intractable.query("38,38", blanket), scores / scores.sum())
    assert_allclose(intractable.probability({"38,38": 0}, blanket), scores[0] / scores.sum())


def test_marginals_are_shared_out_where_the_whole_network_is_too_large():
    causes = [bn.Node(f"C{at}", range(8)) for at in range(15)]
    same = np.stack([np.eye(8), 1 - np.eye(8)], axis=-1)
    pairs = [(a.name, b.name) for a in causes for b in causes if a.name < b.name]
    net = bn.Network(causes + [bn.Node("=".join(pair), YES_NO, pair, same) for pair in pairs])
    assert not whole_circuit(net.dag).fits
    beliefs = net.marginals({"C0=C1": "yes", "C1=C2": "yes"})
    assert beliefs["C0=C2", "yes"] == 1
    assert beliefs["C3=C4", "yes"] == pytest.approx(1 / 8)


def test_a_screen_offers_estimates_where_sharing_out_would_take_too_long(monkeypatch):
    causes = [bn.Node(f"C{at}", range(8), cpt=np.full(8, 1 / 8)) for at in range(12)]
    same = np.stack([np.eye(8), 1 - np.eye(8)], axis=-1)
    pairs = [(a.name, b.name) for a in causes for b in causes if a.name < b.name]
    net = bn.Network(causes + [bn.Node("=".join(pair), YES_NO, pair, same) for pair in pairs])
    monkeypatch.setattr(situation, "_PATIENCE", 0)
    beliefs = bn.Workspace(net).beliefs
    assert beliefs.too_large and "too long" in beliefs.problem
    assert net.marginals()["C3=C4", "yes"] == pytest.approx(1 / 8)


def test_one_hopeless_leaf_is_found_before_the_others_are_planned(intractable, monkeypatch):
    easy = (bn.Node(f"E{at}", YES_NO, [f"E{at - 1}" if at else "0,0"]) for at in range(100))
    net, planned = bn.Network([*intractable.members, *easy]), []
    plan = pruning.circuit_of
    monkeypatch.setattr(pruning, "circuit_of", lambda *part: planned.append(part) or plan(*part))
    with pytest.raises(bn.TooLargeError):
        net.marginals()
    assert len(planned) == 1


def test_a_huge_joint_is_refused():
    net = chain(70)
    with pytest.raises(bn.TooLargeError):
        net.query(net.nodes)


def test_the_limit_is_read_at_each_call(monkeypatch):
    net = grid(8)
    answer = net.marginals()
    with monkeypatch.context() as patch:
        patch.setattr(bn.limits, "memory", 1000)
        with pytest.raises(bn.TooLargeError, match="needs about"):
            net.marginals()
    assert net.marginals().equals(answer)


@pytest.mark.parametrize("weight", [1, 1e-200], ids=["plain", "logs"])
def test_a_run_stays_within_the_memory_that_was_planned(weight):
    net = grid(7, n_states=4)
    evidence = {name: dict.fromkeys(range(4), weight) for name in net.nodes[:2]}
    net.marginals(evidence)
    tracemalloc.start()
    net.marginals(evidence)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < whole_circuit(net.dag).cost.memory < 5 * peak


@pytest.mark.parametrize("make", [chain, lambda size: star([(0.1, 0.2)] * size)])
def test_a_chain_or_star_runs_in_a_few_waves(make):
    assert len(whole_circuit(make(2000).dag).schedule.stages) < 30


def test_plans_of_old_networks_are_let_go():
    net = chain(3)
    net.marginals()
    plan = weakref.ref(whole_circuit(net.dag))
    for _ in range(200):
        chain(3).marginals()
    gc.collect()
    assert plan() is None


def test_the_cache_drops_what_was_used_longest_ago():
    cache, made = Cache(max_bytes=250, max_values=10), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or np.zeros(100, np.uint8))
    assert made == ["a", "b", "c", "b"]


def peak_bytes(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def wide(n_states, n_signs):
    """A target of many states, and a sign of it that has children of its own."""
    rng = np.random.default_rng(0)
    target = bn.Node("T", range(n_states), cpt=rng.dirichlet(np.ones(n_states)))
    sign = bn.Node("S", [0, 1], "T", rng.dirichlet([1, 1], n_states))
    echo = bn.Node("E", range(n_signs), "S", rng.dirichlet(np.ones(n_signs), 2))
    return bn.Network([target, sign, echo])


@pytest.mark.parametrize("n_signs", [2, 1500])
def test_value_of_information_keeps_to_the_limit_on_many_states(monkeypatch, n_signs):
    net = wide(1500, n_signs)
    expected = net.value_of_information("T")
    monkeypatch.setattr(bn.limits, "memory", 2**22)
    assert peak_bytes(lambda: assert_allclose(net.value_of_information("T"), expected)) < 2**22


def test_an_arc_from_many_states_has_the_strength_of_its_furthest_rows():
    net = wide(300, 2)
    assert net.arc_strengths()["T", "S"] == pytest.approx(np.ptp(net["S"].cpt[:, 0]))


def test_an_independence_table_keeps_to_the_limit(monkeypatch):
    monkeypatch.setattr(bn.limits, "memory", 2**24)

    def table(net):
        return net.independence_table(*net.nodes[:2], net.nodes[2:])

    assert peak_bytes(lambda: table(chain(17))) < 2**24
    with pytest.raises(bn.TooLargeError):
        table(chain(18))


@pytest.mark.parametrize("ask", [bn.Network.arc_strengths, lambda net: net.reordered(net.nodes)])
def test_a_question_about_every_family_is_refused_before_any_is_run(monkeypatch, ask):
    def run(*args):
        pytest.fail("A plan was run.")

    monkeypatch.setattr("bnwidgets.inference.circuit.Run", run)
    with pytest.raises(bn.TooLargeError):
        ask(grid(30))
