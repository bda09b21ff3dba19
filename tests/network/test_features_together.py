"""Edits and questions where two kinds of node, or a kind of node and time, meet."""

import math

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.model import refusals
from bnwidgets.model.intervals import Bins
from bnwidgets.network.recutting import set_intervals

YES_NO = ["yes", "no"]
HEAT = bn.Node("Heat", ["low", "high"], cpt=[0.4, 0.6], bins=[0, 4, 8])
STATIC = bn.Network(
    [
        bn.Node("Kind", YES_NO, cpt=[0.5, 0.5], static=True),
        bn.Node("Sign", YES_NO, ["Kind"], cpt=[[0.9, 0.1], [0.2, 0.8]]),
    ]
)


@pytest.mark.parametrize("edges", [[0, 2, 4, 8], [0, 8], [0, 4, 6, 8]])
def test_a_node_that_a_decision_sees_can_be_recut(edges):
    utility = bn.Utility("Gain", ["Heat", "Go"], [[1, -math.inf], [2, 3]])
    net = bn.Network([HEAT, bn.Decision("Go", YES_NO, ["Heat"]), utility])
    cut = set_intervals(net, "Heat", Bins.from_edges(edges)).model
    merged = len(edges) == 2
    assert cut["Gain"].table[0].tolist() == pytest.approx([1.6 if merged else 1, -math.inf])
    assert cut.solve().expected_utility == pytest.approx(1.6 if merged else 2.2)


def test_a_static_node_alone_makes_rows_steps_of_sequences():
    data = STATIC.sample(5, seed=0, steps=20)
    assert STATIC.fit(data, sequence="Sequence")["Kind"].experience == 5
    assert STATIC.fit(data[data["Sequence"] == 0])["Kind"].experience == 1
    for job in STATIC.updated, lambda rows: STATIC.counts("Kind", rows):
        with pytest.raises(bn.NetworkError, match="each row as a case of its own"):
            job(data)


def test_without_lagged_arcs_any_question_about_one_step_is_answered():
    seen = {"Sign": "yes"}
    by_scenario = STATIC.by_scenario("Kind", {"Seen": seen})["Seen"]
    np.testing.assert_allclose(by_scenario, STATIC.query("Kind", seen))


def test_a_gate_of_the_first_step_is_tabulated_and_its_loss_is_told():
    cause = bn.Node("Cause", YES_NO, cpt=[0.5, 0.5])
    fault = bn.Node("Fault", YES_NO, cpt=bn.NoisyOr({"Cause": 0.8}))
    net = bn.Network([cause, fault]).with_edge(bn.earlier("Fault"), "Fault")
    plain = net.tabulated()
    assert not plain.unrolled(2).gates
    np.testing.assert_allclose(plain.unrolled(2).marginals(), net.unrolled(2).marginals())
    first_alone = net.with_cpt("Fault", net["Fault"].cpt)
    with pytest.warns(bn.NetworkWarning, match="Fault is now a plain table"):
        first_alone.fit(net.sample(30, seed=0, steps=5), 1, sequence="Sequence")


def test_python_refuses_a_network_over_time_in_the_words_of_the_panels():
    net = bn.examples.umbrella_days()
    jobs = {
        refusals.SHARED_TABLES: lambda: net.sensitivity("Rain", "yes"),
        refusals.ONE_MOMENT: net.diagnose,
        refusals.ONE_SAMPLE: lambda: net.simulate("Rain"),
    }
    for reason, job in jobs.items():
        with pytest.raises(bn.NetworkError) as error:
            job()
        assert str(error.value) == reason


def test_a_node_marked_unmeasured_is_never_adjusted_for():
    net = bn.examples.kidney_stones()
    marked = net.with_node(net["StoneSize"].replace(tags=["unmeasured"]))
    assert marked.adjustment_sets("Treatment", "Success") == []
