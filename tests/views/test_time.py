"""The canvas, the grid and the figures of a network over time."""

import json

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.drawing import layout
from bnwidgets.drawing.arcs import boxes_of, course_of
from bnwidgets.drawing.lags import lagged_arcs
from bnwidgets.model.earlier import base, lag, lagged
from bnwidgets.network.lags import set_lag
from bnwidgets.publish.figures import to_latex, to_tikz
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.marks import Marks
from bnwidgets.views.pictures import picture
from bnwidgets.views.snapshots.canvas import canvas_snapshot
from bnwidgets.views.snapshots.table import table_snapshot
from bnwidgets.views.table import TableView
from tests.timed import random_network, random_rows

YES, BEFORE = {"Umbrella": "yes"}, "Rain (t-1)"


@pytest.fixture
def workspace():
    return bn.Workspace(bn.examples.umbrella_days())


def test_an_arc_moves_through_time_with_its_numbers():
    workspace = bn.Workspace(net := bn.examples.burglary())
    canvas = CanvasView(workspace)
    for steps in (1, 2):
        canvas.set_lag("Alarm", "JohnCalls", steps - 1, steps)
        john = workspace.network["JohnCalls"]
        assert john.parents == (bn.earlier("Alarm", steps),)
        assert (john.cpt == net["JohnCalls"].cpt).all()
        assert john.initial == pytest.approx(net.query("JohnCalls").to_numpy())
    canvas.set_lag("Alarm", "JohnCalls", 2, 0)
    assert workspace.network == net


@pytest.mark.parametrize("seed", range(25))
def test_any_arc_takes_any_lag_or_says_why_not(seed):
    random = np.random.default_rng(seed)
    net = random_network(random)
    for parent, child in net.edges:
        steps = (lag(parent) + int(random.integers(1, 4))) % 4
        try:
            moved = set_lag(net, parent, child, steps).model
        except bn.NetworkError as error:
            reasons = "static", "already there", "itself only", "cycle", "later steps have no"
            assert any(reason in str(error) for reason in reasons)
            continue
        assert lagged(base(parent), steps) in moved[child].parents
        assert (parent, child) not in moved.edges
        assert moved[child].cpt == pytest.approx(net[child].cpt)
        assert len(moved.unrolled(5)) >= len(net)


def test_a_decision_network_gets_no_arc_over_time():
    canvas = CanvasView(bn.Workspace(bn.examples.umbrella_decision()))
    for node in canvas.workspace.network:
        with pytest.raises(bn.NetworkError, match="cannot hold decisions"):
            canvas.add_arc(node, node)


def test_drafts_of_both_tables_are_kept_undone_and_saved(workspace, tmp_path):
    table, canvas = TableView(workspace, "Rain"), CanvasView(workspace)
    table.edit("Rain", {BEFORE: "no", "Rain": "yes"}, "later")
    table.choose_table("Rain", 0)
    table.edit("Rain", {"Rain": "yes"}, "0.2")
    table.edit("Rain", {"Rain": "yes"}, "first")
    assert workspace.network["Rain"].initial == pytest.approx([0.2, 0.8])
    assert workspace.network["Rain"].cpt[0] == pytest.approx([0.7, 0.3])
    shown = table.parts()["grid"]["table"]
    assert [each["mark"] for each in shown["versions"]] == ["!", "!"]
    assert table_snapshot(shown).title == "P(Rain), first step"

    canvas.rename("Rain", "Storm")
    canvas.set_lag("Storm", "Storm", 1, 2)
    drafts = workspace.document.draft_rows
    assert {key: list(rows) for key, rows in drafts.items()} == {"Storm": [1], ("Storm", 0): [0]}
    workspace.save(path := tmp_path / "days.bn.json")
    assert bn.explore(path).workspace.document.draft_rows == drafts
    with pytest.warns(UserWarning, match="draft rows of 'Storm'"):
        workspace.save(tmp_path / "days.xdsl")
    canvas.remove_arc("Storm", "Storm", 2)
    assert "1 draft row of Storm" in workspace.notice.text
    workspace.undo()
    assert workspace.document.draft_rows == drafts


def test_the_row_of_the_step_before_is_the_one_marked(workspace):
    table = TableView(workspace, "Rain")
    workspace.update(observations=[{"Rain": "no"}, {"Rain": "yes"}])
    marked = []
    for workspace.step in range(3):
        marked.append(table.parts()["grid"]["table"]["observed"])
    assert marked == [[], [1], [0]]


def test_a_form_fills_the_chosen_table_alone(workspace):
    CanvasView(workspace).add("Wind", (400, 0))
    CanvasView(workspace).add_arc("Wind", "Rain")
    table, later = TableView(workspace, "Rain"), workspace.network["Rain"].cpt
    for start, parents in (0, ("Wind",)), (None, (BEFORE, "Wind")):
        assert (workspace.network["Rain"].cpt == later).all()
        table.choose_table("Rain", start)
        table.open_form("Rain", "noisy")
        table.fill("Rain")
        rain = workspace.network["Rain"]
        assert (rain if start is None else rain.starts[0]).gate.family.parents == parents
    table.tabulate("Rain")
    assert workspace.network["Rain"].starts[0].gate
    assert not workspace.network["Rain"].gate


def test_a_blank_first_table_marks_the_card_and_takes_a_new_state():
    rain = bn.Node("Rain", ["yes", "no"], [bn.earlier("Rain")], [[0.7, 0.3], [0.3, 0.7]])
    canvas = CanvasView(bn.Workspace(bn.Network([rain])))
    assert canvas.parts()["graph"]["nodes"][0]["unfilled"]
    canvas.add_state("Rain", "hail")
    assert canvas.workspace.network["Rain"].initial == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("seed", range(12))
def test_copies_keep_their_lags_and_first_tables(seed):
    canvas = CanvasView(bn.Workspace(net := random_network(np.random.default_rng(seed))))
    canvas.copy(net.nodes)
    canvas.paste()
    pasted = canvas.workspace.network
    assert pasted.n_parameters == 2 * net.n_parameters
    beliefs = pasted.over_time([{}] * 4).filtered
    for name, copy in zip(net.nodes, pasted.nodes[len(net) :], strict=True):
        assert beliefs[copy].to_numpy() == pytest.approx(beliefs[name].to_numpy())


@pytest.mark.parametrize("seed", range(12))
def test_the_unrolled_cards_show_each_step(seed):
    random = np.random.default_rng(seed)
    net = random_network(random)
    if not net.dag.is_temporal:
        net = net.with_edge(bn.earlier("N0"), "N0")
    canvas, rows = CanvasView(bn.Workspace(net)), random_rows(net, random, 6)
    canvas.workspace.update(observations=rows, smoothed=True)
    canvas.unroll(True)
    part, expected = json.loads(json.dumps(canvas.parts()["unrolled"])), net.over_time(rows)
    values = [p for _, (n, t) in part["copies"] for p in expected.smoothed[n].iloc[t or 0]]
    assert part["beliefs"]["values"] == pytest.approx(values)
    names = [n if t is None else f"{n}_{t}" for _, (n, t) in part["copies"]]
    cards = zip(names, part["graph"]["nodes"], strict=True)
    arcs = {(names[parent], name) for name, card in cards for parent in card["parents"]}
    assert arcs == set(net.unrolled(4).edges)
    canvas.workspace.step = 5
    assert {t for _, (_, t) in canvas.parts()["unrolled"]["copies"]} - {None} == {2, 3, 4, 5}


def test_a_lagged_parent_is_laid_out_above_and_its_arc_clears_other_cards():
    nodes = [
        bn.Node("A", ["a", "b"]),
        bn.Node("B", ["a", "b"], [bn.earlier("A")]),
        bn.Node("C", ["a", "b"]),
    ]
    net = bn.Network(nodes)
    assert layout.layered(net)["A"][1] < layout.layered(net)["B"][1]
    cards = [(0, 0, 80), (0, 400, 80), (0, 200, 80)]
    course = course_of(lagged_arcs(net.dag, cards)[0].arc)
    assert not boxes_of(cards).met(course[:-1], course[1:])[:, 2].any()


def test_figures_show_lags_static_nodes_and_the_step(workspace):
    workspace.network = workspace.network.with_node(bn.Node("Town", ["a", "b"], static=True))
    workspace.update(observations=[YES, YES], step=1)
    svg = picture(workspace)
    assert all(text in svg for text in ("t\N{MINUS SIGN}1", ">static<", "88.3%", "Step 1, filt"))
    assert "t$-$1" in to_tikz(workspace)
    assert "Step 1, filtered" in canvas_snapshot(workspace, Marks()).captions[0]
    tables = to_latex(workspace.network, "Rain")
    assert "$P(${}$)$, first step".format("Rain") in tables
    assert r"$\mid$ Rain (t-1)$)$, later steps" in tables
    assert repr(workspace.network) == "<Network: 3 nodes, 2 arcs, 6 parameters, over time>"
    workspace.interventions = {"Rain": "no"}
    assert "t\N{MINUS SIGN}1" not in picture(workspace)
    assert CanvasView(workspace).parts()["marks"]["arcs"] == [(BEFORE, "Rain", "cut")]


def test_cytoscape_draws_and_deletes_a_loop(workspace):
    ui = bn.CytoscapeCanvas(workspace)
    (loop,) = (edge.data for edge in ui.cytoscape.graph.edges if "lag" in edge.data)
    assert loop["source"] == loop["target"]
    CanvasView(workspace).remove_arc(loop["from"], loop["to"])
    assert not workspace.network.dag.is_temporal
