import json
import threading

import pandas as pd
import pytest

import bnwidgets as bn
from bnwidgets.data_pages import job
from bnwidgets.data_pages.shared import shared
from bnwidgets.panels.registry import registered
from bnwidgets.panels.structure import view as structure
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.explorer import explorer_screen
from tests.learning.test_structure import links
from tests.panels.pages import DataTab, finished


def with_rows(network, rows):
    tab = DataTab(network)
    tab.shared.load(rows)
    return tab


def test_apply_with_a_hidden_node_settles_after_one_press():
    sprinkler = bn.examples.sprinkler()
    tab = with_rows(sprinkler, sprinkler.sample(500, seed=0).drop(columns="Cloudy"))
    tab.do("learning.hide", nodes=["Cloudy"])
    tab.do("learning.apply")
    assert "The network has these tables" in tab.text("learning")
    tab.do("learning.apply")
    tab.edit("renamed", "Cloudy", "Sky")
    assert "The network has these tables" in tab.text("learning")
    tab.do("learning.smooth", value=1)
    assert "A preview" in tab.text("learning")
    tab.workspace.undo()
    tab.workspace.undo()
    assert tab.workspace.network is sprinkler


def test_arcs_are_learned_with_the_pseudocount_and_once():
    rows = pd.DataFrame({"A": list("aaaabbbb"), "B": list("xxxxyyyy")})
    tab = with_rows(None, rows)
    tab.do("structure.smooth", value=1)
    tab.do("structure.learn")
    ((_, child),) = tab.workspace.network.edges
    assert tab.workspace.network[child].cpt.max() == pytest.approx(5 / 6)
    assert "The network has these tables" in tab.text("learning")
    tab.do("structure.learn")
    tab.workspace.undo()
    assert not len(tab.workspace.network)


def test_first_rows_that_weigh_nothing_leave_the_slider_in_reach():
    tab = DataTab(bn.Network([bn.Node("A", ["a", "b", "c"])]), "A,N\na,0\nb,5\nc,2\n")
    tab.do("reading.use", column="N", value="weight")
    tab.do("learning.use_rows", value=1)
    assert "Rows used first 2" in tab.text("learning")


@pytest.fixture
def searching(monkeypatch):
    """A tab whose search has reported a step, and waits for `tab.go`."""
    tab = with_rows(None, bn.examples.sprinkler().sample(500, seed=0))
    search, stepped, tab.go = structure.with_learned_arcs, threading.Event(), threading.Event()

    def held(nodes, codes, constraints, progress, weights):
        progress(7)
        stepped.set()
        tab.go.wait()
        return search(nodes, codes, constraints, progress, weights)

    monkeypatch.setattr(structure, "with_learned_arcs", held)
    monkeypatch.setattr(job, "_PAUSE", 0)
    assert tab.refusal("structure.learn") is None
    stepped.wait()
    yield tab
    tab.go.set()


def test_a_long_search_shows_its_progress(searching):
    assert "Stop Searching for arcs: step 7" in searching.text("structure")
    searching.go.set()
    finished(searching.workspace)
    assert searching.workspace.network.edges and "Stop" not in searching.text("structure")


def test_a_stopped_search_changes_nothing(searching):
    searching.do("structure.stop")
    searching.go.set()
    searching.shared.job._computed.wait()
    assert not searching.workspace.history.can_undo


def test_a_search_never_overwrites_what_was_edited_meanwhile(searching):
    searching.workspace.network = mine = bn.examples.sprinkler()
    searching.go.set()
    finished(searching.workspace)
    assert searching.workspace.network is mine
    assert "changed meanwhile" in searching.text("structure")


def test_placeholder_rows_are_remarked_under_previews_and_predictions():
    tab = DataTab(bn.Network([bn.Node("A", ["a", "b"]), bn.Node("B", ["x", "y"], ["A"])]))
    tab.workspace.evidence = {"B": "x"}
    assert "rests on placeholder rows" in tab.text("naive_bayes")
    tab.upload("A,B\na,x\na,y\na,x\n")
    tab.workspace.update(evidence={}, interventions={"A": "b"})
    assert "on placeholder rows: P(B | A = b)" in tab.text("learning")


def test_naive_bayes_takes_numbers_and_follows_the_reading():
    ages = pd.DataFrame({"Age": [at + 0.5 for at in range(100)], "Ill": ["no"] * 60 + ["yes"] * 40})
    panel = bn.NaiveBayesPanel(ages, "Ill")
    panel.screen.handle("reading.cut", {"column": "Age", "value": "60"})
    assert panel.network["Age"].bins == (60,) and panel.network["Age"].unfilled is None
    panel.screen.handle("naive_bayes.observe", {"node": "Age", "value": "72"})
    assert panel.evidence == {"Age": "> 60"}
    panel.screen.handle("naive_bayes.classify", {"value": "Age"})
    assert panel.network.query("Age").to_dict() == pytest.approx({"≤ 60": 0.6, "> 60": 0.4})


def test_the_panel_keeps_states_and_lays_the_graph_out_in_one_undo_step():
    days = bn.examples.sprinkler().sample(5000, seed=0)
    before = bn.Network([bn.Node(name, ["yes", "no"], note="kept") for name in days])
    workspace = bn.Workspace(before, {"Rain": "yes"})
    screen = explorer_screen(CanvasView(workspace), registered())
    shared(workspace).load(days)
    rule = {"parent": "Rain", "child": "Cloudy", "required": True}
    assert "result" in screen.handle("structure.rule", rule)
    cycle = rule | {"parent": "Cloudy", "child": "Rain"}
    assert "cycle" in screen.handle("structure.rule", cycle)["error"]
    screen.handle("explorer.show", {"page": "structure"})
    assert "Rain → Cloudy" in json.loads(screen.parts()["panel"])

    assert "result" in screen.handle("structure.learn", {})
    finished(workspace)
    after = workspace.network
    assert links(after) == links(bn.examples.sprinkler())
    assert ("Rain", "Cloudy") in after.edges
    assert (after["Rain"].states, after["Rain"].note) == (("yes", "no"), "kept")
    assert all(workspace.positions[a][1] < workspace.positions[b][1] for a, b in after.edges)
    assert workspace.evidence == {"Rain": "yes"}
    workspace.undo()
    assert workspace.network is before


def test_tiers_and_columns_steer_the_search_and_follow_renames():
    days = bn.examples.sprinkler().sample(3000, seed=0)
    tab = with_rows(None, days)
    tab.do("structure.use", nodes=["Sprinkler"], value=False)
    tab.do("structure.tier", node="WetGrass", value="1")
    tab.do("structure.tier", node="Rain", value="2")
    assert "earlier tier" in tab.refusal(
        "structure.rule", parent="Rain", child="WetGrass", required=True
    )
    tab.do("structure.learn")
    assert "Sprinkler" not in tab.workspace.network
    tab.edit("renamed", "Rain", "Wet day")
    tab.do("structure.use", nodes=["Sprinkler"], value=True)
    tab.do("structure.use", nodes=["Cloudy"], value=False)
    assert "kept with its arcs: Cloudy" in tab.text("structure")
    tab.do("structure.learn")
    tab.do("structure.take")
    assert set(tab.workspace.network) == {"Cloudy", "Wet day", "WetGrass", "Sprinkler"}
    assert ("WetGrass", "Wet day") in tab.workspace.network.edges


def test_support_is_pythons_in_the_list_and_on_the_canvas_and_outlasts_edits():
    lawn = bn.examples.sprinkler()
    days = lawn.sample(80, seed=0)
    tab, expected = with_rows(lawn, days), lawn.arc_support(days)
    tab.do("structure.resample")
    view = tab.screen.views["structure"]
    assert view.marks().labels == {arc: f"{p:.0%}" for arc, p in expected["returns"].items()}
    assert set(view.marks().arcs) == set(expected.index[~expected["compelled"]])
    tab.edit("renamed", "Cloudy", "Sky")
    tab.edit("without_edge", "Sky", "Rain")
    assert f"Sky → Sprinkler {expected['returns']['Cloudy', 'Sprinkler']:.0%}" in tab.text(
        "structure"
    )
    assert len(view.marks().labels) == 3
