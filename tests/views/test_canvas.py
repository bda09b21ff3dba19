import json

import numpy as np
import pytest

import bnwidgets as bn
from bnwidgets.drawing import layout
from bnwidgets.drawing.numbers import percent, shortened
from bnwidgets.views.canvas import CanvasView
from bnwidgets.views.canvas.clipboard import Clipboard
from bnwidgets.views.marks import Mark, Marks
from bnwidgets.views.screen import Screen
from bnwidgets.views.view import View


class Canvas:
    def __init__(self, network=None):
        self.workspace = bn.Workspace(network)
        self.screen = Screen(self.workspace, [CanvasView(self.workspace)])

    def do(self, op, **args):
        answer = self.screen.handle(f"canvas.{op}", args)
        assert "error" not in answer, answer

    def part(self, name):
        return json.loads(self.screen.parts()[name])


@pytest.fixture
def canvas():
    return Canvas(bn.examples.burglary())


def test_pressing_states_observes_selects_and_leaves_the_graph_unsent(canvas):
    graph = canvas.screen.parts()["graph"]
    canvas.do("press", node="JohnCalls", state="yes")
    canvas.do("press", node="MaryCalls", state="yes")
    beliefs = canvas.part("beliefs")
    assert beliefs["values"][0] == pytest.approx(0.284171835, abs=1e-5)
    assert beliefs["priors"][0] == 0.001
    assert canvas.part("marks")["selection"] == ["MaryCalls"]
    canvas.workspace.network = canvas.workspace.network.with_cpt("Burglary", [0.5, 0.5])
    assert canvas.screen.parts()["graph"] is graph


def test_shortened_numbers_show_the_same_percentage():
    rng = np.random.default_rng(0)
    ties = (np.arange(1000) + 0.5) / 1000 + rng.normal(0, 3e-6, 1000)
    tiny = 10 ** rng.uniform(-12, -1, 1000)
    values = np.concatenate([rng.random(3000), ties, tiny, 1 - tiny])
    sent = shortened(values)
    assert list(map(percent, sent)) == list(map(percent, values))


@pytest.mark.parametrize(
    ("weights", "kinds"),
    [
        ([3, 1, 0], ["likelihood"]),
        ([1, 1, 0], ["one-of"]),
        ([0, 1, 0], ["observed"]),
        ([2] * 3, []),
    ],
)
def test_likelihoods_become_the_simplest_finding(weights, kinds):
    canvas = Canvas(bn.Network([bn.Node("X", list("abc"))]))
    canvas.do("weigh", node="X", weights=weights)
    beliefs = canvas.part("beliefs")
    assert [finding["kind"] for finding in beliefs["findings"]] == kinds
    assert beliefs["values"] == pytest.approx(np.divide(weights, sum(weights)), abs=1e-5)


def test_impossible_evidence_withholds_the_numbers_and_names_the_conflict():
    canvas = Canvas(bn.examples.asia())
    canvas.workspace.evidence = {"lung": "yes", "smoke": "yes", "either": "no"}
    beliefs = canvas.part("beliefs")
    assert beliefs["values"] is None
    assert sorted(beliefs["conflict"]) == ["either", "lung"]


EDITS = [
    ("add", {"name": "New", "at": [88, 39]}),
    ("delete", {"nodes": ["Alarm"]}),
    ("add_arc", {"parent": "JohnCalls", "child": "MaryCalls"}),
    ("remove_arc", {"parent": "Alarm", "child": "MaryCalls"}),
    ("reverse_arc", {"parent": "Burglary", "child": "Alarm"}),
    ("rename", {"node": "Alarm", "name": "Bell"}),
    ("label", {"node": "Alarm", "text": "Bell"}),
    ("note", {"node": "Alarm", "text": "Loud"}),
    ("add_state", {"node": "Alarm", "state": "broken"}),
    ("name_states", {"node": "Alarm", "names": ["no", "slight", "severe"]}),
    ("move_state", {"node": "Alarm", "state": "yes", "by": 1}),
    ("remove_state", {"node": "Alarm", "state": "yes"}),
]


@pytest.mark.parametrize(("op", "args"), EDITS)
def test_an_edit_is_one_undo_step_and_moves_no_card(canvas, op, args):
    network, before = canvas.workspace.network, dict(canvas.workspace.positions)
    canvas.do(op, **args)
    after = canvas.workspace.positions
    assert canvas.workspace.network != network
    assert all(after[name] == at for name, at in before.items() if name in after)
    canvas.workspace.undo()
    assert canvas.workspace.network is network


@pytest.mark.parametrize(
    ("op", "args", "reason"),
    [
        ("add_arc", {"parent": "JohnCalls", "child": "Burglary"}, "cycle"),
        ("add", {"name": "Alarm", "at": [0, 0]}, "already"),
        ("rename", {"node": "Alarm", "name": "JohnCalls"}, "already"),
        ("name_states", {"node": "Alarm", "names": ["no", "no"]}, "twice"),
        ("name_states", {"node": "Alarm", "names": ["on"]}, "2 states now"),
        ("enter", {"node": "Alarm", "text": "old"}, "not a plain number"),
        ("add_state", {"node": "Alarm", "state": " "}, "no name"),
        ("move", {"places": [["Alarm", [None, 0]]]}, "two numbers"),
        ("weigh", {"node": "Alarm", "weights": [0, 0]}, "every state"),
        ("weigh", {"node": "Alarm", "weights": [-1, 1]}, "0 or more"),
        ("weigh", {"node": "Alarm", "weights": [1]}, "2 likelihoods"),
        ("example", {"title": "Sprinkle"}, "Sprinkler"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(canvas, op, args, reason):
    state = canvas.workspace.document
    assert reason in canvas.screen.handle(f"canvas.{op}", args)["error"]
    assert canvas.workspace.document is state


def test_adding_and_naming_a_node_is_one_undo_step():
    canvas = Canvas()
    canvas.do("add", name="Node", at=[5, 5], gesture="g")
    canvas.do("rename", node="Node", name=" Rain ", gesture="g")
    assert canvas.workspace.selection == ("Rain",)
    canvas.workspace.undo()
    assert canvas.part("graph")["examples"] == list(bn.examples.NETWORKS)


def test_nodes_pasted_into_another_canvas_keep_their_arcs_and_marginals(canvas):
    other = Canvas()
    canvas.do("copy", nodes=["Alarm", "JohnCalls"])
    other.do("paste")
    assert other.workspace.network.edges == (("Alarm", "JohnCalls"),)
    expected = canvas.workspace.network.query("JohnCalls")
    assert np.allclose(other.workspace.network.query("JohnCalls"), expected)


def test_pasting_twice_takes_new_names_and_covers_no_card(canvas):
    canvas.do("copy", nodes=["Alarm", "JohnCalls"])
    canvas.do("paste")
    canvas.do("paste")
    network = canvas.workspace.network
    assert canvas.workspace.selection == ("Alarm 3", "JohnCalls 3")
    assert network["JohnCalls 3"].parents == ("Alarm 3",)
    assert layout.spread(network) is network


def test_an_empty_clipboard_says_what_to_do():
    with pytest.raises(bn.NetworkError, match="copy them first"):
        Clipboard().paste(bn.Network())


def test_a_panel_marks_the_canvas_and_takes_its_clicks(canvas):
    class Asking(View):
        name, picked = "asking", ()

        def prompt(self):
            return "" if None in self.picked else "Pick one."

        def pick(self, node):
            self.picked += (node,)

        def marks(self):
            return Marks({name: Mark("first", "X") for name in self.picked if name})

    screen = Screen(canvas.workspace, [Asking(canvas.workspace)])
    canvas.do("choose", node="Alarm")
    assert canvas.part("marks")["nodes"] == [["Alarm", "first", "X"]]
    assert canvas.part("marks")["prompt"] == "Pick one."
    canvas.do("choose")
    assert canvas.part("marks")["prompt"] == ""
    screen.close()


def test_a_state_added_to_a_blank_node_can_be_observed(canvas):
    canvas.do("add", name="Pain", at=[0, 0])
    canvas.do("name_states", node="Pain", names=["no", "slight", "severe"])
    pain = canvas.workspace.network["Pain"]
    assert pain.cpt.tolist() == [1 / 3] * 3 and pain.unfilled
