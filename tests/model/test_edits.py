import warnings

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

import bnwidgets as bn
from tests.oracle import full_joint, posterior, random_evidence, random_network, seeds

CALLS = {"JohnCalls": "yes", "MaryCalls": "yes"}


@pytest.fixture
def net():
    return bn.examples.burglary()


def test_adding_an_arc_changes_no_answer(net):
    edited = net.with_edge("Earthquake", "JohnCalls")
    assert_allclose(edited.marginals(CALLS), net.marginals(CALLS))


def test_removing_an_arc_or_a_parent_keeps_the_marginal(net):
    for edited in net.without_edge("Earthquake", "Alarm"), net.without_node("Earthquake"):
        assert edited.query("Alarm")["yes"] == pytest.approx(0.002516442)


def test_removing_a_new_arc_gives_the_same_numbers_back(net):
    assert net.with_edge("Burglary", "MaryCalls").without_edge("Burglary", "MaryCalls") == net


def test_past_the_memory_limit_rows_are_averaged_evenly_and_it_says_so(net, monkeypatch):
    monkeypatch.setattr(bn.limits, "memory", 1)
    with pytest.warns(bn.NetworkWarning, match="Alarm were averaged evenly"):
        edited = net.without_edge("Earthquake", "Alarm")
    assert_allclose(edited["Alarm"].cpt[:, 0], [0.945, 0.1455])


def test_reversing_an_arc_reports_the_arcs_it_adds(net):
    with pytest.warns(bn.NetworkWarning, match="added Earthquake → Burglary"):
        edited = net.with_reversed_edge("Burglary", "Alarm")
    assert edited.n_parameters == 11
    assert edited.query("Burglary", CALLS)["yes"] == pytest.approx(0.284171835)


def test_a_new_state_is_impossible_and_its_rows_are_marked_averages(net):
    edited = net.with_states("Alarm", ["yes", "faint", "no"])
    assert edited.query("Alarm")["faint"] == 0
    assert_allclose(edited["JohnCalls"].cpt[1], net.query("JohnCalls"))
    assert edited["JohnCalls"].unfilled.tolist() == [False, True, False]


def test_removing_a_state_rescales_the_rows():
    net = bn.examples.dentist().with_states("Weather", ["rain", "sunny"])
    assert_allclose(net["Weather"].cpt, [1 / 7, 6 / 7])


def test_states_can_swap_names(net):
    edited = net.with_states("Alarm", {"yes": "no", "no": "yes"})
    assert edited.query("JohnCalls", {"Alarm": "no"})["yes"] == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda n: n.with_edge("JohnCalls", "Burglary"), "Burglary → Alarm → JohnCalls → Burglary"),
        (lambda n: n.with_edge("Alarm", "Alarm"), "cycle"),
        (lambda n: n.with_edge("Burglary", "Alarm"), "already there"),
        (lambda n: n.without_edge("Alarm", "Burglary"), "no arc Alarm → Burglary"),
        (lambda n: n.without_node("alarm"), "Did you mean 'Alarm'"),
        (lambda n: n.renamed("Alarm", "Burglary"), "already a node"),
        (lambda n: n.with_states("Alarm", ["on", "off"]), "pass a dict"),
        (lambda n: n.with_states("Alarm", {"yes": "no"}), "'no' twice"),
        (
            lambda n: n.with_edge("Burglary", "JohnCalls").with_reversed_edge(
                "Burglary", "JohnCalls"
            ),
            "cannot be reversed",
        ),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(net, edit, message):
    with pytest.raises(bn.NetworkError, match=message):
        edit(net)
    assert net == bn.examples.burglary()


def add_arc(rng, net, name):
    edited = net.with_edge(rng.choice(net.nodes), name)
    assert_allclose(full_joint(edited), full_joint(net))
    return edited


def reverse_arc(rng, net, name):
    edited = net.with_reversed_edge(rng.choice(net[name].parents or net.nodes), name)
    assert_allclose(full_joint(edited), full_joint(net))
    return edited


def remove_arc(rng, net, name):
    edited = net.without_edge(rng.choice(net[name].parents or net.nodes), name)
    family = [*edited[name].parents, name]
    assert_allclose(posterior(edited, family), posterior(net, family))
    return edited


def remove_node(rng, net, name):
    edited = net.without_node(name)
    for child in net.children(name):
        if not set(net.children(name)) & {net.nodes[a] for a in ancestors_of(net, child)}:
            assert_allclose(posterior(edited, [child]), posterior(net, [child]))
    return edited


def ancestors_of(net, name):
    return net.dag.ancestors(net.dag.parents[net.dag.find(name)])


def add_node(rng, net, name):
    edited = net.with_node(bn.Node(f"M{rng.integers(1e9)}", ["a", "b"], [name]))
    assert_allclose(full_joint(edited).sum(axis=-1), full_joint(net))
    return edited


def add_and_shuffle_states(rng, net, name):
    old = net[name].states
    new = [str(state) for state in rng.permutation([*old, f"t{rng.integers(1e9)}"])]
    edited = net.with_states(name, new)
    kept = full_joint(edited).take([new.index(s) for s in old], axis=net.nodes.index(name))
    assert_allclose(kept, full_joint(net))
    return edited


def remove_state(rng, net, name):
    edited = net.with_states(name, net[name].states[1:])
    rest = net[name].cpt[..., 1:]
    assert_allclose(edited[name].cpt * rest.sum(axis=-1, keepdims=True), rest)
    return edited


def rename(rng, net, name):
    edited = net.renamed(name, f"R{rng.integers(1e9)}")
    assert_allclose(full_joint(edited), full_joint(net))
    return edited


def set_table(rng, net, name):
    *rows, size = net[name].cpt.shape
    return net.with_cpt(name, rng.dirichlet(np.ones(size), rows))


EDITS = [add_arc, reverse_arc, remove_arc, remove_node, add_node]
EDITS += [add_and_shuffle_states, remove_state, rename, set_table]


@given(seeds)
@pytest.mark.filterwarnings("ignore:.*placeholder rows")
def test_random_edits_keep_their_promises_and_match_brute_force(seed):
    rng = np.random.default_rng(seed)
    net = random_network(rng, n_nodes=5)
    for edit in rng.choice(EDITS, 10):
        if not net.nodes:
            break
        try:
            with warnings.catch_warnings(action="ignore", category=bn.NetworkWarning):
                net = edit(rng, net, rng.choice(net.nodes))
        except bn.NetworkError:
            continue  # A cycle, a missing arc or the last state.
        evidence = random_evidence(rng, net)
        if net.nodes and full_joint(net, evidence).any():
            expected = np.concatenate([posterior(net, [name], evidence) for name in net.nodes])
            assert_allclose(net.marginals(evidence), expected, rtol=1e-10)
