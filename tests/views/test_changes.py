"""The canvas says which beliefs the last finding moved most."""

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.views.canvas import CanvasView
from tests.oracle import random_network


def watched(net, evidence=None):
    workspace = bn.Workspace(net)
    view = CanvasView(workspace)
    view.parts()
    workspace.evidence = evidence or {}
    return workspace, lambda: view.parts()["beliefs"].get("changes", [])


def test_nothing_has_moved_when_a_canvas_opens():
    view = CanvasView(bn.Workspace(bn.examples.burglary(), {"JohnCalls": "yes"}))
    assert "changes" not in view.parts()["beliefs"]


def test_each_finding_is_compared_with_what_was_shown_before_it():
    workspace, changes = watched(bn.examples.burglary(), {"JohnCalls": "yes"})
    assert changes()[0] == ("Alarm", 0, "▲4", "0.25% → 4.3%")
    workspace.evidence = {"JohnCalls": "yes", "MaryCalls": "yes"}
    assert [change.node for change in changes()] == ["Alarm", "Burglary", "Earthquake"]
    assert changes()[1] == ("Burglary", 0, "▲27", "1.6% → 28.4%")
    workspace.undo()
    assert changes()[1] == ("Burglary", 0, "▼27", "28.4% → 1.6%")
    workspace.evidence = {}
    assert changes() == []


def test_a_fault_is_named_even_when_it_falls():
    net = bn.examples.sprinkler()
    workspace, changes = watched(net.with_node(net["Rain"].replace(role="target", faults=["yes"])))
    workspace.evidence = {"Cloudy": "no"}
    assert ("Rain", 0, "▼30", "50.0% → 20.0%") in changes()


@pytest.mark.parametrize(("last", "faults"), [("absent", None), ("healthy", ["mild", "grave"])])
def test_a_disease_falls_although_its_absence_moves_further(last, faults):
    rows = {"yes": [0.3, 0.5, 0.2], "no": [0.1, 0.1, 0.8]}
    role = "target" if faults else None
    disease = bn.Node("Flu", ["mild", "grave", last], ["Cold"], rows, role=role, faults=faults)
    net = bn.Network([bn.Node("Cold", ["yes", "no"], cpt=[0.5, 0.5]), disease])
    assert watched(net, {"Cold": "no"})[1]() == [("Flu", 1, "▼20", "30.0% → 10.0%")]


def test_an_intervention_moves_only_what_is_downstream():
    workspace, changes = watched(bn.examples.sprinkler())
    workspace.interventions = {"Sprinkler": "yes"}
    assert [change.node for change in changes()] == ["WetGrass"]


def test_moving_a_card_keeps_the_list_and_editing_numbers_drops_it():
    workspace, changes = watched(bn.examples.sprinkler(), {"WetGrass": "yes"})
    before, net = changes(), workspace.network
    workspace.network = net.with_node(net["Rain"].replace(position=(900, 900)))
    assert changes() == before != []
    workspace.network = net.with_cpt("Cloudy", [0.1, 0.9])
    assert changes() == []


@pytest.mark.parametrize("seed", range(5))
def test_the_list_holds_the_largest_changes_in_order(seed):
    net = random_network(np.random.default_rng(seed), 12)
    workspace, changes = watched(net)
    workspace.evidence = given = {node.name: node.states[0] for node in net.members[::5]}
    moves = (net.marginals(given) - net.marginals()).abs().groupby(level=0).max().drop(list(given))
    expected = moves[moves >= 0.01].nlargest(5)
    assert sorted(moves[c.node] for c in changes()) == pytest.approx(sorted(expected))
    points = [int(change.mark[1:]) for change in changes()]
    assert points == sorted(points, reverse=True)
