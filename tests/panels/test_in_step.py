"""Views that were made apart agree with the canvas, and none can hold the others up."""

import json

import pytest

import bnwidgets as bn
from bnwidgets.panels.registry import registered

PAGES = [page.name for pages in registered().values() for page in pages]


def fail(*args):
    raise KeyError("oops")


@pytest.mark.parametrize("method", ["context", "marks", "parts"])
def test_a_fault_in_one_view_leaves_the_others_and_python_working(monkeypatch, method):
    workspace = bn.Workspace(bn.examples.burglary())
    broken, canvas = bn.MostProbablePanel(workspace), bn.Canvas(workspace)
    with monkeypatch.context() as patch, pytest.warns(RuntimeWarning, match="oops"):
        patch.setattr(broken.screen.views["most_probable"], method, fail)
        workspace.network = bn.examples.asia()
    assert len(json.loads(canvas._graph)["nodes"]) == 8
    assert ("oops" in broken._panel + broken._stale) == (method != "marks")
    workspace.evidence = {"xray": "yes"}
    assert "oops" not in broken._panel + broken._stale


def test_a_widget_rests_while_no_copy_of_it_is_on_the_page():
    canvas = bn.Canvas(bn.examples.burglary())
    panel = bn.IndependencePanel(canvas, "Burglary", "Earthquake")
    for copy, shown in [("a", True), ("b", True), ("a", False)]:
        panel._receive(panel, {"copy": copy, "shown": shown}, [])
    assert json.loads(canvas._marks)["nodes"]
    panel._receive(panel, {"copy": "b", "shown": False}, [])
    assert not json.loads(canvas._marks)["nodes"]
    before = panel._panel
    canvas.evidence = {"Alarm": "yes"}
    assert panel._panel == before
    assert "out of date" in panel._stale
    panel._receive(panel, {"copy": "c", "shown": True}, [])
    assert panel._panel != before
    assert not panel._stale


def test_the_table_marks_the_rows_that_an_intervention_selects():
    editor = bn.CptEditor(bn.examples.burglary(), "Alarm")
    editor.workspace.interventions = {"Burglary": "yes"}
    assert json.loads(editor._grid)["table"]["observed"] == [0, 1]
    editor.workspace.interventions = {"Burglary": "yes", "Alarm": "no"}
    assert json.loads(editor._grid)["table"]["observed"] == []


@pytest.mark.parametrize("kind", ["JointPanel", "FactorisationPanel", "NaiveBayesPanel"])
def test_a_panel_about_the_uncut_network_says_so(kind):
    panel = getattr(bn, kind)(bn.Network([bn.Node("C", [0, 1]), bn.Node("F", [0, 1], ["C"])]))
    panel.workspace.interventions = {"C": 1}
    assert "without the intervention on C" in panel._panel


def test_cytoscape_can_clear_an_intervention():
    canvas = bn.CytoscapeCanvas(bn.examples.burglary())
    canvas.workspace.update(interventions={"Alarm": "yes"}, selection="Alarm")
    toolbar = json.loads(canvas.screen.parts()["toolbar"])
    assert 'aria-disabled="false">Clear evidence' in toolbar
    assert "Clear do(Alarm = yes)" in toolbar


def test_another_network_keeps_only_the_findings_that_fit_it():
    ui = bn.explore(bn.examples.burglary())
    ui.workspace.update(evidence={"Alarm": "yes"}, interventions={"Burglary": "no"})
    ui.network = bn.Network([bn.Node("Other", ["yes", "no"]), bn.Node("Alarm", ["on", "off"])])
    assert not ui.evidence | ui.workspace.interventions
    assert "the finding Alarm = yes and the intervention Burglary = no" in ui._status


@pytest.mark.parametrize("size", [0, 1, 3])
def test_every_page_and_export_takes_one_state_nodes_and_the_empty_network(size, tmp_path):
    nodes = [bn.Node("A", ["only"]), bn.Node("B", [0, 1], ["A"]), bn.Node("C", ["one"], ["A"])]
    ui = bn.explore(bn.Network(nodes[:size]))
    if size:
        ui.workspace.update(queries=["A"], selection="A", interventions={"A": "only"})
        ui.screen.handle("derivation.toggle", {"value": "A"})
    extensions = ("html", "svg", "tex") if size else ("html", "svg")
    for page in PAGES:
        assert "error" not in ui.screen.handle("explorer.show", {"page": page})
        for extension in extensions:
            bn.export(ui, tmp_path / f"{page}.{extension}")
    assert len(list(tmp_path.iterdir())) == len(extensions) * len(PAGES)
