"""A new arc changes no probability, so it needs no new plan until its rows differ."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import bnwidgets as bn
from bnwidgets.inference import circuit

CALLS = {"JohnCalls": "yes", "MaryCalls": "no"}


def test_new_arcs_leave_every_marginal_exactly_as_it_was_without_planning(monkeypatch):
    net = bn.examples.burglary()
    before = net.marginals(CALLS)
    denser = net.with_edge("Earthquake", "JohnCalls").with_edge("JohnCalls", "MaryCalls")
    assert_allclose(pickle.loads(pickle.dumps(denser)).marginals(CALLS), before)
    monkeypatch.setattr(circuit, "make_plan", None)
    assert denser.marginals(CALLS).equals(before)


@pytest.mark.parametrize(
    "edit",
    [
        lambda net: net.with_cpt("JohnCalls", [[0.8, 0.2], [0.5, 0.5]] * 2),
        lambda net: net.with_cpt("Burglary", [0.5, 0.5]),
        lambda net: net.without_edge("Alarm", "JohnCalls"),
        lambda net: net.with_states("Earthquake", ["no", "yes"]),
        lambda net: net.with_node(bn.Node("Radio", ["on", "off"], cpt=[0.3, 0.7])),
        lambda net: net.intervened({"Alarm": "yes"}),
        lambda net: net.renamed("Alarm", "Siren"),
    ],
)
def test_the_next_edit_is_answered_as_a_network_built_afresh_is(edit):
    edited = edit(bn.examples.burglary().with_edge("Earthquake", "JohnCalls"))
    for net in edited, edited.with_edge("Burglary", "MaryCalls"):
        afresh = bn.Network([net[name] for name in net])
        assert_allclose(net.marginals(CALLS), afresh.marginals(CALLS))


def test_a_new_cause_of_a_gate_changes_no_marginal():
    net = bn.examples.burglary().with_cpt("JohnCalls", bn.NoisyOr({"Alarm": 0.9}, leak=0.05))
    denser = net.with_edge("Earthquake", "JohnCalls")
    afresh = bn.Network([denser[name] for name in denser])
    assert_allclose(denser.marginals(CALLS), afresh.marginals(CALLS))


def test_a_query_with_large_products_agrees_with_all_marginals():
    rng, states = np.random.default_rng(0), list(range(14))
    families = {"A": "", "B": "A", "C": "AB", "D": "ABC", "E": "BCD"}
    net = bn.Network(
        bn.Node(name, states, list(parents), rng.dirichlet(np.ones(14), [14] * len(parents)))
        for name, parents in families.items()
    )
    assert_allclose(net.query("E"), net.marginals()["E"])
