import gc
import json
import pickle
import weakref

import ipywidgets
import pytest
import traitlets

import bnwidgets as bn
from bnwidgets.workspace import history


@pytest.fixture
def workspace():
    return bn.Workspace(bn.examples.burglary(), {"JohnCalls": "yes"})


def test_evidence_is_checked_and_a_refusal_changes_nothing(workspace):
    with pytest.raises(bn.NetworkError, match="Did you mean 'Alarm'"):
        workspace.evidence = {"Alarn": "yes"}
    assert workspace.evidence == {"JohnCalls": "yes"}
    assert not workspace.history.can_undo


def test_evidence_cannot_be_changed_behind_the_views(workspace):
    with pytest.raises(TypeError, match="Assign a new dict"):
        workspace.evidence["Alarm"] = "yes"
    workspace.evidence |= {"Alarm": "yes"}
    assert pickle.loads(pickle.dumps(workspace.evidence)) == {"JohnCalls": "yes", "Alarm": "yes"}


def test_deleting_a_node_drops_all_that_named_it_and_undo_brings_it_back(workspace):
    workspace.selection = "JohnCalls"
    workspace.pin(["Burglary", "JohnCalls"], {"JohnCalls": "no"})
    seen = []
    workspace.observe(lambda _: seen.append(dict(workspace.evidence)), "network")
    before = workspace.document
    workspace.network = workspace.network.without_node("JohnCalls")
    assert seen == [{}]
    assert workspace.selection == ()
    assert [(query.targets, query.given) for query in workspace.queries] == [(("Burglary",), {})]
    assert "JohnCalls = yes" in workspace.notice.text
    workspace.undo()
    assert workspace.document is before


@pytest.mark.parametrize(
    ("finding", "states", "followed"),
    [
        ("yes", {"yes": "rang"}, "rang"),
        ("yes", {"yes": "no", "no": "yes"}, "no"),
        ("yes", ["no", "yes"], "yes"),
        ("yes", ["no", "maybe"], None),
        ({"yes": 0.2, "no": 0.6}, {"yes": "rang"}, {"rang": 0.2, "no": 0.6}),
        ({"yes": 0.2, "no": 0.6}, ["yes", "no", "maybe"], None),
    ],
)
def test_evidence_follows_its_states_or_is_dropped_with_a_notice(
    workspace, finding, states, followed
):
    workspace.evidence = {"JohnCalls": finding}
    workspace.network = workspace.network.with_states("JohnCalls", states)
    assert workspace.evidence.get("JohnCalls") == followed
    assert ("Dropped" in workspace.notice.text) == (followed is None)


def test_evidence_stays_with_its_label_when_a_table_is_reused_with_reordered_states(workspace):
    node = workspace.network["JohnCalls"]
    workspace.network = workspace.network.with_node(bn.Node(node.name, ["no", "yes"]))
    assert workspace.evidence == {"JohnCalls": "yes"}


def test_a_renamed_node_keeps_its_place_selection_and_queries():
    workspace = bn.Workspace(bn.Network([bn.Node("A", [0, 1]), bn.Node("B", [0, 1])]))
    workspace.update(selection="B", queries=["B"])
    place = workspace.positions["B"]
    workspace.network = workspace.network.renamed("B", "C")
    assert workspace.selection == workspace.queries[0].targets == ("C",)
    assert workspace.positions["C"] == place


@pytest.mark.parametrize(
    "edit",
    [
        lambda net: net.replacing([net["B"].replace(position=(900, 900))]),
        lambda net: bn.Network([bn.Node("B", [0, 1], position=(900, 900))]),
    ],
    ids=["moved", "replaced"],
)
def test_undo_puts_back_cards_that_had_no_position_of_their_own(edit):
    workspace = bn.Workspace(bn.Network([bn.Node("A", [0, 1]), bn.Node("B", [0, 1], ["A"])]))
    before = dict(workspace.positions)
    workspace.evidence = {"B": 0}
    workspace.network = edit(workspace.drawn)
    for _ in range(2):
        assert workspace.positions["B"] == (900, 900)
        workspace.undo()
        assert workspace.positions == before
        workspace.undo()
        assert workspace.positions == before
        workspace.redo()
        workspace.redo()


def test_one_gesture_is_one_undo_step(workspace):
    start = workspace.network
    for p in (0.1, 0.2, 0.3):
        workspace.update(network=start.with_cpt("Burglary", [p, 1 - p]), gesture="drag")
    workspace.undo()
    assert workspace.network is start
    workspace.redo()
    assert workspace.network["Burglary"].cpt[0] == 0.3


def test_history_is_bounded_in_steps_and_bytes(workspace, monkeypatch):
    def steps_kept_after(edits):
        for edit in range(edits):
            p = 1 / (edit + 2)
            workspace.network = workspace.network.with_cpt("Burglary", [p, 1 - p])
        steps = 0
        while workspace.history.can_undo:
            workspace.undo()
            steps += 1
        return steps

    assert steps_kept_after(history.MAX_STEPS + 50) == history.MAX_STEPS
    monkeypatch.setattr(history, "MAX_BYTES", 2000)
    assert steps_kept_after(50) == 3


def test_traits_link_to_other_workspaces_and_to_widgets(workspace):
    other, menu = bn.Workspace(workspace.network), ipywidgets.Dropdown(options=["yes", "no"])
    traitlets.link((workspace, "evidence"), (other, "evidence"))
    traitlets.dlink((menu, "value"), (other, "evidence"), lambda state: {"Alarm": state})
    menu.value = "no"
    assert workspace.evidence == other.evidence == {"Alarm": "no"}


def test_views_redraw_even_if_an_observer_raises(workspace):
    panel = bn.MarginalsPanel(workspace)
    workspace.observe(lambda _: 1 / 0, "evidence")
    with pytest.raises(ZeroDivisionError):
        workspace.evidence = {"JohnCalls": "yes", "MaryCalls": "yes"}
    assert "28.4%" in json.loads(panel._panel)


def test_a_closed_widget_lets_go_of_its_workspace(workspace):
    panel = bn.MarginalsPanel(workspace)
    screen = weakref.ref(panel.screen)
    panel.close()
    del panel
    gc.collect()
    assert screen() is None
    assert not workspace.followers


def test_only_listed_intents_can_be_called(workspace):
    screen = bn.MarginalsPanel(workspace).screen
    for op in ("workspace.refuse", "workspace.__init__", "marginals.html", "nothing.undo"):
        assert "cannot do" in screen.handle(op, {})["error"]
    assert "Wrong arguments" in screen.handle("workspace.observe", {"nod": "Alarm"})["error"]


def test_ruling_states_out_narrows_to_a_finding_and_widens_back():
    workspace = bn.Workspace(bn.Network([bn.Node("X", ["a", "b", "c"])]))
    screen, seen = bn.MarginalsPanel(workspace).screen, []
    for state in "abba":
        screen.handle("workspace.rule_out", {"node": "X", "state": state})
        seen.append(workspace.evidence.get("X"))
    assert seen == [("b", "c"), "c", ("b", "c"), None]
