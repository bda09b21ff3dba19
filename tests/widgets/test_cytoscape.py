"""The Cytoscape canvas, driven by the messages that its browser half sends."""

import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import bnwidgets as bn
from bnwidgets.widgets.cytoscape.taps import MAX_NODES


@pytest.fixture
def canvas():
    return bn.CytoscapeCanvas(bn.examples.burglary())


def nodes(canvas):
    return {node.data["name"]: node for node in canvas.cytoscape.graph.nodes}


def arcs(canvas):
    names = {node.data["id"]: name for name, node in nodes(canvas).items()}
    edges = canvas.cytoscape.graph.edges
    return {(names[edge.data["source"]], names[edge.data["target"]]): edge for edge in edges}


def send(canvas, event, name, x=0, y=0):
    element = {"data": dict(nodes(canvas)[name].data), "position": {"x": x, "y": y}}
    message = {"widget": "node", "event": event, "data": element}
    canvas.cytoscape._handle_custom_msg(message, [])


def card_text(canvas, name):
    selector = f"#{nodes(canvas)[name].data['id']}"
    (rule,) = (rule for rule in canvas.cytoscape.get_style() if rule["selector"] == selector)
    svg = b64decode(rule["style"]["background-image"].partition(",")[2])
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_bars_follow_the_evidence(canvas):
    canvas.evidence = {"JohnCalls": "yes", "MaryCalls": "yes"}
    assert "28.4%" in card_text(canvas, "Burglary")
    assert nodes(canvas)["JohnCalls"].classes == "observed"


def test_impossible_evidence_withholds_the_bars_and_names_the_findings():
    canvas = bn.CytoscapeCanvas(bn.examples.asia())
    canvas.evidence = {"tub": "yes", "either": "no"}
    assert "%" not in card_text(canvas, "lung")
    assert "Clear tub = yes" in canvas.screen.parts()["toolbar"]


def test_a_cycle_is_refused_as_on_the_default_canvas(canvas):
    other = bn.Canvas(canvas.network).screen
    other.handle("canvas.add_arc", {"parent": "JohnCalls", "child": "Burglary"})
    canvas.screen.handle("canvas.link", {})
    send(canvas, "tap", "JohnCalls")
    send(canvas, "tap", "Burglary")
    assert "Not done" in other.parts()["status"]
    assert canvas.screen.parts()["status"] == other.parts()["status"]


def test_elements_match_the_network_through_edits_and_undo(canvas):
    steps = [
        ("canvas.add_named", {"name": ""}),
        ("canvas.reverse_arc", {"parent": "Burglary", "child": "Alarm"}),
        ("canvas.rename", {"node": "Alarm", "name": "Bell"}),
        ("canvas.delete", {"nodes": ["Earthquake"]}),
    ]
    for op, args in [*steps, *[("workspace.undo", {})] * 4]:
        assert "error" not in canvas.screen.handle(op, args)
        assert set(nodes(canvas)) == set(canvas.network.nodes)
        assert set(arcs(canvas)) == set(canvas.network.edges)


def test_a_tap_without_a_drag_is_no_undo_step(canvas):
    send(canvas, "tapend", "Alarm", *canvas.workspace.positions["Alarm"])
    send(canvas, "tap", "Alarm")
    assert canvas.workspace.selection == ("Alarm",)
    assert not canvas.workspace.history.can_undo


def test_a_layout_is_saved_only_once_every_card_has_reported(canvas):
    canvas.graph_layout = "circle"
    for at, name in enumerate(canvas.network.nodes):
        assert not canvas.workspace.history.can_undo
        send(canvas, "box", name, 300 * at, 7)
    assert [node.position for node in canvas.network.members] == [(300 * i, 7) for i in range(5)]
    assert canvas.graph_layout == "saved"


def test_a_linked_panel_lights_the_open_path(canvas):
    panel = bn.IndependencePanel(canvas.workspace, "Burglary", "Earthquake")
    panel.evidence = {"Alarm": "yes"}
    assert nodes(canvas)["Burglary"].classes == "first"
    assert arcs(canvas)["Earthquake", "Alarm"].classes == "open"


def test_names_stay_text():
    name = '<b>"x"] & data(id)'
    canvas = bn.CytoscapeCanvas(bn.Network([bn.Node(name, ["<i>", "é"])]))
    send(canvas, "tap", name)
    assert "<i>" in card_text(canvas, name)
    assert "<i>" not in canvas.screen.parts()["toolbar"]
    assert "data(id)" not in str(canvas.cytoscape.get_style())


def test_the_users_rules_come_last_and_survive_bad_ones(canvas):
    rule = {"selector": "edge", "style": {"width": 9}}
    canvas.stylesheet = [rule]
    for bad in ("edge {width: 9}", None, [{"selector": "edge", "style": {"width": object()}}]):
        with pytest.raises(bn.NetworkError, match="stylesheet"):
            canvas.stylesheet = bad
    canvas.evidence = {"Alarm": "yes"}
    assert canvas.cytoscape.get_style()[-1] == rule


def test_misspelt_choices_get_the_nearest_match():
    with pytest.raises(bn.NetworkError, match="Did you mean 'cytoscape'"):
        bn.explore(canvas="cytoscpe")
    with pytest.raises(bn.NetworkError, match="Did you mean 'dagre'"):
        bn.CytoscapeCanvas(graph_layout="dagr")


def test_too_many_nodes_are_not_drawn():
    network = bn.Network([bn.Node(f"N{i}", ["a", "b"]) for i in range(MAX_NODES + 1)])
    canvas = bn.CytoscapeCanvas(network)
    assert not nodes(canvas)
    assert "bn.Canvas" in canvas.screen.parts()["toolbar"]


def test_a_closed_canvas_stops_following(canvas):
    before = card_text(canvas, "Burglary")
    canvas.close()
    canvas.evidence = {"Alarm": "yes"}
    assert card_text(canvas, "Burglary") == before
    assert not canvas.workspace.followers


def test_the_default_explorer_does_not_import_ipycytoscape():
    code = "import sys, bnwidgets as bn; bn.explore(); assert 'ipycytoscape' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_cards_that_rest_on_placeholder_rows_are_marked():
    canvas = bn.CytoscapeCanvas(bn.examples.burglary().with_cpt("Alarm", None))

    def resting():
        return [n.data["name"] for n in canvas.cytoscape.graph.nodes if "resting" in n.classes]

    assert resting() == ["Alarm", "JohnCalls", "MaryCalls"]
    canvas.workspace.interventions = {"Alarm": "yes"}
    assert resting() == []
